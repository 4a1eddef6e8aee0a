//! The syntax of `select`, and the names of constants.

use mlirs::text::{CustomOpSyntax, OpParser, OpPrinter};
use mlirs::{AsmNames, AttrKind, OpAsmOpInterface, OpState, Result, Type, Value};
use smallvec::SmallVec;

use super::{ConstantOp, MulIOp, SelectOp};
use mlirs::support::checks::constant_integer;
use mlirs::support::syntax::exactly;

impl CustomOpSyntax for SelectOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let operands = p.operands()?;
        let operands = exactly(p, 3, operands)?;
        p.attr_dict(state)?;
        p.expect(":")?;
        let first = p.ty()?;
        let (condition, result) = if p.eat(",") { (first, p.ty()?) } else { (Type::I1, first) };
        state.result_types.push(result);
        p.resolve_all(state, &operands, &[condition, result, result])
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" ");
        p.operands(self.operands());
        p.attr_dict(*self, &[]);
        p.text(" : ");
        if self.condition().ty().is_shaped() {
            p.ty(self.condition().ty());
            p.text(", ");
        }
        p.ty(self.result().ty());
    }
}

impl<'a> OpAsmOpInterface<'a> for ConstantOp<'a> {
    fn asm_result_names(&self, names: &mut dyn AsmNames<'a>) {
        let (result, value) = (self.result(), self.value());
        if !matches!(value.kind(), AttrKind::Integer { .. }) {
            return names.value(result, "cst");
        }
        if let Some(truth) = value.as_bool() {
            return names.value(result, if truth { "true" } else { "false" });
        }
        let width = result.ty().integer_width();
        let Some(number) = value.as_i64() else {
            // The attribute prints as `number : type`.
            return names.value(result, &format!("c{value}").replace(" : ", "_"));
        };
        let mut name = SmallVec::<[u8; 32]>::from_slice(b"c");
        name.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        if let Some(width) = width {
            name.extend_from_slice(b"_i");
            name.extend_from_slice(itoa::Buffer::new().format(width).as_bytes());
        }
        names.value(result, str::from_utf8(&name).unwrap_or_default());
    }
}

impl<'a> OpAsmOpInterface<'a> for MulIOp<'a> {
    fn asm_result_names(&self, names: &mut dyn AsmNames<'a>) {
        if self.result().ty() != Type::INDEX {
            return;
        }
        let times_vscale = |factor: Value<'_>, other: Value<'_>| {
            other
                .defining_op()
                .filter(|op| op.operands().is_empty() && op.hook::<super::VectorScale>().is_some())
                .and_then(|_| constant_integer(factor))
        };
        if let Some(factor) = times_vscale(self.lhs(), self.rhs()).or_else(|| times_vscale(self.rhs(), self.lhs())) {
            names.value(self.result(), &format!("c{factor}_vscale"));
        }
    }
}
