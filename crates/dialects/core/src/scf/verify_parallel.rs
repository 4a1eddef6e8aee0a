//! The checks on parallel loops and their terminators.

use mlirs::{Op, Result, Type, Values, Verify, VerifyRegions};

use super::verify::terminator_of;
use super::{ForallOp, InParallelOp, ParallelOp, ReduceOp, ReduceReturnOp};
use mlirs::support::checks::{constant_integer, first_difference, verify_mixed_list};

impl Verify for ParallelOp<'_> {
    fn verify(self) -> Result {
        let (steps, counters) = (self.step(), self.region().arguments());
        if steps.is_empty() {
            return Err(self.error("needs at least one tuple element for lowerBound, upperBound and step"));
        }
        if steps.filter_map(constant_integer).any(|step| step <= 0) {
            return Err(self.error("constant step operand must be positive"));
        }
        for bounds in [steps, self.lower_bound(), self.upper_bound()] {
            if counters.len() != bounds.len() {
                return Err(self.error(format_args!(
                    "expects the same number of induction variables: {} as bound and step values: {}",
                    counters.len(),
                    bounds.len()
                )));
            }
        }
        if counters.types().any(|ty| ty != Type::INDEX) {
            return Err(self.error("expects arguments for the induction variable to be of index type"));
        }
        let reduce: ReduceOp = terminator_of(*self, self.region(), "expects body to terminate with 'scf.reduce'")?;
        let results = self.results();
        for (count, what) in [(reduce.region_count(), "reductions"), (self.init_vals().len(), "initial values")] {
            if results.len() != count {
                return Err(self.error(format_args!(
                    "expects number of results: {} to be the same as number of {what}: {count}",
                    results.len()
                )));
            }
        }
        match first_difference(reduce.operands().types(), results.types()) {
            Some((at, reduced, result)) if reduce.operands().len() == results.len() => Err(reduce.error(format_args!(
                "expects type of {at}-th reduction operand: '{reduced}' to be the same as the {at}-th result type: \
                 '{result}'"
            ))),
            _ => Ok(()),
        }
    }
}

impl VerifyRegions for ReduceOp<'_> {
    fn verify_regions(self) -> Result {
        let (regions, operands) = (self.region_count(), self.operands());
        if regions != operands.len() {
            return Err(self.error(format_args!(
                "expects number of reduction regions: {regions} to be the same as number of reduction operands: {}",
                operands.len()
            )));
        }
        for (at, (region, ty)) in self.regions().zip(operands.types()).enumerate() {
            let Some(last) = region.entry_block().and_then(|block| block.last_op()) else {
                return Err(self.error(format_args!("{at}-th reduction has an empty body")));
            };
            if !region.arguments().types().eq([ty, ty]) {
                return Err(self.error(format_args!(
                    "expected two block arguments with type '{ty}' in the {at}-th reduction region"
                )));
            }
            if !last.is::<ReduceReturnOp>() {
                return Err(self.error("reduction bodies must be terminated with an 'scf.reduce.return' op"));
            }
        }
        Ok(())
    }
}

impl Verify for ReduceReturnOp<'_> {
    fn verify(self) -> Result {
        match self.block().and_then(|block| block.arguments().first()).map(|input| input.ty()) {
            Some(ty) if ty != self.result().ty() => {
                Err(self.error(format_args!("must have type '{ty}' (the type of the reduction inputs)")))
            }
            _ => Ok(()),
        }
    }
}

impl<'a> ForallOp<'a> {
    /// How many dimensions the grid has.
    pub fn rank(self) -> usize {
        self.static_lower_bound().len()
    }

    /// A thread's position in the grid.
    pub fn induction_variables(self) -> Values<'a> {
        self.region().arguments().slice(0..self.rank())
    }

    /// The shared tensors, as a thread sees them.
    pub fn region_out_args(self) -> Values<'a> {
        self.region().arguments().after(self.rank())
    }

    fn verify_mapping(self) -> Result {
        let Some(mapping) = self.mapping().filter(|mapping| !mapping.is_empty()) else { return Ok(()) };
        let count = |interface| mapping.iter().filter(|entry| entry.implements(interface)).count();
        // What an attribute of an unregistered dialect implements is unknown.
        let unknown = mapping.iter().filter(|entry| entry.instance().is_none()).count();
        let dimensions = count("DeviceMappingAttrInterface");
        if !(dimensions..=dimensions + unknown).contains(&self.rank()) {
            return Err(self.error("mapping attribute size must match op rank"));
        }
        if count("DeviceMaskingAttrInterface") > 1 {
            return Err(self.error("\"mapping\" supports at most one device masking attribute"));
        }
        Ok(())
    }
}

impl Verify for ForallOp<'_> {
    fn verify(self) -> Result {
        let (rank, outputs, results) = (self.rank(), self.outputs(), self.results());
        if results.len() != outputs.len() {
            let (results, outputs) = (results.len(), outputs.len());
            return Err(self.error(format_args!("produces {results} results, but has only {outputs} outputs")));
        }
        if self.region().arguments().len() != rank + outputs.len() {
            return Err(self.error(format_args!("region expects {rank} arguments")));
        }
        if let Some(at) = self.induction_variables().types().position(|ty| ty != Type::INDEX) {
            return Err(self.error(format_args!("expects {at}-th block argument to be an index")));
        }
        if let Some((at, ..)) = first_difference(self.region_out_args().types(), outputs.types()) {
            return Err(
                self.error(format_args!("type mismatch between {at}-th output and corresponding block argument"))
            );
        }
        self.verify_mapping()?;
        verify_mixed_list(*self, "lower bound", rank, self.static_lower_bound(), self.dynamic_lower_bound())?;
        verify_mixed_list(*self, "upper bound", rank, self.static_upper_bound(), self.dynamic_upper_bound())?;
        verify_mixed_list(*self, "step", rank, self.static_step(), self.dynamic_step())?;
        match first_difference(outputs.types(), results.types()) {
            Some((at, output, result)) => Err(self.error(format_args!(
                "expected type of operand #{} ('{output}') to match type of corresponding result ('{result}')",
                outputs.range().start + at
            ))),
            None => Ok(()),
        }
    }
}

/// What an update writes to: by convention, its operand `dest`.
fn destinations(update: Op<'_>) -> Option<Values<'_>> {
    let group = update.name().operand_group_index("dest")?;
    // It has not been checked yet, and an invalid op's operands may not fall into groups.
    update.verify().ok().map(|()| update.operand_group(group))
}

impl Verify for InParallelOp<'_> {
    fn verify(self) -> Result {
        let Some(parent) = self.parent().and_then(Op::downcast::<ForallOp>) else {
            return Err(self.error("expected forall op parent"));
        };
        for update in self.region().ops() {
            if !update.name().implements("ParallelCombiningOpInterface") {
                return Err(self.error("expected only ParallelCombiningOpInterface ops"));
            }
            let is_shared = |value| parent.region_out_args().any(|shared| shared == value);
            if destinations(update).is_some_and(|mut values| !values.all(is_shared)) {
                return Err(update.error("may only insert into an output block argument"));
            }
        }
        Ok(())
    }
}
