//! What stands between the brackets of a clause. A directive's first two arguments are operands and their types.

use mlirs::text::{OpDirective, OpParser, OpPrinter, ParsedArguments, PrintedArguments};
use mlirs::{Attribute, Result, Type};

use super::super::*;
use super::{choice_of, parse_choice};
use crate::accomp::{attribute_of_kind, is_symbol_reference, items, parse_each, parse_typed, print_typed};

/// One keyword.
macro_rules! choices {
    ($($directive:ident => $attribute:ident,)+) => {$(
        impl OpDirective for $directive {
            fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
                arguments.set_attribute(0, $attribute::get(parse_choice(p)?));
                Ok(())
            }

            fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
                if let Some(choice) = arguments.attribute(0).and_then(Attribute::downcast::<$attribute>) {
                    p.text(choice.value().as_str());
                }
            }
        }
    )+};
}

choices! {
    BindDirective => ClauseBindKindAttr,
    CancelledDirective => ClauseCancellationConstructTypeAttr,
    CaptureDirective => VariableCaptureKindAttr,
    MemoryOrderDirective => ClauseMemoryOrderKindAttr,
    ProcBindDirective => ClauseProcBindKindAttr,
}

/// `strict, %size: i32`, where the modifier is optional.
macro_rules! granularities {
    ($($directive:ident => $attribute:ident as $clause:literal,)+) => {$(
        impl OpDirective for $directive {
            fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
                if let Some(word) = p.optional_keyword() {
                    let unknown = |_| p.error(format!("invalid {} modifier : '{word}'", $clause));
                    arguments.set_attribute(2, $attribute::get(word.parse().map_err(unknown)?));
                    p.expect(",")?;
                }
                parse_typed(p, arguments, 0)
            }

            fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
                if let Some(modifier) = arguments.attribute(2).and_then(Attribute::downcast::<$attribute>) {
                    write!(p, "{}, ", modifier.value());
                }
                for size in arguments.values(0) {
                    p.operand(size);
                    p.text(": ");
                    p.ty(size.ty());
                }
            }
        }
    )+};
}

granularities! {
    GrainsizeDirective => ClauseGrainsizeTypeAttr as "grainsize",
    NumTasksDirective => ClauseNumTasksTypeAttr as "num_tasks",
}

/// `%x : !llvm.ptr -> 32 : i64, …`
impl OpDirective for AlignedDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mut alignments = Vec::new();
        parse_each(p, |p| {
            parse_typed(p, arguments, 0)?;
            p.expect("->")?;
            alignments.push(p.attribute()?);
            Ok(())
        })?;
        arguments.set_attribute(2, Attribute::array(&alignments));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        p.separated(arguments.values(0).zip(items(arguments.attribute(2))), |p, (variable, &alignment)| {
            print_typed(p, variable);
            p.text(" -> ");
            p.attribute(alignment);
        });
    }
}

/// `%allocator : i64 -> %x : !llvm.ptr, …`
impl OpDirective for AllocateDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        parse_each(p, |p| {
            parse_typed(p, arguments, 0)?;
            p.expect("->")?;
            parse_typed(p, arguments, 2)
        })
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        p.separated(arguments.values(0).zip(arguments.values(2)), |p, (allocator, variable)| {
            print_typed(p, allocator);
            p.text(" -> ");
            print_typed(p, variable);
        });
    }
}

/// `%x -> @copy : !llvm.ptr, …`
impl OpDirective for CopyprivateDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mut functions = Vec::new();
        parse_each(p, |p| {
            arguments.push_operand(0, p.operand()?);
            p.expect("->")?;
            functions.push(attribute_of_kind(p, is_symbol_reference)?);
            p.expect(":")?;
            arguments.push_type(1, p.ty()?);
            Ok(())
        })?;
        arguments.set_attribute(2, Attribute::array(&functions));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        p.separated(arguments.values(0).zip(items(arguments.attribute(2))), |p, (variable, &function)| {
            p.operand(variable);
            p.text(" -> ");
            p.attribute(function);
            p.text(" : ");
            p.ty(variable.ty());
        });
    }
}

/// `taskdependin -> %x : !llvm.ptr, …`
impl OpDirective for DependDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mut kinds = Vec::new();
        parse_each(p, |p| {
            kinds.push(ClauseTaskDependAttr::get(parse_choice(p)?).into());
            p.expect("->")?;
            parse_typed(p, arguments, 0)
        })?;
        arguments.set_attribute(2, Attribute::array(&kinds));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let kinds = items(arguments.attribute(2)).iter().filter_map(|kind| kind.downcast::<ClauseTaskDependAttr>());
        p.separated(kinds.zip(arguments.values(0)), |p, (kind, variable)| {
            write!(p, "{} -> ", kind.value());
            print_typed(p, variable);
        });
    }
}

/// The hints, by their bits from the lowest.
const HINTS: [&str; 4] = ["uncontended", "contended", "nonspeculative", "speculative"];

/// `none`, or some of [`HINTS`].
impl OpDirective for HintDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mut bits = 0;
        if !p.eat("none") {
            parse_each(p, |p| {
                let word = p.keyword()?;
                let bit = HINTS.iter().position(|&hint| hint == word);
                bits |= 1 << bit.ok_or_else(|| p.error(format!("{word} is not a valid hint")))?;
                Ok(())
            })?;
        }
        arguments.set_attribute(0, Attribute::integer(Type::I64, bits));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let bits = arguments.attribute(0).and_then(Attribute::as_i64).unwrap_or(0);
        if bits & 0b1111 == 0 {
            return p.text("none");
        }
        p.separated((0..HINTS.len()).filter(|bit| bits >> bit & 1 == 1), |p, bit| p.text(HINTS[bit]));
    }
}

/// `%x = %step : !llvm.ptr, …`
impl OpDirective for LinearDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        parse_each(p, |p| {
            arguments.push_operand(0, p.operand()?);
            p.expect("=")?;
            arguments.push_operand(2, p.operand()?);
            p.expect(":")?;
            arguments.push_type(1, p.ty()?);
            Ok(())
        })
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        p.separated(arguments.values(0).enumerate(), |p, (index, variable)| {
            p.operand(variable);
            if let Some(step) = arguments.values(2).get(index) {
                p.text(" = ");
                p.operand(step);
            }
            p.text(" : ");
            p.ty(variable.ty());
        });
    }
}

/// `reproducible:concurrent`, where the modifier is optional.
impl OpDirective for OrderDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mark = p.mark();
        let word = p.keyword()?;
        let kind = match word.parse() {
            Ok(modifier) => {
                arguments.set_attribute(1, OrderModifierAttr::get(modifier));
                p.expect(":")?;
                parse_choice(p)?
            }
            Err(_) => choice_of(p, mark, word)?,
        };
        arguments.set_attribute(0, ClauseOrderKindAttr::get(kind));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        if let Some(modifier) = arguments.attribute(1).and_then(Attribute::downcast::<OrderModifierAttr>) {
            write!(p, "{}:", modifier.value());
        }
        if let Some(kind) = arguments.attribute(0).and_then(Attribute::downcast::<ClauseOrderKindAttr>) {
            p.text(kind.value().as_str());
        }
    }
}

/// `dynamic = %chunk : i32, monotonic, simd`, where all but the kind is optional.
impl OpDirective for ScheduleDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        use ClauseScheduleKind::{Dynamic, Guided, Static};
        use ScheduleModifier::Simd;
        let name = p.name_mark();
        let kind = p.keyword()?.parse().map_err(|_| p.error_at(name, " expected schedule kind"))?;
        arguments.set_attribute(2, ClauseScheduleKindAttr::get(kind));
        if matches!(kind, Static | Dynamic | Guided) && p.eat("=") {
            parse_typed(p, arguments, 0)?;
        }
        let mut modifiers = Vec::new();
        while p.eat(",") {
            let word = p.keyword()?;
            modifiers.push(word.parse().map_err(|_| p.error_at(name, format!(" unknown modifier type: {word}")))?);
        }
        let modifier = match modifiers[..] {
            [] => return Ok(()),
            [Simd] => ScheduleModifier::None,
            [only] => only,
            [first, Simd] if first != Simd => first,
            [_, _] => return Err(p.error_at(name, " incorrect modifier order")),
            _ => return Err(p.error_at(name, " unexpected modifier(s)")),
        };
        arguments.set_attribute(3, ScheduleModifierAttr::get(modifier));
        if modifiers.contains(&Simd) {
            arguments.set_attribute(4, Attribute::UNIT);
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        if let Some(kind) = arguments.attribute(2).and_then(Attribute::downcast::<ClauseScheduleKindAttr>) {
            p.text(kind.value().as_str());
        }
        for chunk in arguments.values(0) {
            p.text(" = ");
            print_typed(p, chunk);
        }
        if let Some(modifier) = arguments.attribute(3).and_then(Attribute::downcast::<ScheduleModifierAttr>) {
            write!(p, ", {}", modifier.value());
        }
        if arguments.attribute(4).is_some() {
            p.text(", simd");
        }
    }
}
