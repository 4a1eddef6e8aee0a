//! What the verifier lets pass because only C++ could check it.

use std::sync::Arc;

use hashbrown::HashSet;
use mlirs_spec::{InterfaceUse, OpSpec, OpTrait};

use super::declared_plan::{Plan, ValuesPlan};
use super::memo::Signature;
use super::traits::is_trait_understood;
use crate::eval::{self, Check};
use crate::interfaces::{
    AttributeVerifier, DiscardableVerifier, OpVerifier, RegionVerifier, TypeInference, TypeVerifier,
};
use crate::{
    AttrKind, BranchOpInterface, CastOpInterface, Child, Context, Definition, Diagnostic, Dialect, Fingerprint,
    Instance, Module, Name, Op, OpId, OpName, Position, Region, RegionBranchOpInterface, SymbolUserOpInterface,
    TypeKind, Values,
};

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

/// A kind of op, type or attribute that a module holds, and that [`Module::verify`] could not check in full.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unchecked {
    /// The dialect whose check could not run.
    pub dialect: String,
    /// `demo.add` for an op, `!demo.ring` for a type, `#demo.mode` for an attribute, `{demo.flag}` for a discardable
    /// attribute.
    pub name: String,
    /// The first op that it was met in.
    pub op: OpId,
    /// Where that op is.
    pub position: Option<Position>,
    /// What could not run, such as `hasVerifier`, or C++ between backquotes.
    pub missing: Vec<String>,
}

impl Unchecked {
    /// An error that says so, for a caller that accepts only what is known to be valid.
    pub fn to_error(&self) -> Diagnostic {
        let message = format!("'{}' was not checked: only C++ has {}", self.name, self.missing.join(", "));
        Diagnostic::error(message).at(self.position.clone())
    }
}

impl Module {
    /// What [`verify`](Self::verify) let pass in this valid module because only C++ could check it: each kind once, in
    /// the order of the text. The ops of dialects that the context does not have are not among them.
    ///
    /// ```
    /// # use mlirs::{Context, DialectLoader, Module, ReadModule};
    /// let td = r#"include "mlir/IR/OpBase.td"
    ///             def Toy : Dialect { let name = "toy"; }
    ///             def FussyOp : Op<Toy, "fussy"> { let hasVerifier = 1; }"#;
    /// let cx = DialectLoader::new().text("Toy.td", td).load(Context::builder())?.into_builder().build();
    /// let unchecked = Module::parse(&cx, r#""toy.fussy"() : () -> ()"#)?.unchecked();
    /// assert_eq!((unchecked[0].name.as_str(), unchecked[0].missing[0].as_str()), ("toy.fussy", "hasVerifier"));
    /// # Ok::<(), mlirs::Diagnostic>(())
    /// ```
    pub fn unchecked(&self) -> Vec<Unchecked> {
        let mut search = Search::default();
        self.walk().for_each(|op| search.visit(op));
        search.found
    }
}

#[derive(Default)]
struct Search {
    found: Vec<Unchecked>,
    reported: HashSet<String>,
    reported_ops: HashSet<OpName>,
    met_ops: HashSet<OpName>,
    key: Fingerprint,
    signatures: HashSet<Signature>,
    parts: HashSet<Child>,
    attribute_names: HashSet<Name>,
}

impl Search {
    fn visit(&mut self, op: Op<'_>) {
        let is_new = self.signatures.insert(Signature::of(self.key, op));
        let name = op.name();
        if let (Some(plan), Some(dialect)) = (op.context().verifier_plan(name), name.dialect())
            && (is_new || !plan.reads_only_signature)
            && !self.reported_ops.contains(&name)
        {
            let mut missing =
                if self.met_ops.insert(name) { missing_op_checks(op.context(), name) } else { Vec::new() };
            missing.extend(undecided(op, plan).into_iter().flat_map(|check| check.gaps(op.context())));
            if op.regions().any(|it| !it.is_empty() && eval::is_graph_region(op, it.index()).is_none()) {
                missing.push("getRegionKind".to_owned());
            }
            if !missing.is_empty() {
                self.reported_ops.insert(name);
                self.report(op, dialect, name.to_string(), missing);
            }
        }
        if is_new {
            op.discardable_attributes().entries().iter().for_each(|entry| self.discardable(op, entry.name));
            op.shell().values().for_each(|value| self.part(op, Child::Attribute(value)));
            op.results().types().for_each(|ty| self.part(op, Child::Type(ty)));
        }
        for block in op.regions().flat_map(Region::blocks) {
            block.arguments().types().for_each(|ty| self.part(op, Child::Type(ty)));
        }
    }

    fn report(&mut self, op: Op<'_>, dialect: Dialect, name: String, mut missing: Vec<String>) {
        if !missing.is_empty() && self.reported.insert(name.clone()) {
            let mut seen = HashSet::new();
            missing.retain(|gap| seen.insert(gap.clone()));
            let position = op.location().position();
            self.found.push(Unchecked { dialect: dialect.name().to_owned(), name, op: op.id(), position, missing });
        }
    }

    fn discardable(&mut self, op: Op<'_>, name: Name) {
        if self.attribute_names.insert(name)
            && let Some(dialect) = name.as_str().split_once('.').and_then(|(prefix, _)| op.context().dialect(prefix))
            && dialect.spec().has_attribute_verifier
            && op.context().dialect_hook::<DiscardableVerifier>(dialect).is_none()
        {
            self.report(op, dialect, format!("{{{name}}}"), vec!["hasOperationAttrVerify".to_owned()]);
        }
    }

    /// Looks at a type or attribute, and at all that it holds.
    fn part(&mut self, op: Op<'_>, root: Child) {
        let mut pending = Vec::new();
        let mut next = Some(root);
        while let Some(part) = next {
            if self.parts.insert(part) {
                match part {
                    Child::Type(ty) => {
                        ty.kind().for_each_child(&mut |child| pending.push(child));
                        match *ty.kind() {
                            TypeKind::Dialect(instance) => self.instance(op, part, instance),
                            TypeKind::Opaque { dialect, data, .. } => self.undeclared(op, '!', dialect, data),
                            _ => {}
                        }
                    }
                    Child::Attribute(attribute) => {
                        attribute.kind().for_each_child(&mut |child| pending.push(child));
                        match *attribute.kind() {
                            AttrKind::Dialect(instance) => self.instance(op, part, instance),
                            AttrKind::Opaque { dialect, data, .. } => self.undeclared(op, '#', dialect, data),
                            _ => {}
                        }
                    }
                    Child::Location(_) => {}
                }
            }
            next = pending.pop();
        }
    }

    fn instance(&mut self, op: Op<'_>, whole: Child, instance: Instance<'_>) {
        let (cx, definition) = (op.context(), instance.definition());
        let mut missing = missing_definition_checks(definition);
        match instance.verbatim() {
            Some(text) if text.as_bytes().is_empty() && definition.spec().parameters.is_empty() => {}
            Some(_) => missing.push("its syntax".to_owned()),
            None => missing.extend(undecided_of(cx, whole, instance).into_iter().flat_map(|check| check.gaps(cx))),
        }
        if !missing.is_empty() {
            let sigil = if definition.is_type() { '!' } else { '#' };
            self.report(op, definition.dialect(), format!("{sigil}{definition}"), missing);
        }
    }

    /// A type or attribute that a dialect parses by hand, and that its `.td` does not declare.
    fn undeclared(&mut self, op: Op<'_>, sigil: char, dialect: Name, text: Name) {
        let cx = op.context();
        let Some(dialect) = cx.dialect(dialect.as_str()) else { return };
        if dialect.spec().is_partial && cx.allows_unregistered_dialects() {
            return;
        }
        let mnemonic = text.as_str().split(|letter: char| !letter.is_alphanumeric() && letter != '_').next();
        let name = format!("{sigil}{dialect}.{}", mnemonic.unwrap_or_default());
        self.report(op, dialect, name, vec!["its syntax".to_owned()]);
    }
}

/// The constraints of an op that are neither true nor false of it.
fn undecided<'a, 'p>(op: Op<'a>, plan: &'p Plan) -> Vec<&'p Arc<Check>> {
    let cx = op.context();
    let mut checks = Vec::new();
    for &(slot, ref check) in &plan.properties {
        if op.properties()[slot].is_some_and(|value| check.of_attribute(cx, value, Some(op)).is_none()) {
            checks.push(check);
        }
    }
    let mut add_values = |values: &'p ValuesPlan, group: fn(Op<'a>, usize) -> Values<'a>| {
        for (position, (_, check)) in values.groups.iter().enumerate() {
            if group(op, position).types().any(|ty| check.of_type(cx, ty, Some(op)).is_none()) {
                checks.push(check);
            }
        }
    };
    add_values(&plan.operands, Op::operand_group);
    add_values(&plan.results, Op::result_group);
    checks.extend(plan.predicates.iter().filter(|it| it.of_op(op).is_none()).map(|it| &it.check));
    let most = |is_variadic: bool| if is_variadic { usize::MAX } else { 1 };
    for &(first, spec, ref check) in &plan.regions.constrained {
        if op.regions().skip(first).take(most(spec.is_variadic)).any(|it| check.of_region(it, op).is_none()) {
            checks.push(check);
        }
    }
    for &(first, spec, ref check) in &plan.successors.constrained {
        if op.successors().skip(first).take(most(spec.is_variadic)).any(|it| check.of_successor(it, op).is_none()) {
            checks.push(check);
        }
    }
    checks
}

/// The constraints of a type or attribute that are neither true nor false of it.
fn undecided_of<'a>(cx: &'a Context, whole: Child, instance: Instance<'_>) -> Vec<&'a Arc<Check>> {
    let definition = instance.definition();
    let mut checks = Vec::new();
    for (spec, value) in definition.spec().parameters.iter().zip(instance.parameters()) {
        let Some(id) = spec.constraint else { continue };
        let check = Check::of(cx, definition.dialect(), id);
        value.for_each_child(&mut |child| checks.extend(check.of_child(cx, child).is_none().then_some(check)));
    }
    let predicates = definition.spec().predicates.iter().map(|&id| Check::of(cx, definition.dialect(), id));
    checks.extend(predicates.filter(|check| check.of_child(cx, whole).is_none()));
    checks
}

/// The verifiers, traits and interfaces of an op whose checks only C++ has. Constraints are not among them.
pub fn missing_op_checks(cx: &Context, name: OpName) -> Vec<String> {
    let (Some(dialect), Some(spec)) = (name.dialect(), name.spec()) else { return Vec::new() };
    let has_verifier = cx.op_hook::<OpVerifier>(name).is_some();
    let mut missing = Vec::new();
    if spec.has_verifier && !has_verifier {
        missing.push("hasVerifier".to_owned());
    }
    if spec.has_region_verifier && cx.op_hook::<RegionVerifier>(name).is_none() {
        missing.push("hasRegionVerifier".to_owned());
    }
    for item in &spec.traits {
        match item {
            // A verifier in Rust is where the checks of a dialect's own traits go.
            OpTrait::Native(native) if !is_trait_understood(native) && !has_verifier => {
                missing.push(format!("trait {}", native.name));
            }
            OpTrait::Interface(used) if !is_checked(cx, dialect, name, spec, used) => {
                missing.push(format!("interface {}", used.name));
            }
            _ => {}
        }
    }
    missing
}

/// The verifier of a type or attribute, if only C++ has it.
pub fn missing_definition_checks(definition: Definition) -> Vec<String> {
    let has_hook = definition.hook::<TypeVerifier>().is_some() || definition.hook::<AttributeVerifier>().is_some();
    if definition.spec().has_verifier && !has_hook { vec!["genVerifyDecl".to_owned()] } else { Vec::new() }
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
