//! Sparse dataflow: one fact for each value, followed only along control flow that can happen, and across calls.

mod control;
mod lattice;

use mlirs_ir::{Attribute, Block, Op, Value, ValueId};

use self::control::Solver;
use self::lattice::{Lattice, Numbering};
use crate::slots::SlotSet;

/// What an op makes of one of its results.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Transfer<F> {
    /// This holds of it.
    Fact(F),
    /// It is the same as another value.
    SameAs(ValueId),
}

/// A forward analysis. [`Dataflow`] handles branches, regions and calls; this says what the other ops do.
pub trait SparseAnalysis {
    /// What is known of a value. Joining facts again and again must soon stop changing them.
    type Fact: Clone + PartialEq;

    /// The fact that holds of any value.
    fn unknown(&self) -> Self::Fact;

    /// A fact that holds where either of two does.
    fn join(&self, left: &Self::Fact, right: &Self::Fact) -> Self::Fact;

    /// What holds of each result of an op with no region; `None` if nothing is known.
    fn transfer(&self, op: Op<'_>, operands: &[Self::Fact]) -> Option<Vec<Transfer<Self::Fact>>>;

    /// The constant that a fact implies, which may decide a branch.
    fn constant(&self, _fact: &Self::Fact) -> Option<Attribute> {
        None
    }
}

/// The outcome of an analysis. It is a snapshot, and knows nothing of newer values.
pub struct Dataflow<F> {
    values: Numbering,
    facts: Vec<Option<F>>,
    blocks: Numbering,
    reachable: SlotSet,
}

impl<F: Clone + PartialEq> Dataflow<F> {
    /// Analyses everything inside `root`.
    pub fn solve<A: SparseAnalysis<Fact = F>>(analysis: &A, root: Op<'_>) -> Self {
        let Solver { lattice: Lattice { values, facts, .. }, blocks, reachable, .. } = Solver::solve(analysis, root);
        Self { values, facts, blocks, reachable }
    }

    /// What holds of a value; `None` if it is never computed.
    pub fn fact(&self, value: Value<'_>) -> Option<&F> {
        self.facts.get(self.values.get(value.arena().index(), value.slot(), value.id().stamp())?)?.as_ref()
    }

    /// Whether control can reach a block.
    pub fn is_reachable(&self, block: Block<'_>) -> bool {
        self.blocks
            .get(block.arena().index(), block.slot(), block.id().stamp())
            .is_some_and(|number| self.reachable.contains(number))
    }
}

impl<F> std::fmt::Debug for Dataflow<F> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Dataflow").finish_non_exhaustive()
    }
}
