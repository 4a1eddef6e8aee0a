//! Fourier transforms over height and width, each by halving in O(n log n), in `f64`.

use std::f64::consts::TAU;

use mlirs::dialects::{math, scf};
use mlirs::{Result, Type, ValueId};

use crate::common::{Scalar, generic, loop_index};
use crate::sized::{Site, Tensor, generate, identity};

/// The real parts, and the imaginary ones.
type Parts<'b> = [Tensor<'b>; 2];

pub(super) fn transform(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let b = site.b;
    let element = site.element(0)?;
    let real = site.tensor(0)?.converted(Type::F64);
    let mut sizes = real.sizes.clone();
    let imaginary = if site.operands.len() == 2 {
        let imaginary = site.tensor(1)?;
        for (&size, &other) in sizes.iter().zip(&imaginary.sizes) {
            site.same(size, other, "the shape of the two parts")?;
        }
        imaginary.known_as(&sizes).converted(Type::F64)
    } else {
        sizes[2] = sizes[2] / 2 + 1;
        Tensor::filled(Scalar::number(b, Type::F64, 0.0), &real.sizes)
    };
    for length in real.sizes[1..].iter().filter(|length| length.known().is_none_or(|length| length.count_ones() != 1)) {
        let length = length.value(b);
        site.assert(length.gt(0) & (length & (length - 1)).eq(0), "needs a height and a width that are powers of two");
    }
    let turn = if site.flag("inverse") { TAU } else { -TAU };
    let spectrum = along(&along(&[real, imaginary], 2, turn), 1, turn);
    Ok(spectrum.iter().map(|part| part.slice(&[0.into(); 3], &sizes).converted(element).id).collect())
}

/// Stockham's algorithm. While `rest` halves, position `k * rest + m` holds term `k` of the transform of the elements
/// that are at `m` modulo `rest`.
fn along<'b>(data: &Parts<'b>, axis: usize, turn: f64) -> Parts<'b> {
    let b = data[0].b;
    let sizes = &data[0].sizes;
    let length = sizes[axis].value(b);
    let angle = |at: &[Scalar<'b>]| at[0].to_float(Type::F64) * turn / length.to_float(Type::F64);
    let cosines = generate(b, &[sizes[axis]], Type::F64, |at| angle(at).unary::<math::CosOp>());
    let sines = generate(b, &[sizes[axis]], Type::F64, |at| angle(at).unary::<math::SinOp>());
    let stages = length.resize(Type::I64).unary::<math::CountTrailingZerosOp>().resize(Type::INDEX);
    let [zero, one] = [0, 1].map(|number| Scalar::index(b, number).id);
    let results = scf::for_(b, zero, stages.id, one, &[data[0].id, data[1].id], |_, stage, carried| {
        let [real, imaginary] = [0, 1].map(|part| data[part].with(carried[part]));
        let rest = length >> (Scalar::of(b, stage) + 1);
        let outputs = [0, 1].map(|_| identity(&Tensor::empty(b, sizes, Type::F64)));
        generic(b, &[], &outputs, |_| {
            let mut at: Vec<Scalar<'b>> = (0..3).map(|dimension| loop_index(b, dimension)).collect();
            let within = at[axis] & (rest - 1);
            let step = at[axis] - within;
            let (cosine, sine) = (cosines.at(&[step]), sines.at(&[step]));
            at[axis] = ((step * 2) & (length - 1)) + within;
            let even = [real.at(&at), imaginary.at(&at)];
            at[axis] = at[axis] + rest;
            let odd = [real.at(&at), imaginary.at(&at)];
            vec![even[0] + (odd[0] * cosine - odd[1] * sine), even[1] + (odd[0] * sine + odd[1] * cosine)]
        })
    });
    [0, 1].map(|part| data[part].with(results[part]))
}
