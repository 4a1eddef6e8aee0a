//! Reading tokens. Types and attributes are in `builtin`, ops in `op`.

use std::borrow::Cow;

use mlirs_ir::{Context, Diagnostic, Location, Name, Position, Result, Type};
use mlirs_source::SourceFile;

use crate::lexer::{Kind, Lexer, unescape};

/// Reads tokens, types and attributes. Custom syntax is written with it.
///
/// A method named for a thing reads one or fails; its `optional_` twin reads nothing if the thing does not start here.
pub struct Parser<'s> {
    pub(crate) cx: &'s Context,
    pub(crate) file: &'s SourceFile,
    pub(crate) file_name: Name,
    pub(crate) lexer: Lexer<'s>,
    pub(crate) state: crate::builtin::ParseState<'s>,
    /// The type written after, or expected of, the dialect attribute that is being read.
    pub(crate) self_type: Option<Type>,
    /// The recursive types whose bodies are being read, outermost first.
    pub(crate) open_types: Vec<Type>,
    pub(crate) depth: u32,
    /// A copy of the context's, which saves hot loops a load.
    pub(crate) nesting_limit: u32,
}

/// A place in the input, to report an error at later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark(pub(crate) usize);

/// The brackets around a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Delimiter {
    /// `(…)`.
    Paren,
    /// `[…]`.
    Square,
    /// `<…>`.
    Angle,
    /// `{…}`.
    Brace,
}

impl Delimiter {
    #[inline]
    pub(crate) fn brackets(self) -> (&'static str, &'static str) {
        match self {
            Self::Paren => ("(", ")"),
            Self::Square => ("[", "]"),
            Self::Angle => ("<", ">"),
            Self::Brace => ("{", "}"),
        }
    }
}

impl<'s> Parser<'s> {
    pub(crate) fn new(cx: &'s Context, file: &'s SourceFile) -> Self {
        Self {
            cx,
            file,
            file_name: Name::new(file.name()),
            lexer: Lexer::new(file.bytes(), file.first_line()),
            state: Default::default(),
            self_type: None,
            open_types: Vec::new(),
            depth: 0,
            nesting_limit: cx.nesting_limit(),
        }
    }

    /// The context that is being read into.
    #[inline]
    pub fn context(&self) -> &'s Context {
        self.cx
    }

    /// Where the next token starts.
    #[inline]
    pub fn mark(&self) -> Mark {
        Mark(self.lexer.start)
    }

    /// Goes back to an earlier place, to read it another way.
    pub fn rewind(&mut self, mark: Mark) {
        self.state.rewinds += 1;
        self.lexer.resume_at(mark.0);
    }

    /// Where a piece of the input starts.
    #[inline]
    pub(crate) fn mark_of(&self, piece: &[u8]) -> Mark {
        Mark(piece.as_ptr().addr() - self.lexer.text.as_ptr().addr())
    }

    /// The next token's place, as an op's location.
    #[inline]
    pub fn current_location(&self) -> Location {
        Location::file(self.file_name, self.lexer.line, self.lexer.column())
    }

    /// A mark's file, line and column, for a note.
    pub fn position(&self, mark: Mark) -> Position {
        self.file.position(mark.0..mark.0)
    }

    /// An error at an earlier place.
    #[cold]
    pub fn error_at(&self, mark: Mark, message: impl Into<String>) -> Diagnostic {
        self.invalid_token().unwrap_or_else(|| Diagnostic::error(message).at(self.position(mark)))
    }

    /// An error at the next token.
    #[cold]
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        let span = match self.lexer.kind {
            Kind::End => self.lexer.start.saturating_sub(1)..self.lexer.start.saturating_sub(1),
            _ => self.lexer.span(),
        };
        self.invalid_token().unwrap_or_else(|| Diagnostic::error(message).at(self.file.position(span)))
    }

    /// An error just after the last token, where something is missing: the next token may be lines away.
    #[cold]
    pub fn missing(&self, message: impl Into<String>) -> Diagnostic {
        match self.lexer.previous_end {
            0 => self.error(message),
            end => self.error_at(Mark(end), message),
        }
    }

    /// Text that is no token is the real cause of whatever error comes of it.
    fn invalid_token(&self) -> Option<Diagnostic> {
        let (offset, message) = (self.lexer.kind == Kind::Invalid).then(|| self.lexer.fault())?;
        Some(Diagnostic::error(message).at(self.position(Mark(offset))))
    }

    /// Places an error that has no position, such as one from a checked constructor.
    #[inline]
    pub fn locate<T>(&self, mark: Mark, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.at(self.position(mark)))
    }

    /// Whether the next token is this keyword or punctuation.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_at(&self, text: &str) -> bool {
        match text.as_bytes() {
            [only] => self.lexer.only == *only,
            text => {
                self.lexer.end - self.lexer.start == text.len()
                    && self.lexer.token().iter().zip(text).all(|(a, b)| a == b)
            }
        }
    }

    /// Reads this keyword or punctuation, if it is next.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn eat(&mut self, text: &str) -> bool {
        let is_next = self.is_at(text);
        if is_next {
            self.lexer.advance();
        }
        is_next
    }

    /// Reads this keyword or punctuation.
    #[inline]
    pub fn expect(&mut self, text: &str) -> Result {
        if self.eat(text) { Ok(()) } else { Err(self.expected(text, "")) }
    }

    /// As [`expect`](Self::expect), with `purpose` added to the error: `expected ')' to end the list`.
    #[inline]
    pub fn expect_for(&mut self, text: &str, purpose: &str) -> Result {
        if self.eat(text) { Ok(()) } else { Err(self.expected(text, purpose)) }
    }

    #[cold]
    fn expected(&self, text: &str, purpose: &str) -> Diagnostic {
        let message = format!("expected '{text}'{}{purpose}", if purpose.is_empty() { "" } else { " " });
        if crate::lexer::is_word(text.as_bytes()) { self.error(message) } else { self.missing(message) }
    }

    /// Reads the next token if it is of this kind.
    #[inline]
    pub(crate) fn take(&mut self, kind: Kind) -> Option<&'s [u8]> {
        let token = (self.lexer.kind == kind).then(|| self.lexer.token())?;
        self.lexer.advance();
        Some(token)
    }

    /// The next token, if it is a keyword; it is not read.
    #[inline]
    pub fn peek_keyword(&self) -> Option<&'s str> {
        (self.lexer.kind == Kind::Word).then(|| str::from_utf8(self.lexer.token()).ok())?
    }

    /// Reads any keyword, if one is next.
    #[inline]
    pub fn optional_keyword(&mut self) -> Option<&'s str> {
        self.peek_keyword().inspect(|_| self.lexer.advance())
    }

    /// Reads any keyword.
    pub fn keyword(&mut self) -> Result<&'s str> {
        self.optional_keyword().ok_or_else(|| self.error("expected valid keyword"))
    }

    /// Reads the next keyword if `meaning` knows it.
    pub fn optional_keyword_as<T>(&mut self, meaning: impl FnOnce(&'s str) -> Option<T>) -> Option<T> {
        meaning(self.peek_keyword()?).inspect(|_| self.lexer.advance())
    }

    #[inline]
    pub(crate) fn optional_bytes(&mut self) -> Option<Cow<'s, [u8]>> {
        self.take(Kind::String).map(unescape)
    }

    /// Reads a quoted string, if one is next.
    #[inline]
    pub fn optional_string(&mut self) -> Option<Name> {
        self.optional_bytes().map(Name::new)
    }

    /// Reads a quoted string.
    pub fn string(&mut self) -> Result<Name> {
        self.optional_string().ok_or_else(|| self.error("expected string"))
    }

    /// Reads a keyword or a quoted string.
    pub fn keyword_or_string(&mut self) -> Result<Name> {
        let word = self.take(Kind::Word).map(Name::new);
        word.or_else(|| self.optional_string()).ok_or_else(|| self.error("expected valid keyword or string"))
    }

    /// Reads `@name`, if it is next, and gives the name.
    pub fn optional_symbol_name(&mut self) -> Option<Name> {
        let name = &self.take(Kind::Symbol)?[1..];
        Some(if name[0] == b'"' { Name::new(unescape(name)) } else { Name::new(name) })
    }

    /// Reads `@name`, and gives the name.
    pub fn symbol_name(&mut self) -> Result<Name> {
        self.optional_symbol_name().ok_or_else(|| self.error("expected valid '@'-identifier for symbol name"))
    }

    /// Reads an integer that fits `T`, if one is next. `true` and `false` count as 1 and 0.
    pub fn optional_integer<T: TryFrom<i128>>(&mut self) -> Result<Option<T>> {
        let mark = self.mark();
        let Some(value) = self.optional_i128()? else { return Ok(None) };
        T::try_from(value).map(Some).map_err(|_| self.error_at(mark, "integer value too large"))
    }

    #[inline]
    fn optional_i128(&mut self) -> Result<Option<i128>> {
        let mark = self.mark();
        if self.lexer.kind == Kind::Word {
            return Ok(self.optional_keyword_as(|word| word.parse::<bool>().ok()).map(i128::from));
        }
        let is_negative = self.eat("-");
        let magnitude: Option<u64> = match self.take(Kind::Integer) {
            Some(token) => crate::builtin::small_integer(token),
            None if is_negative => return Err(self.missing("expected integer value")),
            None => return Ok(None),
        };
        let magnitude = i128::from(magnitude.ok_or_else(|| self.error_at(mark, "integer value too large"))?);
        Ok(Some(if is_negative { -magnitude } else { magnitude }))
    }

    /// Reads an integer that fits `T`.
    pub fn integer<T: TryFrom<i128>>(&mut self) -> Result<T> {
        self.optional_integer()?.ok_or_else(|| self.error("expected integer value"))
    }

    /// Runs `read` one level deeper. Custom syntax that calls itself goes through this, so that it cannot overflow the stack.
    #[inline]
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.descend()?;
        let result = read(self);
        self.ascend();
        result
    }

    #[inline]
    pub(crate) fn descend(&mut self) -> Result {
        if self.depth >= self.nesting_limit {
            self.state.is_too_deep = true;
            return Err(self.too_deep("nesting is"));
        }
        self.depth += 1;
        Ok(())
    }

    #[cold]
    pub(crate) fn too_deep(&self, what: &str) -> Diagnostic {
        with_nesting_help(self.cx, self.error(format!("{what} deeper than the limit of {} levels", self.nesting_limit)))
    }

    #[inline]
    pub(crate) fn ascend(&mut self) {
        self.depth -= 1;
    }

    /// The type written after the dialect attribute that is being read, or that its op expects of it.
    pub fn self_type(&self) -> Option<Type> {
        self.self_type
    }

    /// Whether the body of the recursive type `ty` is being read, so that a mention of it here needs none.
    pub fn is_inside(&self, ty: Type) -> bool {
        self.open_types.contains(&ty)
    }

    /// Reads the body of the recursive type `ty`.
    pub fn inside<T>(&mut self, ty: Type, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.open_types.push(ty);
        let result = self.nested(read);
        self.open_types.pop();
        result
    }
}

/// Adds how to raise the nesting limit, if it can be raised.
pub fn with_nesting_help(cx: &Context, error: Diagnostic) -> Diagnostic {
    if cx.nesting_limit() == mlirs_ir::MAX_NESTING {
        return error;
    }
    error.with_help("`ContextBuilder::nesting_limit` raises it, for a thread with a larger stack")
}

/// Gives a parser its list methods, whose closures receive that same kind of parser.
macro_rules! list_methods {
    () => {
        /// Reads one or more items with commas between them.
        #[inline]
        pub fn separated(&mut self, mut item: impl FnMut(&mut Self) -> Result) -> Result {
            loop {
                item(self)?;
                if !self.eat(",") {
                    return Ok(());
                }
            }
        }

        /// Reads brackets around any number of items with commas between them.
        #[inline]
        pub fn list(&mut self, delimiter: Delimiter, item: impl FnMut(&mut Self) -> Result) -> Result {
            self.list_for(delimiter, "", item)
        }

        /// As [`list`](Self::list), with `purpose` added to an error about a bracket: `expected ')' in operand list`.
        #[inline]
        pub fn list_for(
            &mut self,
            delimiter: Delimiter,
            purpose: &str,
            item: impl FnMut(&mut Self) -> Result,
        ) -> Result {
            let (open, close) = delimiter.brackets();
            self.expect_for(open, purpose)?;
            if !self.is_at(close) {
                self.separated(item)?;
            }
            self.expect_for(close, purpose)
        }
    };
}
pub(crate) use list_methods;

impl Parser<'_> {
    list_methods!();
}

impl std::fmt::Debug for Parser<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Parser at {}", self.position(self.mark()))
    }
}
