//! The pieces of a function-like op's syntax.

use mlirs_ir::{Attribute, Conventional, Dictionary, Op, Result, Type};

use super::plain_string;
use crate::{OpDirective, OpParser, OpPrinter, ParsedArguments, PrintedArguments};

/// `public`, `private`, `nested` or nothing, for an attribute that the op need not declare.
pub(super) struct VisibilityKeyword;

impl OpDirective for VisibilityKeyword {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        if let (Some(name), Some(visibility)) = (arguments.code(0), p.optional_visibility()) {
            arguments.state().set_attribute(name, visibility);
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        if let Some(visibility) = Self::of(arguments).and_then(plain_string) {
            write!(p, " {}", visibility.as_str());
        }
    }
}

impl VisibilityKeyword {
    fn of(arguments: PrintedArguments<'_>) -> Option<Attribute> {
        arguments.op().attribute(arguments.code(0)?)
    }

    pub fn can_print(arguments: PrintedArguments<'_>) -> bool {
        Self::of(arguments).is_none_or(|value| ["public", "private", "nested"].map(Attribute::string).contains(&value))
    }
}

/// A string attribute as `@name`.
pub(super) struct SymbolName;

impl OpDirective for SymbolName {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        arguments.set_attribute(0, p.symbol_name()?);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        if let Some(name) = arguments.attribute(0).and_then(plain_string) {
            p.symbol_name(name);
        }
    }
}

impl SymbolName {
    pub fn can_print(arguments: PrintedArguments<'_>) -> bool {
        arguments.attribute(0).and_then(plain_string).is_some()
    }
}

/// `(%a: i32 {…}) -> i32`, which names the arguments of the op's first region.
pub(super) struct FunctionSignature;

impl OpDirective for FunctionSignature {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let signature = p.signature(false)?;
        arguments.set_attribute(0, Type::function(&signature.argument_types(), &signature.result_types()));
        signature.store_attributes(arguments.state());
        arguments.set_entry_arguments(signature.arguments);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let (inputs, results) = Self::of(arguments).unwrap_or_default();
        p.signature(arguments.op(), inputs, false, results);
    }
}

impl FunctionSignature {
    fn of(arguments: PrintedArguments<'_>) -> Option<(&'static [Type], &'static [Type])> {
        arguments.attribute(0)?.as_type()?.as_function()
    }

    pub fn can_print(arguments: PrintedArguments<'_>) -> bool {
        let Some((inputs, results)) = Self::of(arguments) else { return false };
        let op = arguments.op();
        body_takes(op, inputs)
            && are_inline_dictionaries(Conventional::ArgumentAttributes.of(op), inputs.len())
            && are_inline_dictionaries(Conventional::ResultAttributes.of(op), results.len())
    }
}

/// Whether the op's first region is empty, or has arguments of these types.
pub(super) fn body_takes(op: Op<'_>, types: &[Type]) -> bool {
    op.regions().next().is_none_or(|body| body.is_empty() || body.arguments().types().eq(types.iter().copied()))
}

/// Whether reading a dictionary after each of `count` types gives `array` back.
pub(super) fn are_inline_dictionaries(array: Option<Attribute>, count: usize) -> bool {
    let Some(array) = array else { return true };
    let items = array.as_array().unwrap_or_default();
    items.len() == count
        && items.iter().all(|item| item.downcast::<Dictionary>().is_some())
        && items.iter().any(|&item| item != Attribute::from(Dictionary::EMPTY))
}
