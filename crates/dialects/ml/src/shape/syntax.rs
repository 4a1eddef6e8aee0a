//! The syntax of constant shapes, of the ops with regions, and the name of a constant size.

use mlirs::support::syntax::{print_bracketed_results, terminated_region};
use mlirs::text::{CustomOpSyntax, Delimiter, OpParser, OpPrinter, RegionStyle};
use mlirs::{AsmNames, Attribute, OpAsmOpInterface, OpState, Result};

use super::*;

impl CustomOpSyntax for ConstShapeOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        p.attr_dict(state)?;
        let (mark, list) = (p.mark(), p.attribute()?);
        let sizes: Option<Vec<i64>> = list.as_array().and_then(|list| list.iter().map(|size| size.as_i64()).collect());
        let sizes = sizes.ok_or_else(|| p.error_at(mark, "expected a list of integers"))?;
        state.set_attribute("shape", fold::extents(p.context(), &sizes)?);
        p.expect(":")?;
        state.result_types.push(p.ty()?);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" ");
        p.attr_dict(*self, &["shape"]);
        p.text("[");
        let sizes = self.shape().as_dense().into_iter().flat_map(|sizes| sizes.values());
        p.separated(sizes.filter_map(Attribute::as_i64), |p, size| p.integer(size));
        p.text("] : ");
        p.ty(self.result().ty());
    }
}

impl<'a> OpAsmOpInterface<'a> for ConstSizeOp<'a> {
    fn asm_result_names(&self, names: &mut dyn AsmNames<'a>) {
        if let Some(value) = self.value_attr().and_then(Attribute::as_i64) {
            names.value(self.result(), &format!("c{value}"));
        }
    }
}

impl CustomOpSyntax for AssumingOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let witness = p.operand()?;
        p.resolve_all(state, &[witness], &[*WitnessType::get()])?;
        state.result_types.extend(p.optional_arrow_types()?);
        terminated_region(p, state, &[], AssumingYieldOp::op_name())?;
        p.attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" ");
        p.operand(self.witness());
        print_bracketed_results(p, *self);
        p.text(" ");
        p.region(self.do_region(), RegionStyle::new().without_arguments().terminator(!self.results().is_empty()));
        p.attr_dict(*self, &[]);
    }
}

impl CustomOpSyntax for ReduceOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (mark, operands) = (p.mark(), p.operand_list(Delimiter::Paren)?);
        if operands.is_empty() {
            return Err(p.error_at(mark, "expected a shape"));
        }
        p.expect(":")?;
        let mut types = vec![p.ty()?];
        types.extend(p.optional_arrow_types()?);
        state.result_types.extend_from_slice(&types[1..]);
        p.resolve_all(state, &operands, &types)?;
        state.regions.push(p.region(&[])?);
        p.attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text("(");
        p.operands(self.operands());
        p.text(") : ");
        p.ty(self.shape().ty());
        p.optional_arrow_types(self.results().types());
        p.text(" ");
        p.region(self.region(), RegionStyle::new());
        p.attr_dict(*self, &[]);
    }
}

impl CustomOpSyntax for FunctionLibraryOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        state.set_attribute("sym_name", p.symbol_name()?);
        p.attr_dict_with_keyword(state)?;
        state.regions.push(p.region(&[])?);
        p.expect("mapping")?;
        if !p.is_at("{") {
            return Err(p.error("invalid kind of attribute specified"));
        }
        state.set_attribute("mapping", p.optional_dictionary()?);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" ");
        p.symbol_name(self.sym_name());
        p.attr_dict_with_keyword(*self, &["sym_name", "mapping"]);
        p.text(" ");
        p.region(self.body(), RegionStyle::new().without_arguments().terminator(false));
        p.text(" mapping ");
        p.attribute(self.mapping());
    }
}

impl CustomOpSyntax for FuncOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        p.function(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.function(*self);
    }
}
