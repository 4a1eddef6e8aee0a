//! Decides which operands work in place.
//!
//! Tensors that may share a buffer form an alias set, within which no write spoils a read. An operand works in place if
//! joining its set to those of the values that alias it keeps that true. So only pairs from different sets are tried,
//! from the side of the smaller set, and only where a write falls in the lifetime of what is read.

use mlirs::{Attribute, Op, OpId, Result, Value};
use smallvec::SmallVec;

use super::super::bufferizable::Aliasing;
use super::super::{ToBufferOp, ToTensorOp};
use super::flow::Flow;
use super::intervals::Intervals;
use super::outline::Outline;
use super::{OneShotOptions, Program};

#[derive(Default)]
struct AliasSet {
    /// Each operand that needs its elements, over their lifetime.
    reads: Intervals,
    /// Each operand that is written in place, over its op.
    writes: Intervals,
    is_read: bool,
    is_read_only: bool,
    /// Whether threads would write it at once.
    is_raced: bool,
    members: SmallVec<[usize; 1]>,
}

impl AliasSet {
    fn weight(&self) -> usize {
        self.reads.len() + self.writes.len() + self.members.len()
    }
}

/// The decisions for one function, as far as they have been made.
pub struct Analysis<'a> {
    pub(in super::super) program: &'a Program,
    pub(super) outline: Outline<'a>,
    pub(super) flow: Flow,
    /// For each operand.
    pub(super) is_in_place: Vec<bool>,
    /// Whether every write is simply to a copy.
    pub(super) is_blind: bool,
    /// For each tensor, the index of its alias set.
    set_of: Vec<usize>,
    sets: Vec<AliasSet>,
    /// For each tensor, the first that surely has the same buffer.
    class_of: Vec<usize>,
}

impl<'a> Analysis<'a> {
    pub(super) fn run(program: &'a Program, root: Op<'a>, is_blind: bool) -> Result<Self> {
        let outline = Outline::new(program, root);
        let count = outline.tensors.len();
        let mut analysis = Self {
            program,
            outline,
            flow: Flow::default(),
            is_in_place: Vec::new(),
            is_blind,
            set_of: (0..count).collect(),
            sets: Vec::new(),
            class_of: (0..count).collect(),
        };
        analysis.flow = Flow::new(&analysis);
        if is_blind {
            let nodes = &analysis.outline.nodes;
            let operands = analysis.flow.operands.iter();
            analysis.is_in_place =
                operands.map(|it| !it.writes || it.must_be_in_place || nodes[it.node].op.is::<ToBufferOp>()).collect();
            return Ok(analysis);
        }
        analysis.is_in_place = vec![false; analysis.flow.operands.len()];
        analysis.check_conversions()?;
        analysis.make_sets();
        analysis.decide()?;
        analysis.find_equivalents();
        Ok(analysis)
    }

    /// The options of the pass.
    pub fn options(&self) -> &OneShotOptions {
        &self.program.options
    }

    /// Whether two tensors surely have the same buffer. Until all operands are decided, only a tensor and itself do.
    pub fn are_equivalent(&self, left: Value<'_>, right: Value<'_>) -> bool {
        let class = |value| self.flow.index_of(value).map(|tensor| self.class_of[tensor]);
        left.id() == right.id() || class(left).is_some_and(|first| Some(first) == class(right))
    }

    /// A number that is the same for all tensors that may share a buffer.
    pub fn alias_set(&self, value: Value<'_>) -> Option<usize> {
        Some(self.set_of[self.flow.index_of(value)?])
    }

    fn set(&self, value: Value<'_>) -> Option<&AliasSet> {
        self.sets.get(self.alias_set(value)?)
    }

    /// The tensors that may share the buffer of `value`.
    pub fn aliases(&self, value: Value<'_>) -> impl Iterator<Item = Value<'a>> {
        self.set(value).into_iter().flat_map(|set| &set.members).map(|&tensor| self.outline.tensors[tensor].value)
    }

    pub(in super::super) fn is_read(&self, value: Value<'_>) -> bool {
        self.flow.index_of(value).is_some_and(|tensor| self.flow.tensors[tensor].is_read)
    }

    pub(in super::super) fn is_written(&self, value: Value<'_>) -> bool {
        self.set(value).is_some_and(|set| set.writes.len() > 0)
    }

    pub(in super::super) fn is_read_only(&self, value: Value<'_>) -> bool {
        self.set(value).is_some_and(|set| set.is_read_only)
    }

    /// For each op with a tensor operand, whether each operand works in place.
    pub(super) fn decisions(&self) -> Vec<(OpId, Attribute)> {
        let describe = |(node, operands): (&super::outline::Node<'_>, &std::ops::Range<usize>)| {
            let mut words = vec![Attribute::string("none"); node.op.operands().len()];
            for operand in operands.clone() {
                words[self.flow.operands[operand].position] = Attribute::string(self.is_in_place[operand].to_string());
            }
            (node.op.id(), Attribute::array(&words))
        };
        self.outline.nodes.iter().zip(&self.flow.operands_of).filter(|(_, all)| !all.is_empty()).map(describe).collect()
    }

    fn check_conversions(&self) -> Result {
        let mut ops = self.outline.nodes.iter().filter(|node| node.model.is_some()).map(|node| node.op);
        match ops.find(|op| op.is::<ToTensorOp>() && op.attribute("restrict").is_none() && op.is_used()) {
            Some(op) => Err(op.error("to_tensor ops without `restrict` are not supported by One-Shot Analysis")),
            None => Ok(()),
        }
    }

    fn make_sets(&mut self) {
        let outline = &self.outline;
        let single = |(tensor, origin): (usize, &super::outline::Origin<'_>)| AliasSet {
            is_read_only: !outline.nodes[origin.owner].model.is_some_and(|it| it.is_writable(origin.value, self)),
            members: SmallVec::from_buf([tensor]),
            ..AliasSet::default()
        };
        let mut sets: Vec<AliasSet> = outline.tensors.iter().enumerate().map(single).collect();
        for (index, operand) in self.flow.operands.iter().enumerate().filter(|(_, it)| self.flow.is_needed(it)) {
            let set = &mut sets[operand.tensor];
            set.is_read = true;
            let lifetimes =
                self.flow.definitions(operand.tensor).map(|it| outline.lifetime(outline.tensors[it], operand.node));
            let lifetime = lifetimes.reduce(|mut all, next| {
                all.cover(next);
                all
            });
            if let Some(lifetime) = lifetime {
                set.reads.insert(lifetime, index);
            }
        }
        self.sets = sets;
    }

    fn decide(&mut self) -> Result {
        for operand in 0..self.flow.operands.len() {
            if self.flow.operands[operand].must_be_in_place
                && let Some(why) = self.try_in_place(operand)
            {
                let op = self.outline.nodes[self.flow.operands[operand].node].op;
                return Err(op.error(format_args!("not bufferizable under the given constraints: {why}")));
            }
        }
        let mut order = self.outline.post_order.clone();
        if !self.options().is_top_down {
            order.reverse();
        }
        for node in order {
            for operand in self.flow.operands_of[node].clone() {
                if !self.is_in_place[operand] {
                    self.try_in_place(operand);
                }
            }
        }
        Ok(())
    }

    /// Whether `write` is in a parallel region, and its buffer is from outside.
    fn is_race(&self, write: usize) -> bool {
        let operand = &self.flow.operands[write];
        let blocks = &self.outline.blocks;
        let thread = self.outline.nodes[operand.node].block.and_then(|block| blocks[block].thread);
        let is_foreign = |&root: &usize| blocks[self.outline.tensors[root].block].thread != thread;
        self.options().check_parallel_regions
            && thread.is_some()
            && self.flow.roots(operand.tensor).iter().any(is_foreign)
    }

    /// Lets the operand work in place, or says why it cannot.
    fn try_in_place(&mut self, index: usize) -> Option<&'static str> {
        let operand = &self.flow.operands[index];
        let mut joined: SmallVec<[usize; 2]> =
            operand.aliases.iter().chain([&operand.tensor]).map(|&tensor| self.set_of[tensor]).collect();
        joined.sort_unstable_by_key(|&set| (self.sets[set].weight(), set));
        joined.dedup();
        let sets = || joined.iter().map(|&set| &self.sets[set]);
        let span = self.outline.nodes[operand.node].span;
        let writes = operand.writes;
        if sets().any(|set| set.is_read_only) && (writes || sets().any(|set| set.writes.len() > 0)) {
            return Some("would write to read-only buffer");
        }
        let is_raced = writes && self.is_race(index) || sets().any(|set| set.is_raced);
        let has_conflict = is_raced && sets().any(|set| set.is_read)
            || writes && sets().any(|set| set.reads.overlapping(span).any(|read| self.spoils(index, read)))
            || sets().enumerate().any(|(at, small)| sets().skip(at + 1).any(|large| self.interfere(small, large)));
        if has_conflict {
            return Some("cannot avoid RaW conflict");
        }
        self.is_in_place[index] = true;
        let largest = joined.pop()?;
        for set in joined {
            self.merge(set, largest);
        }
        self.sets[largest].is_raced = is_raced;
        if writes {
            self.sets[largest].writes.insert(span, index);
        }
        None
    }

    fn interfere(&self, small: &AliasSet, large: &AliasSet) -> bool {
        small.reads.iter().any(|(span, read)| large.writes.overlapping(span).any(|write| self.spoils(write, read)))
            || small
                .writes
                .iter()
                .any(|(span, write)| large.reads.overlapping(span).any(|read| self.spoils(write, read)))
    }

    fn merge(&mut self, from: usize, into: usize) {
        let small = std::mem::take(&mut self.sets[from]);
        for &tensor in &small.members {
            self.set_of[tensor] = into;
        }
        let large = &mut self.sets[into];
        large.reads.absorb(small.reads);
        large.writes.absorb(small.writes);
        large.members.extend(small.members);
        large.is_read |= small.is_read;
        large.is_read_only |= small.is_read_only;
    }

    fn find_equivalents(&mut self) {
        for tensor in 0..self.class_of.len() {
            let origin = self.outline.tensors[tensor];
            if origin.value.is_argument() {
                continue;
            }
            let mut classes: SmallVec<[Option<usize>; 2]> = SmallVec::new();
            for at in 0..self.flow.tensors[tensor].sources.len() {
                let (source, mut aliasing) = self.flow.tensors[tensor].sources[at];
                let operand = &self.flow.operands[source];
                let node = &self.outline.nodes[operand.node];
                // A loop can tell only now, since its body has been settled.
                if let Some(model) = node.model.filter(|_| aliasing == Aliasing::Unknown && node.op.has_regions()) {
                    let aliases = model.operand_use(node.op, operand.position, self).aliases;
                    aliasing = aliases.iter().find(|alias| alias.0 == origin.value.id()).map_or(aliasing, |it| it.1);
                    self.flow.tensors[tensor].sources[at].1 = aliasing;
                }
                let class =
                    (self.is_in_place[source] && aliasing != Aliasing::Unknown).then(|| self.class_of[operand.tensor]);
                if aliasing == Aliasing::Equivalent && class.is_some() {
                    classes = SmallVec::from_slice(&[class]);
                    break;
                }
                classes.push(class);
            }
            if let Some(&Some(class)) = classes.first().filter(|&first| classes.iter().all(|other| other == first)) {
                self.class_of[tensor] = class;
            }
        }
    }
}
