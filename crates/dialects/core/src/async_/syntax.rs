//! The syntax of tasks, functions and `await`.

use mlirs::text::{
    Argument, CustomOpSyntax, Delimiter, OpDirective, OpParser, OpPrinter, ParsedArguments, PrintedArguments,
    RegionStyle,
};
use mlirs::{OpState, Result};

use super::interfaces::contents;
use super::{AwaitResultTypeDirective, ExecuteOp, FuncOp, TokenType, ValueType};
use mlirs::support::syntax::{SEGMENTS, type_of_kind};

/// Reads `(%value as %contents: !async.value<…>, …)`.
fn parse_body_operands(p: &mut OpParser<'_>, state: &mut OpState) -> Result<Vec<Argument>> {
    let (mut operands, mut types, mut arguments) = (Vec::new(), Vec::new(), Vec::new());
    p.list(Delimiter::Paren, |p| {
        operands.push(p.operand()?);
        p.expect("as")?;
        let argument = p.argument()?;
        p.expect(":")?;
        let ty = type_of_kind(p, "async.value", |ty| ty.is::<ValueType>())?;
        types.push(ty);
        arguments.extend(contents(ty).map(|held| argument.with_type(held)));
        Ok(())
    })?;
    p.resolve_all(state, &operands, &types)?;
    Ok(arguments)
}

impl CustomOpSyntax for ExecuteOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let token = TokenType::get().into();
        let dependencies = if p.is_at("[") { p.operand_list(Delimiter::Square)? } else { Vec::new() };
        p.resolve_all_as(state, &dependencies, token)?;
        let arguments = if p.is_at("(") { parse_body_operands(p, state)? } else { Vec::new() };
        state.set_operand_segments(&[dependencies.len(), arguments.len()]);
        state.result_types.push(token);
        state.result_types.extend(p.optional_arrow_types()?);
        p.attr_dict_with_keyword(state)?;
        state.regions.push(p.region(&arguments)?);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        if !self.dependencies().is_empty() {
            p.text(" [");
            p.operands(self.dependencies());
            p.text("]");
        }
        if !self.body_operands().is_empty() {
            p.text(" (");
            p.separated(self.body_operands().zip(self.body_region().arguments()), |p, (operand, argument)| {
                p.operand(operand);
                p.text(" as ");
                p.operand(argument);
                p.text(": ");
                p.ty(operand.ty());
            });
            p.text(")");
        }
        p.optional_arrow_types(self.body_results().types());
        p.attr_dict_with_keyword(*self, &[SEGMENTS]);
        p.text(" ");
        p.region(self.body_region(), RegionStyle::new().without_arguments());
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

/// The operand's type. The result, if there is one, has the type of its contents.
impl OpDirective for AwaitResultTypeDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let ty = p.ty()?;
        arguments.push_type(0, ty);
        if let Some(held) = contents(ty) {
            arguments.push_type(1, held);
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        p.types(arguments.values(0).types());
    }
}
