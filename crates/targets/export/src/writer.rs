//! One thread's state while it renders functions and globals.

use hashbrown::HashSet;
use mlirs_ir::{Op, Result};

use crate::function::{BlockTags, Frame};
use crate::metadata::Node;
use crate::text::put;
use crate::types::Types;

/// Where a reference to a metadata node goes, once it has a number.
pub(crate) struct Hole<'a> {
    pub offset: usize,
    pub node: Node,
    pub op: Op<'a>,
}

/// The text of one top-level op, and what it needs from the rest of the module.
pub(crate) struct Piece<'a> {
    pub text: Vec<u8>,
    pub holes: Vec<Hole<'a>>,
    pub type_definitions: Vec<Vec<u8>>,
    /// The name and the declaration of each intrinsic that this thread had not called before.
    pub intrinsics: Vec<(Vec<u8>, Vec<u8>)>,
}

pub(crate) struct Writer<'a, 'b> {
    pub out: Vec<u8>,
    pub types: Types,
    pub frame: Frame<'a>,
    pub tags: &'b BlockTags<'a>,
    pub declared: HashSet<Vec<u8>>,
    pub intrinsics: Vec<(Vec<u8>, Vec<u8>)>,
    pub scratch: Vec<u8>,
    holes: Vec<Hole<'a>>,
}

impl<'a, 'b> Writer<'a, 'b> {
    pub fn new(tags: &'b BlockTags<'a>) -> Self {
        Self {
            out: Vec::new(),
            types: Types::default(),
            frame: Frame::default(),
            tags,
            declared: HashSet::new(),
            intrinsics: Vec::new(),
            scratch: Vec::new(),
            holes: Vec::new(),
        }
    }

    /// What `write` writes.
    pub fn piece(&mut self, write: impl FnOnce(&mut Self) -> Result) -> Result<Piece<'a>> {
        self.out.clear();
        self.holes.clear();
        write(self)?;
        Ok(Piece {
            text: self.out.clone(),
            holes: std::mem::take(&mut self.holes),
            type_definitions: std::mem::take(&mut self.types.definitions),
            intrinsics: std::mem::take(&mut self.intrinsics),
        })
    }

    /// Writes `before`, then a reference to `node`.
    pub fn refer(&mut self, op: Op<'a>, before: &str, node: Node) {
        put!(self.out, before);
        self.holes.push(Hole { offset: self.out.len(), node, op });
    }
}
