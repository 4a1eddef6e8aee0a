//! Simplifying expressions that multiply or divide by symbols.

use mlirs::AffineKind::{Binary, Constant, Dim, Symbol};
use mlirs::AffineOperator::{Add, CeilDiv, FloorDiv, Mod, Mul};
use mlirs::{AffineExpr, AffineOperator};

use super::{Expr, Flattened, constant};

pub(super) fn simplify(expr: AffineExpr, dims: usize, symbols: usize) -> AffineExpr {
    let expr = cancel_symbols(expr, dims, symbols);
    let Some(flat) = Flattened::of(expr, dims) else { return expr };
    let plain = flat.to_expr();
    if plain == expr || expr.is_pure_affine() { plain } else { grouped_by_input(&flat, dims.max(symbols) as i64) }
}

/// Divides out each symbol that is a factor of its dividend.
fn cancel_symbols(expr: AffineExpr, dims: usize, symbols: usize) -> AffineExpr {
    let Binary(operator, left, right) = expr.kind() else { return expr };
    let left = cancel_symbols(left, dims, symbols);
    let right = cancel_symbols(right, dims, symbols);
    if operator == Mod && is_rounded_to_multiple(left, right, dims, symbols) {
        return constant(0);
    }
    let divides = !matches!(operator, Add | Mul) && right.as_symbol().is_some();
    match divides.then(|| quotient(left, right, Some(operator))).flatten() {
        Some(_) if operator == Mod => constant(0),
        Some(quotient) => quotient,
        None => AffineExpr::binary(operator, left, right),
    }
}

/// Whether `expr` is `e - e mod modulus`.
fn is_rounded_to_multiple(expr: AffineExpr, modulus: AffineExpr, dims: usize, symbols: usize) -> bool {
    let Some((left, right)) = expr.as_binary(Add) else { return false };
    [(left, right), (right, left)].into_iter().any(|(whole, negated)| {
        let remainder = negated.as_binary(Mul).filter(|(_, factor)| factor.as_constant() == Some(-1));
        let Some((dividend, inner)) = remainder.and_then(|(remainder, _)| remainder.as_binary(Mod)) else {
            return false;
        };
        let is_same = |a: AffineExpr, b: AffineExpr| a == b || a.simplify(dims, symbols) == b.simplify(dims, symbols);
        inner == modulus && is_same(dividend, whole)
    })
}

/// `expr` divided by a symbol that is a factor of it. With `rounding`, it may be a quotient that rounds that way.
fn quotient(expr: AffineExpr, divisor: AffineExpr, rounding: Option<AffineOperator>) -> Option<AffineExpr> {
    let exact = |part| quotient(part, divisor, None);
    match expr.kind() {
        Constant(value) => (value == 0).then_some(expr),
        Dim(_) | Symbol(_) => (expr == divisor).then(|| constant(1)),
        Binary(Add, left, right) => match (exact(left), exact(right)) {
            (Some(left), Some(right)) => Some(left + right),
            // One term may round, if the other is exact.
            (Some(left), None) => Some(left + quotient(right, divisor, Some(rounding?))?),
            (None, Some(right)) => Some(quotient(left, divisor, Some(rounding?))? + right),
            (None, None) => None,
        },
        Binary(Mod, left, right) => Some(exact(left)?.modulo(exact(right)?)),
        Binary(Mul, left, right) => exact(left).map(|left| left * right).or_else(|| Some(left * exact(right)?)),
        Binary(operator @ (FloorDiv | CeilDiv), left, right) if rounding == Some(operator) => {
            Some(AffineExpr::binary(operator, quotient(left, divisor, rounding)?, right))
        }
        Binary(..) => None,
    }
}

/// Writes the terms that start with `d0` or `s0` first, then those with `d1` or `s1`, and so on.
fn grouped_by_input(flat: &Flattened, input_count: i64) -> AffineExpr {
    let mut terms: Vec<(AffineExpr, i64)> = flat.terms().collect();
    // Within a group, dimensions come in the reverse of this order, and symbols in this order.
    terms.sort_by_key(|(term, _)| term.as_dim().is_some());
    let mut ranked = Vec::new();
    for (index, (term, factor)) in (0i64..).zip(terms) {
        let (head, tail) = match term.kind() {
            Binary(_, left, right) => (left.kind(), right.kind()),
            kind => (kind, Constant(0)),
        };
        let rank = match (head, tail) {
            (Dim(position), Constant(_)) => (position, -1 - index),
            (Dim(position), Symbol(other) | Dim(other)) => (position, other.into()),
            (Symbol(position), Constant(_) | Symbol(_) | Dim(_)) => (position, input_count + index),
            _ => (u32::MAX, index),
        };
        ranked.push((rank, term * constant(factor)));
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().fold(constant(0), |sum, (_, term)| sum + term) + constant(flat.offset())
}
