//! Making structured ops, with their bodies.

use mlirs::interfaces::affine::Map;
use mlirs::interfaces::structured::{self, LoopNest, element_of, operand_shape};
use mlirs::{Attribute, Build, Context, NamedAttribute, OpId, OpName, OpState, Result, Type, ValueId};
use smallvec::SmallVec;

use super::attributes::maps_attribute;
use super::definition::Definition;
use super::scalar::{Scalars, arity};
use super::{
    BroadcastOp, ElementwiseKindAttr, ElementwiseOp, FillOp, GenericOp, IteratorType, IteratorTypeAttr, MEMOIZED_MAPS,
    TransposeOp, TypeFn, TypeFnAttr,
};

pub(super) fn iterators_attribute(cx: &Context, iterators: &[structured::IteratorType]) -> Attribute {
    struct Both([Attribute; 2]);
    let make =
        || Both([IteratorType::Parallel, IteratorType::Reduction].map(|kind| IteratorTypeAttr::get(kind).into()));
    let Both(both) = cx.derived(make);
    Attribute::array(&iterators.iter().map(|&kind| both[kind as usize]).collect::<SmallVec<[Attribute; 8]>>())
}

/// The maps that `linalg.elementwise` has unless it is given others.
pub(super) fn default_elementwise_maps(count: usize, destination: Type) -> Vec<Map> {
    vec![Map::identity(operand_shape(destination).len()); count]
}

fn kind_of(state: &OpState) -> Option<super::ElementwiseKind> {
    Some(state.attribute("kind")?.downcast::<ElementwiseKindAttr>()?.value())
}

/// How many operands the body of a named op expects.
pub(super) fn expected_operand_count(cx: &Context, state: &OpState) -> usize {
    match Definition::of(cx, state.name()) {
        Some(definition) => definition.operand_count(),
        None => kind_of(state).map_or(1, arity) + 1,
    }
}

/// Gives a named op the maps that MLIR stores in it.
pub(super) fn add_default_maps(cx: &Context, state: &mut OpState, types: &[Type]) {
    let name = state.name();
    let has_property = name.spec().is_some_and(|spec| spec.property_index("indexing_maps").is_some());
    let key = if has_property { "indexing_maps" } else { MEMOIZED_MAPS };
    if state.attribute(key).is_some() {
        return;
    }
    let is_scaled = state.attribute("strides").or(state.attribute("dilations")).is_some();
    let maps = match (Definition::of(cx, name), types.last()) {
        (Some(definition), _) if definition.usual_maps.is_none() || !is_scaled => definition.usual_maps,
        (Some(definition), _) => Some(maps_attribute(&definition.maps(types, &|key| state.attribute(key)))),
        (None, Some(&last)) if has_property => {
            Some(maps_attribute(&default_elementwise_maps(expected_operand_count(cx, state), last)))
        }
        _ => None,
    };
    if let Some(maps) = maps {
        state.set_attribute(key, maps);
    }
}

/// Fills the block of a named op, whose arguments are `elements`.
pub(super) fn build_named_body(
    cx: &Context,
    builder: &mut dyn Build,
    state: &OpState,
    elements: &[ValueId],
) -> std::result::Result<(), String> {
    let mut scalars = Scalars(builder);
    let cast = state.attribute("cast").and_then(Attribute::downcast::<TypeFnAttr>);
    let is_unsigned = cast.is_some_and(|cast| cast.value() == TypeFn::CastUnsigned);
    let value = match (Definition::of(cx, state.name()), kind_of(state)) {
        (Some(definition), _) => {
            scalars.expression(&mut definition.body.iter().map(String::as_str), elements, is_unsigned)?
        }
        (None, Some(kind)) if state.name() == ElementwiseOp::op_name() => {
            let function = kind.to_string();
            scalars.expression(&mut [function.as_str(), "a", "b", "c"].into_iter(), elements, false)?
        }
        _ if [TransposeOp::op_name(), BroadcastOp::op_name()].contains(&state.name()) => elements[0],
        _ => return Err("has no body of its own".into()),
    };
    scalars.yield_(&[value]);
    Ok(())
}

fn structured_state(builder: &dyn Build, name: OpName, inputs: &[ValueId], outputs: &[ValueId]) -> OpState {
    let mut state = OpState::new(name, builder.location());
    state.operands.extend(inputs.iter().chain(outputs).copied());
    state.set_operand_segments(&[inputs.len(), outputs.len()]);
    let types = outputs.iter().map(|&output| builder.module().value(output).ty());
    state.result_types.extend(types.filter(|ty| ty.is_tensor()));
    state
}

/// Gives `op` a block with an argument for each operand, and runs `fill` in it.
fn with_body<T>(builder: &mut dyn Build, op: OpId, fill: impl FnOnce(&mut dyn Build, &[ValueId]) -> T) -> T {
    let view = builder.module().op(op);
    let types: Vec<Type> = view.operands().types().map(element_of).collect();
    let region = view.region(0).id();
    let point = builder.insertion_point();
    let block = builder.enter_new_block(region, &types);
    let elements = builder.module().block(block).arguments().ids();
    let outcome = fill(builder, &elements);
    builder.set_insertion_point(point);
    outcome
}

/// Makes a structured op whose body follows from its name and `attributes`: any but `generic`, `map` and `reduce`.
///
/// It fails if the body cannot be made for such operands, and then leaves an op that is not valid.
pub fn build_named(
    builder: &mut dyn Build,
    name: OpName,
    inputs: &[ValueId],
    outputs: &[ValueId],
    attributes: &[NamedAttribute],
) -> Result<OpId> {
    let cx = builder.module().context().clone();
    let mut state = structured_state(builder, name, inputs, outputs);
    attributes.iter().for_each(|entry| state.set_attribute(entry.name, entry.value));
    let types: Vec<Type> = state.operands.iter().map(|&operand| builder.module().value(operand).ty()).collect();
    let expected = expected_operand_count(&cx, &state);
    if types.len() != expected {
        return Err(state.location.error(format!("'{name}' takes {expected} operands, not {}", types.len())));
    }
    add_default_maps(&cx, &mut state, &types);
    let op = builder.create(&state);
    let outcome = with_body(builder, op, |builder, elements| build_named_body(&cx, builder, &state, elements));
    outcome.map(|()| op).map_err(|reason| builder.module().op(op).error(reason))
}

/// Makes a `linalg.fill`. `value` has the element type of `destination`.
pub fn build_fill(builder: &mut dyn Build, value: ValueId, destination: ValueId) -> OpId {
    let op = builder.create(&structured_state(builder, FillOp::op_name(), &[value], &[destination]));
    with_body(builder, op, |builder, elements| Scalars(builder).yield_(&elements[..1]));
    op
}

/// Makes a `linalg.generic` whose region is still empty.
pub fn generic_around(builder: &mut dyn Build, nest: &LoopNest, operands: &[ValueId]) -> OpId {
    let (inputs, outputs) = operands.split_at(nest.input_count);
    let mut state = structured_state(builder, GenericOp::op_name(), inputs, outputs);
    state.set_attribute("indexing_maps", maps_attribute(&nest.maps));
    state.set_attribute("iterator_types", iterators_attribute(builder.module().context(), &nest.iterators));
    builder.create(&state)
}

/// Makes a `linalg.generic`. `body` is given an element of each operand, and gives one for each destination.
pub fn build_generic<B: Build>(
    builder: &mut B,
    nest: &LoopNest,
    operands: &[ValueId],
    body: impl FnOnce(&mut B, &[ValueId]) -> Vec<ValueId>,
) -> OpId {
    let op = generic_around(builder, nest, operands);
    let (inside, elements) = with_body(builder, op, |builder, elements| (builder.insertion_point(), elements.to_vec()));
    let after = builder.insertion_point();
    builder.set_insertion_point(inside);
    let yielded = body(builder, &elements);
    Scalars(builder).yield_(&yielded);
    builder.set_insertion_point(after);
    op
}
