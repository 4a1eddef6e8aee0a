//! `--tosa-to-tensor`: reshaping, slicing, padding and joining.

mod shapes;

use mlirs::dialects::tosa::{ConcatOp, PadOp, ReshapeOp, SliceOp};
use mlirs::{DYNAMIC, Module, OpId, Result, ValueId};
pub(crate) use shapes::{erase_unused_shapes, shape_operand};

use crate::sized::{self, Site, Size, Tensor, rules};

pub(crate) fn lower(module: &mut Module, root: OpId) -> Result {
    let rules = rules! {
        ConcatOp => concat,
        PadOp => pad,
        ReshapeOp => reshape,
        SliceOp => slice,
    };
    sized::lower(module, root, rules)?;
    erase_unused_shapes(module, root);
    Ok(())
}

fn concat(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let axis = site.axis();
    let parts = (0..site.operands.len()).map(|at| site.tensor(at)).collect::<Result<Vec<_>>>()?;
    let mut sizes = parts[0].sizes.clone();
    for part in &parts[1..] {
        for (at, (size, &other)) in sizes.iter_mut().zip(&part.sizes).enumerate() {
            *size = if at == axis { *size + other } else { site.same(*size, other, "a dimension that is not joined")? };
        }
    }
    let mut joined = Tensor::empty(site.b, &site.result_sizes(&sizes)?, parts[0].element);
    let mut offsets = vec![Size::Known(0); sizes.len()];
    for part in &parts {
        joined = joined.with_part(part, &offsets);
        offsets[axis] = offsets[axis] + part.sizes[axis];
    }
    Ok(vec![joined.id])
}

fn pad(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let input = site.tensor(0)?;
    let padding = shape_operand(site, 1)?;
    if padding.len() != 2 * input.rank() {
        return Err(site.error("needs two counts of padding for each dimension"));
    }
    for &count in &padding {
        site.require_at_most(0.into(), count, "cannot pad by a negative count")?;
    }
    let (before, after): (Vec<_>, Vec<_>) = padding.chunks(2).map(|counts| (counts[0], counts[1])).unzip();
    site.check_sizes((0..input.rank()).filter_map(|at| (input.sizes[at] + before[at] + after[at]).known()))?;
    Ok(vec![input.padded(&before, &after, site.scalar(2)?).id])
}

fn reshape(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let input = site.tensor(0)?;
    let count = Size::product(&input.sizes);
    let mut sizes = shape_operand(site, 1)?;
    if let Some(open) = sizes.iter().position(|size| size.is(-1) || size.is(DYNAMIC)) {
        sizes[open] = Size::Known(1);
        sizes[open] = count / Size::product(&sizes);
    }
    let sizes = site.result_sizes(&sizes)?;
    site.same(count, Size::product(&sizes), "the number of elements")?;
    Ok(vec![input.reshaped(&sizes).id])
}

fn slice(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let input = site.tensor(0)?;
    let starts = shape_operand(site, 1)?;
    let mut sizes = shape_operand(site, 2)?;
    for ((size, &start), &whole) in sizes.iter_mut().zip(&starts).zip(&input.sizes) {
        if size.is(-1) {
            *size = whole - start;
        }
        site.require_at_most(0.into(), start, "starts before its input")?;
        site.require_at_most(start + *size, whole, "reaches past the end of its input")?;
    }
    Ok(vec![input.slice(&starts, &site.result_sizes(&sizes)?).id])
}
