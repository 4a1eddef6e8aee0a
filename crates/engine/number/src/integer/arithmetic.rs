//! Arithmetic and order. Results wrap; the `overflowing` forms also say whether they did.

use std::cmp::Ordering;

use super::WideInt;

impl WideInt {
    /// The sum.
    #[track_caller]
    pub fn wrapping_add(&self, other: &Self) -> Self {
        let mut carry = false;
        self.zip(other, |a, b| {
            let sum;
            (sum, carry) = a.carrying_add(b, carry);
            sum
        })
    }

    /// The difference.
    #[track_caller]
    pub fn wrapping_sub(&self, other: &Self) -> Self {
        let mut borrow = false;
        self.zip(other, |a, b| {
            let difference;
            (difference, borrow) = a.borrowing_sub(b, borrow);
            difference
        })
    }

    /// The product.
    #[track_caller]
    pub fn wrapping_mul(&self, other: &Self) -> Self {
        self.assert_same_width(other);
        if self.width <= 64 {
            return self.zip(other, u64::wrapping_mul);
        }
        // By magnitudes, so that small negative numbers stay cheap however wide they are.
        let product = self.wrapping_abs().to_big() * other.wrapping_abs().to_big();
        Self::from_big(self.width, &product).negated_if(self.is_negative() != other.is_negative())
    }

    /// The negation.
    pub fn wrapping_neg(&self) -> Self {
        Self::zero(self.width).wrapping_sub(self)
    }

    /// The magnitude of the signed value, which is always right when read as unsigned.
    pub fn wrapping_abs(&self) -> Self {
        if self.is_negative() { self.wrapping_neg() } else { self.clone() }
    }

    /// The sum, and whether it overflows as unsigned.
    pub fn unsigned_overflowing_add(&self, other: &Self) -> (Self, bool) {
        let sum = self.wrapping_add(other);
        let overflows = sum.unsigned_cmp(self).is_lt();
        (sum, overflows)
    }

    /// The sum, and whether it overflows as signed.
    pub fn signed_overflowing_add(&self, other: &Self) -> (Self, bool) {
        let sum = self.wrapping_add(other);
        let overflows = self.is_negative() == other.is_negative() && sum.is_negative() != self.is_negative();
        (sum, overflows)
    }

    /// The difference, and whether it overflows as unsigned.
    pub fn unsigned_overflowing_sub(&self, other: &Self) -> (Self, bool) {
        (self.wrapping_sub(other), self.unsigned_cmp(other).is_lt())
    }

    /// The difference, and whether it overflows as signed.
    pub fn signed_overflowing_sub(&self, other: &Self) -> (Self, bool) {
        let difference = self.wrapping_sub(other);
        let overflows = self.is_negative() != other.is_negative() && difference.is_negative() != self.is_negative();
        (difference, overflows)
    }

    /// The product, and whether it overflows as unsigned.
    pub fn unsigned_overflowing_mul(&self, other: &Self) -> (Self, bool) {
        let (low, high) = self.unsigned_widening_mul(other);
        (low, !high.is_zero())
    }

    /// The product, and whether it overflows as signed.
    pub fn signed_overflowing_mul(&self, other: &Self) -> (Self, bool) {
        let (low, high) = self.signed_widening_mul(other);
        let overflows = high != low.arithmetic_shift_right(self.width);
        (low, overflows)
    }

    /// The low and high halves of the whole unsigned product.
    pub fn unsigned_widening_mul(&self, other: &Self) -> (Self, Self) {
        self.widening_mul(other, Self::zero_extend, |value| value.word(0).into())
    }

    /// The low and high halves of the whole signed product.
    pub fn signed_widening_mul(&self, other: &Self) -> (Self, Self) {
        self.widening_mul(other, Self::sign_extend, |value| value.signed_word(0) as i64 as u128)
    }

    fn widening_mul(&self, other: &Self, extend: fn(&Self, u32) -> Self, small: fn(&Self) -> u128) -> (Self, Self) {
        self.assert_same_width(other);
        let width = self.width;
        if width <= 64 {
            let product = small(self).wrapping_mul(small(other));
            return (Self::from_u64(width, product as u64), Self::from_u64(width, (product >> width) as u64));
        }
        let product = extend(self, 2 * width).wrapping_mul(&extend(other, 2 * width));
        (product.truncate(width), product.logical_shift_right(width).truncate(width))
    }

    /// The unsigned quotient, or `None` if `other` is zero.
    pub fn unsigned_div(&self, other: &Self) -> Option<Self> {
        self.assert_same_width(other);
        (!other.is_zero()).then(|| match self.width {
            ..=64 => self.zip(other, |a, b| a / b),
            width => Self::from_big(width, &(self.to_big() / other.to_big())),
        })
    }

    /// The unsigned remainder, or `None` if `other` is zero.
    pub fn unsigned_rem(&self, other: &Self) -> Option<Self> {
        self.assert_same_width(other);
        (!other.is_zero()).then(|| match self.width {
            ..=64 => self.zip(other, |a, b| a % b),
            width => Self::from_big(width, &(self.to_big() % other.to_big())),
        })
    }

    /// The signed quotient, rounded toward zero, or `None` if `other` is zero or the quotient overflows.
    pub fn signed_div(&self, other: &Self) -> Option<Self> {
        let quotient = self.wrapping_abs().unsigned_div(&other.wrapping_abs())?;
        let negative = self.is_negative() != other.is_negative();
        (negative || !quotient.is_negative()).then(|| quotient.negated_if(negative))
    }

    /// The signed remainder, which has the sign of `self`, or `None` if `other` is zero.
    pub fn signed_rem(&self, other: &Self) -> Option<Self> {
        Some(self.wrapping_abs().unsigned_rem(&other.wrapping_abs())?.negated_if(self.is_negative()))
    }

    /// The order of the unsigned values.
    #[track_caller]
    pub fn unsigned_cmp(&self, other: &Self) -> Ordering {
        self.assert_same_width(other);
        self.words().iter().rev().cmp(other.words().iter().rev())
    }

    /// The order of the signed values.
    #[track_caller]
    pub fn signed_cmp(&self, other: &Self) -> Ordering {
        other.is_negative().cmp(&self.is_negative()).then(self.unsigned_cmp(other))
    }

    fn negated_if(self, negate: bool) -> Self {
        if negate { self.wrapping_neg() } else { self }
    }
}
