//! The function that attaches a dialect's hooks. It names each one, so that a missing one does not compile.

use mlirs_spec::{DefElement, DefSyntax, DialectSpec, InterfaceUse, OpElement, OpSpec, OpSyntax, OpTrait};

use super::def::{self, Def};
use super::layout::{Code, Expr, call};
use super::{Scope, docs, interface};

/// The directives that the engine has itself.
const BUILT_IN_DIRECTIVES: [&str; 1] = ["DynamicIndexList"];

/// A `custom<…>` directive, and the kinds of format that use it.
pub(super) struct Directive {
    pub name: String,
    is_in_ops: bool,
    is_in_defs: bool,
}

pub(super) fn directives(spec: &DialectSpec) -> Vec<Directive> {
    let (mut in_ops, mut in_defs) = (Vec::new(), Vec::new());
    for op in &spec.ops {
        if let OpSyntax::Format(format) = &op.syntax {
            op_directives(&format.elements, &mut in_ops);
        }
    }
    for def in spec.types.iter().chain(&spec.attributes) {
        if let DefSyntax::Format(elements) = &def.syntax {
            def_directives(elements, &mut in_defs);
        }
    }
    in_ops.retain(|name| !BUILT_IN_DIRECTIVES.contains(name) && !mlirs_spec::OverlayDirective::claims(name));
    let names: std::collections::BTreeSet<_> = in_ops.iter().chain(&in_defs).collect();
    let directive = |name: &&str| Directive {
        name: (*name).into(),
        is_in_ops: in_ops.contains(name),
        is_in_defs: in_defs.contains(name),
    };
    names.into_iter().map(directive).collect()
}

fn op_directives<'a>(elements: &'a [OpElement], names: &mut Vec<&'a str>) {
    for element in elements {
        match element {
            OpElement::Custom(directive) => names.push(&directive.name),
            OpElement::Optional(group) => {
                [&group.then, &group.otherwise].into_iter().for_each(|it| op_directives(it, names))
            }
            OpElement::OiList(clauses) => clauses.iter().for_each(|clause| op_directives(&clause.elements, names)),
            _ => {}
        }
    }
}

fn def_directives<'a>(elements: &'a [DefElement], names: &mut Vec<&'a str>) {
    for element in elements {
        match element {
            DefElement::Custom(directive) => names.push(&directive.name),
            DefElement::Optional(group) => {
                [&group.then, &group.otherwise].into_iter().for_each(|it| def_directives(it, names))
            }
            DefElement::Params(members) | DefElement::Struct(members) => def_directives(members, names),
            _ => {}
        }
    }
}

pub(super) fn needs_inference(op: &OpSpec) -> bool {
    let lacks_rules = op.result_rules.is_empty() && !op.results.is_empty();
    op.interface("InferTypeOpInterface").is_some_and(|used| used.declares_methods || lacks_rules)
}

/// Whether a core interface takes Rust, rather than following from the op's `.td`.
fn needs_code(op: &OpSpec, used: &InterfaceUse) -> bool {
    match used.name.as_str() {
        "CallableOpInterface" => used.declares_methods || op.interface("FunctionOpInterface").is_none(),
        "RegionBranchTerminatorOpInterface" => !used.overrides.is_empty() || op.native_trait("ReturnLike").is_none(),
        "OpAsmOpInterface" => used.overrides.iter().any(|method| method.starts_with("getAsm")),
        _ => true,
    }
}

pub(super) fn write(code: &mut Code, scope: &Scope) {
    let mut calls = Vec::new();
    for (directive, marker) in &scope.items.directives {
        code.gap();
        code.line(format!("/// The {} directive.", docs::code_span(&format!("custom<{}>", directive.name))));
        code.line(format!("pub(crate) struct {marker};"));
        let kinds = [("op", directive.is_in_ops), ("param", directive.is_in_defs)];
        for (kind, _) in kinds.into_iter().filter(|&(_, is_used)| is_used) {
            let function = format!("_mlirs::text::AttachDirectives::attach_{kind}_directive::<{marker}>");
            calls.push(call(&function, ["dialect".into(), format!("{:?}", directive.name).into()]));
        }
    }
    if scope.options.requires_hooks {
        def::all(scope).for_each(|def| def_hooks(scope, def, &mut calls));
        (0..scope.spec.ops.len()).for_each(|index| op_hooks(scope, index, &mut calls));
    }
    calls.extend(scope.options.attach.iter().map(|function| call(function, ["dialect".into()])));
    code.gap();
    let parameter = format!("{}dialect: _mlirs::Dialect", if calls.is_empty() { "_" } else { "" });
    code.function("fn _attach", &[parameter], "", |code| calls.iter().for_each(|call| code.statement(call)));
}

/// As `fn` pointers, all hooks of a kind share one copy of the code that attaches them.
fn pointer(hook: String, signature: &str) -> Expr {
    call(&format!("::core::convert::identity::<{signature}>"), [hook.into()])
}

const OP_CHECK: &str = "fn(_mlirs::Op<'_>) -> _mlirs::Result";

fn def_hooks(scope: &Scope, def: Def, calls: &mut Vec<Expr>) {
    let (wrapper, noun) = (def.wrapper, def.noun());
    let handle = if noun == "type" { "_mlirs::Type" } else { "_mlirs::Attribute" };
    let mut add = |function: String, hooks: &[Expr]| {
        let definition = format!("dialect.{noun}s()[{}]", def.index);
        calls.push(call(&function, [definition.into()].iter().chain(hooks).cloned()));
    };
    if def.spec.has_verifier {
        add(
            format!("_mlirs::Definition::attach_{noun}_verifier"),
            &[pointer(
                format!("|it| _mlirs::Verify::verify({wrapper}(it))"),
                &format!("fn({handle}) -> _mlirs::Result"),
            )],
        );
    }
    if def.spec.syntax == DefSyntax::Custom && def.spec.mnemonic.is_some() {
        let parse = format!("|p| Ok(<{wrapper} as _mlirs::text::CustomSyntax>::parse(p)?.0)");
        let print = format!("|it, p| _mlirs::text::CustomSyntax::print({wrapper}(it), p)");
        let parse = pointer(parse, &format!("fn(&mut _mlirs::text::Parser<'_>) -> _mlirs::Result<{handle}>"));
        let print = pointer(print, &format!("fn({handle}, &mut _mlirs::text::Printer<'_>)"));
        add(format!("_mlirs::text::AttachSyntax::attach_{noun}_syntax"), &[parse, print]);
    }
    for path in def.spec.implements.iter().filter_map(|name| interface::trait_path(scope, name)) {
        add(
            format!("_mlirs::Definition::attach_to_{noun}::<dyn {path}>"),
            &[format!("|it| Box::new({wrapper}(it))").into()],
        );
    }
}

fn op_hooks(scope: &Scope, index: usize, calls: &mut Vec<Expr>) {
    let (spec, view) = (&scope.spec.ops[index], &scope.items.ops[index]);
    let mut add = |function: &str, hooks: &[Expr]| {
        calls.push(call(function, [format!("dialect.ops()[{index}]").into()].iter().chain(hooks).cloned()));
    };
    if spec.has_verifier {
        add(
            "_mlirs::OpName::attach_verifier",
            &[pointer(format!("|op| _mlirs::Verify::verify({view}(op))"), OP_CHECK)],
        );
    }
    if spec.has_region_verifier {
        let verify = format!("|op| _mlirs::VerifyRegions::verify_regions({view}(op))");
        add("_mlirs::OpName::attach_region_verifier", &[pointer(verify, OP_CHECK)]);
    }
    if spec.syntax == OpSyntax::Custom {
        let parse = format!("<{view} as _mlirs::text::CustomOpSyntax>::parse");
        let print = format!("|op, p| _mlirs::text::CustomOpSyntax::print({view}(op), p)");
        let parse = pointer(parse, "fn(&mut _mlirs::text::OpParser<'_>, &mut _mlirs::OpState) -> _mlirs::Result");
        let print = pointer(print, "fn(_mlirs::Op<'_>, &mut _mlirs::text::OpPrinter<'_>)");
        add("_mlirs::text::AttachOpSyntax::attach_syntax", &[parse, print]);
    }
    if spec.has_folder {
        let fold = format!("|op, constants| _mlirs::pass::Fold::fold({view}(op), constants)");
        let signature = "fn(_mlirs::Op<'_>, &[Option<_mlirs::Attribute>]) -> Option<_mlirs::pass::Folded>";
        add("_mlirs::pass::AttachFolder::attach_folder", &[pointer(fold, signature)]);
    }
    if spec.has_canonicalizer {
        let patterns = format!("<{view} as _mlirs::pass::Canonicalize>::patterns");
        add("_mlirs::pass::AttachPatterns::attach_patterns", &[pointer(patterns, "fn(&mut _mlirs::pass::Patterns)")]);
    }
    if needs_inference(spec) {
        add(&format!("_mlirs::OpName::attach_type_inference::<{view}>"), &[]);
    }
    for item in &spec.traits {
        let OpTrait::Interface(used) = item else { continue };
        let path = match interface::CORE_INTERFACES.contains(&used.name.as_str()) {
            true => needs_code(spec, used).then(|| format!("_mlirs::{}", used.name)),
            false => interface::trait_path(scope, &used.name).map(String::from),
        };
        if let Some(path) = path {
            let signature = format!("for<'a> fn(_mlirs::Op<'a>) -> Box<dyn {path}<'a> + 'a>");
            let model = pointer(format!("|op| Box::new({view}(op))"), &signature);
            add(&format!("_mlirs::OpName::attach::<dyn {path}>"), &[model]);
        }
    }
}
