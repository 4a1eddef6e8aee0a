//! The declarations of op, type and attribute interfaces.

use mlirs_spec::{InterfaceKind, InterfaceSpec, MethodSpec};
use mlirs_tablegen::{Record, Value};

use crate::catalog::unqualified;
use crate::record::OdsRecord;

/// The C++ class of the interface that an `InterfaceTrait` stands for.
pub(crate) fn name<'a>(record: Record<'a>) -> &'a str {
    unqualified(record.stated("cppInterfaceName").unwrap_or_else(|| record.text("trait").trim_end_matches("::Trait")))
}

pub(crate) fn kind(record: Record) -> InterfaceKind {
    let kinds = [("TypeInterface", InterfaceKind::Type), ("AttrInterface", InterfaceKind::Attribute)];
    kinds.into_iter().find(|(class, _)| record.is_a(class)).map_or(InterfaceKind::Op, |(_, kind)| kind)
}

/// `record` is an `Interface`.
pub(crate) fn spec(record: Record, files: &mut Vec<String>) -> InterfaceSpec {
    InterfaceSpec {
        name: name(record).into(),
        cpp_namespace: record.text("cppNamespace").into(),
        origin: record.origin(files),
        kind: kind(record),
        description: record.description(),
        is_standard: is_standard(record.file().name()),
        bases: record.defs("baseInterfaces").map(|base| name(base).into()).collect(),
        methods: record.defs("methods").map(method).collect(),
        has_verifier: record.stated("verify").is_some(),
        is_own: false,
    }
}

/// The file may be the prelude's, or MLIR's own in an include folder.
pub(crate) fn is_standard(file: &str) -> bool {
    let file = file.replace('\\', "/");
    file.match_indices("mlir/").any(|(start, _)| crate::prelude::embedded(&file[start..]).is_some())
}

fn method(record: Record) -> MethodSpec {
    let argument = |(value, name): (Value, Option<&str>)| {
        let cpp_type = value.as_str().or_else(|| value.as_def()?.string("type"));
        (cpp_type.unwrap_or_default().trim().into(), name.unwrap_or_default().into())
    };
    MethodSpec {
        name: record.text("name").into(),
        description: record.description(),
        cpp_result: record.text("returnType").into(),
        arguments: record.dag("arguments").into_iter().flat_map(|dag| dag.args()).map(argument).collect(),
        is_static: record.is_a("StaticInterfaceMethod"),
        has_default: record.stated("body").or(record.stated("defaultBody")).is_some(),
    }
}
