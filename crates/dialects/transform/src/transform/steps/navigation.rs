//! The steps that only look at the payload.

use mlirs::dialects::linalg::transforms::is_tileable;
use mlirs::interfaces::structured::is_structured;
use mlirs::pass::{Fold, Folded};
use mlirs::{Attribute, DenseArray, Op, OpId, Type, Value, Values};

use super::super::handles::check_length;
use super::super::*;
use super::{inner_first, only_op, steps};

steps! {
    Reads CastOp => |step, state| state.set(step.output(), state.get(step.input())?),
    Reads GetParentOp => get_parent,
    Reads GetProducerOfOperand => get_producer,
    Reads GetConsumersOfResult => get_consumers,
    Reads GetDefiningOp => get_defining_op,
    Reads GetOperandOp => |step, state| {
        get_values(*step, state, step.raw_position_list(), step.is_inverted() || step.is_all(), |op| op.operands())
    },
    Reads GetResultOp => |step, state| {
        get_values(*step, state, step.raw_position_list(), step.is_inverted() || step.is_all(), |op| op.results())
    },
    Reads GetTypeOp => get_type,
    Reads MergeHandlesOp => merge_handles,
    Reads SplitHandleOp => split_handle,
    Reads NumAssociationsOp => |step, state| {
        let count = Attribute::integer(Type::I64, state.get(step.handle())?.len() as i64);
        state.set(step.num(), Payload::Params(vec![count]))
    },
    Reads ReplicateOp => replicate,
    Reads SelectOp => |step, state| {
        let mut ops = state.ops(step.target())?;
        ops.retain(|&op| state.module.op(op).name().as_name() == step.op_name_());
        state.set_ops(step.result(), ops)
    },
    Reads ParamConstantOp => |step, state| state.set(step.param(), Payload::Params(vec![step.value()])),
    Reads MatchOperationNameOp => match_name,
    Reads MatchOperationEmptyOp => |step, state| match state.ops(step.operand_handle())?.is_empty() {
        true => Ok(()),
        false => Err(Failure::silenceable(*step, "operation is not empty")),
    },
    Reads MatchParamCmpIOp => compare,
    Reads MatchOp => match_structured,
}

fn get_parent(step: GetParentOp<'_>, state: &mut State<'_>) -> Outcome {
    let suits = |op: &Op<'_>| {
        (!step.isolated_from_above() || op.flags().is_isolated)
            && step.op_name_().is_none_or(|name| op.name().as_name() == name)
    };
    let mut parents = Vec::new();
    for target in state.ops(step.target())?.into_iter().map(|op| state.module.op(op)) {
        match target.ancestors().filter(suits).nth(step.nth_parent() as usize - 1) {
            Some(parent) => parents.push(parent.id()),
            None if step.allow_empty_results() => {}
            None => {
                let message = "could not find a parent op that matches all requirements";
                return Err(Failure::silenceable(*step, message).on(target));
            }
        }
    }
    let mut parents = Payload::Ops(parents);
    if step.deduplicate() {
        parents.deduplicate();
    }
    state.set((*step).result(0), parents)
}

fn get_producer(step: GetProducerOfOperand<'_>, state: &mut State<'_>) -> Outcome {
    let number = step.operand_number();
    let producer = |target: OpId| {
        let target = state.module.op(target);
        target.operands().get(number as usize).and_then(Value::defining_op).map(Op::id).ok_or_else(|| {
            Failure::silenceable(*step, format_args!("could not find a producer for operand number: {number}"))
                .on(target)
        })
    };
    let producers = state.ops(step.target())?.into_iter().map(producer).collect::<Outcome<Vec<_>>>()?;
    state.set_ops(step.producer(), producers)
}

fn get_consumers(step: GetConsumersOfResult<'_>, state: &mut State<'_>) -> Outcome {
    let target = match state.ops(step.target())?[..] {
        [] => return Ok(()),
        [target] => state.module.op(target),
        _ => return Err(Failure::definite(*step, "handle must be mapped to exactly one payload op")),
    };
    let result = target.results().get(step.result_number() as usize);
    let result = result.ok_or_else(|| Failure::definite(*step, "result number overflow").on(target))?;
    let users: Vec<OpId> = result.users().map(Op::id).collect();
    state.set_ops(step.consumers(), users)
}

fn get_defining_op(step: GetDefiningOp<'_>, state: &mut State<'_>) -> Outcome {
    let definition = |value| {
        let value = state.module.value(value);
        value.defining_op().map(Op::id).ok_or_else(|| {
            let error = step.error("cannot get defining op of block argument");
            Failure::Silenceable(error.with_note(value.location().position(), "target value"))
        })
    };
    let ops = state.values(step.target())?.into_iter().map(definition).collect::<Outcome<Vec<_>>>()?;
    state.set_ops(step.result(), ops)
}

fn get_values(
    step: Op<'_>,
    state: &mut State<'_>,
    positions: DenseArray<'_>,
    takes_others: bool,
    list: fn(Op<'_>) -> Values<'_>,
) -> Outcome {
    let mut found = Vec::new();
    for target in state.ops(step.operand(0))?.into_iter().map(|op| state.module.op(op)) {
        let values = list(target).ids();
        let mut is_listed = vec![false; values.len()];
        for position in positions.integers() {
            let at = if position < 0 { position.saturating_add(values.len() as i64) } else { position } as usize;
            if is_listed.get_mut(at).is_none_or(|flag| std::mem::replace(flag, true)) {
                let message = format_args!("position {position} is out of range or repeated");
                return Err(Failure::silenceable(step, message).on(target));
            }
            found.extend((!takes_others).then_some(values[at]));
        }
        found.extend((0..values.len()).filter(|&at| takes_others && !is_listed[at]).map(|at| values[at]));
    }
    state.set(step.result(0), Payload::Values(found))
}

fn get_type(step: GetTypeOp<'_>, state: &mut State<'_>) -> Outcome {
    let types = state.values(step.value())?.into_iter().map(|value| state.module.value(value).ty());
    let types = types.map(|ty| if step.elemental() { ty.element_type_or_self() } else { ty });
    state.set(step.type_param(), Payload::Params(types.map(Attribute::from).collect()))
}

fn merge_handles(step: MergeHandlesOp<'_>, state: &mut State<'_>) -> Outcome {
    let mut all = Payload::empty(Kind::of(step.result().ty()));
    for handle in step.handles() {
        all.append(*step, state.get(handle)?)?;
    }
    if step.deduplicate() {
        all.deduplicate();
    }
    state.set(step.result(), all)
}

impl Fold for MergeHandlesOp<'_> {
    fn fold(self, _: &[Option<Attribute>]) -> Option<Folded> {
        self.handles().first().filter(|_| self.handles().len() == 1 && !self.deduplicate()).map(Folded::from)
    }
}

fn split_handle(step: SplitHandleOp<'_>, state: &mut State<'_>) -> Outcome {
    let all = state.get(step.handle())?;
    let wanted = step.results().len();
    let may_be_few = !step.fail_on_payload_too_small() || all.is_empty() && step.pass_through_empty_handle();
    if all.len() > wanted && step.overflow_result().is_none() || all.len() < wanted && !may_be_few {
        let message = format!("expected to contain {wanted} payloads but it contains {} payloads", all.len());
        return Err(Failure::silenceable(*step, message));
    }
    for (at, result) in step.results().enumerate() {
        let rest = if step.overflow_result() == Some(at as i64) { wanted..all.len() } else { 0..0 };
        state.set(result, all.select((at < all.len()).then_some(at).into_iter().chain(rest)))?;
    }
    Ok(())
}

fn replicate(step: ReplicateOp<'_>, state: &mut State<'_>) -> Outcome {
    let count = state.get(step.pattern())?.len();
    for (handle, result) in step.handles().zip(step.replicated()) {
        let once = state.get(handle)?;
        check_length(*step, once.len().saturating_mul(count))?;
        state.set(result, once.select((0..count).flat_map(|_| 0..once.len())))?;
    }
    Ok(())
}

fn has_name(op: Op<'_>, names: &[Attribute]) -> bool {
    names.iter().any(|name| name.as_name() == Some(op.name().as_name()))
}

fn match_name(step: MatchOperationNameOp<'_>, state: &mut State<'_>) -> Outcome {
    let op = state.module.op(only_op(*step, step.operand_handle(), state)?);
    if has_name(op, step.op_names()) { Ok(()) } else { Err(Failure::silenceable(*step, "wrong operation name").on(op)) }
}

fn compare(step: MatchParamCmpIOp<'_>, state: &mut State<'_>) -> Outcome {
    let params = state.params(step.param())?;
    let references = state.params(step.reference())?;
    if params.len() != references.len() {
        let message = format!("parameters have different payload lengths ({} vs {})", params.len(), references.len());
        return Err(Failure::silenceable(*step, message));
    }
    for (param, reference) in params.into_iter().zip(references) {
        let Some((own, other)) = param.as_i64().zip(reference.as_i64()).filter(|_| param.ty() == reference.ty()) else {
            return Err(Failure::definite(*step, format_args!("cannot compare {param} with {reference}")));
        };
        let (holds, relation) = match step.predicate() {
            MatchCmpIPredicate::Eq => (own == other, "equal to"),
            MatchCmpIPredicate::Ne => (own != other, "not equal to"),
            MatchCmpIPredicate::Lt => (own < other, "less than"),
            MatchCmpIPredicate::Le => (own <= other, "less than or equal to"),
            MatchCmpIPredicate::Gt => (own > other, "greater than"),
            MatchCmpIPredicate::Ge => (own >= other, "greater than or equal to"),
        };
        if !holds {
            return Err(Failure::silenceable(
                *step,
                format_args!("expected parameter to be {relation} {other}, got {own}"),
            ));
        }
    }
    Ok(())
}

fn match_structured(step: MatchOp<'_>, state: &mut State<'_>) -> Outcome {
    let [root] = state.ops(step.target())?[..] else {
        return Err(Failure::definite(*step, "requires exactly one target handle"));
    };
    let suits = |op: Op<'_>| {
        let has_interface = match step.interface() {
            Some(MatchInterfaceEnum::LinalgOp) => is_structured(op),
            Some(MatchInterfaceEnum::TilingInterface) => is_tileable(op),
            Some(MatchInterfaceEnum::LoopLikeInterface) => op.name().implements("LoopLikeOpInterface"),
            None => true,
        };
        let mut attributes = step.op_attrs().into_iter().flat_map(|all| all.entries());
        // One type stands for all operands.
        let has_operands = |types: &[Attribute]| match types {
            [ty] => op.operands().types().all(|own| Some(own) == ty.as_type()),
            _ => op.operands().types().map(Some).eq(types.iter().map(|ty| ty.as_type())),
        };
        step.ops().is_none_or(|names| has_name(op, names))
            && has_interface
            && attributes.all(|entry| op.attribute(entry.name.as_str()) == Some(entry.value))
            && step.filter_result_type().is_none_or(|ty| op.results().types().eq([ty]))
            && step.filter_operand_types().is_none_or(has_operands)
    };
    let mut ops = inner_first(state.module.op(root));
    ops.retain(|&op| suits(state.module.op(op)));
    state.set_ops(step.results(), ops)
}
