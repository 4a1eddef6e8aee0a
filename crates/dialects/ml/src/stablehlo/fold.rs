//! Constants.

use mlirs::pass::{Fold, Folded, Rewriter};
use mlirs::support::checks::is_elements;
use mlirs::{Attribute, Build, Edit, InferTypeOpInterface, OpId, Type};

use super::ConstantOp;

/// Makes a `stablehlo.constant` of type `ty`, if `value` can be its content.
pub fn materialize(rewriter: &mut Rewriter<'_>, value: Attribute, ty: Type) -> Option<OpId> {
    let fits = is_elements(value) && ConstantOp::is_compatible_return_types(&[value.ty()?], &[ty]);
    if !fits || !ty.is_tensor() || super::types::element(ty) == Type::INDEX {
        return None;
    }
    let op = ConstantOp::build(rewriter, value);
    let result = rewriter.module().op(op).result(0).id();
    rewriter.edit(op).set_type(result, ty);
    Some(op)
}

impl Fold for ConstantOp<'_> {
    fn fold(self, _constants: &[Option<Attribute>]) -> Option<Folded> {
        Some(self.value().into())
    }
}
