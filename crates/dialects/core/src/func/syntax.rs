//! The syntax of a function, and the name of a reference to one.

use mlirs::text::{CustomOpSyntax, OpParser, OpPrinter};
use mlirs::{AsmNames, OpAsmOpInterface, OpState, Result};

use super::{ConstantOp, FuncOp};

impl CustomOpSyntax for FuncOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        p.function(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.function(*self);
    }
}

impl<'a> OpAsmOpInterface<'a> for ConstantOp<'a> {
    fn asm_result_names(&self, names: &mut dyn AsmNames<'a>) {
        names.value(self.result(0), "f");
    }
}
