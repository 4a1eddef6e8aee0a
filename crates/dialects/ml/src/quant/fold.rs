//! A cast that undoes the one before it. A `dcast` does not undo a `qcast`, which rounds and clamps.

use mlirs::pass::{Fold, Folded};
use mlirs::support::rewrite::defined_by;
use mlirs::{Attribute, Op, OpView};

use super::{DequantizeCastOp, QuantizeCastOp, StorageCastOp};

fn undo<'a, Inverse: OpView<'a>>(op: Op<'a>) -> Option<Folded> {
    let original = defined_by::<Inverse>(op.operand(0))?.op().operand(0);
    (original.ty() == op.result(0).ty()).then(|| original.into())
}

impl<'a> Fold for QuantizeCastOp<'a> {
    fn fold(self, _constants: &[Option<Attribute>]) -> Option<Folded> {
        undo::<DequantizeCastOp<'a>>(*self)
    }
}

impl<'a> Fold for StorageCastOp<'a> {
    fn fold(self, _constants: &[Option<Attribute>]) -> Option<Folded> {
        undo::<StorageCastOp<'a>>(*self)
    }
}
