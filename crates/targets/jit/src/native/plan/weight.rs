//! About how many machine instructions an op becomes.

use mlirs_dialects_llvm::llvm;
use mlirs_ir::{Op, Value};

use super::known_integer;
use crate::native::layout::{Layout, Layouts};

/// Far above every limit, and low enough to add up.
const MAX_WEIGHT: u64 = 1 << 20;

/// Four lanes are taken to share a register.
fn register_count(layout: &Layout) -> usize {
    layout.simd_shape().map_or(layout.part_count.min(MAX_WEIGHT) as usize, |(_, count)| count.div_ceil(4))
}

/// How many registers the value takes. A type that cannot be compiled is reported later, at its op.
pub(super) fn of_value(value: Value<'_>, layouts: &mut Layouts) -> usize {
    layouts.of(value.ty()).map_or(1, |layout| if layout.is_large() { 1 } else { register_count(&layout) })
}

pub(super) fn of_scalars(value: Value<'_>, layouts: &mut Layouts) -> usize {
    layouts.of(value.ty()).map_or(1, |layout| layout.part_count.min(MAX_WEIGHT) as usize)
}

pub(super) fn of_op(op: Op<'_>, layouts: &mut Layouts) -> usize {
    let mut lanes = 0;
    let mut registers = 0;
    for value in op.operands().chain(op.results()) {
        let Ok(layout) = layouts.of(value.ty()) else { continue };
        let count = register_count(&layout);
        lanes += count;
        registers += if layout.is_large() { 1 } else { count };
    }
    if op.is_terminator() {
        return 1 + registers + op.successors().len();
    }
    if lanes <= 3 {
        return 1;
    }
    let mut picked = |value, position: Option<Value<'_>>| match position {
        Some(position) if known_integer(position).is_none() => registers,
        _ => 1 + of_value(value, layouts),
    };
    if op.is::<llvm::InsertValueOp>() || op.is::<llvm::InsertElementOp>() {
        picked(op.operand(1), op.operands().get(2))
    } else if op.is::<llvm::ExtractValueOp>() || op.is::<llvm::ExtractElementOp>() {
        picked(op.result(0), op.operands().get(1))
    } else if op.is::<llvm::LoadOp>() || op.is::<llvm::StoreOp>() || op.is::<llvm::FreezeOp>() {
        registers
    } else {
        lanes / 2
    }
}
