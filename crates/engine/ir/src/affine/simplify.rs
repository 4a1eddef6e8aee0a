//! Building affine expressions in the simplified form that MLIR gives them, which shows in printed IR.

use std::ops::{Add, Mul, Neg, Sub};

use super::AffineKind::{Binary, Constant, Dim, Symbol};
use super::{AffineExpr, AffineKind, AffineOperator as Operator};

/// What is known of an expression. It is worked out once, so that building a long expression takes linear time.
#[derive(Clone, Copy)]
pub(crate) struct Facts {
    is_symbolic: bool,
    /// A number that always divides the value.
    divisor: u64,
}

impl Facts {
    pub(super) fn of(kind: AffineKind) -> Self {
        let (operator, left, right) = match kind {
            Dim(_) => return Self { is_symbolic: false, divisor: 1 },
            Symbol(_) => return Self { is_symbolic: true, divisor: 1 },
            Constant(value) => return Self { is_symbolic: true, divisor: value.unsigned_abs() },
            Binary(operator, left, right) => (operator, left, right),
        };
        let (a, b) = (left.facts().divisor, right.facts().divisor);
        let divisor = match operator {
            Operator::Add | Operator::Mod => greatest_common_divisor(a, b),
            Operator::Mul => a.checked_mul(b).unwrap_or(1),
            _ if right.as_constant().is_some() && a.checked_rem(b) == Some(0) => a / b,
            _ => 1,
        };
        Self { is_symbolic: left.is_symbolic() && right.is_symbolic(), divisor }
    }
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

impl AffineExpr {
    /// An integer.
    pub fn constant(value: i64) -> Self {
        Self::new(Constant(value))
    }

    /// `left operator right`, simplified. The operators `+`, `-` and `*` do the same.
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        let simpler = match operator {
            Operator::Add => simpler_sum(left, right),
            Operator::Mul => simpler_product(left, right),
            Operator::Mod => simpler_remainder(left, right),
            Operator::FloorDiv | Operator::CeilDiv => simpler_quotient(operator, left, right),
        };
        simpler.unwrap_or_else(|| {
            let is_reversed = matches!((left.kind(), right.kind()), (Dim(a), Dim(b)) | (Symbol(a), Symbol(b)) if a > b);
            let swaps = is_reversed && matches!(operator, Operator::Add | Operator::Mul);
            Self::new(if swaps { Binary(operator, right, left) } else { Binary(operator, left, right) })
        })
    }

    /// The value, if this is a constant.
    pub fn as_constant(self) -> Option<i64> {
        if let Constant(value) = self.kind() { Some(value) } else { None }
    }

    /// Whether it uses no dimension.
    pub fn is_symbolic(self) -> bool {
        self.facts().is_symbolic
    }

    fn is_multiple_of(self, factor: i64) -> bool {
        self.facts().divisor.is_multiple_of(factor.unsigned_abs())
    }

    fn sides(self, wanted: Operator) -> Option<(Self, Self)> {
        match self.kind() {
            Binary(operator, left, right) if operator == wanted => Some((left, right)),
            _ => None,
        }
    }

    /// The `e` and `c` of `e operator c`.
    fn with_constant(self, operator: Operator) -> Option<(Self, i64)> {
        let (left, right) = self.sides(operator)?;
        Some((left, right.as_constant()?))
    }
}

/// Constants move to the right and merge; symbols come after dimensions.
fn simpler_sum(left: AffineExpr, right: AffineExpr) -> Option<AffineExpr> {
    match (left.as_constant(), right.as_constant()) {
        (Some(a), Some(b)) => return a.checked_add(b).map(AffineExpr::constant),
        (Some(_), _) => return Some(right + left),
        _ if left.is_symbolic() && !right.is_symbolic() => return Some(right + left),
        (_, Some(0)) => return Some(left),
        _ => {}
    }
    let offset = left.with_constant(Operator::Add);
    if let (Some((rest, a)), Some(b)) = (offset, right.as_constant()) {
        return Some(rest + AffineExpr::constant(a.checked_add(b)?));
    }
    let [(first, a), (second, b)] = [left, right].map(|term| term.with_constant(Operator::Mul).unwrap_or((term, 1)));
    if first == second {
        return Some(first * AffineExpr::constant(a.checked_add(b)?));
    }
    if let Some((rest, offset)) = offset {
        return Some(rest + right + AffineExpr::constant(offset));
    }
    sum_as_remainder(left, right)
}

/// `e - (e floordiv q) * q` is `e mod q`, also where `e` is the last term of a longer sum.
fn sum_as_remainder(left: AffineExpr, right: AffineExpr) -> Option<AffineExpr> {
    let (scaled, factor) = right.sides(Operator::Mul)?;
    if let (Some((quotient, multiplier)), Some(-1)) = (scaled.sides(Operator::Mul), factor.as_constant()) {
        let is_remainder = quotient.sides(Operator::FloorDiv)? == (left, multiplier);
        return is_remainder.then(|| AffineExpr::binary(Operator::Mod, left, multiplier));
    }
    let (dividend, divisor) = scaled.sides(Operator::FloorDiv)?;
    if dividend == left && divisor.as_constant().is_some_and(|value| value > 0) && divisor == -factor {
        return Some(AffineExpr::binary(Operator::Mod, left, divisor));
    }
    let (rest, last) = left.sides(Operator::Add)?;
    Some(rest + simpler_sum(last, right)?)
}

fn simpler_product(left: AffineExpr, right: AffineExpr) -> Option<AffineExpr> {
    match (left.as_constant(), right.as_constant()) {
        (Some(a), Some(b)) => a.checked_mul(b).map(AffineExpr::constant),
        (Some(_), _) => Some(right * left),
        _ if !right.is_symbolic() => left.is_symbolic().then(|| right * left),
        (_, Some(1)) => Some(left),
        (_, Some(0)) => Some(right),
        (_, constant) => {
            let (rest, factor) = left.with_constant(Operator::Mul)?;
            Some(match constant {
                Some(constant) => rest * AffineExpr::constant(factor.checked_mul(constant)?),
                None => rest * right * AffineExpr::constant(factor),
            })
        }
    }
}

fn simpler_quotient(operator: Operator, left: AffineExpr, right: AffineExpr) -> Option<AffineExpr> {
    let divisor = right.as_constant().filter(|&divisor| divisor != 0)?;
    if let Some(dividend) = left.as_constant() {
        let (quotient, rest) = (dividend.checked_div(divisor)?, dividend % divisor);
        let side = rest.signum() * divisor.signum();
        return Some(AffineExpr::constant(
            quotient + if operator == Operator::FloorDiv { side.min(0) } else { side.max(0) },
        ));
    }
    if divisor == 1 {
        return Some(left);
    }
    if let Some((rest, factor)) = left.with_constant(Operator::Mul) {
        return (factor.checked_rem(divisor)? == 0).then(|| rest * AffineExpr::constant(factor / divisor));
    }
    let (a, b) = left.sides(Operator::Add)?;
    let splits = operator == Operator::FloorDiv && (a.is_multiple_of(divisor) || b.is_multiple_of(divisor));
    splits.then(|| AffineExpr::binary(operator, a, right) + AffineExpr::binary(operator, b, right))
}

fn simpler_remainder(left: AffineExpr, right: AffineExpr) -> Option<AffineExpr> {
    let modulus = right.as_constant().filter(|&modulus| modulus > 0)?;
    let rest = match left.kind() {
        Constant(value) => return Some(AffineExpr::constant(value.rem_euclid(modulus))),
        _ if left.is_multiple_of(modulus) => return Some(AffineExpr::constant(0)),
        Binary(Operator::Add, multiple, rest) | Binary(Operator::Add, rest, multiple)
            if multiple.is_multiple_of(modulus) =>
        {
            rest
        }
        Binary(Operator::Mod, rest, inner)
            if inner.as_constant().is_some_and(|inner| inner > 0 && inner % modulus == 0) =>
        {
            rest
        }
        _ => return None,
    };
    Some(AffineExpr::binary(Operator::Mod, rest, right))
}

impl Add for AffineExpr {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::binary(Operator::Add, self, other)
    }
}

impl Mul for AffineExpr {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::binary(Operator::Mul, self, other)
    }
}

impl Neg for AffineExpr {
    type Output = Self;

    fn neg(self) -> Self {
        self * Self::constant(-1)
    }
}

impl Sub for AffineExpr {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}
