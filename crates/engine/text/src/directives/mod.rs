//! The `custom<…>` directives that any dialect may use: MLIR's own, and those that many projects define alike.

mod common;
mod derived;
mod dynamic_index_list;
mod function;
mod implicit_name;
mod lists;
mod ports;

pub use dynamic_index_list::MixedIndices;
use mlirs_ir::{Conventional, Name};
use mlirs_spec::{
    Arity, BuiltinClass, Class, CustomArgument, CustomDirective, OpElement, OpSpec, OverlayDirective, Part, Values,
};

use crate::hooks::OpDirectiveHook;
use crate::{OpDirective, PrintedArguments};

/// A directive that mlirs has itself, and what the format around it must know of it.
pub(crate) struct Stock {
    pub hook: OpDirectiveHook,
    /// Whether what it writes of an op reads back the same. If not, the op prints in generic form.
    pub can_print: Option<fn(PrintedArguments<'_>) -> bool>,
    /// Whether it writes any space before it itself.
    pub is_unspaced: bool,
    /// Whether it looks at the names of values, so that it cannot be cached.
    pub uses_names: bool,
    /// Whether it writes the arguments of the op's first region.
    pub has_entry_arguments: bool,
    /// What it calls those, if not by number.
    pub argument_names: Option<fn(PrintedArguments<'_>) -> Vec<Name>>,
    /// The attributes that it writes, beside its arguments.
    pub attributes: Vec<&'static str>,
}

impl Stock {
    pub fn of(hook: OpDirectiveHook) -> Self {
        Self {
            hook,
            can_print: None,
            is_unspaced: false,
            uses_names: false,
            has_entry_arguments: false,
            argument_names: None,
            attributes: Vec::new(),
        }
    }

    fn limited<T: OpDirective>(can_print: fn(PrintedArguments<'_>) -> bool) -> Self {
        Self { can_print: Some(can_print), ..Self::of(OpDirectiveHook::of::<T>()) }
    }
}

pub(crate) fn for_ops(op: &OpSpec, directive: &'static CustomDirective<OpElement>) -> Option<Stock> {
    use implicit_name::{AsKeyword, InDictionary};
    if let Some(known) = OverlayDirective::named(&directive.name) {
        return Some(for_overlays(known, directive));
    }
    if directive.implicit_name(op).is_none() {
        return by_shape(op, directive).map(Stock::of);
    }
    let stock = match directive.bound().next()? {
        OpElement::AttrDict { .. } => {
            Stock { is_unspaced: true, ..Stock::limited::<InDictionary>(InDictionary::can_print) }
        }
        _ => Stock::limited::<AsKeyword>(AsKeyword::can_print),
    };
    Some(Stock { uses_names: true, ..stock })
}

/// The loader has checked the arguments.
fn for_overlays(known: OverlayDirective, directive: &'static CustomDirective<OpElement>) -> Stock {
    use derived::DerivedFrom;
    use function::{FunctionSignature, SymbolName, VisibilityKeyword};
    use lists::{OneType, TypesToTypes, ZippedList};
    use ports::PortList;
    match known {
        OverlayDirective::DerivedFrom => {
            Stock { is_unspaced: true, ..Stock::limited::<DerivedFrom>(DerivedFrom::can_print) }
        }
        OverlayDirective::FunctionSignature => Stock {
            is_unspaced: true,
            has_entry_arguments: true,
            attributes: vec![Conventional::ArgumentAttributes.name(), Conventional::ResultAttributes.name()],
            ..Stock::limited::<FunctionSignature>(FunctionSignature::can_print)
        },
        OverlayDirective::OneType => Stock::limited::<OneType>(OneType::can_print),
        OverlayDirective::PortList => Stock {
            is_unspaced: true,
            uses_names: true,
            has_entry_arguments: true,
            argument_names: Some(PortList::argument_names),
            ..Stock::limited::<PortList>(PortList::can_print)
        },
        OverlayDirective::SymbolName => Stock::limited::<SymbolName>(SymbolName::can_print),
        OverlayDirective::TypesToTypes => Stock::of(OpDirectiveHook::of::<TypesToTypes>()),
        OverlayDirective::VisibilityKeyword => Stock {
            is_unspaced: true,
            attributes: if let [CustomArgument::Code(name)] = &directive.arguments[..] { vec![name] } else { vec![] },
            ..Stock::limited::<VisibilityKeyword>(VisibilityKeyword::can_print)
        },
        OverlayDirective::ZippedList => Stock::limited::<ZippedList>(ZippedList::can_print),
    }
}

/// The text of a string attribute that has no type.
fn plain_string(attribute: mlirs_ir::Attribute) -> Option<Name> {
    attribute.as_name().filter(|&name| attribute == name.into())
}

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
fn by_shape(op: &OpSpec, directive: &CustomDirective<OpElement>) -> Option<OpDirectiveHook> {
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
