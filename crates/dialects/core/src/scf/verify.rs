//! The checks on conditionals and sequential loops.

use std::collections::HashSet;

use mlirs::{Op, OpView, Region, Result, Verify, VerifyRegions};

use super::{ConditionOp, ExecuteRegionOp, ForOp, IfOp, IndexSwitchOp, WhileOp, YieldOp};
use mlirs::support::checks::first_difference;

fn last_op(region: Region<'_>) -> Option<Op<'_>> {
    region.entry_block()?.last_op()
}

/// The `T` that ends a region of `op`, or else `complaint`.
pub(super) fn terminator_of<'a, T: OpView<'a>>(op: Op<'a>, region: Region<'a>, complaint: &str) -> Result<T> {
    match last_op(region) {
        Some(last) => {
            last.downcast().ok_or_else(|| op.error(complaint).with_note(last.location().position(), "terminator here"))
        }
        None => Err(op.error(complaint)),
    }
}

impl Verify for ExecuteRegionOp<'_> {
    fn verify(self) -> Result {
        match self.region().entry_block() {
            None => Err(self.error("region needs to have at least one block")),
            Some(entry) if !entry.arguments().is_empty() => Err(self.error("region cannot have any arguments")),
            Some(_) => Ok(()),
        }
    }
}

impl Verify for IfOp<'_> {
    fn verify(self) -> Result {
        if !self.results().is_empty() && self.else_region().is_empty() {
            return Err(self.error("must have an else block if defining values"));
        }
        Ok(())
    }
}

impl Verify for IndexSwitchOp<'_> {
    fn verify(self) -> Result {
        let (cases, regions) = (self.cases(), self.case_regions().len());
        if cases.len() != regions {
            return Err(self.error(format_args!("has {regions} case regions but {} case values", cases.len())));
        }
        let mut seen = HashSet::new();
        if let Some(repeated) = cases.integers().find(|&case| !seen.insert(case)) {
            return Err(self.error(format_args!("has duplicate case value: {repeated}")));
        }
        self.regions().enumerate().try_for_each(|(index, region)| self.verify_case(index.checked_sub(1), region))
    }
}

impl IndexSwitchOp<'_> {
    fn verify_case(self, case: Option<usize>, region: Region<'_>) -> Result {
        let Some(last) = last_op(region) else { return Ok(()) };
        if !last.is::<YieldOp>() {
            return Err(self.error(format_args!("expected region to end with scf.yield, but got {}", last.name())));
        }
        let name = || case.map_or("default region".to_owned(), |case| format!("case region #{case}"));
        let (results, yielded) = (self.results(), last.operands());
        if results.len() != yielded.len() {
            let (wanted, name, given) = (results.len(), name(), yielded.len());
            return Err(self
                .error(format_args!("expected each region to return {wanted} values, but {name} returns {given}"))
                .with_note(last.location().position(), "see yield operation here"));
        }
        match first_difference(results.types(), yielded.types()) {
            Some((index, wanted, given)) => Err(self
                .error(format_args!("expected result #{index} of each region to be '{wanted}'"))
                .with_note(last.location().position(), format!("{} returns '{given}' here", name()))),
            None => Ok(()),
        }
    }
}

impl Verify for ForOp<'_> {
    fn verify(self) -> Result {
        let (inits, carried, results) = (self.init_args(), self.region_iter_args(), self.results());
        if inits.len() != results.len() {
            return Err(self.error("mismatch in number of loop-carried values and defined values"));
        }
        if inits.len() != carried.len() {
            let (inits, carried) = (inits.len(), carried.len());
            return Err(
                self.error(format_args!("different number of inits and region iter_args: {inits} != {carried}"))
            );
        }
        // A missing or empty yield is for the checks on terminators and on control flow to report.
        let yielded = last_op(self.region()).filter(|last| last.is::<YieldOp>()).map(Op::operands);
        let yielded = yielded.filter(|&yielded| !yielded.is_empty()).unwrap_or(carried);
        if carried.len() != yielded.len() {
            let (carried, yielded) = (carried.len(), yielded.len());
            return Err(self.error(format_args!(
                "different number of region iter_args and yielded values: {carried} != {yielded}"
            )));
        }
        for (left, left_name, right, right_name) in [
            (inits, "init", carried, "region iter_arg"),
            (carried, "region iter_arg", yielded, "yielded value"),
            (carried, "region iter_arg", results, "loop result"),
        ] {
            if let Some((at, left, right)) = first_difference(left.types(), right.types()) {
                return Err(self.error(format_args!(
                    "{at}-th {left_name} and {at}-th {right_name} have different type: '{left}' != '{right}'"
                )));
            }
        }
        Ok(())
    }
}

impl VerifyRegions for ForOp<'_> {
    fn verify_regions(self) -> Result {
        match self.induction_variable() {
            Some(counter) if counter.ty() == self.lower_bound().ty() => Ok(()),
            Some(_) => Err(self.error("expected induction variable to be same type as bounds and step")),
            None => Err(self.error("expected the body to have an argument for the induction variable")),
        }
    }
}

impl Verify for WhileOp<'_> {
    fn verify(self) -> Result {
        let complaint = "expects the 'before' region to terminate with 'scf.condition'";
        terminator_of::<ConditionOp>(*self, self.before(), complaint)?;
        terminator_of::<YieldOp>(*self, self.after(), "expects the 'after' region to terminate with 'scf.yield'")?;
        Ok(())
    }
}
