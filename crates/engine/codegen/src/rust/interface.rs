//! A user's interfaces as object-safe traits. Their C++ types go through a closed table.

use mlirs_spec::{DialectSpec, InterfaceKind, InterfaceSpec, MethodSpec};

use super::layout::Code;
use super::names::{Namespace, snake_case};
use super::{ALLOW, Options, Scope, docs};

/// Deeper nesting of templates than this is not understood.
const MAX_NESTING: usize = 8;

const BUILDER: &str = "&mut dyn _mlirs::Build";

/// MLIR's own interfaces have traits in `mlirs`, or are only names, and so is one with no method.
pub(super) fn is_generated(interface: &InterfaceSpec, spec: &DialectSpec, options: &Options) -> bool {
    let is_standard = interface.is_standard || CORE_INTERFACES.contains(&interface.name.as_str());
    let is_asked_for = spec.name.is_empty();
    (is_asked_for || !(is_standard || interface.methods.is_empty()))
        && options.extern_interfaces.iter().all(|(name, _)| *name != interface.name)
}

/// The trait of one of the user's interfaces.
pub(super) fn trait_path<'a>(scope: &'a Scope, name: &str) -> Option<&'a str> {
    let external = scope.options.extern_interfaces.iter().find(|(known, _)| known == name).map(|(_, path)| &**path);
    let mut generated = scope.spec.interfaces.iter().zip(&scope.items.interfaces);
    external.or_else(|| generated.find_map(|(spec, path)| path.as_deref().filter(|_| spec.name == name)))
}

pub(super) fn write(code: &mut Code, scope: &Scope, index: usize) {
    let (spec, Some(name)) = (&scope.spec.interfaces[index], &scope.items.interfaces[index]) else { return };
    let table = Table { scope, is_of_op: spec.kind == InterfaceKind::Op };
    let (noun, lookup) = match spec.kind {
        InterfaceKind::Op => ("ops", "op"),
        InterfaceKind::Type => ("types", "ty"),
        InterfaceKind::Attribute => ("attributes", "attribute"),
    };
    code.gap();
    let title = format!("An interface of {noun}, which `{lookup}.interface::<dyn {name}>()` finds");
    docs::write_parts(code, &title, "", &spec.description);
    let left_out = spec.methods.iter().filter(|method| table.signature(method).is_none());
    let left_out: Vec<_> = left_out.map(|method| docs::code_span(&method.name)).collect();
    if !left_out.is_empty() {
        code.line("///");
        code.line(format!("/// Left out, for C++ types that Rust has no match for: {}.", left_out.join(", ")));
    }
    let lifetime = if table.is_of_op { "<'a>" } else { "" };
    let bases = spec.bases.iter().filter_map(|base| trait_path(scope, base)).map(|base| format!("{base}{lifetime}"));
    let bases: Vec<_> = table.is_of_op.then(|| "_mlirs::AsOp<'a>".to_owned()).into_iter().chain(bases).collect();
    let colon = if bases.is_empty() { "" } else { ": " };
    code.line(ALLOW);
    code.block(format!("pub trait {name}{lifetime}{colon}{}", bases.join(" + ")), |code| {
        let mut names = Namespace::new("as_op");
        for method in &spec.methods {
            let Some((parameters, result)) = table.signature(method) else { continue };
            let name = snake_case(&method.name);
            let name = names.claim(name.strip_prefix("get_").unwrap_or(&name).into());
            code.gap();
            docs::write_parts(code, &docs::code_span(&method.name), "", &method.description);
            code.declaration(&format!("fn {name}"), &parameters, &result);
        }
    });
    if table.is_of_op {
        code.gap();
        code.line(format!("_mlirs::op_interface!({name});"));
    }
}

struct Table<'a> {
    scope: &'a Scope<'a>,
    is_of_op: bool,
}

impl Table<'_> {
    /// The parameters and the result. A static method takes `self` too, as a trait object needs.
    fn signature(&self, method: &MethodSpec) -> Option<(Vec<String>, String)> {
        let mut names = Namespace::new("");
        let mut parameters = vec!["&self".to_owned()];
        let mut types = Vec::new();
        for (cpp, name) in &method.arguments {
            let name = names.claim(if name.is_empty() { "argument".into() } else { snake_case(name) });
            let rust_type = self.rust_type(cpp, true)?;
            parameters.push(format!("{name}: {rust_type}"));
            types.push(rust_type);
        }
        let result = match method.cpp_result.trim() {
            "" | "void" => String::new(),
            cpp => self.rust_type(cpp, false)?,
        };
        if types.iter().any(|rust_type| rust_type == BUILDER) {
            return self.building_signature(&parameters, &types, &result);
        }
        // Only an op's interface has a module for its results to borrow from.
        if !self.is_of_op && result.contains("'a") {
            return None;
        }
        let lifetime = if self.is_of_op { "'a" } else { "'_" };
        Some((parameters.iter().map(|parameter| parameter.replace("'a", lifetime)).collect(), result))
    }

    /// A builder borrows the module that it changes, so no view can be used beside it. The method takes and gives ids,
    /// and since an op's `self` is a view too, its method only reads the op and gives a closure for the rest.
    fn building_signature(
        &self,
        parameters: &[String],
        types: &[String],
        result: &str,
    ) -> Option<(Vec<String>, String)> {
        let result = with_ids(result, false)?;
        let all_with_ids = |texts: &[String]| texts.iter().map(|text| with_ids(text, true)).collect::<Option<Vec<_>>>();
        if !self.is_of_op {
            return Some((all_with_ids(parameters)?, result));
        }
        let arrow = if result.is_empty() { "" } else { " -> " };
        let closure = format!("Box<dyn FnOnce({}){arrow}{result}>", all_with_ids(types)?.join(", "));
        Some((vec!["&self".into()], closure))
    }

    fn rust_type(&self, cpp: &str, is_argument: bool) -> Option<String> {
        let cpp = cpp.trim();
        let is_output = is_argument && cpp.ends_with('&') && !cpp.starts_with("const ");
        let bare = cpp.trim_start_matches("const ").trim_end_matches(['&', ' ']);
        let list = |item: &str| match (is_output, is_argument) {
            (true, _) => format!("&mut Vec<{item}>"),
            (false, true) => format!("&[{item}]"),
            (false, false) => format!("Vec<{item}>"),
        };
        if let Some((template, rest)) = bare.split_once('<') {
            let inside = rest.strip_suffix('>').filter(|_| bare.matches('<').count() <= MAX_NESTING)?;
            // A `SmallVector` may give its inline size.
            let item = inside.trim_end_matches(|it: char| it.is_ascii_digit() || it == ' ').strip_suffix(',');
            let item = self.rust_type(item.unwrap_or(inside), false)?;
            let present = item.strip_prefix("Option<").and_then(|it| it.strip_suffix('>')).unwrap_or(&item);
            return match unqualified(template) {
                "ArrayRef" | "SmallVector" | "SmallVectorImpl" | "vector" => Some(list(present)),
                "optional" | "Optional" if !is_output => Some(format!("Option<{present}>")),
                "FailureOr" if !is_output => Some(format!("_mlirs::Result<{present}>")),
                "TypedValue" => Some("_mlirs::Value<'a>".into()),
                _ => None,
            };
        }
        let (name, is_pointer) = bare.strip_suffix('*').map_or((bare, false), |name| (name, true));
        let name = unqualified(name);
        Some(match name {
            "Operation" | "Region" | "Block" => {
                let view = format!("_mlirs::{}<'a>", if name == "Operation" { "Op" } else { name });
                if is_pointer && !is_argument { format!("Option<{view}>") } else { view }
            }
            "MLIRContext" if is_argument => "&_mlirs::Context".into(),
            "SymbolTableCollection" if is_argument => "&mut _mlirs::SymbolTableCollection".into(),
            _ if is_pointer => return None,
            "OpBuilder" | "ImplicitLocOpBuilder" if is_argument => BUILDER.into(),
            "TypeRange" => list("_mlirs::Type"),
            "StringRef" | "StringLiteral" | "string" if is_argument && !is_output => "&str".into(),
            _ => format!("{}{}", if is_output { "&mut " } else { "" }, self.value_type(name)?),
        })
    }

    fn value_type<'s>(&'s self, name: &str) -> Option<&'s str> {
        let (spec, items) = (self.scope.spec, &self.scope.items);
        let defs = spec.types.iter().zip(&items.types).chain(spec.attributes.iter().zip(&items.attributes));
        let enums = spec.enums.iter().map(|item| &item.name).zip(&items.enums);
        if let Some((_, own)) = defs.map(|(def, it)| (&def.class_name, it)).chain(enums).find(|it| it.0 == name) {
            return Some(own);
        }
        Some(match name {
            "bool" => "bool",
            "int8_t" => "i8",
            "uint8_t" => "u8",
            "int16_t" => "i16",
            "uint16_t" => "u16",
            "int32_t" | "int" => "i32",
            "uint32_t" | "unsigned" | "unsigned int" => "u32",
            "int64_t" => "i64",
            "uint64_t" => "u64",
            "size_t" => "usize",
            "float" => "f32",
            "double" => "f64",
            "string" => "String",
            "StringRef" | "StringLiteral" | "StringAttr" => "_mlirs::Name",
            "APInt" => "_mlirs::WideInt",
            "APFloat" => "_mlirs::Float",
            "LogicalResult" => "_mlirs::Result",
            "Location" => "_mlirs::Location",
            "DictionaryAttr" => "_mlirs::Dictionary",
            "CallInterfaceCallable" => "_mlirs::Callee<'a>",
            "Value" | "OpResult" | "BlockArgument" => "_mlirs::Value<'a>",
            "ValueRange" | "OperandRange" | "ResultRange" | "operand_range" | "result_range" => "_mlirs::Values<'a>",
            "Type" => "_mlirs::Type",
            _ if name == "Attribute" || name.ends_with("Attr") => "_mlirs::Attribute",
            _ => return mlirs_spec::BuiltinClass::named(name).filter(|class| class.is_type()).map(|_| "_mlirs::Type"),
        })
    }
}

/// `text` with an id in place of each view; `None` if a view has no id.
fn with_ids(text: &str, is_argument: bool) -> Option<String> {
    let values = if is_argument { "&[_mlirs::ValueId]" } else { "Vec<_mlirs::ValueId>" };
    let mut text = text.replace("_mlirs::Values<'a>", values);
    for view in ["Value", "Op", "Region", "Block"] {
        text = text.replace(&format!("_mlirs::{view}<'a>"), &format!("_mlirs::{view}Id"));
    }
    (!text.contains("'a")).then_some(text)
}

fn unqualified(name: &str) -> &str {
    name.rsplit("::").next().unwrap_or(name).trim()
}

/// The op interfaces whose traits `mlirs` has itself.
pub(super) const CORE_INTERFACES: [&str; 8] = [
    "BranchOpInterface",
    "CallOpInterface",
    "CallableOpInterface",
    "CastOpInterface",
    "OpAsmOpInterface",
    "RegionBranchOpInterface",
    "RegionBranchTerminatorOpInterface",
    "SymbolUserOpInterface",
];
