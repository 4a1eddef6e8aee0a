//! Vectorizing a one-dimensional convolution or pooling: one step for each position in the window.

use mlirs::dialects::vector::transforms::{contract, insert_slice, mask_with, read, write};
use mlirs::dialects::vector::{self, CombiningKind, Dim, vector_type};
use mlirs::dialects::{arith, tensor};
use mlirs::interfaces::affine::{Expr, Map};
use mlirs::interfaces::structured::{IteratorType, LoopNest, body, reads_operand};
use mlirs::pass::Rewriter;
use mlirs::{Build, DYNAMIC, Op, OpId, OpName, Result, Type, Value, ValueId};

use super::super::super::payload::is_multiply_add;
use super::super::{Combiner, nest_of};
use super::lanes::{loops_of, mask_of};
use super::{VectorizeOptions, cannot, check_lane_count};
use crate::building::{Shorthand, emit, inverse, permuted, signed, zero_of};

/// The most steps that one op unrolls to.
const MAX_STEPS: i64 = 1 << 14;

/// Whether the first operand of a structured op has a subscript that adds counters.
pub(super) fn has_windows(op: Op<'_>) -> bool {
    let is_sum = |subscript: &mlirs::AffineExpr| subscript.parts().filter_map(Expr::as_dim).count() > 1;
    LoopNest::of(op).is_some_and(|nest| nest.maps.first().is_some_and(|map| map.results.iter().any(is_sum)))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// No batch and no channels.
    Plain,
    Channels,
    Depthwise,
    Pooling(CombiningKind),
}

/// What a convolution does. The orders give the dimensions of an operand as (batch, pixel, channel), or for the filter
/// as (window, channel, feature).
struct Form {
    kind: Kind,
    stride: i64,
    dilation: i64,
    /// The loops along the pixels of the result and along the window.
    pixel: usize,
    window: usize,
    orders: [Vec<usize>; 3],
    /// The op that makes an element of each input one of the result.
    casts: [Option<OpName>; 2],
}

fn recognize(op: Op<'_>, nest: &LoopNest) -> Option<Form> {
    let ([image, filter, output], 2) = (&nest.maps[..], nest.input_count) else { return None };
    let mut sums = image.results.iter().enumerate().filter(|(_, subscript)| subscript.as_dim().is_none());
    let (sliding, &sum) = sums.next().filter(|_| sums.next().is_none())?;
    let [filter_loops, output_loops] =
        [filter, output].map(|map| map.dim_positions().filter(|_| map.is_projected_permutation(false)));
    let (filter_loops, output_loops) = (filter_loops?, output_loops?);
    let pixel = output_loops.iter().copied().find(|&at| sum.uses_dim(at))?;
    let window = filter_loops.iter().copied().find(|&at| sum.uses_dim(at) && !output.uses_dim(at))?;
    let step = |position| {
        sum.evaluate(&(0..nest.loop_count()).map(|at| Some((at == position).into())).collect::<Vec<_>>(), &[])
    };
    let [stride, dilation] = [step(pixel)?, step(window)?];
    let linear = mlirs::interfaces::affine::dim(pixel) * mlirs::interfaces::affine::constant(stride)
        + mlirs::interfaces::affine::dim(window) * mlirs::interfaces::affine::constant(dilation);
    (stride > 0 && dilation > 0 && image.with_results([sum - linear]).simplify().as_constant() == Some(0))
        .then_some(())?;

    let combiner = Combiner::of(op, 0)?;
    let cast_of = |mut value: Value<'_>, at: usize| {
        let cast = value.defining_op().filter(|op| op.operands().len() == 1 && op.flags().is_cast);
        let name = cast.map(Op::name);
        value = cast.map_or(value, |cast| cast.operand(0));
        (value.id() == body(op).argument(at).id()).then_some(name)
    };
    let image_loops = loops_of(image);
    let is_product = reads_operand(op, 1);
    let casts = match combiner.term.defining_op().filter(|_| is_product) {
        Some(product) if is_multiply_add(body(op)) && product.operands().len() == 2 => {
            let in_order = |a, b| Some([cast_of(product.operand(a), 0)?, cast_of(product.operand(b), 1)?]);
            in_order(0, 1).or_else(|| in_order(1, 0))?
        }
        _ if is_product => return None,
        _ => [cast_of(combiner.term, 0)?, None],
    };
    let (kind, filter_order, output_order) = match image_loops[..] {
        [] if is_product => (Kind::Plain, vec![window], vec![pixel]),
        [batch, channel] if !is_product => (Kind::Pooling(combiner.kind), vec![window], vec![batch, pixel, channel]),
        [batch, channel] if output.uses_dim(channel) => {
            (Kind::Depthwise, vec![window, channel], vec![batch, pixel, channel])
        }
        [batch, channel] => {
            let feature = filter_loops.iter().copied().find(|&at| output.uses_dim(at))?;
            (Kind::Channels, vec![window, channel, feature], vec![batch, pixel, feature])
        }
        _ => return None,
    };
    let loop_count = if kind == Kind::Channels { 5 } else { output_order.len() + 1 };
    let is_sum = !is_product || combiner.kind == CombiningKind::Add || kind == Kind::Channels;
    (nest.loop_count() == loop_count && is_sum && (sliding > 0 || kind == Kind::Plain)).then_some(())?;
    let order = |loops: &[usize], map: &Map| {
        loops
            .iter()
            .map(|&at| map.result_position(at))
            .collect::<Option<Vec<_>>>()
            .filter(|all| all.len() == map.results.len())
    };
    let image_order = if kind == Kind::Plain { vec![0] } else { vec![0, sliding, 3 - sliding] };
    let orders = [image_order, order(&filter_order, filter)?, order(&output_order, output)?];
    Some(Form { kind, stride, dilation, pixel, window, orders, casts })
}

pub(super) fn vectorize(rewriter: &mut Rewriter<'_>, id: OpId, options: &VectorizeOptions) -> Result {
    let op = rewriter.op(id);
    let nest = nest_of(op)?;
    let has_zeros = op.operands().types().all(|ty| zero_of(ty.element_type_or_self()).is_some());
    let form = recognize(op, &nest).filter(|_| has_zeros);
    let form = form.ok_or_else(|| cannot(op, "it is not a 1-D convolution or pooling; tile and decompose it first"))?;
    let kind = Combiner::of(op, 0).map_or(CombiningKind::Add, |combiner| combiner.kind);
    let operands = op.operands().ids();
    let mut loops: Vec<Dim> = nest.static_sizes(op).into_iter().map(Dim::fixed).collect();
    // Only the channels of a depthwise convolution may be masked.
    let channel = nest.maps[1].results.get(*form.orders[1].get(1).unwrap_or(&0)).and_then(|it| it.as_dim());
    let channel = channel.filter(|&at| form.kind == Kind::Depthwise && loops[at].size == DYNAMIC);
    if let Some((at, &lanes)) = channel.and_then(|at| Some((at, options.sizes.get(at).filter(|it| it.size > 0)?))) {
        loops[at] = lanes;
    }
    let [pixels, window] = [form.pixel, form.window].map(|at| loops[at].size);
    let chunk = if form.stride == 1 { pixels } else { 1 };
    if loops.iter().any(|dim| dim.size == DYNAMIC) || (pixels / chunk).saturating_mul(window) > MAX_STEPS {
        return Err(cannot(op, format_args!("its sizes must be static, and need at most {MAX_STEPS} steps")));
    }
    let reach = (pixels - 1).saturating_mul(form.stride).saturating_add((window - 1).saturating_mul(form.dilation));
    let reach = Dim::fixed(reach.saturating_add(1));
    let dims_of = |at: usize| -> Vec<Dim> {
        nest.maps[at].results.iter().map(|it| it.as_dim().map_or(reach, |at| loops[at])).collect()
    };
    (0..3).try_for_each(|at| check_lane_count(op, &dims_of(at)))?;

    super::lanes::Lanes::new(rewriter, id, &nest, loops.clone(), false);
    let zero = rewriter.index(0);
    let guard = |rewriter: &mut Rewriter<'_>, transfer: OpId, at: usize| {
        let mask = channel.map(|_| {
            let sizes = tensor::dims(rewriter, operands[at]);
            mask_of(rewriter, &dims_of(at), &sizes)
        });
        mask_with(rewriter, transfer, mask)
    };
    let is_read = |at: usize| at != 1 || !matches!(form.kind, Kind::Pooling(_));
    let whole = [0, 1, 2].map(|at| {
        let (dims, element) = (dims_of(at), rewriter.element(operands[at]));
        let padding = is_read(at).then(|| rewriter.zero(element))??;
        let (zeros, in_bounds) = (vec![zero; dims.len()], vec![channel.is_some(); dims.len()]);
        let map = Map::identity(dims.len());
        let transfer = read(rewriter, vector_type(&dims, element), operands[at], &zeros, &map, padding, &in_bounds);
        let transfer = guard(rewriter, transfer, at);
        Some(rewriter.result(transfer))
    });
    let reorder = |rewriter: &mut Rewriter<'_>, value: ValueId, order: &[usize]| match order.is_sorted() {
        true => value,
        false => vector::transpose(rewriter, value, &signed(order)),
    };
    let [image, filter, output] = [0, 1, 2].map(|at| whole[at].map(|value| reorder(rewriter, value, &form.orders[at])));
    let (image, mut output) = image.zip(output).expect("these are always read");

    let place = |start: i64| if form.kind == Kind::Plain { vec![start] } else { vec![0, start, 0] };
    let slice = |rewriter: &mut Rewriter<'_>, value: ValueId, start: i64| {
        let mut sizes = rewriter.shape(value).to_vec();
        sizes[usize::from(form.kind != Kind::Plain)] = chunk;
        vector::transforms::extract_slice(rewriter, value, &place(start), &sizes)
    };
    let starts: Vec<i64> = (0..pixels).step_by(chunk as usize).collect();
    let offsets = (0..window).flat_map(|at| starts.iter().map(move |start| (start, at)));
    let inputs: Vec<ValueId> =
        offsets.map(|(start, at)| slice(rewriter, image, start * form.stride + at * form.dilation)).collect();
    let weights: Vec<ValueId> =
        (0..window).filter_map(|at| Some(emit!(rewriter, vector::ExtractOp(filter?, &[], &[at])))).collect();
    let mut sums: Vec<ValueId> = starts.iter().map(|&start| slice(rewriter, output, start)).collect();
    // Flattening lists every lane of a step in a shuffle.
    let is_short = rewriter.ty(sums[0]).element_count().is_some_and(|count| count <= 4 * MAX_STEPS);
    let flattens = options.flattens_depthwise && channel.is_none() && is_short;
    for (at, &input) in inputs.iter().enumerate() {
        let sum = &mut sums[at % starts.len()];
        *sum = accumulate(rewriter, &form, kind, input, weights.get(at / starts.len()).copied(), *sum, flattens);
    }
    for (sum, &start) in sums.into_iter().zip(&starts) {
        output = insert_slice(rewriter, sum, output, &place(start));
    }

    let output = reorder(rewriter, output, &inverse(&form.orders[2]));
    let rank = form.orders[2].len();
    let written =
        write(rewriter, output, operands[2], &vec![zero; rank], &Map::identity(rank), &vec![channel.is_some(); rank]);
    let written = guard(rewriter, written, 2);
    rewriter.replace_op_with(id, written);
    Ok(())
}

/// `sum` after one position in the window.
fn accumulate(
    rewriter: &mut Rewriter<'_>,
    form: &Form,
    kind: CombiningKind,
    mut input: ValueId,
    weight: Option<ValueId>,
    mut sum: ValueId,
    flattens: bool,
) -> ValueId {
    let ty = rewriter.ty(sum);
    let element = ty.element_type_or_self();
    let widen = |rewriter: &mut Rewriter<'_>, value: ValueId, at: usize| {
        let ty = vector::vector_or_scalar(&vector::dims(rewriter.ty(value)), element);
        form.casts[at].map_or(value, |cast| rewriter.make(cast, &[value], ty))
    };
    let Some(mut weight) = weight else {
        let input = widen(rewriter, input, 0);
        return vector::combine(rewriter, kind, input, sum, None);
    };
    if form.kind != Kind::Depthwise {
        let [input, weight] = [widen(rewriter, input, 0), widen(rewriter, weight, 1)];
        if form.kind == Kind::Plain {
            let product = vector::OuterProductOp::build(rewriter, ty, input, weight, Some(sum));
            vector::OuterProductOp::set_kind(rewriter, product, kind);
            return rewriter.result(product);
        }
        let maps = [&[0, 1, 3][..], &[3, 2], &[0, 1, 2]].map(|loops| Map::projection(4, loops.iter().copied()));
        let iterators = permuted(&[IteratorType::Parallel, IteratorType::Reduction], &[0, 0, 0, 1]);
        let product = contract(rewriter, [input, weight, sum], &maps, &iterators);
        vector::ContractionOp::set_kind(rewriter, product, kind);
        return rewriter.result(product);
    }
    let mut dims = vector::dims(ty).to_vec();
    if flattens {
        dims = vec![dims[0], Dim::fixed(dims[1].size * dims[2].size)];
        [input, sum] = [input, sum]
            .map(|value| emit!(rewriter, vector::ShapeCastOp(vector_type(&dims, rewriter.element(value)), value)));
    }
    let input = widen(rewriter, input, 0);
    if flattens {
        let lanes: Vec<i64> = (0..rewriter.shape(weight)[0]).cycle().take(dims[1].size as usize).collect();
        weight = emit!(rewriter, vector::ShuffleOp(weight, weight, &lanes));
    }
    let weights: Type = vector_type(&dims, rewriter.element(weight));
    let weight = emit!(rewriter, vector::BroadcastOp(weights, weight));
    let weight = widen(rewriter, weight, 1);
    let sum = if element.is_float() {
        emit!(rewriter, vector::FMAOp(input, weight, sum))
    } else {
        let product = emit!(rewriter, arith::MulIOp(input, weight));
        emit!(rewriter, arith::AddIOp(product, sum))
    };
    if flattens { emit!(rewriter, vector::ShapeCastOp(ty, sum)) } else { sum }
}
