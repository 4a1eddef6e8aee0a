//! The texts that the editor has open.

use std::collections::BTreeMap;

use gen_lsp_types::Range;
use serde::Deserialize;

use crate::job::Language;
use crate::text::offset_at;

pub struct Document {
    pub text: String,
    pub language: Language,
    /// The editor's number for this text.
    pub version: Option<i32>,
    /// Ours, which is never used twice.
    pub revision: u64,
}

/// The library's type would take a change whose range is malformed for the whole new text.
#[derive(Deserialize)]
pub struct Change {
    range: Option<Range>,
    text: String,
}

#[derive(Default)]
pub struct Documents {
    by_uri: BTreeMap<String, Document>,
    revisions: u64,
}

impl Documents {
    pub fn get(&self, uri: &str) -> Option<&Document> {
        self.by_uri.get(uri)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&String, &Document)> {
        self.by_uri.iter()
    }

    pub fn open(&mut self, uri: &str, language: Language, version: Option<i32>, text: String) {
        self.revisions += 1;
        self.by_uri.insert(uri.into(), Document { text, language, version, revision: self.revisions });
    }

    pub fn close(&mut self, uri: &str) -> Option<Document> {
        self.by_uri.remove(uri)
    }

    /// Gives the document's language, if it is open.
    pub fn change(&mut self, uri: &str, version: Option<i32>, changes: Vec<Change>) -> Option<Language> {
        let document = self.by_uri.get_mut(uri)?;
        for Change { range, text } in changes {
            match range.map(|range| [range.start, range.end].map(|position| offset_at(&document.text, position))) {
                Some([start, end]) => document.text.replace_range(start.min(end)..start.max(end), &text),
                None => document.text = text,
            }
        }
        self.revisions += 1;
        document.version = version;
        document.revision = self.revisions;
        Some(document.language)
    }
}
