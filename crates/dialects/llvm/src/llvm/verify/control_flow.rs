//! Branches, returns and landing pads.

use mlirs::{Attribute, DenseArray, Op, Result, Type, Verify};

use super::super::{AddressOfOp, ArrayType, BitcastOp, CondBrOp, LandingpadOp, ReturnOp, SwitchOp, ZeroOp};
use super::{enclosing_function, require, require_at};

pub(super) fn verify_weights(op: Op<'_>, weights: Option<DenseArray<'_>>) -> Result {
    let Some(weights) = weights.filter(|weights| !weights.is_empty()) else { return Ok(()) };
    let (given, wanted) = (weights.len(), op.successors().len());
    if given != wanted {
        let message = format!("expects number of branch weights to match number of successors: {given} vs {wanted}");
        return Err(op.location().error(message));
    }
    require_at(op, weights.integers().any(|weight| weight != 0), "branch weights cannot all be zero")
}

impl Verify for CondBrOp<'_> {
    fn verify(self) -> Result {
        verify_weights(*self, self.branch_weights())
    }
}

impl Verify for SwitchOp<'_> {
    fn verify(self) -> Result {
        verify_weights(*self, self.branch_weights())?;
        let cases = self.case_values().and_then(Attribute::ty);
        let count = cases.and_then(Type::element_count).unwrap_or(0) as usize;
        let message = "expects number of case values to match number of case destinations";
        require(*self, count == self.case_destinations().len(), message)?;
        let types_match = cases.is_none_or(|cases| cases.element_type() == Some(self.value().ty()));
        require_at(*self, types_match, "expects case value type to match condition value type")
    }
}

impl Verify for ReturnOp<'_> {
    fn verify(self) -> Result {
        let Some(function) = enclosing_function(*self) else { return Ok(()) };
        let message = match (function.signature().results(), self.arg()) {
            ([], None) => return Ok(()),
            ([], Some(_)) => "expected no operands",
            (_, None) => "expected 1 operand",
            (results, Some(value)) if results == [value.ty()] => return Ok(()),
            _ => "mismatching result types",
        };
        Err(self.error(message).with_note(function.location().position(), "when returning from function"))
    }
}

impl Verify for LandingpadOp<'_> {
    fn verify(self) -> Result {
        let has_personality = enclosing_function(*self).is_none_or(|function| function.personality_attr().is_some());
        require_at(*self, has_personality, "llvm.landingpad needs to be in a function with a personality")?;
        let message = "landingpad instruction expects at least one clause or cleanup attribute";
        require_at(*self, self.cleanup() || !self.clauses().is_empty(), message)?;
        for (index, clause) in self.clauses().enumerate().filter(|(_, clause)| !clause.ty().is::<ArrayType>()) {
            match clause.defining_op() {
                Some(source) if source.is::<ZeroOp>() || source.is::<AddressOfOp>() => {}
                Some(cast) if cast.is::<BitcastOp>() => {
                    let source = cast.operands().first().and_then(|value| value.defining_op());
                    if !source.is_some_and(Op::is::<AddressOfOp>) {
                        let note = "global addresses expected as operand to bitcast used in clauses for landingpad";
                        let error = self.location().error("constant clauses expected");
                        return Err(error.with_note(cast.location().position(), note));
                    }
                }
                _ => {
                    let message = format!("clause #{index} is not a known constant - null, addressof, bitcast");
                    return Err(self.location().error(message));
                }
            }
        }
        Ok(())
    }
}
