//! Rules that make the text of one type from the text of others, such as `!x.list<${t}> => ${t}`.
//!
//! They work on text because that is all there is of a type whose syntax is C++.

/// `pattern => template`, or a template alone.
#[derive(Debug)]
pub struct TextRule<'a> {
    pattern: Option<Vec<Piece<'a>>>,
    template: Vec<Piece<'a>>,
}

#[derive(Debug)]
enum Piece<'a> {
    Text(&'a str),
    Hole(Function, &'a str),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Function {
    First,
    Count,
    Sum,
    Log2,
}

/// The name of each hole with the text that it matched, for one value after another.
pub type Captures<'a> = Vec<(&'a str, &'a str)>;

impl<'a> TextRule<'a> {
    /// An error says what is wrong with the rule.
    pub fn parse(text: &'a str) -> Result<Self, String> {
        let (pattern, template) = match text.split_once("=>") {
            Some((pattern, template)) => (Some(pieces(pattern.trim())?), pieces(template.trim())?),
            None => (None, pieces(text.trim())?),
        };
        let matched = pattern.as_deref().unwrap_or_default();
        let mut names = Vec::new();
        for (index, piece) in matched.iter().enumerate() {
            let Piece::Hole(function, name) = *piece else { continue };
            if function != Function::First || names.contains(&name) {
                return Err(format!("a pattern can name '{name}' only once, and with no function"));
            }
            if matches!(matched.get(index + 1), Some(Piece::Hole(..))) {
                return Err(format!("nothing in the pattern tells where '{name}' ends"));
            }
            names.push(name);
        }
        for piece in &template {
            if let Piece::Hole(_, name) = piece
                && !names.contains(name)
            {
                return Err(format!("no pattern before '=>' gives '{name}'"));
            }
        }
        Ok(Self { pattern, template })
    }

    /// What the holes stand for in `text`, which is [`without_spaces`]. A hole ends where the text after it first
    /// comes outside brackets and quotes.
    pub fn captures(&self, mut text: &'a str) -> Option<Captures<'a>> {
        let Some(pattern) = &self.pattern else { return Some(Vec::new()) };
        let compact = |text: &str| String::from_utf8(without_spaces(text.trim().as_bytes())).ok();
        let mut captures = Vec::new();
        for (index, piece) in pattern.iter().enumerate() {
            match *piece {
                Piece::Text(literal) => text = text.trim_start().strip_prefix(&compact(literal)?)?,
                Piece::Hole(_, name) => {
                    let end = match pattern.get(index + 1) {
                        Some(Piece::Text(next)) => find_outside_brackets(text.as_bytes(), compact(next)?.as_bytes())?,
                        _ => text.len(),
                    };
                    let (matched, rest) = text.split_at_checked(end)?;
                    captures.push((name, matched.trim()));
                    text = rest;
                }
            }
        }
        text.is_empty().then_some(captures)
    }

    /// The template with its holes filled; `None` if one has no text, or needs a number and has none.
    pub fn fill(&self, captures: &Captures<'_>) -> Option<String> {
        let mut text = String::new();
        for piece in &self.template {
            let (function, name) = match *piece {
                Piece::Text(literal) => {
                    text += literal;
                    continue;
                }
                Piece::Hole(function, name) => (function, name),
            };
            let mut values = captures.iter().filter(|(hole, _)| *hole == name).map(|&(_, value)| value);
            text += &match function {
                Function::First => values.next()?.to_owned(),
                Function::Count => values.count().to_string(),
                Function::Sum => values.try_fold(0u64, |sum, value| sum.checked_add(value.parse().ok()?))?.to_string(),
                Function::Log2 => values.next()?.parse::<u64>().ok()?.checked_next_power_of_two()?.ilog2().to_string(),
            };
        }
        Some(text)
    }
}

fn pieces(mut text: &str) -> Result<Vec<Piece<'_>>, String> {
    let mut pieces = Vec::new();
    while let Some((before, rest)) = text.split_once("${") {
        let (hole, after) = rest.split_once('}').ok_or("a '${' is not closed")?;
        if !before.trim().is_empty() {
            pieces.push(Piece::Text(before));
        } else if !before.is_empty() {
            return Err("a space alone cannot separate two holes".into());
        }
        pieces.push(match hole.split_whitespace().collect::<Vec<_>>()[..] {
            [name] => Piece::Hole(Function::First, name),
            ["count", name] => Piece::Hole(Function::Count, name),
            ["sum", name] => Piece::Hole(Function::Sum, name),
            ["log2", name] => Piece::Hole(Function::Log2, name),
            _ => return Err(format!("'{hole}' is not a name, or 'count', 'sum' or 'log2' and a name")),
        });
        text = after;
    }
    if !text.is_empty() {
        pieces.push(Piece::Text(text));
    }
    Ok(pieces)
}

/// The length of the string, comment, arrow or single byte that `text` starts with.
fn unit_length(text: &[u8]) -> usize {
    match text {
        [b'"', ..] => {
            let mut at = 1;
            while at < text.len() && text[at] != b'"' {
                at += if text[at] == b'\\' { 2 } else { 1 };
            }
            text.len().min(at + 1)
        }
        [b'/', b'/', ..] => text.iter().position(|&byte| byte == b'\n').map_or(text.len(), |end| end + 1),
        [b'-', b'>', ..] => 2,
        _ => 1,
    }
}

fn find_outside_brackets(text: &[u8], wanted: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (0, 0usize);
    while depth > 0 || !text[at..].starts_with(wanted) {
        match text.get(at)? {
            b'<' | b'(' | b'[' | b'{' => depth += 1,
            b'>' | b')' | b']' | b'}' => depth = depth.checked_sub(1)?,
            _ => {}
        }
        at += unit_length(&text[at..]);
    }
    Some(at)
}

/// `text` with no space beside punctuation, and one space for any other run of them. Strings stay as they are.
pub fn without_spaces(mut text: &[u8]) -> Vec<u8> {
    let is_punctuation = |byte: u8| b",:=<>()[]{}".contains(&byte);
    let mut compact: Vec<u8> = Vec::with_capacity(text.len());
    while !text.is_empty() {
        let rest = text.trim_ascii_start();
        let Some(&next) = rest.first() else { break };
        let last = compact.last().copied().unwrap_or(b'_');
        let would_join = matches!((last, next), (b'-', b'>') | (b':', b':'));
        if rest.len() < text.len() && (would_join || !is_punctuation(last) && !is_punctuation(next)) {
            compact.push(b' ');
        }
        let (unit, after) = rest.split_at(unit_length(rest));
        compact.extend_from_slice(unit);
        text = after;
    }
    compact
}
