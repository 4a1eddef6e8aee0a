//! Padding the operands of a structured op to static sizes.

use mlirs::dialects::{bufferization, complex, tensor};
use mlirs::interfaces::affine::{Expr, Map, constant, dim};
use mlirs::interfaces::reify::reify_result_shapes;
use mlirs::interfaces::structured::{IteratorType, LoopNest, body, is_scalar};
use mlirs::interfaces::value_bounds::ValueBounds;
use mlirs::pass::Rewriter;
use mlirs::support::rewrite::Mixed;
use mlirs::support::slices::Slice;
use mlirs::{Attribute, Build, ComplexType, DYNAMIC, InsertionPoint, Op, OpId, Result, Type, Value, ValueId};

use super::vectorize::may_trap;
use super::{CopyKind, build_copy, check_size, copy_onto, ignores_zeros, nest_on_tensors};
use crate::building::{Shorthand, emit, zero_of};

/// How [`pad`] works.
#[derive(Clone, Debug, Default)]
pub struct PadOptions {
    /// For each operand, the element to pad it with, or a string that holds one. With none at all, they are zeros.
    pub values: Vec<Attribute>,
    /// The loops along which to pad.
    pub loops: Vec<usize>,
    /// For each of those, a number of which its padded length is a multiple.
    pub multiples: Vec<i64>,
    /// For each operand, whether it gets a pad that stays even if it adds nothing.
    pub keeps_pad: Vec<bool>,
    /// How each result is copied into its old destination, if it is.
    pub copy_back: Option<CopyKind>,
    /// Whether a dynamic size is rounded up at run time, rather than to the greatest that it can be.
    pub allows_dynamic_sizes: bool,
}

/// What has become of a padded op.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Padded {
    /// The op on padded operands.
    pub op: OpId,
    /// The pads.
    pub pads: Vec<OpId>,
    /// The copies into the old destinations.
    pub copies: Vec<OpId>,
}

/// The padded length of each loop that is padded: a number, or [`DYNAMIC`] and the multiple.
fn padded_lengths(op: Op<'_>, nest: &LoopNest, options: &PadOptions) -> Result<Vec<Option<(i64, i64)>>> {
    let mut lengths = vec![None; nest.loop_count()];
    for (at, &position) in options.loops.iter().enumerate() {
        let multiple = options.multiples.get(at).copied().unwrap_or(1);
        let fail = |fault: &str| op.error(format_args!("cannot be padded along loop {position}: {fault}"));
        let length = lengths.get_mut(position).ok_or_else(|| fail("it has no such loop"))?;
        check_size(op, "multiple", Some(multiple))?;
        if multiple < 1 {
            return Err(fail("the multiple is not positive"));
        }
        let bound = |(operand, map): (Value<'_>, &Map)| {
            let dimension = map.result_position(position)?;
            let is_dynamic = operand.ty().shape()?[dimension] == DYNAMIC;
            let mut bounds = ValueBounds::new(op.module());
            let size = bounds.size(operand, dimension);
            bounds.range(size).1.filter(|_| !is_dynamic || !options.allows_dynamic_sizes)
        };
        *length = match op.operands().zip(&nest.maps).filter_map(bound).min() {
            Some(bound) => {
                let rounded = bound.max(0).checked_add(multiple - 1).ok_or_else(|| fail("the length overflows"))?;
                Some((rounded / multiple * multiple, multiple))
            }
            None if options.allows_dynamic_sizes => Some((DYNAMIC, multiple)),
            None => return Err(fail("no bound of its length is known")),
        };
    }
    Ok(lengths)
}

/// The padding for the operand at this position, as an attribute of its element type.
fn padding_value(op: Op<'_>, at: usize, options: &PadOptions) -> Result<Attribute> {
    let ty = op.operand(at).ty().element_type_or_self();
    let part = ty.downcast::<ComplexType>().map(ComplexType::element_type);
    let value = match options.values.get(at) {
        Some(text) if text.as_name().is_some() => {
            let text = format!("{} : {ty}", text.as_name().map_or("", |text| text.as_str()));
            mlirs::text::parse_attribute(op.context(), &text).ok()
        }
        None if options.values.is_empty() => zero_of(ty).or_else(|| Some(Attribute::array(&[zero_of(part?)?; 2]))),
        given => given.copied(),
    };
    let suits = |value: &Attribute| match (part, value.as_array()) {
        (Some(part), Some(parts)) => parts.len() == 2 && parts.iter().all(|it| it.ty() == Some(part)),
        _ => value.ty() == Some(ty) && zero_of(ty).is_some(),
    };
    value
        .filter(suits)
        .ok_or_else(|| op.error(format_args!("expects a padding value of type '{ty}' for operand #{at}")))
}

/// Replaces `id` with the same op on operands that are padded at their ends, and slices of its results.
pub fn pad(rewriter: &mut Rewriter<'_>, id: OpId, options: &PadOptions) -> Result<Padded> {
    let op = rewriter.op(id);
    let nest = nest_on_tensors(op)?;
    let lengths = padded_lengths(op, &nest, options)?;
    let old_lengths = nest.static_sizes(op);
    let grows = |position: usize| {
        lengths[position].is_some_and(|(length, _)| length == DYNAMIC || length != old_lengths[position])
    };
    let is_reduced =
        (0..lengths.len()).any(|position| grows(position) && nest.iterators[position] == IteratorType::Reduction);
    if is_reduced && options.values.is_empty() && !ignores_zeros(op) {
        return Err(op.error("needs padding values: zeros could change its reduction"));
    }
    if options.values.is_empty() && (0..lengths.len()).any(grows) && body(op).ops().any(may_trap) {
        return Err(op.error("needs padding values: its body could divide by the zeros"));
    }
    let mut paddings = Vec::new();
    for (at, (operand, map)) in op.operands().zip(&nest.maps).enumerate() {
        let shape = operand.ty().shape().unwrap_or_default();
        let is_short = |position: usize| {
            let is_dynamic =
                |(subscript, &size): (&mlirs::AffineExpr, &i64)| subscript.uses_dim(position) && size == DYNAMIC;
            map.uses_dim(position) && grows(position)
                || lengths[position].is_some() && map.results.iter().zip(shape).any(is_dynamic)
        };
        let is_padded = (0..lengths.len()).any(is_short) || options.keeps_pad.get(at) == Some(&true);
        paddings.push((is_padded && !is_scalar(operand.ty())).then(|| padding_value(op, at, options)).transpose()?);
        let is_supported = |&subscript: &mlirs::AffineExpr| {
            let mut loops = subscript.parts().filter_map(Expr::as_dim);
            let is_static = |position: usize| lengths[position].map_or(old_lengths[position], |it| it.0) != DYNAMIC;
            subscript.as_dim().is_some()
                || !subscript.parts().filter_map(Expr::as_dim).any(is_short)
                || super::super::tile::only_rises(subscript) && loops.all(is_static)
        };
        if !map.results.iter().all(is_supported) {
            return Err(op.error(format_args!("cannot be padded: the size that operand #{at} needs is not static")));
        }
    }

    let old = op.operands().ids();
    let last: Vec<Option<i64>> = (0..lengths.len())
        .map(|at| Some(lengths[at].map_or(old_lengths[at], |it| it.0)).filter(|&it| it != DYNAMIC).map(|it| it - 1))
        .collect();
    let mut operands = old.clone();
    let mut pads = Vec::new();
    rewriter.aim(id);
    rewriter.set_insertion_point(InsertionPoint::After(id));
    for (at, padding) in paddings.into_iter().enumerate().filter_map(|(at, padding)| Some((at, padding?))) {
        let element = rewriter.element(old[at]);
        let padding = match padding.as_array() {
            Some(parts) => emit!(rewriter, complex::ConstantOp(element, parts)),
            None => rewriter.constant(padding),
        };
        let mut shape = rewriter.shape(old[at]).to_vec();
        let low = vec![Mixed::Static(0); shape.len()];
        let mut high = low.clone();
        for (dimension, &subscript) in nest.maps[at].results.iter().enumerate() {
            let Some((_, multiple)) = subscript.parts().find_map(|part| lengths[part.as_dim()?]) else { continue };
            let size = tensor::dim(rewriter, old[at], dimension);
            let wanted = subscript.evaluate(&last, &[]).map(|last| shape[dimension].max(last + 1));
            let end = wanted.map_or(dim(0).ceil_div(constant(multiple)) * constant(multiple), constant);
            high[dimension] = rewriter.affine(end - dim(0), &[size]);
            shape[dimension] = wanted.unwrap_or(DYNAMIC);
        }
        let ty: Type = tensor::reshaped_type(rewriter.ty(old[at]), &shape);
        operands[at] = tensor::pad(rewriter, ty, old[at], &low, &high, padding);
        let pad = rewriter.definition(operands[at]);
        tensor::PadOp::set_nofold(rewriter, pad, options.keeps_pad.get(at) == Some(&true));
        pads.push(pad);
    }
    let shapes = reify_result_shapes(rewriter, id).expect("a structured op knows its sizes");
    let padded = copy_onto(rewriter, id, &operands);
    let whole = rewriter.op(padded).results().ids();
    let cut =
        |(result, sizes): (ValueId, Vec<Mixed>)| tensor::extract_slice(rewriter, result, &Slice::from_origin(sizes));
    let mut results: Vec<ValueId> = whole.into_iter().zip(shapes).map(cut).collect();
    let mut copies = Vec::new();
    for ((result, &init), kind) in
        results.iter_mut().zip(&old[nest.input_count..]).zip(options.copy_back.iter().cycle())
    {
        let copy = match kind {
            CopyKind::Linalg => build_copy(rewriter, *result, init),
            _ => bufferization::MaterializeInDestinationOp::build(rewriter, Some(rewriter.ty(init)), *result, init),
        };
        *result = rewriter.result(copy);
        copies.push(copy);
    }
    rewriter.replace_op(id, &results);
    Ok(Padded { op: padded, pads, copies })
}
