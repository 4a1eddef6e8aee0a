//! Deciding which producers are computed inside their users.

use hashbrown::{HashMap, HashSet};
use mlirs::dialects::func;
use mlirs::interfaces::destination_style::DestinationStyleOpInterface;
use mlirs::interfaces::structured::{is_structured, reads_operand};
use mlirs::{Block, CallOpInterface, Op, OpId, Use};

use super::facts::{Facts, Subscripts, overwrites, reads_once};

/// How many ops that are not cheap one fused op may take in.
const MAX_FUSED_OPS: usize = 400;

/// Where the elements of an inlined producer are computed.
#[derive(Clone)]
struct Home {
    /// The op, and the element that a round of it needs, if that computes each element only once in all.
    sole: Option<(OpId, Subscripts)>,
    is_in_contraction: bool,
}

struct Analysis<'f> {
    facts: &'f Facts,
    homes: HashMap<OpId, Home>,
    /// How many ops that may update a tensor in place follow each op of the block.
    updates_after: HashMap<OpId, usize>,
}

/// The producers of `block` that need no tensor of their own.
pub(super) fn inlined_ops(block: Block<'_>, facts: &Facts) -> HashSet<OpId> {
    let mut analysis = Analysis { facts, homes: HashMap::new(), updates_after: HashMap::new() };
    let mut fused_sizes = HashMap::<OpId, usize>::new();
    // To read a tensor after its update takes a copy of it, which a loop cannot afford in each round.
    let may_repeat = !block.is_entry() || !block.parent().is_some_and(Op::is::<func::FuncOp>);
    let mut updates = 0;
    for op in std::iter::successors(block.last_op(), |op| op.previous()) {
        analysis.updates_after.insert(op.id(), updates);
        updates += usize::from(may_repeat && may_update(op));
        let Some(producer) = facts.producer(op.id()) else { continue };
        let Some(home) = analysis.home_of(op) else { continue };
        let fits = |(user, _): &(OpId, Subscripts)| {
            let size = fused_sizes.entry(*user).or_default();
            *size += producer.size;
            *size <= MAX_FUSED_OPS
        };
        let is_worth = match &home.sole {
            Some(sole) => Some(sole).is_some_and(fits),
            None => producer.cheap.is_some(),
        };
        if is_worth && (producer.is_copy || !home.is_in_contraction) {
            analysis.homes.insert(op.id(), home);
        }
    }
    analysis.homes.into_keys().collect()
}

fn may_update(op: Op<'_>) -> bool {
    let may_write = op.has_regions()
        || op.has_interface::<dyn DestinationStyleOpInterface>()
        || op.has_interface::<dyn CallOpInterface>();
    may_write && !is_structured(op)
}

impl Analysis<'_> {
    fn home_of(&self, op: Op<'_>) -> Option<Home> {
        let mut joined: Option<Home> = None;
        for usage in op.result(0).uses().filter(|&usage| !self.is_overwritten(usage)) {
            if self.updates_after.get(&usage.user().id()) != self.updates_after.get(&op.id()) {
                return None;
            }
            let home = self.home_through(usage)?;
            joined = Some(match joined {
                Some(other) => Home {
                    sole: home.sole.filter(|sole| other.sole.as_ref() == Some(sole)),
                    is_in_contraction: home.is_in_contraction || other.is_in_contraction,
                },
                None => home,
            });
        }
        joined
    }

    fn is_overwritten(&self, usage: Use<'_>) -> bool {
        let Some(user) = self.facts.structured(usage.user().id()) else { return false };
        usage.index() >= user.nest.input_count && overwrites(usage.user(), &user.nest, usage.index())
    }

    fn home_through(&self, usage: Use<'_>) -> Option<Home> {
        let user = usage.user();
        let structured = self.facts.structured(user.id());
        if structured.is_some_and(|own| usage.index() >= own.nest.input_count || !reads_operand(user, usage.index())) {
            return None;
        }
        let is_once = structured.is_none_or(|own| reads_once(&own.nest.maps[usage.index()], &own.sizes));
        let Some(outer) = self.homes.get(&user.id()) else {
            let is_in_contraction = structured?.is_contraction;
            let sole = is_once.then(|| (user.id(), self.facts.read_by(user, usage.index(), None)));
            return Some(Home { sole, is_in_contraction });
        };
        let sole = match &outer.sole {
            Some((root, subscripts)) if is_once => {
                Some((*root, self.facts.read_by(user, usage.index(), Some(subscripts))))
            }
            _ => None,
        };
        Some(Home { sole, is_in_contraction: outer.is_in_contraction })
    }
}
