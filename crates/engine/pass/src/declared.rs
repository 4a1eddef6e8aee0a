//! What passes ask of every op, worked out once for each kind.

use mlirs_ir::{Context, Hook, Op, OpName};
use mlirs_spec::{Arity, EffectKind, EffectSpec, Part};

use crate::rewrite::Folder;
use crate::{MemoryEffectOpInterface, Speculatability};

pub(crate) struct Declared {
    pub folder: Option<Hook<Folder>>,
    pub effects: Option<&'static [EffectSpec]>,
    pub has_effect_interface: bool,
    pub has_effect_model: bool,
    pub has_recursive_effects: bool,
    /// Whether no op of the kind has an effect, whatever is in it.
    pub is_effect_free: bool,
    /// Whether every op of the kind writes memory.
    pub always_writes: bool,
    pub speculatability: Speculatability,
    pub is_commutative: bool,
    pub is_idempotent: bool,
    pub is_involution: bool,
    pub is_conversion_cast: bool,
    /// Whether it is a cast or a constant, is idempotent, or is an involution.
    pub has_folding_trait: bool,
}

impl Declared {
    fn new(cx: &Context, name: OpName) -> Self {
        let effects = name.spec().and_then(|spec| spec.effects.as_deref());
        let has_effect_model = cx.has_interface::<dyn MemoryEffectOpInterface>(name);
        let has_recursive_effects = name.implements("HasRecursiveMemoryEffects");
        let mut declared = Self {
            folder: cx.op_hook::<Folder>(name).cloned(),
            effects,
            has_effect_interface: name.implements("MemoryEffectOpInterface"),
            has_effect_model,
            has_recursive_effects,
            is_effect_free: effects.is_some_and(<[_]>::is_empty) && !has_effect_model && !has_recursive_effects,
            always_writes: !has_effect_model && effects.is_some_and(|all| all.iter().any(|it| is_sure_write(name, it))),
            speculatability: if name.implements("AlwaysSpeculatableImplTrait") {
                Speculatability::Always
            } else if name.implements("RecursivelySpeculatableImplTrait") {
                Speculatability::Recursive
            } else {
                Speculatability::Never
            },
            is_commutative: name.implements("IsCommutative"),
            is_idempotent: name.implements("IsIdempotent"),
            is_involution: name.implements("IsInvolution"),
            is_conversion_cast: name == mlirs_ir::builtin::conversion_cast_name(),
            has_folding_trait: name.flags().is_cast || name.flags().is_constant,
        };
        declared.has_folding_trait |= declared.is_idempotent || declared.is_involution || declared.is_conversion_cast;
        declared
    }
}

fn is_sure_write(name: OpName, effect: &EffectSpec) -> bool {
    let is_single =
        |index: u16| name.spec().is_some_and(|spec| spec.operands[usize::from(index)].arity == Arity::Single);
    effect.kind == EffectKind::Write
        && effect.target.is_none_or(|part| matches!(part, Part::Operand(index) if is_single(index)))
}

#[inline]
pub(crate) fn declared(op: Op<'_>) -> &Declared {
    op.context().derived_for_op(op.name(), || Declared::new(op.context(), op.name()))
}
