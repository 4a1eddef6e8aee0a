//! Poison as a constant.

use mlirs::pass::{Fold, Folded, Rewriter};
use mlirs::{Attribute, Edit, OpId, Type};

use super::{PoisonAttr, PoisonOp};
use mlirs::support::numbers::is_poison;

impl Fold for PoisonOp<'_> {
    fn fold(self, _constants: &[Option<Attribute>]) -> Option<Folded> {
        Some(self.value_attr().unwrap_or_else(|| PoisonAttr::get().into()).into())
    }
}

pub(crate) fn materialize(rewriter: &mut Rewriter<'_>, value: Attribute, ty: Type) -> Option<OpId> {
    let op = is_poison(Some(value)).then(|| PoisonOp::build(rewriter, ty))?;
    if !value.is::<PoisonAttr>() {
        rewriter.edit(op).set_attribute(op, "value", Some(value));
    }
    Some(op)
}
