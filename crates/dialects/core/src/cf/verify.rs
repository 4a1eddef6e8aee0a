//! Weights and cases must match the successors.

use mlirs::{Attribute, Result, Type, Verify};

use super::{CondBranchOp, SwitchOp};

impl Verify for CondBranchOp<'_> {
    fn verify(self) -> Result {
        let Some(weights) = self.branch_weights().filter(|weights| !weights.is_empty()) else { return Ok(()) };
        if weights.len() != 2 {
            let message =
                format!("expects number of branch weights to match number of successors: {} vs 2", weights.len());
            return Err(self.location().error(message));
        }
        if weights.integers().all(|weight| weight == 0) {
            return Err(self.location().error("branch weights cannot all be zero"));
        }
        Ok(())
    }
}

impl Verify for SwitchOp<'_> {
    fn verify(self) -> Result {
        let (flag, cases) = (self.flag().ty(), self.case_values().and_then(Attribute::ty));
        if let Some(case) = cases.map(Type::element_type_or_self).filter(|&case| case != flag) {
            return Err(self.error(format_args!("'flag' type ('{flag}') should match case value type ('{case}')")));
        }
        let values = cases.and_then(Type::element_count).unwrap_or(0);
        let destinations = self.case_destinations().len();
        if values != destinations as i64 {
            return Err(self.error(format_args!(
                "number of case values ({values}) should match number of case destinations ({destinations})"
            )));
        }
        match self.case_operand_counts().count() {
            lists if lists == destinations => Ok(()),
            lists => Err(self.error(format_args!(
                "number of case operand lists ({lists}) should match number of case destinations ({destinations})"
            ))),
        }
    }
}
