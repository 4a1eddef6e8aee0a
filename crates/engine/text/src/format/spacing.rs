//! Where a format puts spaces. That depends on the format alone, not on which optional parts are present.

use mlirs_spec::Whitespace;

#[derive(Clone, Copy)]
pub(super) struct Spacing {
    wants_space: bool,
    follows_punctuation: bool,
}

impl Spacing {
    /// Just after an op's name or a mnemonic.
    pub const START: Self = Self { wants_space: true, follows_punctuation: false };

    /// Whether a space goes before this literal.
    pub fn literal(&mut self, text: &str) -> bool {
        let hugs = match text {
            ">" | ")" | "}" | "]" | "," => true,
            "<" | "(" | "{" | "[" => !self.follows_punctuation,
            _ => false,
        };
        let is_spaced = self.wants_space && !hugs;
        self.wants_space = !matches!(text, "<" | "(" | "{" | "[");
        self.follows_punctuation = !text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_');
        is_spaced
    }

    /// Whether a space goes before a variable or a directive.
    pub fn variable(&mut self) -> bool {
        let is_spaced = self.wants_space || !self.follows_punctuation;
        *self = Self::START;
        is_spaced
    }

    /// A dictionary brings its own space.
    pub fn dictionary(&mut self) {
        self.follows_punctuation = false;
    }

    pub fn op_whitespace(&mut self, whitespace: Whitespace) {
        if whitespace != Whitespace::Newline {
            *self = Self { wants_space: false, follows_punctuation: whitespace == Whitespace::Nothing };
        }
    }

    pub fn def_whitespace(&mut self, whitespace: Whitespace) {
        self.wants_space = false;
        self.follows_punctuation |= whitespace == Whitespace::Nothing;
    }
}
