//! The syntax of functions, globals and the order of accesses in a graph.

use mlirs::text::{CustomOpSyntax, OpDirective, OpParser, OpPrinter, ParsedArguments, PrintedArguments};
use mlirs::{AsmNames, AttrKind, Op, OpAsmOpInterface, OpState, Result};

use super::*;

impl CustomOpSyntax for FuncOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        p.function(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.function(*self);
    }
}

impl CustomOpSyntax for SubgraphOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        p.function(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.function(*self);
    }
}

impl OpDirective for GlobalVisibilityDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let visibility = p.optional_visibility().ok_or_else(|| p.error("expected 'public', 'private', or 'nested'"))?;
        arguments.set_attribute(0, visibility);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        p.text(
            arguments.attribute(0).and_then(|visibility| visibility.as_name()).map_or("public", |name| name.as_str()),
        );
    }
}

impl OpDirective for TypedInitialValueDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        if p.eat("(") {
            arguments.set_attribute(1, p.attribute()?);
            p.expect(")")?;
        }
        p.expect(":")?;
        arguments.set_attribute(0, p.ty()?);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        if let Some(value) = arguments.attribute(1) {
            p.text("(");
            p.attribute(value);
            p.text(")");
        }
        p.text(" : ");
        p.types(arguments.attribute(0).and_then(|ty| ty.as_type()));
    }
}

impl OpDirective for TokenOrderingDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        p.expect("ordering")?;
        p.expect("(")?;
        if p.eat("(") {
            p.expect(")")?;
        } else {
            p.operands()?.into_iter().for_each(|token| arguments.push_operand(0, token));
        }
        p.expect("->")?;
        arguments.push_type(1, p.ty()?);
        p.expect(")")
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        p.text(if arguments.values(0).is_empty() { " ordering(()" } else { " ordering(" });
        p.operands(arguments.values(0));
        p.text(" -> ");
        p.types(arguments.values(1).types());
        p.text(")");
    }
}

/// A loaded value is named after its global.
fn name_result<'a>(load: Op<'a>, global: mlirs::Attribute, names: &mut dyn AsmNames<'a>) {
    if let AttrKind::SymbolRef { root, nested } = global.kind() {
        names.value(load.result(0), nested.last().unwrap_or(root).as_str());
    }
}

impl<'a> OpAsmOpInterface<'a> for GlobalLoadOp<'a> {
    fn asm_result_names(&self, names: &mut dyn AsmNames<'a>) {
        self.global_attr().inspect(|&global| name_result(**self, global, names));
    }
}

impl<'a> OpAsmOpInterface<'a> for GlobalLoadConstOp<'a> {
    fn asm_result_names(&self, names: &mut dyn AsmNames<'a>) {
        self.global_attr().inspect(|&global| name_result(**self, global, names));
    }
}
