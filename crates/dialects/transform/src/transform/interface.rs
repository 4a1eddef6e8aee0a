//! How an op becomes a step of a schedule, or the name of a set of patterns.

use mlirs::pass::{Effect, EffectKind, MemoryEffectOpInterface, Patterns};
use mlirs::{AsOp, Attached, Attribute, Dictionary, Op, OpName, Value};

use super::{AlternativesOp, BufferizeToAllocationOp, CONSUMED, ForeachOp, IncludeOp, Outcome, SequenceOp, State};

/// What a step does to the payload and to its handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// It only looks. If it has results and none is used, it can be erased.
    Reads,
    /// It changes the payload through the rewriter, or prints, and its handles stay valid.
    Modifies,
    /// It may erase the ops of its first operand. That handle, and every other to those ops or to what they hold, can
    /// no longer be used.
    Consumes,
}

type Apply = dyn Fn(Op<'_>, &mut State<'_>) -> Outcome + Send + Sync;

mlirs::hook_kind! {
    pub(super) Application("transform") = Apply;
    Accesses("transform access") = Access;
    pub(super) PatternSet("set of patterns") = dyn Fn(Op<'_>, &mut Patterns) + Send + Sync;
}

/// Lets schedules use a kind of op, of any dialect. Both methods follow the rules of [`OpName::attach_hook`].
pub trait AttachTransform {
    /// Makes it a step. `apply` is given the op, and sets its results in the state; those that it leaves are empty.
    fn attach_transform(
        self,
        access: Access,
        apply: impl Fn(Op<'_>, &mut State<'_>) -> Outcome + Send + Sync + 'static,
    );

    /// Lets it stand in `transform.apply_patterns`, for the patterns that `populate` adds.
    fn attach_pattern_set(self, populate: impl Fn(Op<'_>, &mut Patterns) + Send + Sync + 'static);
}

impl AttachTransform for OpName {
    #[track_caller]
    fn attach_transform(
        self,
        access: Access,
        apply: impl Fn(Op<'_>, &mut State<'_>) -> Outcome + Send + Sync + 'static,
    ) {
        self.attach_hook::<Application>(Attached::new(apply));
        self.attach_hook::<Accesses>(Attached::new(access));
        if access == Access::Reads {
            self.attach::<dyn MemoryEffectOpInterface>(|op| Box::new(Reader(op)));
        }
    }

    #[track_caller]
    fn attach_pattern_set(self, populate: impl Fn(Op<'_>, &mut Patterns) + Send + Sync + 'static) {
        self.attach_hook::<PatternSet>(Attached::new(populate));
    }
}

/// Each handle is a thing of its own, since it can be consumed, so equal steps are never merged.
struct Reader<'a>(Op<'a>);

impl<'a> AsOp<'a> for Reader<'a> {
    fn as_op(&self) -> Op<'a> {
        self.0
    }
}

impl<'a> MemoryEffectOpInterface<'a> for Reader<'a> {
    fn effects(&self, report: &mut dyn FnMut(Effect<'a>)) {
        // Any other step with no result is there for its failure.
        let is_remark = self.0.is::<super::EmitRemarkAtOp>() || self.0.is::<super::EmitParamAsRemarkOp>();
        report(Effect::new(
            if self.0.results().is_empty() && !is_remark { EffectKind::Write } else { EffectKind::Read },
            None,
        ));
        for result in self.0.results() {
            report(Effect::new(EffectKind::Allocate, Some(result)));
            report(Effect::new(EffectKind::Write, Some(result)));
        }
    }
}

pub(super) fn access(step: Op<'_>) -> Option<Access> {
    step.context().op_hook::<Accesses>(step.name()).map(|access| ***access)
}

/// Whether an argument of a named sequence has the attribute `mark`.
pub(super) fn is_marked(sequence: Op<'_>, argument: usize, mark: &str) -> bool {
    let all = sequence.attribute("arg_attrs").and_then(Attribute::as_array).unwrap_or_default();
    all.get(argument).and_then(|marks| marks.downcast::<Dictionary>()).is_some_and(|marks| marks.get(mark).is_some())
}

/// Whether `step` uses up the handle that is its operand at this position.
pub(super) fn consumes(step: Op<'_>, operand: usize) -> bool {
    if step.is::<SequenceOp>() || step.is::<ForeachOp>() {
        return step.regions().next().and_then(|body| body.arguments().get(operand)).is_some_and(is_consumed);
    }
    if step.is::<IncludeOp>() {
        let callee = step.attribute("target").and_then(|target| step.lookup_symbol(target));
        return callee.is_some_and(|callee| is_marked(callee, operand, CONSUMED));
    }
    if step.is::<BufferizeToAllocationOp>() && step.attribute("bufferize_destination_only").is_some() {
        return false;
    }
    operand == 0 && (step.is::<AlternativesOp>() || access(step) == Some(Access::Consumes))
}

/// Whether a step uses up `handle`.
pub(super) fn is_consumed(handle: Value<'_>) -> bool {
    handle.uses().any(|operand| consumes(operand.user(), operand.index()))
}
