//! Matrix types, and the attributes of compiled code.

use mlirs::{Attribute, Dictionary, Location, Result, Type, Verify};

use super::super::interfaces::is_target;
use super::super::{KernelMetadataAttr, KernelTableAttr, MMAMatrixType, ObjectAttr, SelectObjectAttr};
use super::require;

/// The parser gives such an error the position of the type or attribute.
const HERE: Location = Location::UNKNOWN;

impl Verify for MMAMatrixType {
    fn verify(self) -> Result {
        let is_role = matches!(self.operand().as_bytes(), b"AOp" | b"BOp" | b"COp");
        require!(HERE, is_role, "operand expected to be one of AOp, BOp or COp");
        require!(HERE, self.shape().len() == 2, "MMAMatrixType must have exactly two dimensions");
        let element = self.element_type();
        let is_valid = match element.integer_width() {
            Some(8) => !element.is_signless_integer(),
            Some(width) => width == 32,
            None => [Type::F16, Type::F32, Type::F64].contains(&element),
        };
        require!(HERE, is_valid, "MMAMatrixType elements must be SI8, UI8, I32, F16, F32, or F64");
        Ok(())
    }
}

impl Verify for ObjectAttr {
    fn verify(self) -> Result {
        let is_valid = is_target(self.target());
        require!(HERE, is_valid, "the target attribute must implement or promise the `gpu::TargetAttrInterface`");
        Ok(())
    }
}

impl Verify for SelectObjectAttr {
    fn verify(self) -> Result {
        let Some(target) = self.target() else { return Ok(()) };
        match target.as_i64() {
            Some(position) => require!(HERE, position >= 0, "the object index must be positive"),
            None => require!(HERE, is_target(target), "the target attribute must be a GPU Target attribute"),
        }
        Ok(())
    }
}

impl Verify for KernelMetadataAttr {
    fn verify(self) -> Result {
        require!(HERE, !self.name().as_bytes().is_empty(), "the kernel name can't be empty");
        let arguments = self.arg_attrs().and_then(Attribute::as_array).unwrap_or_default();
        let are_dictionaries = arguments.iter().all(|argument| argument.is::<Dictionary>());
        require!(HERE, are_dictionaries, "all attributes in the array must be a dictionary attribute");
        Ok(())
    }
}

impl Verify for KernelTableAttr {
    fn verify(self) -> Result {
        let kernels = self.kernel_table().iter().filter_map(|kernel| kernel.downcast::<KernelMetadataAttr>());
        let mut names = hashbrown::HashSet::new();
        let are_unique = kernels.map(KernelMetadataAttr::name).all(|name| names.insert(name));
        require!(HERE, are_unique, "expected all kernels to be uniquely named");
        Ok(())
    }
}
