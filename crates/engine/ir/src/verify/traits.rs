//! Native traits, and inferred result types.

use mlirs_spec::{NativeTrait, OpSpec, Part, TypeRule};
use smallvec::SmallVec;

use super::declared_plan::Plan;
use super::traits_types::TypeTrait;
use crate::eval::{self, unqualified};
use crate::interfaces::TypeInference;
use crate::{Context, Inference, Op, Region, Result, Type, quoted_types};

/// The traits that have nothing to check, or that the verifier knows elsewhere.
const UNCHECKED_HERE: [&str; 28] = [
    "AffineScope",
    "AlwaysSpeculatableImplTrait",
    "AttrSizedOperandSegments",
    "AttrSizedResultSegments",
    "AutomaticAllocationScope",
    "ConstantLike",
    "DeclarationWhenEmpty",
    "HasOnlyGraphRegion",
    "HasParallelRegion",
    "HasRecursiveMemoryEffects",
    "InferShapedTypeOpAdaptor",
    "InferTensorType",
    "InferTypeOpAdaptor",
    "IsCommutative",
    "IsIdempotent",
    "IsInvolution",
    "IsIsolatedFromAbove",
    "MemRefsNormalizable",
    "NoTerminator",
    "RecursivelySpeculatableImplTrait",
    "ReturnLike",
    "SameVariadicOperandSize",
    "SameVariadicResultSize",
    "Scalarizable",
    "SymbolTable",
    "Tensorizable",
    "ValueSemantics",
    "Vectorizable",
];

/// Whether the verifier checks all that a native trait demands.
pub(super) fn is_trait_understood(native: &NativeTrait) -> bool {
    UNCHECKED_HERE.contains(&native.name.as_str()) || Kind::named(&native.name).is_some()
}

#[derive(Clone, Copy)]
enum Kind {
    Types(TypeTrait),
    IsTerminator,
    HasParent,
    SingleBlock,
    NoRegionArguments,
    ImplicitTerminator,
    AtMostOneChildOf,
}

impl Kind {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "IsTerminator" => Self::IsTerminator,
            "HasParent" => Self::HasParent,
            "SingleBlock" => Self::SingleBlock,
            "NoRegionArguments" => Self::NoRegionArguments,
            "SingleBlockImplicitTerminator" => Self::ImplicitTerminator,
            "AtMostOneChildOf" => Self::AtMostOneChildOf,
            _ => Self::Types(TypeTrait::named(name)?),
        })
    }
}

/// A native trait that has something to check.
pub(super) struct Trait {
    kind: Kind,
    /// Ops, by full name; or by C++ class, where the records did not hold them.
    ops: &'static [String],
}

impl Trait {
    pub(super) fn new(native: &'static NativeTrait) -> Option<Self> {
        Some(Self { kind: Kind::named(&native.name)?, ops: &native.arguments })
    }

    pub(super) fn reads_only_types(&self) -> bool {
        matches!(self.kind, Kind::Types(_))
    }

    pub(super) fn reads_only_place(&self) -> bool {
        matches!(self.kind, Kind::IsTerminator | Kind::HasParent)
    }

    pub(super) fn needs_regions(&self) -> bool {
        matches!(self.kind, Kind::ImplicitTerminator | Kind::AtMostOneChildOf)
    }

    #[inline]
    pub(super) fn verify(&self, op: Op<'_>) -> Result {
        match self.kind {
            Kind::Types(kind) => kind.verify(op),
            Kind::IsTerminator if op.block().is_some() && op.next().is_none() => Ok(()),
            Kind::IsTerminator => Err(op.error("must be the last operation in the parent block")),
            Kind::HasParent => self.verify_parent(op),
            Kind::SingleBlock => op.regions().try_for_each(|region| verify_single_block(op, region)),
            Kind::NoRegionArguments => match op.regions().find(|region| !region.arguments().is_empty()) {
                Some(region) if op.regions().len() > 1 => {
                    Err(op.error(format_args!("region #{} should have no arguments", region.index())))
                }
                Some(_) => Err(op.error("region should have no arguments")),
                None => Ok(()),
            },
            Kind::ImplicitTerminator => self.verify_terminators(op),
            Kind::AtMostOneChildOf => self.ops.iter().try_for_each(|wanted| verify_at_most_one(op, wanted)),
        }
    }

    fn allows(&self, op: Op<'_>) -> bool {
        self.ops.iter().any(|wanted| is_op(op, wanted) != Some(false))
    }

    fn op_names(&self, cx: &Context) -> String {
        self.ops.iter().map(|wanted| op_name(cx, wanted)).collect::<Vec<_>>().join(", ")
    }

    fn verify_parent(&self, op: Op<'_>) -> Result {
        if op.parent().is_some_and(|parent| self.allows(parent)) {
            return Ok(());
        }
        let choice = if self.ops.len() == 1 { "" } else { "to be one of " };
        Err(op.error(format_args!("expects parent op {choice}'{}'", self.op_names(op.context()))))
    }

    fn verify_terminators(&self, op: Op<'_>) -> Result {
        let mut terminators = op.regions().filter_map(|region| region.entry_block()?.last_op());
        let Some(found) = terminators.find(|&last| !self.allows(last)) else { return Ok(()) };
        let wanted = self.op_names(op.context());
        Err(op.error(format_args!("expects regions to end with '{wanted}', found '{}'", found.name())).with_note(
            op.location().position(),
            format!("in custom textual format, the absence of terminator implies '{wanted}'"),
        ))
    }
}

/// Whether `op` is the one that a trait's argument names. The class of an op that is not registered is unknown.
fn is_op(op: Op<'_>, wanted: &str) -> Option<bool> {
    if op.name().as_str() == wanted || wanted.contains('.') {
        return Some(op.name().as_str() == wanted);
    }
    let namespace = wanted.rsplit("::").nth(1).filter(|namespace| !matches!(*namespace, "" | "mlir"));
    let Some((dialect, spec)) = op.name().dialect().zip(op.name().spec()) else {
        return namespace.filter(|it| op.context().dialect(&it.to_ascii_lowercase()).is_some()).map(|_| false);
    };
    let home = unqualified(&dialect.spec().cpp_namespace);
    let is_home = |it: &str| it.eq_ignore_ascii_case(home) || it.eq_ignore_ascii_case(dialect.name());
    Some(spec.class_name == unqualified(wanted) && namespace.is_none_or(is_home))
}

/// The name of the op that a trait's argument stands for, if the context has it.
fn op_name<'a>(cx: &Context, wanted: &'a str) -> &'a str {
    let namespace = wanted.rsplit("::").nth(1).filter(|namespace| !matches!(*namespace, "" | "mlir"));
    let dialect = cx.dialect(&namespace.unwrap_or("builtin").to_ascii_lowercase());
    let mut specs = dialect.into_iter().flat_map(|dialect| &dialect.spec().ops);
    specs.find(|spec| spec.class_name == unqualified(wanted)).map_or(wanted, |spec| &spec.name)
}

fn verify_single_block(op: Op<'_>, region: Region<'_>) -> Result {
    match region.entry_block() {
        Some(block) if block.next().is_some() => {
            Err(op.error(format_args!("expects region #{} to have 0 or 1 blocks", region.index())))
        }
        Some(block) if block.is_empty() && !op.flags().needs_no_terminator => {
            Err(op.error("expects a non-empty block"))
        }
        _ => Ok(()),
    }
}

fn verify_at_most_one(op: Op<'_>, wanted: &str) -> Result {
    let mut children = op.regions().flat_map(Region::ops).filter(|&child| is_op(child, wanted) == Some(true));
    let Some(second) = children.nth(1) else { return Ok(()) };
    let message = "failed to verify AtMostOneChildOf trait: the operation contains at least two operations of type";
    Err(op.location().error(format!("{message} {}", second.name())))
}

/// The traits of a registered op that hold before its regions are checked.
#[inline]
pub(super) fn verify_op(op: Op<'_>, plan: &Plan) -> Result {
    plan.traits.iter().try_for_each(|item| item.verify(op))
}

/// The traits that are checked after its regions, and inferred result types.
#[inline]
pub(super) fn verify_after_regions(op: Op<'_>, plan: &Plan) -> Result {
    plan.region_traits.iter().try_for_each(|item| item.verify(op))?;
    match &plan.inferred {
        Inferred::No => Ok(()),
        Inferred::ByRules(rules) if rules.iter().all(|rule| follows(op, rule) != Some(false)) => Ok(()),
        Inferred::ByCpp if op.hook::<TypeInference>().is_none() => Ok(()),
        _ => verify_inferred(op),
    }
}

/// How an op implements `InferTypeOpInterface`.
pub(super) enum Inferred {
    No,
    /// By `SameOperandsAndResultType`, whose inferred types allow less than the trait itself does.
    ByRules(Box<[&'static TypeRule]>),
    /// By C++, for which a hook may stand in.
    ByCpp,
}

impl Inferred {
    pub(super) fn new(spec: &'static OpSpec) -> Self {
        match spec.interface("InferTypeOpInterface") {
            Some(_) => Self::ByCpp,
            None if spec.native_trait("SameOperandsAndResultType").is_some() => {
                Self::ByRules(spec.result_rules.iter().filter(|rule| rule.transform.is_none()).collect())
            }
            // Any other rule repeats a constraint or a predicate trait.
            None => Self::No,
        }
    }
}

fn follows(op: Op<'_>, rule: &TypeRule) -> Option<bool> {
    let wanted = match rule.source {
        Some(Part::Operand(index)) => op.operand_group(index.into()).first()?.ty(),
        Some(Part::Result(index)) => op.results().get(index.into())?.ty(),
        _ => return None,
    };
    Some(op.results().get(rule.target.index())?.ty() == wanted)
}

fn verify_inferred(op: Op<'_>) -> Result {
    let operands: SmallVec<[Type; 8]> = op.operands().types().collect();
    let actual: SmallVec<[Type; 4]> = op.results().types().collect();
    let hook = op.hook::<TypeInference>();
    let mut inferred = Vec::new();
    let error = match eval::infer_result_types(
        Inference::new(op.context(), op.name(), &operands, op.properties()),
        &mut inferred,
    ) {
        Ok(_) if hook.map_or(inferred[..] == actual[..], |hook| (hook.is_compatible)(&inferred, &actual)) => {
            return Ok(());
        }
        Ok(_) => op.error(format_args!(
            "inferred type(s) {} are incompatible with return type(s) of operation {}",
            quoted_types(inferred),
            quoted_types(actual)
        )),
        Err(_) if hook.is_none() => return Ok(()),
        Err(error) => error.at(op.location().position()),
    };
    Err(error.followed_by(op.error("failed to infer returned types")))
}
