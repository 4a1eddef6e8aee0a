//! Folds. Each is exact: none assumes that a float is finite, or that the sign of a zero does not matter.

mod arithmetic;
mod layout;

use mlirs::pass::{Fold, Folded, Rewriter};
use mlirs::support::checks::is_elements;
use mlirs::{Attribute, Build, Edit, InferTypeOpInterface, OpId, Type};

use super::ConstantOp;

/// A constant with more elements than this, unless they are all alike, is taken for weights and not computed with.
const MAX_FOLDED_ELEMENTS: u64 = 1 << 16;

fn is_small(constant: Attribute) -> bool {
    constant.as_dense().is_some_and(|dense| dense.is_splat() || dense.len() <= MAX_FOLDED_ELEMENTS)
}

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
