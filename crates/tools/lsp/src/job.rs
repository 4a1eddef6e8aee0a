//! What the server and the worker say to each other: a line of JSON each way for each job.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Write};

use gen_lsp_types::{Diagnostic, Position};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// What a document is written in.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    Mlir,
    TableGen,
    Pdll,
    Config,
    Other,
}

impl Language {
    pub fn of(uri: &str, language_id: &str) -> Self {
        let name = uri.rsplit('/').next().unwrap_or_default();
        match (name.rsplit('.').next().unwrap_or_default(), language_id) {
            _ if name == mlirs_driver::config::FILE_NAME => Self::Config,
            ("td", _) | (_, "tablegen") => Self::TableGen,
            ("pdll", _) | (_, "pdll") => Self::Pdll,
            ("toml", _) => Self::Other,
            _ => Self::Mlir,
        }
    }

    /// Whether other documents may depend on it.
    pub fn defines_dialects(self) -> bool {
        matches!(self, Self::TableGen | Self::Config)
    }
}

/// A document, as one change to the text that the worker has of it. That of a new one is empty.
#[derive(Serialize, Deserialize)]
pub struct Update {
    pub language: Language,
    pub span: std::ops::Range<usize>,
    pub text: String,
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    /// The documents that have changed since the last job, by URI. One that was closed has no update.
    pub documents: Vec<(String, Option<Update>)>,
    pub have_files_changed: bool,
    /// The URI of the workspace's first folder.
    pub root: Option<String>,
    pub uri: String,
    /// With none, the document is checked.
    pub question: Option<Question>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Question {
    Hover(Position),
    Definition(Position),
    References(Position, bool),
    Highlights(Position),
    PrepareRename(Position),
    Rename(Position, String),
    Completion(Position),
    Symbols,
    SemanticTokens,
    Formatting,
}

/// By the URI of the file that they are in.
pub type Diagnostics = BTreeMap<String, Vec<Diagnostic>>;

#[derive(Serialize, Deserialize)]
pub enum Outcome {
    Checked(Diagnostics),
    Answer(Value),
    Failure(String),
}

pub fn send(to: &mut dyn Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    to.write_all(&line)?;
    to.flush()
}

/// `None` once the other side has gone.
pub fn receive<T: DeserializeOwned>(from: &mut dyn BufRead) -> Option<T> {
    let mut line = String::new();
    from.read_line(&mut line).ok()?;
    serde_json::from_str(&line).ok()
}
