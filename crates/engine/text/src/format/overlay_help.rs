//! The error for an op whose syntax is missing, with the overlay that would supply it.

use mlirs_ir::{Diagnostic, OpName};
use mlirs_spec::{CustomArgument, OpSpec, OpSyntax, Part};

/// `missing` names the C++.
#[cold]
pub(super) fn refusal(name: OpName, missing: &str) -> Diagnostic {
    let mut error = Diagnostic::error(format!("cannot be read in custom form, because its syntax is C++ ({missing})"))
        .with_help("write it in generic form: pass --mlir-print-op-generic to the tool that wrote the file");
    if let Some(spec) = name.spec().filter(|_| name.dialect().is_some_and(|dialect| dialect.is_loaded())) {
        let overlay = directive(spec, missing).unwrap_or_else(|| syntax(spec, missing));
        error = error.with_help(format!(
            "or load an overlay with one more --load-dialect; start from this, and make the format fit:\n  \
             include \"mlirs/Overlay.td\"\n  {overlay}"
        ));
    }
    error
}

fn directive(op: &OpSpec, missing: &str) -> Option<String> {
    let OpSyntax::Format(format) = &op.syntax else { return None };
    let name = missing.strip_prefix("custom<")?.strip_suffix('>')?;
    let directive = format.directives().into_iter().find(|directive| directive.name == name)?;
    let names: Vec<_> = (0..directive.arguments.len()).map(|index| format!("arg{index}")).collect();
    let bound = names.iter().zip(&directive.arguments).filter(|(_, it)| matches!(it, CustomArgument::Bound(_)));
    let format = bound.map(|(name, _)| format!("${name}")).collect::<Vec<_>>().join(" `,` ");
    Some(format!("def : Directive<{name:?}, {names:?}, [{{ {format} }}]>;"))
}

fn syntax(op: &OpSpec, missing: &str) -> String {
    let name = &op.name;
    let format = match op.format_text() {
        Some(format) if missing == "inferReturnTypes" => format + " `->` type(results)",
        Some(format) => match missing
            .strip_prefix("the type of '")
            .and_then(|rest| op.part_named(rest.strip_suffix('\'')?))
        {
            Some(part @ (Part::Operand(_) | Part::Result(_))) => format!("{format} `,` type(${})", op.part_name(part)),
            _ => format,
        },
        None => match (&op.regions[..], op.property_index("function_type").and(op.property_index("sym_name"))) {
            ([body], Some(_)) if op.operands.is_empty() && op.results.is_empty() => {
                return format!("def : FunctionSyntax<{name:?}, {:?}>;", body.name);
            }
            ([], _) if op.successors.is_empty() => return format!("def : Syntax<{name:?}, TypesToTypesForm>;"),
            _ => {
                let successors = if op.successors.is_empty() { "" } else { " successors" };
                let regions = if op.regions.is_empty() { "" } else { " regions" };
                format!("operands{successors} attr-dict `:` functional-type(operands, results){regions}")
            }
        },
    };
    format!("def : Syntax<{name:?}, [{{ {format} }}]>;")
}
