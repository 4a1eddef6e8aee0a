//! The order of a nest's loops, and which of them takes several rounds at once.

use mlirs::Type;

use super::nest::{Extent, Nest, byte_size};
use crate::formula::{FUNCTION_COST, Term, divides_integers};

/// The narrowest register, and how many of those make the widest. Plans are the same for any processor.
const REGISTER_BYTES: i64 = 16;
const WIDEST_REGISTER: i64 = 4;
const MAX_LANES: i64 = 64;
/// How many rounds of a loop share what they load, in a nest that reuses its inputs.
pub(super) const JAMMED_ROUNDS: i64 = 4;
/// How many rounds of the loop inside the vector loop pass over the same cache lines.
const TILE_ROUNDS: i64 = 32;
/// A shorter reduction keeps its order.
const MIN_FOLDED_ROUNDS: i64 = 16;

/// A set of loops, by their positions.
pub(super) type Loops = u64;
/// Stands in a set of loops for the value that the destination had.
pub(super) const CARRIED: Loops = 1 << 63;

pub(super) struct Plan {
    /// The positions of the loops, outermost first.
    pub order: Vec<usize>,
    /// The loop whose rounds are the lanes of vectors.
    pub vector: Option<usize>,
    /// The lanes of the narrowest register, and those of a vector that keeps the processor busy.
    pub lanes: (i64, i64),
    /// The parallel loop that has been moved inside the vector loop.
    pub tiled: Option<usize>,
    /// Whether several rounds of that loop are done side by side.
    pub is_jammed: bool,
    /// For each term, the loops that it varies with. None if it is not needed.
    pub varies: Vec<Option<Loops>>,
}

impl Plan {
    pub fn of(nest: &Nest) -> Self {
        let varies = variations(nest);
        let order = (0..nest.sizes.len()).collect();
        let mut plan = Self { order, vector: None, lanes: (1, 1), tiled: None, is_jammed: false, varies };
        let Some((vector, lanes)) = vector_loop(nest).and_then(|at| Some((at, plan.register_lanes(nest, at)?))) else {
            return plan;
        };
        let is_fixed = nest.sizes[vector].fixed().is_some();
        // A sum waits for the one before it, so it needs two at a time.
        let mut registers = if is_fixed && nest.has_reductions() && nest.cost() < FUNCTION_COST { 2 } else { 1 };
        if let Some(outer) = vector.checked_sub(1).filter(|_| vector < nest.parallel_count) {
            let inputs = || nest.inputs().iter().map(|input| [input.strides[outer], input.strides[vector]]);
            let transposes = inputs().any(|[outer, inner]| outer == Extent::ONE && is_strided(inner));
            let is_reused = |input: &super::nest::Access| {
                let moves = |position: usize| input.strides[position] != Extent::ZERO;
                !moves(outer) && moves(vector) && (nest.parallel_count..nest.sizes.len()).any(moves)
            };
            plan.is_jammed = nest.inputs().iter().any(is_reused) && nest.cost() < FUNCTION_COST;
            if transposes || plan.is_jammed {
                registers = 1;
                plan.order.swap(outer, vector);
                plan.tiled = Some(outer);
            }
        }
        plan.vector = Some(vector);
        plan.lanes = (lanes, (lanes * WIDEST_REGISTER * registers).min(MAX_LANES));
        plan
    }

    /// A number of rounds of this loop that a task should have a multiple of.
    pub fn unit(&self, position: usize) -> i64 {
        match Some(position) {
            given if given == self.vector => self.lanes.1,
            given if given == self.tiled => TILE_ROUNDS,
            _ => 1,
        }
    }

    /// How many of the widest values that vary with a loop fit in a register, if they can all be vectors.
    fn register_lanes(&self, nest: &Nest, position: usize) -> Option<i64> {
        let mut widest = 1;
        let mut has_gather = false;
        let mut types: Vec<Type> = nest.accesses[..nest.results.len()].iter().map(|access| access.element).collect();
        for (id, (term, ty)) in nest.formula.terms().iter().enumerate() {
            if self.varies[id].is_none_or(|loops| loops & 1 << position == 0) {
                continue;
            }
            if let Term::Apply(operation) = term {
                ["Elementwise", "Vectorizable"].iter().all(|name| operation.name.implements(name)).then_some(())?;
            }
            has_gather |= matches!(term, Term::Gather { .. });
            types.push(*ty);
            types.extend(nest.formula.operands(id).iter().map(|&operand| nest.formula.ty(operand)));
        }
        for ty in types {
            match ty {
                Type::I1 | Type::I8 | Type::I16 | Type::I32 | Type::I64 | Type::F32 | Type::F64 => {
                    widest = widest.max(byte_size(ty))
                }
                // Halves are computed as `f32`.
                Type::INDEX | Type::F16 | Type::BF16 => widest = widest.max(4),
                _ => return None,
            }
        }
        // Loading lane by lane pays only where there is much to compute.
        (!has_gather || nest.cost() >= 2 * FUNCTION_COST).then_some(REGISTER_BYTES / widest)
    }
}

fn is_strided(stride: Extent) -> bool {
    stride != Extent::ZERO && stride != Extent::ONE
}

/// The innermost parallel loop, unless the inputs lie along the innermost reduction and that may be reordered.
fn vector_loop(nest: &Nest) -> Option<usize> {
    let strided_inputs =
        |position: usize| nest.inputs().iter().filter(|input| is_strided(input.strides[position])).count();
    let parallel = nest.parallel_count.checked_sub(1).filter(|&position| nest.sizes[position].assumed() >= 4);
    let reduction = nest.sizes.len().checked_sub(1).filter(|&position| {
        nest.has_reductions() && nest.sizes[position].assumed() >= MIN_FOLDED_ROUNDS && nest.as_fold().is_some()
    });
    match (parallel, reduction) {
        (Some(parallel), Some(reduction)) if strided_inputs(reduction) < strided_inputs(parallel) => Some(reduction),
        _ => parallel.or(reduction),
    }
}

fn variations(nest: &Nest) -> Vec<Option<Loops>> {
    let set =
        |has: &dyn Fn(usize) -> bool| (0..nest.sizes.len()).filter(|&at| has(at)).fold(0, |set, at| set | 1 << at);
    // What may trap must not leave a loop that may have no rounds.
    let unsure: Loops = set(&|position| nest.sizes[position].fixed().is_none());
    let is_needed = nest.needed();
    let mut varies: Vec<Option<Loops>> = Vec::new();
    for (id, (term, _)) in nest.formula.terms().iter().enumerate() {
        let own = match *term {
            Term::Counter(position) => 1 << position,
            Term::Element(access) if access < nest.results.len() => set(&|_| true) | CARRIED,
            Term::Element(access) => set(&|position| nest.accesses[access].strides[position] != Extent::ZERO),
            Term::Gather { .. } => unsure,
            Term::Apply(ref operation) if divides_integers(operation.name) => unsure,
            _ => 0,
        };
        let operands = nest.formula.operands(id).iter().filter_map(|&operand| varies[operand]);
        varies.push(is_needed[id].then(|| operands.fold(own, |all, loops| all | loops)));
    }
    varies
}
