//! Running steps, and blocks of them.

use mlirs::{Attribute, Block, Op};

use super::handles::Consumption;
use super::interface::{Application, access, consumes};
use super::{
    Failure, FailurePropagationMode, FuseIntoContainingOp, Kind, NamedSequenceOp, Outcome, Payload, SILENCE_TRACKING,
    State,
};

/// The most blocks of steps that run inside one another.
const MAX_DEPTH: usize = 512;

// Sequences that each include the next twice would take exponential time, so the steps that run are counted.
const BASE_STEPS: usize = 1 << 17;
/// How often each step may run for each op of the payload, on top of that.
const RUNS_PER_OP: usize = 256;

impl<'m> State<'m> {
    /// Runs the steps of `block`, and gives what it yields.
    pub(super) fn run_block(
        &mut self,
        block: Block<'_>,
        arguments: Vec<Payload>,
        mode: FailurePropagationMode,
    ) -> Outcome<Vec<Payload>> {
        if let Some(owner) = block.parent().filter(|_| self.depth == MAX_DEPTH) {
            return Err(Failure::definite(owner, format_args!("runs deeper than the limit of {MAX_DEPTH} sequences")));
        }
        self.depth += 1;
        let outcome = self.run_steps(block, arguments, mode);
        self.depth -= 1;
        block.arguments().chain(block.ops().flat_map(Op::results)).for_each(|value| self.handles.release(value.id()));
        outcome
    }

    fn run_steps(
        &mut self,
        block: Block<'_>,
        arguments: Vec<Payload>,
        mode: FailurePropagationMode,
    ) -> Outcome<Vec<Payload>> {
        block.arguments().zip(arguments).try_for_each(|(argument, payload)| self.set(argument, payload))?;
        for step in block.ops() {
            self.check_operands(step)?;
            if step.is_terminator() {
                return step.operands().map(|operand| self.get(operand)).collect();
            }
            let outcome = self.run_step(step);
            for result in step.results() {
                if !self.handles.is_bound(result.id()) {
                    self.handles.bind(self.module, result.id(), Payload::empty(Kind::of(result.ty())));
                }
            }
            match outcome {
                Err(Failure::Silenceable(_)) if mode == FailurePropagationMode::Suppress => {}
                outcome => outcome?,
            }
        }
        Ok(Vec::new())
    }

    fn check_operands(&self, step: Op<'_>) -> Outcome {
        for handle in step.operands() {
            let Some(consumption) = self.handles.consumption(handle.id()) else { continue };
            let cause = format!(
                "invalidated by this transform op that consumes its operand #{} and invalidates all handles to payload \
                 IR entities associated with this operand and entities nested in them",
                consumption.operand
            );
            let mut error = step
                .error("uses a handle invalidated by a previously executed transform op")
                .with_note(handle.location().position(), "handle to invalidated ops")
                .with_note(consumption.step.position(), cause);
            if let Some(shared) = consumption.shared {
                error = error.with_note(shared.position(), "nested payload op");
            }
            return Err(Failure::Definite(error));
        }
        Ok(())
    }

    fn count_step(&mut self, step: Op<'_>) -> Outcome {
        self.step_count += 1;
        if self.step_count > self.step_limit {
            // The payload may have grown.
            let schedules = self.libraries.iter().chain([step.module()]).flat_map(|module| module.walk());
            let steps = schedules.filter(|&op| access(op).is_some()).count();
            let ops = self.module.walk().filter(|op| op.name().namespace() != super::DIALECT.name()).count();
            self.step_limit = steps.saturating_mul(ops).saturating_mul(RUNS_PER_OP).saturating_add(BASE_STEPS);
        }
        if self.step_count > self.step_limit {
            return Err(Failure::definite(step, format_args!("exceeds the limit of {} steps", self.step_limit)));
        }
        Ok(())
    }

    fn run_step(&mut self, step: Op<'_>) -> Outcome {
        self.count_step(step)?;
        let Some(apply) = step.context().op_hook::<Application>(step.name()) else {
            return Err(Failure::definite(step, "cannot run: no extension has attached a transform to it"));
        };
        for (operand, handle) in step.operands().enumerate() {
            if Kind::of(handle.ty()) == Some(Kind::Params) || !consumes(step, operand) {
                continue;
            }
            let mut payload = self.get(handle)?;
            let length = payload.len();
            payload.deduplicate();
            if payload.len() < length && !step.is::<FuseIntoContainingOp>() {
                let message = format_args!(
                    "a handle passed as operand #{operand} and consumed by this operation points to a payload entity \
                     more than once"
                );
                return Err(Failure::silenceable(step, message));
            }
            let consumption = Consumption { step: step.location(), operand, shared: None };
            self.handles.consume(self.module, handle.id(), &payload, consumption);
        }
        self.handles.step = step.attribute(SILENCE_TRACKING).is_none().then(|| step.location());
        apply(step, self)
    }

    /// The body of the named sequence to which `step` refers. A declaration is looked up in the libraries.
    pub(super) fn body_of<'a>(&mut self, step: Op<'a>, symbol: Attribute) -> Outcome<Block<'a>>
    where
        'm: 'a,
    {
        let unresolved = || Failure::definite(step, format_args!("unresolved external named sequence {symbol}"));
        let declared = self.symbols.lookup(step, symbol).and_then(Op::downcast::<NamedSequenceOp>);
        let declared = declared.ok_or_else(unresolved)?;
        if let Some(body) = declared.body().entry_block() {
            return Ok(body);
        }
        let name = Attribute::symbol_ref(declared.sym_name());
        for library in self.libraries {
            let found = self.symbols.lookup_in(library.root(), name).and_then(Op::downcast::<NamedSequenceOp>);
            let Some((found, body)) = found.and_then(|found| Some((found, found.body().entry_block()?))) else {
                continue;
            };
            if found.function_type() != declared.function_type() {
                let error = declared.error("external definition has a mismatching signature");
                return Err(Failure::Definite(error.with_note(found.location().position(), "the definition")));
            }
            return Ok(body);
        }
        Err(unresolved())
    }
}
