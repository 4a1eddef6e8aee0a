//! Specs as plain data, from which Python makes a dialect's module.

use mlirs::OpName;
use mlirs_spec::{
    Arity, Class, DialectSpec, EnumSpec, NativeKind, OpTrait, ParamKind, Part, PropertySpec, PropertyStyle,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::{definitions, setup};

type Text = &'static str;

#[derive(IntoPyObject)]
pub struct DialectInfo {
    /// It changes when the dialect is loaded again with changes.
    identity: usize,
    summary: Text,
    /// The full name and the class of each.
    ops: Vec<(Text, Text)>,
    definitions: Vec<DefinitionInfo>,
    enums: Vec<EnumInfo>,
}

#[derive(IntoPyObject)]
struct DefinitionInfo {
    kind: Text,
    class_name: Text,
    summary: Text,
    /// The name of each, and that of its enum or class if it has one.
    parameters: Vec<(Text, String)>,
}

#[derive(IntoPyObject)]
struct EnumInfo {
    name: Text,
    summary: Text,
    is_flags: bool,
    separator: Text,
    /// The symbol, the text and the value of each.
    cases: Vec<(Text, Text, u64)>,
}

#[derive(IntoPyObject)]
pub struct OpInfo {
    class_name: Text,
    summary: Text,
    description: Text,
    traits: Vec<Text>,
    has_result_rules: bool,
    /// Results, then operands and attributes in the order of the `.td`, then successors, then regions.
    parts: Vec<PartInfo>,
}

#[derive(IntoPyObject)]
struct PartInfo {
    role: Text,
    index: usize,
    name: Text,
    is_optional: bool,
    is_variadic: bool,
    /// For an attribute, the name of its constraint.
    constraint: Text,
    /// For an attribute, the class that stores it.
    storage: String,
    /// For an attribute that is an integer in the IR, its enum.
    enumeration: Option<Text>,
    is_native: bool,
    /// For an integer whose constraint may not say so, its width.
    width: Option<u32>,
    summary: Text,
}

fn class_name(class: &Class) -> String {
    match class {
        Class::Builtin(builtin) => format!("{builtin:?}"),
        Class::Attribute(name) => format!("#{name}"),
        Class::EnumInteger(_) => "IntegerAttr".into(),
        _ => String::new(),
    }
}

fn enum_of(dialect: &'static DialectSpec, property: &PropertySpec) -> Option<Text> {
    match (&property.style, &property.native_kind) {
        (PropertyStyle::Enum(id), _) | (_, Some(NativeKind::Enum { id, .. })) => Some(&dialect.enumeration(*id).name),
        _ => None,
    }
}

fn width_of(dialect: &DialectSpec, property: &PropertySpec) -> Option<u32> {
    match (&property.style, &property.native_kind) {
        (PropertyStyle::Enum(id), _) | (_, Some(NativeKind::Enum { id, .. })) => {
            Some(dialect.enumeration(*id).bit_width)
        }
        (_, Some(NativeKind::Int { bits, .. })) => Some((*bits).into()),
        _ => None,
    }
}

pub fn find_op(name: &str) -> PyResult<OpName> {
    setup::context().op_name(name).ok_or_else(|| PyValueError::new_err(format!("no dialect has the op '{name}'")))
}

#[pyfunction]
pub fn dialect_names() -> Vec<Text> {
    setup::context().dialect_names().collect()
}

#[pyfunction]
pub fn describe_dialect(name: &str) -> Option<DialectInfo> {
    let dialect = setup::context().dialect(name)?;
    let spec = dialect.spec();
    let parameter_class = |kind: &ParamKind| match kind {
        ParamKind::Enum(id) => spec.enumeration(*id).name.clone(),
        ParamKind::Attribute(class) => class_name(class),
        _ => String::new(),
    };
    let definitions = dialect.types().iter().chain(dialect.attributes()).map(|&definition| DefinitionInfo {
        kind: definitions::kind(definition),
        class_name: &definition.spec().class_name,
        summary: &definition.spec().docs.summary,
        parameters: definition.spec().parameters.iter().map(|it| (&*it.name, parameter_class(&it.kind))).collect(),
    });
    let describe_enum = |spec: &'static EnumSpec| EnumInfo {
        name: &spec.name,
        summary: &spec.summary,
        is_flags: spec.flags.is_some(),
        separator: spec.flags.as_ref().map_or("", |flags| &flags.separator),
        cases: spec.cases.iter().map(|case| (&*case.symbol, &*case.text, case.value)).collect(),
    };
    Some(DialectInfo {
        identity: std::ptr::from_ref(spec).addr(),
        summary: &spec.docs.summary,
        ops: spec.ops.iter().map(|op| (&*op.name, &*op.class_name)).collect(),
        definitions: definitions.collect(),
        enums: spec.enums.iter().map(describe_enum).collect(),
    })
}

#[pyfunction]
pub fn describe_op(name: &str) -> PyResult<OpInfo> {
    let name = find_op(name)?;
    let (dialect, spec) = name.dialect().zip(name.spec()).expect("the op is registered");
    let dialect = dialect.spec();
    let describe = |part: Part| {
        let property = matches!(part, Part::Property(_)).then(|| &spec.properties[part.index()]);
        let constraint = dialect.constraint(spec.part_constraint(part));
        PartInfo {
            role: if property.is_some() { "attribute" } else { spec.part_noun(part) },
            index: part.index(),
            name: spec.part_name(part),
            is_optional: spec.arity(part) == Arity::Optional
                || property.is_some_and(|it| it.is_optional || it.default.is_some() || it.initial.is_some()),
            is_variadic: matches!(spec.arity(part), Arity::Variadic | Arity::VariadicOfVariadic(_)),
            constraint: &constraint.name,
            storage: property.map(|property| class_name(&property.class)).unwrap_or_default(),
            enumeration: property.and_then(|property| enum_of(dialect, property)),
            is_native: property.is_some_and(|property| property.native.is_some()),
            width: property.and_then(|property| width_of(dialect, property)),
            summary: &constraint.summary,
        }
    };
    let arguments = spec.arguments.iter().copied();
    let parts = spec.result_parts().chain(arguments).chain(spec.successor_parts()).chain(spec.region_parts());
    let traits = spec.traits.iter().filter_map(|item| match item {
        OpTrait::Native(native) => Some(&*native.name),
        OpTrait::Interface(interface) => Some(&*interface.name),
        _ => None,
    });
    Ok(OpInfo {
        class_name: &spec.class_name,
        summary: &spec.docs.summary,
        description: &spec.docs.description,
        traits: traits.collect(),
        has_result_rules: !spec.result_rules.is_empty(),
        parts: parts.map(describe).collect(),
    })
}
