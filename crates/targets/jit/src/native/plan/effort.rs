//! Telling which code would take Cranelift more than linear time.

use hashbrown::HashMap;
use mlirs_dialects_llvm::llvm::{AllocaOp, CallOp, LoadOp};
use mlirs_ir::Value;

use super::{Span, is_constant, weight};
use crate::native::backend::Effort;
use crate::native::layout::Layouts;

const MAX_TAME_WEIGHT: usize = 24_000;
const MAX_TAME_SPANS: usize = 4000;
const MAX_LOOP_DEPTH: usize = 32;
const MAX_AVERAGE_LIVE_VALUES: usize = 128;
/// Splitting a live range takes time in the square of its uses. This bounds the sum of those squares.
const MAX_SQUARED_USES: usize = 3000 * 3000;
/// How many times over the optimiser may copy the code.
const MAX_COPIES: usize = 16;

/// Whether the register allocator is quick on these spans, though they are more than one piece's worth.
pub(super) fn is_tame(spans: &[Span<'_>], depths: &[usize], layouts: &mut Layouts) -> bool {
    let total: usize = spans.iter().map(|span| span.weight).sum();
    if total > MAX_TAME_WEIGHT
        || spans.len() > MAX_TAME_SPANS
        || spans.iter().any(Span::is_heavy)
        || depths.iter().any(|&depth| depth > MAX_LOOP_DEPTH)
    {
        return false;
    }
    // A value is taken to be live from its definition to its last use, or throughout if it is defined elsewhere.
    let mut lives = HashMap::new();
    let mut position = 0;
    for span in spans {
        lives.extend(span.parameters().map(|value| (value, (position..position, 0))));
        for &op in &span.ops {
            for operand in op.operands().filter(|&operand| needs_register(operand)) {
                let (range, uses) = lives.entry(operand).or_insert((0..total, 0));
                range.end = range.end.max(position);
                *uses += 1;
            }
            position += weight::of_op(op, layouts);
            lives.extend(op.results().map(|value| (value, (position..position, 0))));
        }
    }
    let squared_uses: usize = lives.values().map(|(_, uses)| uses * uses).sum();
    let volume: usize = lives.iter().map(|(&value, (range, _))| range.len() * weight::of_value(value, layouts)).sum();
    squared_uses <= MAX_SQUARED_USES && volume <= MAX_AVERAGE_LIVE_VALUES * total
}

fn needs_register(value: Value<'_>) -> bool {
    value.defining_op().is_none_or(|op| !is_constant(op) && !op.is::<AllocaOp>())
}

/// Whether to run the optimiser. It is slow on deep loop nests, and copies arithmetic into each branch that uses it.
pub(super) fn for_spans(spans: &[Span<'_>], depths: &[usize]) -> Effort {
    if spans.len() <= MAX_COPIES {
        return Effort::Optimizing;
    }
    let shallowest = depths.iter().min().unwrap_or(&0);
    if depths.iter().any(|depth| depth - shallowest > MAX_LOOP_DEPTH) {
        return Effort::Plain;
    }
    // For each value, its span and a bound on how many ops without effects it takes to compute it.
    let mut expressions = HashMap::new();
    let mut op_count = 0;
    let mut copied = 0;
    for (index, span) in spans.iter().enumerate() {
        let mut imported = 0;
        for &op in &span.ops {
            op_count += 1;
            let mut size = 1;
            for &(home, operand_size) in op.operands().filter_map(|operand| expressions.get(&operand)) {
                size += operand_size;
                imported += if home == index { 0 } else { operand_size };
            }
            if !op.is::<LoadOp>() && !op.is::<CallOp>() {
                expressions.extend(op.results().map(|value| (value, (index, size.min(op_count)))));
            }
        }
        copied += imported.min(op_count);
    }
    // Small functions are cheap whatever happens to them.
    if copied > MAX_COPIES * op_count.max(1000) { Effort::Plain } else { Effort::Optimizing }
}
