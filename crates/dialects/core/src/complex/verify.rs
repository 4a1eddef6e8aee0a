//! The parts of a number must have its element type, and a bitcast must keep the width.

use mlirs::{AttrKind, Attribute, Diagnostic, Result, Type, TypeKind, Verify};

use super::{BitcastOp, ConstantOp, NumberAttr};

pub(super) fn part_type(ty: Type) -> Option<Type> {
    match *ty.kind() {
        TypeKind::Complex(part) => Some(part),
        _ => None,
    }
}

fn number_type(number: Attribute) -> Option<Type> {
    number.ty().filter(|_| matches!(number.kind(), AttrKind::Integer { .. } | AttrKind::Float(_)))
}

impl Verify for NumberAttr {
    fn verify(self) -> Result {
        let Some(part) = self.type_().and_then(part_type) else {
            return Err(Diagnostic::error("complex attribute must be a complex type."));
        };
        if !part.is_float() {
            return Err(Diagnostic::error("element type of the complex attribute must be float like type."));
        }
        match [("real", self.real()), ("imag", self.imag())].iter().find(|(_, value)| number_type(*value) != Some(part))
        {
            Some((name, _)) => {
                Err(Diagnostic::error(format!("type doesn't match the type implied by its `{name}` value")))
            }
            None => Ok(()),
        }
    }
}

impl Verify for ConstantOp<'_> {
    fn verify(self) -> Result {
        let &[real, imaginary] = self.value() else {
            return Err(self.error("requires 'value' to be a complex constant, represented as array of two values"));
        };
        let (Some(real), Some(imaginary)) = (number_type(real), number_type(imaginary)) else {
            return Err(self.error("requires attribute's elements to be float or integer attributes"));
        };
        match part_type(self.complex().ty()) {
            Some(part) if part != real || part != imaginary => Err(self.error(format_args!(
                "requires attribute's element types ('{real}', '{imaginary}') to match the element type of the op's \
                 return type ('{part}')"
            ))),
            _ => Ok(()),
        }
    }
}

impl Verify for BitcastOp<'_> {
    fn verify(self) -> Result {
        let (from, to) = (self.operand().ty(), self.result().ty());
        if from == to {
            return Ok(());
        }
        for (ty, role) in [(from, "operand"), (to, "result")] {
            if !ty.is_integer() && !ty.is_float() && part_type(ty).is_none() {
                return Err(self.error(format_args!("{role} must be int/float/complex")));
            }
        }
        let (part, whole) = match (part_type(from), part_type(to)) {
            (Some(part), None) => (part, to),
            (None, Some(part)) => (part, from),
            _ => return Err(self.error("requires that either input or output has a complex type")),
        };
        if part.bit_width().map(|width| 2 * width) != whole.bit_width() {
            return Err(self.error("casting bitwidths do not match"));
        }
        Ok(())
    }
}
