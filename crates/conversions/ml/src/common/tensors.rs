//! Making tensors, and loop nests over them.

use mlirs::dialects::{linalg, tensor};
use mlirs::interfaces::affine::Map;
use mlirs::interfaces::structured::{IteratorType, LoopNest, element_of};
use mlirs::support::reassociation::{group_attributes, infer_groups};
use mlirs::support::rewrite::Mixed;
use mlirs::support::slices::Slice;
use mlirs::{Attribute, RegionBody, Type, ValueId};

use super::{Emitter, Scalar, signless};

/// The most elements in any tensor. Sums of sizes, and their products with strides, then cannot overflow.
pub(crate) const MAX_ELEMENTS: i64 = 1 << 56;

#[track_caller]
pub(crate) fn tensor_type(shape: &[i64], element: Type) -> Type {
    Type::tensor(shape, signless(element), None).expect("the sizes and element make a tensor type")
}

pub(crate) fn shape_of(b: Emitter<'_>, value: ValueId) -> &'static [i64] {
    b.type_of(value).shape().unwrap_or_default()
}

pub(crate) fn statics(numbers: &[i64]) -> Vec<Mixed> {
    numbers.iter().copied().map(Mixed::Static).collect()
}

/// A `tensor.empty` of a static shape.
pub(crate) fn empty(b: Emitter<'_>, shape: &[i64], element: Type) -> ValueId {
    Scalar::emit(b, tensor::EmptyOp::op_name(), &[], tensor_type(shape, element), None).id
}

/// `destination` with `value` in every element.
pub(crate) fn fill(value: Scalar<'_>, destination: ValueId) -> ValueId {
    let mut builder = value.b.borrow_mut();
    let op = linalg::build_fill(&mut *builder, value.id, destination);
    builder.result(op)
}

/// A tensor of a static shape with `value` in every element.
pub(crate) fn filled(value: Scalar<'_>, shape: &[i64]) -> ValueId {
    fill(value, empty(value.b, shape, value.ty))
}

/// A `linalg.generic`. The loops that the first output does not use are reductions. `body` is given an element of each
/// input and output, and gives one for each output.
pub(crate) fn generic<'b>(
    b: Emitter<'b>,
    inputs: &[(ValueId, Map)],
    outputs: &[(ValueId, Map)],
    body: impl FnOnce(&[Scalar<'b>]) -> Vec<Scalar<'b>>,
) -> Vec<ValueId> {
    let (operands, maps): (Vec<ValueId>, Vec<Map>) = inputs.iter().chain(outputs).cloned().unzip();
    let kind = |is_unused| if is_unused { IteratorType::Reduction } else { IteratorType::Parallel };
    let iterators = outputs[0].1.unused_dims().into_iter().map(kind).collect();
    let nest = LoopNest { maps, iterators, input_count: inputs.len() };
    let op = linalg::generic_around(&mut *b.borrow_mut(), &nest, &operands);
    let types: Vec<Type> = operands.iter().map(|&operand| element_of(b.type_of(operand))).collect();
    let region = RegionBody::new(&types, |_, elements| {
        let elements: Vec<Scalar<'b>> = elements.iter().map(|&element| Scalar::of(b, element)).collect();
        linalg::yield_(b, &ids(&body(&elements)));
    });
    b.fill_region(op, 0, region);
    b.borrow_mut().module().op(op).results().ids()
}

pub(crate) fn ids(scalars: &[Scalar<'_>]) -> Vec<ValueId> {
    scalars.iter().map(|scalar| scalar.id).collect()
}

/// The counter of a loop of the `linalg.generic` that is being built.
pub(crate) fn loop_index(b: Emitter<'_>, dimension: usize) -> Scalar<'_> {
    let dimension = ("dim", Attribute::integer(Type::I64, dimension as i64));
    Scalar::emit(b, linalg::IndexOp::op_name(), &[], Type::INDEX, Some(dimension))
}

pub(crate) fn extract<'b>(b: Emitter<'b>, source: ValueId, indices: &[Scalar<'b>]) -> Scalar<'b> {
    let operands = [vec![source], ids(indices)].concat();
    Scalar::emit(b, tensor::ExtractOp::op_name(), &operands, element_of(b.type_of(source)), None)
}

pub(crate) fn insert<'b>(value: Scalar<'b>, destination: ValueId, indices: &[Scalar<'b>]) -> ValueId {
    let operands = [vec![value.id, destination], ids(indices)].concat();
    Scalar::emit(value.b, tensor::InsertOp::op_name(), &operands, value.b.type_of(destination), None).id
}

/// A slice that keeps every dimension.
pub(crate) fn extract_slice(b: Emitter<'_>, source: ValueId, slice: &Slice) -> ValueId {
    tensor::extract_slice(&mut *b.borrow_mut(), source, slice)
}

pub(crate) fn insert_slice(b: Emitter<'_>, source: ValueId, destination: ValueId, slice: &Slice) -> ValueId {
    tensor::insert_slice(&mut *b.borrow_mut(), source, destination, slice)
}

/// A tensor of a static shape in another of as many elements.
pub(crate) fn reshape(b: Emitter<'_>, source: ValueId, shape: &[i64]) -> ValueId {
    let from = shape_of(b, source);
    let ty = tensor::reshaped_type(b.type_of(source), shape);
    if from == shape {
        return source;
    }
    if shape.contains(&0) {
        return empty(b, shape, element_of(ty));
    }
    let is_collapse = shape.len() < from.len();
    let (fine, coarse) = if is_collapse { (from, shape) } else { (shape, from) };
    let groups = match coarse.len() {
        0 => Some(Vec::new()),
        1 => Some(std::iter::once(0..fine.len()).collect()),
        _ => infer_groups(fine, coarse).map(|groups| groups.to_vec()),
    };
    let Some(groups) = groups.as_deref().map(group_attributes) else {
        return reshape(b, reshape(b, source, &[shape.iter().product()]), shape);
    };
    let mut builder = b.borrow_mut();
    let op = match is_collapse {
        true => tensor::CollapseShapeOp::build(&mut *builder, ty, source, &groups),
        false => tensor::ExpandShapeOp::build(&mut *builder, ty, source, &groups, &[], shape),
    };
    builder.result(op)
}

/// The permutation that undoes `order`.
pub(crate) fn inverse(order: &[usize]) -> Vec<usize> {
    let mut places = vec![0; order.len()];
    for (place, &dimension) in order.iter().enumerate() {
        places[dimension] = place;
    }
    places
}
