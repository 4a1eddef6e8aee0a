//! `--sroa`: a small `memref.alloca` that is only indexed by constants becomes one for each element in use.

use std::collections::BTreeMap;

use mlirs::dialects::memref::{AllocaOp, LoadOp, StoreOp};
use mlirs::pass::{PassContext, PassInfo, Rewriter};
use mlirs::support::numbers::index_of;
use mlirs::{InsertionPoint, OpId, Type};

use crate::{emit, rewrite_each};

const MAX_ELEMENTS: i64 = 16;

pub(crate) fn info() -> PassInfo {
    let run = |cx: &mut PassContext<'_>| rewrite_each(cx, AllocaOp::op_name(), split);
    PassInfo::new("sroa", "Split small stack buffers into their elements", run)
}

fn split(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let buffer = rewriter.op(id).result(0);
    let ty = buffer.ty();
    let shape = ty.shape().filter(|_| ty.has_static_shape())?;
    ty.element_count().filter(|count| (2..=MAX_ELEMENTS).contains(count))?;
    // Another layout may give two indices one element.
    ty.downcast::<mlirs::MemRefType>().filter(|ty| ty.layout().is_none())?;
    let scalar = Type::memref(&[], ty.element_type()?, None, ty.memory_space()).ok()?;
    let mut accesses: BTreeMap<Vec<i64>, Vec<(OpId, usize)>> = BTreeMap::new();
    for access in buffer.uses() {
        let (user, position) = (access.user(), access.index());
        if !(user.is::<LoadOp>() && position == 0 || user.is::<StoreOp>() && position == 1) {
            return None;
        }
        let indices = user.operands().after(position + 1).zip(shape);
        let indices = indices.map(|(index, &size)| index_of(index).filter(|index| (0..size).contains(index)));
        accesses.entry(indices.collect::<Option<_>>()?).or_default().push((user.id(), position));
    }
    rewriter.set_insertion_point(InsertionPoint::After(id));
    for users in accesses.into_values() {
        let element = emit!(rewriter, AllocaOp(scalar, &[], &[]));
        for (user, position) in users {
            let mut operands = rewriter.op(user).operands().slice(0..position).ids();
            operands.push(element);
            rewriter.modify(user, |module| module.set_operands(user, &operands));
        }
    }
    rewriter.erase_op(id);
    Some(())
}
