//! Async values must agree with their contents, and calls with their function.

use mlirs::{Op, Result, SymbolTableCollection, SymbolUserOpInterface, Verify, VerifyRegions};

use super::interfaces::contents;
use super::{AwaitOp, CallOp, ExecuteOp, FuncOp, ReturnOp, TokenType, ValueType};
use mlirs::support::checks::verify_call;

impl VerifyRegions for ExecuteOp<'_> {
    fn verify_regions(self) -> Result {
        if !self.body_operands().types().map(contents).eq(self.body_region().arguments().types().map(Some)) {
            return Err(
                self.error("async body region argument types do not match the execute operation arguments types")
            );
        }
        Ok(())
    }
}

impl Verify for AwaitOp<'_> {
    fn verify(self) -> Result {
        match (contents(self.operand().ty()), self.result().map(|result| result.ty())) {
            (None, Some(_)) => Err(self.error("awaiting on a token must have empty result")),
            (Some(held), None) => {
                Err(self.error(format_args!("awaiting on a value must have a result of type '{held}'")))
            }
            (Some(held), Some(result)) if held != result => {
                Err(self.error(format_args!("result type '{result}' does not match async value type '{held}'")))
            }
            _ => Ok(()),
        }
    }
}

impl Verify for FuncOp<'_> {
    fn verify(self) -> Result {
        let (_, results) = self.function_type().as_function().unwrap_or_default();
        if results.is_empty() {
            return Err(self.error("result is expected to be at least of size 1, but got 0"));
        }
        for (position, &ty) in (1..).zip(results).filter(|(_, ty)| !ty.is::<ValueType>()) {
            if !ty.is::<TokenType>() {
                return Err(self
                    .error(format_args!("result type must be async value type or async token type, but got '{ty}'")));
            }
            if position != 1 {
                return Err(self.error(format_args!(
                    " results' (optional) async token type is expected to appear as the 1st return value, but got \
                     {position}"
                )));
            }
        }
        Ok(())
    }
}

impl Verify for ReturnOp<'_> {
    fn verify(self) -> Result {
        let Some(function) = self.parent().and_then(Op::downcast::<FuncOp>) else { return Ok(()) };
        let (_, results) = function.function_type().as_function().unwrap_or_default();
        if !self.operands().types().eq(results.iter().copied().filter_map(contents)) {
            return Err(self.error("operand types do not match the types returned from the parent FuncOp"));
        }
        Ok(())
    }
}

impl<'a> SymbolUserOpInterface<'a> for CallOp<'a> {
    fn verify_symbol_uses(&self, symbols: &mut SymbolTableCollection) -> Result {
        let callee = self.callee_attr().and_then(|reference| symbols.lookup(**self, reference)?.downcast::<FuncOp>());
        match callee.and_then(|callee| callee.function_type_attr()?.as_type()) {
            Some(signature) => verify_call(**self, signature),
            None => Err(self.error(format_args!("'{}' does not reference a valid async function", self.callee()))),
        }
    }
}
