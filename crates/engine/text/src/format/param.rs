//! One parameter of a type or attribute, and types and attributes of a known class, which may drop their prefix.

use mlirs_ir::{Attribute, Definition, Diagnostic, Dialect, FloatFormat, Param, Result, Type, eval};
use mlirs_spec::{BuiltinClass, Class, DefSyntax, ParamKind, ParamSpec};

use super::def_parse::{parse_stripped_attribute, parse_stripped_type};
use super::enums::{self, Quoting};
use crate::lexer::Kind;
use crate::{Mark, Parser, Printer};

/// A [`Param`] that owns its array, as a parser makes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParamValue {
    /// Anything that needs no new array.
    Single(Param<'static>),
    /// Integers, `bool`s or enums.
    Ints(Vec<i64>),
    /// Types.
    Types(Vec<Type>),
    /// Attributes.
    Attributes(Vec<Attribute>),
    /// Strings.
    List(Vec<Param<'static>>),
}

impl ParamValue {
    /// The value, borrowed.
    #[inline]
    pub fn as_param(&self) -> Param<'_> {
        match self {
            Self::Single(param) => *param,
            Self::Ints(values) => Param::Ints(values),
            Self::Types(values) => Param::Types(values),
            Self::Attributes(values) => Param::Attributes(values),
            Self::List(values) => Param::List(values),
        }
    }

    fn array_of(item: &ParamKind, items: Vec<Param<'static>>) -> Self {
        match item {
            ParamKind::Bool | ParamKind::Int { .. } | ParamKind::Enum(_) => {
                Self::Ints(items.into_iter().filter_map(Param::as_int).collect())
            }
            ParamKind::Type(_) => Self::Types(items.into_iter().filter_map(Param::as_type).collect()),
            ParamKind::String | ParamKind::Array(_) | ParamKind::Foreign => Self::List(items),
            _ => Self::Attributes(items.into_iter().filter_map(Param::as_attribute).collect()),
        }
    }
}

impl From<Param<'static>> for ParamValue {
    #[inline]
    fn from(param: Param<'static>) -> Self {
        Self::Single(param)
    }
}

/// What each parameter is when it is left out.
struct Defaults(Vec<ParamValue>);

#[inline]
pub(super) fn defaults(cx: Option<&mlirs_ir::Context>, definition: Definition) -> &'static [ParamValue] {
    let find = || {
        let cx = cx.map_or_else(|| mlirs_ir::Context::of_dialect(definition.dialect()), std::borrow::Cow::Borrowed);
        let default =
            |(index, spec): (usize, &ParamSpec)| match (eval::parameter_default(&cx, definition, index), &spec.kind) {
                (Some(Param::Absent) | None, ParamKind::Array(item)) => ParamValue::array_of(item, Vec::new()),
                (Some(param), _) => param.into(),
                (None, _) if spec.is_self_type => Param::Type(Type::NONE).into(),
                (None, _) if spec.cpp_type.contains("optional<") => Param::Absent.into(),
                (None, ParamKind::Bool | ParamKind::Int { .. } | ParamKind::Enum(_)) => Param::Int(0).into(),
                (None, _) => Param::Absent.into(),
            };
        Defaults(definition.spec().parameters.iter().enumerate().map(default).collect())
    };
    &definition.derived(find).0
}

pub(super) fn is_understood(kind: &ParamKind) -> bool {
    match kind {
        ParamKind::Array(item) => !matches!(**item, ParamKind::Array(_)) && is_understood(item),
        other => *other != ParamKind::Foreign,
    }
}

/// Reads an integer that fits `bits`. As in C++, a 64-bit one may be of either sign.
pub(super) fn parse_int(p: &mut Parser<'_>, bits: u8, is_signed: bool) -> Result<i64> {
    let mark = p.mark();
    let value: i128 = p.integer()?;
    let least = -(1 << (bits - 1));
    let limit = 1 << if is_signed && bits < 64 { bits - 1 } else { bits };
    if !(least..limit).contains(&value) {
        return Err(p.error_at(mark, "integer value too large"));
    }
    // A negative number stands for the unsigned one with the same bits.
    Ok(if is_signed { value } else { value & ((1 << bits) - 1) } as i64)
}

/// Whether the next token cannot start a parameter.
pub(super) fn is_at_end(p: &Parser<'_>) -> bool {
    p.lexer.kind == Kind::End || [">", ")", "]", "}", ",", ":"].iter().any(|text| p.is_at(text))
}

#[inline]
pub(super) fn parse(p: &mut Parser<'_>, dialect: Dialect, spec: &'static ParamSpec) -> Result<ParamValue> {
    match &spec.kind {
        ParamKind::Array(item) => parse_array(p, dialect, spec, item),
        kind => parse_item(p, dialect, spec, kind).map(ParamValue::Single),
    }
}

fn parse_array(p: &mut Parser<'_>, dialect: Dialect, spec: &ParamSpec, item: &'static ParamKind) -> Result<ParamValue> {
    let mut items = Vec::new();
    if !is_at_end(p) || !spec.is_optional {
        items.push(parse_item(p, dialect, spec, item)?);
        while eat_comma_before_item(p) {
            items.push(parse_item(p, dialect, spec, item)?);
        }
    }
    Ok(ParamValue::array_of(item, items))
}

/// Reads a comma, unless `name =` follows it: that is the next field of a `struct`.
fn eat_comma_before_item(p: &mut Parser<'_>) -> bool {
    let comma = p.mark();
    if !p.eat(",") {
        return false;
    }
    let item = p.mark();
    if p.optional_keyword().is_none() {
        return true;
    }
    let is_field = p.is_at("=");
    p.rewind(if is_field { comma } else { item });
    !is_field
}

fn parse_item(
    p: &mut Parser<'_>,
    dialect: Dialect,
    spec: &ParamSpec,
    kind: &'static ParamKind,
) -> Result<Param<'static>> {
    Ok(match kind {
        ParamKind::Type(class) => Param::Type(parse_type(p, dialect, class)?),
        ParamKind::Attribute(class) => Param::Attribute(parse_attribute(p, dialect, class, None)?),
        ParamKind::Bool => Param::Int((parse_int(p, 1, false)? != 0).into()),
        &ParamKind::Int { bits, is_signed } => Param::Int(parse_int(p, bits, is_signed)?),
        ParamKind::BigInt => Param::Attribute(Attribute::integer(Type::I64, parse_int(p, 64, true)?)),
        ParamKind::Float => Param::Attribute(Attribute::float(p.float(if spec.cpp_type == "float" {
            FloatFormat::F32
        } else {
            FloatFormat::F64
        })?)),
        ParamKind::String => Param::String(p.string()?),
        ParamKind::Enum(id) => Param::Int(enums::parse(p, dialect.spec().enumeration(*id))? as i64),
        ParamKind::AffineMap => Param::Attribute(p.bare_affine_map()?),
        ParamKind::Array(_) | ParamKind::Foreign => return Err(p.error("this parameter's syntax is C++")),
    })
}

pub(super) fn print(
    p: &mut Printer<'_>,
    dialect: Dialect,
    spec: &ParamSpec,
    kind: &ParamKind,
    value: Param<'_>,
    is_qualified: bool,
) {
    let item_kind = if let ParamKind::Array(item) = kind { item } else { kind };
    let item = |p: &mut Printer<'_>, value: Param<'_>| print(p, dialect, spec, item_kind, value, is_qualified);
    match (value, kind) {
        (Param::Ints(values), _) => p.separated(values, |p, &value| item(p, Param::Int(value))),
        (Param::Types(values), _) => p.separated(values, |p, &value| item(p, Param::Type(value))),
        (Param::Attributes(values), _) => p.separated(values, |p, &value| item(p, Param::Attribute(value))),
        (Param::List(values), _) => p.separated(values, |p, &value| item(p, value)),
        (Param::Int(value), ParamKind::Bool) => p.text(if value == 0 { "false" } else { "true" }),
        (Param::Int(value), ParamKind::Enum(id)) => {
            let enumeration = dialect.spec().enumeration(*id);
            enums::print(
                p,
                enumeration,
                value as u64,
                if spec.quotes_enum { enums::field_quoting(enumeration) } else { Quoting::Never },
            );
        }
        (Param::Int(value @ ..0), ParamKind::Int { is_signed: false, .. }) => {
            p.text(itoa::Buffer::new().format(value as u64))
        }
        (Param::Int(value), _) => p.integer(value),
        (Param::String(text), _) => p.string(text),
        (Param::Type(ty), ParamKind::Type(Class::Type(_))) if !is_qualified => p.stripped_type(ty),
        (Param::Type(ty), _) => p.ty(ty),
        (Param::Attribute(attribute), ParamKind::Attribute(class)) if !is_qualified => {
            print_attribute(p, class, attribute)
        }
        (Param::Attribute(attribute), ParamKind::BigInt | ParamKind::Float) => p.attribute_without_type(attribute),
        (Param::Attribute(attribute), _) => match attribute.as_affine_map().filter(|_| *kind == ParamKind::AffineMap) {
            Some(map) => p.bare_affine_map(map),
            None => p.attribute(attribute),
        },
        _ => {}
    }
}

/// The definition that a class names, if it has syntax after its mnemonic and so can be written without it.
fn strippable(
    p: &Parser<'_>,
    home: Dialect,
    name: &str,
    find: fn(Dialect, &str) -> Option<Definition>,
) -> Option<Definition> {
    let (namespace, mnemonic) = name.split_once('.')?;
    let dialect = if namespace == home.name() { home } else { p.cx.dialect(namespace)? };
    find(dialect, mnemonic)
        .filter(|definition| !matches!(&definition.spec().syntax, DefSyntax::Format(elements) if elements.is_empty()))
}

/// Reads a type that must be of `class`.
#[inline]
pub(super) fn parse_type(p: &mut Parser<'_>, home: Dialect, class: &'static Class) -> Result<Type> {
    let mark = p.mark();
    match class {
        Class::AnyType => return p.ty(),
        Class::Type(name) if p.lexer.kind != Kind::Bang => {
            if let Some(definition) = strippable(p, home, name, Dialect::type_definition) {
                return parse_stripped_type(p, definition);
            }
        }
        _ => {}
    }
    let ty = p.ty()?;
    match eval::type_is(p.cx, ty, class) {
        Some(false) => Err(wrong_kind(p, mark, "type", class, format!("'{ty}'"))),
        _ => Ok(ty),
    }
}

fn dense_array_element(class: &Class) -> Option<Type> {
    let Class::Builtin(builtin) = class else { return None };
    Some(match builtin {
        BuiltinClass::DenseBoolArrayAttr => Type::I1,
        BuiltinClass::DenseI8ArrayAttr => Type::I8,
        BuiltinClass::DenseI16ArrayAttr => Type::I16,
        BuiltinClass::DenseI32ArrayAttr => Type::I32,
        BuiltinClass::DenseI64ArrayAttr => Type::I64,
        BuiltinClass::DenseF32ArrayAttr => Type::F32,
        BuiltinClass::DenseF64ArrayAttr => Type::F64,
        _ => return None,
    })
}

/// Reads an attribute that must be of `class`.
#[inline]
pub(super) fn parse_attribute(
    p: &mut Parser<'_>,
    home: Dialect,
    class: &'static Class,
    ty: Option<Type>,
) -> Result<Attribute> {
    let mark = p.mark();
    if p.lexer.kind != Kind::Hash {
        if let Class::Attribute(name) = class
            && let Some(definition) = strippable(p, home, name, Dialect::attribute_definition)
        {
            return parse_stripped_attribute(p, definition, ty);
        }
        if let Some(element) = dense_array_element(class).filter(|_| !p.is_at("array")) {
            return p.stripped_dense_array(element);
        }
    }
    let attribute = p.attribute_of_type(ty)?;
    checked(p, mark, class, attribute)
}

/// Reads an attribute of `class`, if one starts here.
pub(super) fn parse_optional_attribute(
    p: &mut Parser<'_>,
    home: Dialect,
    class: &'static Class,
    ty: Option<Type>,
) -> Result<Option<Attribute>> {
    let mark = p.mark();
    let is_next = match class {
        Class::Builtin(BuiltinClass::ArrayAttr) => p.is_at("["),
        Class::Builtin(BuiltinClass::StringAttr) => p.lexer.kind == Kind::String,
        Class::Builtin(BuiltinClass::SymbolRefAttr | BuiltinClass::FlatSymbolRefAttr) => p.lexer.kind == Kind::Symbol,
        _ if dense_array_element(class).is_some() => p.is_at("[") || p.is_at("array") || p.lexer.kind == Kind::Hash,
        Class::Attribute(_) if p.lexer.kind == Kind::Hash || p.is_at("<") => true,
        // Where a stripped attribute starts is known only to its own syntax.
        Class::Attribute(_) if p.lexer.kind == Kind::Word => {
            return Ok(parse_attribute(p, home, class, ty).inspect_err(|_| p.rewind(mark)).ok());
        }
        Class::Attribute(_) => false,
        _ => return p.optional_attribute(ty)?.map(|attribute| checked(p, mark, class, attribute)).transpose(),
    };
    is_next.then(|| parse_attribute(p, home, class, ty)).transpose()
}

#[inline]
fn checked(p: &Parser<'_>, mark: Mark, class: &'static Class, attribute: Attribute) -> Result<Attribute> {
    match eval::attribute_is(p.cx, attribute, class) {
        Some(false) => Err(wrong_kind(p, mark, "attribute", class, attribute.to_string())),
        _ => Ok(attribute),
    }
}

#[cold]
fn wrong_kind(p: &Parser<'_>, mark: Mark, what: &str, class: &Class, found: String) -> Diagnostic {
    let expected = match class {
        Class::Type(name) | Class::Attribute(name) | Class::Implements(name) | Class::Foreign(name) => name.clone(),
        Class::Builtin(BuiltinClass::RankedTensorType) => "builtin.tensor".to_owned(),
        Class::Builtin(
            builtin @ (BuiltinClass::MemRefType
            | BuiltinClass::VectorType
            | BuiltinClass::ComplexType
            | BuiltinClass::IntegerType
            | BuiltinClass::FunctionType
            | BuiltinClass::TupleType
            | BuiltinClass::IndexType),
        ) => format!("builtin.{}", format!("{builtin:?}").trim_end_matches("Type").to_lowercase()),
        Class::Builtin(builtin) => format!("{builtin:?}"),
        other => format!("{other:?}"),
    };
    p.error_at(mark, format!("invalid kind of {what} specified: expected {expected}, but found {found}"))
}

#[inline]
pub(super) fn print_attribute(p: &mut Printer<'_>, class: &Class, attribute: Attribute) {
    if matches!(class, Class::Attribute(_)) || dense_array_element(class).is_some() {
        p.stripped_attribute(attribute);
    } else {
        p.attribute(attribute);
    }
}
