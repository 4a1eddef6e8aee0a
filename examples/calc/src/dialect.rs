//! The `calc` dialect: what is generated from `Calc.td`, and the hooks that it asks for.

use mlirs::prelude::*;
use mlirs::text::{CustomOpSyntax, OpParser, OpPrinter};
use mlirs::{Callee, Result, SymbolUserOpInterface, Verify};

include!(concat!(env!("OUT_DIR"), "/calc.rs"));

impl Verify for IntType {
    fn verify(self) -> Result {
        match self.width() {
            2..=64 => Ok(()),
            width => Err(Diagnostic::error(format!("an integer has 2 to 64 bits, not {width}"))),
        }
    }
}

impl Verify for ReturnOp<'_> {
    fn verify(self) -> Result {
        let function = self.parent().and_then(Op::interface::<dyn CallableOpInterface>);
        match function.is_some_and(|function| function.result_types() == [self.value().ty()]) {
            true => Ok(()),
            false => Err(self.error("does not match the function's result type")),
        }
    }
}

impl CustomOpSyntax for FuncOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        p.function(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.function(self.op());
    }
}

impl<'a> CallOpInterface<'a> for CallOp<'a> {
    fn callable_for_callee(&self) -> Callee<'a> {
        Callee::Symbol(Attribute::symbol_ref(self.callee()))
    }

    fn arg_operands(&self) -> Values<'a> {
        self.arguments()
    }
}

impl<'a> SymbolUserOpInterface<'a> for CallOp<'a> {
    fn verify_symbol_uses(&self, symbols: &mut SymbolTableCollection) -> Result {
        let name = self.callee();
        let callee = self.resolve_callable_in(symbols).and_then(Op::interface::<dyn CallableOpInterface>);
        let callee = callee.ok_or_else(|| self.error(format!("calls '{name}', which is not a function")))?;
        let arguments: Vec<_> = self.arguments().types().collect();
        if arguments == callee.argument_types() && callee.result_types() == [self.result().ty()] {
            return Ok(());
        }
        let error = self.error(format!("does not match the signature of '{name}'"));
        Err(error.with_note(callee.as_op().location().position(), "it is defined here"))
    }
}
