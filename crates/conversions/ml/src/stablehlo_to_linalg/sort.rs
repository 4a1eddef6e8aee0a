//! Sorting: a stable merge sort of positions, through which the elements are then read.

use mlirs::support::rewrite::Mixed;
use mlirs::{Region, Result, Type};

use super::elements::{total_order_key, widen};
use super::loops::{Variable, repeat};
use super::nest::generate;
use super::site::Site;
use super::tensor::{Tensor, others};
use crate::common::Scalar;

/// Says whether the first of each pair of elements comes before the second. There is a pair for each input.
type Comparator<'c, 'b> = &'c dyn Fn(&[Scalar<'b>]) -> Scalar<'b>;

/// The first `count` elements of each line along `dimension`, once it is sorted.
pub(super) fn sorted<'b>(
    inputs: &[Tensor<'b>],
    dimension: usize,
    count: i64,
    precedes: Comparator<'_, 'b>,
) -> Vec<Tensor<'b>> {
    let b = inputs[0].b;
    let length = inputs[0].shape[dimension];
    if length < 2 || inputs[0].count() == 0 {
        return inputs.iter().map(|input| input.narrow(dimension, Mixed::Static(0), count)).collect();
    }
    let order = [others(inputs[0].rank(), &[dimension]), vec![dimension]].concat();
    let rows: Vec<Tensor<'b>> = inputs.iter().map(|input| input.transpose(&order).batched(1).defined()).collect();
    let row_count = rows[0].shape[0];
    let passes = i64::from((length - 1).ilog2() + 1);

    // Each pass merges runs from one half into the other.
    let positions = &Variable::of(&Tensor::iota(b, &[row_count, 2, length], 2, Type::INDEX));
    repeat(0, row_count, &[positions], |row| {
        repeat(0, passes, &[positions], |pass| {
            let run = pass.whole(1) << pass;
            let half = pass & 1;
            repeat(0, (run * 2 + (length - 1)) / (run * 2), &[positions], |pair| {
                let start = pair * run * 2;
                let middle = (start + run).min(length);
                let end = (middle + run).min(length);
                let [left, right] = &[start, middle].map(Variable::new);
                repeat(start, end, &[positions, left, right], |place| {
                    let [first, second] =
                        [left, right].map(|next| positions.at(&[row, half, next.get().min(length - 1)]));
                    let pairs: Vec<_> =
                        rows.iter().flat_map(|it| [it.at(&[row, second]), it.at(&[row, first])]).collect();
                    let takes_right = right.get().lt(end) & (left.get().ge(middle) | precedes(&pairs));
                    positions.put(&[row, half ^ 1, place], takes_right.select(second, first));
                    left.set(takes_right.select(left.get(), left.get() + 1));
                    right.set(takes_right.select(right.get() + 1, right.get()));
                });
            });
        });
    });

    let mut shape = inputs[0].transpose(&order).shape;
    shape[order.len() - 1] = count;
    let read = |rows: &Tensor<'b>| {
        let element =
            |at: &[Scalar<'b>]| rows.at(&[at[0], positions.at(&[at[0], Scalar::index(b, passes % 2), at[1]])]);
        generate(b, &[row_count, count], rows.element, element).reshape(&shape).transpose_back(&order)
    };
    rows.iter().map(read).collect()
}

pub(super) fn sorted_by<'b>(
    site: &Site<'_, 'b>,
    inputs: &[Tensor<'b>],
    dimension: i64,
    count: Option<i64>,
    region: Region<'b>,
) -> Result<Vec<Tensor<'b>>> {
    let dimension = dimension.rem_euclid(inputs[0].rank().max(1) as i64) as usize;
    let length = *inputs[0].shape.get(dimension).ok_or_else(|| site.error("has no dimension to sort"))?;
    Ok(sorted(inputs, dimension, count.unwrap_or(length).clamp(0, length), &|pairs| site.apply(region, pairs)[0]))
}

pub(super) fn sort<'b>(site: &Site<'_, 'b>) -> Result<Vec<Tensor<'b>>> {
    sorted_by(site, &site.inputs, site.integers_or("dimension", 1, -1)[0], None, site.region(0))
}

/// The `count` largest elements along the last dimension, and their positions.
pub(super) fn largest<'b>(site: &Site<'_, 'b>, count: i64) -> Result<Vec<Tensor<'b>>> {
    let input = &site.inputs[0];
    if input.shape.last().is_none_or(|&length| !(0..=length).contains(&count)) {
        return Err(site.error(format!("cannot take the {count} largest elements of '{}'", input.ty())));
    }
    let last = input.rank() - 1;
    let key = |element| {
        let value = widen(element, input.element);
        if value.is_float() { total_order_key(value) } else { value.re() }
    };
    let inputs = [input.clone(), Tensor::iota(site.b, &input.shape, last, Type::I32)];
    Ok(sorted(&inputs, last, count, &|pairs| key(pairs[0]).gt(key(pairs[1]))))
}
