//! The sizes of an op's loops and results, as values.

use crate::affine::index_value;
use mlirs::dialects::tensor;
use mlirs::interfaces::affine::Expr;
use mlirs::interfaces::reify::Shapes;
use mlirs::interfaces::structured::{LoopNest, operand_shape};
use mlirs::pass::Rewriter;
use mlirs::support::rewrite::Mixed;
use mlirs::{DYNAMIC, OpId, ValueId};

pub(super) fn shape_of(rewriter: &Rewriter<'_>, value: ValueId) -> &'static [i64] {
    operand_shape(rewriter.value(value).ty())
}

/// The sizes of an operand; none for a scalar.
pub(super) fn sizes_of(rewriter: &mut Rewriter<'_>, value: ValueId) -> Vec<Mixed> {
    (0..shape_of(rewriter, value).len()).map(|dimension| tensor::dim(rewriter, value, dimension)).collect()
}

/// How often each loop of the structured op `op` runs. Each operand is measured, so some new ops may be unused.
pub fn loop_sizes(rewriter: &mut Rewriter<'_>, op: OpId, nest: &LoopNest) -> Vec<Mixed> {
    let operands = rewriter.op(op).operands().ids();
    let sizes: Shapes = operands.iter().map(|&operand| sizes_of(rewriter, operand)).collect();
    let size = |position| {
        let (operand, dimension) = nest.bounding_dimension(position).expect("each loop of a valid op has a bound");
        sizes[operand][dimension]
    };
    (0..nest.loop_count()).map(size).collect()
}

/// Takes a size from an input where it can, so that the destination may turn out to be needed for nothing else.
pub(super) fn reify_structured(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<Shapes> {
    let nest = LoopNest::of(rewriter.op(op))?;
    let outputs = rewriter.op(op).operands().after(nest.input_count).ids();
    let loops = loop_sizes(rewriter, op, &nest);
    let is_bounded_by_input =
        |&position: &usize| nest.bounding_dimension(position).is_some_and(|(at, _)| at < nest.input_count);
    let mut shapes = Shapes::new();
    for (&output, map) in outputs.iter().zip(nest.output_maps()) {
        let mut sizes = Vec::new();
        for (dimension, (&size, subscript)) in shape_of(rewriter, output).iter().zip(&map.results).enumerate() {
            sizes.push(match subscript.as_dim().filter(is_bounded_by_input) {
                _ if size != DYNAMIC => Mixed::Static(size),
                Some(position) => index_value(rewriter, loops[position]).into(),
                None => tensor::dim(rewriter, output, dimension),
            });
        }
        shapes.push(sizes);
    }
    Some(shapes)
}

pub(super) fn reify_softmax(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<Shapes> {
    let input = rewriter.op(op).operand(0).id();
    let shape = rewriter.op(op).results().first()?.ty().shape()?;
    let size = |(dimension, &size): (usize, &i64)| match size {
        DYNAMIC => tensor::dim_value(rewriter, input, dimension).into(),
        _ => Mixed::Static(size),
    };
    Some(vec![shape.iter().enumerate().map(size).collect()])
}

pub(super) fn reify_relayout(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<Shapes> {
    Some(vec![sizes_of(rewriter, rewriter.op(op).operand(1).id())])
}
