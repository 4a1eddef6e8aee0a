//! Questions about a document of IR.

mod chunk;
mod completion;
mod highlight;
mod hover;
mod names;
mod navigation;
mod rename;

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use gen_lsp_types::{Position, TextEdit};
use mlirs::{ContextBuilder, SourceFile};
use mlirs_driver::{fmt, split};
use serde_json::{Value, json};

use self::chunk::Chunk;
pub use self::highlight::{TOKEN_MODIFIERS, TOKEN_TYPES};
use crate::files::Files;
use crate::job::Question;
use crate::text::{Text, offset_at};

pub struct Program {
    uri: String,
    text: Rc<Text>,
    context: ContextBuilder,
    /// Each is read when it is first asked about.
    chunks: Vec<(Range<usize>, OnceCell<Chunk>)>,
}

impl Program {
    pub fn new(uri: &str, text: Rc<Text>, context: ContextBuilder) -> Self {
        let chunks = split::ranges(text.bytes()).into_iter().map(|range| (range, OnceCell::new())).collect();
        Self { uri: uri.into(), text, context: context.cache_syntax(false), chunks }
    }

    pub fn uri(&self) -> &str {
        &self.uri
    }

    fn chunk(&self, index: usize) -> &Chunk {
        let (range, chunk) = &self.chunks[index];
        chunk.get_or_init(|| Chunk::new(self.context.clone().build(), self.text.clone(), range.clone()))
    }

    fn all_chunks(&self) -> impl Iterator<Item = &Chunk> {
        (0..self.chunks.len()).map(|index| self.chunk(index))
    }

    /// Asks the chunk at a position, with the offset of that.
    fn at<T>(&self, position: Position, ask: impl FnOnce(&Chunk, usize) -> T) -> T {
        let offset = offset_at(self.text.as_str(), position);
        ask(self.chunk(self.chunks.partition_point(|(range, _)| range.start <= offset) - 1), offset)
    }

    /// The result of a request, or why there is none.
    pub fn answer(&self, question: Question, files: &Files) -> Result<Value, String> {
        let uri = self.uri.as_str();
        Ok(match question {
            Question::Hover(position) => json!(self.at(position, hover::hover)),
            Question::Definition(position) => {
                json!(self.at(position, |chunk, offset| navigation::definition(chunk, offset, uri, files)))
            }
            Question::References(position, with_definition) => {
                json!(self.at(position, |chunk, offset| navigation::references(chunk, offset, uri, with_definition)))
            }
            Question::Highlights(position) => self.at(position, navigation::highlights),
            Question::PrepareRename(position) => json!(self.at(position, rename::prepare)),
            Question::Rename(position, name) => {
                json!({"changes": {uri: self.at(position, |chunk, offset| rename::rename(chunk, offset, &name))?}})
            }
            Question::Completion(position) => json!(self.at(position, completion::complete)),
            Question::Symbols => json!(self.all_chunks().flat_map(navigation::symbols).collect::<Vec<_>>()),
            Question::SemanticTokens => json!({"data": highlight::semantic_tokens(self.all_chunks())}),
            Question::Formatting => json!(self.format()?),
        })
    }

    fn format(&self) -> Result<Vec<TextEdit>, String> {
        let old = self.text.as_str();
        let new = fmt::format(&self.context.clone().build(), &SourceFile::new(&self.uri, old)).map_err(|error| {
            let line = error.position().map_or(1, mlirs::Position::line);
            format!("not formatted: on line {line}, {}", error.message())
        })?;
        let edit = TextEdit { range: self.text.range(0..old.len()), new_text: String::from_utf8_lossy(&new).into() };
        Ok(if edit.new_text == old { Vec::new() } else { vec![edit] })
    }
}
