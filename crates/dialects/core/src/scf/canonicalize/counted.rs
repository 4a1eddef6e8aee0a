//! Simplifying `scf.for` where the number of rounds is known.

use mlirs::WideInt;
use mlirs::pass::Rewriter;
use mlirs::{OpId, Value};

use super::super::ForOp;
use super::carried::{drop_unused_values, forward_outer_values, merge_duplicate_values};
use super::{is_idle, is_inner, replace_with_block, terminator};
use mlirs::dialects::arith::{AddIOp, IntegerOverflowFlags, overflow_flags};
use mlirs::support::numbers::integer_of;
use mlirs::support::rewrite::{canonicalizers, defined_by, other_side};

canonicalizers! {
    ForOp => [unroll_trivial_loop, forward_outer_values, merge_duplicate_values, drop_unused_values],
}

/// How often a loop runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rounds {
    Zero,
    One,
    Many,
}

impl Rounds {
    /// For a loop that has `distance`, an unsigned number, to go. A step that is not positive gives no answer.
    pub(super) fn covering(distance: &WideInt, step: Option<WideInt>, is_signed: bool) -> Option<Self> {
        if distance.is_zero() {
            return Some(Self::Zero);
        }
        let step = step.filter(|step| !(step.is_zero() || is_signed && step.is_negative()))?;
        Some(if distance.unsigned_cmp(&step).is_le() { Self::One } else { Self::Many })
    }

    /// For a loop whose bounds are values.
    pub(super) fn between(lower: Value<'_>, upper: Value<'_>, step: Option<WideInt>, is_signed: bool) -> Option<Self> {
        if lower == upper {
            return Some(Self::Zero);
        }
        let distance = match integer_of(upper) {
            Some(upper) => distance(&integer_of(lower)?, &upper, is_signed),
            None => {
                let sum = defined_by::<AddIOp>(upper)?;
                let addend = integer_of(other_side(*sum, lower)?)?;
                let promise = if is_signed { IntegerOverflowFlags::NSW } else { IntegerOverflowFlags::NUW };
                overflow_flags(*sum)
                    .contains(promise)
                    .then(|| distance(&WideInt::zero(addend.width()), &addend, is_signed))?
            }
        };
        Self::covering(&distance, step, is_signed)
    }
}

/// How far `upper` is above `lower`; zero if it is not.
pub(super) fn distance(lower: &WideInt, upper: &WideInt, is_signed: bool) -> WideInt {
    let order = if is_signed { lower.signed_cmp(upper) } else { lower.unsigned_cmp(upper) };
    if order.is_lt() { upper.wrapping_sub(lower) } else { WideInt::zero(lower.width()) }
}

/// A loop goes if it runs at most once, or if it only yields outer values.
fn unroll_trivial_loop(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ForOp>(id)?;
    let results = match Rounds::between(op.lower_bound(), op.upper_bound(), integer_of(op.step()), !op.unsigned_cmp())?
    {
        Rounds::Zero => op.init_args().ids(),
        Rounds::One => {
            let arguments: Vec<_> = std::iter::once(op.lower_bound()).chain(op.init_args()).map(Value::id).collect();
            return replace_with_block(rewriter, id, op.region().entry_block()?.id(), &arguments);
        }
        Rounds::Many => {
            let values = terminator(op.region()).filter(|_| is_idle(op.region()))?.operands();
            values.clone().all(|value| !is_inner(value, *op)).then(|| values.ids())?
        }
    };
    rewriter.replace_op(id, &results);
    Some(())
}
