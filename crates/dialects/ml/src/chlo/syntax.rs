//! The syntax of `chlo.scan` and of `#chlo.ragged_dot`.

use mlirs::dialects::stablehlo::syntax::fields::Field::List;
use mlirs::dialects::stablehlo::syntax::fields::syntax_of_fields;
use mlirs::support::syntax::SEGMENTS;
use mlirs::text::{CustomOpSyntax, Delimiter, OpParser, OpPrinter, RegionStyle};
use mlirs::{AsmNames, Attribute, OpAsmOpInterface, OpState, Region, Result, Type};

use super::{RaggedDotDimensionNumbersAttr, ScanOp};

syntax_of_fields!(RaggedDotDimensionNumbersAttr: [
    List("lhs_batching_dimensions"),
    List("rhs_batching_dimensions"),
    List("lhs_contracting_dimensions"),
    List("rhs_contracting_dimensions"),
    List("lhs_ragged_dimensions"),
    List("rhs_group_dimensions"),
]);

impl CustomOpSyntax for ScanOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let inputs = p.operand_list(Delimiter::Paren)?;
        p.expect("inits")?;
        let inits = p.operand_list(Delimiter::Paren)?;
        p.expect("dimension")?;
        p.expect("=")?;
        state.set_attribute("dimension", Attribute::integer(Type::I64, p.integer()?));
        p.attr_dict_with_keyword(state)?;
        state.regions.push(p.region(&[])?);
        p.expect(":")?;
        let mark = p.mark();
        let (operand_types, result_types) = p.function_type()?;
        let Some(output_count) = result_types.len().checked_sub(inits.len()) else {
            return Err(p.error_at(mark, "expected a result for each carried value"));
        };
        state.set_operand_segments(&[inputs.len(), inits.len()]);
        state.set_result_segments(&[output_count, inits.len()]);
        state.result_types.extend_from_slice(result_types);
        p.resolve_all(state, &[inputs, inits].concat(), operand_types)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text("(");
        p.operands(self.inputs());
        p.text(") inits (");
        p.operands(self.inits());
        write!(p, ") dimension={} ", self.dimension());
        p.attr_dict_with_keyword(*self, &["dimension", SEGMENTS, "resultSegmentSizes"]);
        p.text(" ");
        p.region(self.body(), RegionStyle::new());
        p.text(" : ");
        p.functional_type(self.operands().types(), self.results().types());
    }
}

impl<'a> OpAsmOpInterface<'a> for ScanOp<'a> {
    fn asm_block_argument_names(&self, region: Region<'a>, names: &mut dyn AsmNames<'a>) {
        let input_count = self.inputs().len();
        for (index, argument) in region.arguments().enumerate() {
            names.value(argument, if index < input_count { "input" } else { "carry" });
        }
    }
}
