//! `memref.realloc` and `memref.reshape` in simpler ops.

use mlirs::dialects::affine::{index_constant, index_value};
use mlirs::dialects::memref::{self, ReallocOp, ReshapeOp};
use mlirs::dialects::{arith, scf};
use mlirs::pass::{PassContext, PassInfo, PassOptions, Rewriter};
use mlirs::support::rewrite::Mixed;
use mlirs::support::slices::Slice;
use mlirs::{Attribute, Build, DYNAMIC, OpId, Type, ValueId};

use crate::{emit, rewrite_each};

pub(crate) fn realloc() -> PassInfo {
    let create = |options: &PassOptions<'_>| {
        let frees = options.flag("emit-deallocs")?.unwrap_or(true);
        Ok(move |cx: &mut PassContext<'_>| {
            rewrite_each(cx, ReallocOp::op_name(), |rewriter, op| grow(rewriter, op, frees))
        })
    };
    PassInfo::configurable("expand-realloc", "Write memref.realloc as an allocation and a copy", create)
        .option("emit-deallocs", "Free the old buffer (default true)")
}

pub(crate) fn reshape() -> PassInfo {
    let run = |cx: &mut PassContext<'_>| rewrite_each(cx, ReshapeOp::op_name(), reinterpret_shape);
    PassInfo::new("memref-expand", "Write memref.reshape as memref.reinterpret_cast", run)
}

fn reinterpret(
    rewriter: &mut Rewriter<'_>,
    ty: Type,
    source: ValueId,
    sizes: Vec<Mixed>,
    strides: Vec<Mixed>,
) -> ValueId {
    let slice = Slice { offsets: vec![Mixed::Static(0)], sizes, strides };
    let ([offsets, sizes, strides], numbers) = (slice.operands(), slice.numbers());
    emit!(
        rewriter,
        memref::ReinterpretCastOp(ty, source, &offsets, &sizes, &strides, &numbers[0], &numbers[1], &numbers[2])
    )
}

fn grow(rewriter: &mut Rewriter<'_>, id: OpId, frees: bool) -> Option<()> {
    let op = rewriter.view::<ReallocOp>(id)?;
    let (source, ty, alignment) = (op.source().id(), op.result(0).ty(), op.alignment());
    let new_size = *Mixed::joined(ty.shape()?.iter().copied(), op.operands().after(1)).first()?;
    let old_shape = op.source().ty().shape()?;
    let front =
        Type::memref(old_shape, ty.element_type()?, Some(Attribute::strided(0, &[1])), ty.memory_space()).ok()?;
    let old_size = match *old_shape.first()? {
        DYNAMIC => {
            let zero = index_constant(rewriter, 0);
            Mixed::Dynamic(emit!(rewriter, memref::DimOp(source, zero)))
        }
        size => Mixed::Static(size),
    };
    let [old, new] = [old_size, new_size].map(|size| index_value(rewriter, size));
    let grows = emit!(rewriter, arith::CmpIOp(arith::CmpIPredicate::Ult, old, new));
    let choice = scf::IfOp::build(rewriter, &[ty], grows);

    rewriter.enter_new_block(rewriter.op(choice).region(0).id(), &[]);
    let allocation = memref::AllocOp::build(rewriter, ty, &Mixed::operands(&[new_size]), &[]);
    memref::AllocOp::set_alignment(rewriter, allocation, alignment);
    let buffer = rewriter.result(allocation);
    let sizes = Mixed::operands(&[old_size]);
    let target = emit!(rewriter, memref::SubViewOp(front, buffer, &[], &sizes, &[], &[0], old_shape, &[1]));
    memref::CopyOp::build(rewriter, source, target);
    if frees {
        memref::DeallocOp::build(rewriter, source);
    }
    scf::YieldOp::build(rewriter, &[buffer]);

    rewriter.enter_new_block(rewriter.op(choice).region(1).id(), &[]);
    let shrunk = reinterpret(rewriter, ty, source, vec![new_size], vec![Mixed::Static(1)]);
    scf::YieldOp::build(rewriter, &[shrunk]);
    rewriter.replace_op_with(id, choice);
    Some(())
}

fn reinterpret_shape(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let (source, lengths, ty) = (op.operand(0).id(), op.operand(1).id(), op.result(0).ty());
    let mut sizes = Vec::new();
    let mut strides = Vec::new();
    let mut stride = Mixed::Static(1);
    for (dimension, &stated) in ty.shape()?.iter().enumerate().rev() {
        let size = if stated == DYNAMIC {
            let position = index_constant(rewriter, dimension as i64);
            let length = emit!(rewriter, memref::LoadOp(lengths, &[position]));
            let is_index = rewriter.value(length).ty() == Type::INDEX;
            if is_index { length } else { emit!(rewriter, arith::IndexCastOp(Type::INDEX, length)) }
        } else {
            index_constant(rewriter, stated)
        };
        sizes.push(if stated == DYNAMIC { Mixed::Dynamic(size) } else { Mixed::Static(stated) });
        strides.push(stride);
        stride = match stride {
            _ if dimension == 0 => break,
            Mixed::Static(inner) if stated != DYNAMIC => Mixed::Static(inner.wrapping_mul(stated)),
            inner => {
                let inner = index_value(rewriter, inner);
                Mixed::Dynamic(emit!(rewriter, arith::MulIOp(inner, size)))
            }
        };
    }
    sizes.reverse();
    strides.reverse();
    let cast = reinterpret(rewriter, ty, source, sizes, strides);
    rewriter.replace_op(id, &[cast]);
    Some(())
}
