//! Returns, calls and references must agree with their function.

use mlirs::{Attribute, Op, Result, SymbolTableCollection, SymbolUserOpInterface, Type, Verify};

use super::{CallOp, ConstantOp, FuncOp, ReturnOp};
use mlirs::support::checks::{first_difference, verify_call};

impl Verify for ReturnOp<'_> {
    fn verify(self) -> Result {
        let Some(function) = self.parent().and_then(Op::downcast::<FuncOp>) else { return Ok(()) };
        let (_, results) = function.function_type().as_function().unwrap_or_default();
        let operands = self.operands();
        if operands.len() != results.len() {
            return Err(self.error(format_args!(
                "has {} operands, but enclosing function (@{}) returns {}",
                operands.len(),
                function.sym_name(),
                results.len()
            )));
        }
        match first_difference(operands.types(), results.iter().copied()) {
            Some((index, given, expected)) => Err(self.location().error(format!(
                "type of return operand {index} ('{given}') doesn't match function result type ('{expected}') in \
                 function @{}",
                function.sym_name()
            ))),
            None => Ok(()),
        }
    }
}

fn signature_of(user: Op<'_>, reference: Option<Attribute>, symbols: &mut SymbolTableCollection) -> Option<Type> {
    symbols.lookup(user, reference?)?.downcast::<FuncOp>()?.function_type_attr()?.as_type()
}

impl<'a> SymbolUserOpInterface<'a> for CallOp<'a> {
    fn verify_symbol_uses(&self, symbols: &mut SymbolTableCollection) -> Result {
        match signature_of(**self, self.callee_attr(), symbols) {
            Some(signature) => verify_call(**self, signature),
            None => Err(self.error(format_args!("'{}' does not reference a valid function", self.callee()))),
        }
    }
}

impl<'a> SymbolUserOpInterface<'a> for ConstantOp<'a> {
    fn verify_symbol_uses(&self, symbols: &mut SymbolTableCollection) -> Result {
        match signature_of(**self, self.value_attr(), symbols) {
            Some(signature) if signature == self.result(0).ty() => Ok(()),
            Some(_) => Err(self.error("reference to function with mismatched type")),
            None => Err(self.error(format_args!("reference to undefined function '{}'", self.value()))),
        }
    }
}
