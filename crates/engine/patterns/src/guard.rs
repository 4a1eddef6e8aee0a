//! A quick test that turns most ops away before any step of a pattern is run.

use mlirs_ir::{Op, OpName};
use mlirs_spec::{Side, Slot, Step};

use crate::link::Link;

/// That one of two operands of the root, which may be the same, is defined by an op of some kind.
pub(crate) struct Guard {
    operands: [usize; 2],
    /// `None` for any constant.
    source: Option<OpName>,
}

impl Guard {
    /// Those that follow from the matching `steps`.
    pub(crate) fn all_of(steps: &[Step], links: &[Link]) -> Vec<Self> {
        let guard = |(step, link): (&Step, &Link)| {
            let (op, source) = match (step, link) {
                (Step::IsOp(op, _), Link::Op(name)) => (op, Some(*name)),
                (Step::ConstantValue(op), _) => (op, None),
                _ => return None,
            };
            let Step::DefiningOp(value) = steps[*op as usize] else { return None };
            Some(Self { operands: root_operands(steps, value)?, source })
        };
        steps.iter().zip(links).filter_map(guard).collect()
    }

    #[inline]
    pub(crate) fn admits(&self, root: Op<'_>) -> bool {
        let is_defined = |index: usize| {
            let Some(op) = root.operands().get(index).and_then(|operand| operand.defining_op()) else { return false };
            self.source.map_or_else(|| op.flags().is_constant, |name| op.name() == name)
        };
        let [first, second] = self.operands;
        is_defined(first) || (second != first && is_defined(second))
    }
}

/// The operands of the root that `value` may be.
fn root_operands(steps: &[Step], value: Slot) -> Option<[usize; 2]> {
    match steps[value as usize] {
        Step::At { op: 0, side: Side::Operands, index } => Some([index as usize; 2]),
        Step::Either(first, second) => Some([root_operands(steps, first)?[0], root_operands(steps, second)?[0]]),
        Step::Other(either) => root_operands(steps, either),
        _ => None,
    }
}
