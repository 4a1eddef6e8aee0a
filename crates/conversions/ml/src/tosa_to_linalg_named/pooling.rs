//! The greatest element and the mean of each window.

use mlirs::dialects::math;
use mlirs::interfaces::affine::{Map, constant, dim};
use mlirs::{Attribute, Result, Type, ValueId};

use super::{accumulator, centred, slide, windows};
use crate::common::{Scalar, generic, loop_index};
use crate::sized::{Site, Size, Tensor, clamped, convert};
use crate::tosa_to_arith::apply_scale;
use crate::tosa_to_linalg::{extreme, extremum};

fn kernel(site: &Site<'_>) -> Vec<i64> {
    site.attribute("kernel")
        .and_then(Attribute::as_dense_array)
        .into_iter()
        .flat_map(|sizes| sizes.integers())
        .collect()
}

/// Combines the elements of each window. `neutral` is both the start and the padding.
fn pool<'b>(
    site: &Site<'b>,
    image: &Tensor<'b>,
    neutral: Scalar<'b>,
    combine: impl FnOnce(Scalar<'b>, Scalar<'b>) -> Scalar<'b>,
) -> Result<Tensor<'b>> {
    let kernel: Vec<Size<'b>> = kernel(site).into_iter().map(Size::Known).collect();
    let (padded, sizes) = slide(site, image, &kernel, image.sizes[3], neutral)?;
    let windows = windows(site);
    let [y, x] = [0, 1].map(|at| dim(at + 1) * constant(windows[at].stride) + dim(at + 4));
    let window = Tensor::empty(site.b, &kernel, image.element);
    let inputs = [(padded.id, Map::new(6, 0, [dim(0), y, x, dim(3)])), (window.id, Map::projection(6, 4..6))];
    let start = Tensor::filled(neutral, &sizes);
    let results = generic(site.b, &inputs, &[(start.id, Map::projection(6, 0..4))], |x| {
        vec![combine(x[2].as_type(neutral.ty), x[0].as_type(neutral.ty))]
    });
    Ok(start.with(results[0]))
}

pub(super) fn maximum(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let image = site.tensor(0)?;
    let ignores_nan = site.ignores_nan();
    let neutral = extreme(site.b, image.element, true, ignores_nan);
    Ok(vec![pool(site, &image, neutral, |best, value| extremum(best, value, true, ignores_nan))?.id])
}

pub(super) fn average(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let b = site.b;
    let (wide, element) = (accumulator(site)?, site.element(0)?);
    if wide.is_float() != element.is_float() {
        return Err(site.unsupported(element));
    }
    let image = centred(site, 0, 1, wide)?;
    let sums = pool(site, &image, Scalar::number(b, wide, 0.0), |sum, value| sum + value)?;
    let (kernel, windows, output_zero) = (kernel(site), windows(site), site.scalar(2)?);
    let means = sums.map(element, |sum| {
        let [rows, columns] = [0, 1].map(|at| {
            if windows[at].before == 0 && windows[at].after == 0 {
                return Size::Known(kernel[at]);
            }
            let start = loop_index(b, at + 1) * windows[at].stride - windows[at].before;
            Size::Computed((start + kernel[at]).min(image.sizes[at + 1].value(b)) - start.max(0))
        });
        let count = (rows * columns).max(1).value(b).resize(Type::I64);
        if wide.is_float() {
            return convert(sum / count.to_float(wide), element);
        }
        // The specification divides by multiplying with a reciprocal of 31 bits.
        let bits = -(count - 1).unary::<math::CountLeadingZerosOp>() + 64;
        let multiplier = (count.whole((1 << 30) + 1) << bits) / count;
        clamped(
            apply_scale(sum.resize(Type::I64), multiplier, bits + 30, false) + output_zero.resize(Type::I64),
            element,
        )
    });
    Ok(vec![means.id])
}
