//! `assemblyFormat` strings: their grammar, and the checks that make one a sound parser and printer.

mod ambiguity;
mod def;
mod expand;
mod op;
mod syntax;

use std::ops::Range;

pub(crate) use def::def_format;
pub(crate) use expand::Macro;
pub(crate) use op::op_format;

/// Checks what can be told of a format without knowing what it is for.
pub(crate) fn check_grammar(text: &str) -> Result<()> {
    syntax::parse(text).map(drop)
}

/// Something wrong with a format, at a span of the format's text.
#[derive(Debug)]
pub(crate) struct Problem {
    pub(crate) span: Range<usize>,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
}

impl Problem {
    fn new(span: &Range<usize>, message: impl Into<String>) -> Self {
        Self { span: span.clone(), message: message.into(), help: None }
    }

    /// A problem with the format as a whole.
    fn overall(message: impl Into<String>) -> Self {
        Self::new(&(0..0), message)
    }

    fn with_help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }
}

type Result<T> = std::result::Result<T, Problem>;

fn refuse<T>(span: &Range<usize>, message: impl Into<String>) -> Result<T> {
    Err(Problem::new(span, message))
}

fn suggest_variable<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    mlirs_source::nearest_name(name, known).map(|near| format!("did you mean '${near}'?"))
}
