//! The folds of `arith`, and its constants. What would be undefined is left unfolded.

mod casts;
mod compare;
mod floats;
mod integers;

use mlirs::pass::Rewriter;
use mlirs::{AttrKind, Attribute, Op, OpId, SharedBuilder, Type};

use super::{ConstantOp, IntegerOverflowFlags, IntegerOverflowFlagsAttr, constant};
use mlirs::support::checks::is_elements;
use mlirs::support::rewrite::Operands;

const OVERFLOW_FLAGS: &str = "overflowFlags";

/// Makes an `arith.constant` or a `ub.poison`, if one can be `value` as a `ty`. Other dialects attach it as their own.
pub fn materialize(rewriter: &mut Rewriter<'_>, value: Attribute, ty: Type) -> Option<OpId> {
    let is_number = matches!(value.kind(), AttrKind::Integer { .. } | AttrKind::Float(_)) || is_elements(value);
    if is_number && value.ty() == Some(ty) && (!ty.is_integer() || ty.is_signless_integer()) {
        return Some(ConstantOp::build(rewriter, value));
    }
    mlirs::dialects::ub::materialize(rewriter, value, ty)
}

/// Makes each list of uses of a condition use the constant that the condition is there. `None` if there is no use.
#[allow(dead_code, reason = "it serves dialects that a build may leave out")]
pub(crate) fn use_known_conditions(rewriter: &mut Rewriter<'_>, sides: [(bool, Operands); 2]) -> Option<()> {
    let mut outcome = None;
    for (value, uses) in sides.into_iter().filter(|(_, uses)| !uses.is_empty()) {
        let known = constant(&SharedBuilder::new(rewriter), Attribute::bool(value));
        uses.into_iter().for_each(|(user, at)| rewriter.set_operand(user, at, known));
        outcome = Some(());
    }
    outcome
}

/// The kinds of overflow that `op` promises not to have.
pub(crate) fn overflow_flags(op: Op<'_>) -> IntegerOverflowFlags {
    let flags = op.attribute(OVERFLOW_FLAGS).and_then(Attribute::downcast::<IntegerOverflowFlagsAttr>);
    flags.map_or(IntegerOverflowFlags::empty(), IntegerOverflowFlagsAttr::value)
}
