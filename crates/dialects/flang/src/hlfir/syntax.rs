//! The syntax of `hlfir`, where an `assemblyFormat` cannot say it.

use mlirs::text::{
    Argument, CustomOpSyntax, CustomSyntax, OpDirective, OpParser, OpPrinter, ParsedArguments, Parser,
    PrintedArguments, Printer, RegionStyle,
};
use mlirs::{Attribute, Location, OpState, Region, RegionId, Result, Type, Value};

use super::{
    AssignmentMaskOpBodyDirective, DesignatorComplexPartDirective, DesignatorIndicesDirective, ElseWhereOp, ExprType,
    ForallOpBodyDirective, RegionAssignOp, YieldOpCleanupDirective,
};
use mlirs::dialects::fir::FirEndOp;
use mlirs::dialects::fir::types::parse_extents;

impl CustomSyntax for ExprType {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let (extents, element, is_polymorphic) = (parse_extents(p)?, p.ty()?, p.eat("?"));
        p.expect(">")?;
        Ok(Self::get(&extents, element, is_polymorphic))
    }

    fn print(self, p: &mut Printer<'_>) {
        p.text("<");
        if !self.shape().is_empty() {
            p.dimensions(self.shape());
            p.text("x");
        }
        p.ty(self.element_type());
        p.text(if self.polymorphic() { "?>" } else { ">" });
    }
}

/// `(%i, %lower:%upper:%stride)`, or nothing.
impl OpDirective for DesignatorIndicesDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mut are_triplets = smallvec::SmallVec::<[u8; 16]>::new();
        if p.eat("(") {
            p.separated(|p| {
                arguments.push_operand(0, p.operand()?);
                let is_triplet = p.is_at(":");
                for _ in 0..if is_triplet { 2 } else { 0 } {
                    p.expect(":")?;
                    arguments.push_operand(0, p.operand()?);
                }
                are_triplets.push(is_triplet.into());
                Ok(())
            })?;
            p.expect(")")?;
        }
        arguments.set_attribute(1, Attribute::dense_array(Type::I1, &are_triplets)?);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let mut indices = arguments.values(0);
        let Some(are_triplets) = arguments.attribute(1).and_then(Attribute::as_dense_array) else { return };
        if indices.is_empty() {
            return;
        }
        p.text("(");
        p.separated(are_triplets.integers(), |p, is_triplet| {
            for (position, index) in (&mut indices).take(if is_triplet == 0 { 1 } else { 3 }).enumerate() {
                p.text(if position == 0 { "" } else { ":" });
                p.operand(index);
            }
        });
        p.text(")");
    }
}

/// `real`, `imag`, or nothing.
impl OpDirective for DesignatorComplexPartDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let is_imaginary = p.eat("imag");
        if is_imaginary || p.eat("real") {
            arguments.set_attribute(0, Attribute::bool(is_imaginary));
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        if let Some(part) = arguments.attribute(0) {
            p.text(if part == Attribute::FALSE { "real" } else { "imag" });
        }
    }
}

/// A region that ends with a `fir.end` which is not written.
const IMPLICIT_END: RegionStyle = RegionStyle::new().without_arguments().terminator(false);

fn parse_body(p: &mut OpParser<'_>, arguments: &[Argument], location: Location) -> Result<RegionId> {
    let body = p.region(arguments)?;
    p.ensure_terminator(body, FirEndOp::op_name(), location);
    Ok(body)
}

/// Reads `(%name: type)`.
fn parse_argument(p: &mut OpParser<'_>) -> Result<Argument> {
    p.expect("(")?;
    let argument = p.typed_argument(false)?;
    p.expect(")")?;
    Ok(argument)
}

fn print_argument(p: &mut OpPrinter<'_>, argument: Option<Value<'_>>) {
    let Some(argument) = argument else { return };
    p.text(" (");
    p.operand(argument);
    p.text(": ");
    p.ty(argument.ty());
    p.text(") ");
}

fn only_region(arguments: PrintedArguments<'_>) -> Option<Region<'_>> {
    arguments.regions(0).find(|region| !region.is_empty())
}

impl OpDirective for YieldOpCleanupDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let cleanup = if p.eat("cleanup") { parse_body(p, &[], Location::UNKNOWN)? } else { p.empty_region() };
        arguments.push_region(0, cleanup);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        if let Some(cleanup) = only_region(arguments) {
            p.text("cleanup ");
            p.region(cleanup, IMPLICIT_END);
        }
    }
}

impl OpDirective for ForallOpBodyDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let index = parse_argument(p)?;
        arguments.push_region(0, parse_body(p, &[index], Location::UNKNOWN)?);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        if let Some(body) = only_region(arguments) {
            print_argument(p, body.arguments().first());
            p.region(body, IMPLICIT_END);
        }
    }
}

impl OpDirective for AssignmentMaskOpBodyDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        arguments.push_region(0, parse_body(p, &[], Location::UNKNOWN)?);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        if let Some(body) = only_region(arguments) {
            let last = body.last_block().and_then(|block| block.last_op());
            p.region(body, IMPLICIT_END.terminator(last.is_some_and(|op| op.is::<ElseWhereOp<'_>>())));
        }
    }
}

/// `{rhs} to {lhs} user_defined_assign (%rhs: type) to (%lhs: type) {call}`.
impl CustomOpSyntax for RegionAssignOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        state.regions.push(p.region(&[])?);
        p.expect("to")?;
        state.regions.push(p.region(&[])?);
        let call = if p.eat("user_defined_assign") {
            let rhs = parse_argument(p)?;
            p.expect("to")?;
            let lhs = parse_argument(p)?;
            parse_body(p, &[rhs, lhs], state.location)?
        } else {
            p.empty_region()
        };
        state.regions.push(call);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        for (opening, side) in [(" ", self.rhs_region()), (" to ", self.lhs_region())] {
            p.text(opening);
            p.region(side, RegionStyle::new().without_arguments());
        }
        let call = self.user_defined_assignment();
        if !call.is_empty() {
            p.text(" user_defined_assign ");
            print_argument(p, call.arguments().get(0));
            p.text("to");
            print_argument(p, call.arguments().get(1));
            p.region(call, IMPLICIT_END);
        }
    }
}
