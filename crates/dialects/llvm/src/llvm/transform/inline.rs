//! Inlining `llvm.func`: when it keeps the meaning, and what the copy must lose or gain.

use mlirs::pass::{DialectInliner, InlinedCall, Rewriter};
use mlirs::{Attribute, Context, InsertionPoint, Location, LocationKind, Op, OpId, OpName, Param};

use super::super::{
    BlockTagOp, BrOp, CallIntrinsicOp, CallOp, CoroIdOp, DISubprogramAttr, FuncOp, Linkage, ReturnOp, TailCallKind,
    TargetFeaturesAttr,
};
use super::{alias_scopes, argument_attribute, by_value, stack};

/// A function with one of these in `passthrough` needs a frame, or a floating-point environment, of its own.
const UNINLINABLE: [&str; 6] = ["naked", "noduplicate", "noinline", "presplitcoroutine", "returns_twice", "strictfp"];

/// What the callee has of these in `passthrough`, its code would lose in a caller that lacks it.
const NEEDED_BY_CODE: [&str; 12] = [
    "null_pointer_is_valid",
    "noimplicitfloat",
    "probe-stack",
    "safestack",
    "sanitize_address",
    "sanitize_memory",
    "sanitize_thread",
    "shadowcallstack",
    "speculative_load_hardening",
    "ssp",
    "sspreq",
    "sspstrong",
];

/// The callee may leave each of these out, or have it as the caller does.
const SAME_IF_SET: [&str; 3] = ["garbageCollector", "target_cpu", "vscale_range"];

/// Code means something else under another value of one of these.
const MODES: [&str; 4] = ["denormal_fp_math", "denormal_fp_math_f32", "arm_streaming", "arm_locally_streaming"];

/// The caller's promises, which would come to cover the callee's code.
const PROMISES: [&str; 3] = ["no_infs_fp_math", "no_nans_fp_math", "no_signed_zeros_fp_math"];

/// Each of these does something on entering or leaving the function.
const PROLOGUES: [&str; 3] = ["arm_new_za", "instrument_function_entry", "instrument_function_exit"];

/// Intrinsics that are about the function that calls them.
const FRAME_INTRINSICS: [&str; 7] = [
    "llvm.addressofreturnaddress",
    "llvm.experimental.deoptimize",
    "llvm.frameaddress",
    "llvm.icall.branch.funnel",
    "llvm.localescape",
    "llvm.returnaddress",
    "llvm.sponentry",
];

/// The C library's functions that return twice, whether or not their declarations say so.
const RETURNING_TWICE: [&str; 6] = ["setjmp", "_setjmp", "sigsetjmp", "__sigsetjmp", "vfork", "getcontext"];

pub(super) struct Inliner;

/// Whether `passthrough` has this name, alone or as a key.
fn passes_through(function: Op<'_>, name: &str) -> bool {
    let entries = function.attribute("passthrough").and_then(Attribute::as_array).unwrap_or_default();
    let mut keys = entries.iter().map(|&entry| entry.as_array().and_then(<[_]>::first).map_or(entry, |&key| key));
    keys.any(|key| key.as_bytes() == Some(name.as_bytes()))
}

/// Whether the code of `callee` means the same, and can be compiled, as part of `caller`.
fn are_compatible(caller: Op<'_>, callee: Op<'_>) -> bool {
    let is_same = |name: &&str| caller.attribute(name) == callee.attribute(name);
    let promises = |function: Op<'_>, name: &str| function.attribute(name).and_then(Attribute::as_bool) == Some(true);
    let features = |function: Op<'_>| {
        let features = function.attribute("target_features").and_then(Attribute::downcast::<TargetFeaturesAttr>);
        features.map_or(&[][..], |features| features.features())
    };
    let is_enabled = |feature: &&Attribute| feature.as_bytes().is_some_and(|name| name.starts_with(b"+"));
    !passes_through(caller, "strictfp")
        && MODES.iter().all(is_same)
        && SAME_IF_SET.iter().all(|name| callee.attribute(name).is_none() || is_same(name))
        && PROMISES.iter().all(|name| !promises(caller, name) || promises(callee, name))
        && NEEDED_BY_CODE.iter().all(|name| !passes_through(callee, name) || passes_through(caller, name))
        && (is_same(&"target_features")
            || features(callee).iter().filter(is_enabled).all(|feature| features(caller).contains(feature)))
}

impl DialectInliner for Inliner {
    fn can_inline_call(&self, call: Op<'_>, callable: Op<'_>) -> bool {
        let (Some(call), Some(function)) = (call.downcast::<CallOp>(), callable.downcast::<FuncOp>()) else {
            return false;
        };
        !call.no_inline()
            && call.op_bundle_operands().is_empty()
            && !function.no_inline()
            && !function.signature().var_arg()
            && function.personality().is_none()
            && !UNINLINABLE.iter().any(|name| passes_through(callable, name))
            && PROLOGUES.iter().all(|name| callable.attribute(name).is_none())
            && call.ancestors().find(|op| op.flags().is_function).is_none_or(|caller| are_compatible(caller, callable))
            && (0..function.signature().params().len()).all(|index| by_value::can_pass(*call, callable, index))
    }

    fn can_inline_op(&self, op: Op<'_>) -> bool {
        if let Some(call) = op.downcast::<CallIntrinsicOp>() {
            return !FRAME_INTRINSICS.iter().any(|name| call.intrin().as_bytes().starts_with(name.as_bytes()));
        }
        !op.is::<BlockTagOp>()
            && !op.is::<CoroIdOp>()
            && op.downcast::<CallOp>().is_none_or(|call| call.tail_call_kind() != TailCallKind::MustTail)
    }

    fn can_inline_callers(&self, callable: Op<'_>) -> bool {
        let is_known = callable.symbol_name().is_some_and(|name| RETURNING_TWICE.iter().any(|&known| name == known));
        !is_known && !passes_through(callable, "returns_twice")
    }

    fn copies_argument(&self, callable: Op<'_>, index: usize) -> bool {
        argument_attribute(callable, index, "llvm.byval").is_some()
    }

    fn is_definitive(&self, callable: Op<'_>) -> bool {
        callable
            .downcast::<FuncOp>()
            .is_none_or(|function| !matches!(function.linkage(), Linkage::Weak | Linkage::Linkonce))
    }

    fn is_return(&self, terminator: Op<'_>) -> bool {
        terminator.is::<ReturnOp>()
    }

    fn branch(&self, _cx: &Context) -> Option<OpName> {
        Some(BrOp::op_name())
    }

    fn adapt(&self, rewriter: &mut Rewriter<'_>, inlined: &mut InlinedCall) {
        let has_own_memory = by_value::copy_arguments(rewriter, inlined);
        rewriter.set_insertion_point(InsertionPoint::Before(inlined.call));
        alias_scopes::update(rewriter, inlined);
        clear_tail_calls(rewriter, inlined, has_own_memory);
        relocate_loops(rewriter, inlined);
    }

    fn can_free_stack(&self, _call: Op<'_>, _allocations: &[OpId], _adds_blocks: bool) -> bool {
        true
    }

    fn free_stack(&self, rewriter: &mut Rewriter<'_>, inlined: &InlinedCall, allocations: &[OpId]) {
        stack::move_allocas(rewriter, inlined, allocations);
    }
}

/// `tail` promises that a callee leaves the frame alone, and the frame is now the caller's.
fn clear_tail_calls(rewriter: &mut Rewriter<'_>, inlined: &InlinedCall, has_own_memory: bool) {
    let is_tail = |op: &Op<'_>| op.downcast::<CallOp>().is_some_and(|call| call.tail_call_kind() == TailCallKind::Tail);
    if has_own_memory || !is_tail(&rewriter.op(inlined.call)) {
        let ops = inlined.blocks.iter().flat_map(|&block| rewriter.block(block).ops()).flat_map(Op::walk);
        for call in ops.filter(is_tail).map(OpId::from).collect::<Vec<_>>() {
            CallOp::set_tail_call_kind(rewriter, call, TailCallKind::None);
        }
    }
}

/// Gives the source range of each loop the call as its call site, as the ops have, if the caller has debug info.
fn relocate_loops(rewriter: &mut Rewriter<'_>, inlined: &InlinedCall) {
    let call = rewriter.op(inlined.call);
    let caller = call.ancestors().find(|op| op.is::<FuncOp>()).map(|function| function.location().kind());
    let Some(LocationKind::Fused { metadata: Some(scope), .. }) = caller else { return };
    let relocated = |branch: Op<'_>| {
        let annotation = branch.attribute("loop_annotation").filter(|_| scope.is::<DISubprogramAttr>())?.instance()?;
        let relocate = |&parameter: &Param<'static>| match parameter.as_attribute().map(Location::try_from) {
            Some(Ok(old)) => {
                Param::Attribute(Location::fused(&[Location::call_site(old, call.location())], Some(scope)).into())
            }
            _ => parameter,
        };
        let parameters: Vec<Param<'_>> = annotation.parameters().iter().map(relocate).collect();
        Some((branch.id(), annotation.definition().get_attribute(call.context(), &parameters).ok()?))
    };
    let branches = inlined.blocks.iter().filter_map(|&block| rewriter.block(block).last_op());
    for (branch, annotation) in branches.filter_map(relocated).collect::<Vec<_>>() {
        rewriter.modify(branch, |module| module.set_attribute(branch, "loop_annotation", Some(annotation)));
    }
}
