//! `[%a, 4, [8]]`: a list of operands and constants.

use mlirs_ir::{Attribute, DYNAMIC, Result, Type, Values};

use crate::{Delimiter, OpDirective, OpParser, OpPrinter, Operand, ParsedArguments, PrintedArguments};

/// A list of operands and constants, as it was read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MixedIndices {
    /// The operands.
    pub operands: Vec<Operand>,
    /// Every entry, with [`DYNAMIC`] for each operand.
    pub constants: Vec<i64>,
    types: Vec<Type>,
    scalable: Vec<u8>,
}

impl OpParser<'_> {
    /// Reads brackets around operands and integers.
    pub fn mixed_indices(&mut self, delimiter: Delimiter) -> Result<MixedIndices> {
        self.read_mixed_indices(delimiter, false)
    }

    fn read_mixed_indices(&mut self, delimiter: Delimiter, has_types: bool) -> Result<MixedIndices> {
        let mut list = MixedIndices::default();
        let read = self.list_for(delimiter, "in dynamic index list", |p| {
            let is_scalable = p.eat("[");
            list.scalable.push(is_scalable.into());
            match p.optional_operand()? {
                Some(operand) => {
                    list.operands.push(operand);
                    list.constants.push(DYNAMIC);
                    if has_types {
                        p.expect(":")?;
                        list.types.push(p.ty()?);
                    }
                }
                None => list.constants.push(p.integer()?),
            }
            if is_scalable { p.expect("]") } else { Ok(()) }
        });
        read.map_err(|error| {
            error.followed_by(self.error_at(self.name_mark(), "expected a valid list of SSA values or integers"))
        })?;
        Ok(list)
    }
}

impl OpPrinter<'_> {
    /// Writes brackets around `constants`, with the next of `operands` for each that is [`DYNAMIC`].
    pub fn mixed_indices(
        &mut self,
        delimiter: Delimiter,
        operands: Values<'_>,
        constants: impl IntoIterator<Item = i64>,
    ) {
        self.write_mixed_indices(delimiter, operands, constants, &[], false);
    }

    fn write_mixed_indices(
        &mut self,
        delimiter: Delimiter,
        mut operands: Values<'_>,
        constants: impl IntoIterator<Item = i64>,
        scalable: &[u8],
        has_types: bool,
    ) {
        self.text(delimiter.brackets().0);
        self.separated(constants.into_iter().enumerate(), |p, (index, constant)| {
            let is_scalable = scalable.get(index).is_some_and(|&flag| flag != 0);
            p.text(if is_scalable { "[" } else { "" });
            match (constant == DYNAMIC).then(|| operands.next()).flatten() {
                Some(operand) => {
                    p.operand(operand);
                    if has_types {
                        p.text(" : ");
                        p.ty(operand.ty());
                    }
                }
                None => p.integer(constant),
            }
            p.text(if is_scalable { "]" } else { "" });
        });
        self.text(delimiter.brackets().1);
    }
}

/// Its arguments are the operands and the constants, then any of: scalable flags, the operands' types, the brackets.
pub(super) struct DynamicIndexList;

fn delimiter<'a>(mut code: impl Iterator<Item = &'a str>) -> Delimiter {
    let named = |code: &str| match code.rsplit("::").next()? {
        "Paren" => Some(Delimiter::Paren),
        "LessGreater" => Some(Delimiter::Angle),
        "Braces" => Some(Delimiter::Brace),
        _ => None,
    };
    code.find_map(named).unwrap_or(Delimiter::Square)
}

impl OpDirective for DynamicIndexList {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let rest = 2..arguments.count();
        let types = rest.clone().find(|&index| arguments.is_type(index));
        let list = p.read_mixed_indices(delimiter(rest.filter_map(|index| arguments.code(index))), types.is_some())?;
        list.operands.into_iter().for_each(|operand| arguments.push_operand(0, operand));
        arguments.set_attribute(1, Attribute::i64_array(&list.constants));
        if arguments.is_attribute(2) {
            arguments.set_attribute(2, Attribute::dense_array(Type::I1, &list.scalable)?);
        }
        if let Some(index) = types {
            list.types.into_iter().for_each(|ty| arguments.push_type(index, ty));
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let array = |index: usize| arguments.attribute(index).and_then(Attribute::as_dense_array);
        let rest = 2..arguments.count();
        let has_types = rest.clone().any(|index| arguments.is_type(index));
        let (constants, scalable) =
            (array(1).into_iter().flat_map(|array| array.integers()), array(2).map_or(&[][..], |flags| flags.bytes()));
        p.write_mixed_indices(
            delimiter(rest.filter_map(|index| arguments.code(index))),
            arguments.values(0),
            constants,
            scalable,
            has_types,
        );
    }
}
