//! About how long ops take, and whether they may run on any thread, in any order.

use hashbrown::{HashMap, HashSet};
use mlirs::dialects::{func, math, memref, scf};
use mlirs::pass::{EffectKind, effects_of};
use mlirs::{Op, OpId, Region, SymbolTable};

use super::{is_control_flow, ranges};

/// What a loop is taken to repeat if its bounds are not constants.
pub(super) const UNKNOWN_TRIP_COUNT: u64 = 64;
/// What is taken for the elements of a buffer whose size is not known.
const UNKNOWN_ELEMENT_COUNT: u64 = 4096;
const LANES_PER_INSTRUCTION: u64 = 8;
const MATH_WORK: u64 = 12;
const MAX_CALL_DEPTH: usize = 16;

/// On a declared function: it touches only the buffers that it is given, so threads may call it at once.
const REENTRANT: &str = "mlirs.reentrant";

/// Work is `None` where there is an effect whose order can be seen, or that is unknown.
#[derive(Default)]
pub(super) struct Estimator {
    functions: HashMap<OpId, Option<u64>>,
    rounds: HashMap<OpId, Option<u64>>,
    call_depth: usize,
}

impl Estimator {
    /// To be called once loops have been erased.
    pub(super) fn forget_loops(&mut self) {
        self.rounds = HashMap::new();
    }

    /// The work of running each region of `op` once.
    pub(super) fn of_round(&mut self, op: Op<'_>, table: &SymbolTable) -> Option<u64> {
        if let Some(&known) = self.rounds.get(&op.id()) {
            return known;
        }
        let mut inside = op.regions().flat_map(Region::ops);
        let work = inside.try_fold(0u64, |sum, nested| Some(sum.saturating_add(self.of_op(nested, table)?)));
        self.rounds.insert(op.id(), work);
        work
    }

    fn of_op(&mut self, op: Op<'_>, table: &SymbolTable) -> Option<u64> {
        if let Some(call) = op.downcast::<func::CallOp>() {
            return self.of_call(call, table);
        }
        if op.has_regions() {
            if !is_control_flow(op) {
                return None;
            }
            let counts = ranges(op).into_iter().flatten().map(|range| range.trip_count(op));
            let counts = counts.chain(op.is::<scf::WhileOp>().then_some(None));
            let round = self.of_round(op, table)?;
            return Some(counts.fold(round, |work, count| work.saturating_mul(count.unwrap_or(UNKNOWN_TRIP_COUNT))));
        }
        if op.flags().is_constant || op.is::<memref::PrefetchOp>() {
            return Some(0);
        }
        // Its result, and the rounding of a sum, show which thread came first.
        if op.is::<memref::AtomicRMWOp>() {
            return None;
        }
        if effects_of(op)?.iter().any(|effect| effect.value.is_none() && effect.kind == EffectKind::Write) {
            return None;
        }
        if op.is::<memref::CopyOp>() {
            return Some(buffer_elements(op) / LANES_PER_INSTRUCTION + 1);
        }
        let vectors = op.operands().types().chain(op.results().types()).filter(|ty| ty.is_vector());
        let lanes = vectors.filter_map(|ty| ty.element_count()).max().unwrap_or(1) as u64;
        let each = if op.name().namespace() == math::DIALECT.name() { MATH_WORK } else { 1 };
        Some(lanes.div_ceil(LANES_PER_INSTRUCTION).saturating_mul(each))
    }

    fn of_call(&mut self, call: func::CallOp<'_>, table: &SymbolTable) -> Option<u64> {
        let callee = call.module().op(table.get(call.callee())?);
        if callee.region(0).is_empty() {
            return callee.attribute(REENTRANT).map(|_| buffer_elements(*call).max(UNKNOWN_ELEMENT_COUNT));
        }
        if let Some(&known) = self.functions.get(&callee.id()) {
            return known;
        }
        if self.call_depth == MAX_CALL_DEPTH {
            return None;
        }
        // What a recursive call does is what the rest of the function does, but the functions on its way back would be
        // judged before that is known.
        self.functions.insert(callee.id(), None);
        self.call_depth += 1;
        let work = self.of_round(callee, table);
        self.call_depth -= 1;
        self.functions.insert(callee.id(), work);
        work
    }
}

/// How many elements the largest buffer among the operands has.
fn buffer_elements(op: Op<'_>) -> u64 {
    let buffers = op.operands().types().filter(|ty| ty.is_memref());
    buffers.map(|ty| ty.element_count().map_or(UNKNOWN_ELEMENT_COUNT, |count| count as u64)).max().unwrap_or(0)
}

/// Whether the iterations of a loop store to the same element. That is a race, but one that running in order forgives.
pub(super) fn stores_to_one_place(parallel: Op<'_>) -> bool {
    let blocks: HashSet<_> = parallel.walk().flat_map(Op::regions).flat_map(Region::blocks).map(Some).collect();
    parallel.walk().filter(|op| op.is::<memref::StoreOp>()).any(|store| {
        store.operands().skip(1).all(|operand| {
            !blocks.contains(&operand.block()) || operand.defining_op().is_some_and(|op| op.flags().is_constant)
        })
    })
}
