//! The documents that the worker has been sent, and the files that mlirs names in its positions.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use mlirs::{SharedBytes, SourceFile};

use crate::job::Language;
use crate::text::Text;

pub struct Document {
    pub uri: String,
    pub language: Language,
    pub text: Rc<Text>,
    /// Its path, or its URI if it is no file: what positions call it.
    pub name: String,
    /// The same for every path to the file.
    pub identity: Option<PathBuf>,
}

pub fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

impl Document {
    pub fn new(uri: &str, language: Language, text: String) -> Self {
        let path = crate::uri::to_path(uri);
        let name = path.as_ref().map_or(uri.into(), |path| path.to_string_lossy().into_owned());
        Self {
            uri: uri.into(),
            language,
            text: Rc::new(Text::new(text)),
            name,
            identity: path.as_deref().map(identity),
        }
    }
}

#[derive(Default)]
pub struct Files(BTreeMap<String, Document>);

impl Files {
    pub fn get(&self, uri: &str) -> Option<&Document> {
        self.0.get(uri)
    }

    pub fn replace(&mut self, uri: String, document: Option<Document>) -> Option<Document> {
        match document {
            Some(document) => self.0.insert(uri, document),
            None => self.0.remove(&uri),
        }
    }

    pub fn at(&self, path: &Path) -> Option<&Document> {
        let identity = Some(identity(path));
        self.0.values().find(|document| document.identity == identity)
    }

    /// The path and content of each open `.td` file.
    pub fn tablegen(&self) -> impl Iterator<Item = (&Path, SharedBytes)> {
        let documents = self.0.values().filter(|document| document.language == Language::TableGen);
        documents.filter_map(|document| Some((document.identity.as_deref()?, document.text.bytes().clone())))
    }

    /// The URI and text of the file that a position names. `None` for one that is embedded in mlirs.
    pub fn named(&self, name: &str) -> Option<(String, Rc<Text>)> {
        let path = Path::new(name);
        if let Some(document) = self.0.values().find(|document| document.name == name).or_else(|| self.at(path)) {
            return Some((document.uri.clone(), document.text.clone()));
        }
        let saved = SourceFile::open(path).ok()?;
        let text = Text::new(String::from_utf8_lossy(saved.decoded().unwrap_or(saved).bytes()).into_owned());
        let has_detour = path.components().any(|part| part == std::path::Component::ParentDir);
        let path = if has_detour { identity(path) } else { std::path::absolute(path).ok()? };
        Some((crate::uri::from_path(&path), Rc::new(text)))
    }
}
