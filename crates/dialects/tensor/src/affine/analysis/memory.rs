//! The memory that ops read and write.

use mlirs::dialects::memref::{CastOp, GetGlobalOp};
use mlirs::pass::{EffectKind, effects_of};
use mlirs::{Block, Name, Op, Value, ValueId};

use super::Overlaps;
use crate::affine::access::Access;
use crate::affine::*;

/// Views are followed no further than this, which also ends a cycle.
const MAX_VIEWS: usize = 64;

/// Where a buffer comes from, through its views.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Origin {
    Allocation(ValueId),
    Argument(ValueId),
    Global(Name),
    /// Any memory, or something else that can be observed.
    Unknown,
}

impl Origin {
    pub fn of(mut buffer: Value<'_>, overlaps: &Overlaps) -> Self {
        for _ in 0..MAX_VIEWS {
            let Some(op) = buffer.defining_op() else {
                let function = buffer.block().filter(|block| block.is_entry()).and_then(Block::parent);
                let is_argument =
                    function.is_some_and(|op| op.name().implements("FunctionOpInterface") && !overlaps.affects(op));
                return if is_argument && buffer.ty().is_memref() {
                    Self::Argument(buffer.id())
                } else {
                    Self::Unknown
                };
            };
            if let Some(global) = op.downcast::<GetGlobalOp>() {
                return Self::Global(global.name());
            }
            if buffer.index() == 0 && (op.is::<CastOp>() || op.name().implements("ViewLikeOpInterface")) {
                let Some(source) = op.operands().first() else { break };
                buffer = source;
                continue;
            }
            let effects = if op.has_regions() { None } else { effects_of(op) }.unwrap_or_default();
            let is_new = effects.iter().any(|it| it.kind == EffectKind::Allocate && it.value == Some(buffer));
            return if is_new { Self::Allocation(buffer.id()) } else { Self::Unknown };
        }
        Self::Unknown
    }

    /// Whether the two may share memory. Arguments that may are [`Unknown`](Self::Unknown).
    pub fn may_overlap(self, other: Self) -> bool {
        match (self, other) {
            (Self::Unknown, _) | (_, Self::Unknown) => true,
            (Self::Argument(_), Self::Global(_)) | (Self::Global(_), Self::Argument(_)) => true,
            _ => self == other,
        }
    }

    /// Whether the memory is allocated anew inside `op`.
    pub fn is_inside(self, op: Op<'_>) -> bool {
        let Self::Allocation(buffer) = self else { return false };
        op.module().value(buffer).defining_op().is_some_and(|allocation| op.contains(allocation))
    }
}

/// A read or a write.
#[derive(Clone, Copy)]
pub struct Touch<'a> {
    pub op: Op<'a>,
    pub origin: Origin,
    pub is_write: bool,
    /// The subscripts, if it is an affine load or store.
    pub access: Option<Access<'a>>,
}

impl Touch<'_> {
    pub fn may_conflict(&self, other: &Self) -> bool {
        (self.is_write || other.is_write) && self.origin.may_overlap(other.origin)
    }

    /// Whether it is an op of no known dialect that is given no buffer.
    pub fn is_placeholder(&self) -> bool {
        !self.op.name().is_registered() && !self.op.operands().types().any(|ty| ty.is_memref())
    }
}

/// Adds the reads and writes of `op` itself, without those of the ops that it runs.
pub fn touches_of_one<'a>(op: Op<'a>, overlaps: &Overlaps, found: &mut Vec<Touch<'a>>) {
    let mut add = |origin, is_write, access| found.push(Touch { op, origin, is_write, access });
    if op.is::<AffinePrefetchOp>() || (op.has_regions() && op.name().implements("HasRecursiveMemoryEffects")) {
        return;
    }
    if let Some(access) = Access::of(op) {
        return add(Origin::of(access.memref(), overlaps), op.results().is_empty(), Some(access));
    }
    if op.is::<AffineDmaStartOp>() || op.is::<AffineDmaWaitOp>() {
        // A wait completes a copy between buffers that it does not name.
        return [false, true].into_iter().for_each(|is_write| add(Origin::Unknown, is_write, None));
    }
    let Some(effects) = effects_of(op) else {
        return [false, true].into_iter().for_each(|is_write| add(Origin::Unknown, is_write, None));
    };
    for effect in effects.into_iter().filter(|effect| effect.kind != EffectKind::Allocate) {
        add(
            effect.value.map_or(Origin::Unknown, |buffer| Origin::of(buffer, overlaps)),
            effect.kind != EffectKind::Read,
            None,
        );
    }
}

/// The reads and writes of `op` and of everything in it, in order.
pub fn touches<'a>(op: Op<'a>, overlaps: &Overlaps) -> Vec<Touch<'a>> {
    let mut found = Vec::new();
    op.walk().for_each(|inner| touches_of_one(inner, overlaps, &mut found));
    found
}
