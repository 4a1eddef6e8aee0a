//! What a step sees: the payload, and what each handle stands for.

use mlirs::pass::{GreedyOptions, GreedyOutcome, Observer, PassRegistry, Patterns, Rewriter};
use mlirs::{Attribute, Diagnostic, InsertionPoint, Module, Op, OpId, Result, SymbolTableCollection, Value, ValueId};

use super::handles::Handles;
use super::{AffineMapParamType, Failure, Kind, OperationType, Outcome, ParamType, Payload, TypeParamType};

pub(super) enum Message {
    /// From a pass that a step runs.
    Text(String),
    Output(String),
    Diagnostic(Diagnostic),
}

/// What the steps of a schedule have for the user, in order.
#[derive(Default)]
pub(super) struct Messages(pub Vec<Message>);

impl Observer for Messages {
    fn print(&mut self, text: &str) {
        self.0.push(Message::Text(text.to_owned()));
    }

    fn output(&mut self, text: &str) {
        self.0.push(Message::Output(text.to_owned()));
    }

    fn diagnose(&mut self, diagnostic: &Diagnostic) {
        self.0.push(Message::Diagnostic(diagnostic.clone()));
    }
}

/// A run of a schedule. The steps are read from a copy, so changing the payload never disturbs them.
pub struct State<'m> {
    pub(super) module: &'m mut Module,
    pub(super) root: OpId,
    pub(super) handles: Handles,
    pub(super) libraries: &'m [Module],
    pub(super) symbols: SymbolTableCollection,
    pub(super) registry: &'m PassRegistry,
    pub(super) messages: Messages,
    /// How many blocks of steps are running.
    pub(super) depth: usize,
    /// How many steps have run, and how many may before the limit is worked out again.
    pub(super) step_count: usize,
    pub(super) step_limit: usize,
}

/// An error at the step that defines `handle`, or that holds it.
fn error_at(handle: Value<'_>, message: impl std::fmt::Display) -> Diagnostic {
    match handle.defining_op() {
        Some(step) => step.error(message),
        None => handle.location().error(message.to_string()),
    }
}

impl State<'_> {
    /// The payload.
    pub fn module(&self) -> &Module {
        self.module
    }

    /// What `handle` stands for now. Erased ops have dropped out, and replaced ones have given way.
    pub fn get(&self, handle: Value<'_>) -> Outcome<Payload> {
        let Some(stored) = self.handles.stored(handle.id()) else {
            return Err(Failure::Definite(error_at(handle, "gives a handle that is used where it has no meaning")));
        };
        self.handles.follow(self.module, stored).map_err(|step| {
            let message = "tracking listener failed to find replacement op during application of this transform op";
            let note = "replacement is required because this handle is used afterwards";
            Failure::Silenceable(step.error(message).with_note(handle.location().position(), note))
        })
    }

    /// The ops of a handle; none if it is of another kind.
    pub fn ops(&self, handle: Value<'_>) -> Outcome<Vec<OpId>> {
        Ok(if let Payload::Ops(ops) = self.get(handle)? { ops } else { Vec::new() })
    }

    /// The values of a handle; none if it is of another kind.
    pub fn values(&self, handle: Value<'_>) -> Outcome<Vec<ValueId>> {
        Ok(if let Payload::Values(values) = self.get(handle)? { values } else { Vec::new() })
    }

    /// The attributes of a parameter; none if it is of another kind.
    pub fn params(&self, handle: Value<'_>) -> Outcome<Vec<Attribute>> {
        Ok(if let Payload::Params(params) = self.get(handle)? { params } else { Vec::new() })
    }

    /// Gives `handle` its meaning. It fails for good if that does not suit its type.
    pub fn set(&mut self, handle: Value<'_>, payload: Payload) -> Outcome {
        let payload =
            self.handles.follow(self.module, &payload).unwrap_or_else(|_| Payload::empty(Kind::of(handle.ty())));
        self.check_type(handle, &payload)?;
        self.handles.bind(self.module, handle.id(), payload);
        Ok(())
    }

    /// As [`set`](Self::set), for ops.
    pub fn set_ops(&mut self, handle: Value<'_>, ops: impl IntoIterator<Item = OpId>) -> Outcome {
        self.set(handle, Payload::Ops(ops.into_iter().collect()))
    }

    fn check_type(&self, handle: Value<'_>, payload: &Payload) -> Outcome {
        let ty = handle.ty();
        let fail = |message: String| Failure::Definite(error_at(handle, message));
        match (payload, Kind::of(ty)) {
            (Payload::Ops(ops), Some(Kind::Ops)) => {
                let Some(wanted) = ty.downcast::<OperationType>().map(OperationType::operation_name) else {
                    return Ok(());
                };
                let other = ops.iter().map(|&op| self.module.op(op)).find(|op| op.name().as_name() != wanted);
                other.map_or(Ok(()), |op| {
                    let wanted = wanted.as_str();
                    Err(fail(format!("incompatible payload operation name: expected {wanted} vs {}", op.name())).on(op))
                })
            }
            (Payload::Params(params), Some(Kind::Params)) => {
                let suits = |param: Attribute| match ty.downcast::<ParamType>() {
                    Some(integers) => param.as_wide_int().is_some() && param.ty() == Some(integers.type_()),
                    None if ty.is::<TypeParamType>() => param.as_type().is_some(),
                    None => !ty.is::<AffineMapParamType>() || param.as_affine_map().is_some(),
                };
                let other = params.iter().find(|&&param| !suits(param));
                other.map_or(Ok(()), |param| Err(fail(format!("gives {param} to a parameter of type '{ty}'"))))
            }
            (Payload::Values(_), Some(Kind::Values)) => Ok(()),
            _ => Err(fail(format!("gives the wrong kind of payload to a value of type '{ty}'"))),
        }
    }

    /// A rewriter just before the payload op `at`, whose changes the handles follow.
    #[track_caller]
    pub fn rewriter(&mut self, at: OpId) -> Rewriter<'_> {
        let location = self.module.op(at).location();
        let mut rewriter = Rewriter::new(self.module, InsertionPoint::Before(at)).with_listener(&mut self.handles);
        rewriter.set_location(location);
        rewriter
    }

    /// Applies `patterns` inside the payload op `target`, with the handles following.
    #[track_caller]
    pub fn apply_patterns(&mut self, target: OpId, patterns: &Patterns, options: &GreedyOptions) -> GreedyOutcome {
        mlirs::pass::apply_patterns_with_listener(self.module, target, patterns, options, &mut self.handles)
    }

    /// Runs `rewrite` on each op of the first operand of `step`, with a rewriter before it. `rewrite` gives ops for
    /// each result of the step, or an error, having left the op as it was, which becomes a silenceable failure.
    pub fn rewrite_each(
        &mut self,
        step: Op<'_>,
        mut rewrite: impl FnMut(&mut Rewriter<'_>, OpId) -> Result<Vec<Vec<OpId>>>,
    ) -> Outcome {
        let mut results = vec![Vec::new(); step.results().len()];
        let mut outcome = Ok(());
        for target in self.ops(step.operand(0))? {
            if self.module.get_op(target).is_none() {
                let message = "consumes a handle pointing to an ancestor payload operation before its descendant";
                return Err(Failure::definite(step, message));
            }
            match rewrite(&mut self.rewriter(target), target) {
                Ok(made) => results.iter_mut().zip(made).for_each(|(all, made)| all.extend(made)),
                Err(reason) => outcome = outcome.and(Err(Failure::refused(step, &reason))),
            }
        }
        step.results().zip(results).try_for_each(|(result, ops)| self.set_ops(result, ops))?;
        outcome
    }

    /// Passes on text for the user, which `mlirs opt` writes to standard output.
    pub fn print(&mut self, text: &str) {
        self.messages.output(text);
    }

    /// Passes on a warning or a remark.
    pub fn diagnose(&mut self, diagnostic: &Diagnostic) {
        self.messages.diagnose(diagnostic);
    }
}

impl std::fmt::Debug for State<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("State").field("root", &self.root).finish_non_exhaustive()
    }
}
