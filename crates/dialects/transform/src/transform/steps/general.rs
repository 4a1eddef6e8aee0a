//! The steps that change or show any payload.

use mlirs::dialects::vector::transforms::hoist_loop_invariants;
use mlirs::pass::{PassManager, eliminate_common_subexpressions, is_trivially_dead};
use mlirs::text::{PrintOptions, print_op};
use mlirs::{Attribute, Diagnostic, Location, Op, OpId, Severity};

use super::super::failure::caused_by;
use super::super::*;
use super::{inner_first, steps};

steps! {
    Modifies AnnotateOp => annotate,
    Modifies ApplyCommonSubexpressionEliminationOp => |step, state| {
        state.ops(step.target())?.into_iter().for_each(|target| _ = merge_repeated(state, target));
        Ok(())
    },
    Modifies ApplyDeadCodeEliminationOp => erase_dead,
    Modifies ApplyLoopInvariantCodeMotionOp => |step, state| state.rewrite_each(*step, |rewriter, op| {
        hoist_loop_invariants(rewriter, op).map(|()| Vec::new())
    }),
    Consumes ApplyRegisteredPassOp => run_pass,
    Modifies PrintOp => print,
    Modifies VerifyOp => |step, state| state.ops(step.target())?.into_iter().try_for_each(|target| {
        state.module.op(target).verify().map_err(|error| Failure::Definite(caused_by(*step, &error)))
    }),
    Reads EmitRemarkAtOp => emit_remark,
    Reads EmitParamAsRemarkOp => emit_param,
}

fn annotate(step: AnnotateOp<'_>, state: &mut State<'_>) -> Outcome {
    let targets = state.ops(step.target())?;
    let values = step.param().map_or(Ok(vec![Attribute::UNIT]), |param| state.params(param))?;
    if values.len() != 1 && values.len() != targets.len() {
        let message =
            format!("parameter and target have different payload lengths ({} vs {})", values.len(), targets.len());
        return Err(Failure::silenceable(*step, message));
    }
    if step.name().as_bytes().is_empty() {
        return Err(Failure::definite(*step, "needs a name that is not empty"));
    }
    for (target, &value) in targets.into_iter().zip(values.iter().cycle()) {
        state.module.set_attribute(target, step.name(), Some(value));
        // Later steps rely on the attributes that an op's definition names.
        let op = state.module.op(target);
        if op.name().property_index(step.name().as_str()).is_some() {
            op.verify().map_err(|error| Failure::Definite(caused_by(*step, &error)))?;
        }
    }
    Ok(())
}

/// Merges repeated computations inside `target`. A handle to a merged op goes to the op that its user now uses.
pub(super) fn merge_repeated(state: &mut State<'_>, target: OpId) -> bool {
    let Some(root) = state.module.get_op(target) else { return false };
    let held = root.walk().filter(|op| state.handles.is_held(op.id()));
    let uses = held.flat_map(|op| op.results().flat_map(|result| result.uses()).map(move |operand| (op, operand)));
    let uses: Vec<_> = uses.map(|(op, operand)| (op.id(), operand.user().id(), operand.index())).collect();
    let has_changed = eliminate_common_subexpressions(state.module, target);
    for (old, user, operand) in uses {
        let user = state.module.get_op(user).filter(|_| state.module.get_op(old).is_none());
        if let Some(new) = user.and_then(|user| user.operand(operand).defining_op()) {
            state.handles.redirect(old, new.id());
        }
    }
    has_changed
}

fn erase_dead(step: ApplyDeadCodeEliminationOp<'_>, state: &mut State<'_>) -> Outcome {
    for target in state.ops(step.target())? {
        let mut pending = state.module.get_op(target).map(inner_first).unwrap_or_default();
        pending.pop();
        let inside: hashbrown::HashSet<OpId> = pending.iter().copied().collect();
        while let Some(id) = pending.pop() {
            let Some(op) = state.module.get_op(id).filter(|&op| is_trivially_dead(op)) else { continue };
            let producers = op.walk().flat_map(Op::operands).filter_map(|operand| operand.defining_op());
            pending.extend(producers.map(Op::id).filter(|producer| inside.contains(producer)));
            state.rewriter(id).erase_op(id);
        }
    }
    Ok(())
}

/// Adds the words that an option's value stands for on a command line.
fn option_words(
    step: ApplyRegisteredPassOp<'_>,
    state: &State<'_>,
    value: Attribute,
    words: &mut Vec<String>,
) -> Outcome {
    let index = value.downcast::<ParamOperandAttr>().and_then(|marker| marker.index().as_i64());
    let Some(param) = index.and_then(|index| step.dynamic_options().get(index as usize)) else {
        let Some(items) = value.as_array() else {
            plain_words(value, words);
            return Ok(());
        };
        return items.iter().try_for_each(|&item| option_words(step, state, item, words));
    };
    state.params(param)?.into_iter().for_each(|value| plain_words(value, words));
    Ok(())
}

fn plain_words(value: Attribute, words: &mut Vec<String>) {
    if let Some(items) = value.as_array() {
        return items.iter().for_each(|&item| plain_words(item, words));
    }
    let text = value.to_string();
    words.push(match value.as_name() {
        Some(text) => text.as_str().to_owned(),
        None => text.split_once(" : ").map_or(&*text, |(untyped, _)| untyped).to_owned(),
    });
}

fn run_pass(step: ApplyRegisteredPassOp<'_>, state: &mut State<'_>) -> Outcome {
    let mut options = Vec::new();
    for entry in step.options().entries() {
        let mut words = Vec::new();
        option_words(step, state, entry.value, &mut words)?;
        options.push(format!("{}={}", entry.name.as_str(), words.join(",")));
    }
    let name = step.pass_name().as_str();
    let definite = |error: Diagnostic| Failure::Definite(caused_by(*step, &error));
    if name == "transform-interpreter" {
        return Err(Failure::definite(*step, "cannot run the interpreter inside itself; use 'transform.include'"));
    }
    let mut manager = PassManager::new();
    manager.add_named(state.registry, name, &options.join(" ")).map_err(definite)?;
    let targets = state.ops(step.target())?;
    for &target in &targets {
        if state.module.get_op(target).is_some() {
            manager.run_on(state.module, target, &mut state.messages).map_err(definite)?;
        }
    }
    state.set_ops(step.result(), targets)
}

fn print(step: PrintOp<'_>, state: &mut State<'_>) -> Outcome {
    let name = step.name().map(|name| format!("{} ", name.as_str())).unwrap_or_default();
    let targets = step.target().map_or(Ok(vec![state.root]), |target| state.ops(target))?;
    let options = PrintOptions::new().local_scope(step.use_local_scope()).skip_regions(step.skip_regions());
    let mut text = format!("[[[ IR printer: {name}{}]]]\n", if step.target().is_some() { "" } else { "top-level " });
    for op in targets.into_iter().filter_map(|target| state.module.get_op(target)) {
        text += &print_op(op, &options);
        text += "\n";
    }
    state.print(&text);
    Ok(())
}

fn remark(location: Location, message: &str) -> Diagnostic {
    Diagnostic::new(Severity::Remark, message).at(location.position())
}

fn emit_remark(step: EmitRemarkAtOp<'_>, state: &mut State<'_>) -> Outcome {
    let message = step.message().as_str();
    for op in state.ops(step.at())? {
        state.diagnose(&remark(state.module.op(op).location(), message));
    }
    for value in state.values(step.at())? {
        let value = state.module.value(value);
        let what = if value.is_argument() { "a block argument" } else { "an op result" };
        let note = format!("value handle points to {what} #{}", value.index());
        state.diagnose(&remark(value.location(), message).with_note(value.location().position(), note));
    }
    Ok(())
}

fn emit_param(step: EmitParamAsRemarkOp<'_>, state: &mut State<'_>) -> Outcome {
    let params: Vec<String> = state.params(step.param())?.iter().map(Attribute::to_string).collect();
    let prefix = step.message().map(|message| format!("{} ", message.as_str())).unwrap_or_default();
    let message = prefix + &params.join(", ");
    let places = match step.anchor() {
        Some(anchor) => state.ops(anchor)?.into_iter().map(|op| state.module.op(op).location()).collect(),
        None => vec![step.location()],
    };
    places.into_iter().for_each(|place| state.diagnose(&remark(place, &message)));
    Ok(())
}
