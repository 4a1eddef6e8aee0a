//! Ops that read elements at computed indices.

use mlirs::{Result, Type, ValueId};

use crate::sized::{Site, Size, generate};
use crate::tosa_to_tensor::shape_operand;

pub(super) fn reverse(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let (input, axis) = (site.tensor(0)?, site.axis());
    let last = (input.sizes[axis] - 1).value(site.b);
    let reversed = generate(site.b, &site.result_sizes(&input.sizes)?, input.element, |at| {
        let mut at = at.to_vec();
        at[axis] = last - at[axis];
        input.at(&at)
    });
    Ok(vec![reversed.id])
}

pub(super) fn tile(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let input = site.tensor(0)?;
    let multiples = shape_operand(site, 1)?;
    let sizes: Vec<Size<'_>> = input.sizes.iter().zip(&multiples).map(|(&size, &times)| size * times).collect();
    if multiples.iter().any(|times| times.is(-1)) {
        return Err(site.error("cannot be lowered while a multiple is unknown"));
    }
    let tiled = generate(site.b, &site.result_sizes(&sizes)?, input.element, |at| {
        let wrapped = |dimension: usize| match multiples[dimension].is(1) {
            true => at[dimension],
            false => at[dimension] % input.sizes[dimension].value(site.b),
        };
        input.at(&(0..at.len()).map(wrapped).collect::<Vec<_>>())
    });
    Ok(vec![tiled.id])
}

pub(super) fn gather(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let (values, indices) = (site.tensor(0)?, site.tensor(1)?);
    let batch = site.same(values.sizes[0], indices.sizes[0], "the batch")?;
    site.require_at_most(1.into(), values.sizes[1], "has no row to pick")?;
    let last = (values.sizes[1] - 1).value(site.b);
    let sizes = site.result_sizes(&[batch, indices.sizes[1], values.sizes[2]])?;
    let rows = generate(site.b, &sizes, values.element, |at| {
        values.at(&[at[0], indices.at(&at[..2]).resize(Type::INDEX).max(0).min(last), at[2]])
    });
    Ok(vec![rows.id])
}
