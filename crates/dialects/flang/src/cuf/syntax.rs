//! The directives of `cuf.kernel`.

use mlirs::text::{Delimiter, OpDirective, OpParser, OpPrinter, ParsedArguments, PrintedArguments, RegionStyle};
use mlirs::{Result, Type};

use super::{CUFKernelLoopControlDirective, CUFKernelValuesDirective};

/// The sizes of a grid or a block: `*`, `%x` or `(%x, %y)`.
impl OpDirective for CUFKernelValuesDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        if p.eat("*") {
            return Ok(());
        }
        let sizes = if p.is_at("(") { p.operand_list(Delimiter::Paren)? } else { vec![p.operand()?] };
        for size in sizes {
            arguments.push_operand(0, size);
            arguments.push_type(1, Type::I32);
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let sizes = arguments.values(0);
        let (open, close) = match sizes.len() {
            0 => ("*", ""),
            1 => ("", ""),
            _ => ("(", ")"),
        };
        p.text(open);
        p.operands(sizes);
        p.text(close);
    }
}

/// Where the lower bounds, the upper bounds and the steps are among the arguments. Their types follow each.
const BOUNDS: [usize; 3] = [1, 3, 5];

/// `(%i : index) = (%lower : index) to (%upper : index) step (%step : index) {body}`.
impl OpDirective for CUFKernelLoopControlDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mut indices = Vec::new();
        p.list(Delimiter::Paren, |p| p.typed_argument(false).map(|index| indices.push(index)))?;
        for (keyword, position) in ["=", "to", "step"].into_iter().zip(BOUNDS) {
            p.expect(keyword)?;
            p.expect("(")?;
            let (start, bounds) = (p.mark(), p.operands()?);
            if bounds.len() != indices.len() {
                return Err(p.error_at(start, format!("expected {} operands", indices.len())));
            }
            bounds.into_iter().for_each(|bound| arguments.push_operand(position, bound));
            p.expect(":")?;
            p.types()?.into_iter().for_each(|ty| arguments.push_type(position + 1, ty));
            p.expect(")")?;
        }
        arguments.push_region(0, p.region(&indices)?);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let Some(body) = arguments.regions(0).next() else { return };
        p.text("(");
        p.separated(body.arguments(), |p, index| {
            p.operand(index);
            p.text(" : ");
            p.ty(index.ty());
        });
        for (opening, position) in [") = (", ") to (", ")  step ("].into_iter().zip(BOUNDS) {
            p.text(opening);
            p.operands(arguments.values(position));
            p.text(" : ");
            p.types(arguments.values(position).types());
        }
        p.text(") ");
        p.region(body, RegionStyle::new().without_arguments());
    }
}
