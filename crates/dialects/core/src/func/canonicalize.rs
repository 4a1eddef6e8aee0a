//! Functions as constants, and calls of them.

use mlirs::pass::{Rewriter, constant_value};
use mlirs::{Attribute, Edit, OpId, Type};

use super::{CallIndirectOp, CallOp, ConstantOp};
use mlirs::support::rewrite::{canonicalizers, replace};

canonicalizers! {
    CallIndirectOp => [call_directly],
}

pub(super) fn materialize(rewriter: &mut Rewriter<'_>, value: Attribute, ty: Type) -> Option<OpId> {
    Some(ConstantOp::build(rewriter, ty.as_function().and(Some(ty))?, value.as_flat_symbol_ref()?))
}

fn call_directly(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<CallIndirectOp>(id)?;
    let callee = constant_value(op.callee())?.as_flat_symbol_ref()?;
    let (types, arguments): (Vec<_>, _) = (op.results().types().collect(), op.callee_operands().ids());
    let attributes = ["arg_attrs", "res_attrs"].map(|name| (name, op.attribute(name)));
    let discardable = op.discardable_attributes();
    let call = CallOp::build(rewriter, &types, callee, &arguments);
    // One of them may be `no_inline`, which is a property of the direct call.
    for entry in discardable.entries().iter().filter(|entry| entry.name != "callee") {
        if entry.name != "no_inline" || entry.value == Attribute::UNIT {
            rewriter.edit(call).set_attribute(call, entry.name, Some(entry.value));
        }
    }
    attributes.into_iter().for_each(|(name, value)| rewriter.edit(call).set_attribute(call, name, value));
    replace(rewriter, id, call)
}
