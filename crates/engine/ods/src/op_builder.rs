//! The `builders` of an op.

use mlirs_spec::{ArgumentKind, BuilderParameter, BuilderSpec, Class, EnumId, OpSpec};
use mlirs_tablegen::{Record, Value};

use crate::catalog::unqualified;
use crate::cpp::{DeclaredBuilder, Overloads, empty_as};
use crate::dialect::Builder;
use crate::op::unwrap_variable;
use crate::record::{OdsRecord, Result};

impl<'a> Builder<'a> {
    pub(crate) fn op_builders(&self, record: Record<'a>, op: &OpSpec) -> Result<Vec<BuilderSpec>> {
        let declared: Vec<_> = record.defs("builders").map(|builder| self.declared_builder(builder)).collect();
        let mut wrappers = Vec::new();
        for (value, name) in record.entries("arguments", "ins")? {
            let attribute = unwrap_variable(value).0.filter(|constraint| constraint.is_a("Attr"));
            wrappers.extend(attribute.and_then(|attribute| Some((name, attribute.stated("constBuilderCall")?))));
        }
        let has_defaults = !record.flag("skipDefaultBuilders");
        let overloads = Overloads { scope: self.scope(None), op, declared: &declared, has_defaults, wrappers };
        let compile = |(index, builder): (usize, &DeclaredBuilder<'_>)| BuilderSpec {
            signature: builder.signature.clone(),
            parameters: builder.parameters.clone(),
            steps: overloads.compile(index),
        };
        Ok(declared.iter().enumerate().map(compile).collect())
    }

    fn declared_builder(&self, record: Record<'a>) -> DeclaredBuilder<'a> {
        let mut builder = DeclaredBuilder { body: record.stated("body"), ..DeclaredBuilder::default() };
        let mut written = Vec::new();
        for (value, name) in record.dag("dagParams").into_iter().flat_map(|dag| dag.args()) {
            let (cpp_type, default) = type_and_default(value);
            let name = name.unwrap_or_default();
            written.push(format!("{cpp_type} {name}"));
            builder.classes.push(self.scope(None).class(bare(cpp_type)));
            let kind = self.argument_kind(cpp_type);
            let default = default.map(|default| empty_as(self.scope(None).compile(default), kind));
            builder.parameters.push(BuilderParameter { name: name.into(), kind, default });
        }
        builder.signature = format!("({})", written.join(", "));
        builder
    }

    fn argument_kind(&self, cpp_type: &str) -> ArgumentKind {
        let Some((template, rest)) = bare(cpp_type).split_once('<') else { return self.item_kind(cpp_type) };
        let item = rest.trim_end_matches('>');
        match (unqualified(template), self.item_kind(item)) {
            ("TypedValue", _) => ArgumentKind::Value,
            ("ArrayRef", _) if unqualified(item) == "NamedAttribute" => ArgumentKind::NamedAttributes,
            ("ArrayRef", ArgumentKind::Value) => ArgumentKind::Values,
            ("ArrayRef", ArgumentKind::Type) => ArgumentKind::Types,
            ("ArrayRef", ArgumentKind::Attribute) => ArgumentKind::Attributes,
            ("ArrayRef", ArgumentKind::Block) => ArgumentKind::Blocks,
            ("ArrayRef", ArgumentKind::Int) => ArgumentKind::Ints,
            _ => ArgumentKind::Foreign,
        }
    }

    fn item_kind(&self, cpp_type: &str) -> ArgumentKind {
        let cpp_type = bare(cpp_type);
        if cpp_type.contains('<') {
            return ArgumentKind::Foreign;
        }
        let name = unqualified(cpp_type);
        if let Some(index) = self.spec.enums.iter().position(|enumeration| enumeration.name == name) {
            return ArgumentKind::Enum(EnumId(index as u32));
        }
        match name.replace(' ', "").as_str() {
            "Value" => ArgumentKind::Value,
            "ValueRange" => ArgumentKind::Values,
            "TypeRange" => ArgumentKind::Types,
            "Block*" => ArgumentKind::Block,
            "BlockRange" => ArgumentKind::Blocks,
            "bool" => ArgumentKind::Bool,
            "int" | "unsigned" | "size_t" | "int32_t" | "uint32_t" | "int64_t" | "uint64_t" => ArgumentKind::Int,
            "float" | "double" => ArgumentKind::Float,
            "StringRef" | "Twine" | "string" => ArgumentKind::String,
            _ => match self.scope(None).class(cpp_type) {
                Class::Op(_) => ArgumentKind::Foreign,
                // Classes of other dialects are known only by their names.
                _ if name.ends_with("Attr") || name == "Attribute" => ArgumentKind::Attribute,
                class => crate::cpp::kind_of_class(&class).unwrap_or(ArgumentKind::Foreign),
            },
        }
    }
}

/// A parameter is a C++ type, or a `CArg`.
fn type_and_default<'a>(value: Value<'a>) -> (&'a str, Option<&'a str>) {
    match value.as_def() {
        Some(argument) => (argument.text("type"), argument.stated("defaultValue")),
        None => (value.as_str().unwrap_or_default().trim(), None),
    }
}

/// A type without `const` and its reference. A reference that is not `const` keeps its `&`, and so means nothing.
fn bare(cpp_type: &str) -> &str {
    let cpp_type = cpp_type.trim();
    cpp_type.strip_prefix("const ").map_or(cpp_type, |rest| rest.trim_end_matches(['&', ' ']))
}
