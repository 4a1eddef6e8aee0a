//! Questions about one affine expression, and substitution.

use mlirs::AffineKind::{Binary, Constant, Dim, Symbol};
use mlirs::AffineOperator::{Add, CeilDiv, FloorDiv, Mod, Mul};
use mlirs::{AffineExpr, AffineOperator};

/// `d0`, `d1` and so on.
pub fn dim(position: usize) -> AffineExpr {
    AffineExpr::new(Dim(position as u32))
}

/// `s0`, `s1` and so on.
pub fn symbol(position: usize) -> AffineExpr {
    AffineExpr::new(Symbol(position as u32))
}

/// An integer.
pub fn constant(value: i64) -> AffineExpr {
    AffineExpr::constant(value)
}

/// The quotient rounded down, unless the divisor is zero or it overflows.
pub fn floor_div(dividend: i64, divisor: i64) -> Option<i64> {
    let quotient = dividend.checked_div(divisor)?;
    Some(quotient + ((dividend % divisor).signum() * divisor.signum()).min(0))
}

/// The quotient rounded up, unless the divisor is zero or it overflows.
pub fn ceil_div(dividend: i64, divisor: i64) -> Option<i64> {
    let quotient = dividend.checked_div(divisor)?;
    Some(quotient + ((dividend % divisor).signum() * divisor.signum()).max(0))
}

/// The greatest common divisor. Where that is 2^63, it gives half of it.
pub fn gcd(a: i64, b: i64) -> i64 {
    let (mut a, mut b) = (a.unsigned_abs(), b.unsigned_abs());
    while b != 0 {
        (a, b) = (b, a % b);
    }
    i64::try_from(a).unwrap_or(1 << 62)
}

/// More methods of [`AffineExpr`].
pub trait Expr: Copy {
    /// `self floordiv divisor`.
    fn floor_div(self, divisor: AffineExpr) -> AffineExpr;

    /// `self ceildiv divisor`.
    fn ceil_div(self, divisor: AffineExpr) -> AffineExpr;

    /// `self mod modulus`.
    fn modulo(self, modulus: AffineExpr) -> AffineExpr;

    /// The position, if this is a dimension.
    fn as_dim(self) -> Option<usize>;

    /// The position, if this is a symbol.
    fn as_symbol(self) -> Option<usize>;

    /// The two sides, if this has the operator `wanted`.
    fn as_binary(self, wanted: AffineOperator) -> Option<(AffineExpr, AffineExpr)>;

    /// Every part, each before its own parts, from left to right.
    fn parts(self) -> impl Iterator<Item = AffineExpr>;

    /// Whether a dimension occurs in it.
    fn uses_dim(self, position: usize) -> bool {
        self.parts().any(|part| part.as_dim() == Some(position))
    }

    /// Whether a symbol occurs in it.
    fn uses_symbol(self, position: usize) -> bool {
        self.parts().any(|part| part.as_symbol() == Some(position))
    }

    /// Whether it multiplies and divides by constants only.
    fn is_pure_affine(self) -> bool {
        self.parts().all(|part| match part.kind() {
            Binary(Mul, left, right) => left.as_constant().is_some() || right.as_constant().is_some(),
            Binary(Mod | FloorDiv | CeilDiv, _, right) => right.as_constant().is_some(),
            _ => true,
        })
    }

    /// A number that always divides it. That of zero is zero.
    fn largest_known_divisor(self) -> i64;

    /// Replaces each outermost part for which `replacement` gives something.
    fn substitute(self, replacement: &dyn Fn(AffineExpr) -> Option<AffineExpr>) -> AffineExpr;

    /// Replaces dimensions and symbols by position. Those beyond the lists stay.
    fn replace(self, dims: &[AffineExpr], symbols: &[AffineExpr]) -> AffineExpr {
        self.substitute(&|part| match part.kind() {
            Dim(position) => dims.get(position as usize).copied(),
            Symbol(position) => symbols.get(position as usize).copied(),
            _ => None,
        })
    }

    /// Adds to the position of every dimension and every symbol.
    fn shift(self, dims: usize, symbols: usize) -> AffineExpr {
        self.substitute(&|part| match part.kind() {
            Dim(position) => Some(dim(position as usize + dims)),
            Symbol(position) => Some(symbol(position as usize + symbols)),
            _ => None,
        })
    }

    /// Its value, if it uses only inputs that are known and divides by no zero. Sums and products wrap, as indices do.
    fn evaluate(self, dims: &[Option<i64>], symbols: &[Option<i64>]) -> Option<i64>;

    /// The same value with like terms gathered, for a map of so many dimensions and symbols.
    fn simplify(self, dims: usize, symbols: usize) -> AffineExpr;
}

impl Expr for AffineExpr {
    fn floor_div(self, divisor: AffineExpr) -> AffineExpr {
        Self::binary(FloorDiv, self, divisor)
    }

    fn ceil_div(self, divisor: AffineExpr) -> AffineExpr {
        Self::binary(CeilDiv, self, divisor)
    }

    fn modulo(self, modulus: AffineExpr) -> AffineExpr {
        Self::binary(Mod, self, modulus)
    }

    fn as_dim(self) -> Option<usize> {
        if let Dim(position) = self.kind() { Some(position as usize) } else { None }
    }

    fn as_symbol(self) -> Option<usize> {
        if let Symbol(position) = self.kind() { Some(position as usize) } else { None }
    }

    fn as_binary(self, wanted: AffineOperator) -> Option<(AffineExpr, AffineExpr)> {
        match self.kind() {
            Binary(operator, left, right) if operator == wanted => Some((left, right)),
            _ => None,
        }
    }

    fn parts(self) -> impl Iterator<Item = AffineExpr> {
        let mut pending: smallvec::SmallVec<[AffineExpr; 8]> = smallvec::smallvec![self];
        std::iter::from_fn(move || {
            let part = pending.pop()?;
            if let Binary(_, left, right) = part.kind() {
                pending.push(right);
                pending.push(left);
            }
            Some(part)
        })
    }

    fn largest_known_divisor(self) -> i64 {
        match self.kind() {
            Dim(_) | Symbol(_) => 1,
            Constant(value) => gcd(value, 0),
            Binary(Add | Mod, left, right) => gcd(left.largest_known_divisor(), right.largest_known_divisor()),
            Binary(Mul, left, right) => {
                left.largest_known_divisor().checked_mul(right.largest_known_divisor()).unwrap_or(1)
            }
            Binary(FloorDiv | CeilDiv, left, right) => {
                let known = left.largest_known_divisor();
                match right.as_constant() {
                    Some(divisor) if known.checked_rem(divisor) == Some(0) => (known / divisor).abs(),
                    _ => 1,
                }
            }
        }
    }

    fn substitute(self, replacement: &dyn Fn(AffineExpr) -> Option<AffineExpr>) -> AffineExpr {
        if let Some(replaced) = replacement(self) {
            return replaced;
        }
        let Binary(operator, left, right) = self.kind() else { return self };
        let sides = (left.substitute(replacement), right.substitute(replacement));
        if sides == (left, right) { self } else { Self::binary(operator, sides.0, sides.1) }
    }

    fn evaluate(self, dims: &[Option<i64>], symbols: &[Option<i64>]) -> Option<i64> {
        match self.kind() {
            Dim(position) => *dims.get(position as usize)?,
            Symbol(position) => *symbols.get(position as usize)?,
            Constant(value) => Some(value),
            Binary(operator, left, right) => {
                let left = left.evaluate(dims, symbols)?;
                let right = right.evaluate(dims, symbols)?;
                match operator {
                    Add => Some(left.wrapping_add(right)),
                    Mul => Some(left.wrapping_mul(right)),
                    Mod => (right > 0).then(|| left.rem_euclid(right)),
                    FloorDiv => floor_div(left, right),
                    CeilDiv => ceil_div(left, right),
                }
            }
        }
    }

    fn simplify(self, dims: usize, symbols: usize) -> AffineExpr {
        if !matches!(self.kind(), Binary(..)) {
            return self;
        }
        if !self.is_pure_affine() {
            return super::semi_affine::simplify(self, dims, symbols);
        }
        super::Flattened::of(self, dims).map_or(self, |flat| flat.to_expr())
    }
}
