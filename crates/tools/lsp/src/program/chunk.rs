//! One part between `// -----` lines: its tokens, its outline, and what its names refer to.

use std::ops::Range;
use std::rc::Rc;

use mlirs::{Context, Definition};
use mlirs_text::tokens::{Kind, Token, tokens};
use mlirs_text::{Outline, OutlinedOp};

use super::names::Names;
use crate::text::Text;

/// Its offsets are those of the whole document.
pub struct Chunk {
    pub cx: Context,
    pub text: Rc<Text>,
    pub outline: Outline,
    /// Without the comments.
    pub tokens: Vec<Token>,
    pub comments: Vec<Token>,
    pub names: Names,
}

impl Chunk {
    pub fn new(cx: Context, text: Rc<Text>, range: Range<usize>) -> Self {
        let mut outline = mlirs_text::outline(&cx, &text.source("").part(range.clone(), 1));
        let spans = outline.ops.iter_mut().flat_map(|op| [&mut op.span, &mut op.name]);
        let spans = spans.chain(outline.regions.iter_mut().map(|region| &mut region.span)).chain(&mut outline.aliases);
        let ends = spans.flat_map(|span| [&mut span.start, &mut span.end]);
        let starts = outline.values.iter_mut().map(|value| &mut value.start).chain(&mut outline.labels);
        ends.chain(starts).for_each(|offset| *offset += range.start);

        let shifted = tokens(&text.bytes()[range.clone()], 0)
            .map(|Token { kind, span }| Token { kind, span: range.start + span.start..range.start + span.end });
        let (comments, tokens) = shifted.partition(|token| token.kind == Kind::Comment);
        let mut chunk = Self { cx, text, outline, tokens, comments, names: Names::default() };
        chunk.names = Names::of(&chunk);
        chunk
    }

    /// Empty beyond either end.
    pub fn token(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| self.text.slice(token.span.clone()))
    }

    pub fn range_of(&self, token: usize) -> gen_lsp_types::Range {
        self.text.range(self.tokens[token].span.clone())
    }

    /// The first token that starts at or after `offset`.
    pub fn token_from(&self, offset: usize) -> usize {
        self.tokens.partition_point(|token| token.span.start < offset)
    }

    /// The name or word that the cursor is in, or just after.
    pub fn token_at(&self, offset: usize) -> Option<usize> {
        let is_touched =
            |&index: &usize| self.tokens[index].kind != Kind::Punctuation && self.tokens[index].span.end >= offset;
        (0..self.token_from(offset + 1)).rev().take(2).find(is_touched)
    }

    /// The op whose name a token is.
    pub fn op_named_by(&self, token: usize) -> Option<&OutlinedOp> {
        let span = &self.tokens[token].span;
        let ops = &self.outline.ops;
        ops[..ops.partition_point(|op| op.span.start <= span.start)].last().filter(|op| op.name == *span)
    }

    /// The dialect's type or attribute that a token starts: `!poly.poly`, or the `#arith` of `#arith<fastmath …>`.
    pub fn definition_named_by(&self, token: usize) -> Option<Definition> {
        let mut name = self.token(token).strip_prefix(['!', '#'])?.to_owned();
        if !name.contains('.') && self.token(token + 1) == "<" {
            name = format!("{name}.{}", self.token(token + 2));
        }
        if self.tokens[token].kind == Kind::Bang {
            self.cx.type_definition(&name)
        } else {
            self.cx.attribute_definition(&name)
        }
    }

    pub fn owner_of(&self, region: usize) -> Option<&OutlinedOp> {
        Some(&self.outline.ops[self.outline.regions[region].op?])
    }

    /// A region and those around it, innermost first.
    pub fn enclosing(&self, region: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(region), |&region| Some(self.owner_of(region)?.region))
    }

    /// The innermost region around an offset.
    pub fn region_at(&self, offset: usize) -> usize {
        let regions = &self.outline.regions;
        let last_begun = regions.partition_point(|region| region.span.start <= offset).saturating_sub(1);
        self.enclosing(last_begun).find(|&region| offset <= regions[region].span.end).unwrap_or(0)
    }
}
