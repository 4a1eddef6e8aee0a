//! The directives in the formats of ops.

use mlirs::text::{Delimiter, OpDirective, OpParser, OpPrinter, Operand, ParsedArguments, PrintedArguments};
use mlirs::{Result, Type, Values};

use super::super::{
    AllReduceOperationAttr, AllReduceOperationDirective, AsyncDependenciesDirective, AsyncTokenType,
    LaunchDimTypeDirective, LaunchFuncOperandsDirective, OffloadingHandlerDirective, SelectObjectAttr,
};

/// Reads `async [%tokens]`, of which each part may be missing. Gives the type of the token, if the op has one.
pub(super) fn parse_async(p: &mut OpParser<'_>) -> Result<(Option<Type>, Vec<Operand>)> {
    let mark = p.mark();
    let token = p.eat("async").then(|| AsyncTokenType::get().into());
    if token.is_some() && !p.has_result_names() {
        return Err(p.error_at(mark, "needs to be named when marked 'async'"));
    }
    let dependencies = if p.is_at("[") { p.operand_list(Delimiter::Square)? } else { Vec::new() };
    Ok((token, dependencies))
}

pub(super) fn print_async(p: &mut OpPrinter<'_>, has_token: bool, dependencies: Values<'_>) {
    if has_token {
        p.text("async");
    }
    if !dependencies.is_empty() {
        p.text(if has_token { " [" } else { "[" });
        p.operands(dependencies);
        p.text("]");
    }
}

impl OpDirective for AsyncDependenciesDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let (token, dependencies) = parse_async(p)?;
        if let Some(token) = token {
            arguments.push_type(0, token);
        }
        dependencies.into_iter().for_each(|dependency| arguments.push_operand(1, dependency));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        print_async(p, !arguments.values(0).is_empty(), arguments.values(1));
    }
}

/// `: type` for all the sizes of a launch, unless it is `index`.
impl OpDirective for LaunchDimTypeDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let ty = if p.eat(":") { p.ty()? } else { Type::INDEX };
        arguments.push_type(0, ty);
        if !arguments.operands(1).is_empty() {
            (2..5).for_each(|cluster_size| arguments.push_type(cluster_size, ty));
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        if let Some(ty) = arguments.values(0).types().find(|&ty| ty != Type::INDEX) {
            p.text(": ");
            p.ty(ty);
        }
    }
}

/// `args(%a : i32, …)`, or nothing.
impl OpDirective for LaunchFuncOperandsDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        if !p.eat("args") {
            return Ok(());
        }
        p.list(Delimiter::Paren, |p| {
            arguments.push_operand(0, p.operand()?);
            p.expect(":")?;
            arguments.push_type(1, p.ty()?);
            Ok(())
        })
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        if arguments.values(0).is_empty() {
            return;
        }
        p.text("args(");
        p.separated(arguments.values(0), |p, operand| {
            p.operand(operand);
            p.text(" : ");
            p.ty(operand.ty());
        });
        p.text(")");
    }
}

/// `<handler>`, unless it is the one that picks the first object.
impl OpDirective for OffloadingHandlerDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        if !p.eat("<") {
            arguments.set_attribute(0, SelectObjectAttr::get(None)?);
            return Ok(());
        }
        arguments.set_attribute(0, p.attribute()?);
        p.expect(">")
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let Some(handler) = arguments.attribute(0) else { return };
        if handler.downcast::<SelectObjectAttr>().is_none_or(|selection| selection.target().is_some()) {
            p.text("<");
            p.attribute(handler);
            p.text(">");
        }
    }
}

/// The keyword of a reduction, if it has one.
impl OpDirective for AllReduceOperationDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        if let Some(keyword) = p.optional_keyword() {
            let operation = keyword.parse().map_err(|_| p.error("invalid op kind"))?;
            arguments.set_attribute(0, AllReduceOperationAttr::get(operation));
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        if let Some(operation) = arguments.attribute(0).and_then(|it| it.downcast::<AllReduceOperationAttr>()) {
            write!(p, " {}", operation.value());
        }
    }
}
