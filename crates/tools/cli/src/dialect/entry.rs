//! What there is to say of one op, type, attribute or interface.

use mlirs_ir::eval::{is_trait_understood, unknown_parts};
use mlirs_ir::{
    AttributeVerifier, BranchOpInterface, CastOpInterface, Context, Definition, Dialect, OpName, OpVerifier,
    RegionBranchOpInterface, RegionVerifier, SymbolUserOpInterface, TypeInference, TypeVerifier,
};
use mlirs_spec::{ConstraintId, DefSyntax, InterfaceSpec, InterfaceUse, OpSpec, OpSyntax, OpTrait};

/// The interfaces whose checks need nothing attached to the op: mlirs makes them, or its constraints imply them.
const VERIFIED_INTERFACES: [&str; 8] = [
    "SymbolOpInterface",
    "FunctionOpInterface",
    "CallOpInterface",
    "CallableOpInterface",
    "ArgAndResultAttrsOpInterface",
    "RegionKindInterface",
    "ShapedDimOpInterface",
    "RegionBranchTerminatorOpInterface",
];

#[derive(Default)]
pub struct Entry {
    /// `op`, `type`, `attribute` or `interface`.
    pub kind: &'static str,
    /// With `!` or `#` for a type or attribute.
    pub name: String,
    pub summary: String,
    /// Markdown; only ops have one.
    pub description: String,
    /// `declarative`, `custom` or `generic`; empty for an interface.
    pub form: &'static str,
    pub format: Option<String>,
    /// The name, kind and constraint of each part, parameter or method.
    pub parts: Vec<[String; 3]>,
    pub traits: Vec<String>,
    pub missing_syntax: Option<String>,
    pub missing_checks: Vec<String>,
}

impl Entry {
    /// Ops, then types, attributes and interfaces; each kind sorted by name.
    pub fn all_of(cx: &Context, dialect: Dialect) -> Vec<Self> {
        let spec = dialect.spec();
        let mut descriptions = mlirs::op_descriptions(dialect);
        let ops = dialect.ops().iter().filter_map(|&op| {
            let description = descriptions.remove(op.as_str()).unwrap_or_default();
            Some(Self { description, ..Self::op(cx, dialect, op, op.spec()?) })
        });
        let defs =
            |definitions: &[Definition]| definitions.iter().map(|&definition| Self::def(cx, definition)).collect();
        let interfaces = spec.own_interfaces().map(Self::interface);
        let mut kinds: [Vec<Self>; 4] =
            [ops.collect(), defs(dialect.types()), defs(dialect.attributes()), interfaces.collect()];
        kinds.iter_mut().for_each(|entries| entries.sort_by(|a, b| a.name.cmp(&b.name)));
        kinds.into_iter().flatten().collect()
    }

    pub fn is_complete(&self) -> bool {
        self.missing_syntax.is_none() && self.missing_checks.is_empty()
    }

    fn op(cx: &Context, dialect: Dialect, name: OpName, op: &OpSpec) -> Self {
        let summary = |id| dialect.spec().constraint(id).summary.clone();
        let mut entry = Self {
            kind: "op",
            name: op.name.clone(),
            summary: op.docs.summary.clone(),
            form: match op.syntax {
                OpSyntax::Format(_) => "declarative",
                OpSyntax::Custom => "custom",
                OpSyntax::Generic => "generic",
            },
            format: op.format_text(),
            missing_syntax: mlirs_text::missing_op_syntax(cx, name),
            ..Self::default()
        };
        let has_verifier = cx.op_hook::<OpVerifier>(name).is_some();
        entry.lacks("hasVerifier", op.has_verifier && !has_verifier);
        entry.lacks("hasRegionVerifier", op.has_region_verifier && cx.op_hook::<RegionVerifier>(name).is_none());
        for part in op.parts() {
            entry.parts.push([op.part_name(part).into(), op.part_kind(part), summary(op.part_constraint(part))]);
            entry.check(cx, dialect, op.part_constraint(part));
        }
        for item in &op.traits {
            match item {
                OpTrait::Native(native) => {
                    entry.traits.push(native.to_string());
                    // A verifier in Rust is where the checks of a dialect's own traits go.
                    entry.lacks(&format!("trait {}", native.name), !is_trait_understood(native) && !has_verifier);
                }
                OpTrait::Interface(used) => {
                    entry.traits.push(used.name.clone());
                    entry.lacks(&format!("interface {}", used.name), !is_checked(cx, dialect, name, op, used));
                }
                OpTrait::Predicate(id) => {
                    entry.traits.push(format!("\"{}\"", summary(*id)));
                    entry.check(cx, dialect, *id);
                }
            }
        }
        entry
    }

    fn def(cx: &Context, definition: Definition) -> Self {
        let def = definition.spec();
        let (kind, sigil) = if definition.is_type() { ("type", '!') } else { ("attribute", '#') };
        let parameters = def.parameters.iter().map(|parameter| {
            let kind = if parameter.is_optional { "optional parameter" } else { "parameter" };
            [parameter.name.clone(), kind.into(), parameter.cpp_type.clone()]
        });
        let mut entry = Self {
            kind,
            name: format!("{sigil}{}", def.name),
            summary: def.docs.summary.clone(),
            description: String::new(),
            form: if def.syntax == DefSyntax::Custom { "custom" } else { "declarative" },
            format: def.format_text(),
            parts: parameters.collect(),
            traits: def.implements.clone(),
            missing_syntax: mlirs_text::missing_syntax(definition).filter(|_| definition.dialect().name() != "builtin"),
            missing_checks: Vec::new(),
        };
        let has_verifier =
            definition.hook::<TypeVerifier>().is_some() || definition.hook::<AttributeVerifier>().is_some();
        entry.lacks("genVerifyDecl", def.has_verifier && !has_verifier);
        for id in
            def.parameters.iter().filter_map(|parameter| parameter.constraint).chain(def.predicates.iter().copied())
        {
            entry.check(cx, definition.dialect(), id);
        }
        entry
    }

    pub fn interface(interface: &InterfaceSpec) -> Self {
        let methods = interface.methods.iter().map(|method| {
            let kind = if method.has_default { "provided method" } else { "required method" };
            [method.name.clone(), kind.into(), method.cpp_result.clone()]
        });
        let name = format!("{}::{}", interface.cpp_namespace, interface.name);
        Self {
            kind: "interface",
            name: name.trim_start_matches("::").into(),
            parts: methods.collect(),
            traits: interface.bases.clone(),
            ..Self::default()
        }
    }

    fn lacks(&mut self, what: &str, is_missing: bool) {
        if is_missing && !self.missing_checks.iter().any(|known| known == what) {
            self.missing_checks.push(what.into());
        }
    }

    fn check(&mut self, cx: &Context, dialect: Dialect, id: ConstraintId) {
        for cpp in unknown_parts(cx, dialect, &dialect.spec().constraint(id).predicate) {
            self.lacks(&format!("`{}`", cpp.split_whitespace().collect::<Vec<_>>().join(" ")), true);
        }
    }
}

/// Whether all that MLIR verifies for an interface is verified for this op. A verifier in Rust answers for those
/// that have no Rust trait.
fn is_checked(cx: &Context, dialect: Dialect, name: OpName, op: &OpSpec, used: &InterfaceUse) -> bool {
    match used.name.as_str() {
        "InferTypeOpInterface" => !op.result_rules.is_empty() || cx.op_hook::<TypeInference>(name).is_some(),
        "SymbolUserOpInterface" => cx.has_interface::<dyn SymbolUserOpInterface>(name),
        "CastOpInterface" => cx.has_interface::<dyn CastOpInterface>(name),
        "BranchOpInterface" => cx.has_interface::<dyn BranchOpInterface>(name),
        "RegionBranchOpInterface" => cx.has_interface::<dyn RegionBranchOpInterface>(name),
        other => {
            VERIFIED_INTERFACES.contains(&other)
                || cx.op_hook::<OpVerifier>(name).is_some()
                || cx.op_hook::<RegionVerifier>(name).is_some()
                || !dialect.spec().interfaces.iter().any(|interface| interface.name == other && interface.has_verifier)
        }
    }
}
