//! Deciding what affine constraints on integers imply, by eliminating variables.

use hashbrown::HashMap;
use mlirs::AffineExpr;
use mlirs::AffineKind::{Binary, Constant};
use mlirs::AffineOperator::{Add, CeilDiv, FloorDiv, Mod, Mul};

use super::{dim, gcd};

/// Elimination can square the number of constraints at each step. Those beyond this are forgotten.
const MAX_ROWS: usize = 200;

/// `offset` plus each variable times its factor. Missing factors are zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Row {
    factors: Vec<i64>,
    offset: i64,
}

impl Row {
    fn constant(offset: i64) -> Self {
        Self { factors: Vec::new(), offset }
    }

    fn variable(column: usize) -> Self {
        let mut factors = vec![0; column + 1];
        factors[column] = 1;
        Self { factors, offset: 0 }
    }

    fn factor(&self, column: usize) -> i64 {
        self.factors.get(column).copied().unwrap_or(0)
    }

    /// `self * scale + other * other_scale`. No number of it is the least `i64`, so each can be negated.
    fn combine(&self, scale: i64, other: &Self, other_scale: i64) -> Option<Self> {
        let sum = |a: i64, b: i64| {
            a.checked_mul(scale)?.checked_add(b.checked_mul(other_scale)?).filter(|&sum| sum != i64::MIN)
        };
        let columns = 0..self.factors.len().max(other.factors.len());
        let mut factors: Vec<i64> = columns.map(|at| sum(self.factor(at), other.factor(at))).collect::<Option<_>>()?;
        while factors.last() == Some(&0) {
            factors.pop();
        }
        Some(Self { factors, offset: sum(self.offset, other.offset)? })
    }

    fn scaled(&self, scale: i64) -> Option<Self> {
        self.combine(scale, &Self::default(), 0)
    }

    /// Divides by what the factors have in common, rounding the offset down. Returns whether that was exact.
    fn tighten(&mut self) -> bool {
        let common = self.factors.iter().fold(0, |common, &factor| gcd(common, factor));
        if common == 0 {
            return self.offset == 0;
        }
        let is_exact = self.offset % common == 0;
        self.factors.iter_mut().for_each(|factor| *factor /= common);
        self.offset = self.offset.div_euclid(common);
        is_exact
    }
}

/// Affine constraints on integer variables, each of which is a dimension or a symbol.
///
/// Answers err on one side: what is too hard is forgotten, so the system may seem to have more solutions than it has.
#[derive(Clone, Debug, Default)]
pub struct System {
    /// The column of each variable, quotient, and product of variables.
    columns: HashMap<AffineExpr, usize>,
    variable_count: usize,
    equalities: Vec<Row>,
    inequalities: Vec<Row>,
}

impl System {
    /// A dimension that no earlier call has given.
    pub fn new_variable(&mut self) -> AffineExpr {
        self.variable_count += 1;
        dim(self.variable_count - 1)
    }

    /// Adds `left == right`.
    pub fn equal(&mut self, left: AffineExpr, right: AffineExpr) {
        let row = self.difference(left, right, 0);
        self.equalities.extend(row);
    }

    /// Adds `left <= right`.
    pub fn at_most(&mut self, left: AffineExpr, right: AffineExpr) {
        let row = self.difference(right, left, 0);
        self.inequalities.extend(row);
    }

    /// Adds `left < right`.
    pub fn less(&mut self, left: AffineExpr, right: AffineExpr) {
        let row = self.difference(right, left, 1);
        self.inequalities.extend(row);
    }

    /// Whether there is certainly no solution.
    pub fn is_empty(&self) -> bool {
        project(self.equalities.clone(), self.inequalities.clone(), &mut Row::default()).is_none()
    }

    /// Whether `left <= right` in every solution.
    pub fn implies_at_most(&self, left: AffineExpr, right: AffineExpr) -> bool {
        let mut opposite = self.clone();
        opposite.less(right, left);
        opposite.is_empty()
    }

    /// A lower and an upper bound of `expr`, both inclusive, where one is found.
    pub fn range(&self, expr: AffineExpr) -> (Option<i64>, Option<i64>) {
        let mut system = self.clone();
        let target = system.new_variable();
        let mut value = Row::variable(system.column(target).0);
        system.equal(target, expr);
        let rows = project(system.equalities, system.inequalities, &mut value).unwrap_or_default();
        let scale = value.factors.last().copied().unwrap_or(1);
        // Each row is now `±variable + offset >= 0`, and `value` is `scale * variable` plus a constant.
        let bounds = |sign: i64| {
            let rows = rows.iter().filter(move |row| row.factors.last() == Some(&(sign * scale.signum())));
            rows.filter_map(move |row| row.offset.checked_mul(-sign * scale.abs())?.checked_add(value.offset))
        };
        (bounds(1).max(), bounds(-1).min())
    }

    /// `left - right - margin`.
    fn difference(&mut self, left: AffineExpr, right: AffineExpr, margin: i64) -> Option<Row> {
        self.row(left)?.combine(1, &self.row(right)?, -1)?.combine(1, &Row::constant(margin), -1)
    }

    /// The column of `expr`, and whether it is new.
    fn column(&mut self, expr: AffineExpr) -> (usize, bool) {
        let next = self.columns.len();
        let column = *self.columns.entry(expr).or_insert(next);
        (column, column == next)
    }

    fn row(&mut self, expr: AffineExpr) -> Option<Row> {
        match expr.kind() {
            Constant(value) => Some(Row::constant(value)),
            Binary(Add, left, right) => self.row(left)?.combine(1, &self.row(right)?, 1),
            Binary(Mul, left, right) if let Some(factor) = right.as_constant() => self.row(left)?.scaled(factor),
            Binary(operator @ (FloorDiv | CeilDiv | Mod), left, right)
                if let Some(divisor @ 1..) = right.as_constant() =>
            {
                let mut dividend = self.row(left)?;
                if operator == CeilDiv {
                    dividend = dividend.combine(1, &Row::constant(divisor - 1), 1)?;
                }
                let rounding = if operator == CeilDiv { CeilDiv } else { FloorDiv };
                let (column, is_new) = self.column(AffineExpr::new(Binary(rounding, left, right)));
                let remainder = dividend.combine(1, &Row::variable(column), -divisor)?;
                if is_new {
                    self.inequalities.push(remainder.clone());
                    self.inequalities.extend(Row::constant(divisor - 1).combine(1, &remainder, -1));
                }
                Some(if operator == Mod { remainder } else { Row::variable(column) })
            }
            _ => Some(Row::variable(self.column(expr).0)),
        }
    }
}

/// Inequalities that follow from the rows, or `None` if those have no solution. They are on the one variable of `value`,
/// if it has one, which may be rewritten in terms of another.
fn project(mut equalities: Vec<Row>, mut inequalities: Vec<Row>, value: &mut Row) -> Option<Vec<Row>> {
    let mut kept = value.factors.len().checked_sub(1);
    while let Some(mut equality) = equalities.pop() {
        if !equality.tighten() {
            return None;
        }
        let is_free = |&column: &usize| equality.factor(column) != 0 && Some(column) != kept;
        let free = || (0..equality.factors.len()).filter(is_free);
        let Some(mut pivot) = free().min_by_key(|&column| equality.factor(column).abs()) else {
            inequalities.extend(equality.scaled(-1));
            inequalities.push(equality);
            continue;
        };
        let factor = equality.factor(pivot);
        if factor.abs() > 1 && free().nth(1).is_some() {
            // A step of Euclid's algorithm: a change of variable that leaves smaller factors, and loses no integer.
            let mut change = Row::default();
            change.factors.resize(equality.factors.len(), 0);
            free().filter(|&at| at != pivot).for_each(|at| change.factors[at] = equality.factor(at) / factor);
            equalities.push(equality);
            for rows in [&mut equalities, &mut inequalities] {
                *rows = rows.iter().filter_map(|row| row.combine(1, &change, -row.factor(pivot))).collect();
            }
            continue;
        }
        // If the kept variable goes in steps, counting the steps instead rounds its bounds.
        if let Some(old) = kept.filter(|&old| factor.abs() > 1 && equality.factor(old).abs() == 1)
            && let Some(rewritten) = value.combine(1, &equality, -value.factor(old) * equality.factor(old))
        {
            *value = rewritten;
            kept = Some(std::mem::replace(&mut pivot, old));
        }
        let factor = equality.factor(pivot);
        for rows in [&mut equalities, &mut inequalities] {
            rows.retain_mut(|row| {
                let scale = -row.factor(pivot) * factor.signum();
                scale == 0 || row.combine(factor.abs(), &equality, scale).map(|new| *row = new).is_some()
            });
        }
    }
    eliminate(inequalities, kept)
}

/// Fourier-Motzkin elimination of every column but `kept`.
fn eliminate(mut rows: Vec<Row>, kept: Option<usize>) -> Option<Vec<Row>> {
    loop {
        rows.iter_mut().for_each(|row| _ = row.tighten());
        if rows.iter().any(|row| row.factors.is_empty() && row.offset < 0) {
            return None;
        }
        rows.retain(|row| !row.factors.is_empty());
        rows.sort();
        rows.dedup_by(|looser, tighter| looser.factors == tighter.factors);
        rows.truncate(MAX_ROWS);
        let mut signs = vec![(0, 0); rows.iter().map(|row| row.factors.len()).max().unwrap_or(0)];
        for (column, &factor) in rows.iter().flat_map(|row| row.factors.iter().enumerate()) {
            signs[column].0 += usize::from(factor > 0);
            signs[column].1 += usize::from(factor < 0);
        }
        let used = (0..signs.len()).filter(|&column| signs[column] != (0, 0) && Some(column) != kept);
        let Some(column) = used.min_by_key(|&column| signs[column].0 * signs[column].1) else { return Some(rows) };
        let lower: Vec<Row> = rows.extract_if(.., |row| row.factor(column) > 0).collect();
        let upper: Vec<Row> = rows.extract_if(.., |row| row.factor(column) < 0).collect();
        for low in &lower {
            rows.extend(upper.iter().filter_map(|up| low.combine(-up.factor(column), up, low.factor(column))));
        }
    }
}
