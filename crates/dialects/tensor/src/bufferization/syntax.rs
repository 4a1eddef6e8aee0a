//! The syntax of `alloc_tensor`.

use mlirs::text::{CustomOpSyntax, Delimiter, OpParser, OpPrinter};
use mlirs::{OpState, Result, Type};

use super::AllocTensorOp;
use mlirs::support::syntax::type_of_kind;

impl CustomOpSyntax for AllocTensorOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let sizes = p.operand_list(Delimiter::Paren)?;
        let mut copy = None;
        if p.eat("copy") {
            p.expect("(")?;
            copy = Some(p.operand()?);
            p.expect(")")?;
        }
        let mut size_hint = None;
        if p.eat("size_hint") {
            p.expect("=")?;
            size_hint = Some(p.operand()?);
        }
        p.attr_dict(state)?;
        p.expect(":")?;
        let ty = type_of_kind(p, "builtin.tensor", |ty| ty.is_tensor())?;
        p.resolve_all_as(state, &sizes, Type::INDEX)?;
        p.resolve_all_as(state, copy.as_slice(), ty)?;
        p.resolve_all_as(state, size_hint.as_slice(), Type::INDEX)?;
        state.set_operand_segments(&[sizes.len(), copy.as_slice().len(), size_hint.as_slice().len()]);
        state.result_types.push(ty);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text("(");
        p.operands(self.dynamic_sizes());
        p.text(")");
        if let Some(copy) = self.copy() {
            p.text(" copy(");
            p.operand(copy);
            p.text(")");
        }
        if let Some(size_hint) = self.size_hint() {
            p.text(" size_hint=");
            p.operand(size_hint);
        }
        p.attr_dict(*self, &["operandSegmentSizes"]);
        p.text(" : ");
        p.ty(self.result().ty());
    }
}
