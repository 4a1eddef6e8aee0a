//! What there is to say of one dialect, op, type, attribute, enum or interface.

use mlirs::patterns::PatternInfo;
use mlirs_ir::eval::{missing_definition_checks, missing_op_checks, unknown_parts};
use mlirs_ir::{Context, Definition, Dialect, OpName, Position};
use mlirs_spec::{DefSyntax, DialectSpec, EnumSpec, Expr, InterfaceSpec, OpSpec, OpSyntax, OpTrait, Origin};

use super::hints;

#[derive(Default)]
pub struct Entry {
    /// `dialect`, `op`, `type`, `attribute`, `enum`, `interface` or `pattern`.
    pub kind: &'static str,
    /// With `!` or `#` for a type or attribute.
    pub name: String,
    pub summary: String,
    /// Markdown; only ops have one.
    pub description: String,
    /// Where its `def` is.
    pub origin: Option<Position>,
    /// `declarative`, `custom` or `generic`; empty for what has no syntax and no checks of its own.
    pub form: &'static str,
    pub format: Option<String>,
    /// The name, kind and constraint of each part, parameter or method.
    pub parts: Vec<[String; 3]>,
    pub traits: Vec<String>,
    pub missing_syntax: Option<String>,
    pub missing_checks: Vec<String>,
    /// Each name in the missing checks that may be a slip, and the known one that it is nearest to.
    pub misspelt: Vec<[String; 2]>,
    /// What a pattern lacks to run.
    pub needs: Vec<String>,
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
        let interfaces = spec.own_interfaces().map(|it| Self::interface(it, spec.file_of(it.origin)));
        let mut kinds: [Vec<Self>; 4] =
            [ops.collect(), defs(dialect.types()), defs(dialect.attributes()), interfaces.collect()];
        kinds.iter_mut().for_each(|entries| entries.sort_by(|a, b| a.name.cmp(&b.name)));
        kinds.into_iter().flatten().collect()
    }

    /// The dialect itself, then the enums that it declares or uses.
    pub fn declarations_of(dialect: Dialect) -> Vec<Self> {
        let spec = dialect.spec();
        let itself = Self {
            kind: "dialect",
            name: spec.name.clone(),
            summary: spec.docs.summary.clone(),
            origin: position(spec, spec.origin),
            ..Self::default()
        };
        std::iter::once(itself).chain(spec.enums.iter().map(|it| Self::enumeration(spec, it))).collect()
    }

    pub fn is_complete(&self) -> bool {
        self.missing_syntax.is_none() && self.missing_checks.is_empty() && self.needs.is_empty()
    }

    fn op(cx: &Context, dialect: Dialect, name: OpName, op: &OpSpec) -> Self {
        let summary = |id| dialect.spec().constraint(id).summary.clone();
        let mut entry = Self {
            kind: "op",
            name: op.name.clone(),
            summary: op.docs.summary.clone(),
            origin: position(dialect.spec(), op.origin),
            form: match op.syntax {
                OpSyntax::Format(_) => "declarative",
                OpSyntax::Custom => "custom",
                OpSyntax::Generic => "generic",
            },
            format: op.format_text(),
            missing_syntax: mlirs_text::missing_op_syntax(cx, name),
            missing_checks: missing_op_checks(cx, name),
            ..Self::default()
        };
        let predicate = |id| &dialect.spec().constraint(id).predicate;
        for part in op.parts() {
            entry.parts.push([op.part_name(part).into(), op.part_kind(part), summary(op.part_constraint(part))]);
            entry.check(cx, dialect, Some(op), predicate(op.part_constraint(part)));
        }
        for item in &op.traits {
            match item {
                OpTrait::Native(native) => entry.traits.push(native.to_string()),
                OpTrait::Interface(used) => entry.traits.push(used.name.clone()),
                OpTrait::Predicate(id) => {
                    entry.traits.push(format!("\"{}\"", summary(*id)));
                    entry.check(cx, dialect, Some(op), predicate(*id));
                }
            }
        }
        if let Some(is_graph) = &op.is_graph_region {
            entry.check(cx, dialect, Some(op), is_graph);
        }
        entry
    }

    fn def(cx: &Context, definition: Definition) -> Self {
        let (def, dialect) = (definition.spec(), definition.dialect());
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
            origin: position(dialect.spec(), def.origin),
            form: if def.syntax == DefSyntax::Custom { "custom" } else { "declarative" },
            format: def.format_text(),
            parts: parameters.collect(),
            traits: def.implements.clone(),
            missing_syntax: mlirs_text::missing_syntax(definition).filter(|_| definition.dialect().name() != "builtin"),
            missing_checks: missing_definition_checks(definition),
            misspelt: Vec::new(),
            needs: Vec::new(),
        };
        for id in
            def.parameters.iter().filter_map(|parameter| parameter.constraint).chain(def.predicates.iter().copied())
        {
            entry.check(cx, dialect, None, &dialect.spec().constraint(id).predicate);
        }
        entry
    }

    fn enumeration(dialect: &DialectSpec, spec: &EnumSpec) -> Self {
        let cases = spec.cases.iter().map(|case| [case.text.clone(), "case".into(), case.value.to_string()]);
        Self {
            kind: "enum",
            name: format!("{}::{}", spec.cpp_namespace, spec.name).trim_start_matches("::").into(),
            summary: spec.summary.clone(),
            origin: position(dialect, spec.origin),
            parts: cases.collect(),
            ..Self::default()
        }
    }

    pub fn interface(interface: &InterfaceSpec, file: &str) -> Self {
        let methods = interface.methods.iter().map(|method| {
            let kind = if method.has_default { "provided method" } else { "required method" };
            [method.name.clone(), kind.into(), method.cpp_result.clone()]
        });
        let name = format!("{}::{}", interface.cpp_namespace, interface.name);
        Self {
            kind: "interface",
            name: name.trim_start_matches("::").into(),
            origin: Some(Position::new(file, interface.origin.line, interface.origin.column)),
            parts: methods.collect(),
            traits: interface.bases.clone(),
            ..Self::default()
        }
    }

    pub fn pattern(info: PatternInfo) -> Self {
        Self {
            kind: "pattern",
            summary: format!("on {}, benefit {}", info.root.as_deref().unwrap_or("any op"), info.benefit),
            name: info.name,
            origin: Some(info.position),
            needs: info.needs,
            ..Self::default()
        }
    }

    fn check(&mut self, cx: &Context, dialect: Dialect, op: Option<&OpSpec>, predicate: &Expr) {
        for cpp in unknown_parts(cx, dialect, predicate) {
            let quoted = format!("`{cpp}`");
            if !self.missing_checks.contains(&quoted) {
                self.missing_checks.push(quoted);
                self.misspelt.extend(hints::misspelt(&cpp, dialect.spec(), op));
            }
        }
    }
}

fn position(dialect: &DialectSpec, origin: Origin) -> Option<Position> {
    (origin.line > 0).then(|| Position::new(dialect.file_of(origin), origin.line, origin.column))
}
