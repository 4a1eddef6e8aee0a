//! The parts of `acc.loop` that are not clauses.

use mlirs::text::{Delimiter, OpDirective, OpParser, OpPrinter, ParsedArguments, PrintedArguments, RegionStyle};
use mlirs::{Attribute, Result};

use super::super::{CombinedConstructsType, CombinedConstructsTypeAttr, CombinedDirective, LoopControlDirective};
use crate::accomp::{parse_operands, print_typed, print_typed_list};

/// `kernels`, `parallel` or `serial`.
impl OpDirective for CombinedDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let construct = p.optional_keyword_as(|word| format!("{word}_loop").parse::<CombinedConstructsType>().ok());
        let construct = construct.ok_or_else(|| p.error("expected compute construct name"))?;
        arguments.set_attribute(0, CombinedConstructsTypeAttr::get(construct));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        if let Some(construct) = arguments.attribute(0).and_then(Attribute::downcast::<CombinedConstructsTypeAttr>) {
            p.text(construct.value().as_str().trim_end_matches("_loop"));
        }
    }
}

/// Where the lower bounds, the upper bounds and the steps are among the arguments. Their types follow each.
const BOUNDS: [usize; 3] = [1, 3, 5];

/// `control(%i : i32) = (%from : i32) to (%to : i32) step (%by : i32) {…}`, or the region alone.
impl OpDirective for LoopControlDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mut counters = Vec::new();
        if p.eat("control") {
            p.list(Delimiter::Paren, |p| p.typed_argument(false).map(|counter| counters.push(counter)))?;
            for (keyword, group) in ["=", "to", "step"].into_iter().zip(BOUNDS) {
                p.expect(keyword)?;
                p.expect("(")?;
                parse_operands(p, counters.len())?.into_iter().for_each(|bound| arguments.push_operand(group, bound));
                p.expect(":")?;
                p.types()?.into_iter().for_each(|ty| arguments.push_type(group + 1, ty));
                p.expect(")")?;
            }
        }
        arguments.push_region(0, p.region(&counters)?);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let Some(body) = arguments.regions(0).next() else { return };
        if !body.arguments().is_empty() {
            p.text("control(");
            p.separated(body.arguments(), print_typed);
            for (opening, group) in [") = (", ") to (", ")  step ("].into_iter().zip(BOUNDS) {
                p.text(opening);
                print_typed_list(p, arguments.values(group));
            }
            p.text(") ");
        }
        p.region(body, RegionStyle::new().without_arguments());
    }
}
