//! The folds and canonicalisation patterns of `bufferization`. Those for `dealloc` have a file of their own.

pub(super) mod dealloc;

use mlirs::pass::{AttachPatterns, EffectKind, Folded, Rewriter, effects_of};
use mlirs::{Build, DYNAMIC, Dialect, Op, OpId, OpState, Value};

use super::*;
use mlirs::support::rewrite::{Mixed, canonicalizers, defined_by, folders, replace, with_operand};

/// How many users of a buffer a pattern looks at.
const FEW_USERS: usize = 256;
/// How many views or casts are looked through. In a graph region they may form a cycle.
pub(super) const MAX_CHAIN: usize = 64;

folders! {
    CloneOp => |op, _| {
        let source = defined_by::<memref::CastOp>(op.operand(0))?.source();
        with_operand(op, 0, source.ty().shape().map(|_| source)?)
    },
    // Only if nothing in between can have written the buffer.
    ToTensorOp => |op, _| {
        let inverse = defined_by::<ToBufferOp>(op.operand(0)).filter(|inverse| inverse.next() == Some(op))?;
        same_type(op, inverse.tensor())
    },
    ToBufferOp => |op, _| same_type(op, defined_by::<ToTensorOp>(op.operand(0))?.buffer()),
}

canonicalizers! {
    AllocTensorOp => [settle_sizes],
    CloneOp => [reuse_cloned_buffer],
    ToBufferOp => [convert_before_cast, fold_round_trip],
    DeallocOp => [
        dealloc::merge_repeated_memrefs,
        dealloc::merge_repeated_retained,
        dealloc::erase_empty,
        dealloc::drop_unowned,
        dealloc::skip_metadata_of_allocation,
        dealloc::erase_unused_allocation,
    ],
}

impl mlirs::pass::Canonicalize for ToTensorOp<'_> {
    // Its patterns are rooted at its users.
    fn patterns(_: &mut mlirs::pass::Patterns) {}
}

pub(super) fn attach_to_tensor(_: Dialect) {
    tensor::DimOp::op_name().attach_patterns(|patterns| {
        patterns.add(measure_allocation).add(measure_buffer);
    });
}

pub(super) fn attach_to_memref(_: Dialect) {
    memref::DimOp::op_name().attach_patterns(|patterns| {
        patterns.add(measure_tensor);
    });
    memref::LoadOp::op_name().attach_patterns(|patterns| {
        patterns.add(load_from_tensor);
    });
}

fn same_type(op: Op<'_>, value: Value<'_>) -> Option<Folded> {
    (op.result(0).ty() == value.ty()).then(|| value.into())
}

fn fold_round_trip(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    buffers::fold_round_trip(rewriter, id, 0)
}

fn settle_sizes(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = Some(AllocTensorOp(rewriter.op(id))).filter(|op| op.copy().is_none())?;
    let ty = op.result().ty();
    let mut sizes = Mixed::joined(shape_of(ty).iter().copied(), op.dynamic_sizes());
    Mixed::settle(&mut sizes, *op, |size| size >= 0).then_some(())?;
    let mut state = OpState::from_op(*op);
    state.operands = Mixed::operands(&sizes).into();
    state.set_operand_segments(&[state.operands.len(), 0, 0]);
    state.result_types[0] = tensor::reshaped_type(ty, &Mixed::numbers(&sizes));
    let new = rewriter.create(&state);
    let cast = tensor::CastOp::build(rewriter, ty, rewriter.result(new));
    replace(rewriter, id, cast)
}

fn measure_allocation(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<tensor::DimOp>(id)?;
    let allocation = defined_by::<AllocTensorOp>(op.source())?;
    let dimension = op.dimension()?;
    let shape = shape_of(op.source().ty());
    (shape[dimension] == DYNAMIC).then_some(())?;
    let earlier = shape[..dimension].iter().filter(|&&size| size == DYNAMIC).count();
    let size = match allocation.copy().map(|copy| copy.id()) {
        Some(copy) => buffers::size_query(rewriter, copy, dimension),
        None => allocation.dynamic_sizes().get(earlier)?.id(),
    };
    rewriter.replace_op(id, &[size]);
    Some(())
}

fn measure_buffer(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let buffer = defined_by::<ToTensorOp>(op.operand(0))?.buffer().id();
    let new = memref::DimOp::build(rewriter, buffer, rewriter.op(id).operand(1).id());
    replace(rewriter, id, new)
}

fn measure_tensor(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let source = defined_by::<ToBufferOp>(op.operand(0))?.tensor().id();
    let new = tensor::DimOp::build(rewriter, source, rewriter.op(id).operand(1).id());
    replace(rewriter, id, new)
}

/// A buffer that may be written may no longer hold the tensor's elements.
fn load_from_tensor(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let conversion = defined_by::<ToBufferOp>(op.operand(0))?;
    let only_looks = |user: Op<'_>| user.is::<memref::LoadOp>() || user.is::<memref::DimOp>();
    let mut users = op.operand(0).users();
    let is_unwritten = users.by_ref().take(FEW_USERS).all(only_looks) && users.next().is_none();
    (is_unwritten || conversion.attribute("read_only").is_some()).then_some(())?;
    let source = conversion.tensor().id();
    drop(users);
    let indices = op.operands().after(1).ids();
    let new = tensor::ExtractOp::build(rewriter, source, &indices);
    replace(rewriter, id, new)
}

fn convert_before_cast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let source = defined_by::<tensor::CastOp>(op.operand(0))?.source();
    let ty = op.result(0).ty();
    let layout = if let mlirs::TypeKind::MemRef { layout, .. } = *ty.kind() { layout } else { None };
    source.ty().shape()?;
    let sharper = buffers::buffer_type(source.ty(), layout, ty.memory_space()).ok()?;
    memref::are_cast_compatible(sharper, ty).then_some(())?;
    let mut state = OpState::from_op(op);
    state.operands[0] = source.id();
    state.result_types[0] = sharper;
    let new = rewriter.create(&state);
    let cast = memref::CastOp::build(rewriter, ty, rewriter.result(new));
    replace(rewriter, id, cast)
}

/// The buffer of which `buffer` is a view, or itself.
pub(super) fn view_source(buffer: Value<'_>) -> Option<Value<'_>> {
    let op = buffer.defining_op().filter(|op| op.name().implements("ViewLikeOpInterface"))?;
    op.operands().first().filter(|source| source.ty().is_memref() && *source != buffer)
}

/// Whether `op` has an effect of this kind on `value`.
pub(super) fn has_effect_on(op: Op<'_>, kind: EffectKind, value: Value<'_>) -> bool {
    !op.has_regions()
        && effects_of(op).is_some_and(|all| all.iter().any(|it| it.kind == kind && it.value == Some(value)))
}

/// The op that frees `buffer`, if any; `None` if there are several.
fn sole_release(buffer: Value<'_>) -> Option<Option<Op<'_>>> {
    let mut releases = buffer.users().filter(|&user| has_effect_on(user, EffectKind::Free, buffer));
    let first = releases.next();
    releases.next().is_none().then_some(first)
}

/// A clone and a `dealloc` in one block cancel.
fn reuse_cloned_buffer(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    if !op.is_used() {
        rewriter.erase_op(id);
        return Some(());
    }
    let source = op.operand(0);
    let ty = op.result(0).ty();
    (source != op.result(0)).then_some(())?;
    (source.ty() == ty || memref::are_cast_compatible(source.ty(), ty)).then_some(())?;
    let whole = std::iter::successors(Some(source), |&view| view_source(view)).take(MAX_CHAIN).last()?;
    let of_clone = sole_release(op.result(0))?;
    let of_source = sole_release(whole)?;
    if of_clone.zip(of_source).is_some_and(|(first, second)| first.block() == second.block()) {
        return None;
    }
    let release = [of_clone, of_source].into_iter().flatten().find(|release| release.block() == op.block())?;
    release.results().is_empty().then_some(())?;
    // Another release in between might be of an alias of the source.
    let mut between = op.next()?;
    while between != release {
        if effects_of(between).is_some_and(|all| all.iter().any(|effect| effect.kind == EffectKind::Free)) {
            return None;
        }
        between = between.next()?;
    }
    let release = release.id();
    let source = source.id();
    let buffer = buffers::cast(rewriter, ty, source);
    rewriter.replace_op(id, &[buffer]);
    rewriter.erase_op(release);
    Some(())
}
