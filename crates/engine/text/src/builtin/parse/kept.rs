//! Resolving the aliases, resources and distinct attributes in text that is kept rather than understood.
//!
//! Each has its name only within one file, so the text alone would mean something else wherever it is written next.

use std::ops::Range;

use hashbrown::{HashMap, HashSet};
use mlirs_ir::{Attribute, Child, KeptText, Name, Piece, Resource, Result, Type};

use crate::builtin::{Aliases, MAX_UNALIASED_PARTS, PrintState};
use crate::lexer::{Kind, Lexer, unescape};
use crate::{Mark, Parser, PrintOptions, Printer};

impl Parser<'_> {
    /// Keeps this part of the input. The parser stays where it is.
    pub(crate) fn kept_text(&mut self, span: Range<usize>) -> Result<KeptText> {
        let source = &self.lexer.text[span.clone()];
        let (mut text, mut copied, mut embedded) = (Vec::new(), 0, Vec::new());
        for (place, piece) in KeptText::pieces(source) {
            let start = span.start + place.start;
            let token = &source[place.clone()];
            let replacement = match piece {
                Piece::Alias if self.state.aliases.get(token).is_some() => {
                    let value = self.reading_at(start, |p| p.alias_named(token))?;
                    self.written_out(value, &mut embedded)?
                }
                Piece::Resource => {
                    let resource = self.reading_at(start, Self::resource)?;
                    embedded.push(mention_of(resource)?);
                    written(|p| p.keyword_or_string(resource.name().as_bytes()))
                }
                Piece::DistinctId => {
                    if self.state.is_ahead {
                        return Err(self.error("a distinct attribute in kept text is left to the main parser"));
                    }
                    let keyword = memchr::memmem::rfind(&source[..place.start], b"distinct").unwrap_or(0);
                    embedded.push(self.reading_at(span.start + keyword, |p| {
                        let attribute = p.attribute();
                        // Each level of nesting reads all those inside it again.
                        p.expand(p.lexer.previous_end.saturating_sub(start) as u64)?;
                        // The dialect may have a syntax of its own here.
                        Ok(attribute.unwrap_or(Attribute::UNIT))
                    })?);
                    continue;
                }
                // The first word is the mnemonic.
                Piece::Word if place.start > 0 => {
                    embedded.extend(self.resource_named_by(token, Mark(start))?.map(mention_of).transpose()?);
                    continue;
                }
                _ => continue,
            };
            text.extend_from_slice(&source[copied..place.start]);
            text.extend_from_slice(&replacement);
            copied = place.end;
        }
        text.extend_from_slice(&source[copied..]);
        Ok(KeptText {
            text: Name::new(mlirs_source::with_line_feeds(&text)),
            embedded: (!embedded.is_empty()).then(|| Attribute::array(&embedded)),
        })
    }

    fn reading_at<T>(&mut self, start: usize, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let after = self.lexer.clone();
        self.lexer.resume_at(start);
        let value = self.nested(read)?;
        self.lexer = after;
        Ok(value)
    }

    /// The text of `value` with no alias. What that text names is added to `embedded`.
    fn written_out(&mut self, value: Child, embedded: &mut Vec<Attribute>) -> Result<Vec<u8>> {
        if value.extent().size() > MAX_UNALIASED_PARTS {
            return Err(self.missing(format!("an alias here expands past the limit of {MAX_UNALIASED_PARTS} parts")));
        }
        self.expand(value.extent().size().into())?;
        let (options, aliases) = (PrintOptions::new(), Aliases::default());
        let mut printer = Printer::new(&options, PrintState::printing(&aliases));
        match value {
            Child::Type(ty) => printer.ty(ty),
            Child::Attribute(attribute) => printer.attribute(attribute),
            Child::Location(location) => printer.attribute(location),
        }
        self.expand(printer.out.len() as u64)?;
        for &resource in &printer.state.resources {
            embedded.push(mention_of(resource)?);
        }
        let by_id: HashMap<_, _> = printer.state.distinct_ids.iter().map(|(&it, id)| (id.to_string(), it)).collect();
        for (place, _) in KeptText::pieces(&printer.out).filter(|&(_, piece)| piece == Piece::DistinctId) {
            embedded.extend(by_id.get(&*String::from_utf8_lossy(&printer.out[place])));
        }
        Ok(printer.out)
    }

    /// The resource of this file whose name is the word or string `token`. C++ syntax can read a bare name as one.
    fn resource_named_by(&mut self, token: &[u8], mark: Mark) -> Result<Option<Resource>> {
        let text = self.lexer.text;
        let defined = self.state.defined_resources.get_or_insert_with(|| defined_resources(text));
        if defined.is_empty() && self.state.resources.is_empty() {
            return Ok(None);
        }
        let name = if let [b'"', .., b'"'] = token { Name::new(unescape(token)) } else { Name::new(token) };
        if !defined.contains(&name) && !self.state.resources.contains_key(&name) {
            return Ok(None);
        }
        let resource = self.resource_named(name)?;
        if resource.name() != name {
            let message = format!("'{name}' may name a resource here, and the context has another of that name");
            return Err(self.error_at(mark, message).with_help("read the file into a context of its own"));
        }
        Ok(Some(resource))
    }
}

fn mention_of(resource: Resource) -> Result<Attribute> {
    Attribute::dense_resource(Type::unranked_tensor(Type::I8)?, resource)
}

fn written(write: impl FnOnce(&mut Printer<'_>)) -> Vec<u8> {
    let (options, aliases) = (PrintOptions::new(), Aliases::default());
    let mut printer = Printer::new(&options, PrintState::printing(&aliases));
    write(&mut printer);
    printer.out
}

/// The names of the blobs in the `{-# … #-}` that a file ends with, which is read after the text that names them.
fn defined_resources(text: &[u8]) -> HashSet<Name> {
    let mut names = HashSet::new();
    let has_metadata = text.trim_ascii_end().ends_with(b"#-}");
    let Some(start) = has_metadata.then(|| memchr::memmem::rfind(text, b"dialect_resources")).flatten() else {
        return names;
    };
    let (mut lexer, mut key) = (Lexer::new(&text[start..], 1), None);
    while !matches!(lexer.kind, Kind::End | Kind::Invalid) && lexer.token() != b"external_resources" {
        match lexer.kind {
            Kind::String if lexer.token().starts_with(b"\"0x") => names.extend(key.take()),
            Kind::String => key = Some(Name::new(unescape(lexer.token()))),
            Kind::Word => key = Some(Name::new(lexer.token())),
            _ => {}
        }
        lexer.advance();
    }
    names
}
