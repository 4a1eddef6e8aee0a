//! Builtin attributes, apart from numbers, elements, affine structures and locations.

use std::hash::BuildHasher;

use hashbrown::HashSet;
use mlirs_ir::{AttrKind, Attribute, DYNAMIC, Dictionary, Name, NamedAttribute, Result, Type};
use smallvec::SmallVec;

use crate::lexer::Kind;
use crate::{Delimiter, Parser};

/// Up to this many keys, a repeated one is found by comparing with each.
const FEW_KEYS: usize = 16;

/// Large inputs write the same short dictionaries over and over, so recent ones are looked up by their text.
const MIN_REMEMBERING_INPUT: usize = 1 << 16;
const MAX_REMEMBERED_LENGTH: usize = 128;
const RECENT_DICTIONARIES: usize = 2048;

pub(crate) type Entries = SmallVec<[NamedAttribute; 8]>;

#[derive(Default)]
pub(super) struct RecentDictionary {
    /// A copy, since the input's pages are given back as it is read.
    text: SmallVec<[u8; 64]>,
    entries: SmallVec<[NamedAttribute; 4]>,
    expansion: u64,
}

impl Parser<'_> {
    /// Reads an attribute.
    #[inline]
    pub fn attribute(&mut self) -> Result<Attribute> {
        self.attribute_of_type(None)
    }

    /// Reads an attribute. If `ty` is given, that is its type, and no `: type` follows.
    pub fn attribute_of_type(&mut self, ty: Option<Type>) -> Result<Attribute> {
        match (self.lexer.kind, self.lexer.token()) {
            (Kind::Integer | Kind::Float, _) => self.number_attribute(ty),
            (Kind::String, _) => self.string_attribute(ty),
            (_, b"[") => self.nested(Self::array_attribute),
            (_, b"{") => self.nested(Self::dictionary_attribute),
            (_, b"array") => self.nested(Self::dense_array),
            (_, b"strided") => self.strided_layout(),
            (_, b"distinct") => self.nested(|p| p.distinct_attribute(ty)),
            _ => self.optional_attribute(ty)?.ok_or_else(|| self.missing("expected attribute value")),
        }
    }

    /// As [`attribute_of_type`](Self::attribute_of_type), if an attribute starts here.
    pub fn optional_attribute(&mut self, ty: Option<Type>) -> Result<Option<Attribute>> {
        let attribute = match (self.lexer.kind, self.lexer.token()) {
            (Kind::Integer | Kind::Float | Kind::String, _) | (_, b"[" | b"{") => self.attribute_of_type(ty),
            (_, b"-") => self.number_attribute(ty),
            (Kind::Symbol, _) => self.symbol_reference(),
            (Kind::Hash, _) => self.dialect_attribute_or_alias(ty),
            (_, b"true") => self.keyword_meaning(Attribute::TRUE),
            (_, b"false") => self.keyword_meaning(Attribute::FALSE),
            (_, b"unit") => self.keyword_meaning(Attribute::UNIT),
            (_, b"dense") => self.nested(|p| p.dense_elements(ty)),
            (_, b"sparse") => self.nested(|p| p.sparse_elements(ty)),
            (_, b"dense_resource") => self.nested(|p| p.dense_resource(ty)),
            (_, b"affine_map") => self.affine_map(),
            (_, b"affine_set") => self.affine_set(),
            (_, b"loc") => self.inline_location().map(Attribute::from),
            // Formats use these words as keywords too.
            (_, b"array" | b"strided" | b"distinct") if matches!(self.lexer.byte(self.lexer.end), b'<' | b'[') => {
                self.attribute_of_type(ty)
            }
            _ => return Ok(self.optional_type()?.map(Attribute::from)),
        };
        attribute.map(Some)
    }

    /// Reads `{name = value, flag}`, in the order of the text. A name may not repeat.
    pub fn dictionary_entries(&mut self, entries: &mut impl Extend<NamedAttribute>) -> Result {
        let mut read = Entries::new();
        self.entries_into(&mut read).map(|()| entries.extend(read))
    }

    /// `entries` starts empty.
    pub(crate) fn entries_into(&mut self, entries: &mut Entries) -> Result {
        // An alias's definition measures what it holds, and a recursive type gives its text another meaning.
        if self.state.is_defining_alias
            || !self.open_types.is_empty()
            || !self.state.dictionary_hit_rate.is_worth_trying()
        {
            return self.new_dictionary_entries(entries);
        }
        let start = self.lexer.start;
        let ahead = &self.lexer.text[start..self.lexer.text.len().min(start + MAX_REMEMBERED_LENGTH)];
        let close = memchr::memchr3(b'}', b'{', b'\n', ahead.get(1..).unwrap_or_default());
        let text = &ahead[..close.map_or(0, |close| close + 2)];
        if !text.ends_with(b"}") {
            return self.new_dictionary_entries(entries);
        }
        let slot = self.state.distinct.hasher().hash_one(text) as usize % RECENT_DICTIONARIES;
        let recent = self.state.recent_dictionaries.get(slot).filter(|recent| *recent.text == *text);
        self.state.dictionary_hit_rate.note(recent.is_some());
        if let Some(recent) = recent {
            let expansion = recent.expansion;
            entries.extend_from_slice(&recent.entries);
            self.lexer.resume_on_line(start + text.len());
            self.state.alias_uses += 1;
            return self.expand(expansion);
        }
        let before = self.state.expansion;
        self.new_dictionary_entries(entries)?;
        if self.lexer.previous_end == start + text.len() && self.lexer.text.len() >= MIN_REMEMBERING_INPUT {
            self.state.recent_dictionaries.resize_with(RECENT_DICTIONARIES, RecentDictionary::default);
            self.state.recent_dictionaries[slot] = RecentDictionary {
                text: SmallVec::from_slice(text),
                entries: SmallVec::from_slice(entries),
                expansion: self.state.expansion - before,
            };
        }
        Ok(())
    }

    fn new_dictionary_entries(&mut self, entries: &mut Entries) -> Result {
        let mut later_names = None::<HashSet<Name>>;
        self.list_for(Delimiter::Brace, "in attribute dictionary", |p| {
            let mark = p.mark();
            let name = p.optional_name().ok_or_else(|| p.missing("expected attribute name"))?;
            if name.as_bytes().is_empty() {
                return Err(p.error_at(mark, "expected valid attribute name"));
            }
            if entries.iter().take(FEW_KEYS).any(|entry| entry.name == name)
                || (entries.len() >= FEW_KEYS && !later_names.get_or_insert_default().insert(name))
            {
                return Err(p.error_at(mark, format!("duplicate key '{name}' in dictionary attribute")));
            }
            let value = if p.eat("=") { p.attribute()? } else { Attribute::UNIT };
            entries.push(NamedAttribute { name, value });
            Ok(())
        })
    }

    /// Reads a keyword or a string, if one is next.
    pub(super) fn optional_name(&mut self) -> Option<Name> {
        self.take(Kind::Word).map(Name::new).or_else(|| self.optional_string())
    }

    /// The type that the caller knows, or else the one in a `: type` that is next.
    #[inline]
    pub(super) fn given_or_written_type(&mut self, ty: Option<Type>) -> Result<Option<Type>> {
        if ty.is_none() && self.eat(":") { self.ty().map(Some) } else { Ok(ty) }
    }

    fn keyword_meaning(&mut self, attribute: Attribute) -> Result<Attribute> {
        self.lexer.advance();
        Ok(attribute)
    }

    fn string_attribute(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let bytes = self.optional_bytes().unwrap_or_default();
        Ok(Attribute::typed_string(&bytes, self.given_or_written_type(ty)?.unwrap_or(Type::NONE)))
    }

    fn symbol_reference(&mut self) -> Result<Attribute> {
        let root = self.symbol_name()?;
        let mut nested = SmallVec::<[Name; 4]>::new();
        while self.is_at(":") {
            let before = self.lexer.clone();
            self.lexer.advance();
            if !self.eat(":") {
                self.lexer = before;
                break;
            }
            let name = self.optional_symbol_name();
            nested.push(name.ok_or_else(|| self.error("expected nested symbol reference identifier"))?);
        }
        Ok(Attribute::nested_symbol_ref(root, &nested))
    }

    fn array_attribute(&mut self) -> Result<Attribute> {
        self.lexer.advance();
        let mut items = SmallVec::<[Attribute; 16]>::new();
        self.list_until("]", |p| p.attribute().map(|item| items.push(item)))?;
        Ok(Attribute::array(&items))
    }

    fn dictionary_attribute(&mut self) -> Result<Attribute> {
        let mut entries = Entries::new();
        self.entries_into(&mut entries)?;
        Ok(Dictionary::new(&entries).into())
    }

    fn strided_layout(&mut self) -> Result<Attribute> {
        self.lexer.advance();
        self.expect_for("<", "after 'strided'")?;
        let mut strides = SmallVec::<[i64; 8]>::new();
        self.list(Delimiter::Square, |p| p.stride().map(|stride| strides.push(stride)))?;
        let mut offset = 0;
        if !self.eat(">") {
            self.expect(",")?;
            if !self.eat("offset") {
                return Err(self.missing("expected 'offset' after comma"));
            }
            self.expect_for(":", "after 'offset'")?;
            offset = self.stride()?;
            self.expect(">")?;
        }
        Ok(Attribute::strided(offset, &strides))
    }

    fn stride(&mut self) -> Result<i64> {
        if self.eat("?") {
            return Ok(DYNAMIC);
        }
        let mark = self.mark();
        let sign = if self.eat("-") { -1 } else { 1 };
        let size = self.optional_small_integer::<i64>();
        Ok(sign * size.ok_or_else(|| self.error_at(mark, "expected a 64-bit signed integer or '?'"))?)
    }

    fn distinct_attribute(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let mark = self.mark();
        self.lexer.advance();
        self.expect_for("[", "after 'distinct'")?;
        let Some(id) = self.optional_small_integer() else {
            return Err(match self.lexer.kind {
                Kind::Integer => self.error("expected an unsigned 64-bit integer"),
                _ => self.missing("expected distinct ID"),
            });
        };
        self.expect_for("]", "to close distinct ID")?;
        self.expect_for("<", "after distinct ID")?;
        let referenced = match self.is_at(">") {
            true => Attribute::UNIT,
            false => self.attribute_of_type(ty).map_err(|error| error.followed_by(self.error("expected attribute")))?,
        };
        self.expect_for(">", "to close distinct attribute")?;
        let attribute = *self.state.distinct.entry(id).or_insert_with(|| Attribute::distinct(referenced));
        match *attribute.kind() {
            AttrKind::Distinct(earlier) if earlier != referenced => {
                Err(self.error_at(mark, format!("referenced attribute does not match previous definition: {earlier}")))
            }
            _ => Ok(attribute),
        }
    }
}
