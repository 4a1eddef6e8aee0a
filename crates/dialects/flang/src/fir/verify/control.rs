//! Branches, loops and calls.

use mlirs::{AttrKind, Attribute, Op, Result, Type, Values, Verify};

use super::super::interfaces::Switch;
use super::super::query::FortranType;
use super::super::syntax::compared_count;
use super::super::{
    BoxType, CallOp, CharacterType, DispatchOp, DoConcurrentLoopOp, DoConcurrentOp, DoLoopOp, ExactTypeAttr, IfOp,
    IterWhileOp, LogicalType, ResultOp, SelectCaseOp, SelectOp, SelectRankOp, SelectTypeOp, SubclassAttr,
};
use super::require;

impl Switch<'_> {
    fn check_counts(self, tag_mismatch: &str) -> Result {
        let (op, count) = (self.0, self.0.successors().len());
        require!(op, count > 0, "must have at least one successor");
        require!(op, self.tags().len() == count, "{tag_mismatch}");
        let is_split = self.is_split(Self::PASSED_SIZES, op.operand_group(2));
        require!(op, is_split, "incorrect number of successor operand groups");
        Ok(())
    }

    /// Whether the sizes in the attribute `name` share `values` among the successors.
    fn is_split(self, name: &str, values: Values<'_>) -> bool {
        let total = self.sizes(name).try_fold(0usize, |sum, size| sum.checked_add(size.try_into().ok()?));
        self.sizes(name).count() == self.0.successors().len() && total == Some(values.len())
    }

    fn check_integral(self) -> Result {
        require!(self.0, self.0.operand(0).ty().is_fortran_integer(), "must be an integer");
        self.check_counts("number of cases and targets don't match")?;
        let is_case = |tag: &Attribute| matches!(tag.kind(), AttrKind::Integer { .. } | AttrKind::Unit);
        require!(self.0, self.tags().iter().all(is_case), "invalid case alternative");
        Ok(())
    }
}

const CONDITION_MISMATCH: &str = "number of conditions and successors don't match";

impl Verify for SelectOp<'_> {
    fn verify(self) -> Result {
        Switch(*self).check_integral()
    }
}

impl Verify for SelectRankOp<'_> {
    fn verify(self) -> Result {
        Switch(*self).check_integral()
    }
}

impl Verify for SelectCaseOp<'_> {
    fn verify(self) -> Result {
        let (switch, ty) = (Switch(*self), self.selector().ty());
        let is_discrete = ty.is_fortran_integer() || ty.is::<LogicalType>() || ty.is::<CharacterType>();
        require!(self, is_discrete, "must be an integer, character, or logical");
        switch.check_counts(CONDITION_MISMATCH)?;
        let is_split = switch.is_split(Switch::COMPARED_SIZES, self.compare_args());
        require!(self, is_split, "incorrect number of compare operand groups");
        for (&tag, compared) in switch.tags().iter().zip(switch.compared()) {
            let count = compared_count(tag).ok_or_else(|| self.error("incorrect select case attribute type"))?;
            require!(self, count <= compared.len(), "has too few values to compare for {tag}");
        }
        Ok(())
    }
}

impl Verify for SelectTypeOp<'_> {
    fn verify(self) -> Result {
        let (switch, ty) = (Switch(*self), self.selector().ty());
        require!(self, ty.is_descriptor(), "must be a fir.class or fir.box type");
        require!(self, !ty.is::<BoxType>() || ty.described() == Some(Type::NONE), "selector must be polymorphic");
        let has_early_default = switch.tags().iter().rev().skip(1).any(|&tag| tag == Attribute::UNIT);
        require!(self, !has_early_default, "default must be the last attribute");
        switch.check_counts(CONDITION_MISMATCH)?;
        let is_guard =
            |&tag: &Attribute| tag == Attribute::UNIT || tag.is::<ExactTypeAttr>() || tag.is::<SubclassAttr>();
        require!(self, switch.tags().iter().all(is_guard), "invalid type-case alternative");
        Ok(())
    }
}

impl Verify for ResultOp<'_> {
    fn verify(self) -> Result {
        let Some(expected) = self.parent().map(Op::results) else { return Ok(()) };
        require!(self, self.operands().len() == expected.len(), "parent of result must have same arity");
        require!(self, self.operands().types().eq(expected.types()), "types mismatch between result op and its parent");
        Ok(())
    }
}

impl Verify for IfOp<'_> {
    fn verify(self) -> Result {
        if let Some(weights) = self.region_weights().filter(|weights| !weights.is_empty()) {
            let refuse = |message: String| Err(self.location().error(message));
            if weights.len() != 2 {
                let count = weights.len();
                return refuse(format!("expects number of region weights to match number of regions: {count} vs 2"));
            }
            if weights.integers().all(|weight| weight == 0) {
                return refuse("branch weights cannot all be zero".into());
            }
        }
        let is_complete = self.results().is_empty() || !self.else_region().is_empty();
        require!(self, is_complete, "must have an else block if defining values");
        Ok(())
    }
}

fn check_index_argument(op: Op<'_>) -> Result {
    let is_index = op.region(0).arguments().types().next() == Some(Type::INDEX);
    require!(op, is_index, "expected body first argument to be an index argument for the induction variable");
    Ok(())
}

/// Checks that the values that enter a loop, go round it and leave it agree.
fn check_carried(op: Op<'_>, initial: Values<'_>, results: Values<'_>) -> Result {
    let arguments = op.region(0).arguments().after(1);
    require!(op, initial.len() == results.len(), "mismatch in number of loop-carried values and defined values");
    require!(op, arguments.len() == results.len(), "mismatch in number of basic block args and defined values");
    for (index, (result, (initial, argument))) in results.types().zip(initial.zip(arguments)).enumerate() {
        require!(op, initial.ty() == result, "types mismatch between {index}th iter operand and defined value");
        require!(op, argument.ty() == result, "types mismatch between {index}th iter region arg and defined value");
    }
    Ok(())
}

fn check_reductions(op: Op<'_>, variables: Values<'_>, operations: Option<&[Attribute]>) -> Result {
    let matches = variables.len() == operations.unwrap_or_default().len();
    require!(op, matches, "mismatch in number of reduction variables and reduction attributes");
    Ok(())
}

impl Verify for DoLoopOp<'_> {
    fn verify(self) -> Result {
        check_index_argument(*self)?;
        let mut results = self.results();
        if self.final_value() && results.next().is_some() {
            require!(self, !self.unordered(), "unordered loop has no final value");
        }
        check_carried(*self, self.init_args(), results)?;
        check_reductions(*self, self.reduce_operands(), self.reduce_attrs())
    }
}

impl Verify for IterWhileOp<'_> {
    fn verify(self) -> Result {
        let has_flag = self.region().arguments().types().nth(1).is_some_and(|ty| ty.integer_width() == Some(1));
        require!(self, has_flag, "expected body second argument to be an index argument for the induction variable");
        check_index_argument(*self)?;
        let mut results = self.results();
        if self.final_value() {
            require!(self, results.next().is_some_and(|it| it.ty() == Type::INDEX), "result #0 expected to be index");
        }
        let position = usize::from(self.final_value());
        require!(self, results.types().next() == Some(Type::I1), "result #{position} expected to be i1");
        check_carried(*self, self.operands().after(3), results)
    }
}

impl Verify for DoConcurrentOp<'_> {
    fn verify(self) -> Result {
        let last = self.region().entry_block().and_then(|block| block.last_op());
        let last = last.ok_or_else(|| self.error("body cannot be empty"))?;
        require!(self, last.is::<DoConcurrentLoopOp<'_>>(), "must be terminated by 'fir.do_concurrent.loop'");
        Ok(())
    }
}

impl Verify for DoConcurrentLoopOp<'_> {
    fn verify(self) -> Result {
        let (depth, arguments) = (self.step().len(), self.region().arguments());
        let bound_counts = [self.lower_bound().len(), self.upper_bound().len(), depth];
        require!(
            self,
            !bound_counts.contains(&0),
            "needs at least one tuple element for lowerBound, upperBound and step"
        );
        require!(
            self,
            bound_counts == [depth; 3],
            "different number of tuple elements for lowerBound, upperBound or step"
        );
        let (locals, reductions) = (self.local_vars(), self.reduce_vars());
        let indices = arguments.len() as i64 - (locals.len() + reductions.len()) as i64;
        require!(
            self,
            indices == depth as i64,
            "expects the same number of induction variables: {indices} as bound and step values: {depth}"
        );
        let are_indices = arguments.types().take(depth).all(|ty| ty == Type::INDEX);
        require!(self, are_indices, "expects arguments for the induction variable to be of index type");
        check_reductions(*self, reductions, self.reduce_attrs())?;
        for (kind, variables, recipes) in
            [("local", locals, self.local_syms()), ("reduce", reductions, self.reduce_syms())]
        {
            require!(
                self,
                variables.len() <= recipes.unwrap_or_default().len(),
                "needs a symbol for each {kind} variable"
            );
        }
        Ok(())
    }
}

impl Verify for CallOp<'_> {
    fn verify(self) -> Result {
        let has_callee = self.callee_attr().is_some() || !self.args().is_empty();
        require!(self, has_callee, "requires attribute 'callee' or an operand to call");
        Ok(())
    }
}

impl Verify for DispatchOp<'_> {
    fn verify(self) -> Result {
        let Some(position) = self.pass_arg_pos() else { return Ok(()) };
        let passed = usize::try_from(position).ok().and_then(|position| self.args().get(position));
        let passed = passed.ok_or_else(|| self.error("pass_arg_pos must be smaller than the number of operands"))?;
        require!(self, passed.ty().is_polymorphic(), "pass_arg_pos must be a polymorphic operand");
        Ok(())
    }
}
