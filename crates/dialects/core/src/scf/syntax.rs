//! The syntax of conditionals and sequential loops.

use mlirs::text::{
    Argument, CustomOpSyntax, OpDirective, OpParser, OpPrinter, ParsedArguments, PrintedArguments, RegionStyle,
};
use mlirs::{Attribute, OpState, Result, Type, Values};

use super::{ExecuteRegionOp, ForOp, IfOp, SwitchCasesDirective, WhileOp, YieldOp};
use mlirs::support::syntax::{print_bracketed_results, terminated_region};

/// A region whose arguments the op has written.
pub(super) const BODY: RegionStyle = RegionStyle::new().without_arguments();

pub(super) fn assign_types(arguments: &mut [Argument], types: &[Type]) {
    arguments.iter_mut().zip(types).for_each(|(argument, &ty)| argument.ty = ty);
}

/// Writes `opening`, then `%argument = %operand, …)`, unless there is no operand.
pub(super) fn print_assignments(p: &mut OpPrinter<'_>, opening: &str, arguments: Values<'_>, operands: Values<'_>) {
    if operands.is_empty() {
        return;
    }
    p.text(opening);
    p.separated(arguments.zip(operands), |p, (argument, operand)| {
        p.operand(argument);
        p.text(" = ");
        p.operand(operand);
    });
    p.text(")");
}

impl CustomOpSyntax for ExecuteRegionOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        state.result_types.extend(p.optional_arrow_types()?);
        if p.eat("no_inline") {
            state.set_attribute("no_inline", Attribute::UNIT);
        }
        state.regions.push(p.region(&[])?);
        p.attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.optional_arrow_types(self.results().types());
        p.text(if self.no_inline() { " no_inline " } else { " " });
        p.region(self.region(), BODY);
        p.attr_dict(*self, &["no_inline"]);
    }
}

impl CustomOpSyntax for IfOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let condition = p.operand()?;
        state.operands.push(p.resolve(condition, Type::I1)?);
        state.result_types.extend(p.optional_arrow_types()?);
        terminated_region(p, state, &[], YieldOp::op_name())?;
        if p.eat("else") {
            terminated_region(p, state, &[], YieldOp::op_name())?;
        } else {
            state.regions.push(p.empty_region());
        }
        p.attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let style = BODY.terminator(!self.results().is_empty());
        p.text(" ");
        p.operand(self.condition());
        print_bracketed_results(p, *self);
        p.text(" ");
        p.region(self.then_region(), style);
        if !self.else_region().is_empty() {
            p.text(" else ");
            p.region(self.else_region(), style);
        }
        p.attr_dict(*self, &[]);
    }
}

impl OpDirective for SwitchCasesDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mut cases = Vec::new();
        while p.eat("case") {
            cases.push(p.integer()?);
            arguments.push_region(1, p.region(&[])?);
        }
        arguments.set_attribute(0, Attribute::i64_array(&cases));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let Some(cases) = arguments.attribute(0).and_then(Attribute::as_dense_array) else { return };
        for (case, region) in cases.integers().zip(arguments.regions(1)) {
            p.newline();
            write!(p, "case {case} ");
            p.region(region, BODY);
        }
    }
}

impl CustomOpSyntax for ForOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        if p.eat("unsigned") {
            state.set_attribute("unsignedCmp", Attribute::UNIT);
        }
        let counter = p.argument()?;
        let mut operand_after = |word| p.expect(word).and_then(|()| p.operand());
        let bounds = [operand_after("=")?, operand_after("to")?, operand_after("step")?];
        let ((mut carried, inits), types) = if p.eat("iter_args") {
            (p.assignments()?, p.expect("->").and_then(|()| p.result_types())?)
        } else {
            Default::default()
        };
        if carried.len() != types.len() {
            return Err(p.error_at(p.name_mark(), "mismatch in number of loop-carried values and defined values"));
        }
        let counter = counter.with_type(if p.eat(":") { p.ty()? } else { Type::INDEX });
        if carried.is_empty() {
            terminated_region(p, state, &[counter], YieldOp::op_name())?;
        } else {
            assign_types(&mut carried, &types);
            carried.insert(0, counter);
            terminated_region(p, state, &carried, YieldOp::op_name())?;
        }
        // Only now, so that a value of the body cannot pass for an operand.
        p.resolve_all_as(state, &bounds, counter.ty)?;
        p.resolve_all(state, &inits, &types)?;
        state.result_types.extend(types);
        p.attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(if self.unsigned_cmp() { " unsigned " } else { " " });
        p.operands(self.induction_variable());
        for (word, bound) in [" = ", " to ", " step "].into_iter().zip(self.operands()) {
            p.text(word);
            p.operand(bound);
        }
        print_assignments(p, " iter_args(", self.region_iter_args(), self.init_args());
        print_bracketed_results(p, *self);
        if self.step().ty() != Type::INDEX {
            p.text("  : ");
            p.ty(self.step().ty());
        }
        p.text(" ");
        p.region(self.region(), BODY.terminator(!self.results().is_empty()));
        p.attr_dict(*self, &["unsignedCmp"]);
    }
}

impl CustomOpSyntax for WhileOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (mut carried, inits) = if p.is_at("(") { p.assignments()? } else { Default::default() };
        let mark = p.mark();
        p.expect(":")?;
        let (inputs, results) = p.function_type()?;
        if inputs.len() != inits.len() {
            let (expected, got) = (inits.len(), inputs.len());
            return Err(
                p.error_at(mark, format!("expected as many input types as operands (expected {expected} got {got})"))
            );
        }
        state.result_types.extend_from_slice(results);
        p.resolve_all(state, &inits, inputs)?;
        assign_types(&mut carried, inputs);
        state.regions.push(p.region(&carried)?);
        p.expect("do")?;
        state.regions.push(p.region(&[])?);
        p.attr_dict_with_keyword(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        print_assignments(p, " (", self.before().arguments(), self.inits());
        p.text(" : ");
        p.functional_type(self.inits().types(), self.results().types());
        p.text(" ");
        p.region(self.before(), BODY);
        p.text(" do ");
        p.region(self.after(), RegionStyle::new());
        p.attr_dict_with_keyword(*self, &[]);
    }
}
