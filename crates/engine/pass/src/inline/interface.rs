//! What the inliner asks of a dialect.

use mlirs_ir::{Attached, BlockId, Context, Dialect, Op, OpId, OpName, Region, SymbolTableCollection, Type, ValueId};

use crate::Rewriter;

/// A callee's body that has been copied next to its call, and is about to replace it.
#[derive(Debug)]
#[non_exhaustive]
pub struct InlinedCall {
    /// The call.
    pub call: OpId,
    /// The callee. Its own body is still there.
    pub callable: OpId,
    /// The copy. Its first block still has its arguments, and its returns are still there.
    pub blocks: Vec<BlockId>,
    /// The values that will replace those arguments.
    pub arguments: Vec<ValueId>,
    /// The returns of the copy.
    pub returns: Vec<OpId>,
    /// For looking symbols up in constant time.
    pub symbols: SymbolTableCollection,
}

/// Lets `--inline` work on a dialect. The defaults allow everything but allocating on the stack, so an empty `impl`
/// serves a simple one.
///
/// Of a dialect that has none, only ops whose memory effects are known can be inlined.
pub trait DialectInliner: Send + Sync + 'static {
    /// Whether a call of this dialect may be replaced by the body of `callable`.
    fn can_inline_call(&self, _call: Op<'_>, _callable: Op<'_>) -> bool {
        true
    }

    /// Whether an op of this dialect may be copied into another callable.
    fn can_inline_op(&self, _op: Op<'_>) -> bool {
        true
    }

    /// Whether a region of one of this dialect's ops may take inlined ops, and with them more blocks.
    fn can_inline_into(&self, _region: Region<'_>, _adds_blocks: bool) -> bool {
        true
    }

    /// Whether `body` would still be valid in the place of `call`. It is asked of the dialect of the op around the call,
    /// and of each dialect in `body`.
    fn can_inline_at(&self, _call: Op<'_>, _body: Region<'_>) -> bool {
        true
    }

    /// Whether the body of a callable of this dialect is sure to be the one that runs, whatever it is linked with.
    fn is_definitive(&self, _callable: Op<'_>) -> bool {
        true
    }

    /// Whether a function that calls this dialect's `callable` may be inlined. One that calls `setjmp` may not.
    fn can_inline_callers(&self, _callable: Op<'_>) -> bool {
        true
    }

    /// Whether an argument of this dialect's `callable` is the address of a copy of what the call's operand points to.
    fn copies_argument(&self, _callable: Op<'_>, _index: usize) -> bool {
        false
    }

    /// Whether a terminator of this dialect, directly in a callable's body, returns its operands to the caller.
    fn is_return(&self, terminator: Op<'_>) -> bool {
        terminator.successors().len() == 0
    }

    /// The unconditional branch that takes the place of this dialect's return. Without one, only a callee of one block
    /// can be inlined.
    fn branch(&self, _cx: &Context) -> Option<OpName> {
        None
    }

    /// The op, of one operand and one result, that casts where a call of this dialect and its callee differ in a type.
    fn cast(&self, _cx: &Context, _from: Type, _to: Type) -> Option<OpName> {
        None
    }

    /// Adapts the copied body of a callable of this dialect. The rewriter is before the call, with its location.
    fn adapt(&self, _rewriter: &mut Rewriter<'_>, _inlined: &mut InlinedCall) {}

    /// Whether [`free_stack`](Self::free_stack) would work at `call`, for these ops of this dialect in its callee.
    fn can_free_stack(&self, _call: Op<'_>, _allocations: &[OpId], _adds_blocks: bool) -> bool {
        false
    }

    /// Keeps the stack from growing with each run of the copy, whose `allocations` no return will free any more.
    fn free_stack(&self, _rewriter: &mut Rewriter<'_>, _inlined: &InlinedCall, _allocations: &[OpId]) {}
}

/// The inliner of a dialect that needs only the defaults.
#[derive(Clone, Copy, Debug, Default)]
pub struct AlwaysInline;

impl DialectInliner for AlwaysInline {}

mlirs_ir::hook_kind! {
    pub(crate) Inliner("inliner") = dyn DialectInliner;
}

/// Opens a dialect to `--inline`.
pub trait AttachInliner {
    /// It follows the rules of [`Dialect::attach_hook`].
    fn attach_inliner(self, inliner: impl DialectInliner) -> bool;
}

impl AttachInliner for Dialect {
    #[track_caller]
    fn attach_inliner(self, inliner: impl DialectInliner) -> bool {
        self.attach_hook::<Inliner>(Attached::new(inliner))
    }
}

pub(crate) fn inliner_of(op: Op<'_>) -> Option<&dyn DialectInliner> {
    let attached = op.dialect_hook::<Inliner>().map(|hook| &***hook);
    attached.or_else(|| crate::builtin::is_cast(op).then_some(&AlwaysInline as &dyn DialectInliner))
}

pub(crate) fn is_definitive(callable: Op<'_>) -> bool {
    inliner_of(callable).is_none_or(|inliner| inliner.is_definitive(callable))
}
