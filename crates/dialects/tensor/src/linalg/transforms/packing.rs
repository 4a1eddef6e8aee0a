//! Giving the operands of a structured op a layout of tiles.

use mlirs::dialects::linalg::{PackOp, UnPackOp};
use mlirs::dialects::tensor;
use mlirs::interfaces::affine::{Expr, dim};
use mlirs::interfaces::structured::{IteratorType, body};
use mlirs::pass::Rewriter;
use mlirs::support::rewrite::Mixed;
use mlirs::{DYNAMIC, OpId, Result, ValueId};

use super::super::payload::counter_reads;
use super::vectorize::may_trap;
use super::{check_size, generic_like, ignores_zeros, nest_on_tensors};
use crate::building::{Shorthand, emit, signed, zero_of};

/// Replaces `id` with a `linalg.generic` on packed operands, and gives that. Each loop whose size is not 0 is cut into
/// tiles of that size, over which a new, innermost loop runs. Tiles that are not full are padded with zeros.
pub fn pack(rewriter: &mut Rewriter<'_>, id: OpId, sizes: &[Mixed]) -> Result<OpId> {
    let op = rewriter.op(id);
    let mut nest = nest_on_tensors(op)?;
    if sizes.len() != nest.loop_count() {
        let counts = format!("({} vs {})", sizes.len(), nest.loop_count());
        return Err(op.error(format_args!("requires number of packed sizes match the number of loops {counts}")));
    }
    let lengths = nest.static_sizes(op);
    let mut operands = op.operands().ids();
    // For each operand, the dimensions that are cut, with the sizes of their tiles.
    let mut layouts: Vec<(Vec<usize>, Vec<Mixed>)> = vec![Default::default(); operands.len()];
    let reads = counter_reads(body(op));
    for (position, &size) in sizes.iter().enumerate().filter(|(_, size)| size.constant(op) != Some(0)) {
        check_size(op, "tile size", size.constant(op))?;
        let is_whole = |tile: i64| lengths[position] != DYNAMIC && lengths[position] % tile == 0;
        let is_padded = !size.constant(op).is_some_and(is_whole);
        let is_plain = |map: &mlirs::interfaces::affine::Map| {
            let mut users = map.results.iter().filter(|subscript| subscript.uses_dim(position));
            users.next().is_none_or(|first| first.as_dim().is_some() && users.next().is_none())
        };
        let fault = match size.constant(op) {
            Some(..0) => Some("the size is negative"),
            _ if !nest.maps.iter().all(is_plain) => Some("a subscript is not just its counter"),
            _ if reads.iter().any(|read| read.1 == position) => Some("the body reads its counter"),
            _ if is_padded && body(op).ops().any(may_trap) => Some("the body could divide by the padding"),
            _ if is_padded && nest.iterators[position] == IteratorType::Reduction && !ignores_zeros(op) => {
                Some("padding it with zeros could change the reduction")
            }
            _ if op.operands().types().any(|ty| zero_of(ty.element_type_or_self()).is_none()) && is_padded => {
                Some("its elements have no zero to pad with")
            }
            _ => None,
        };
        if let Some(fault) = fault {
            return Err(op.error(format_args!("cannot be packed along loop {position}: {fault}")));
        }
        let inner = nest.loop_count();
        nest.iterators.push(nest.iterators[position]);
        for (map, (tiled, tiles)) in nest.maps.iter_mut().zip(&mut layouts) {
            map.dims += 1;
            if let Some(at) = map.result_position(position) {
                map.results.push(dim(inner));
                tiled.push(at);
                tiles.push(size);
            }
        }
    }

    rewriter.aim(id);
    let plain = operands.clone();
    for (operand, (tiled, tiles)) in operands.iter_mut().zip(&layouts).filter(|(_, layout)| !layout.0.is_empty()) {
        let mut outer = tensor::dims(rewriter, *operand);
        let mut is_padded = !rewriter.ty(*operand).has_static_shape();
        for (&at, &tile) in tiled.iter().zip(tiles) {
            is_padded |= tile.constant(rewriter.op(id)).is_none_or(|tile| rewriter.shape(*operand)[at] % tile != 0);
            outer[at] = rewriter.affine(dim(0).ceil_div(dim(1)), &[outer[at], tile]);
        }
        let element = rewriter.element(*operand);
        let destination = tensor::empty(rewriter, &[outer, tiles.clone()].concat(), element);
        let padding = is_padded.then(|| rewriter.zero(element)).flatten();
        let (dynamic, fixed) = (Mixed::operands(tiles), Mixed::numbers(tiles));
        *operand = emit!(rewriter, PackOp(*operand, destination, padding, &signed(tiled), &dynamic, &fixed));
    }
    let generic = generic_like(rewriter, id, &nest, &operands);
    let mut results: Vec<ValueId> = rewriter.op(generic).results().ids();
    for (result, at) in results.iter_mut().zip(nest.input_count..).filter(|&(_, at)| operands[at] != plain[at]) {
        let (tiled, tiles) = &layouts[at];
        *result = emit!(
            rewriter,
            UnPackOp(*result, plain[at], &signed(tiled), &Mixed::operands(tiles), &Mixed::numbers(tiles))
        );
    }
    rewriter.replace_op(id, &results);
    Ok(generic)
}
