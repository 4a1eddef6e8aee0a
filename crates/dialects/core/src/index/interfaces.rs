//! The names of constants, and what the casts accept.

use mlirs::{AsmNames, CastOpInterface, OpAsmOpInterface, Type};

use super::{BoolConstantOp, CastSOp, CastUOp, ConstantOp};

impl<'a> OpAsmOpInterface<'a> for ConstantOp<'a> {
    fn asm_result_names(&self, names: &mut dyn AsmNames<'a>) {
        names.value(self.result(), &format!("idx{}", self.value()));
    }
}

impl<'a> OpAsmOpInterface<'a> for BoolConstantOp<'a> {
    fn asm_result_names(&self, names: &mut dyn AsmNames<'a>) {
        names.value(self.result(), if self.value() { "true" } else { "false" });
    }
}

fn has_index_on_one_side(inputs: &[Type], outputs: &[Type]) -> bool {
    (inputs == [Type::INDEX]) != (outputs == [Type::INDEX])
}

impl<'a> CastOpInterface<'a> for CastSOp<'a> {
    fn are_cast_compatible(&self, inputs: &[Type], outputs: &[Type]) -> bool {
        has_index_on_one_side(inputs, outputs)
    }
}

impl<'a> CastOpInterface<'a> for CastUOp<'a> {
    fn are_cast_compatible(&self, inputs: &[Type], outputs: &[Type]) -> bool {
        has_index_on_one_side(inputs, outputs)
    }
}
