//! The result types of an op that is made without them.

use mlirs::dialects::{stablehlo, tosa};
use mlirs::{Inference, InsertionPoint, Module, OpName, OpState, Result, Type, ValueId};
use mlirs_spec::{Arity, Part, TypeRule};
use smallvec::SmallVec;

use crate::links::Target;

/// The usual case, which needs no evaluation: the only result has the type of an operand.
#[inline]
pub fn copied_type(name: OpName, operands: &[Target<ValueId>]) -> Option<Type> {
    let spec = name.spec()?;
    let [TypeRule { source: Some(Part::Operand(index)), transform: None, .. }] = spec.result_rules[..] else {
        return None;
    };
    let is_plain = spec.operands.iter().chain(&spec.results).all(|group| group.arity == Arity::Single);
    let ty = operands.get(usize::from(index)).filter(|_| is_plain)?.ty;
    // The hook of a dialect for tensors may know better.
    (!ty.is_tensor()).then_some(ty)
}

/// `None` if nothing tells.
pub fn result_types(
    engine: &mlirs::Context,
    state: &OpState,
    operands: &[Target<ValueId>],
) -> Result<Option<Vec<Type>>> {
    let operand_types: SmallVec<[Type; 4]> = operands.iter().map(|operand| operand.ty).collect();
    let mut results = Vec::new();
    let inference = Inference::new(engine, state.name(), &operand_types, &state.properties);
    if mlirs_ir::eval::infer_result_types(inference, &mut results)? {
        return Ok(Some(results));
    }
    if ![stablehlo::DIALECT.name(), tosa::DIALECT.name()].contains(&state.name().namespace()) {
        return Ok(None);
    }
    // These two sharpen the types that an op has. So it is tried with unranked ones, of each likely element type.
    let elements = operand_types.first().map(|ty| ty.element_type_or_self()).into_iter().chain([Type::I1, Type::I32]);
    let mut trials = elements.map(|element| sharpen(engine, state.clone(), operands, element));
    let first = trials.next().unwrap_or(Ok(None));
    if first.is_ok() { first } else { trials.find(Result::is_ok).unwrap_or(first) }
}

fn sharpen(
    engine: &mlirs::Context,
    mut state: OpState,
    operands: &[Target<ValueId>],
    element: Type,
) -> Result<Option<Vec<Type>>> {
    let Some(spec) = state.name().spec().filter(|spec| spec.regions.is_empty()) else { return Ok(None) };
    let mut module = Module::new(engine, state.location);
    let body = module.body().id();
    for operand in operands {
        let constant = operand.handle().and_then(|value| {
            value.read(|_, value| Ok(value.defining_op().filter(|op| op.flags().is_constant).map(OpState::from_op)))
        });
        state.operands.push(match constant.ok().flatten().filter(|constant| constant.operands.is_empty()) {
            Some(constant) => {
                let op = module.create_op(InsertionPoint::End(body), &constant);
                module.op(op).result(0).id()
            }
            None => module.add_argument(body, operand.ty, state.location),
        });
    }
    let count = spec.results.iter().map(|group| if group.arity == Arity::Single { 1 } else { operands.len() }).sum();
    state.result_types.extend(std::iter::repeat_n(Type::unranked_tensor(element)?, count));
    let op = module.create_op(InsertionPoint::End(body), &state);
    let types = if state.name().namespace() == tosa::DIALECT.name() {
        let root = module.root().id();
        tosa::infer_shapes(&mut module, root)?;
        module.op(op).results().types().collect()
    } else {
        stablehlo::infer_result_types(module.op(op))?
    };
    if types.iter().any(|ty| ty.is_tensor() && ty.shape().is_none()) {
        return Ok(None);
    }
    module.op(op).results().ids().into_iter().zip(&types).for_each(|(result, &ty)| module.set_type(result, ty));
    module.op(op).verify().map(|()| Some(types))
}
