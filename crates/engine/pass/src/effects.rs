//! What an op does to memory, and whether it may run where it otherwise would not. Unknown never licenses a change.

use mlirs_ir::{AsOp, Op, Value};
use mlirs_spec::Part;

use crate::declared::declared;

const DEFAULT_RESOURCE: &str = "DefaultResource";

/// One thing that can be done to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectKind {
    /// Makes memory that nothing else refers to.
    Allocate,
    /// Ends the life of memory.
    Free,
    /// Reads it.
    Read,
    /// Writes it.
    Write,
}

/// One thing that an op does to memory.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Effect<'a> {
    /// What it does.
    pub kind: EffectKind,
    /// The value that stands for the memory; `None` for any memory.
    pub value: Option<Value<'a>>,
    /// The kind of memory, by the name that the `.td` gives it.
    pub resource: &'static str,
}

impl<'a> Effect<'a> {
    /// An effect on the default resource.
    pub fn new(kind: EffectKind, value: Option<Value<'a>>) -> Self {
        Self { kind, value, resource: DEFAULT_RESOURCE }
    }
}

/// An op whose memory effects depend on more than its `.td` says. Attach it with
/// [`OpName::attach`](mlirs_ir::OpName::attach), before any pass meets such an op.
pub trait MemoryEffectOpInterface<'a>: AsOp<'a> {
    /// Reports everything that the op itself does to memory.
    fn effects(&self, report: &mut dyn FnMut(Effect<'a>));
}

mlirs_ir::op_interface!(MemoryEffectOpInterface);

/// Whether an op ends, with no undefined behaviour, whatever its operands turn out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speculatability {
    /// It may not.
    Never,
    /// It does.
    Always,
    /// It does if all ops inside it do.
    Recursive,
}

/// An op whose speculatability depends on more than its `.td` says. Attach it with
/// [`OpName::attach`](mlirs_ir::OpName::attach), before any pass meets such an op.
pub trait ConditionallySpeculatable<'a>: AsOp<'a> {
    /// Whether it may run where it otherwise would not.
    fn speculatability(&self) -> Speculatability;
}

mlirs_ir::op_interface!(ConditionallySpeculatable);

/// Reports the effects of `op` alone, and returns whether they are known.
pub(crate) fn own_effects<'a>(op: Op<'a>, report: &mut dyn FnMut(Effect<'a>)) -> bool {
    let declared = declared(op);
    if declared.has_effect_model
        && let Some(interface) = op.interface::<dyn MemoryEffectOpInterface>()
    {
        interface.effects(report);
        return true;
    }
    let Some(effects) = declared.effects else {
        return declared.has_recursive_effects && !declared.has_effect_interface;
    };
    for effect in effects {
        let kind = match effect.kind {
            mlirs_spec::EffectKind::Allocate => EffectKind::Allocate,
            mlirs_spec::EffectKind::Free => EffectKind::Free,
            mlirs_spec::EffectKind::Read => EffectKind::Read,
            mlirs_spec::EffectKind::Write => EffectKind::Write,
        };
        let mut on = |value| report(Effect { kind, value, resource: &effect.resource });
        match effect.target {
            Some(Part::Operand(group)) => op.operand_group(group.into()).map(Some).for_each(on),
            Some(Part::Result(group)) => op.result_group(group.into()).map(Some).for_each(on),
            _ => on(None),
        }
    }
    true
}

/// Whether `holds` for `op` and for the ops inside it, as far down as `holds` returns `Some(true)`. `None` is a no.
#[inline]
fn holds_throughout<'a>(op: Op<'a>, mut holds: impl FnMut(Op<'a>) -> Option<bool>) -> bool {
    if !op.has_regions() {
        return holds(op).is_some();
    }
    let mut walk = op.walk();
    while let Some(nested) = walk.next() {
        match holds(nested) {
            None => return false,
            Some(false) => walk.skip_content(),
            Some(true) => {}
        }
    }
    true
}

/// Whether every effect of `op`, with those of the ops that it runs, is known and is accepted.
pub(crate) fn all_effects<'a>(op: Op<'a>, mut accepts: impl FnMut(Op<'a>, Effect<'a>) -> bool) -> bool {
    holds_throughout(op, |nested| {
        let mut is_accepted = true;
        let is_known = own_effects(nested, &mut |effect| is_accepted &= accepts(nested, effect));
        (is_known && is_accepted).then(|| nested.has_regions() && declared(nested).has_recursive_effects)
    })
}

/// Everything that `op` does to memory, with what the ops that it runs do; `None` if that is not known.
pub fn effects_of(op: Op<'_>) -> Option<Vec<Effect<'_>>> {
    let mut effects = Vec::new();
    let is_known = all_effects(op, |_, effect| {
        effects.push(effect);
        true
    });
    is_known.then_some(effects)
}

/// Whether `op` is known to leave memory alone, and not to read it.
pub fn is_memory_effect_free(op: Op<'_>) -> bool {
    declared(op).is_effect_free || all_effects(op, |_, _| false)
}

pub(crate) fn own_speculatability(op: Op<'_>) -> Speculatability {
    let attached = op.interface::<dyn ConditionallySpeculatable>().map(|op| op.speculatability());
    attached.unwrap_or_else(|| declared(op).speculatability)
}

/// Whether `op` is known to end with no undefined behaviour.
pub fn is_speculatable(op: Op<'_>) -> bool {
    holds_throughout(op, |nested| match own_speculatability(nested) {
        Speculatability::Never => None,
        speculatability => Some(speculatability == Speculatability::Recursive),
    })
}

/// Whether `op` is speculatable and has no memory effect, so that it may move anywhere.
pub fn is_pure(op: Op<'_>) -> bool {
    is_speculatable(op) && is_memory_effect_free(op)
}

/// Whether `op` could be erased if nothing used its results: it only reads, or allocates what it returns.
pub fn is_removable(op: Op<'_>) -> bool {
    let flags = op.flags();
    if flags.is_terminator || flags.is_symbol {
        return false;
    }
    let declared = declared(op);
    if declared.is_effect_free || declared.always_writes {
        return declared.is_effect_free;
    }
    all_effects(op, |owner, effect| effect.kind == EffectKind::Read || is_on_own_allocation(owner, effect))
}

/// Whether an effect of `op` is on memory that it allocates and returns.
pub(crate) fn is_on_own_allocation(op: Op<'_>, effect: Effect<'_>) -> bool {
    let Some(value) = effect.value.filter(|value| value.defining_op().map(Op::id) == Some(op.id())) else {
        return false;
    };
    let mut is_allocated = false;
    own_effects(op, &mut |effect| {
        is_allocated |= effect.kind == EffectKind::Allocate && effect.value.map(Value::id) == Some(value.id());
    });
    is_allocated
}

/// Whether `op` is unused and [removable](is_removable).
#[inline]
pub fn is_trivially_dead(op: Op<'_>) -> bool {
    !op.is_used() && is_removable(op)
}
