//! Where the ops, regions and definitions of a text are, for an editor. Places are offsets into the text.
#![allow(missing_docs, reason = "it is hidden, and most fields say all by their names")]

use std::ops::Range;

use mlirs_ir::{Name, OpName, Type};

/// What `outline` finds. Ops and regions are in the order of their starts; region 0 is the file.
#[derive(Debug, Default)]
pub struct Outline {
    pub ops: Vec<OutlinedOp>,
    pub regions: Vec<OutlinedRegion>,
    pub values: Vec<OutlinedValue>,
    /// The `^label` of each block's header.
    pub labels: Vec<usize>,
    /// Each `#a = …` and `!a = …`.
    pub aliases: Vec<Range<usize>>,
}

/// An op, which may have failed to parse.
#[derive(Debug)]
pub struct OutlinedOp {
    /// With the names of its results.
    pub span: Range<usize>,
    /// Empty if it has none yet.
    pub name: Range<usize>,
    pub kind: Option<OpName>,
    pub is_whole: bool,
    pub symbol: Option<Name>,
    pub region: usize,
}

#[derive(Debug)]
pub struct OutlinedRegion {
    /// What is between its braces.
    pub span: Range<usize>,
    pub op: Option<usize>,
    pub default_dialect: &'static str,
}

/// The definition of a `%name`.
#[derive(Debug)]
pub struct OutlinedValue {
    pub start: usize,
    /// Where the name can be used.
    pub region: usize,
    /// Empty if its op failed to parse.
    pub types: Vec<Type>,
}
