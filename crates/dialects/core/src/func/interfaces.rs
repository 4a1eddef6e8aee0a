//! What the calls call.

use mlirs::{Attribute, CallOpInterface, Callee, Values};

use super::{CallIndirectOp, CallOp};

impl<'a> CallOpInterface<'a> for CallOp<'a> {
    fn callable_for_callee(&self) -> Callee<'a> {
        Callee::Symbol(self.callee_attr().unwrap_or(Attribute::UNIT))
    }

    fn arg_operands(&self) -> Values<'a> {
        self.operands()
    }
}

impl<'a> CallOpInterface<'a> for CallIndirectOp<'a> {
    fn callable_for_callee(&self) -> Callee<'a> {
        Callee::Value(self.callee())
    }

    fn arg_operands(&self) -> Values<'a> {
        self.callee_operands()
    }
}
