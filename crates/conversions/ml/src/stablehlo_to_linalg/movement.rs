//! Ops that make tensors, or move elements without computing.

use mlirs::dialects::stablehlo as hlo;
use mlirs::support::rewrite::Mixed;
use mlirs::{Attribute, Op, Result, Type};

use super::elements::{convert, held};
use super::site::Site;
use super::sizes::{DEPENDS_ON_DATA, checked_shape};
use super::tensor::Tensor;
use crate::common::{self, Scalar, statics};

pub(super) fn constant<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let tensor = Tensor::constant(site.b, site.typed::<Attribute>("value")?, site.element(0));
    tensor.ok_or_else(|| site.error("cannot run: its value is neither dense elements nor a resource that fills it"))
}

pub(super) fn constant_like<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let value: Attribute = site.typed("value")?;
    let float = |value: Attribute| Some(Scalar::number(site.b, Type::F64, value.as_float()?.to_f64()));
    let scalar = match value.downcast::<mlirs::dialects::complex::NumberAttr>() {
        Some(number) => float(number.real()).zip(float(number.imag())).map(|(re, im)| re.with_im(im)),
        None if value.as_wide_int().is_some() => value.ty().map(|ty| Scalar::from_attribute(site.b, ty, value)),
        None => float(value),
    };
    let scalar = scalar.ok_or_else(|| site.error("cannot run: its value is not a number"))?;
    Ok(Tensor::splat(convert(scalar, scalar.ty, site.element(0)), &site.inputs[0].shape, site.element(0)))
}

pub(super) fn iota<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let shape = if site.inputs.is_empty() { site.static_shape(0)?.to_vec() } else { site.shape_in(0, 0)? };
    let dimension = site.integer("iota_dimension") as usize;
    if dimension >= shape.len() {
        return Err(site.error("counts along a dimension that its result lacks"));
    }
    Ok(Tensor::iota(site.b, &shape, dimension, site.element(0)))
}

pub(super) fn dimension_size<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let size = site.inputs[0].shape[site.integer("dimension") as usize];
    Tensor::of_integers(site.b, &[size], &[], site.element(0)).ok_or_else(|| site.error("must give an integer"))
}

pub(super) fn set_dimension_size<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let dimension = site.integer("dimension") as usize;
    let size = site.known(1)?[0];
    if !(0..=site.inputs[0].shape[dimension]).contains(&size) {
        return Err(site.error(format!("sets the size {size}, which its operand cannot hold")));
    }
    Ok(site.inputs[0].narrow(dimension, Mixed::Static(0), size))
}

pub(super) fn broadcast<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let input = &site.inputs[0];
    Ok(input.broadcast_to(&[site.integers("broadcast_sizes"), input.shape.clone()].concat()))
}

pub(super) fn broadcast_in_dim<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let input = &site.inputs[0];
    let shape = if site.inputs.len() == 1 { site.static_shape(0)?.to_vec() } else { site.shape_in(1, 0)? };
    let places = site.dimensions("broadcast_dimensions");
    if input.shape.iter().zip(&places).any(|(size, &place)| shape.get(place).is_none_or(|to| *size != 1 && size != to))
    {
        return Err(site.error(format!("cannot broadcast '{}' to the sizes {shape:?}", input.ty())));
    }
    Ok(input.broadcast(&shape, &places))
}

pub(super) fn reshape<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let input = &site.inputs[0];
    let shape = if site.inputs.len() == 1 { site.static_shape(0)?.to_vec() } else { site.shape_in(1, 0)? };
    if mlirs::element_count(&shape) != Some(input.count()) {
        return Err(site.error(format!("cannot give '{}' the sizes {shape:?}", input.ty())));
    }
    Ok(input.reshape(&shape))
}

fn count_steps(start: i64, limit: i64, stride: i64) -> i64 {
    if limit > start { (limit - start - 1) / stride + 1 } else { 0 }
}

pub(super) fn slice<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let [starts, limits, strides] = ["start_indices", "limit_indices", "strides"].map(|name| site.integers(name));
    let sizes: Vec<i64> = (0..starts.len()).map(|at| count_steps(starts[at], limits[at], strides[at])).collect();
    Ok(site.inputs[0].slice(&statics(&starts), &sizes, &strides))
}

/// An integer of any type as an index from 0 to `greatest`.
pub(super) fn clamped(start: Scalar<'_>, greatest: i64) -> Scalar<'_> {
    match start.is_unsigned() {
        true => start.resize(Type::I64).unsigned().min(greatest).signed().resize(Type::INDEX),
        false => start.resize(Type::INDEX).max(0).min(greatest),
    }
}

/// Where a part of `sizes` starts, once it is moved to lie inside `whole`.
fn offsets(starts: &[Tensor<'_>], whole: &[i64], sizes: &[i64]) -> Vec<Mixed> {
    let offset = |(at, start): (usize, &Tensor<'_>)| match (whole[at] - sizes[at], start.known().as_deref()) {
        (0, _) => Mixed::Static(0),
        (greatest, Some(&[start])) => Mixed::Static(start.clamp(0, greatest)),
        (greatest, _) => Mixed::Dynamic(clamped(start.first(), greatest).id),
    };
    starts.iter().enumerate().map(offset).collect()
}

pub(super) fn dynamic_slice<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let input = &site.inputs[0];
    let sizes = site.integers("slice_sizes");
    Ok(input.slice(&offsets(&site.inputs[1..], &input.shape, &sizes), &sizes, &vec![1; sizes.len()]))
}

pub(super) fn dynamic_update_slice<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let [input, update] = [&site.inputs[0], &site.inputs[1]];
    Ok(input.updated(update, offsets(&site.inputs[2..], &input.shape, &update.shape), &vec![1; input.rank()]))
}

pub(super) fn real_dynamic_slice<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let input = &site.inputs[0];
    let strides = site.known(3)?;
    if strides.len() != input.rank() || strides.iter().any(|&stride| stride < 1) {
        return Err(site.error(format!("has the strides {strides:?}, but needs a positive one for each dimension")));
    }
    // Where only the start depends on data, the limit is written as the start plus the lengths.
    let added = || {
        let sum = site.operand(2).defining_op().filter(|op| op.is::<hlo::AddOp>())?;
        site.lowering.tensor(mlirs::support::rewrite::other_side(sum, site.operand(1))?).ok()?.known()
    };
    let lengths = match site.inputs[1].known().zip(site.inputs[2].known()) {
        Some((starts, limits)) => {
            Some(limits.iter().zip(starts).map(|(limit, start)| limit.saturating_sub(start)).collect())
        }
        None => added(),
    };
    let sizes: Vec<i64> = match lengths {
        Some(lengths) => {
            lengths.iter().zip(&strides).map(|(&length, &stride)| count_steps(0, length, stride)).collect()
        }
        None if site.result(0).ty().has_static_shape() => site.static_shape(0)?.to_vec(),
        None => return Err(site.error(DEPENDS_ON_DATA)),
    };
    let spans: Vec<i64> = sizes
        .iter()
        .zip(&strides)
        .map(|(size, &stride)| (size - 1).saturating_mul(stride).max(-1).saturating_add(1))
        .collect();
    if spans.len() != input.rank() || spans.iter().zip(&input.shape).any(|(span, size)| span > size) {
        return Err(site.error(format!("cannot take the sizes {sizes:?} from '{}'", input.ty())));
    }
    let known = site.inputs[1].known();
    let start = |at: usize| {
        let constant = known.as_ref().and_then(|known| Tensor::of_integers(site.b, &known[at..=at], &[], Type::I64));
        constant.unwrap_or_else(|| site.inputs[1].narrow(0, Mixed::Static(at as i64), 1))
    };
    let starts: Vec<Tensor<'b>> = (0..input.rank()).map(start).collect();
    Ok(input.slice(&offsets(&starts, &input.shape, &spans), &sizes, &strides))
}

/// The parts have the same sizes in the other dimensions.
pub(super) fn concatenate<'b>(parts: &[Tensor<'b>], dimension: usize) -> Tensor<'b> {
    let first = &parts[0];
    let mut shape = first.shape.clone();
    shape[dimension] = parts.iter().map(|part| part.shape[dimension]).sum();
    let mut whole = Tensor::of(first.b, common::empty(first.b, &shape, held(first.element)), first.element);
    let mut offsets = vec![0; shape.len()];
    for part in parts {
        whole = whole.updated(part, statics(&offsets), &vec![1; shape.len()]);
        offsets[dimension] += part.shape[dimension];
    }
    whole
}

/// What is added around and between the elements of one dimension. `low` and `high` may be negative.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Padding {
    pub low: i64,
    pub high: i64,
    pub interior: i64,
}

impl Padding {
    /// From a list of pairs, and the distances that the elements are to have.
    pub fn of_window(edges: &[i64], dilations: &[i64]) -> Vec<Self> {
        let edge = |at: usize| edges.get(at).copied().unwrap_or(0);
        let of =
            |(at, dilation): (usize, &i64)| Self { low: edge(2 * at), high: edge(2 * at + 1), interior: dilation - 1 };
        dilations.iter().enumerate().map(of).collect()
    }

    pub fn padded_size(self, size: i64) -> i64 {
        let between = (size - 1).max(0).saturating_mul(self.interior);
        [between, self.low, self.high].into_iter().fold(size, i64::saturating_add)
    }
}

pub(super) fn padded<'b>(
    op: Op<'_>,
    input: &Tensor<'b>,
    filler: &Tensor<'b>,
    padding: &[Padding],
) -> Result<Tensor<'b>> {
    if padding.iter().all(|&padding| padding == Padding::default()) {
        return Ok(input.clone());
    }
    let shape = checked_shape(op, padding.iter().zip(&input.shape).map(|(it, &size)| it.padded_size(size)).collect())?;
    let (mut starts, mut sizes, mut offsets, mut strides) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for ((padding, &size), &padded_size) in padding.iter().zip(&input.shape).zip(&shape) {
        let stride = padding.interior.saturating_add(1);
        let cut_off = |edge: i64| count_steps(0, edge.saturating_neg(), stride).min(size);
        let start = cut_off(padding.low);
        starts.push(start);
        sizes.push((size - start - cut_off(padding.high)).max(0));
        offsets.push(padding.low.saturating_add(start.saturating_mul(stride)));
        strides.push(stride.min(padded_size));
    }
    let kept = input.slice(&statics(&starts), &sizes, &vec![1; sizes.len()]);
    Ok(filler.broadcast_to(&shape).updated(&kept, statics(&offsets), &strides))
}

pub(super) fn pad<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let input = &site.inputs[0];
    let [low, high, interior] = match site.inputs.len() {
        2 => ["edge_padding_low", "edge_padding_high", "interior_padding"].map(|name| site.integers(name)),
        _ => [site.known(2)?, site.known(3)?, site.known(4)?],
    };
    if [&low, &high, &interior].iter().any(|list| list.len() != input.rank()) || interior.iter().any(|&it| it < 0) {
        return Err(site.error("needs padding for each dimension, and none that is negative between elements"));
    }
    let padding: Vec<Padding> =
        (0..input.rank()).map(|at| Padding { low: low[at], high: high[at], interior: interior[at] }).collect();
    padded(site.op, input, &site.inputs[1], &padding)
}
