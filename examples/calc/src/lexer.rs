//! Splits Calc into tokens: names, numbers and single marks. `#` starts a comment.

use mlirs::{Diagnostic, Location, Result, SourceFile};

#[derive(Clone, Copy)]
pub struct Token<'s> {
    /// Empty at the end of the file.
    pub text: &'s str,
    pub location: Location,
}

impl Token<'_> {
    pub fn unexpected(self, wanted: &str) -> Diagnostic {
        match self.text {
            "" => self.location.error(format!("expected {wanted} before the end of the file")),
            text => self.location.error(format!("expected {wanted}, not '{text}'")),
        }
    }
}

/// The tokens of a file, with an empty one last.
pub fn tokens(file: &SourceFile) -> Result<Vec<Token<'_>>> {
    let text = str::from_utf8(file.bytes()).map_err(|_| Diagnostic::error(format!("{} is not UTF-8", file.name())))?;
    let (mut tokens, mut end) = (Vec::new(), Location::file(file.name(), 1, 1));
    for (number, line) in (1..).zip(text.lines()) {
        let code = line.split('#').next().unwrap_or_default().trim_end();
        let locate = |rest: &str| Location::file(file.name(), number, (code.len() - rest.len() + 1) as u32);
        let mut rest = code.trim_start();
        while let Some(first) = rest.chars().next() {
            let word = rest.find(|character: char| !character.is_ascii_alphanumeric() && character != '_');
            let (text, after) = rest.split_at(word.unwrap_or(rest.len()).max(first.len_utf8()));
            tokens.push(Token { text, location: locate(rest) });
            (rest, end) = (after.trim_start(), locate(after));
        }
    }
    tokens.push(Token { text: "", location: end });
    Ok(tokens)
}
