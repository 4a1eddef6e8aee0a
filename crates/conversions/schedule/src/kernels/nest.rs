//! A structured op on buffers as plain data. Ops with equal nests share their code.

use mlirs::dialects::arith;
use mlirs::{OpName, Type};

use crate::formula::{Formula, Operation, Term, TermId, cost_of};

/// What a size that is not known is taken to be, when work is weighed.
const ASSUMED_SIZE: i64 = 256;

/// A size or a stride.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Extent {
    Fixed(i64),
    Argument(usize),
}

impl Extent {
    pub const ZERO: Self = Self::Fixed(0);
    pub const ONE: Self = Self::Fixed(1);

    pub fn fixed(self) -> Option<i64> {
        if let Self::Fixed(number) = self { Some(number) } else { None }
    }

    pub fn assumed(self) -> i64 {
        self.fixed().unwrap_or(ASSUMED_SIZE)
    }
}

/// The elements of an operand, as the loops pass over them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Access {
    /// The argument that holds the address of the first.
    pub address: usize,
    pub element: Type,
    /// How many elements a round of each loop moves it on.
    pub strides: Vec<Extent>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Nest {
    /// The size of each loop: the parallel ones in the order of the destination's dimensions, then the reductions.
    pub sizes: Vec<Extent>,
    pub parallel_count: usize,
    /// The destinations, then the inputs.
    pub accesses: Vec<Access>,
    pub formula: Formula,
    /// What a round gives each destination.
    pub results: Vec<TermId>,
    /// What the only destination is taken to be filled with at first.
    pub start: Option<TermId>,
    pub arguments: Vec<Type>,
}

/// A body that is `destination = operation(destination, term)`, where neither order nor grouping matters.
pub(super) struct Fold<'n> {
    pub operation: &'n Operation,
    pub term: TermId,
    pub neutral: Neutral,
}

/// What a partial result can start from without changing the whole.
#[derive(Clone, Copy)]
pub(super) enum Neutral {
    Zero,
    One,
    /// Any of the values that are folded.
    Member,
}

impl Nest {
    pub fn has_reductions(&self) -> bool {
        self.parallel_count < self.sizes.len()
    }

    pub fn inputs(&self) -> &[Access] {
        &self.accesses[self.results.len()..]
    }

    /// For each term, whether a round needs it.
    pub fn needed(&self) -> Vec<bool> {
        self.formula.needed_by(self.results.iter().copied().chain(self.start))
    }

    /// Roughly how long the arithmetic of one round takes.
    pub fn cost(&self) -> usize {
        let cost = |(term, _): &(Term, Type)| match term {
            Term::Apply(operation) => cost_of(operation.name),
            Term::Gather { .. } => 4,
            _ => 0,
        };
        self.formula.terms().iter().map(cost).sum()
    }

    /// Roughly how long the loops from this position inwards take.
    pub fn work_from(&self, position: usize) -> i64 {
        let round = (self.cost() + self.accesses.len()) as i64;
        self.sizes[position..].iter().fold(round, |work, size| work.saturating_mul(size.assumed()))
    }

    pub fn as_fold(&self) -> Option<Fold<'_>> {
        let &[result] = &self.results[..] else { return None };
        let Term::Apply(operation) = self.formula.term(result) else { return None };
        let is_carried = |id: TermId| *self.formula.term(id) == Term::Element(0);
        let term = match operation.operands[..] {
            [carried, term] | [term, carried] if is_carried(carried) => term,
            _ => return None,
        };
        let is_needed = self.formula.needed_by([term]);
        if (0..is_needed.len()).any(|id| is_needed[id] && is_carried(id)) {
            return None;
        }
        Some(Fold { operation, term, neutral: neutral_of(operation.name)? })
    }

    /// Whether it is a product of matrices of `f32` or `f64`, in any layout, with any batches and windows.
    pub fn is_contraction(&self) -> bool {
        let [result, left, right] = &self.accesses[..] else { return false };
        let Some(fold) = self.as_fold().filter(|fold| fold.operation.name == arith::AddFOp::op_name()) else {
            return false;
        };
        let Term::Apply(product) = self.formula.term(fold.term) else { return false };
        let has_factor = |access| product.operands.iter().any(|&id| *self.formula.term(id) == Term::Element(access));
        let has_own_loop = |own: &Access, other: &Access| {
            (0..self.parallel_count).any(|at| own.strides[at] != Extent::ZERO && other.strides[at] == Extent::ZERO)
        };
        matches!(result.element, Type::F32 | Type::F64)
            && self.has_reductions()
            && product.name == arith::MulFOp::op_name()
            && has_factor(1)
            && has_factor(2)
            && has_own_loop(left, right)
            && has_own_loop(right, left)
    }
}

fn neutral_of(name: OpName) -> Option<Neutral> {
    use arith::*;
    let sums = [AddFOp::op_name(), AddIOp::op_name(), XOrIOp::op_name()];
    let products = [MulFOp::op_name(), MulIOp::op_name()];
    let floats = [MaximumFOp::op_name(), MinimumFOp::op_name(), MaxNumFOp::op_name(), MinNumFOp::op_name()];
    let integers = [MaxSIOp::op_name(), MinSIOp::op_name(), MaxUIOp::op_name(), MinUIOp::op_name()];
    let bits = [AndIOp::op_name(), OrIOp::op_name()];
    match name {
        _ if sums.contains(&name) => Some(Neutral::Zero),
        _ if products.contains(&name) => Some(Neutral::One),
        _ if floats.contains(&name) || integers.contains(&name) || bits.contains(&name) => Some(Neutral::Member),
        _ => None,
    }
}

/// The type as which memory holds an element, if a kernel can load it.
pub(super) fn stored_type(element: Type) -> Option<Type> {
    match element {
        Type::I1 => Some(Type::I8),
        Type::INDEX => Some(Type::I64),
        Type::I8 | Type::I16 | Type::I32 | Type::I64 | Type::F16 | Type::BF16 | Type::F32 | Type::F64 => Some(element),
        _ => None,
    }
}

/// The bytes of an element that a kernel can load.
pub(super) fn byte_size(element: Type) -> i64 {
    i64::from(stored_type(element).and_then(Type::bit_width).unwrap_or(8) / 8)
}
