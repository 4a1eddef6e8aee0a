//! What each jump passes, and where it goes once its condition is known.

use mlirs::{Attribute, BranchOpInterface, SuccessorOperands, Values};

use super::{BranchOp, CondBranchOp, SwitchOp};

impl<'a> BranchOpInterface<'a> for BranchOp<'a> {
    fn successor_operands(&self, _index: usize) -> SuccessorOperands<'a> {
        self.operands().into()
    }

    fn successor_for_operands(&self, _constants: &[Option<Attribute>]) -> Option<usize> {
        Some(0)
    }
}

impl<'a> BranchOpInterface<'a> for CondBranchOp<'a> {
    fn successor_operands(&self, index: usize) -> SuccessorOperands<'a> {
        if index == 0 { self.true_dest_operands() } else { self.false_dest_operands() }.into()
    }

    fn successor_for_operands(&self, constants: &[Option<Attribute>]) -> Option<usize> {
        Some(usize::from(!(*constants.first()?)?.as_bool()?))
    }
}

impl<'a> BranchOpInterface<'a> for SwitchOp<'a> {
    fn successor_operands(&self, index: usize) -> SuccessorOperands<'a> {
        index.checked_sub(1).map_or(self.default_operands(), |case| self.operands_of_case(case)).into()
    }

    fn successor_for_operands(&self, constants: &[Option<Attribute>]) -> Option<usize> {
        let Some(cases) = self.case_values() else { return Some(0) };
        let flag = (*constants.first()?).filter(|flag| flag.as_wide_int().is_some())?;
        Some(cases.as_dense()?.values().position(|case| case == flag).map_or(0, |case| case + 1))
    }
}

impl<'a> SwitchOp<'a> {
    /// How many operands each case passes.
    pub(super) fn case_operand_counts(self) -> impl Iterator<Item = usize> {
        let counts = self.attribute("case_operand_segments").and_then(Attribute::as_dense_array);
        counts.into_iter().flat_map(|counts| counts.integers()).map(|count| count as usize)
    }

    /// Empty if the op has no list for that case, which its verifier refuses.
    fn operands_of_case(self, case: usize) -> Values<'a> {
        mlirs::support::lists::operand_list(self.operand_group(2), self.attribute("case_operand_segments"), case)
    }
}
