//! A growing set of intervals that finds those which overlap another.

use std::collections::BTreeSet;

/// The positions from `start` to `end`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Span {
    pub(super) start: u32,
    pub(super) end: u32,
}

impl Span {
    pub(super) fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    pub(super) fn cover(&mut self, other: Self) {
        self.start = self.start.min(other.start);
        self.end = self.end.max(other.end);
    }
}

/// Spans with an item each. They are classed by the bits in their length, so a search of a class need start only that
/// far back.
#[derive(Default)]
pub(super) struct Intervals {
    entries: BTreeSet<(u32, Span, usize)>,
    /// A bit for each class that has an entry.
    classes: u64,
}

impl Intervals {
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn insert(&mut self, span: Span, item: usize) {
        let class = u32::BITS - (span.end - span.start).leading_zeros();
        self.classes |= 1 << class;
        self.entries.insert((class, span, item));
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.classes |= other.classes;
        self.entries.extend(other.entries);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Span, usize)> {
        self.entries.iter().map(|&(_, span, item)| (span, item))
    }

    pub(super) fn overlapping(&self, span: Span) -> impl Iterator<Item = usize> {
        let classes = (0..u64::BITS - self.classes.leading_zeros()).filter(|class| self.classes >> class & 1 == 1);
        classes.flat_map(move |class| {
            let earliest = u64::from(span.start).saturating_sub(1 << class) as u32;
            let first = (class, Span { start: earliest, end: 0 }, 0);
            let last = (class, Span { start: span.end, end: u32::MAX }, usize::MAX);
            self.entries.range(first..=last).filter(move |entry| entry.1.end >= span.start).map(|entry| entry.2)
        })
    }
}
