//! `--tosa-to-linalg-named`: convolutions, pooling, products of matrices and transposes.

mod convolution;
mod pooling;

use mlirs::dialects::linalg;
use mlirs::dialects::tosa::*;
use mlirs::{Attribute, Module, NamedAttribute, OpId, OpName, Result, Type, ValueId};

use crate::common::{Scalar, signless};
use crate::sized::{self, Site, Size, Tensor, convert, rules};

pub(crate) fn lower(module: &mut Module, root: OpId) -> Result {
    let rules = rules! {
        AvgPool2dOp => pooling::average,
        MaxPool2dOp => pooling::maximum,
        Conv2DOp | Conv3DOp => convolution::dense,
        DepthwiseConv2DOp => convolution::depthwise,
        TransposeConv2DOp => convolution::transposed,
        MatMulOp => matmul,
        TransposeOp => transpose,
    };
    sized::lower(module, root, rules)
}

/// The type in which an op adds up: its result's, or a wider one.
fn accumulator(site: &Site<'_>) -> Result<Type> {
    let (input, result) = (site.tensor(0)?.element, site.element(0)?);
    let stated = site.attribute("acc_type").and_then(Attribute::as_type).unwrap_or(result);
    let least = if input.is_float() { Type::F32 } else { Type::I32 };
    let candidates = [stated, result, input, least].into_iter().filter(|ty| ty.is_float() == input.is_float());
    Ok(signless(candidates.max_by_key(|ty| ty.bit_width()).unwrap_or(least)))
}

/// An operand in the type `wide`, measured from the zero point that another operand holds.
fn centred<'b>(site: &Site<'b>, operand: usize, zero_point: usize, wide: Type) -> Result<Tensor<'b>> {
    let tensor = site.tensor(operand)?;
    if site.is_zero(zero_point) {
        return Ok(tensor.converted(wide));
    }
    let zero = convert(site.scalar(zero_point)?, wide);
    Ok(tensor.map(wide, |x| convert(x, wide) - zero))
}

/// `sums` plus what the named op `name` makes of two tensors.
fn accumulate<'b>(
    name: OpName,
    inputs: [&Tensor<'b>; 2],
    sums: &Tensor<'b>,
    attributes: &[NamedAttribute],
) -> Result<Tensor<'b>> {
    let mut builder = sums.b.borrow_mut();
    let op = linalg::build_named(&mut *builder, name, &inputs.map(|input| input.id), &[sums.id], attributes)?;
    Ok(sums.with(builder.result(op)))
}

fn matmul(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let wide = accumulator(site)?;
    let (left, right) = (centred(site, 0, 2, wide)?, centred(site, 1, 3, wide)?);
    let batch = site.same(left.sizes[0], right.sizes[0], "the batch")?;
    site.same(left.sizes[2], right.sizes[1], "the dimension that is summed")?;
    let sizes = site.result_sizes(&[batch, left.sizes[1], right.sizes[2]])?;
    let zeros = Tensor::filled(Scalar::number(site.b, wide, 0.0), &sizes);
    Ok(vec![accumulate(linalg::BatchMatmulOp::op_name(), [&left, &right], &zeros, &[])?.converted(site.element(0)?).id])
}

fn transpose(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let order =
        site.attribute("perms").and_then(Attribute::as_dense_array).into_iter().flat_map(|order| order.integers());
    Ok(vec![site.tensor(0)?.transposed(&order.map(|from| from as usize).collect::<Vec<_>>()).id])
}

/// The op's window along each spatial dimension.
fn windows(site: &Site<'_>) -> Vec<Window> {
    site.read(|op| (0..).map_while(|at| Window::of(op, at)).collect())
}

/// `image` with the padding of `windows`, and the sizes of the result that they give with a `kernel` and `channels`.
fn slide<'b>(
    site: &Site<'b>,
    image: &Tensor<'b>,
    kernel: &[Size<'b>],
    channels: Size<'b>,
    padding: Scalar<'b>,
) -> Result<(Tensor<'b>, Vec<Size<'b>>)> {
    let mut before = vec![Size::Known(0); image.rank()];
    let mut after = before.clone();
    let mut sizes = vec![image.sizes[0]];
    for (at, window) in (1..).zip(windows(site)) {
        before[at] = window.before.into();
        after[at] = window.after.into();
        let travel = image.sizes[at] + window.before + window.after - ((kernel[at - 1] - 1) * window.dilation + 1);
        site.require_at_most(0.into(), travel, "has a window that is larger than its padded input")?;
        sizes.push(travel / window.stride + 1);
    }
    sizes.push(channels);
    site.check_sizes((0..image.rank()).filter_map(|at| (image.sizes[at] + before[at] + after[at]).known()))?;
    let sizes = site.result_sizes(&sizes)?;
    Ok((image.padded(&before, &after, padding), sizes))
}
