//! `--tosa-to-scf`: control flow, and `tosa.scatter`.

use mlirs::dialects::tosa::{IfOp, ScatterOp, WhileOp};
use mlirs::dialects::{scf, tensor};
use mlirs::pass::Rewriter;
use mlirs::{InsertionPoint, Module, Op, OpId, Result, SharedBuilder, Type, ValueId};

use crate::common::{Scalar, inline_region};
use crate::sized::{self, Site, Size, Tensor, rules};

pub(crate) fn lower(module: &mut Module, root: OpId) -> Result {
    let is_control = |op: &Op<'_>| op.is::<IfOp>() || op.is::<WhileOp>();
    let ops: Vec<OpId> = module.op(root).walk().filter(is_control).map(|op| op.id()).collect();
    for id in ops {
        let location = module.op(id).location();
        let rewriter = &mut Rewriter::before(module, id);
        rewriter.set_location(location);
        let new = if rewriter.op(id).is::<IfOp>() { lower_if(rewriter, id)? } else { lower_while(rewriter, id)? };
        rewriter.replace_op_with(id, new);
    }
    sized::lower(module, root, rules! { ScatterOp => scatter, })
}

/// The one element of a tensor of truths.
fn truth(rewriter: &mut Rewriter<'_>, op: OpId, condition: ValueId) -> Result<ValueId> {
    if rewriter.value(condition).ty().shape().is_none() {
        return Err(rewriter.op(op).error("cannot be lowered while its condition has no rank"));
    }
    let b = SharedBuilder::new(rewriter);
    Ok(Tensor::of(&b, condition, Type::I1).first().id)
}

/// `values` with `types`, which may say more or less of their shapes.
fn cast_all(rewriter: &mut Rewriter<'_>, values: &[ValueId], types: &[Type]) -> Vec<ValueId> {
    values.iter().zip(types).map(|(&value, &ty)| tensor::cast(rewriter, ty, value)).collect()
}

/// As [`inline_region`], with casts to the types that the region takes.
fn inline(rewriter: &mut Rewriter<'_>, op: OpId, region: usize, arguments: &[ValueId]) -> Result<Vec<ValueId>> {
    let types: Vec<Type> = rewriter.op(op).region(region).arguments().types().collect();
    let arguments = cast_all(rewriter, arguments, &types);
    inline_region(rewriter, op, region, &arguments).ok_or_else(|| rewriter.op(op).error("needs regions that yield"))
}

fn enter(rewriter: &mut Rewriter<'_>, op: OpId, region: usize, types: &[Type]) -> Vec<ValueId> {
    let block = rewriter.enter_new_block(rewriter.op(op).region(region).id(), types);
    rewriter.set_insertion_point(InsertionPoint::End(block));
    rewriter.block(block).arguments().ids()
}

fn lower_if(rewriter: &mut Rewriter<'_>, id: OpId) -> Result<OpId> {
    let operands = rewriter.op(id).operands().ids();
    let types: Vec<Type> = rewriter.op(id).results().types().collect();
    let condition = truth(rewriter, id, operands[0])?;
    let new = scf::IfOp::build(rewriter, &types, condition);
    for region in 0..2 {
        enter(rewriter, new, region, &[]);
        let yielded = inline(rewriter, id, region, &operands[1..])?;
        let results = cast_all(rewriter, &yielded, &types);
        scf::YieldOp::build(rewriter, &results);
    }
    Ok(new)
}

fn lower_while(rewriter: &mut Rewriter<'_>, id: OpId) -> Result<OpId> {
    let types: Vec<Type> = rewriter.op(id).results().types().collect();
    let initial = cast_all(rewriter, &rewriter.op(id).operands().ids(), &types);
    let new = scf::WhileOp::build(rewriter, &types, &initial);

    let carried = enter(rewriter, new, 0, &types);
    let answer = inline(rewriter, id, 0, &carried)?;
    let condition = truth(rewriter, id, answer[0])?;
    scf::ConditionOp::build(rewriter, condition, &carried);

    let carried = enter(rewriter, new, 1, &types);
    let yielded = inline(rewriter, id, 1, &carried)?;
    let next = cast_all(rewriter, &yielded, &types);
    scf::YieldOp::build(rewriter, &next);
    Ok(new)
}

fn scatter(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let b = site.b;
    let (values, indices, rows) = (site.tensor(0)?, site.tensor(1)?, site.tensor(2)?);
    let batch = site.same(site.same(values.sizes[0], indices.sizes[0], "the batch")?, rows.sizes[0], "the batch")?;
    let count = site.same(indices.sizes[1], rows.sizes[1], "the number of rows")?;
    let channels = site.same(values.sizes[2], rows.sizes[2], "the length of a row")?;
    site.require_at_most(1.into(), values.sizes[1], "has no row to replace")?;
    let last = (values.sizes[1] - 1).value(b);
    let [zero, one] = [0, 1].map(|number| Scalar::index(b, number).id);
    Ok(scf::for_(b, zero, batch.value(b).id, one, &[values.id], |_, image, outer| {
        scf::for_(b, zero, count.value(b).id, one, outer, |_, row, inner| {
            let [image, row] = [image, row].map(|index| Scalar::of(b, index));
            let target = indices.at(&[image, row]).resize(Type::INDEX).max(0).min(last);
            let part =
                rows.slice(&[Size::Computed(image), Size::Computed(row), 0.into()], &[1.into(), 1.into(), channels]);
            vec![values.with(inner[0]).with_part(&part, &[Size::Computed(image), Size::Computed(target), 0.into()]).id]
        })
    }))
}
