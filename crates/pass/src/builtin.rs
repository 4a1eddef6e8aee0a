//! What the builtin dialect's ops need from passes.

use mlirs_ir::Op;

use crate::Folded;

pub(crate) const CAST: &str = "builtin.unrealized_conversion_cast";

pub(crate) fn is_cast(op: Op<'_>) -> bool {
    op.name().as_str() == CAST
}

/// A cast to the same types is its inputs; so is a cast that undoes another.
pub(crate) fn fold_cast(op: Op<'_>) -> Option<Folded> {
    let inputs = op.operands();
    if inputs.types().eq(op.results().types()) {
        return Some(Folded::results(inputs));
    }
    let inner = inputs.first()?.defining_op().filter(|&inner| is_cast(inner))?;
    let undoes = inner.results().eq(inputs) && inner.operands().types().eq(op.results().types());
    undoes.then(|| Folded::results(inner.operands()))
}
