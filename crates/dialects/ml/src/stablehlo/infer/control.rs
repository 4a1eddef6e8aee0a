//! Branches, loops and barriers.

use mlirs::{Op, Result, Type, quoted_types};

use super::Infer;
use crate::stablehlo::checks::*;
use crate::stablehlo::types::*;
use crate::stablehlo::*;

fn check_compatible(op: Op<'_>, what: &str, left: &[Type], right: &[Type]) -> Result {
    require!(
        op,
        are_all_compatible(left, right),
        "expects {what} to be compatible, but got ({}) vs ({})",
        quoted_types(left.iter().copied()),
        quoted_types(right.iter().copied())
    );
    Ok(())
}

/// The type that covers both of two compatible ones.
fn least_specific(left: Type, right: Type) -> Result<Type> {
    if left == right || !left.is_tensor() || left.shape().is_none() || right.shape().is_none() {
        return Ok(left);
    }
    let joined: Vec<Dim> = dims(left).into_iter().zip(dims(right)).map(|(left, right)| left.join(right)).collect();
    tensor(&joined, element(left))
}

fn branch_results(op: Op<'_>) -> Result<Vec<Type>> {
    check_scalar(op, "operand", op.operand(0).ty())?;
    require!(op, op.has_regions(), "expect at least one branch");
    let mut results = returned_types(op, op.region(0))?;
    for (index, branch) in op.regions().enumerate() {
        require!(op, branch.arguments().is_empty(), "branch {index} must have 0 arguments");
        let returned = returned_types(op, branch)?;
        check_compatible(op, "the types that its branches return", &results, &returned)?;
        results =
            results.into_iter().zip(returned).map(|(known, ty)| least_specific(known, ty)).collect::<Result<_>>()?;
    }
    Ok(results)
}

impl Infer for IfOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        branch_results(*self)
    }
}

impl Infer for CaseOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        branch_results(*self)
    }
}

impl Infer for WhileOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let carried: Vec<Type> = self.operand().types().collect();
        for (what, region) in
            [("operands and condition arguments", self.cond()), ("operands and body arguments", self.body())]
        {
            check_compatible(*self, what, &carried, &region.arguments().types().collect::<Vec<_>>())?;
        }
        check_compatible(*self, "operands and what the body returns", &carried, &returned_types(*self, self.body())?)?;
        require!(
            self,
            is_one_predicate(&returned_types(*self, self.cond())?),
            "expect condition block return a zero-ranked tensor of i1"
        );
        Ok(carried)
    }

    /// A size holds at the end only if it does both at the start and after each round.
    fn refine(self) -> Result<Vec<Type>> {
        let next = returned_types(*self, self.body())?;
        self.infer()?.into_iter().zip(next).map(|(first, next)| least_specific(first, next)).collect()
    }
}

impl Infer for OptimizationBarrierOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        Ok(self.operand().types().collect())
    }
}
