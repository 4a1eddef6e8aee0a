//! Loops and their transformations.

use mlirs::support::syntax::exactly;
use mlirs::text::{
    CustomOpSyntax, Delimiter, OpDirective, OpParser, OpPrinter, ParsedArguments, PrintedArguments, RegionStyle,
};
use mlirs::{Attribute, OpState, Result, Type, Values};

use super::super::{CanonicalLoopInfoType, CanonicalLoopOp, HandlesDirective, LoopNestOp, NoGenerateesDirective};
use crate::accomp::numbers;

fn print_bracketed(p: &mut OpPrinter<'_>, before: &str, values: Values<'_>) {
    write!(p, "{before}(");
    p.operands(values);
    p.text(")");
}

impl CustomOpSyntax for LoopNestOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let mut counters = Vec::new();
        p.list(Delimiter::Paren, |p| p.argument().map(|counter| counters.push(counter)))?;
        p.expect(":")?;
        let ty = p.ty()?;
        let mut bounds = Vec::new();
        for keyword in ["=", "to", "step"] {
            if keyword == "step" && p.eat("inclusive") {
                state.set_attribute("loop_inclusive", Attribute::UNIT);
            }
            p.expect(keyword)?;
            let list = p.operand_list(Delimiter::Paren)?;
            bounds.extend(exactly(p, counters.len(), list)?);
        }
        if p.eat("collapse") {
            p.expect("(")?;
            let depth: i64 = p.integer()?;
            p.expect(")")?;
            if depth > 1 {
                state.set_attribute("collapse_num_loops", Attribute::integer(Type::I64, depth));
            }
        }
        if p.eat("tiles") {
            let mut sizes = Vec::new();
            p.list(Delimiter::Paren, |p| p.integer().map(|size| sizes.push(size)))?;
            state.set_attribute("tile_sizes", Attribute::i64_array(&sizes));
        }
        counters.iter_mut().for_each(|counter| counter.ty = ty);
        state.regions.push(p.region(&counters)?);
        p.resolve_all_as(state, &bounds, ty)?;
        p.attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let counters = self.region().arguments();
        print_bracketed(p, " ", counters);
        p.text(" : ");
        p.types(counters.types().take(1));
        print_bracketed(p, " = ", self.loop_lower_bounds());
        print_bracketed(p, " to ", self.loop_upper_bounds());
        print_bracketed(p, if self.loop_inclusive() { " inclusive step " } else { " step " }, self.loop_steps());
        if self.collapse_num_loops() > 1 {
            write!(p, " collapse({})", self.collapse_num_loops());
        }
        if let Some(sizes) = self.tile_sizes_attr() {
            p.text(" tiles(");
            p.separated(numbers(Some(sizes)), |p, size| p.integer(size));
            p.text(")");
        }
        p.text(" ");
        p.region(self.region(), RegionStyle::new().without_arguments());
        p.attr_dict(*self, &["collapse_num_loops", "loop_inclusive", "tile_sizes"]);
    }
}

impl CustomOpSyntax for CanonicalLoopOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let mut handle = None;
        if p.eat("(") {
            let name = p.operand()?;
            handle = Some(p.resolve(name, CanonicalLoopInfoType::get().into())?);
            p.expect(")")?;
        }
        let counter = p.typed_argument(false)?;
        ["in", "range", "("].into_iter().try_for_each(|token| p.expect(token))?;
        let count = p.operand()?;
        p.expect(")")?;
        p.resolve_all_as(state, &[count], counter.ty)?;
        state.operands.extend(handle);
        state.regions.push(p.region(&[counter])?);
        p.attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        if self.cli().is_some() {
            print_bracketed(p, "", self.operand_group(1));
        }
        p.text(" ");
        p.operands(self.region().arguments());
        p.text(" : ");
        p.ty(self.trip_count().ty());
        print_bracketed(p, " in range", self.operand_group(0));
        p.text(" ");
        p.region(self.region(), RegionStyle::new().without_arguments());
        p.attr_dict(*self, &[]);
    }
}

/// `(%new, …) <- (%old, …)`, where the first list is optional.
impl OpDirective for HandlesDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        if !p.is_at("<") {
            p.operand_list(Delimiter::Paren)?.into_iter().for_each(|handle| arguments.push_operand(0, handle));
        }
        p.expect("<")?;
        p.expect("-")?;
        p.operand_list(Delimiter::Paren)?.into_iter().for_each(|handle| arguments.push_operand(1, handle));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        if !arguments.values(0).is_empty() {
            print_bracketed(p, "", arguments.values(0));
        }
        print_bracketed(p, " <- ", arguments.values(1));
    }
}

/// An optional `-> ()`.
impl OpDirective for NoGenerateesDirective {
    fn parse(p: &mut OpParser<'_>, _arguments: &mut ParsedArguments<'_>) -> Result {
        if p.eat("->") {
            p.expect("(")?;
            p.expect(")")?;
        }
        Ok(())
    }

    fn print(_p: &mut OpPrinter<'_>, _arguments: PrintedArguments<'_>) {}
}
