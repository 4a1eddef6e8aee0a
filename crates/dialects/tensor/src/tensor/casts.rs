//! What casts accept, and when other ops may look through them.

use mlirs::pass::Folded;
use mlirs::{Attribute, CastOpInterface, DYNAMIC, Op, RankedTensorType, Type, Value, ValueId};

use super::{BitcastOp, CastOp};
use mlirs::support::rewrite::defined_by;

/// The encoding of a ranked tensor type.
pub fn encoding(ty: Type) -> Option<Attribute> {
    ty.downcast::<RankedTensorType>()?.encoding()
}

fn may_have_same_shape(left: Type, right: Type) -> bool {
    let Some((left, right)) = left.shape().zip(right.shape()) else { return true };
    left.len() == right.len() && left.iter().zip(right).all(|(&a, &b)| a == b || a == DYNAMIC || b == DYNAMIC)
}

/// Whether a `tensor.cast` may go between two types.
pub fn can_cast(from: Type, to: Type) -> bool {
    from.is_tensor() && to.is_tensor() && from.element_type() == to.element_type() && may_have_same_shape(from, to)
}

impl<'a> CastOpInterface<'a> for CastOp<'a> {
    fn are_cast_compatible(&self, inputs: &[Type], outputs: &[Type]) -> bool {
        matches!((inputs, outputs), (&[from], &[to]) if can_cast(from, to))
    }
}

impl<'a> CastOpInterface<'a> for BitcastOp<'a> {
    fn are_cast_compatible(&self, inputs: &[Type], outputs: &[Type]) -> bool {
        let (&[from], &[to]) = (inputs, outputs) else { return false };
        let width = |ty: Type| ty.element_type_or_self().bit_width();
        from.is_tensor() && to.is_tensor() && width(from) == width(to) && may_have_same_shape(from, to)
    }
}

/// Whether two ranked tensor types differ only in sizes that are dynamic in `source`, or static in both.
pub fn preserves_static_information(source: Type, target: Type) -> bool {
    let Some((from, to)) = source.shape().zip(target.shape()) else { return false };
    source.is_tensor()
        && target.is_tensor()
        && source.element_type() == target.element_type()
        && encoding(source) == encoding(target)
        && from.len() == to.len()
        && from.iter().zip(to).all(|(&from, &to)| from == DYNAMIC || to != DYNAMIC)
}

impl CastOp<'_> {
    /// Whether it makes nothing static, so that its users lose nothing by taking its source.
    pub fn can_fold_into_consumer(self) -> bool {
        preserves_static_information(self.dest().ty(), self.source().ty())
    }

    /// Whether it makes nothing dynamic, so that the op before it may as well give its type.
    pub fn can_fold_into_producer(self) -> bool {
        preserves_static_information(self.source().ty(), self.dest().ty())
    }
}

/// The source of `value`, if that is a cast that [can fold into its consumer](CastOp::can_fold_into_consumer).
pub fn more_static_source(value: Value<'_>) -> Option<Value<'_>> {
    let cast = defined_by::<CastOp>(value)?;
    (cast.can_fold_into_consumer() && cast.source() != value).then(|| cast.source())
}

/// The fold that makes each operand of `op` its [`more_static_source`].
pub fn fold_operand_casts(op: Op<'_>) -> Option<Folded> {
    let source_of = |(at, value)| Some((at, more_static_source(value)?.id()));
    let sources: Vec<(usize, ValueId)> = op.operands().enumerate().filter_map(source_of).collect();
    sources.first()?;
    Some(Folded::in_place(move |module, op| sources.into_iter().for_each(|(at, to)| module.set_operand(op, at, to))))
}
