//! The short forms in which ops write their attributes.

use std::str::FromStr;

use mlirs::text::{Delimiter, OpDirective, OpParser, OpPrinter, ParsedArguments, Parser, PrintedArguments};
use mlirs::{Attribute, Result, Type};

use super::fields::{parse_integers, print_integers};
use crate::stablehlo::*;

/// Reads the case of an enum by its bare name.
fn parse_case<Enum: FromStr + std::fmt::Display>(p: &mut Parser<'_>, all: &[Enum]) -> Result<Enum> {
    p.optional_keyword_as(|word| word.parse().ok()).ok_or_else(|| {
        let names: Vec<String> = all.iter().map(Enum::to_string).collect();
        p.error(format!("expected one of: {}", names.join(", ")))
    })
}

macro_rules! enum_directives {
    ($($directive:ident: $attribute:ident($enum:ident),)+) => {$(
        impl OpDirective for $directive {
            fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
                let value = match p.peek_keyword() {
                    Some(_) => $attribute::get(parse_case(p, &$enum::ALL[..])?).into(),
                    None => p.stripped_attribute($attribute::definition())?,
                };
                arguments.set_attribute(0, value);
                Ok(())
            }

            fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
                if let Some(case) = arguments.attribute(0).and_then(Attribute::downcast::<$attribute>) {
                    p.text(case.value().as_str());
                }
            }
        }
    )+};
}

enum_directives! {
    DirectionDirective: ComparisonDirectionAttr(ComparisonDirection),
    OrderDirective: ComparisonTypeAttr(ComparisonType),
    DistributionDirective: RngDistributionAttr(RngDistribution),
    GeneratorDirective: RngAlgorithmAttr(RngAlgorithm),
    FftKindDirective: FftTypeAttr(FftType),
}

/// The dictionary, without an accuracy that asks for nothing.
impl OpDirective for AccuracyDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        p.attr_dict(arguments.state())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        const NAME: &str = "result_accuracy";
        let accuracy = arguments.op().attribute(NAME).and_then(Attribute::downcast::<ResultAccuracyAttr>);
        let is_default = accuracy.is_some_and(|accuracy| accuracy.mode().value() == ResultAccuracyMode::Default);
        p.attr_dict(arguments.op(), if is_default { &[NAME] } else { &[] });
    }
}

/// `e5m10`.
impl OpDirective for FloatFormatDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mark = p.mark();
        let word = p.keyword()?;
        let widths = word.strip_prefix('e').and_then(|rest| rest.split_once('m'));
        let Some([Ok(exponent), Ok(mantissa)]) = widths.map(|widths| <[&str; 2]>::from(widths).map(str::parse::<i32>))
        else {
            return Err(p.error_at(mark, format!("expected exponent mantissa in format e#m#, saw {word}")));
        };
        arguments.set_attribute(0, Attribute::integer(Type::I32, exponent.into()));
        arguments.set_attribute(1, Attribute::integer(Type::I32, mantissa.into()));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        for (index, letter) in ["e", "m"].into_iter().enumerate() {
            p.text(letter);
            p.integer(arguments.attribute(index).and_then(Attribute::as_i64).unwrap_or(0));
        }
    }
}

/// `%a, %b,`.
impl OpDirective for OperandsAndCommaDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        if p.eat(",") {
            return Ok(());
        }
        while let Some(operand) = p.optional_operand()? {
            arguments.push_operand(0, operand);
            p.expect(",")?;
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        p.operands(arguments.values(0));
        if !arguments.values(0).is_empty() {
            p.text(",");
        }
    }
}

/// `[0:4, 1:8:2]`.
impl OpDirective for SliceRangesDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let [mut starts, mut limits, mut strides] = [const { Vec::new() }; 3];
        p.list(Delimiter::Square, |p| {
            starts.push(p.integer()?);
            p.expect(":")?;
            limits.push(p.integer()?);
            strides.push(if p.eat(":") { p.integer()? } else { 1 });
            Ok(())
        })?;
        for (index, numbers) in [starts, limits, strides].iter().enumerate() {
            arguments.set_attribute(index, Attribute::i64_array(numbers));
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let lists = [0, 1, 2].map(|index| arguments.attribute(index).and_then(Attribute::as_dense_array));
        let [Some(starts), Some(limits), Some(strides)] = lists else { return };
        p.text("[");
        p.separated(starts.integers().zip(limits.integers()).zip(strides.integers()), |p, ((start, limit), stride)| {
            p.integer(start);
            p.text(":");
            p.integer(limit);
            if stride != 1 {
                p.text(":");
                p.integer(stride);
            }
        });
        p.text("]");
    }
}

/// A string, written as if it were a symbol.
impl OpDirective for TargetDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        arguments.set_attribute(0, p.symbol_name()?);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        if let Some(name) = arguments.attribute(0).and_then(Attribute::as_name) {
            p.text("@");
            p.keyword_or_string(name);
        }
    }
}

/// Reads `= [0] x [1]`.
fn parse_paired_dimensions(p: &mut Parser<'_>) -> Result<[Vec<i64>; 2]> {
    p.expect("=")?;
    let lhs = parse_integers(p)?;
    p.expect("x")?;
    Ok([lhs, parse_integers(p)?])
}

fn print_paired_dimensions(p: &mut OpPrinter<'_>, opening: &str, lhs: &[i64], rhs: &[i64]) {
    p.text(opening);
    print_integers(p, lhs.iter().copied());
    p.text(" x ");
    print_integers(p, rhs.iter().copied());
}

impl OpDirective for DotDimensionsDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mut batching = [const { Vec::new() }; 2];
        if p.eat("batching_dims") {
            batching = parse_paired_dimensions(p)?;
            p.expect(",")?;
        }
        p.expect("contracting_dims")?;
        let [lhs, rhs] = parse_paired_dimensions(p)?;
        arguments.set_attribute(0, DotDimensionNumbersAttr::get(&batching[0], &batching[1], &lhs, &rhs));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let Some(numbers) = arguments.attribute(0).and_then(Attribute::downcast::<DotDimensionNumbersAttr>) else {
            return;
        };
        if !numbers.lhs_batching_dimensions().is_empty() {
            let (lhs, rhs) = (numbers.lhs_batching_dimensions(), numbers.rhs_batching_dimensions());
            print_paired_dimensions(p, "batching_dims = ", lhs, rhs);
            p.text(", ");
        }
        let (lhs, rhs) = (numbers.lhs_contracting_dimensions(), numbers.rhs_contracting_dimensions());
        print_paired_dimensions(p, "contracting_dims = ", lhs, rhs);
    }
}

/// `, precision = [HIGH, HIGH]`, then `, algorithm = <…>` if there is a second argument. Both are optional.
impl OpDirective for PrecisionsDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let has_algorithm = arguments.count() > 1;
        if !p.eat(",") {
            return Ok(());
        }
        if !has_algorithm || !p.is_at("algorithm") {
            p.expect("precision")?;
            p.expect("=")?;
            let mut precisions = Vec::new();
            p.list(Delimiter::Square, |p| {
                precisions.push(PrecisionAttr::get(parse_case(p, Precision::ALL)?).into());
                Ok(())
            })?;
            arguments.set_attribute(0, Attribute::array(&precisions));
            if !has_algorithm || !p.eat(",") {
                return Ok(());
            }
        }
        p.expect("algorithm")?;
        p.expect("=")?;
        arguments.set_attribute(1, p.stripped_attribute(DotAlgorithmAttr::definition())?);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        if let Some(precisions) = arguments.attribute(0).and_then(Attribute::as_array) {
            p.text(", precision = [");
            let cases = precisions.iter().filter_map(|precision| precision.downcast::<PrecisionAttr>());
            p.separated(cases, |p, case| p.text(case.value().as_str()));
            p.text("]");
        }
        if arguments.count() > 1
            && let Some(algorithm) = arguments.attribute(1)
        {
            p.text(", algorithm = ");
            p.stripped_attribute(algorithm);
        }
    }
}
