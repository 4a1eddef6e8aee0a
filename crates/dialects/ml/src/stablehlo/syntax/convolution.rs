//! The syntax of a convolution's layouts and window.

use mlirs::text::{
    CustomSyntax, Delimiter, OpDirective, OpParser, OpPrinter, ParsedArguments, Parser, PrintedArguments, Printer,
};
use mlirs::{Attribute, Result, Type};

use super::fields::Field::{Integer, List};
use super::fields::{Field, parse_fields, parse_integers, print_fields, print_integers};
use crate::stablehlo::{ConvDimensionNumbersAttr, LayoutsDirective, WindowDirective, integers};

const RAW_FIELDS: [Field; 9] = [
    Integer("input_batch_dimension"),
    Integer("input_feature_dimension"),
    List("input_spatial_dimensions"),
    Integer("kernel_input_feature_dimension"),
    Integer("kernel_output_feature_dimension"),
    List("kernel_spatial_dimensions"),
    Integer("output_batch_dimension"),
    Integer("output_feature_dimension"),
    List("output_spatial_dimensions"),
];

const DATA_LETTERS: [&str; 2] = ["b", "f"];
const KERNEL_LETTERS: [&str; 2] = ["i", "o"];

impl ConvDimensionNumbersAttr {
    /// For the input, the kernel and the output: where the two dimensions with letters are, then the spatial ones.
    pub(crate) fn layouts(self) -> [Vec<i64>; 3] {
        let input = [self.input_batch_dimension(), self.input_feature_dimension()];
        let kernel = [self.kernel_input_feature_dimension(), self.kernel_output_feature_dimension()];
        let output = [self.output_batch_dimension(), self.output_feature_dimension()];
        [
            [&input, self.input_spatial_dimensions()].concat(),
            [&kernel, self.kernel_spatial_dimensions()].concat(),
            [&output, self.output_spatial_dimensions()].concat(),
        ]
    }
}

/// Reads `[b, 0, f]` as one of [`ConvDimensionNumbersAttr::layouts`].
fn parse_layout(p: &mut Parser<'_>, letters: [&str; 2]) -> Result<Vec<i64>> {
    let start = p.mark();
    let mut roles = Vec::new();
    p.list(Delimiter::Square, |p| {
        let mark = p.mark();
        let unexpected = |p: &Parser<'_>, found: &dyn std::fmt::Display| {
            p.error_at(mark, format!("Unexpected dimension {found}, expecting {} or a number", letters.join(", ")))
        };
        let role = match p.optional_integer::<i64>()? {
            Some(number) => usize::try_from(number).map_err(|_| unexpected(p, &number))?.saturating_add(2),
            None => {
                let word = p.keyword()?;
                letters.iter().position(|&letter| letter == word).ok_or_else(|| unexpected(p, &word))?
            }
        };
        roles.push((role, mark));
        Ok(())
    })?;
    let name = |role: usize| letters.get(role).map_or_else(|| (role - 2).to_string(), ToString::to_string);
    let mut positions = vec![None; roles.len().max(2)];
    for (position, &(role, mark)) in roles.iter().enumerate() {
        if positions.get_mut(role).is_some_and(|slot| slot.replace(position as i64).is_some()) {
            return Err(p.error_at(mark, format!("Duplicate entries for dimension {}", name(role))));
        }
    }
    let position = |(role, position): (usize, Option<i64>)| {
        position.ok_or_else(|| p.error_at(start, format!("Expected dimension {} not specified", name(role))))
    };
    positions.into_iter().enumerate().map(position).collect()
}

fn parse_layouts(p: &mut Parser<'_>) -> Result<ConvDimensionNumbersAttr> {
    let input = parse_layout(p, DATA_LETTERS)?;
    p.expect("x")?;
    let kernel = parse_layout(p, KERNEL_LETTERS)?;
    p.expect("->")?;
    let output = parse_layout(p, DATA_LETTERS)?;
    Ok(ConvDimensionNumbersAttr::get(
        input[0],
        input[1],
        &input[2..],
        kernel[0],
        kernel[1],
        &kernel[2..],
        output[0],
        output[1],
        &output[2..],
    ))
}

/// The role of each position, unless the layout is no permutation.
fn roles(layout: &[i64]) -> Option<Vec<usize>> {
    let mut roles = vec![None; layout.len()];
    for (role, &position) in layout.iter().enumerate() {
        *roles.get_mut(usize::try_from(position).ok()?)? = Some(role);
    }
    roles.into_iter().collect()
}

fn print_layouts(p: &mut Printer<'_>, numbers: ConvDimensionNumbersAttr) {
    let [Some(input), Some(kernel), Some(output)] = numbers.layouts().map(|layout| roles(&layout)) else {
        p.text("raw ");
        return print_fields(p, numbers.into(), &RAW_FIELDS, false);
    };
    for (opening, roles, letters) in
        [("[", input, DATA_LETTERS), ("x[", kernel, KERNEL_LETTERS), ("->[", output, DATA_LETTERS)]
    {
        p.text(opening);
        p.separated(roles, |p, role| match letters.get(role) {
            Some(letter) => p.text(letter),
            None => p.integer(role as i64 - 2),
        });
        p.text("]");
    }
}

impl CustomSyntax for ConvDimensionNumbersAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        if p.eat("raw") {
            return parse_fields(p, Self::definition(), &RAW_FIELDS).map(Self);
        }
        let numbers = parse_layouts(p)?;
        p.expect(">")?;
        Ok(numbers)
    }

    fn print(self, p: &mut Printer<'_>) {
        p.text("<");
        print_layouts(p, self);
        p.text(">");
    }
}

impl OpDirective for LayoutsDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        arguments.set_attribute(0, parse_layouts(p)?);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        if let Some(numbers) = arguments.attribute(0).and_then(Attribute::downcast) {
            print_layouts(p, numbers);
        }
    }
}

/// In the order of the directive's arguments.
const WINDOW_PARTS: [&str; 5] = ["stride", "pad", "lhs_dilate", "rhs_dilate", "reverse"];
const PADDING: usize = 1;
const REVERSAL: usize = 4;

fn parse_padding(p: &mut Parser<'_>) -> Result<Attribute> {
    let mut amounts = Vec::new();
    p.list(Delimiter::Square, |p| {
        let mark = p.mark();
        let pair = parse_integers(p)?;
        if pair.len() != 2 {
            return Err(
                p.error_at(mark, format!("Expected array with 2 elements, got {} elements instead", pair.len()))
            );
        }
        amounts.extend(pair.into_iter().map(|amount| Attribute::integer(Type::I64, amount)));
        Ok(())
    })?;
    Attribute::dense(p.context(), Type::tensor(&[amounts.len() as i64 / 2, 2], Type::I64, None)?, &amounts)
}

impl OpDirective for WindowDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        while let Some(word) = p.peek_keyword() {
            let index = WINDOW_PARTS.iter().position(|&part| part == word);
            let Some(index) = index.filter(|&index| arguments.attribute(index).is_none()) else {
                return Err(p.error(format!("Unexpected keyword {word}")));
            };
            p.keyword()?;
            p.expect("=")?;
            let value = match index {
                PADDING => parse_padding(p)?,
                REVERSAL => {
                    let flags: Vec<u8> = parse_integers(p)?.into_iter().map(|flag| u8::from(flag != 0)).collect();
                    Attribute::dense_array(Type::I1, &flags)?
                }
                _ => Attribute::i64_array(&parse_integers(p)?),
            };
            arguments.set_attribute(index, value);
            if !p.eat(",") {
                break;
            }
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let parts = (0..WINDOW_PARTS.len()).filter_map(|index| Some((index, integers(arguments.attribute(index)?)?)));
        p.separated(parts, |p, (index, numbers)| {
            write!(p, "{} = [", WINDOW_PARTS[index]);
            match index {
                PADDING => p.separated(numbers.chunks(2), |p, pair| print_integers(p, pair.iter().copied())),
                REVERSAL => p.separated(numbers, |p, flag| p.text(if flag == 0 { "false" } else { "true" })),
                _ => p.separated(numbers, |p, number| p.integer(number)),
            }
            p.text("]");
        });
    }
}
