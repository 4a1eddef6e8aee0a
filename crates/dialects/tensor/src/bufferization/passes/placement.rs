//! `--buffer-hoisting`, `--buffer-loop-hoisting` and `--promote-buffers-to-stack`.

use mlirs::pass::{EffectKind, PassContext, PassInfo, PassOptions, Rewriter};
use mlirs::{
    Block, Build, Dominance, InsertionPoint, Op, OpId, RegionBranchOpInterface, RegionBranchTerminatorOpInterface,
    Result, Type, TypeKind, Value, element_count,
};

use super::super::bufferizable::{Repetition, model_of};
use super::super::canonicalize::has_effect_on;
use super::super::{DeallocOp, memref};
use super::buffer_flow::BufferFlow;

/// An allocation that reaches more values than this stays as it is, which keeps the passes linear.
const MAX_ALIASES: usize = 1024;

/// The values that the result of `allocation` may reach, unless one of them is freed.
fn unfreed_aliases<'a>(allocation: Op<'a>, flow: &BufferFlow) -> Option<Vec<Value<'a>>> {
    let ids = flow.aliases(allocation.result(0).id(), MAX_ALIASES)?;
    let aliases: Vec<Value<'a>> = ids.into_iter().map(|id| allocation.module().value(id)).collect();
    let is_freed = |&alias: &Value<'a>| {
        alias.users().any(|user| user.is::<DeallocOp>() || has_effect_on(user, EffectKind::Free, alias))
    };
    (!aliases.iter().any(is_freed)).then_some(aliases)
}

/// Whether `op` may run a region twice; `None` if it does not say how it runs them.
fn is_loop(op: Op<'_>) -> Option<bool> {
    if op.name().implements("LoopLikeOpInterface") {
        return Some(true);
    }
    let branches = op.interface::<dyn RegionBranchOpInterface>()?;
    Some(op.regions().any(|region| branches.successor_regions(Some(region)).iter().any(|it| it.region.is_some())))
}

fn is_parallel(op: Op<'_>) -> bool {
    op.name().spec().is_some_and(|spec| spec.native_trait("HasParallelRegion").is_some())
        || model_of(op.context(), op.name()).and_then(|model| model.repetition(op)) == Some(Repetition::Parallel)
}

/// The block that immediately dominates `block`, or else the one around it.
fn step_up<'a>(block: Block<'a>, dominance: &mut Dominance) -> Option<Block<'a>> {
    if block.is_entry() {
        return block.parent()?.block();
    }
    Some(block.module().block(dominance.tree(block.region()?).immediate_dominator(block)?))
}

/// Where `allocation` should go: out of loops, or else up to where all its aliases are in sight.
fn place(allocation: Op<'_>, flow: &BufferFlow, dominance: &mut Dominance, leaves_loops: bool) -> Option<OpId> {
    let home = allocation.block()?;
    let mut common = home;
    for alias in unfreed_aliases(allocation, flow)? {
        for block in alias.block().into_iter().chain(alias.users().filter_map(Op::block)) {
            while common != block && !dominance.block_dominates(common, block) {
                common = step_up(common, dominance)?;
            }
        }
    }
    let is_pinned = |block| allocation.operands().any(|size| size.block() == Some(block));
    let mut chosen = home;
    let mut current = home;
    let mut has_passed_common = false;
    while !is_pinned(current) && (leaves_loops || current != common) {
        has_passed_common |= current == common;
        if current.is_entry() {
            let parent = current.parent()?;
            let may_leave = match is_loop(parent) {
                Some(true) => leaves_loops && has_passed_common && !is_parallel(parent),
                Some(false) => !leaves_loops,
                None => false,
            };
            if !may_leave {
                break;
            }
        }
        let is_choice = current.is_entry() || !leaves_loops;
        current = step_up(current, dominance)?;
        if is_choice {
            chosen = current;
        }
    }
    (chosen != home).then_some(())?;
    Some(allocation.ancestors().find(|outer| outer.block() == Some(chosen)).or(chosen.last_op())?.id())
}

pub(super) fn hoist(cx: &mut PassContext<'_>, leaves_loops: bool) -> Result {
    let (module, root) = cx.edit();
    let flow = BufferFlow::new(module.op(root));
    let moves = |op: &Op<'_>| op.is::<memref::AllocOp>() || leaves_loops && op.is::<memref::AllocaOp>();
    let mut dominance = Dominance::new();
    for allocation in module.op(root).walk().filter(moves).map(OpId::from).collect::<Vec<_>>() {
        if let Some(before) = place(module.op(allocation), &flow, &mut dominance, leaves_loops) {
            module.move_op(allocation, InsertionPoint::Before(before));
        }
    }
    Ok(())
}

pub(super) fn promotion() -> PassInfo {
    let make = |options: &PassOptions<'_>| {
        let max_bytes: u32 = options.value("max-alloc-size-in-bytes")?.unwrap_or(1024);
        let max_rank: usize = options.value("max-rank-of-allocated-memref")?.unwrap_or(1);
        Ok(move |cx: &mut PassContext<'_>| promote(cx, max_bytes, max_rank))
    };
    PassInfo::configurable("promote-buffers-to-stack", "Allocate small buffers on the stack", make)
        .titled("PromoteBuffersToStackPass")
        .on("func.func")
        .option("max-alloc-size-in-bytes", "The largest buffer to promote; 1024 by default")
        .option("max-rank-of-allocated-memref", "The highest rank of one whose sizes are ranks; 1 by default")
}

fn bit_size(ty: Type) -> Option<u64> {
    match ty.kind() {
        TypeKind::Index => Some(64),
        TypeKind::Complex(part) => bit_size(*part)?.checked_mul(2),
        _ => match ty.shape() {
            Some(shape) => bit_size(ty.element_type()?)?.checked_mul(element_count(shape)?.try_into().ok()?),
            None => ty.bit_width().map(u64::from),
        },
    }
}

/// Whether the stack frame that would hold `allocation` outlives its aliases, and would hold it only once.
fn fits_frame(allocation: Op<'_>, flow: &BufferFlow) -> bool {
    let Some(aliases) = unfreed_aliases(allocation, flow) else { return false };
    let mut inner = allocation;
    while let Some(parent) = inner.parent() {
        let leaves = |user: Op<'_>| {
            user.parent().map(OpId::from) == Some(parent.id())
                && user.interface::<dyn RegionBranchTerminatorOpInterface>().is_some()
        };
        let is_frame = parent.name().spec().is_some_and(|spec| spec.native_trait("AutomaticAllocationScope").is_some());
        if is_frame {
            return !aliases.iter().flat_map(|alias| alias.users()).any(leaves);
        }
        if is_loop(parent) != Some(false) {
            break;
        }
        inner = parent;
    }
    false
}

fn promote(cx: &mut PassContext<'_>, max_bytes: u32, max_rank: usize) -> Result {
    let (module, root) = cx.edit();
    let flow = BufferFlow::new(module.op(root));
    let is_small = |op: &memref::AllocOp<'_>| {
        let ty = op.result(0).ty();
        if op.dynamic_sizes().is_empty() {
            return bit_size(ty).is_some_and(|bits| bits <= u64::from(max_bytes) * 8);
        }
        let is_rank = |size: Value<'_>| size.defining_op().is_some_and(|it| it.is::<memref::RankOp>());
        super::super::shape_of(ty).len() <= max_rank && op.operands().all(is_rank)
    };
    let small = module.op(root).walk().of::<memref::AllocOp>().filter(is_small);
    for id in small.filter(|op| fits_frame(**op, &flow)).map(|op| op.id()).collect::<Vec<_>>() {
        let op = module.op(id);
        let ty = op.result(0).ty();
        let [sizes, symbols] = [0, 1].map(|group| op.operand_group(group).ids());
        let alignment = op.attribute("alignment");
        let attributes = op.discardable_attributes();
        let mut rewriter = Rewriter::before(module, id);
        let new = memref::AllocaOp::build(&mut rewriter, ty, &sizes, &symbols);
        rewriter.module_mut().set_attribute(new, "alignment", alignment);
        rewriter.module_mut().set_discardable_attributes(new, attributes);
        let buffer = rewriter.result(new);
        rewriter.replace_op(id, &[buffer]);
    }
    Ok(())
}
