//! The checks on constants and selections.

use mlirs::{AttrKind, Result, Type, Verify};

use super::{ConstantOp, SelectOp};
use mlirs::support::checks::is_elements;

impl Verify for ConstantOp<'_> {
    fn verify(self) -> Result {
        let (ty, value) = (self.result().ty(), self.value());
        if ty.is_integer() && !ty.is_signless_integer() {
            return Err(self.error("integer return type must be signless"));
        }
        let is_splat = match value.kind() {
            AttrKind::Integer { .. } | AttrKind::Float(_) => return Ok(()),
            AttrKind::Dense(elements) => elements.is_splat(),
            AttrKind::DenseStrings { values, .. } => values.len() == 1,
            _ if is_elements(value) => false,
            _ => return Err(self.error("value must be an integer, float, or elements attribute")),
        };
        if ty.is_scalable_vector() && !is_splat {
            // Misspelt as in MLIR, since tests match it.
            return Err(self.error(
                "intializing scalable vectors with elements attribute is not supported unless it's a vector splat",
            ));
        }
        Ok(())
    }
}

impl Verify for SelectOp<'_> {
    fn verify(self) -> Result {
        let (condition, result) = (self.condition().ty(), self.result().ty());
        if condition == Type::I1 {
            return Ok(());
        }
        if !result.is_tensor() && !result.is_vector() {
            return Err(self.error(format_args!("expected condition to be a signless i1, but got '{condition}'")));
        }
        match result.with_element_type(Type::I1)? {
            expected if expected == condition => Ok(()),
            expected => Err(self.error(format_args!(
                "expected condition type to have the same shape as the result type, expected '{expected}', but got \
                 '{condition}'"
            ))),
        }
    }
}
