//! Fourier transforms of any length in O(n log n), computed in `complex<f64>`.

use std::f64::consts::PI;

use mlirs::dialects::math;
use mlirs::dialects::stablehlo::{FftType, FftTypeAttr};
use mlirs::interfaces::affine::dim;
use mlirs::support::rewrite::Mixed;
use mlirs::{Result, Type};

use super::elementwise::{scaled, times};
use super::nest::{Output, generate, map, nest};
use super::site::Site;
use super::tensor::{Tensor, others};
use crate::common::Scalar;

/// A larger prime factor is not transformed by the plain sum.
const MAX_RADIX: i64 = 61;

pub(super) fn fft<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let kind = site.typed::<FftTypeAttr>("fft_type")?.value();
    let lengths = site.integers("fft_length");
    let mut data = site.inputs[0].convert(Type::complex(Type::F64)?);
    let Some(&length) = lengths.last() else { return Ok(data.convert(site.element(0))) };
    let last = data.rank() - 1;
    let outer = data.rank() - lengths.len()..last;
    match kind {
        FftType::Fft | FftType::Rfft => {
            data = along(&data, last, &forward);
            if kind == FftType::Rfft && length > 0 {
                data = data.narrow(last, Mixed::Static(0), length / 2 + 1);
            }
            data = outer.fold(data, |data, dimension| along(&data, dimension, &forward));
        }
        FftType::Ifft | FftType::Irfft => {
            data = outer.fold(data, |data, dimension| along(&data, dimension, &inverse));
            data = along(&data, last, &|rows| {
                if kind == FftType::Irfft { inverse(&mirrored(rows, length)) } else { inverse(rows) }
            });
        }
    }
    Ok(data.convert(site.element(0)))
}

/// Applies a function of the rows of a matrix to the lines along `dimension`.
fn along<'b>(data: &Tensor<'b>, dimension: usize, transform: &dyn Fn(&Tensor<'b>) -> Tensor<'b>) -> Tensor<'b> {
    let order = [others(data.rank(), &[dimension]), vec![dimension]].concat();
    let lines = data.transpose(&order);
    let rows = transform(&lines.batched(1));
    rows.reshape(&[&lines.shape[..data.rank() - 1], &rows.shape[1..]].concat()).transpose_back(&order)
}

/// The whole spectrum of real rows, from its first half.
fn mirrored<'b>(half: &Tensor<'b>, length: i64) -> Tensor<'b> {
    let half = half.defined();
    generate(half.b, &[half.shape[0], length], half.element, |at| {
        let value = half.at(&[at[0], at[1].min(-at[1] + length)]);
        at[1].le(length / 2).select(value, value.conjugate())
    })
}

/// `exp(-2 pi i step / steps)`.
fn root_of_unity(step: Scalar<'_>, steps: i64) -> Scalar<'_> {
    let angle = step.to_float(Type::F64) * (-2.0 * PI / steps as f64);
    angle.unary::<math::CosOp>().with_im(angle.unary::<math::SinOp>())
}

fn inverse<'b>(rows: &Tensor<'b>) -> Tensor<'b> {
    let spectrum = forward(&map(&[rows], rows.element, |x| x[0].conjugate()));
    let scale = 1.0 / rows.shape[1] as f64;
    map(&[&spectrum], rows.element, |x| scaled(x[0].conjugate(), Scalar::number(rows.b, Type::F64, scale)))
}

/// The radices whose product is `length`, unless it has a large prime factor.
fn radices(mut length: i64) -> Option<Vec<i64>> {
    let mut radices = Vec::new();
    while length > 1 {
        let radix = [4].into_iter().chain(2..=MAX_RADIX).find(|radix| length % radix == 0)?;
        radices.push(radix);
        length /= radix;
    }
    Some(radices)
}

/// Stockham's algorithm. After each stage, `data[row, k, m]` is term `k` of the transform of the elements of the row
/// that are at `m` modulo the last size.
fn forward<'b>(rows: &Tensor<'b>) -> Tensor<'b> {
    let b = rows.b;
    let [count, length] = [rows.shape[0], rows.shape[1]];
    let Some(radices) = radices(length) else { return by_convolution(rows) };
    let roots = generate(b, &[length], rows.element, |at| root_of_unity(at[0], length));
    let mut data = rows.clone();
    let mut done = 1;
    for radix in radices {
        let rest = length / done / radix;
        let input = data.reshape(&[count, done, radix, rest]);
        let inputs = [(&input, [0, 2, 4, 3].map(dim).to_vec())];
        let zero = Output::starting_at(Scalar::number(b, rows.element, 0.0), rows.element);
        let stage = nest(b, &[count, radix, done, rest, radix], &inputs, &[0, 1, 2, 3], &[zero], |x, counter| {
            let term = counter(1) * done + counter(2);
            vec![x[1] + times(x[0], roots.at(&[term * counter(4) % (done * radix) * rest]))]
        });
        data = stage[0].clone();
        done *= radix;
    }
    data.reshape(&rows.shape)
}

/// Bluestein's algorithm: a convolution with a chirp, by transforms whose length is a power of two.
fn by_convolution<'b>(rows: &Tensor<'b>) -> Tensor<'b> {
    let b = rows.b;
    let [count, length] = [rows.shape[0], rows.shape[1]];
    let padded = (2 * length as u64 - 1).next_power_of_two() as i64;
    let chirp = |at: Scalar<'b>| root_of_unity(at * at % (2 * length), 2 * length);
    let weights = generate(b, &[length], rows.element, |at| chirp(at[0])).broadcast_to(&rows.shape);
    let product = |x: &Tensor<'b>, y: &Tensor<'b>| map(&[x, y], rows.element, |x| times(x[0], x[1]));
    let zeros = Tensor::number(b, 0.0, &[count, padded], rows.element);
    let signal = zeros.updated(&product(rows, &weights), vec![Mixed::Static(0); 2], &[1, 1]);
    let filter = generate(b, &[1, padded], rows.element, |at| chirp(at[1].min(-at[1] + padded)).conjugate());
    let convolved = inverse(&product(&forward(&signal), &forward(&filter).broadcast_to(&signal.shape)));
    product(&convolved.narrow(1, Mixed::Static(0), length), &weights)
}
