//! Tokens.

use crate::store::{Operator, Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    End,
    /// One of `+-[]{}()<>:;,.=?#`.
    Punctuation(u8),
    Ellipsis,
    Keyword(Keyword),
    Bang(Operator),
    Identifier(Symbol),
    /// `$name`.
    DagName(Symbol),
    Int(i64),
    /// `0b101`, with its number of digits.
    Binary(i64, u32),
    String(Symbol),
    Code(Symbol),
}

macro_rules! keywords {
    ($($variant:ident $text:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Keyword {
            $($variant,)*
        }

        /// These are interned first and in this order, so a symbol's number tells whether it is a keyword.
        pub(super) const KEYWORDS: &[(Keyword, &str)] = &[$((Keyword::$variant, $text)),*];
    };
}

keywords! {
    Assert "assert", Bit "bit", Bits "bits", Class "class", Code "code", Dag "dag", Def "def", Defm "defm",
    Defset "defset", Deftype "deftype", Defvar "defvar", Dump "dump", Else "else", False "false", Field "field",
    Foreach "foreach", If "if", In "in", Include "include", Int "int", Let "let", List "list",
    Multiclass "multiclass", String "string", Then "then", True "true",
}
