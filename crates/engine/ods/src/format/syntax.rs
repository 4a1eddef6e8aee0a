//! The grammar that op formats share with type and attribute formats.

use std::ops::Range;

use mlirs_spec::Whitespace;

use super::{Problem, Result, refuse};

/// How deep groups and directives may nest.
const MAX_FORMAT_DEPTH: usize = 32;
const PUNCTUATION: &str = "_:,=<>()[]{}?+-*";
/// Each directive that is a word with plain arguments, and whether it takes any.
const DIRECTIVES: [(&str, bool); 13] = [
    ("attr-dict", false),
    ("attr-dict-with-keyword", false),
    ("prop-dict", false),
    ("operands", false),
    ("results", false),
    ("regions", false),
    ("successors", false),
    ("params", false),
    ("functional-type", true),
    ("qualified", true),
    ("ref", true),
    ("struct", true),
    ("type", true),
];

#[derive(Clone)]
pub(super) struct Node<'a> {
    pub(super) span: Range<usize>,
    pub(super) kind: Kind<'a>,
}

#[derive(Clone)]
pub(super) enum Kind<'a> {
    Literal(&'a str),
    Whitespace(Whitespace),
    Variable(&'a str),
    Code(String),
    Directive(&'a str, Vec<Node<'a>>),
    Custom(&'a str, Vec<Node<'a>>),
    OiList(Vec<(&'a str, Vec<Node<'a>>)>),
    Group(Group<'a>),
}

#[derive(Clone)]
pub(super) struct Group<'a> {
    pub(super) then: Vec<Node<'a>>,
    pub(super) otherwise: Vec<Node<'a>>,
    pub(super) anchor: usize,
    pub(super) is_inverted: bool,
}

impl<'a> Group<'a> {
    /// The branch that holds the anchor.
    pub(super) fn anchored(&self) -> &[Node<'a>] {
        if self.is_inverted { &self.otherwise } else { &self.then }
    }
}

pub(super) fn parse(text: &str) -> Result<Vec<Node<'_>>> {
    let mut parser = Parser { text, at: 0, depth: 0 };
    let mut nodes = Vec::new();
    while parser.peek().is_some() {
        nodes.push(parser.node()?);
    }
    Ok(nodes)
}

/// The arguments of a directive that takes exactly `N`.
pub(super) fn exactly<'n, 'a, const N: usize>(node: &Node<'a>, arguments: &'n [Node<'a>]) -> Result<&'n [Node<'a>; N]> {
    let plural = if N == 1 { "" } else { "s" };
    arguments.try_into().or_else(|_| refuse(&node.span, format!("this directive takes {N} argument{plural}")))
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn peek(&mut self) -> Option<u8> {
        self.take_while(|byte| byte.is_ascii_whitespace());
        self.text.as_bytes().get(self.at).copied()
    }

    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a str {
        let start = self.at;
        self.at += self.text[start..].bytes().take_while(|&byte| wanted(byte)).count();
        &self.text[start..self.at]
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    fn expect(&mut self, byte: u8, purpose: &str) -> Result<()> {
        if self.eat(byte) { Ok(()) } else { self.fail(format!("expected '{}' {purpose}", byte as char)) }
    }

    fn fail<T>(&self, message: impl Into<String>) -> Result<T> {
        refuse(&(self.at..self.at), message)
    }

    fn word(&mut self) -> &'a str {
        self.peek();
        self.take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'))
    }

    fn node(&mut self) -> Result<Node<'a>> {
        let first = self.peek();
        let start = self.at;
        self.depth += 1;
        if self.depth > MAX_FORMAT_DEPTH {
            return self.fail(format!("the format nests deeper than the limit of {MAX_FORMAT_DEPTH}"));
        }
        let kind = match first {
            Some(b'`') => self.literal()?,
            Some(b'$') => self.variable()?,
            Some(b'"') => self.code()?,
            Some(b'(') => self.group()?,
            Some(letter) if letter.is_ascii_alphabetic() => self.directive()?,
            _ => {
                let found = match first {
                    Some(_) => mlirs_source::describe_character(&self.text.as_bytes()[start..]),
                    None => "the end of the format".into(),
                };
                return self
                    .fail(format!("expected literal, variable, directive, or optional group, but found {found}"));
            }
        };
        self.depth -= 1;
        Ok(Node { span: start..start + self.text[start..self.at].trim_end().len(), kind })
    }

    fn literal(&mut self) -> Result<Kind<'a>> {
        let start = self.at;
        self.at += 1;
        let value = self.take_while(|byte| byte != b'`');
        if !self.eat(b'`') {
            return refuse(&(start..start + 1), "unexpected end of file in literal");
        }
        let is_keyword = value.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_$.".contains(&byte));
        let reason = match value {
            "" => return Ok(Kind::Whitespace(Whitespace::Nothing)),
            " " => return Ok(Kind::Whitespace(Whitespace::Space)),
            "\\n" => return Ok(Kind::Whitespace(Whitespace::Newline)),
            "->" | "..." => return Ok(Kind::Literal(value)),
            _ if is_keyword || (value.len() == 1 && PUNCTUATION.contains(value)) => return Ok(Kind::Literal(value)),
            _ if value.len() == 1 => format!("single character literal must be a letter or one of '{PUNCTUATION}'"),
            _ => "a keyword starts with a letter or '_', and goes on with those, digits, '$' and '.'".into(),
        };
        refuse(&(start..self.at), format!("expected valid literal but got '{value}': {reason}"))
    }

    fn variable(&mut self) -> Result<Kind<'a>> {
        let start = self.at;
        self.at += 1;
        let name = self.take_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if name.is_empty() || name.starts_with(|c: char| c.is_ascii_digit()) {
            return refuse(&(start..self.at), "expected variable name");
        }
        Ok(Kind::Variable(name))
    }

    fn code(&mut self) -> Result<Kind<'a>> {
        let start = self.at;
        let mut code = String::new();
        let mut characters = self.text[start + 1..].chars();
        while let Some(character) = characters.next() {
            match character {
                '"' => {
                    self.at = self.text.len() - characters.as_str().len();
                    return Ok(Kind::Code(code));
                }
                '\\' => code.extend(characters.next()),
                _ => code.push(character),
            }
        }
        refuse(&(start..start + 1), "unexpected end of file in string")
    }

    fn directive(&mut self) -> Result<Kind<'a>> {
        let start = self.at;
        let word = self.word();
        match (word, DIRECTIVES.iter().find(|(name, _)| *name == word)) {
            ("custom", _) => {
                self.expect(b'<', "before custom directive name")?;
                let name = self.word();
                if name.is_empty() {
                    return self.fail("expected custom directive name identifier");
                }
                self.expect(b'>', "after custom directive name")?;
                Ok(Kind::Custom(name, self.arguments()?))
            }
            ("oilist", _) => self.oilist(),
            (_, Some((_, true))) => Ok(Kind::Directive(word, self.arguments()?)),
            (_, Some((_, false))) => Ok(Kind::Directive(word, Vec::new())),
            (_, None) => {
                let known = DIRECTIVES.iter().map(|(name, _)| *name).chain(["custom", "oilist"]);
                let help = match mlirs_source::nearest_name(word, known) {
                    Some(near) => format!("did you mean '{near}'?"),
                    None => format!("write a keyword as `{word}`, and a variable as ${word}"),
                };
                let message = format!("expected literal, variable, directive, or optional group, but found '{word}'");
                Err(Problem::new(&(start..self.at), message).with_help(help))
            }
        }
    }

    fn arguments(&mut self) -> Result<Vec<Node<'a>>> {
        self.expect(b'(', "before argument list")?;
        let mut nodes = vec![self.node()?];
        while self.eat(b',') {
            nodes.push(self.node()?);
        }
        self.expect(b')', "after argument list")?;
        Ok(nodes)
    }

    fn oilist(&mut self) -> Result<Kind<'a>> {
        self.expect(b'(', "before oilist argument list")?;
        let mut clauses = Vec::new();
        loop {
            let first = self.node()?;
            let Kind::Literal(keyword) = first.kind else {
                return refuse(&first.span, "expected literal to start a clause of the oilist");
            };
            let mut nodes = Vec::new();
            while !matches!(self.peek(), Some(b'|' | b')')) {
                nodes.push(self.node()?);
            }
            clauses.push((keyword, nodes));
            if !self.eat(b'|') {
                self.at += 1;
                return Ok(Kind::OiList(clauses));
            }
        }
    }

    fn group(&mut self) -> Result<Kind<'a>> {
        let start = self.at;
        self.at += 1;
        let mut anchor = None;
        let then = self.branch(false, &mut anchor)?;
        let mut otherwise = Vec::new();
        if self.eat(b':') {
            self.expect(b'(', "to start else branch of optional group")?;
            otherwise = self.branch(true, &mut anchor)?;
        }
        self.expect(b'?', "after optional group")?;
        let Some((anchor, is_inverted)) = anchor else {
            let help = "mark with '^' the variable whose presence decides whether the group prints";
            return Err(
                Problem::new(&(start..self.at), "optional group has no anchor element").with_help(help.to_owned())
            );
        };
        check_group_start(&then, &(start..self.at))?;
        Ok(Kind::Group(Group { then, otherwise, anchor, is_inverted }))
    }

    fn branch(&mut self, is_else: bool, anchor: &mut Option<(usize, bool)>) -> Result<Vec<Node<'a>>> {
        let mut nodes = Vec::new();
        loop {
            nodes.push(self.node()?);
            if self.eat(b'^') && anchor.replace((nodes.len() - 1, is_else)).is_some() {
                let message = "only one element can be marked as the anchor of an optional group";
                return refuse(&(self.at - 1..self.at), message);
            }
            if self.eat(b')') {
                return Ok(nodes);
            }
        }
    }
}

pub(super) fn check_group_start(then: &[Node], span: &Range<usize>) -> Result<()> {
    let first = then.iter().find(|node| !matches!(node.kind, Kind::Whitespace(_)));
    if first.is_some_and(|node| can_open_group(&node.kind)) {
        return Ok(());
    }
    refuse(span, "first parsable element of an optional group must be a literal, variable, or custom directive")
}

fn can_open_group(kind: &Kind) -> bool {
    match kind {
        Kind::Literal(_) | Kind::Variable(_) | Kind::Custom(..) => true,
        Kind::Directive("qualified", arguments) => arguments.iter().all(|node| can_open_group(&node.kind)),
        _ => false,
    }
}
