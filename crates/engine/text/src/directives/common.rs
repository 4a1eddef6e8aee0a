//! Small directives that several projects define under one name and with one meaning.

use mlirs_ir::{Attribute, Result, Type, TypeKind};

use crate::{OpDirective, OpParser, OpPrinter, ParsedArguments, PrintedArguments, RegionStyle};

fn integers(arguments: PrintedArguments<'_>, index: usize) -> Vec<i64> {
    arguments
        .attribute(index)
        .and_then(Attribute::as_dense_array)
        .map(|array| array.integers().collect())
        .unwrap_or_default()
}

/// `2x?x4`, or `[]` for no dimensions.
pub(super) struct DimensionList;

impl OpDirective for DimensionList {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let is_bracketed = p.eat("[");
        let shape = if is_bracketed { p.expect("]").map(|()| Vec::new())? } else { p.dimensions(true, false)? };
        if shape.is_empty() && !is_bracketed {
            return Err(p.error("expected a dimension list, or '[]' for an empty one"));
        }
        arguments.set_attribute(0, Attribute::i64_array(&shape));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        match &integers(arguments, 0)[..] {
            [] => p.text("[]"),
            shape => p.dimensions(shape),
        }
    }
}

/// `public`, `private` or `nested`.
pub(super) struct SymbolVisibility;

impl OpDirective for SymbolVisibility {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        if let Some(keyword) = ["public", "private", "nested"].into_iter().find(|keyword| p.eat(keyword)) {
            arguments.set_attribute(0, mlirs_ir::Name::new(keyword));
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        p.text(arguments.attribute(0).and_then(Attribute::as_name).map_or("public", |name| name.as_str()));
    }
}

/// `case 1 { … } case 2 { … }`, each on its own line.
pub(super) struct SwitchCases;

impl OpDirective for SwitchCases {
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
        for (case, region) in integers(arguments, 0).into_iter().zip(arguments.regions(1)) {
            p.newline();
            write!(p, "case {case} ");
            p.region(region, RegionStyle::new());
        }
    }
}

/// One type if the operands and the result all have it, or else a function type. The result is the last argument.
pub(super) struct SameOperandsAndResultType;

impl OpDirective for SameOperandsAndResultType {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let (mark, count) = (p.mark(), arguments.count());
        let types = if p.is_at("(") {
            let (inputs, results) = p.function_type()?;
            if inputs.len() + 1 != count || results.len() != 1 {
                return Err(p.error_at(mark, format!("expected {} operand types and one result type", count - 1)));
            }
            [inputs, results].concat()
        } else {
            vec![p.ty()?; count]
        };
        types.into_iter().enumerate().for_each(|(index, ty)| arguments.push_type(index, ty));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let types: Vec<Type> = (0..arguments.count()).flat_map(|index| arguments.values(index).types()).collect();
        let Some((&result, inputs)) = types.split_last() else { return };
        if inputs.iter().all(|&input| input == result) && !matches!(result.kind(), TypeKind::Function { .. }) {
            p.ty(result);
        } else {
            p.functional_type(inputs.iter().copied(), [result]);
        }
    }
}

/// A boolean attribute as one of two keywords, which the second and third arguments give as C++ strings.
pub(super) struct KeywordBool;

fn keyword(code: Option<&'static str>) -> &'static str {
    code.unwrap_or_default().trim_matches('"')
}

impl OpDirective for KeywordBool {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let (yes, no) = (keyword(arguments.code(1)), keyword(arguments.code(2)));
        let value = p.eat(yes);
        if !value && !p.eat(no) {
            return Err(p.error(format!("expected keyword \"{yes}\" or \"{no}\"")));
        }
        arguments.set_attribute(0, Attribute::bool(value));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        p.text(keyword(arguments.code(if arguments.attribute(0) == Some(Attribute::FALSE) { 2 } else { 1 })));
    }
}

/// `: type`, `= value`, or both where the value does not have the type.
pub(super) struct TypeOrAttr;

impl OpDirective for TypeOrAttr {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let written = if p.is_at("=") { None } else { Some(p.expect(":").and_then(|()| p.ty())?) };
        let value = p.eat("=").then(|| p.attribute()).transpose()?;
        let ty =
            written.or_else(|| value?.ty()).ok_or_else(|| p.error("expected ': type' for a value that has none"))?;
        arguments.set_attribute(0, ty);
        value.into_iter().for_each(|value| arguments.set_attribute(1, value));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let value = arguments.attribute(1);
        let ty = arguments.attribute(0).and_then(Attribute::as_type);
        if let Some(ty) = ty.filter(|&ty| value.and_then(Attribute::ty) != Some(ty)) {
            p.text(": ");
            p.ty(ty);
            p.text(if value.is_some() { " " } else { "" });
        }
        if let Some(value) = value {
            p.text("= ");
            p.attribute(value);
        }
    }
}
