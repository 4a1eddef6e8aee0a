//! The values that an integer of up to 64 bits may have.

/// Bounds, both inclusive.
pub(super) type Interval = (i128, i128);

/// Bounds on an integer read as signed, and on it read as unsigned. Both hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Range {
    pub(super) width: u32,
    pub(super) signed: Interval,
    pub(super) unsigned: Interval,
}

impl Range {
    pub(super) fn full(width: u32) -> Self {
        let half = 1 << (width - 1);
        Self { width, signed: (-half, half - 1), unsigned: (0, 2 * half - 1) }
    }

    /// The numbers of `interval`, modulo 2 to the `width`.
    pub(super) fn wrapping(width: u32, (low, high): Interval) -> Self {
        let full = Self::full(width);
        let within = |all: Interval| {
            let start = low.wrapping_sub(all.0).rem_euclid(1 << width) + all.0;
            let end = high.checked_sub(low).and_then(|length| start.checked_add(length));
            end.filter(|&end| end <= all.1).map_or(all, |end| (start, end))
        };
        Self { width, signed: within(full.signed), unsigned: within(full.unsigned) }
    }

    pub(super) fn constant(self) -> Option<i64> {
        (self.signed.0 == self.signed.1).then_some(self.signed.0 as i64)
    }

    pub(super) fn union(self, other: Self) -> Self {
        let both = |left: Interval, right: Interval| (left.0.min(right.0), left.1.max(right.1));
        Self { signed: both(self.signed, other.signed), unsigned: both(self.unsigned, other.unsigned), ..self }
    }

    pub(super) fn intersection(self, other: Self) -> Self {
        let common = |left: Interval, right: Interval| {
            Some((left.0.max(right.0), left.1.min(right.1))).filter(|(low, high)| low <= high).unwrap_or(left)
        };
        Self { signed: common(self.signed, other.signed), unsigned: common(self.unsigned, other.unsigned), ..self }
    }

    pub(super) fn read(self, is_signed: bool) -> Interval {
        if is_signed { self.signed } else { self.unsigned }
    }

    /// For an operation that is extreme where its operands are, and that gives `None` where it cannot say.
    pub(super) fn by_corners(self, other: Self, is_signed: bool, operate: fn(i128, i128) -> Option<i128>) -> Self {
        let (left, right) = (self.read(is_signed), other.read(is_signed));
        let corners = [(left.0, right.0), (left.0, right.1), (left.1, right.0), (left.1, right.1)];
        let bounds = corners.into_iter().try_fold((i128::MAX, i128::MIN), |(low, high), (left, right)| {
            operate(left, right).map(|value| (low.min(value), high.max(value)))
        });
        bounds.map_or(Self::full(self.width), |bounds| Self::wrapping(self.width, bounds))
    }

    /// The same, where the bits of the result do not depend on how the operands are read.
    pub(super) fn either_way(self, other: Self, operate: fn(i128, i128) -> Option<i128>) -> Self {
        self.by_corners(other, true, operate).intersection(self.by_corners(other, false, operate))
    }
}
