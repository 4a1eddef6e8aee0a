//! The `custom<…>` directives that any dialect may use: MLIR's own, and those that many projects define alike.

mod common;
mod dynamic_index_list;

pub use dynamic_index_list::MixedIndices;
use mlirs_spec::{Arity, BuiltinClass, Class, CustomArgument, CustomDirective, OpElement, OpSpec, Part, Values};

use crate::hooks::OpDirectiveHook;

/// What an argument of a directive stands for.
enum Shape {
    Attribute(BuiltinClass),
    OtherAttribute,
    Operands,
    Regions,
    SingleType,
    Types,
    Code,
    Other,
}

fn shape(op: &OpSpec, argument: &CustomArgument<OpElement>) -> Shape {
    match *argument {
        CustomArgument::Bound(OpElement::Variable { part, .. }) => match (part, op.arity(part)) {
            (Part::Property(_), _) => match op.properties[part.index()].class {
                Class::Builtin(class) => Shape::Attribute(class),
                _ => Shape::OtherAttribute,
            },
            (Part::Operand(_), Arity::Variadic) => Shape::Operands,
            (Part::Region(_), Arity::Variadic) => Shape::Regions,
            _ => Shape::Other,
        },
        CustomArgument::Bound(OpElement::Types { of: Values::Group(part), .. }) if op.arity(part) == Arity::Single => {
            Shape::SingleType
        }
        CustomArgument::Bound(OpElement::Types { .. }) => Shape::Types,
        CustomArgument::Code(_) => Shape::Code,
        _ => Shape::Other,
    }
}

/// A directive of a known name but with other arguments is some other C++, and is not taken for the known one.
pub(crate) fn for_ops(op: &OpSpec, directive: &CustomDirective<OpElement>) -> Option<OpDirectiveHook> {
    use BuiltinClass::{BoolAttr, DenseBoolArrayAttr, DenseI64ArrayAttr, StringAttr, TypeAttr};
    use Shape::{Attribute, Code, Operands, OtherAttribute, Regions, SingleType, Types};
    let shapes: Vec<Shape> = directive.arguments.iter().map(|argument| shape(op, argument)).collect();
    Some(match (directive.name.as_str(), &shapes[..]) {
        ("DynamicIndexList", [Operands, Attribute(DenseI64ArrayAttr), rest @ ..])
            if rest.iter().all(|shape| matches!(shape, Attribute(DenseBoolArrayAttr) | Types | Code)) =>
        {
            OpDirectiveHook::of::<dynamic_index_list::DynamicIndexList>()
        }
        ("DimensionList", [Attribute(DenseI64ArrayAttr)]) => OpDirectiveHook::of::<common::DimensionList>(),
        ("SymbolVisibility", [Attribute(StringAttr)]) => OpDirectiveHook::of::<common::SymbolVisibility>(),
        ("SwitchCases", [Attribute(DenseI64ArrayAttr), Regions]) => OpDirectiveHook::of::<common::SwitchCases>(),
        ("KeywordBool", [Attribute(BoolAttr), Code, Code]) => OpDirectiveHook::of::<common::KeywordBool>(),
        ("TypeOrAttr", [Attribute(TypeAttr), Attribute(_) | OtherAttribute]) => {
            OpDirectiveHook::of::<common::TypeOrAttr>()
        }
        ("SameOperandsAndResultType", all) if all.iter().all(|shape| matches!(shape, SingleType)) => {
            OpDirectiveHook::of::<common::SameOperandsAndResultType>()
        }
        _ => return None,
    })
}
