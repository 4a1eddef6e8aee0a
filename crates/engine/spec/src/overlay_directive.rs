//! The directives that stand in for hand-written syntax. Each name has a dash, so that none is also some project's C++.

use crate::{Arity, BuiltinClass, Class, CustomArgument, CustomDirective, OpElement, OpSpec, Part, TextRule, Values};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OverlayDirective {
    DerivedFrom,
    FunctionSignature,
    OneType,
    PortList,
    SymbolName,
    TypesToTypes,
    VisibilityKeyword,
    ZippedList,
}

/// What an argument stands for.
#[derive(Clone, Copy)]
enum Shape<'a> {
    Attribute(&'a Class),
    Operands(Arity),
    OperandTypes(Arity),
    ResultTypes(Arity),
    /// `ref(…)` of an attribute or of types.
    Source,
    Text(&'a str),
    Other,
}

impl OverlayDirective {
    /// Each with its name, and the arguments that it takes.
    pub const ALL: [(Self, &str, &str); 8] = [
        (
            Self::DerivedFrom,
            "derived-from",
            "an attribute, or the type of an operand or of one result; then a 'ref' of an attribute or type, rules, or both",
        ),
        (Self::FunctionSignature, "function-signature", "a type attribute"),
        (Self::OneType, "one-type", "the type of a variadic operand"),
        (
            Self::PortList,
            "port-list",
            "a type attribute, an array attribute, the name of the type, and three strings for each direction",
        ),
        (Self::SymbolName, "symbol-name", "a string attribute"),
        (Self::TypesToTypes, "types-to-types", "the types of variadic operands, then those of variadic results"),
        (Self::VisibilityKeyword, "visibility-keyword", "the name of an attribute, in quotes"),
        (
            Self::ZippedList,
            "zipped-list",
            "a separator, then array attributes, variadic operands, their types or those of results, and strings",
        ),
    ];

    /// Whether the name is of this family, though perhaps misspelt.
    pub fn claims(name: &str) -> bool {
        name.contains('-')
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|entry| entry.1 == name).map(|entry| entry.0)
    }

    /// An error says what is wrong with the arguments.
    pub fn check(self, op: &OpSpec, directive: &CustomDirective<OpElement>) -> Result<(), String> {
        use Arity::{Optional, Single, Variadic};
        use Shape::{Attribute, OperandTypes, Operands, ResultTypes, Source, Text};
        const TYPE: &Class = &Class::Builtin(BuiltinClass::TypeAttr);
        const ARRAY: &Class = &Class::Builtin(BuiltinClass::ArrayAttr);
        const STRING: &Class = &Class::Builtin(BuiltinClass::StringAttr);
        let shapes: Vec<Shape> = directive.arguments.iter().map(|argument| shape(op, argument)).collect();
        let is_text = |shape: &Shape| matches!(shape, Text(_));
        let is_column = |shape: &Shape| match *shape {
            Attribute(class) => class == ARRAY,
            other => matches!(other, Operands(Variadic) | OperandTypes(Variadic) | ResultTypes(Variadic)),
        };
        let fits = match (self, &shapes[..]) {
            (
                Self::DerivedFrom,
                [
                    Attribute(_) | OperandTypes(Single | Optional | Variadic) | ResultTypes(Single | Optional),
                    Source | Text(_),
                    rest @ ..,
                ],
            ) => {
                for shape in &shapes {
                    if let Text(rule) = shape {
                        TextRule::parse(rule).map_err(|fault| format!("in the rule \"{rule}\": {fault}"))?;
                    }
                }
                rest.iter().all(is_text)
            }
            (Self::FunctionSignature, &[Attribute(class)]) => class == TYPE,
            (Self::OneType, [OperandTypes(Variadic)]) => true,
            (Self::PortList, [Attribute(ty), Attribute(attributes), Text(_), directions @ ..]) => {
                let has_triples = !directions.is_empty() && directions.len().is_multiple_of(3);
                *ty == TYPE && *attributes == ARRAY && has_triples && directions.iter().all(is_text)
            }
            (Self::SymbolName, &[Attribute(class)]) => class == STRING,
            (Self::TypesToTypes, [OperandTypes(Variadic), ResultTypes(Variadic)]) => true,
            (Self::VisibilityKeyword, [Text(_)]) => true,
            (Self::ZippedList, [Text(_), row @ ..]) => {
                row.iter().any(is_column) && row.iter().all(|shape| is_column(shape) || is_text(shape))
            }
            _ => false,
        };
        match Self::ALL.iter().find(|entry| entry.0 == self) {
            Some((_, name, usage)) if !fits => Err(format!("custom<{name}> takes {usage}")),
            _ => Ok(()),
        }
    }
}

fn shape<'a>(op: &'a OpSpec, argument: &'a CustomArgument<OpElement>) -> Shape<'a> {
    match argument {
        CustomArgument::Code(text) => Shape::Text(text),
        CustomArgument::Ref(OpElement::Types { .. } | OpElement::Variable { part: Part::Property(_), .. }) => {
            Shape::Source
        }
        CustomArgument::Ref(_) => Shape::Other,
        CustomArgument::Bound(element) => match *element {
            OpElement::Variable { part: part @ Part::Property(_), .. } => {
                Shape::Attribute(&op.properties[part.index()].class)
            }
            OpElement::Variable { part: part @ Part::Operand(_), .. } => Shape::Operands(op.arity(part)),
            OpElement::Types { of, .. } => match of {
                Values::Group(part @ Part::Operand(_)) => Shape::OperandTypes(op.arity(part)),
                Values::Group(part) => Shape::ResultTypes(op.arity(part)),
                Values::AllOperands => Shape::OperandTypes(Arity::Variadic),
                Values::AllResults => Shape::ResultTypes(Arity::Variadic),
            },
            _ => Shape::Other,
        },
    }
}

impl CustomDirective<OpElement> {
    /// For `custom<ImplicitSSAName>` with an argument that it takes, the attribute that holds the result's name.
    pub fn implicit_name<'a>(&self, op: &'a OpSpec) -> Option<&'a str> {
        match self.arguments[..] {
            _ if self.name != "ImplicitSSAName" => None,
            [CustomArgument::Bound(OpElement::AttrDict { with_keyword: false })] => Some("name"),
            [CustomArgument::Bound(OpElement::Variable { part: part @ Part::Property(_), .. })] => {
                let property = &op.properties[part.index()];
                (property.class == Class::Builtin(BuiltinClass::StringAttr)).then_some(&property.name)
            }
            _ => None,
        }
    }
}
