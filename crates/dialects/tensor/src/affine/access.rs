//! One view of the ops that use a buffer at affine subscripts.

use mlirs::{Attribute, Op, Value, Values};

use super::*;

/// A buffer among the operands of an op, which its subscripts' operands follow.
#[derive(Clone, Copy)]
pub(super) struct Access<'a> {
    pub op: Op<'a>,
    /// The position of the buffer.
    pub position: usize,
    /// The name of the attribute that holds the map.
    pub map_name: &'static str,
}

pub(super) const DMA_MAPS: [&str; 3] = ["src_map", "dst_map", "tag_map"];

impl<'a> Access<'a> {
    /// The access of a load, a store or a prefetch.
    pub fn of(op: Op<'a>) -> Option<Self> {
        let is_store = op.is::<AffineStoreOp>() || op.is::<AffineVectorStoreOp>();
        let is_load = op.is::<AffineLoadOp>() || op.is::<AffineVectorLoadOp>() || op.is::<AffinePrefetchOp>();
        (is_store || is_load).then_some(Self { op, position: usize::from(is_store), map_name: "map" })
    }

    /// Every access of an op: that of a load, a store or a prefetch, or those of a DMA op.
    pub fn all(op: Op<'a>) -> Vec<Self> {
        let names = match op {
            _ if op.is::<AffineDmaStartOp>() => &DMA_MAPS[..],
            _ if op.is::<AffineDmaWaitOp>() => &DMA_MAPS[2..],
            _ => return Self::of(op).into_iter().collect(),
        };
        let mut position = 0;
        let mut accesses = Vec::new();
        for &map_name in names {
            let access = Self { op, position, map_name };
            position = access.end();
            accesses.push(access);
        }
        accesses
    }

    pub fn memref(self) -> Value<'a> {
        self.op.operand(self.position)
    }

    pub fn map_attribute(self) -> Option<Attribute> {
        self.op.attribute(self.map_name)
    }

    /// The position after the last operand of the subscripts.
    pub fn end(self) -> usize {
        let map = self.map_attribute().and_then(Attribute::as_affine_map);
        self.position + 1 + map.map_or(0, |map| map.dims as usize + map.symbols as usize)
    }

    pub fn map_operands(self) -> Values<'a> {
        self.op.operands().slice(self.position + 1..self.end())
    }

    pub fn subscripts(self) -> ValueMap {
        ValueMap::of(self.map_attribute(), self.map_operands())
    }
}
