//! An expression as a sum of terms with constant factors.

use std::collections::BTreeMap;

use mlirs::AffineKind::{Binary, Constant, Dim, Symbol};
use mlirs::AffineOperator::{Add, CeilDiv, FloorDiv, Mod, Mul};
use mlirs::{AffineExpr, AffineOperator};

use super::{constant, dim, gcd, symbol};

/// A remainder names its dividend twice, so nested ones could grow exponentially.
const MAX_LOCAL_SIZE: usize = 1000;

/// What a factor multiplies, in the order in which terms are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Variable {
    Dim(usize),
    Symbol(usize),
    Local(usize),
}

#[derive(Clone, Debug, Default)]
struct Sum {
    factors: BTreeMap<Variable, i64>,
    offset: i64,
}

impl Sum {
    fn constant(offset: i64) -> Self {
        Self { factors: BTreeMap::new(), offset }
    }

    fn of(variable: Variable) -> Self {
        Self { factors: BTreeMap::from([(variable, 1)]), offset: 0 }
    }

    fn add(mut self, other: Self) -> Option<Self> {
        for (variable, factor) in other.factors {
            let total = self.factors.remove(&variable).unwrap_or(0).checked_add(factor)?;
            if total != 0 {
                self.factors.insert(variable, total);
            }
        }
        self.offset = self.offset.checked_add(other.offset)?;
        Some(self)
    }

    fn scale(mut self, by: i64) -> Option<Self> {
        if by == 0 {
            return Some(Self::default());
        }
        for number in self.factors.values_mut().chain([&mut self.offset]) {
            *number = number.checked_mul(by)?;
        }
        Some(self)
    }

    /// Cancels what it has in common with `divisor`, and returns what is left of that.
    fn reduce(&mut self, divisor: i64) -> i64 {
        let common = self.factors.values().fold(gcd(divisor, self.offset), |common, &factor| gcd(common, factor));
        self.factors.values_mut().chain([&mut self.offset]).for_each(|number| *number /= common);
        divisor / common
    }
}

/// A sum of dimensions, symbols and *locals*, each times a constant. A local is a quotient, or else a product or a
/// remainder with a side that is not constant.
#[derive(Clone, Debug)]
pub struct Flattened {
    sum: Sum,
    locals: Vec<AffineExpr>,
    /// How many variables each local names, with those of its own locals.
    sizes: Vec<usize>,
    dims: usize,
}

impl Flattened {
    /// Flattens an expression of a map with `dims` dimensions, unless a factor overflows or a divisor is not positive.
    pub fn of(expr: AffineExpr, dims: usize) -> Option<Self> {
        let mut flat = Self { sum: Sum::default(), locals: Vec::new(), sizes: Vec::new(), dims };
        flat.sum = flat.visit(expr)?;
        Some(flat)
    }

    /// Whether flattening met anything but sums and constant factors.
    pub fn has_locals(&self) -> bool {
        !self.locals.is_empty()
    }

    /// The constant term.
    pub fn offset(&self) -> i64 {
        self.sum.offset
    }

    /// Each dimension, symbol and local with its factor, which is not zero.
    pub fn terms(&self) -> impl Iterator<Item = (AffineExpr, i64)> + '_ {
        self.sum.factors.iter().map(|(&variable, &factor)| (self.expr_of(variable), factor))
    }

    /// The factors of the dimensions and symbols, each by its position among the map's inputs.
    pub fn input_factors(&self) -> impl Iterator<Item = (usize, i64)> + '_ {
        self.sum.factors.iter().filter_map(|(&variable, &factor)| match variable {
            Variable::Dim(position) => Some((position, factor)),
            Variable::Symbol(position) => Some((self.dims + position, factor)),
            Variable::Local(_) => None,
        })
    }

    /// The sum as an expression again.
    pub fn to_expr(&self) -> AffineExpr {
        self.rebuild(&self.sum)
    }

    fn expr_of(&self, variable: Variable) -> AffineExpr {
        match variable {
            Variable::Dim(position) => dim(position),
            Variable::Symbol(position) => symbol(position),
            Variable::Local(position) => self.locals[position],
        }
    }

    fn rebuild(&self, sum: &Sum) -> AffineExpr {
        let mut expr = constant(0);
        for (&variable, &factor) in &sum.factors {
            expr = expr + self.expr_of(variable) * constant(factor);
        }
        expr + constant(sum.offset)
    }

    /// The local for `left operator right`.
    fn local(&mut self, operator: AffineOperator, left: &Sum, right: &Sum) -> Option<Sum> {
        let size = |variable: &Variable| if let Variable::Local(at) = *variable { self.sizes[at] } else { 1 };
        let size = 1 + left.factors.keys().chain(right.factors.keys()).map(size).sum::<usize>();
        if size > MAX_LOCAL_SIZE {
            return None;
        }
        let expr = AffineExpr::binary(operator, self.rebuild(left), self.rebuild(right));
        let position = self.locals.iter().position(|&known| known == expr).unwrap_or(self.locals.len());
        if position == self.locals.len() {
            self.locals.push(expr);
            self.sizes.push(size);
        }
        Some(Sum::of(Variable::Local(position)))
    }

    fn visit(&mut self, expr: AffineExpr) -> Option<Sum> {
        let (operator, left, right) = match expr.kind() {
            Dim(position) => return Some(Sum::of(Variable::Dim(position as usize))),
            Symbol(position) => return Some(Sum::of(Variable::Symbol(position as usize))),
            Constant(offset) => return Some(Sum::constant(offset)),
            Binary(operator, left, right) => (operator, left, right),
        };
        let first = self.visit(left)?;
        let second = self.visit(right)?;
        match (operator, right.as_constant()) {
            (Add, _) => first.add(second),
            (_, None) => self.local(operator, &first, &second),
            (Mul, Some(factor)) => first.scale(factor),
            (_, Some(..=0)) => None,
            (Mod, Some(modulus)) => self.remainder(first, modulus),
            (FloorDiv | CeilDiv, Some(divisor)) => self.quotient(operator, first, divisor),
        }
    }

    fn quotient(&mut self, operator: AffineOperator, mut dividend: Sum, divisor: i64) -> Option<Sum> {
        match dividend.reduce(divisor) {
            1 => Some(dividend),
            rest => self.local(operator, &dividend, &Sum::constant(rest)),
        }
    }

    fn remainder(&mut self, dividend: Sum, modulus: i64) -> Option<Sum> {
        let mut reduced = dividend.clone();
        let rest = reduced.reduce(modulus);
        if rest == 1 {
            return Some(Sum::default());
        }
        let quotient = self.local(FloorDiv, &reduced, &Sum::constant(rest))?;
        dividend.add(quotient.scale(-modulus)?)
    }
}
