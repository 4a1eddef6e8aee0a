//! What is to be checked of one kind of op, worked out once from its spec.

use std::sync::Arc;

use mlirs_spec::{Arity, ChildSpec, OpSpec, OpTrait, ValueSpec};

use super::traits::{Inferred, Trait};
use crate::eval::{Check, OpCheck};
use crate::{Context, Dialect, OpName};

/// How many operands, results, regions or successors an op may have.
#[derive(Clone, Copy)]
pub(super) struct Count {
    pub(super) least: usize,
    pub(super) is_exact: bool,
}

impl Count {
    fn of(is_single: impl ExactSizeIterator<Item = bool>) -> Self {
        let groups = is_single.len();
        let least = is_single.filter(|&is_single| is_single).count();
        Self { least, is_exact: least == groups }
    }

    #[inline]
    pub(super) fn allows(self, count: usize) -> bool {
        count == self.least || count > self.least && !self.is_exact
    }
}

/// The operands of an op, or its results.
pub(super) struct ValuesPlan {
    /// `operand` or `result`.
    pub(super) noun: &'static str,
    pub(super) count: Count,
    pub(super) groups: Box<[(&'static ValueSpec, Arc<Check>)]>,
    /// The property that holds the size of each group.
    pub(super) segments_slot: Option<usize>,
}

/// The regions of an op, or its successors.
pub(super) struct ChildrenPlan {
    pub(super) count: Count,
    /// Those with a constraint, by position.
    pub(super) constrained: Box<[(usize, &'static ChildSpec, Arc<Check>)]>,
}

pub(crate) struct Plan {
    pub(super) spec: &'static OpSpec,
    pub(super) operands: ValuesPlan,
    pub(super) results: ValuesPlan,
    pub(super) regions: ChildrenPlan,
    pub(super) successors: ChildrenPlan,
    /// The slots that must be set, in the order of their names.
    pub(super) required: Box<[usize]>,
    /// The slots that have a constraint; native properties come first.
    pub(super) properties: Box<[(usize, Arc<Check>)]>,
    pub(super) predicates: Box<[OpCheck]>,
    /// Native traits, by when they are checked: before the constraints, after them, and after the regions.
    pub(super) structural_traits: Box<[Trait]>,
    pub(super) traits: Box<[Trait]>,
    pub(super) region_traits: Box<[Trait]>,
    pub(super) inferred: Inferred,
    /// Whether an op's [signature](super::memo::Signature) decides all of these checks.
    pub(super) reads_only_signature: bool,
    /// Whether they ask where the op stands, or about its successors.
    pub(super) reads_place: bool,
}

impl Plan {
    pub(crate) fn new(cx: &Context, name: OpName, dialect: Dialect, spec: &'static OpSpec) -> Self {
        let check = |id| Check::of(cx, dialect, id).clone();
        let values = |noun, groups: &'static [ValueSpec], segments_slot| ValuesPlan {
            noun,
            count: Count::of(groups.iter().map(|group| group.arity == Arity::Single)),
            groups: groups.iter().map(|group| (group, check(group.constraint))).collect(),
            segments_slot,
        };
        let children = |children: &'static [ChildSpec]| ChildrenPlan {
            count: Count::of(children.iter().map(|child| !child.is_variadic)),
            constrained: (children.iter().enumerate())
                .map(|(index, child)| (index, child, check(child.constraint)))
                .filter(|(.., check)| !check.is_trivial())
                .collect(),
        };
        let segments = [name.operand_segments_slot(), name.result_segments_slot()];
        let is_plain = |slot: &usize| !segments.contains(&Some(*slot));
        let is_required = |slot: &usize| {
            let property = &spec.properties[*slot];
            !property.is_optional && property.default.is_none() && property.native.is_none()
        };
        let mut properties: Vec<_> = (0..spec.properties.len())
            .filter(is_plain)
            .map(|slot| (slot, check(spec.properties[slot].constraint)))
            .collect();
        properties.retain(|(_, check)| !check.is_trivial());
        properties.sort_by_key(|&(slot, _)| spec.properties[slot].native.is_none());

        let (mut predicates, mut traits) = (Vec::new(), [Vec::new(), Vec::new(), Vec::new()]);
        for item in &spec.traits {
            match item {
                OpTrait::Predicate(id) => predicates.push(OpCheck::new(check(*id), spec)),
                OpTrait::Native(native) => {
                    if let Some(known) = Trait::new(native) {
                        traits[if known.needs_regions() { 2 } else { usize::from(!native.is_structural) }].push(known);
                    }
                }
                OpTrait::Interface(_) => {}
            }
        }
        let mut values_and_properties =
            (spec.operands.iter().chain(&spec.results).map(|group| check(group.constraint)))
                .chain(properties.iter().map(|(_, check)| check.clone()));
        let flags = name.flags();
        let reads_only_signature = spec.regions.is_empty()
            && !(flags.is_symbol || flags.is_symbol_table || flags.is_function || flags.is_region_branch)
            && values_and_properties.all(|check| check.is_pure())
            && predicates.iter().all(OpCheck::reads_only_signature)
            && traits.iter().flatten().all(|item| item.reads_only_types() || item.reads_only_place())
            && (spec.successors.iter()).all(|successor| check(successor.constraint).is_trivial());
        let reads_place = !spec.successors.is_empty() || traits.iter().flatten().any(Trait::reads_only_place);
        let [structural_traits, traits, region_traits] = traits.map(Vec::into_boxed_slice);
        Self {
            spec,
            operands: values("operand", &spec.operands, segments[0]),
            results: values("result", &spec.results, segments[1]),
            regions: children(&spec.regions),
            successors: children(&spec.successors),
            required: name.sorted_properties().iter().copied().filter(is_plain).filter(is_required).collect(),
            properties: properties.into(),
            predicates: predicates.into(),
            structural_traits,
            traits,
            region_traits,
            inferred: Inferred::new(spec),
            reads_only_signature,
            reads_place,
        }
    }
}
