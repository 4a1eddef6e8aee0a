//! The dynamic sizes of an entry point's arguments that must agree, as those of a matrix product do.

use hashbrown::HashMap;
use mlirs_interfaces::affine::Expr;
use mlirs_interfaces::structured::{LoopNest, is_scalar};
use mlirs_ir::{Block, DYNAMIC, Op, Position, Value, ValueId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Size {
    Static(usize),
    /// An input and one of its dimensions.
    Of(usize, usize),
}

/// Two sizes that an op needs to be the same.
#[derive(Clone, Debug)]
pub(super) struct Agreement {
    pub(super) sizes: [Size; 2],
    pub(super) op: &'static str,
    pub(super) position: Option<Position>,
}

/// What the structured and elementwise ops of a function's first block need, since each call runs them.
pub(super) fn agreements(entry: Block<'_>) -> Vec<Agreement> {
    let mut found = Vec::new();
    if entry.arguments().types().all(|ty| !ty.is_shaped() || ty.has_static_shape()) {
        return found;
    }
    let mut known: HashMap<(ValueId, usize), Size> = HashMap::new();
    for argument in entry.arguments() {
        known.extend(
            (0..rank(argument)).map(|dimension| ((argument.id(), dimension), Size::Of(argument.index(), dimension))),
        );
    }
    for op in entry.ops() {
        let Some(subscripts) = subscripts(op) else { continue };
        let mut loops: HashMap<usize, Size> = HashMap::new();
        for (operand, counters) in op.operands().zip(&subscripts) {
            for ((dimension, &stated), &counter) in
                operand.ty().shape().unwrap_or_default().iter().enumerate().zip(counters)
            {
                let size = if stated == DYNAMIC {
                    known.get(&(operand.id(), dimension)).copied()
                } else {
                    Some(Size::Static(stated as usize))
                };
                let Some((counter, size)) = counter.zip(size) else { continue };
                let first = *loops.entry(counter).or_insert(size);
                if first != size {
                    found.push(Agreement {
                        sizes: [first, size],
                        op: op.name().as_str(),
                        position: op.location().position(),
                    });
                }
            }
        }
        // The results have the shapes of the last operands.
        for (result, counters) in op.results().rev().zip(subscripts.iter().rev()) {
            let sizes = counters
                .iter()
                .enumerate()
                .filter_map(|(dimension, counter)| Some((dimension, *loops.get(&(*counter)?)?)));
            known.extend(sizes.map(|(dimension, size)| ((result.id(), dimension), size)));
        }
    }
    found
}

fn rank(value: Value<'_>) -> usize {
    if is_scalar(value.ty()) { 0 } else { value.ty().shape().map_or(0, <[i64]>::len) }
}

/// For each dimension of each operand, the loop whose counter alone indexes it.
fn subscripts(op: Op<'_>) -> Option<Vec<Vec<Option<usize>>>> {
    if let Some(nest) = LoopNest::of(op) {
        return Some(nest.maps.iter().map(|map| map.results.iter().map(|result| result.as_dim()).collect()).collect());
    }
    op.name().spec()?.native_trait("Elementwise")?;
    Some(op.operands().map(|operand| (0..rank(operand)).map(Some).collect()).collect())
}
