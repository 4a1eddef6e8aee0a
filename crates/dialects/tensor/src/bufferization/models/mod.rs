//! How the ops of the built-in dialects are bufferized.

pub(super) mod arith;
pub(super) mod control;
#[cfg(feature = "linalg")]
pub(super) mod filled;
pub(super) mod functions;
pub(super) mod own;
pub(super) mod tensor;
#[cfg(feature = "vector")]
pub(super) mod vector;

use mlirs::{BranchOpInterface, Build, Op, OpId, OpState, Result, Type, Value, ValueId};

pub(super) use self::arith::Globals;
use super::bufferizable::{Aliasing, Bufferizable, OperandUse};
use super::one_shot::{Analysis, BufferTypes, Bufferizer};
use mlirs::interfaces::destination_style::{DestinationStyleOpInterface, tied_init};
use mlirs::interfaces::structured::{LoopNest, is_structured, reads_operand};
use mlirs::support::rewrite::take_regions;

/// A model made of functions, for an op with nothing else to say.
struct Plain {
    uses: fn(Op<'_>, usize) -> OperandUse,
    ty: fn(Value<'_>, &BufferTypes<'_>) -> Result<Type>,
    rewrite: fn(&mut Bufferizer<'_>, OpId) -> Result,
}

impl Bufferizable for Plain {
    fn operand_use(&self, op: Op<'_>, operand: usize, _: &Analysis<'_>) -> OperandUse {
        (self.uses)(op, operand)
    }

    fn buffer_type(&self, value: Value<'_>, types: &BufferTypes<'_>) -> Result<Type> {
        (self.ty)(value, types)
    }

    fn bufferize(&self, bufferizer: &mut Bufferizer<'_>, op: OpId) -> Result {
        (self.rewrite)(bufferizer, op)
    }
}

#[track_caller]
fn typed<'a, T: mlirs::OpView<'a>>(op: Op<'a>) -> T {
    op.downcast().expect("a model is asked only about its own kind of op")
}

fn only_reads(_: Op<'_>, _: usize) -> OperandUse {
    OperandUse::new(true, false)
}

fn ignores_elements(_: Op<'_>, _: usize) -> OperandUse {
    OperandUse::new(false, false)
}

fn passes_on(op: Op<'_>, _: usize) -> OperandUse {
    OperandUse::new(false, false).aliased_by(op.result(0), Aliasing::Equivalent)
}

/// Reads the operand, and writes it if it is a destination.
fn updates_destination(op: Op<'_>, operand: usize) -> OperandUse {
    match op.interface::<dyn DestinationStyleOpInterface>().and_then(|style| style.tied_result(operand)) {
        Some(result) => OperandUse::new(true, true).aliased_by(result, Aliasing::Equivalent),
        None => OperandUse::new(true, false),
    }
}

fn fresh_type(value: Value<'_>, types: &BufferTypes<'_>) -> Result<Type> {
    types.fresh(value)
}

fn destination_type(value: Value<'_>, types: &BufferTypes<'_>) -> Result<Type> {
    tied_init(value).map_or_else(|| types.unknown(value), |init| types.of(init))
}

/// Replaces `old` with the one result of `new`.
fn replace_by(b: &mut Bufferizer<'_>, old: OpId, new: OpId) -> Result {
    let result = b.result(new);
    b.replace(old, &[result])
}

/// The [`Bufferizer::buffer`] of each operand.
fn operand_buffers(b: &mut Bufferizer<'_>, op: OpId) -> Result<Vec<ValueId>> {
    b.op(op).operands().ids().into_iter().map(|operand| b.buffer(operand)).collect()
}

/// Makes the same op on buffers. Its destinations take the place of its results.
fn remake_on_buffers(b: &mut Bufferizer<'_>, id: OpId) -> Result {
    let op = b.op(id);
    if op.operands().types().any(|ty| ty.is_memref()) && is_structured(op) {
        return Err(op.location().error("op does not have pure tensor semantics"));
    }
    let style = op.interface::<dyn DestinationStyleOpInterface>();
    let tied = |at| style.as_ref().and_then(|style| style.tied_operand(at));
    let inits: Option<Vec<usize>> = (0..op.results().len()).map(tied).collect();
    drop(style);
    let inits = inits.ok_or_else(|| op.error("cannot be bufferized, since a result has no destination"))?;
    let mut state = OpState::from_op(op);
    state.operands = operand_buffers(b, id)?.into();
    state.result_types.clear();
    let new = b.create(&state);
    take_regions(b, id, new);
    b.replace(id, &inits.into_iter().map(|init| state.operands[init]).collect::<Vec<_>>())
}

/// The model of every op in destination style that has no other.
pub(super) struct DestinationStyle;

impl Bufferizable for DestinationStyle {
    fn operand_use(&self, op: Op<'_>, operand: usize, _: &Analysis<'_>) -> OperandUse {
        let mut found = updates_destination(op, operand);
        if is_structured(op) && !reads_operand(op, operand) {
            // The elements that the loops miss keep their values.
            let covers = |nest: LoopNest| nest.maps[operand].is_projected_permutation(true);
            found.reads = found.writes && !LoopNest::of(op).is_some_and(covers);
        }
        found
    }

    fn is_elementwise(&self, op: Op<'_>, operands: [usize; 2]) -> bool {
        LoopNest::of(op)
            .is_some_and(|nest| nest.is_parallel() && operands.iter().all(|&at| nest.maps[at].is_identity()))
    }

    fn bufferize(&self, b: &mut Bufferizer<'_>, op: OpId) -> Result {
        remake_on_buffers(b, op)
    }
}

/// The model of every branch. The op that holds it gives it buffers.
pub(super) struct Branch;

impl Bufferizable for Branch {
    fn operand_use(&self, op: Op<'_>, operand: usize, _: &Analysis<'_>) -> OperandUse {
        let argument = op.interface::<dyn BranchOpInterface>().and_then(|branch| {
            op.successors().enumerate().find_map(|(index, successor)| {
                let passed = branch.successor_operands(index);
                let range = passed.forwarded.range();
                range.contains(&operand).then(|| successor.argument(passed.produced + operand - range.start))
            })
        });
        argument.map_or_else(
            || OperandUse::unknown(op),
            |it| OperandUse::default().aliased_by(it, Aliasing::MaybeEquivalent),
        )
    }

    fn bufferize(&self, _: &mut Bufferizer<'_>, _: OpId) -> Result {
        Ok(())
    }
}

/// The buffer type of an argument of a block that branches lead to.
fn branch_target_type(argument: Value<'_>, types: &BufferTypes<'_>) -> Result<Type> {
    let incoming = argument.block().into_iter().flat_map(|block| block.uses()).filter_map(|edge| {
        let passed = edge.user().interface::<dyn BranchOpInterface>()?.successor_operands(edge.index());
        passed.forwarded.get(argument.index().checked_sub(passed.produced)?)
    });
    types.join(argument, incoming, "incoming operands of block argument have")
}
