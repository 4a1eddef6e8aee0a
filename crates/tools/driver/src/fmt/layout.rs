//! Following the brackets and ops of one chunk, and writing its tokens with new gaps.

use mlirs::text::MAX_NESTING;
use mlirs::{Context, OpName};
use mlirs_text::tokens::{Kind, Token, tokens};

use super::spacing::{Around, Setting, wants_space};

const INDENT: usize = 2;
const TAB_WIDTH: usize = 4;
const BUILTIN_WITH_ANGLES: &str =
    "affine_map affine_set array complex dense dense_resource memref sparse strided tensor tuple vector";

/// An offset, and what is wrong there.
type Fault = (usize, String);

/// An op, a block's header or a definition of the file.
#[derive(Clone, Copy, Default)]
struct Statement {
    /// That of its first line, before and after.
    old_indent: usize,
    indent: usize,
    is_label: bool,
    /// Whether its op's name is yet to come.
    awaits_name: bool,
    kind: Option<OpName>,
    is_generic: bool,
    /// Whether its syntax may keep the text of any brackets.
    is_opaque: bool,
}

struct Open {
    /// Its token; none for the file.
    index: Option<usize>,
    setting: Setting,
    is_in_angles: bool,
    default_dialect: &'static str,
    /// The statement that it is a part of.
    owner: Statement,
}

pub(super) struct Layout<'t> {
    cx: &'t Context,
    text: &'t [u8],
    keeps_syntax_as_text: bool,
    /// Without the comments.
    tokens: Vec<Token>,
    open: Vec<Open>,
    statement: Statement,
    out: Vec<u8>,
}

fn closer_of(opener: &[u8]) -> Option<&'static [u8]> {
    Some(match opener {
        b"(" => b")",
        b"[" => b"]",
        b"{" => b"}",
        b"<" => b">",
        b"{-#" => b"#-}",
        _ => return None,
    })
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl<'t> Layout<'t> {
    pub fn new(cx: &'t Context, text: &'t [u8], keeps_syntax_as_text: bool) -> Self {
        let statement = Statement::default();
        let file = Open {
            index: None,
            setting: Setting::Ops,
            is_in_angles: false,
            default_dialect: "builtin",
            owner: statement,
        };
        let tokens = tokens(text, 0).filter(|token| token.kind != Kind::Comment).collect();
        Self { cx, text, keeps_syntax_as_text, tokens, open: vec![file], statement, out: Vec::new() }
    }

    pub fn run(mut self) -> Result<Vec<u8>, Fault> {
        if let Some(at) = self.text.iter().take(2).position(|&byte| byte == 0) {
            return Err((at, "a NUL byte: this is not text, or is UTF-16 with no byte-order mark".into()));
        }
        for index in 0..self.tokens.len() {
            self.write_gap(index);
            self.out.extend(self.token(index));
            self.take(index)?;
        }
        if let Some(index) = self.innermost().index {
            return Err(self.fault(index, "is never closed"));
        }
        self.write_lines(self.gap(self.tokens.len()), 0, 0);
        Ok(self.out)
    }

    fn innermost(&self) -> &Open {
        self.open.last().expect("the file is never closed")
    }

    /// Empty beyond either end.
    fn token(&self, index: usize) -> &'t [u8] {
        self.tokens.get(index).map_or(&[], |token| &self.text[token.span.clone()])
    }

    fn kind(&self, index: usize) -> Kind {
        self.tokens.get(index).map_or(Kind::End, |token| token.kind)
    }

    /// The spaces and comments before a token, or before the end.
    fn gap(&self, index: usize) -> &'t [u8] {
        let start = index.checked_sub(1).map_or(0, |previous| self.tokens[previous].span.end);
        &self.text[start..self.tokens.get(index).map_or(self.text.len(), |token| token.span.start)]
    }

    fn starts_line(&self, index: usize) -> bool {
        index == 0 || self.gap(index).iter().any(is_line_end)
    }

    fn fault(&self, index: usize, problem: &str) -> Fault {
        (self.tokens[index].span.start, format!("'{}' {problem}", String::from_utf8_lossy(self.token(index))))
    }

    fn write_gap(&mut self, index: usize) {
        let (gap, setting) = (self.gap(index), self.innermost().setting);
        // The lexer takes a NUL for a space.
        if setting == Setting::Verbatim || gap.contains(&0) {
            return self.out.extend(gap);
        }
        if self.starts_line(index) {
            let (comments, own) = self.begin_line(index);
            return self.write_lines(gap, comments, own);
        }
        let around = Around {
            before: [2, 1].map(|back| self.token(index.wrapping_sub(back))),
            after: [index, index + 1].map(|index| self.token(index)),
            is_in_label: self.statement.is_label,
            is_before_region: self.token(index) == b"{" && self.opens_region(index),
        };
        if wants_space(setting, &around).unwrap_or(!gap.is_empty()) {
            self.out.push(b' ');
        }
    }

    /// Writes a gap that ends a line or the text, with these indents for comments and for the token after it.
    fn write_lines(&mut self, gap: &[u8], comment_indent: usize, indent: usize) {
        for (number, line) in gap.split_inclusive(is_line_end).enumerate() {
            let comment = line.trim_ascii();
            if !comment.is_empty() {
                // Comments that follow code may have been aligned.
                let follows_code = number == 0 && !self.out.is_empty();
                let spaces =
                    if follows_code { (line.len() - line.trim_ascii_start().len()).max(1) } else { comment_indent };
                self.out.resize(self.out.len() + spaces, b' ');
                self.out.extend(comment);
            }
            self.out.extend(line.last().filter(|last| is_line_end(last)));
        }
        self.out.resize(self.out.len() + indent, b' ');
    }

    /// The indents of the comments before a line, and of the line.
    fn begin_line(&mut self, index: usize) -> (usize, usize) {
        let blanks = self.gap(index).iter().rev().take_while(|byte| !is_line_end(byte));
        let old_indent: usize = blanks.map(|&byte| if byte == b'\t' { TAB_WIDTH } else { 1 }).sum();
        let &Open { index: opener, setting, owner, .. } = self.innermost();
        let token = self.token(index);
        let body = if opener.is_some() { owner.indent + INDENT } else { 0 };
        if setting == Setting::Ops && token == b"}" {
            return (body, owner.indent);
        }
        if setting == Setting::Ops && self.starts_statement(index) {
            let is_label = self.kind(index) == Kind::Caret;
            let indent = if is_label { owner.indent } else { body };
            let awaits_name = matches!(self.kind(index), Kind::Percent | Kind::Word | Kind::String);
            self.statement = Statement { old_indent, indent, is_label, awaits_name, ..Statement::default() };
            return (indent, indent);
        }
        // A line that continues a statement may have been aligned with something above it, so it moves with that.
        let is_content =
            setting != Setting::Ops && opener.and_then(|opener| closer_of(self.token(opener))) != Some(token);
        let offset = match old_indent.saturating_sub(self.statement.old_indent) {
            0 if is_content => INDENT,
            offset => offset,
        };
        (self.statement.indent + offset, self.statement.indent + offset)
    }

    fn starts_statement(&self, index: usize) -> bool {
        let previous = self.token(index.wrapping_sub(1));
        if index.checked_sub(1) == self.innermost().index || previous == b":" && self.statement.is_label {
            return true;
        }
        if matches!(previous, b"," | b"=" | b":" | b"->") {
            return false;
        }
        match self.kind(index) {
            Kind::Percent => self.is_at_results(index),
            Kind::String => self.token(index + 1) == b"(",
            Kind::Caret => self.token(self.after_parentheses(index + 1)) == b":",
            Kind::Hash | Kind::Bang => self.token(index + 1) == b"=",
            Kind::Word => self.token(index).contains(&b'.') || self.op_named(index).is_some(),
            _ => self.token(index) == b"{-#",
        }
    }

    /// Whether `%a, %b:2 = name` starts here.
    fn is_at_results(&self, mut index: usize) -> bool {
        while self.kind(index) == Kind::Percent {
            index += if self.token(index + 1) == b":" { 3 } else { 1 };
            match self.token(index) {
                b"," => index += 1,
                b"=" => return matches!(self.kind(index + 1), Kind::Word | Kind::String),
                _ => break,
            }
        }
        false
    }

    fn after_parentheses(&self, mut index: usize) -> usize {
        let mut depth = 0usize;
        while index < self.tokens.len() && (depth > 0 || self.token(index) == b"(") {
            depth = depth + usize::from(self.token(index) == b"(") - usize::from(self.token(index) == b")");
            index += 1;
        }
        index
    }

    fn op_named(&self, index: usize) -> Option<OpName> {
        let name = str::from_utf8(self.token(index)).ok()?;
        if name.contains('.') {
            return self.cx.op_name(name);
        }
        self.cx.dialect(self.innermost().default_dialect)?.op(name)
    }

    /// Takes note of a token that has been written.
    fn take(&mut self, index: usize) -> Result<(), Fault> {
        let (token, kind) = (self.token(index), self.kind(index));
        let &Open { index: opener, setting, .. } = self.innermost();
        let is_name = match kind {
            Kind::Word => self.statement.awaits_name || token.contains(&b'.'),
            _ => kind == Kind::String && self.statement.awaits_name,
        };
        if setting == Setting::Ops && self.statement.is_label && self.token(index.wrapping_sub(1)) == b":" {
            self.statement.is_label = false;
        }
        if setting == Setting::Ops && is_name {
            self.name_statement(index);
        }
        if kind == Kind::Invalid && (setting != Setting::Verbatim || token[0] == b'"') {
            let start = self.tokens[index].span.start;
            return Err(match token {
                [b'"', ..] | [b'@', b'"', ..] => (start, "this string is not closed, or has an unknown escape".into()),
                _ => {
                    (start, format!("unexpected character: {}", mlirs_source::describe_character(&self.text[start..])))
                }
            });
        }
        if closer_of(token).is_some() && !self.is_operator(index) {
            return self.enter(index);
        }
        if opener.and_then(|opener| closer_of(self.token(opener))) == Some(token) {
            self.statement = self.open.pop().map_or(self.statement, |closed| closed.owner);
        } else if matches!(token, b")" | b"]" | b"}" | b"#-}") {
            return Err(
                opener.map_or_else(|| self.fault(index, "closes nothing"), |it| self.fault(it, "is never closed"))
            );
        }
        Ok(())
    }

    /// Whether a token is the `<` of `d0 <= 1`, `%a < %b` or `<- (%loop)`, and so no bracket.
    fn is_operator(&self, index: usize) -> bool {
        let &Open { index: opener, is_in_angles, .. } = self.innermost();
        match [index, index + 1, index + 2].map(|index| self.token(index)) {
            [b"<", b"=", _] => !is_in_angles || opener.is_some_and(|opener| self.token(opener) == b"("),
            [b"<", b"-", b"("] => !is_in_angles,
            [b"<", [b'%', ..], _] => !is_in_angles && self.kind(index.wrapping_sub(1)) == Kind::Percent,
            _ => false,
        }
    }

    /// A second op on a line can only make it more opaque.
    fn name_statement(&mut self, index: usize) {
        let is_generic = self.kind(index) == Kind::String;
        let kind = if is_generic { None } else { self.op_named(index) };
        let is_loaded = |kind: OpName| kind.dialect().is_some_and(|dialect| dialect.is_loaded());
        let is_opaque = !is_generic && kind.is_none_or(|kind| self.keeps_syntax_as_text && is_loaded(kind));
        let is_opaque = is_opaque || self.statement.is_opaque;
        self.statement = Statement { awaits_name: false, kind, is_generic, is_opaque, ..self.statement };
    }

    fn enter(&mut self, index: usize) -> Result<(), Fault> {
        // A region in generic form has two brackets.
        if self.open.len() > 2 * MAX_NESTING as usize {
            return Err(self.fault(index, &format!("is nested deeper than the limit of {MAX_NESTING} levels")));
        }
        let &Open { setting: outer, is_in_angles, mut default_dialect, .. } = self.innermost();
        let (token, owner) = (self.token(index), self.statement);
        let is_builtin =
            || BUILTIN_WITH_ANGLES.split(' ').any(|word| word.as_bytes() == self.token(index.wrapping_sub(1)));
        let setting = match token {
            b"{" if !is_in_angles && self.opens_region(index) => Setting::Ops,
            _ if outer == Setting::Verbatim || owner.is_opaque => Setting::Verbatim,
            b"<" if is_builtin() => Setting::Builtin,
            b"<" => Setting::Verbatim,
            _ if outer == Setting::Builtin => Setting::Builtin,
            _ => Setting::List,
        };
        if setting == Setting::Ops {
            if !owner.is_generic {
                default_dialect = owner.kind.and_then(OpName::spec).map_or("", |spec| &spec.default_dialect);
            }
            self.statement = Statement { awaits_name: true, is_label: false, is_opaque: false, ..owner };
        }
        let is_in_angles = is_in_angles || token == b"<";
        self.open.push(Open { index: Some(index), setting, is_in_angles, default_dialect, owner });
        Ok(())
    }

    /// Whether ops follow the `{`, rather than the entries of a dictionary.
    fn opens_region(&self, index: usize) -> bool {
        let (first, second) = (index + 1, self.token(index + 2));
        match self.kind(first) {
            Kind::Caret => true,
            Kind::Percent => self.is_at_results(first),
            Kind::String => second == b"(",
            Kind::Word if matches!(second, b"=" | b"," | b":") => false,
            Kind::Word => self.starts_line(first) || !self.statement.is_opaque && second != b"}",
            _ => self.token(first) == b"}" && !self.statement.is_opaque,
        }
    }
}
