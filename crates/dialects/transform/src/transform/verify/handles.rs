//! The checks of parameters, and of steps that suit any payload.

use mlirs::{Attribute, DenseArray, Diagnostic, Op, Result, Type, Verify};

use super::super::*;
use super::require;

impl Verify for ParamType {
    fn verify(self) -> Result {
        let is_supported = self.type_().is_integer() && self.type_().integer_width() <= Some(64);
        if is_supported { Ok(()) } else { Err(Diagnostic::error("only supports integer types with width <=64")) }
    }
}

fn verify_positions(op: Op<'_>, positions: DenseArray<'_>, is_inverted: bool, is_all: bool) -> Result {
    let message = "cannot request both 'all' and 'inverted' values in the list";
    require(op, !is_all || !is_inverted, message)?;
    require(op, !is_all || positions.is_empty(), "cannot both request 'all' and specific values in the list")?;
    require(op, is_all || !positions.is_empty(), "must request specific values in the list if 'all' is not specified")?;
    let distinct: hashbrown::HashSet<i64> = positions.integers().collect();
    require(op, distinct.len() == positions.len(), "expected the listed values to be unique")
}

impl Verify for GetOperandOp<'_> {
    fn verify(self) -> Result {
        verify_positions(*self, self.raw_position_list(), self.is_inverted(), self.is_all())
    }
}

impl Verify for GetResultOp<'_> {
    fn verify(self) -> Result {
        verify_positions(*self, self.raw_position_list(), self.is_inverted(), self.is_all())
    }
}

impl Verify for SplitHandleOp<'_> {
    fn verify(self) -> Result {
        let is_valid = self.overflow_result().is_none_or(|at| (at as usize) < self.results().len());
        require(*self, is_valid, "overflow_result is not a valid result index")?;
        let are_alike = self.results().types().all(|ty| Kind::of(ty) == Kind::of(self.handle().ty()));
        require(*self, are_alike, "expects result types to implement the same transform interface as the operand type")
    }
}

impl Verify for NumAssociationsOp<'_> {
    fn verify(self) -> Result {
        let ty = self.num().ty();
        let suits = ty.is::<AnyParamType>() || ty.downcast::<ParamType>().is_some_and(|it| it.type_() == Type::I64);
        let own = ty.downcast::<ParamType>().map_or(ty, ParamType::type_);
        let message =
            format!("expected the type of the parameter attribute ('i64') to match the parameter type ('{own}')");
        require(*self, suits, message)
    }
}

impl Verify for ApplyRegisteredPassOp<'_> {
    fn verify(self) -> Result {
        let count = self.dynamic_options().len();
        let mut is_used = vec![false; count];
        let mut pending: Vec<Attribute> = self.options().entries().iter().rev().map(|entry| entry.value).collect();
        while let Some(value) = pending.pop() {
            pending.extend(value.as_array().unwrap_or_default().iter().rev());
            let Some(marker) = value.downcast::<ParamOperandAttr>() else { continue };
            let index = marker.index().as_i64().unwrap_or(-1);
            let Some(flag) = is_used.get_mut(index as usize) else {
                return Err(self.error(format_args!(
                    "dynamic option index {index} is out of bounds for the number of dynamic options: {count}"
                )));
            };
            let was_used = std::mem::replace(flag, true);
            require(*self, !was_used, format_args!("dynamic option index {index} is already used in options"))?;
        }
        let message = "a param operand does not have a corresponding param_operand attr in the options dict";
        require(*self, !is_used.contains(&false), message)
    }
}
