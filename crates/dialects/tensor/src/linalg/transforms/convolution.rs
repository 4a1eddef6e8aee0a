//! Two-dimensional convolutions as simpler ops.

use mlirs::dialects::linalg::*;
use mlirs::dialects::tensor;
use mlirs::interfaces::affine::{Expr, Map, constant, dim};
use mlirs::interfaces::structured::{IteratorType, LoopNest};
use mlirs::pass::Rewriter;
use mlirs::support::rewrite::Mixed;
use mlirs::support::slices::Slice;
use mlirs::{Attribute, Build, NamedAttribute, OpId, OpName, Result, Type};

use super::{Combiner, generic_like, nest_on_tensors};
use crate::building::Shorthand;

/// The one-dimensional op like `name`, and the dimension of the rows in the image and in the window.
fn one_dimensional(name: OpName) -> Option<(OpName, usize, usize)> {
    let known = [
        (Conv2DOp::op_name(), Conv1DOp::op_name(), 0, 0),
        (Conv2DNhwcHwcfOp::op_name(), Conv1DNwcWcfOp::op_name(), 1, 0),
        (Conv2DNchwFchwOp::op_name(), Conv1DNcwFcwOp::op_name(), 2, 2),
        (DepthwiseConv2DNhwcHwcOp::op_name(), DepthwiseConv1DNwcWcOp::op_name(), 1, 0),
        (DepthwiseConv2DNchwChwOp::op_name(), DepthwiseConv1DNcwCwOp::op_name(), 2, 1),
        (PoolingNhwcSumOp::op_name(), PoolingNwcSumOp::op_name(), 1, 0),
        (PoolingNhwcMaxOp::op_name(), PoolingNwcMaxOp::op_name(), 1, 0),
        (PoolingNhwcMinOp::op_name(), PoolingNwcMinOp::op_name(), 1, 0),
        (PoolingNhwcMaxUnsignedOp::op_name(), PoolingNwcMaxUnsignedOp::op_name(), 1, 0),
        (PoolingNhwcMinUnsignedOp::op_name(), PoolingNwcMinUnsignedOp::op_name(), 1, 0),
        (PoolingNchwSumOp::op_name(), PoolingNcwSumOp::op_name(), 2, 0),
        (PoolingNchwMaxOp::op_name(), PoolingNcwMaxOp::op_name(), 2, 0),
    ];
    known.into_iter().find(|entry| entry.0 == name).map(|(_, new, image, window)| (new, image, window))
}

/// Replaces a 2-D convolution or pooling on tensors, whose window and result have one row or one column, with the 1-D
/// op, and gives that.
pub fn downscale_convolution(rewriter: &mut Rewriter<'_>, id: OpId) -> Result<OpId> {
    let op = rewriter.op(id);
    nest_on_tensors(op)?;
    let (name, image_rows, window_rows) = one_dimensional(op.name())
        .ok_or_else(|| op.error("is not a 2-D convolution or pooling that has a 1-D form"))?;
    let operands = op.operands().ids();
    let is_flat = |axis: &usize| {
        rewriter.shape(operands[1])[window_rows + axis] == 1 && rewriter.shape(operands[2])[image_rows + axis] == 1
    };
    let axis = (0..2).find(is_flat).ok_or_else(|| op.error("has more than one row and more than one column"))?;
    let mut attributes = Vec::new();
    for key in ["dilations", "strides"].into_iter().filter(|&key| name.property_index(key).is_some()) {
        let number = op.attribute(key).and_then(|both| both.as_dense()?.get(1 - axis as u64));
        let ty = Type::vector(&[1], Type::I64)?;
        let number = number.unwrap_or(Attribute::integer(Type::I64, 1));
        attributes.push(NamedAttribute::new(key, Attribute::dense(op.context(), ty, &[number])?));
    }
    rewriter.aim(id);
    let whole = |rewriter: &mut Rewriter<'_>, at: usize| {
        let dropped = axis + if at == 1 { window_rows } else { image_rows };
        let mut sizes = tensor::dims(rewriter, operands[at]);
        sizes[dropped] = Mixed::Static(1);
        (Slice::from_origin(sizes), dropped)
    };
    let [image, window, output] = [0, 1, 2].map(|at| {
        let (slice, dropped) = whole(rewriter, at);
        let mut shape = rewriter.shape(operands[at]).to_vec();
        shape.remove(dropped);
        tensor::extract_slice_as(
            rewriter,
            tensor::reshaped_type(rewriter.ty(operands[at]), &shape),
            operands[at],
            &slice,
        )
    });
    let new = build_named(rewriter, name, &[image, window], &[output], &attributes)?;
    let (slice, _) = whole(rewriter, 2);
    let result = tensor::insert_slice(rewriter, rewriter.result(new), operands[2], &slice);
    rewriter.replace_op(id, &[result]);
    Ok(new)
}

/// Replaces a 2-D convolution on static tensors with a product of its filter and a matrix that has a copy of each window.
/// Gives the op that makes the matrix, and the one that gives the result.
pub fn convert_to_img2col(rewriter: &mut Rewriter<'_>, id: OpId) -> Result<[OpId; 2]> {
    let op = rewriter.op(id);
    let nest = nest_on_tensors(op)?;
    let is_channel_first = op.is::<Conv2DNchwFchwOp>();
    let is_depthwise = op.is::<DepthwiseConv2DNhwcHwcOp>();
    if !is_channel_first && !is_depthwise && !op.is::<Conv2DNhwcHwcfOp>() && !op.is::<Conv2DNhwcFhwcOp>() {
        return Err(op.error("is not a convolution that has an img2col form"));
    }
    let sizes = nest.static_sizes(op);
    if !op.operands().types().all(Type::has_static_shape) || sizes.contains(&0) {
        return Err(op.error("needs static shapes that are not empty"));
    }
    let [image, filter, output] = [0, 1, 2].map(|at| op.operand(at).id());
    let [filter_loops, output_loops] = [1, 2].map(|at| nest.maps[at].dim_positions().unwrap_or_default());
    let window: Vec<usize> =
        filter_loops.iter().copied().filter(|&at| nest.iterators[at] == IteratorType::Reduction).collect();
    let pixels: Vec<usize> = output_loops[1..].iter().copied().filter(|at| !filter_loops.contains(at)).collect();
    let feature = filter_loops.iter().copied().find(|at| !window.contains(at)).expect("a filter has channels");

    // The loops of the product, each a run of the convolution's.
    let mut runs = [vec![output_loops[0]], pixels, vec![feature], window];
    if is_channel_first {
        runs.swap(1, 2);
    }
    let length = |run: &[usize]| run.iter().map(|&at| sizes[at]).product::<i64>();
    let collapse = |rewriter: &mut Rewriter<'_>, operand, loops: &[usize]| {
        let order: Vec<usize> = loops.iter().filter_map(|at| runs.iter().position(|run| run[0] == *at)).collect();
        let groups: Vec<_> =
            order.iter().scan(0, |end, &run| Some(std::mem::replace(end, *end + runs[run].len())..*end)).collect();
        (tensor::collapse_shape(rewriter, operand, &groups), Map::projection(4, order), groups)
    };
    rewriter.aim(id);
    let (filter, filter_map, _) = collapse(rewriter, filter, &filter_loops);
    let (flat_output, output_map, groups) = collapse(rewriter, output, &output_loops);

    let matrix_runs: &[usize] = match () {
        () if is_depthwise => &[0, 1, 2, 3],
        () if is_channel_first => &[0, 3, 2],
        () => &[0, 1, 3],
    };
    let mut counters = vec![constant(0); sizes.len()];
    for (at, &run) in matrix_runs.iter().enumerate() {
        for (digit, &position) in runs[run].iter().enumerate() {
            let rest = if digit == 0 { dim(at) } else { dim(at).modulo(constant(length(&runs[run][digit..]))) };
            let is_last = digit > 0 && digit + 1 == runs[run].len();
            counters[position] = if is_last { rest } else { rest.floor_div(constant(length(&runs[run][digit + 1..]))) };
        }
    }
    let rank = matrix_runs.len();
    let shape: Vec<Mixed> = matrix_runs.iter().map(|&run| length(&runs[run]).into()).collect();
    let empty = tensor::empty(rewriter, &shape, rewriter.element(image));
    let maps = vec![nest.maps[0].replace(&counters, &[], rank, 0), Map::identity(rank)];
    let copy = LoopNest { maps, iterators: vec![IteratorType::Parallel; rank], input_count: 1 };
    let copy = build_generic(rewriter, &copy, &[image, empty], |_, elements| vec![elements[0]]);

    let mut inputs = [(rewriter.result(copy), Map::projection(4, matrix_runs.iter().copied())), (filter, filter_map)];
    if is_channel_first {
        inputs.reverse();
    }
    let [(lhs, lhs_map), (rhs, rhs_map)] = inputs;
    let mut iterators = vec![IteratorType::Parallel; 4];
    iterators[3] = IteratorType::Reduction;
    let product = LoopNest { maps: vec![lhs_map, rhs_map, output_map], iterators, input_count: 2 };
    let product = match is_channel_first {
        false => generic_like(rewriter, id, &product, &[lhs, rhs, flat_output]),
        true => build_generic(rewriter, &product, &[lhs, rhs, flat_output], |rewriter, elements| {
            let body = mlirs::interfaces::structured::body(rewriter.op(id));
            let mut mapping = mlirs::Mapping::new();
            body.arguments().zip([1, 0, 2]).for_each(|(old, at)| mapping.map_value(old.id(), elements[at]));
            let ops: Vec<OpId> = body.ops().filter(|op| !op.is_terminator()).map(|op| op.id()).collect();
            let last = ops.into_iter().map(|op| rewriter.clone_op(op, &mut mapping)).last();
            vec![rewriter.result(last.expect("a convolution computes something"))]
        }),
    };
    if let Some(sum) = Combiner::of(rewriter.op(product), 0) {
        let terms = [sum.term, mlirs::interfaces::structured::body(rewriter.op(product)).argument(2)].map(|it| it.id());
        let sum = sum.op.id();
        rewriter.modify(sum, |module| module.set_operands(sum, &terms));
    }
    let sizes = tensor::dims(rewriter, output);
    let result = tensor::expand_shape(rewriter, rewriter.ty(output), rewriter.result(product), &groups, &sizes);
    rewriter.replace_op(id, &[result]);
    Ok([copy, rewriter.definition(result)])
}
