//! How bytecode packs debug info and loop annotations. All other types and attributes are stored as text.

use mlirs::bytecode::{DialectEncoding, EntryReader, EntryWriter};
use mlirs::text::ParamValue;
use mlirs::{Attribute, Name, Param, Result};

use self::Field::*;

/// How one parameter is stored.
#[derive(Clone, Copy)]
enum Field {
    Number,
    Flag,
    /// A string attribute, stored as a plain string.
    Text,
    Node,
    MaybeNode,
    MaybeNumber,
    /// A flag, and a list if it is set.
    Numbers,
    Nodes,
}

/// Each attribute's mnemonic and leading parameters; its position is its code. Later parameters have no place.
#[rustfmt::skip]
const LAYOUTS: [(&str, &[Field]); 19] = [
    ("di_basic_type", &[Number, Text, Number, Number]),
    ("di_compile_unit", &[Node, Number, Node, MaybeNode, Flag, Number, Number]),
    ("di_composite_type", &[
        MaybeNode, Flag, Number, MaybeNode, MaybeNode, Number, MaybeNode, MaybeNode, Number, Number, Number,
        MaybeNode, MaybeNode, MaybeNode, MaybeNode, Nodes,
    ]),
    ("di_derived_type", &[Number, MaybeNode, MaybeNode, Number, Number, Number, MaybeNumber, MaybeNode]),
    ("di_expression_elem", &[Number, Numbers]),
    ("di_expression", &[Nodes]),
    ("di_file", &[Text, Text]),
    ("di_global_variable", &[MaybeNode, MaybeNode, MaybeNode, Node, Number, Node, Flag, Flag, Number]),
    ("di_global_variable_expression", &[Node, MaybeNode]),
    ("di_imported_entity", &[Number, Node, Node, MaybeNode, Number, MaybeNode, Nodes]),
    ("di_label", &[Node, MaybeNode, MaybeNode, Number]),
    ("di_lexical_block", &[Node, MaybeNode, Number, Number]),
    ("di_lexical_block_file", &[Node, MaybeNode, Number]),
    ("di_local_variable", &[Node, MaybeNode, MaybeNode, Number, Number, Number, MaybeNode, Number]),
    ("di_namespace", &[MaybeNode, MaybeNode, Flag]),
    ("di_subprogram", &[
        MaybeNode, Flag, MaybeNode, MaybeNode, MaybeNode, MaybeNode, MaybeNode, MaybeNode, Number, Number, Number,
        MaybeNode, Nodes, Nodes,
    ]),
    ("di_subrange", &[MaybeNode; 4]),
    ("di_subroutine_type", &[Number, Nodes]),
    ("loop_annotation", &[
        MaybeNode, MaybeNode, MaybeNode, MaybeNode, MaybeNode, MaybeNode, MaybeNode, MaybeNode, MaybeNode, MaybeNode,
        MaybeNode, MaybeNode, MaybeNode, MaybeNode, Nodes,
    ]),
];

pub(super) struct Encoding;

impl DialectEncoding for Encoding {
    fn read_attribute(&self, reader: &mut EntryReader<'_, '_>) -> Result<Option<Attribute>> {
        let code = reader.number()?;
        let layout = usize::try_from(code).ok().and_then(|code| LAYOUTS.get(code));
        let known =
            layout.and_then(|&(mnemonic, fields)| Some((super::DIALECT.get().attribute_definition(mnemonic)?, fields)));
        let (definition, fields) = known
            .ok_or_else(|| reader.error(format_args!("expected the code of an llvm attribute, but found {code}")))?;
        let values = fields.iter().map(|&field| read(reader, field)).collect::<Result<Vec<_>>>()?;
        let mut parameters: Vec<Param<'_>> = values.iter().map(ParamValue::as_param).collect();
        parameters.resize(definition.parameter_count(), Param::Absent);
        definition.get_attribute(reader.context(), &parameters).map(Some)
    }

    fn write_attribute(&self, attribute: Attribute, writer: &mut EntryWriter<'_>) -> bool {
        let Some(instance) = attribute.instance() else { return false };
        let Some(code) = LAYOUTS.iter().position(|layout| layout.0 == instance.definition().short_name()) else {
            return false;
        };
        let fields = LAYOUTS[code].1;
        let (placed, unplaced) = instance.parameters().split_at(fields.len());
        let is_lost = |(field, value): (&Field, &Param<'_>)| matches!(field, Text | Node) && value.is_empty();
        if fields.iter().zip(placed).any(is_lost) || !unplaced.iter().all(|value| value.is_empty()) {
            return false;
        }
        writer.number(code as u64);
        fields.iter().zip(placed).for_each(|(&field, &value)| write(writer, field, value));
        true
    }
}

fn read(reader: &mut EntryReader<'_, '_>, field: Field) -> Result<ParamValue> {
    Ok(ParamValue::Single(match field {
        Number => Param::Int(reader.number()? as i64),
        Flag => Param::Int(reader.flag()?.into()),
        Text => Param::Attribute(Attribute::string(reader.string()?)),
        Node => Param::Attribute(reader.attribute()?),
        MaybeNode => reader.optional_attribute()?.map_or(Param::Absent, Param::Attribute),
        MaybeNumber => match reader.number()? {
            flagged if flagged & 1 == 0 => Param::Absent,
            flagged => Param::Int((flagged >> 1) as i64),
        },
        Numbers if reader.flag()? => return Ok(ParamValue::Ints(reader.list(|reader| Ok(reader.number()? as i64))?)),
        Numbers => Param::Ints(&[]),
        Nodes if reader.flag()? => return Ok(ParamValue::Attributes(reader.list(listed_node)?)),
        Nodes => Param::Attributes(&[]),
    }))
}

fn listed_node(reader: &mut EntryReader<'_, '_>) -> Result<Attribute> {
    reader.optional_attribute()?.ok_or_else(|| reader.error("expected a node, but the list has a null"))
}

fn write(writer: &mut EntryWriter<'_>, field: Field, value: Param<'_>) {
    let (number, node) = (value.as_int().map(|number| number as u64), value.as_attribute());
    if matches!(field, Numbers | Nodes) {
        writer.flag(!value.is_empty());
    }
    match field {
        Number => writer.number(number.unwrap_or(0)),
        Flag => writer.flag(number.is_some_and(|number| number != 0)),
        Text => writer.string(node.and_then(Attribute::as_name).unwrap_or_else(|| Name::new(""))),
        Node => writer.attribute(node.unwrap_or(Attribute::UNIT)),
        MaybeNode => writer.optional_attribute(node),
        MaybeNumber => writer.number(number.map_or(0, |number| number << 1 | 1)),
        Numbers | Nodes if value.is_empty() => {}
        Numbers => writer.list(value.as_ints(), |writer, number| writer.number(number as u64)),
        Nodes => writer.list(value.as_attributes(), |writer, node| writer.optional_attribute(Some(node))),
    }
}
