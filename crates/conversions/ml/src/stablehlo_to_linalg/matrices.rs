//! Triangular factors and solutions, for batches of real or complex matrices.

use mlirs::dialects::stablehlo::{Transpose, TransposeAttr};
use mlirs::{Result, Type};

use super::custom_call::require;
use super::elements::{computed, part_of};
use super::elementwise::{sqrt, times};
use super::loops::{Variable, repeat, sum, when};
use super::nest::map;
use super::site::Site;
use super::tensor::Tensor;
use crate::common::Scalar;

/// An operand as a tensor of rank 3.
pub(super) struct Matrices<'b> {
    pub tensor: Tensor<'b>,
    batch: Vec<i64>,
    /// The element types of the op's results.
    results: Vec<Type>,
}

impl<'b> Matrices<'b> {
    pub fn of(site: &Site<'_, 'b>, operand: usize) -> Result<Self> {
        let input = &site.inputs[operand];
        let is_inexact = part_of(input.element).unwrap_or(input.element).is_float();
        require(site, input.rank() >= 2 && is_inexact, "matrices of floats or complex numbers")?;
        Ok(Self {
            tensor: input.convert(computed(input.element)).batched(2),
            batch: input.shape[..input.rank() - 2].to_vec(),
            results: (0..site.results().len()).map(|at| site.element(at)).collect(),
        })
    }

    pub fn square(site: &Site<'_, 'b>, operand: usize) -> Result<Self> {
        let matrices = Self::of(site, operand)?;
        require(site, matrices.tensor.shape[1] == matrices.tensor.shape[2], "square matrices")?;
        Ok(matrices)
    }

    /// An operand that has a vector for each matrix.
    pub fn vectors(&self, site: &Site<'_, 'b>, operand: usize) -> Result<Tensor<'b>> {
        let input = &site.inputs[operand];
        require(
            site,
            input.shape.split_last().is_some_and(|(_, batch)| batch == self.batch),
            "a vector for each matrix",
        )?;
        Ok(input.convert(self.tensor.element).batched(1).defined())
    }

    /// The op's results, from tensors whose first dimension is the batch.
    pub fn unbatched(&self, results: impl IntoIterator<Item = Tensor<'b>>) -> Vec<Tensor<'b>> {
        let restore = |(result, &element): (Tensor<'b>, &Type)| {
            result.convert(element).reshape(&[&self.batch, &result.shape[1..]].concat())
        };
        results.into_iter().zip(&self.results).map(restore).collect()
    }
}

pub(super) fn transposed<'b>(matrices: &Tensor<'b>) -> Tensor<'b> {
    matrices.transpose(&[0, 2, 1])
}

pub(super) fn conjugated<'b>(tensor: &Tensor<'b>) -> Tensor<'b> {
    if part_of(tensor.element).is_some() {
        map(&[tensor], tensor.element, |x| x[0].conjugate())
    } else {
        tensor.clone()
    }
}

/// A real number in the type of `like`.
pub(super) fn promoted<'b>(real: Scalar<'b>, like: Scalar<'b>) -> Scalar<'b> {
    if like.is_complex() { real.with_im(real.constant(0.0)) } else { real }
}

/// Records the first step that fails, counting from 1, as LAPACK's `info` does.
fn note_failure<'b>(failures: &Variable<'b>, batch: Scalar<'b>, step: Scalar<'b>, has_failed: Scalar<'b>) {
    let so_far = failures.at(&[batch]);
    failures.put(&[batch], (has_failed & so_far.eq(0)).select((step + 1).resize(Type::I32), so_far));
}

/// The factor, with zeros in its other triangle, and where each matrix proved not to be positive definite.
pub(super) fn cholesky<'b>(input: &Tensor<'b>, is_lower: bool) -> [Tensor<'b>; 2] {
    let oriented = |matrices: &Tensor<'b>| if is_lower { matrices.clone() } else { transposed(matrices) };
    let input = oriented(input).defined();
    let factor = &Variable::zeros(input.b, &input.shape, input.element);
    let failures = &Variable::zeros(input.b, &input.shape[..1], Type::I32);
    repeat(0, input.shape[0], &[factor, failures], |batch| {
        repeat(0, input.shape[1], &[factor, failures], |row| {
            let rest = |column: Scalar<'b>| {
                let term = |k| -times(factor.at(&[batch, row, k]), factor.at(&[batch, column, k]).conjugate());
                sum(input.at(&[batch, row, column]), 0, column, term)
            };
            repeat(0, row, &[factor], |column| {
                factor.put(&[batch, row, column], rest(column) / factor.at(&[batch, column, column]));
            });
            let square = rest(row);
            note_failure(failures, batch, row, !square.re().gt(0.0));
            factor.put(&[batch, row, row], promoted(sqrt(square.re()), square));
        });
    });
    [oriented(&factor.tensor()), failures.tensor()]
}

pub(super) fn cholesky_op<'b>(site: &Site<'_, 'b>) -> Result<Vec<Tensor<'b>>> {
    let input = Matrices::square(site, 0)?;
    Ok(input.unbatched(cholesky(&input.tensor, site.integer("lower") != 0)))
}

/// How the triangular matrix of a system is read.
pub(super) struct Triangle {
    pub is_left: bool,
    pub is_lower: bool,
    pub has_unit_diagonal: bool,
    pub is_transposed: bool,
    pub is_conjugated: bool,
}

pub(super) fn triangular_solve<'b>(site: &Site<'_, 'b>, triangle: Triangle) -> Result<Tensor<'b>> {
    let [matrices, sides] = [Matrices::square(site, 0)?, Matrices::of(site, 1)?];
    // `x a = b` is `aT xT = bT`.
    let oriented = |sides: &Tensor<'b>| if triangle.is_left { sides.clone() } else { transposed(sides) };
    let is_transposed = triangle.is_transposed == triangle.is_left;
    let is_lower = triangle.is_lower != is_transposed;
    let a = if is_transposed { transposed(&matrices.tensor) } else { matrices.tensor.clone() };
    let a = if triangle.is_conjugated { conjugated(&a) } else { a }.defined();
    let right = oriented(&sides.tensor);
    let fits = matrices.batch == sides.batch && a.shape[1] == right.shape[1] && a.element == right.element;
    require(site, fits, "matrices and right-hand sides that fit each other")?;

    let [count, size, width] = [0, 1, 2].map(|at| right.shape[at]);
    let x = &Variable::of(&right);
    let in_order = |step: Scalar<'b>| if is_lower { step } else { -step + (size - 1) };
    repeat(0, count, &[x], |batch| {
        repeat(0, size, &[x], |step| {
            let row = in_order(step);
            repeat(0, step, &[x], |earlier| {
                let solved = in_order(earlier);
                subtract_row(x, batch, [row, solved], a.at(&[batch, row, solved]), Scalar::index(site.b, 0), width);
            });
            if !triangle.has_unit_diagonal {
                let diagonal = a.at(&[batch, row, row]);
                repeat(0, width, &[x], |column| x.put(&[batch, row, column], x.at(&[batch, row, column]) / diagonal));
            }
        });
    });
    Ok(sides.unbatched([oriented(&x.tensor())]).remove(0))
}

/// Takes `factor` times the second of `rows` from the first, in the columns from `start` up to `end`.
fn subtract_row<'b>(
    x: &Variable<'b>,
    batch: Scalar<'b>,
    rows: [Scalar<'b>; 2],
    factor: Scalar<'b>,
    start: Scalar<'b>,
    end: i64,
) {
    repeat(start, end, &[x], |column| {
        let [own, other] = rows.map(|row| x.at(&[batch, row, column]));
        x.put(&[batch, rows[0], column], own - times(factor, other));
    });
}

fn swap_rows<'b>(x: &Variable<'b>, batch: Scalar<'b>, rows: [Scalar<'b>; 2], width: i64) {
    repeat(0, width, &[x], |column| {
        let [first, second] = rows.map(|row| x.at(&[batch, row, column]));
        x.put(&[batch, rows[0], column], second);
        x.put(&[batch, rows[1], column], first);
    });
}

pub(super) fn triangular_solve_op<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let transpose = site.typed::<TransposeAttr>("transpose_a")?.value();
    let triangle = Triangle {
        is_left: site.integer("left_side") != 0,
        is_lower: site.integer("lower") != 0,
        has_unit_diagonal: site.integer("unit_diagonal") != 0,
        is_transposed: transpose != Transpose::NoTranspose,
        is_conjugated: transpose == Transpose::Adjoint,
    };
    triangular_solve(site, triangle)
}

/// The size by which LAPACK chooses a pivot.
fn pivot_size(value: Scalar<'_>) -> Scalar<'_> {
    if value.is_complex() { value.re().abs() + value.im().abs() } else { value.abs() }
}

/// Elimination with row pivots: both factors in one matrix, the pivots counting from 1, and the first that is zero.
pub(super) fn lower_upper<'b>(input: &Tensor<'b>) -> [Tensor<'b>; 3] {
    let [count, rows, columns] = [0, 1, 2].map(|at| input.shape[at]);
    let a = &Variable::of(input);
    let pivots = &Variable::zeros(input.b, &[count, rows.min(columns)], Type::I32);
    let failures = &Variable::zeros(input.b, &[count], Type::I32);
    repeat(0, count, &[a, pivots, failures], |batch| {
        repeat(0, rows.min(columns), &[a, pivots, failures], |step| {
            let size = |row| pivot_size(a.at(&[batch, row, step]));
            let best = &Variable::new(step);
            repeat(step + 1, rows, &[best], |row| best.set(size(row).gt(size(best.get())).select(row, best.get())));
            pivots.put(&[batch, step], (best.get() + 1).resize(Type::I32));
            swap_rows(a, batch, [step, best.get()], columns);
            let pivot = a.at(&[batch, step, step]);
            note_failure(failures, batch, step, pivot.eq(0.0));
            repeat(step + 1, rows, &[a], |row| {
                let factor = a.at(&[batch, row, step]) / pivot.ne(0.0).select(pivot, 1.0);
                a.put(&[batch, row, step], factor);
                subtract_row(a, batch, [row, step], factor, step + 1, columns);
            });
        });
    });
    [a, pivots, failures].map(Variable::tensor)
}

/// LAPACK's `gtsv`: elimination with row pivots, which may fill in a second diagonal above the first. Where the
/// outer diagonals are as long as the middle one, the lower starts and the upper ends with an element that is not read.
pub(super) fn tridiagonal_solve<'b>(site: &Site<'_, 'b>) -> Result<Vec<Tensor<'b>>> {
    let sides = Matrices::of(site, 3)?;
    let [below, middle, above] = [sides.vectors(site, 0)?, sides.vectors(site, 1)?, sides.vectors(site, 2)?];
    let [count, size, width] = [0, 1, 2].map(|at| sides.tensor.shape[at]);
    let fits = middle.shape[1] == size && below.shape[1] >= size - 1 && above.shape[1] >= size - 1;
    require(site, fits && size > 0, "diagonals that fit the right-hand sides")?;
    let x = &Variable::of(&sides.tensor);
    let upper = &Variable::zeros(site.b, &[size, 3], middle.element);
    let failures = &Variable::zeros(site.b, &[count], Type::I32);
    let index = |number| Scalar::index(site.b, number);
    let zero = Scalar::number(site.b, middle.element, 0.0);
    repeat(0, count, &[x, upper, failures], |batch| {
        let right_of = |row: Scalar<'b>| match size {
            1 => zero,
            _ => row.lt(size - 1).select(above.at(&[batch, row.min(size - 2)]), zero),
        };
        let [diagonal, beside] = &[middle.at(&[batch, index(0)]), right_of(index(0))].map(Variable::new);
        repeat(0, size - 1, &[x, upper, diagonal, beside], |row| {
            let own = [diagonal.get(), beside.get(), zero];
            let next = [
                below.at(&[batch, row + (below.shape[1] - size + 1)]),
                middle.at(&[batch, row + 1]),
                right_of(row + 1),
            ];
            let swaps = pivot_size(next[0]).gt(pivot_size(own[0]));
            let pivot = [0, 1, 2].map(|at| swaps.select(next[at], own[at]));
            let other = [0, 1, 2].map(|at| swaps.select(own[at], next[at]));
            let factor = other[0] / pivot[0];
            when(swaps, &[x], || swap_rows(x, batch, [row, row + 1], width));
            subtract_row(x, batch, [row + 1, row], factor, index(0), width);
            (0..).zip(pivot).for_each(|(at, value)| upper.put(&[row, index(at)], value));
            diagonal.set(other[1] - times(factor, pivot[1]));
            beside.set(other[2] - times(factor, pivot[2]));
        });
        upper.put(&[index(size - 1), index(0)], diagonal.get());
        repeat(0, size, &[x, failures], |step| {
            let row = -step + (size - 1);
            repeat(1, step.min(2) + 1, &[x], |at| {
                subtract_row(x, batch, [row, row + at], upper.at(&[row, at]), index(0), width)
            });
            let pivot = upper.at(&[row, index(0)]);
            note_failure(failures, batch, row, pivot.eq(0.0));
            repeat(0, width, &[x], |column| x.put(&[batch, row, column], x.at(&[batch, row, column]) / pivot));
        });
    });
    Ok(sides.unbatched([below, middle, above, x.tensor(), failures.tensor()]))
}
