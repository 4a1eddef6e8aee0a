//! QR by Householder's reflections, and eigenvalues and singular values by Jacobi's rotations, all in double precision.

use mlirs::Type;
use mlirs::dialects::math;

use super::elements::part_of;
use super::elementwise::{scaled, sqrt, times};
use super::loops::{Variable, repeat, sum, when};
use super::matrices::{conjugated, promoted, transposed};
use super::nest::generate;
use super::sort::sorted;
use super::tensor::Tensor;
use crate::common::Scalar;

/// Rotations converge quadratically, in about ten sweeps.
const MAX_SWEEPS: i64 = 60;

fn in_double<'b>(input: &Tensor<'b>) -> Tensor<'b> {
    input.convert(part_of(input.element).and_then(|_| Type::complex(Type::F64).ok()).unwrap_or(Type::F64)).defined()
}

fn square_size(value: Scalar<'_>) -> Scalar<'_> {
    times(value, value.conjugate()).re()
}

/// `value` over its size, or 1.
fn phase(value: Scalar<'_>) -> Scalar<'_> {
    value.ne(0.0).select(value / promoted(value.abs(), value), 1.0)
}

fn identity<'b>(like: &Tensor<'b>, rows: i64, columns: i64) -> Variable<'b> {
    let one = |at: &[Scalar<'b>]| at[1].eq(at[2]).select(Scalar::number(like.b, like.element, 1.0), 0.0);
    Variable::of(&generate(like.b, &[like.shape[0], rows, columns], like.element, one))
}

/// Applies `1 - scale v v*` to one column of `a`. The vector is 1 at `step`, and `tail` gives the rest.
fn reflect<'b>(
    a: &Variable<'b>,
    [batch, step, column]: [Scalar<'b>; 3],
    rows: i64,
    scale: Scalar<'b>,
    tail: &dyn Fn(Scalar<'b>) -> Scalar<'b>,
) {
    let head = a.at(&[batch, step, column]);
    let amount =
        times(scale, sum(head, step + 1, rows, |row| times(tail(row).conjugate(), a.at(&[batch, row, column]))));
    a.put(&[batch, step, column], head - amount);
    repeat(step + 1, rows, &[a], |row| {
        a.put(&[batch, row, column], a.at(&[batch, row, column]) - times(tail(row), amount))
    });
}

/// As LAPACK's `geqrf`: R with the reflectors below it, and their scales.
pub(super) fn reflectors<'b>(input: &Tensor<'b>) -> [Tensor<'b>; 2] {
    let input = in_double(input);
    let [count, rows, columns] = [0, 1, 2].map(|at| input.shape[at]);
    let a = &Variable::of(&input);
    let scales = &Variable::zeros(input.b, &[count, rows.min(columns)], input.element);
    repeat(0, count, &[a, scales], |batch| {
        repeat(0, rows.min(columns), &[a, scales], |step| {
            let tail = |row| a.at(&[batch, row, step]);
            let head = tail(step);
            let below = sum(head.re().constant(0.0), step + 1, rows, |row| square_size(tail(row)));
            when(below.ne(0.0) | head.im().ne(0.0), &[a, scales], || {
                let diagonal = promoted(-sqrt(square_size(head) + below).binary::<math::CopySignOp>(head.re()), head);
                let scale = (diagonal - head) / diagonal;
                scales.put(&[batch, step], scale);
                a.put(&[batch, step, step], diagonal);
                repeat(step + 1, rows, &[a], |row| a.put(&[batch, row, step], tail(row) / (head - diagonal)));
                repeat(step + 1, columns, &[a], |column| {
                    reflect(a, [batch, step, column], rows, scale.conjugate(), &tail)
                });
            });
        });
    });
    [a.tensor(), scales.tensor()]
}

/// As LAPACK's `orgqr`: the first `columns` of Q.
pub(super) fn product_of_reflectors<'b>(reflectors: &Tensor<'b>, scales: &Tensor<'b>, columns: i64) -> Tensor<'b> {
    let [reflectors, scales] = [reflectors, scales].map(in_double);
    let rows = reflectors.shape[1];
    let q = &identity(&reflectors, rows, columns);
    repeat(0, reflectors.shape[0], &[q], |batch| {
        repeat(0, scales.shape[1], &[q], |round| {
            let step = -round + (scales.shape[1] - 1);
            let tail = |row| reflectors.at(&[batch, row, step]);
            repeat(step, columns, &[q], |column| {
                reflect(q, [batch, step, column], rows, scales.at(&[batch, step]), &tail)
            });
        });
    });
    q.tensor()
}

/// The rotation that makes a Hermitian matrix of two rows diagonal.
#[derive(Clone, Copy)]
struct Rotation<'b> {
    cosine: Scalar<'b>,
    sine: Scalar<'b>,
}

impl<'b> Rotation<'b> {
    fn new([first, second, between]: [Scalar<'b>; 3]) -> Self {
        let ratio = (second - first) / (between.abs() * 2.0);
        let tangent =
            (ratio.constant(1.0) / (ratio.abs() + sqrt(ratio * ratio + 1.0))).binary::<math::CopySignOp>(ratio);
        let cosine = ratio.constant(1.0) / sqrt(tangent * tangent + 1.0);
        Self { cosine, sine: scaled(phase(between), tangent * cosine) }
    }

    /// Mixes two vectors of `length` elements, whose places `place` gives for each position.
    fn apply(self, a: &Variable<'b>, length: i64, place: impl Fn(Scalar<'b>) -> [[Scalar<'b>; 3]; 2]) {
        repeat(0, length, &[a], |position| {
            let places = place(position);
            let [p, q] = places.map(|at| a.at(&at));
            a.put(&places[0], scaled(p, self.cosine) - times(self.sine.conjugate(), q));
            a.put(&places[1], times(self.sine, p) + scaled(q, self.cosine));
        });
    }
}

/// Rotates pairs of the `size` rows of each matrix until none needs it. `pair` gives the two diagonal elements of a
/// pair and the one between them; it and `rotate` are given the batch and the two positions.
fn sweep<'b>(
    [count, size]: [i64; 2],
    matrices: [&Variable<'b>; 2],
    pair: impl Fn([Scalar<'b>; 3]) -> [Scalar<'b>; 3],
    rotate: impl Fn([Scalar<'b>; 3], Rotation<'b>),
) {
    repeat(0, count, &matrices, |batch| {
        let truth = |value: bool| Scalar::integer(batch.b, Type::I1, value.into());
        let has_rotated = &Variable::new(truth(true));
        let state = [matrices[0], matrices[1], has_rotated];
        repeat(0, MAX_SWEEPS, &state, |_| {
            let end = has_rotated.get().select(batch.whole(size), 0);
            has_rotated.set(truth(false));
            repeat(0, end, &state, |p| {
                repeat(p + 1, size, &state, |q| {
                    let elements = pair([batch, p, q]);
                    let is_needed =
                        elements[2].abs().gt(sqrt(elements[0].abs()) * sqrt(elements[1].abs()) * (2.0 * f64::EPSILON));
                    has_rotated.set(has_rotated.get() | is_needed);
                    when(is_needed, &matrices, || rotate([batch, p, q], Rotation::new(elements)));
                });
            });
        });
    });
}

/// `values` in order, and each of `rows` with its rows in that order, as columns.
fn in_order<'b, const N: usize>(
    values: Tensor<'b>,
    rows: [Tensor<'b>; N],
    is_descending: bool,
) -> (Tensor<'b>, [Tensor<'b>; N]) {
    let [count, size] = [values.shape[0], values.shape[1]];
    let positions = Tensor::iota(values.b, &values.shape, 1, Type::INDEX);
    let ordered = sorted(&[values, positions], 1, size, &|x| if is_descending { x[0].gt(x[1]) } else { x[0].lt(x[1]) });
    let columns = |rows: Tensor<'b>| {
        generate(rows.b, &[count, rows.shape[2], size], rows.element, |at| {
            rows.at(&[at[0], ordered[1].at(&[at[0], at[2]]), at[1]])
        })
    };
    (ordered[0].clone(), rows.map(columns))
}

/// 1 for each matrix that has a value which is not finite, as LAPACK's `info`.
fn failures<'b>(input: &Tensor<'b>) -> Tensor<'b> {
    generate(input.b, &input.shape[..1], Type::I32, |at| {
        let zero = Scalar::number(input.b, input.element, 0.0);
        let row = |row| sum(zero, 0, input.shape[2], |column| times(input.at(&[at[0], row, column]), zero));
        sum(zero, 0, input.shape[1], row).ne(0.0).resize(Type::I32)
    })
}

/// As LAPACK's `syevd`: the eigenvectors as columns, the eigenvalues in ascending order, and which matrices failed.
pub(super) fn hermitian_eigen<'b>(input: &Tensor<'b>, is_lower: bool) -> [Tensor<'b>; 3] {
    let input = in_double(input);
    let [count, size] = [input.shape[0], input.shape[1]];
    let whole = generate(input.b, &input.shape, input.element, |at| {
        let is_given = if is_lower { at[1].ge(at[2]) } else { at[1].le(at[2]) };
        is_given.select(input.at(at), input.at(&[at[0], at[2], at[1]]).conjugate())
    });
    let failed = failures(&whole);
    let a = &Variable::of(&whole);
    let vectors = &identity(&input, size, size);
    let pair =
        |[batch, p, q]: [Scalar<'b>; 3]| [a.at(&[batch, p, p]).re(), a.at(&[batch, q, q]).re(), a.at(&[batch, p, q])];
    sweep([count, size], [a, vectors], pair, |[batch, p, q], rotation| {
        let rows = |at| [[batch, p, at], [batch, q, at]];
        rotation.apply(a, size, |at| [[batch, at, p], [batch, at, q]]);
        Rotation { sine: rotation.sine.conjugate(), ..rotation }.apply(a, size, rows);
        rotation.apply(vectors, size, rows);
        for at in [[batch, p, q], [batch, q, p]] {
            a.put(&at, rotation.sine.constant(0.0));
        }
    });
    let values = generate(input.b, &[count, size], Type::F64, |at| a.at(&[at[0], at[1], at[1]]).re());
    let (values, [vectors]) = in_order(values, [vectors.tensor()], false);
    [vectors, values, failed]
}

/// As LAPACK's `gesdd`: the input, the singular values in descending order, U, V*, and which matrices failed.
pub(super) fn singular_values<'b>(input: &Tensor<'b>, is_full: bool) -> [Tensor<'b>; 5] {
    let adjoint = |matrices: &Tensor<'b>| conjugated(&transposed(matrices));
    let [count, rows, size] = [0, 1, 2].map(|at| input.shape[at]);
    if rows < size {
        let [_, values, left, right, failed] = singular_values(&adjoint(input), is_full);
        return [input.clone(), values, adjoint(&right), adjoint(&left), failed];
    }
    let tall = in_double(input);
    let b = tall.b;
    // The columns are rotated until they are orthogonal. They are kept as rows.
    let columns = &Variable::of(&transposed(&tall));
    let right = &identity(&tall, size, size);
    let inner = |batch, p, q| {
        let term = |at| times(columns.at(&[batch, p, at]).conjugate(), columns.at(&[batch, q, at]));
        sum(Scalar::number(b, tall.element, 0.0), 0, rows, term)
    };
    let pair = |[batch, p, q]: [Scalar<'b>; 3]| [inner(batch, p, p).re(), inner(batch, q, q).re(), inner(batch, p, q)];
    sweep([count, size], [columns, right], pair, |[batch, p, q], rotation| {
        rotation.apply(columns, rows, |at| [[batch, p, at], [batch, q, at]]);
        rotation.apply(right, size, |at| [[batch, p, at], [batch, q, at]]);
    });
    let values = generate(b, &[count, size], Type::F64, |at| sqrt(inner(at[0], at[1], at[1]).re()));
    let (values, [columns, right]) = in_order(values, [columns.tensor(), right.tensor()], true);

    // Their QR normalises them, and supplies those that a low rank or a full U leaves open.
    let [triangle, scales] = reflectors(&columns);
    let left = product_of_reflectors(&triangle, &scales, if is_full { rows } else { size });
    let turned = |at: &[Scalar<'b>]| times(right.at(at), phase(triangle.at(&[at[0], at[2], at[2]])).conjugate());
    [input.clone(), values, left, adjoint(&generate(b, &right.shape, right.element, turned)), failures(&tall)]
}
