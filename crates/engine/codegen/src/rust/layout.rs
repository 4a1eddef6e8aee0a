//! Lays out the few shapes of Rust that are generated, as `rustfmt` does by default. A formatter that parses its input
//! would cost every user's build more than all the rest of this crate.

const MAX_WIDTH: usize = 100;
/// The widest that arguments or array items may be on one line.
const LIST_WIDTH: usize = 60;
/// The widest that the fields of a struct literal may be on one line.
const FIELDS_WIDTH: usize = 18;
const INDENT: usize = 4;

/// An expression.
#[derive(Clone)]
pub(super) enum Expr {
    Atom(String),
    /// A call, tuple or array: what opens it, its items, and what closes it.
    List(String, Vec<Expr>, &'static str),
    /// A struct literal: its path, its fields, and the value that gives the other fields.
    Struct(&'static str, Vec<(&'static str, Expr)>, &'static str),
}

impl<T: Into<String>> From<T> for Expr {
    fn from(text: T) -> Self {
        Self::Atom(text.into())
    }
}

pub(super) fn call(function: &str, arguments: impl IntoIterator<Item = Expr>) -> Expr {
    Expr::List(format!("{function}("), arguments.into_iter().collect(), ")")
}

pub(super) fn slice(items: impl IntoIterator<Item = Expr>) -> Expr {
    Expr::List("&[".into(), items.into_iter().collect(), "]")
}

impl Expr {
    fn on_one_line(&self) -> Option<String> {
        match self {
            Self::Atom(text) => Some(text.clone()),
            Self::List(open, items, close) => {
                let inside = items.iter().map(Self::on_one_line).collect::<Option<Vec<_>>>()?.join(", ");
                let is_lone_atom = matches!(items[..], [Self::Atom(_)]);
                (inside.len() <= LIST_WIDTH || is_lone_atom).then(|| format!("{open}{inside}{close}"))
            }
            Self::Struct(path, fields, rest) => {
                let field = |(name, value): &(&str, Expr)| Some(format!("{name}: {}, ", value.on_one_line()?));
                let inside = fields.iter().map(field).collect::<Option<String>>()? + ".." + rest;
                (inside.len() <= FIELDS_WIDTH).then(|| format!("{path} {{ {inside} }}"))
            }
        }
    }

    /// The text, for a line that is indented by `indent` and has `used` columns taken by what is around it.
    fn render(&self, indent: usize, used: usize) -> String {
        let (outer, inner) = (" ".repeat(indent), " ".repeat(indent + INDENT));
        match (self.on_one_line(), self) {
            (Some(line), _) if used + line.len() <= MAX_WIDTH => line,
            (_, Self::Atom(text)) => text.clone(),
            (_, Self::List(open, items, close)) => match &items[..] {
                [only @ (Self::List(..) | Self::Struct(..))] => {
                    // What a list holds alone stays on its line, unless it would fit on a line to itself.
                    let text = only.render(indent, (used + open.len() + close.len()).max(MAX_WIDTH - LIST_WIDTH));
                    let own_line = only.render(indent + INDENT, inner.len() + 1);
                    match text.matches('\n').count() <= 2 && !own_line.contains('\n') {
                        true => format!("{open}\n{inner}{own_line},\n{outer}{close}"),
                        false => format!("{open}{text}{close}"),
                    }
                }
                // A lone closure at the end opens a block, rather than put each argument on a line.
                [others @ .., Self::Atom(last)]
                    if let Some((parameters, body)) = last.split_once("| ")
                        && let Some(start) = Self::List(open.clone(), others.to_vec(), "").on_one_line()
                        && !start.contains('|')
                        && indent + start.len() + parameters.len() + ", | {".len() < MAX_WIDTH =>
                {
                    let comma = if others.is_empty() { "" } else { ", " };
                    format!("{start}{comma}{parameters}| {{\n{inner}{body}\n{outer}}}{close}")
                }
                _ => {
                    let line = |item: &Expr| format!("{inner}{},\n", item.render(indent + INDENT, inner.len() + 1));
                    format!("{open}\n{}{outer}{close}", items.iter().map(line).collect::<String>())
                }
            },
            (_, Self::Struct(path, fields, rest)) => {
                let line = |(name, value): &(&str, Expr)| {
                    format!("{inner}{name}: {},\n", value.render(indent + INDENT, inner.len() + name.len() + 3))
                };
                format!("{path} {{\n{}{inner}..{rest}\n{outer}}}", fields.iter().map(line).collect::<String>())
            }
        }
    }
}

/// Rust text that is being written.
#[derive(Default)]
pub(super) struct Code {
    text: String,
    indent: usize,
}

impl Code {
    pub fn finish(self) -> String {
        self.text
    }

    pub fn line(&mut self, line: impl AsRef<str>) {
        if !line.as_ref().is_empty() {
            self.text.extend(std::iter::repeat_n(' ', self.indent));
        }
        self.text.push_str(line.as_ref());
        self.text.push('\n');
    }

    /// A blank line, unless a block has just opened.
    pub fn gap(&mut self) {
        if !self.text.ends_with("{\n") {
            self.line("");
        }
    }

    pub fn block(&mut self, header: impl AsRef<str>, content: impl FnOnce(&mut Self)) {
        self.line(format!("{} {{", header.as_ref()));
        self.indent += INDENT;
        content(self);
        self.indent -= INDENT;
        match self.text.strip_suffix("{\n") {
            Some(empty) => self.text = format!("{empty}{{}}\n"),
            None => self.line("}"),
        }
    }

    pub fn expression(&mut self, value: &Expr) {
        self.line(value.render(self.indent, self.indent));
    }

    pub fn statement(&mut self, value: &Expr) {
        self.line(value.render(self.indent, self.indent + 1) + ";");
    }

    pub fn assignment(&mut self, target: &str, value: &Expr) {
        let beside = value.render(self.indent, self.indent + target.len() + 4);
        let below = value.render(self.indent + INDENT, self.indent + INDENT + 1);
        match beside.contains('\n') && !below.contains('\n') {
            true => self.line(format!("{target} =\n{}{below};", " ".repeat(self.indent + INDENT))),
            false => self.line(format!("{target} = {beside};")),
        }
    }

    /// `header` is all before the parameters; `result` is empty for none.
    pub fn function(&mut self, header: &str, parameters: &[String], result: &str, body: impl FnOnce(&mut Self)) {
        self.block(self.signature(header, parameters, result, " {".len()), body);
    }

    /// A trait's method, with no body.
    pub fn declaration(&mut self, header: &str, parameters: &[String], result: &str) {
        self.line(self.signature(header, parameters, result, ";".len()) + ";");
    }

    fn signature(&self, header: &str, parameters: &[String], result: &str, ending: usize) -> String {
        let arrow = if result.is_empty() { String::new() } else { format!(" -> {result}") };
        let line = format!("{header}({}){arrow}", parameters.join(", "));
        if self.indent + line.len() + ending <= MAX_WIDTH {
            return line;
        }
        let (outer, inner) = (" ".repeat(self.indent), " ".repeat(self.indent + INDENT));
        let lines: String = parameters.iter().map(|parameter| format!("{inner}{parameter},\n")).collect();
        format!("{header}(\n{lines}{outer}){arrow}")
    }

    pub fn byte_string(&mut self, target: &str, bytes: &[u8]) {
        self.line(format!("{target} = b\"\\"));
        let mut line = String::new();
        for &byte in bytes {
            if line.len() > MAX_WIDTH - 10 {
                self.line(format!("    {line}\\"));
                line.clear();
            }
            match byte {
                // The spaces that start a continued line are skipped.
                b' ' if line.is_empty() => line.push_str("\\x20"),
                _ => line.extend(byte.escape_ascii().map(char::from)),
            }
        }
        self.line(format!("    {line}\";"));
    }
}
