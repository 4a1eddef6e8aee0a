//! Builders that work out the result's type, and fold what they make.

use mlirs::dialects::arith;
use mlirs::pass::Rewriter;
use mlirs::{Attribute, Build, OpName, OpState, Type, ValueId};

use super::shape::Dims;
use super::*;

/// The element or row at a position in the leading dimensions.
pub fn extract(rewriter: &mut Rewriter<'_>, source: ValueId, position: &[i64]) -> ValueId {
    let op = ExtractOp::build(rewriter, source, &[], position);
    rewriter.fold_new(op)
}

/// `dest`, with `part` at a position in the leading dimensions.
pub fn insert(rewriter: &mut Rewriter<'_>, part: ValueId, dest: ValueId, position: &[i64]) -> ValueId {
    let op = InsertOp::build(rewriter, part, dest, &[], position);
    rewriter.fold_new(op)
}

/// A scalar or a vector, repeated to fill `ty`.
pub fn broadcast(rewriter: &mut Rewriter<'_>, source: ValueId, ty: Type) -> ValueId {
    let op = BroadcastOp::build(rewriter, ty, source);
    rewriter.fold_new(op)
}

/// The elements of `source` as a `ty`.
pub fn shape_cast(rewriter: &mut Rewriter<'_>, source: ValueId, ty: Type) -> ValueId {
    let op = ShapeCastOp::build(rewriter, ty, source);
    rewriter.fold_new(op)
}

/// The vector whose dimension `i` is dimension `permutation[i]` of `source`.
pub fn transpose(rewriter: &mut Rewriter<'_>, source: ValueId, permutation: &[i64]) -> ValueId {
    let ty = rewriter.value(source).ty();
    let old = dims(ty);
    let new: Dims = permutation.iter().map(|&from| old[from as usize]).collect();
    let op = TransposeOp::build(rewriter, vector_type(&new, ty.element_type_or_self()), source, permutation);
    rewriter.fold_new(op)
}

/// The type of a slice with these sizes in the leading dimensions.
pub(super) fn slice_type(source: Type, sizes: &[i64]) -> Type {
    let mut dims = dims(source);
    dims.iter_mut().zip(sizes).for_each(|(dim, &size)| dim.size = size);
    vector_type(&dims, source.element_type_or_self())
}

/// The box of `sizes` at `offsets`, which cover the leading dimensions.
pub fn extract_strided_slice(rewriter: &mut Rewriter<'_>, source: ValueId, offsets: &[i64], sizes: &[i64]) -> ValueId {
    let list = |numbers: &[i64]| numbers.iter().map(|&it| Attribute::integer(Type::I64, it)).collect::<Vec<_>>();
    let ty = slice_type(rewriter.value(source).ty(), sizes);
    let strides = list(&vec![1; sizes.len()]);
    let op = ExtractStridedSliceOp::build(rewriter, ty, source, &list(offsets), &list(sizes), &strides);
    rewriter.fold_new(op)
}

impl CombiningKind {
    /// The op of `arith` that combines two such elements, if the kind applies to them.
    pub fn op_name(self, element: Type) -> Option<OpName> {
        if element.is_float() {
            return match self {
                Self::Add => Some(arith::AddFOp::op_name()),
                Self::Mul => Some(arith::MulFOp::op_name()),
                Self::Minnumf => Some(arith::MinNumFOp::op_name()),
                Self::Maxnumf => Some(arith::MaxNumFOp::op_name()),
                Self::Minimumf => Some(arith::MinimumFOp::op_name()),
                Self::Maximumf => Some(arith::MaximumFOp::op_name()),
                _ => None,
            };
        }
        match self {
            _ if !element.is_int_or_index() => None,
            Self::Add => Some(arith::AddIOp::op_name()),
            Self::Mul => Some(arith::MulIOp::op_name()),
            Self::Minui => Some(arith::MinUIOp::op_name()),
            Self::Minsi => Some(arith::MinSIOp::op_name()),
            Self::Maxui => Some(arith::MaxUIOp::op_name()),
            Self::Maxsi => Some(arith::MaxSIOp::op_name()),
            Self::And => Some(arith::AndIOp::op_name()),
            Self::Or => Some(arith::OrIOp::op_name()),
            Self::Xor => Some(arith::XOrIOp::op_name()),
            _ => None,
        }
    }
}

/// Combines two scalars or vectors of one type. It panics unless `kind` applies to their elements.
#[track_caller]
pub fn combine(
    b: &mut impl Build,
    kind: CombiningKind,
    lhs: ValueId,
    rhs: ValueId,
    fastmath: Option<Attribute>,
) -> ValueId {
    let ty = b.module().value(lhs).ty();
    let element = ty.element_type_or_self();
    let mut state = OpState::new(kind.op_name(element).expect("the kind applies to the elements"), b.location());
    state.operands.extend([lhs, rhs]);
    state.result_types.push(ty);
    if let Some(flags) = fastmath.filter(|_| element.is_float()) {
        state.set_attribute("fastmath", flags);
    }
    let op = b.create(&state);
    b.result(op)
}
