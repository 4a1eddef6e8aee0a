//! The facts so far, and the copies that carry them from one value to another.

use hashbrown::HashSet;
use mlirs_ir::{Arena, Value};

use super::SparseAnalysis;

const NONE: u32 = u32::MAX;

/// Gives the slots of each arena a range of numbers of their own.
#[derive(Default)]
pub(super) struct Numbering {
    /// The first number, the count and the epoch, by arena.
    ranges: Vec<Option<(u32, u32, u32)>>,
    pub count: usize,
}

impl Numbering {
    #[inline]
    pub fn number(&mut self, arena: Arena<'_>, slots: usize, slot: usize) -> usize {
        if arena.index() >= self.ranges.len() {
            self.ranges.resize(arena.index() + 1, None);
        }
        let (first, ..) = *self.ranges[arena.index()].get_or_insert_with(|| {
            self.count += slots;
            ((self.count - slots) as u32, slots as u32, arena.epoch())
        });
        first as usize + slot
    }

    /// `None` for what has been made since, also in a slot that has a number.
    pub fn get(&self, arena: usize, slot: usize, stamp: u32) -> Option<usize> {
        let (first, count, epoch) = (*self.ranges.get(arena)?)?;
        let is_newer = stamp.wrapping_sub(epoch).cast_signed() > 0;
        (slot < count as usize && !is_newer).then_some(first as usize + slot)
    }
}

/// A value, or a place that values flow through, such as a result of a function.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    number: usize,
    value: Option<Value<'a>>,
}

pub(super) struct Lattice<'a, A: SparseAnalysis> {
    analysis: &'a A,
    pub values: Numbering,
    pub facts: Vec<Option<A::Fact>>,
    /// For each node, the start of a linked list in `copies`.
    first_copies: Vec<u32>,
    copies: Vec<(Node<'a>, u32)>,
    known_copies: HashSet<(u32, u32)>,
    changed: Vec<Node<'a>>,
}

impl<'a, A: SparseAnalysis> Lattice<'a, A> {
    pub fn new(analysis: &'a A) -> Self {
        let (values, facts, first_copies, copies, known_copies, changed) = Default::default();
        Self { analysis, values, facts, first_copies, copies, known_copies, changed }
    }

    #[inline]
    pub fn node(&mut self, value: Value<'a>) -> Node<'a> {
        let number = self.values.number(value.arena(), value.arena().value_slots(), value.slot());
        if number >= self.facts.len() {
            self.grow();
        }
        Node { number, value: Some(value) }
    }

    pub fn new_node(&mut self) -> Node<'a> {
        self.values.count += 1;
        self.grow();
        Node { number: self.values.count - 1, value: None }
    }

    fn grow(&mut self) {
        self.facts.resize(self.values.count, None);
        self.first_copies.resize(self.values.count, NONE);
    }

    pub fn fact(&mut self, value: Value<'a>) -> Option<A::Fact> {
        let node = self.node(value);
        self.facts[node.number].clone()
    }

    pub fn join(&mut self, node: Node<'a>, fact: A::Fact) {
        let known = &mut self.facts[node.number];
        let joined = Some(match known {
            Some(known) => self.analysis.join(known, &fact),
            None => fact,
        });
        if *known != joined {
            *known = joined;
            self.changed.push(node);
        }
    }

    pub fn set_unknown(&mut self, values: impl IntoIterator<Item = Value<'a>>) {
        for value in values {
            let node = self.node(value);
            self.join(node, self.analysis.unknown());
        }
    }

    /// From now on, whatever `from` may be, `to` may be.
    pub fn connect(&mut self, from: Node<'a>, to: Node<'a>) {
        if self.known_copies.insert((from.number as u32, to.number as u32)) {
            let next = std::mem::replace(&mut self.first_copies[from.number], self.copies.len() as u32);
            self.copies.push((to, next));
            self.facts[from.number].clone().into_iter().for_each(|fact| self.join(to, fact));
        }
    }

    pub fn connect_values(&mut self, from: Value<'a>, to: Value<'a>) {
        let (from, to) = (self.node(from), self.node(to));
        self.connect(from, to);
    }

    /// Carries every change along the copies, and tells `touch` of each value that has changed.
    pub fn propagate(&mut self, mut touch: impl FnMut(Value<'a>)) {
        while let Some(node) = self.changed.pop() {
            node.value.into_iter().for_each(&mut touch);
            let mut next = self.first_copies[node.number];
            while let Some(&(to, following)) = self.copies.get(next as usize) {
                self.facts[node.number].clone().into_iter().for_each(|fact| self.join(to, fact));
                next = following;
            }
        }
    }
}
