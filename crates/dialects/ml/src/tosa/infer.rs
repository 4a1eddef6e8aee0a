//! The shape of each op's results, from what is known of its operands.

use mlirs::{Attached, DYNAMIC, Op, OpName, Value};

use super::query::{known, numbers, shape_of};
use super::*;
use crate::elements::MAX_LIST_LENGTH;

/// The shape of a tensor or the entries of a `!tosa.shape`, of which any may be [`DYNAMIC`]. `None` is unranked.
pub(super) type Sizes = Option<Vec<i64>>;

/// What is known of each value.
pub(super) type Facts<'f> = &'f dyn Fn(Value<'_>) -> Sizes;

mlirs::hook_kind! {
    ShapeRule("shape rule") = dyn Fn(Op<'_>, Facts<'_>) -> Sizes + Send + Sync;
}

/// What the type of `value` says, or its being a constant shape.
pub(super) fn declared(value: Value<'_>) -> Sizes {
    let Some(ty) = value.ty().downcast::<ShapeType>() else { return shape_of(value).map(<[i64]>::to_vec) };
    let rank = usize::try_from(ty.rank()).ok().filter(|&rank| rank as u64 <= MAX_LIST_LENGTH)?;
    constant_integers(value).filter(|entries| entries.len() == rank).or_else(|| Some(vec![DYNAMIC; rank]))
}

/// The sizes of a result of `op`, which has no regions.
pub(super) fn infer(result: Value<'_>, facts: Facts<'_>) -> Sizes {
    let op = result.defining_op()?;
    let mut sizes = op.hook::<ShapeRule>()?(op, facts)?;
    if let Some(cast) = op.downcast::<CastToBlockScaledOp>().filter(|_| result.index() == 1) {
        let last = sizes.last_mut()?;
        *last = extent(known(*last).map(|size| size / i128::from(cast.block_size().value())));
    }
    Some(sizes)
}

fn rule(names: &[OpName], infer: fn(Op<'_>, Facts<'_>) -> Sizes) {
    for name in names {
        name.attach_hook::<ShapeRule>(Attached::new(infer));
    }
}

macro_rules! names {
    ($($view:ident)*) => { &[$($view::op_name()),*] };
}

pub(super) fn attach() {
    rule(
        names! {
            AbsOp BitwiseNotOp CastOp CastFromBlockScaledOp CastToBlockScaledOp CeilOp ClampOp ClzOp CosOp ErfOp ExpOp
            FFT2dOp FloorOp IdentityOp LogOp LogicalNotOp NegateOp ReciprocalOp RescaleOp ReverseOp RsqrtOp ScatterOp
            SigmoidOp SinOp TableOp TanhOp
        },
        |op, facts| facts(op.operand(0)),
    );
    rule(
        names! {
            AddOp ArithmeticRightShiftOp BitwiseAndOp BitwiseOrOp BitwiseXorOp EqualOp GreaterOp GreaterEqualOp IntDivOp
            LogicalAndOp LogicalLeftShiftOp LogicalOrOp LogicalRightShiftOp LogicalXorOp MaximumOp MinimumOp PowOp
            SelectOp SubOp
        },
        |op, facts| broadcast(op.operands().map(facts)),
    );
    rule(names! { MulOp }, |op, facts| broadcast(op.operands().take(2).map(facts)));
    rule(names! { ReduceAllOp ReduceAnyOp ReduceMaxOp ReduceMinOp ReduceProductOp ReduceSumOp }, |op, facts| {
        let mut sizes = facts(op.operand(0))?;
        *sizes.get_mut(axis(op)?)? = 1;
        Some(sizes)
    });
    rule(names! { ArgMaxOp }, |op, facts| {
        let mut sizes = facts(op.operand(0))?;
        sizes.remove(axis(op).filter(|&axis| axis < sizes.len())?);
        Some(sizes)
    });
    rule(names! { Conv2DOp Conv3DOp DepthwiseConv2DOp TransposeConv2DOp }, convolution);
    rule(names! { AvgPool2dOp MaxPool2dOp }, |op, facts| {
        let [batch, height, width, channels] = of_rank(facts(op.operand(0)))?;
        let [rows, columns] = [0, 1].map(|at| Window::of(op, at));
        let kernel = numbers(op.attribute("kernel")?.as_dense_array()?);
        Some(vec![batch, rows?.count(height, kernel[0]), columns?.count(width, kernel[1]), channels])
    });
    rule(names! { MatMulOp }, |op, facts| {
        let [batch, rows, _] = of_rank(facts(op.operand(0)))?;
        let [other_batch, _, columns] = of_rank(facts(op.operand(1)))?;
        Some(vec![batch.max(other_batch), rows, columns])
    });
    rule(names! { MatmulTBlockScaledOp }, |op, facts| {
        let [batch, rows, _] = of_rank(facts(op.operand(0)))?;
        let [_, columns, _] = of_rank(facts(op.operand(2)))?;
        Some(vec![batch, rows, columns])
    });
    rule(names! { RFFT2dOp }, |op, facts| {
        let [batch, height, width] = of_rank(facts(op.operand(0)))?;
        Some(vec![batch, height, extent(known(width).map(|width| width / 2 + 1))])
    });
    rule(names! { GatherOp }, |op, facts| {
        let [batch, _, channels] = of_rank(facts(op.operand(0)))?;
        let [other_batch, count] = of_rank(facts(op.operand(1)))?;
        Some(vec![batch.max(other_batch), count, channels])
    });
    rule(names! { ResizeOp }, resize);
    attach_to_layout_ops();
    attach_to_shape_ops();
}

pub(super) fn axis(op: Op<'_>) -> Option<usize> {
    usize::try_from(op.attribute("axis")?.as_i64()?).ok()
}

/// A size that was worked out, if a tensor can have it.
fn extent(size: Option<i128>) -> i64 {
    size.and_then(|size| i64::try_from(size).ok()).filter(|&size| size > 0).unwrap_or(DYNAMIC)
}

/// The sizes of an operand whose rank the op fixes.
fn of_rank<const N: usize>(sizes: Sizes) -> Option<[i64; N]> {
    sizes.map_or(Some([DYNAMIC; N]), |sizes| sizes.try_into().ok())
}

fn broadcast(mut shapes: impl Iterator<Item = Sizes>) -> Sizes {
    let mut joined = shapes.next()??;
    for shape in shapes {
        let shape = shape.filter(|shape| shape.len() == joined.len())?;
        for (size, other) in joined.iter_mut().zip(shape) {
            if *size == 1 || *size == DYNAMIC && other != 1 {
                *size = other;
            }
        }
    }
    Some(joined)
}

/// How a window moves along one dimension of a convolution or a pooling.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    /// The padding before the first element.
    pub before: i64,
    /// The padding after the last.
    pub after: i64,
    /// How far apart windows are.
    pub stride: i64,
    /// How far apart the elements of one window are.
    pub dilation: i64,
}

impl Window {
    /// The window of `op` along a spatial dimension, if it has that many. A transposed convolution pads its output.
    pub fn of(op: Op<'_>, dimension: usize) -> Option<Self> {
        let entry = |name: &str, at: usize| op.attribute(name)?.as_dense_array()?.integers().nth(at);
        let padding = if op.is::<TransposeConv2DOp>() { "out_pad" } else { "pad" };
        Some(Self {
            before: entry(padding, 2 * dimension)?,
            after: entry(padding, 2 * dimension + 1)?,
            stride: entry("stride", dimension)?,
            dilation: entry("dilation", dimension).unwrap_or(1),
        })
    }

    /// How far the last window starts from the first.
    pub(super) fn travel(self, input: i64, kernel: i64) -> Option<i128> {
        let padded = known(input)? + i128::from(self.before) + i128::from(self.after);
        Some(padded - 1 - (known(kernel)? - 1) * i128::from(self.dilation))
    }

    fn count(self, input: i64, kernel: i64) -> i64 {
        extent(self.travel(input, kernel).and_then(|travel| Some(travel.checked_div(self.stride.into())? + 1)))
    }

    /// The size that a transposed convolution spreads `input` over.
    pub(super) fn spread(self, input: i64, kernel: i64) -> Option<i128> {
        let padding = i128::from(self.before) + i128::from(self.after);
        Some((known(input)? - 1) * i128::from(self.stride) + padding + known(kernel)?)
    }
}

fn convolution(op: Op<'_>, facts: Facts<'_>) -> Sizes {
    let rank = if op.is::<Conv3DOp>() { 5 } else { 4 };
    let [input, weight] = [0, 1].map(|at| facts(op.operand(at)).unwrap_or_else(|| vec![DYNAMIC; rank]));
    if input.len() != rank || weight.len() != rank {
        return None;
    }
    let is_depthwise = op.is::<DepthwiseConv2DOp>();
    let kernel = if is_depthwise { &weight[..2] } else { &weight[1..rank - 1] };
    let mut sizes = vec![input[0]];
    for (at, &kernel) in kernel.iter().enumerate() {
        let window = Window::of(op, at)?;
        sizes.push(match op.is::<TransposeConv2DOp>() {
            true => extent(window.spread(input[at + 1], kernel)),
            false => window.count(input[at + 1], kernel),
        });
    }
    let channels = match is_depthwise {
        true => extent(known(input[3].max(weight[2])).zip(known(weight[3])).map(|(channels, times)| channels * times)),
        false => weight[0],
    };
    let [bias] = of_rank(facts(op.operand(2)))?;
    sizes.push(if channels == DYNAMIC && bias != 1 { bias } else { channels });
    Some(sizes)
}

fn resize(op: Op<'_>, facts: Facts<'_>) -> Sizes {
    let mut sizes: [i64; 4] = of_rank(facts(op.operand(0)))?;
    let scale: [i64; 4] = of_rank(facts(op.operand(1)))?;
    let offset: [i64; 2] = of_rank(facts(op.operand(2)))?;
    let border: [i64; 2] = of_rank(facts(op.operand(3)))?;
    for at in 0..2 {
        let resized = || {
            let reach = (known(sizes[at + 1])? - 1) * known(scale[2 * at])? - known(offset[at])? + known(border[at])?;
            Some(reach.checked_div(known(scale[2 * at + 1])?)? + 1)
        };
        sizes[at + 1] = extent(resized());
    }
    Some(sizes.to_vec())
}

fn product(mut sizes: impl Iterator<Item = i64>) -> Option<i128> {
    sizes.try_fold(1i128, |product, size| product.checked_mul(known(size)?))
}

fn attach_to_layout_ops() {
    rule(names! { ConcatOp }, |op, facts| {
        let axis = axis(op)?;
        let shapes: Vec<Sizes> = op.operands().map(facts).collect();
        let mut joined = shapes.iter().flatten().next()?.clone();
        for shape in shapes.iter().flatten() {
            joined.iter_mut().zip(shape).for_each(|(size, &other)| *size = other.max(*size));
        }
        *joined.get_mut(axis)? = extent(shapes.iter().map(|shape| known(*shape.as_ref()?.get(axis)?)).sum());
        Some(joined)
    });
    rule(names! { PadOp }, |op, facts| {
        let padding = facts(op.operand(1))?;
        let input = facts(op.operand(0)).unwrap_or_else(|| vec![DYNAMIC; padding.len() / 2]);
        let count = |count: i64| known(count).filter(|&count| count >= 0);
        let padded = |size: i64, counts: &[i64]| Some(known(size)? + count(counts[0])? + count(counts[1])?);
        Some(input.iter().zip(padding.chunks_exact(2)).map(|(&size, counts)| extent(padded(size, counts))).collect())
    });
    rule(names! { ReshapeOp }, |op, facts| {
        let target = facts(op.operand(1))?;
        let rest = || {
            let total = product(facts(op.operand(0))?.into_iter())?;
            total.checked_div(product(target.iter().copied().filter(|&size| size != -1))?)
        };
        let rest = extent(rest());
        Some(target.iter().map(|&size| if size == -1 { rest } else { extent(known(size)) }).collect())
    });
    rule(names! { SliceOp }, |op, facts| {
        let (starts, sizes) = (facts(op.operand(1))?, facts(op.operand(2))?);
        let input = facts(op.operand(0)).unwrap_or_default();
        let rest = |at: usize| Some(known(*input.get(at)?)? - known(*starts.get(at)?).filter(|&start| start >= 0)?);
        Some(
            sizes
                .iter()
                .enumerate()
                .map(|(at, &size)| extent(if size == -1 { rest(at) } else { known(size) }))
                .collect(),
        )
    });
    rule(names! { TileOp }, |op, facts| {
        let multiples = facts(op.operand(1))?;
        let input = facts(op.operand(0)).unwrap_or_else(|| vec![DYNAMIC; multiples.len()]);
        Some(input.into_iter().zip(multiples).map(|(size, times)| extent(product([size, times].into_iter()))).collect())
    });
    rule(names! { TransposeOp }, |op, facts| {
        let input = facts(op.operand(0)).unwrap_or_default();
        Some(
            TransposeOp(op)
                .perms()
                .integers()
                .map(|from| input.get(from as usize).copied().unwrap_or(DYNAMIC))
                .collect(),
        )
    });
}

fn entry(value: Option<i128>) -> i64 {
    value.and_then(|value| i64::try_from(value).ok()).unwrap_or(DYNAMIC)
}

fn each(op: Op<'_>, facts: Facts<'_>, compute: fn(i128) -> Option<i128>) -> Sizes {
    Some(facts(op.operand(0))?.into_iter().map(|size| entry(known(size).and_then(compute))).collect())
}

fn each_pair(op: Op<'_>, facts: Facts<'_>, compute: fn(i128, i128) -> Option<i128>) -> Sizes {
    let pairs = facts(op.operand(0))?.into_iter().zip(facts(op.operand(1))?);
    Some(pairs.map(|(left, right)| entry(known(left).zip(known(right)).and_then(|(l, r)| compute(l, r)))).collect())
}

fn attach_to_shape_ops() {
    rule(names! { AddShapeOp }, |op, facts| each_pair(op, facts, i128::checked_add));
    rule(names! { SubShapeOp }, |op, facts| each_pair(op, facts, i128::checked_sub));
    rule(names! { MulShapeOp }, |op, facts| each_pair(op, facts, i128::checked_mul));
    rule(names! { MaxShapeOp }, |op, facts| each_pair(op, facts, |a, b| Some(a.max(b))));
    rule(names! { MinShapeOp }, |op, facts| each_pair(op, facts, |a, b| Some(a.min(b))));
    rule(names! { ModShapeOp }, |op, facts| each_pair(op, facts, |a, b| (a >= 0 && b > 0).then(|| a % b)));
    rule(names! { DivFloorShapeOp }, |op, facts| each_pair(op, facts, |a, b| (a >= 0 && b > 0).then(|| a / b)));
    rule(names! { DivCeilShapeOp }, |op, facts| {
        each_pair(op, facts, |a, b| (a >= 0 && b > 0).then(|| (a + b - 1) / b))
    });
    rule(names! { Exp2ShapeOp }, |op, facts| each(op, facts, |a| (0..63).contains(&a).then(|| 1 << a)));
    rule(names! { Log2FloorShapeOp }, |op, facts| each(op, facts, |a| a.checked_ilog2().map(i128::from)));
    rule(names! { Log2CeilShapeOp }, |op, facts| each(op, facts, |a| (2 * a - 1).checked_ilog2().map(i128::from)));
    rule(names! { DimOp }, |op, facts| Some(vec![*facts(op.operand(0))?.get(axis(op)?)?]));
    rule(names! { ConcatShapeOp }, |op, facts| {
        declared(op.result(0))?;
        Some(op.operands().map(facts).collect::<Option<Vec<_>>>()?.concat())
    });
    rule(names! { SliceShapeOp }, |op, facts| {
        let start = usize::try_from(*constant_integers(op.operand(1))?.first()?).ok()?;
        let length = declared(op.result(0))?.len();
        Some(facts(op.operand(0))?.get(start..start.checked_add(length)?)?.to_vec())
    });
}
