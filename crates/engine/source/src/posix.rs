//! POSIX regular expressions, which are the kind that LLVM's tools take.

/// Rewrites a POSIX extended regular expression in the syntax of the `regex` crates.
///
/// Outside brackets a backslash only quotes the next character, and inside them it is an ordinary one.
/// A back-reference is left for the regex crate to refuse.
#[doc(hidden)]
pub fn translate_posix_regex(pattern: &str) -> String {
    let mut out = String::from("(?s)");
    let mut rest = pattern.chars();
    while let Some(character) = rest.next() {
        match character {
            '\\' => match rest.next() {
                Some(digit @ '1'..='9') => out.extend(['\\', digit]),
                Some(quoted) => push_literal(quoted, &mut out),
                None => out.push('\\'),
            },
            '[' => translate_brackets(&mut rest, &mut out),
            '{' if !rest.as_str().starts_with(|next: char| next.is_ascii_digit()) => push_literal('{', &mut out),
            _ => out.push(character),
        }
    }
    out
}

fn translate_brackets(rest: &mut std::str::Chars<'_>, out: &mut String) {
    out.push('[');
    if rest.as_str().starts_with('^') {
        out.extend(rest.next());
    }
    let start = out.len();
    while let Some(character) = rest.next() {
        match character {
            ']' if out.len() > start => return out.push(']'),
            '[' if rest.as_str().starts_with(':') => {
                out.push('[');
                out.extend(rest.by_ref().take_while(|&character| character != ']'));
                out.push(']');
            }
            '-' if out.len() > start && !rest.as_str().starts_with(']') => out.push('-'),
            _ => push_literal(character, out),
        }
    }
}

fn push_literal(character: char, out: &mut String) {
    if r"\.+*?()|[]{}^$#&-~".contains(character) {
        out.push('\\');
    }
    out.push(character);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn translates_what_differs() {
        for (posix, translated) in
            [(r"a\d\.{2}", r"ad\.{2}"), (r"[]\a-z[:digit:]-]", r"[\]\\a-z[:digit:]\-]"), (r"[^[]x{y", r"[^\[]x\{y")]
        {
            assert_eq!(translate_posix_regex(posix), format!("(?s){translated}"));
        }
    }
}
