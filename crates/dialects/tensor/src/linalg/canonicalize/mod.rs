//! Canonicalization: the patterns for all structured ops, and for copies of several kinds.

mod fill;
mod relayout;

use mlirs::dialects::tensor::{self, fold_casts_into_destination_style};
use mlirs::interfaces::affine::{Expr, Map, constant};
use mlirs::interfaces::structured::{LoopNest, StructuredOpInterface, body, is_structured, operand_shape};
use mlirs::pass::{AttachPatterns, Patterns, Rewriter};
use mlirs::support::rewrite::{Mixed, defined_by, remake, replace};
use mlirs::{Attribute, Build, DYNAMIC, Dialect, InsertionPoint, NamedAttribute, Op, OpId, OpName, Type, ValueId};

pub(super) use self::fill::{add_fill_patterns, filled_with};
use super::attributes::positions;
use super::interfaces::{inits, inputs, is_on_buffers, is_on_tensors};
use super::payload::yielded;
use super::shapes::shape_of;
use super::{BroadcastOp, CopyOp, GenericOp, TransposeOp, build_named, structured_ops};

pub(super) fn attach(dialect: Dialect) {
    for name in structured_ops(dialect) {
        name.attach_patterns(|patterns| {
            patterns.add(erase_idle).add(infer_static_sizes).add(fold_casts_into_destination_style);
        });
    }
    for name in [GenericOp::op_name(), BroadcastOp::op_name()] {
        name.attach_patterns(|patterns| _ = patterns.add(forward_operands));
    }
    BroadcastOp::op_name().attach_patterns(|patterns| _ = patterns.add(join_broadcasts));
    TransposeOp::op_name()
        .attach_patterns(|patterns| _ = patterns.add(join_transpositions).add(transpose_before_broadcast));
    CopyOp::op_name().attach_patterns(|patterns| _ = patterns.add(erase_self_copy));
    dialect.attach_patterns(add_fill_patterns);
    relayout::attach();
}

pub(super) fn attach_to_tensor(dialect: Dialect) {
    tensor::CastOp::op_name().attach_patterns(|patterns| _ = patterns.add(sharpen_producer));
    dialect.attach_patterns(fill::add_for_tensor_ops);
}

/// Adds the patterns of `linalg.generic`, and those that every structured op has.
pub(super) fn add_structured_patterns(patterns: &mut Patterns) {
    patterns.add_for(GenericOp::op_name(), forward_operands);
    patterns.add_for_interface::<dyn StructuredOpInterface>(erase_idle);
    patterns.add_for_interface::<dyn StructuredOpInterface>(infer_static_sizes);
    patterns.add_for(tensor::CastOp::op_name(), sharpen_producer);
}

/// Whether an op that uses `map` for an operand of this shape touches all its elements.
pub(super) fn covers(map: &Map, shape: &[i64]) -> bool {
    map.is_projected_permutation(true)
        && map.results.iter().zip(shape).all(|(&subscript, &size)| subscript != constant(0) || size == 1)
}

/// Makes an op like `op` on other operands, whose results have the types of its new destinations.
pub(super) fn with_operands(rewriter: &mut Rewriter<'_>, op: OpId, operands: &[ValueId]) -> OpId {
    let first = operands.len() - rewriter.op(op).results().len();
    let types: Vec<Type> = operands[first..].iter().map(|&init| rewriter.value(init).ty()).collect();
    remake(rewriter, op, operands, &types)
}

/// Replaces `op` with `values`, each cast to the type of its result.
pub(super) fn replace_with_casts(rewriter: &mut Rewriter<'_>, op: OpId, values: &[ValueId]) {
    let types: Vec<Type> = rewriter.op(op).results().types().collect();
    let values: Vec<ValueId> = values.iter().zip(types).map(|(&value, ty)| tensor::cast(rewriter, ty, value)).collect();
    rewriter.replace_op(op, &values);
}

/// An op on an empty buffer has no round to run.
fn erase_idle(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let is_empty = |ty: Type| ty.is_memref() && operand_shape(ty).contains(&0);
    (op.has_regions() && op.operands().types().any(is_empty) && is_structured(op)).then(|| rewriter.erase_op(id))
}

/// An op that only copies whole operands.
fn forward_operands(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let block = Some(body(op)).filter(|block| block.first_op() == block.last_op())?;
    // Copies that broadcast or transpose are common, and this tells most of them at little cost.
    let rank = |ty: Type| operand_shape(ty).len();
    op.operands().types().all(|ty| rank(ty) == rank(op.operand(0).ty())).then_some(())?;
    let source = |value: mlirs::Value<'_>| (value.block() == Some(block)).then(|| op.operand(value.index()));
    let sources: Vec<_> = yielded(block).map(source).collect::<Option<_>>()?;
    let nest = LoopNest::of(op).filter(|nest| nest.maps.iter().all(|map| *map == nest.maps[0]))?;
    if is_on_buffers(op) {
        let is_idle = nest.input_count == 1 && op.operands().len() == 2 && op.operand(0) == op.operand(1);
        return is_idle.then(|| rewriter.erase_op(id));
    }
    let is_whole = op.operands().types().all(|ty| covers(&nest.maps[0], operand_shape(ty)));
    let fits = sources.iter().zip(op.results().types()).all(|(source, ty)| tensor::can_cast(source.ty(), ty));
    let sources: Vec<ValueId> = sources.iter().map(|source| source.id()).collect();
    (is_on_tensors(op) && is_whole && fits).then(|| replace_with_casts(rewriter, id, &sources))
}

/// A size that one operand states holds for all that share its loop.
fn infer_static_sizes(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    if !op.has_regions() || !op.operands().types().any(|ty| operand_shape(ty).contains(&DYNAMIC)) || !is_on_tensors(op)
    {
        return None;
    }
    let nest = LoopNest::of(op).filter(|nest| nest.maps.iter().all(|map| map.is_projected_permutation(false)))?;
    let mut known = vec![DYNAMIC; nest.loop_count()];
    for (map, ty) in nest.maps.iter().zip(op.operands().types()) {
        for (subscript, &size) in map.results.iter().zip(operand_shape(ty)).filter(|&(_, &size)| size != DYNAMIC) {
            let slot = &mut known[subscript.as_dim()?];
            if ![DYNAMIC, size].contains(slot) {
                return None;
            }
            *slot = size;
        }
    }
    let sharpened = |(map, ty): (&Map, Type)| match ty.is_tensor() {
        true => tensor::reshaped_type(ty, &map.permute(&known, DYNAMIC)),
        false => ty,
    };
    let types: Vec<Type> = nest.maps.iter().zip(op.operands().types()).map(sharpened).collect();
    if op.operands().types().eq(types.iter().copied()) {
        return None;
    }
    let operands = op.operands().ids().into_iter().zip(types);
    let operands: Vec<ValueId> = operands.map(|(operand, ty)| tensor::cast(rewriter, ty, operand)).collect();
    let new = with_operands(rewriter, id, &operands);
    replace_with_casts(rewriter, id, &rewriter.op(new).results().ids());
    Some(())
}

/// A cast that says more about a structured op's result moves to its destination.
fn sharpen_producer(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let cast = rewriter.view::<tensor::CastOp>(id).filter(|cast| cast.can_fold_into_producer())?;
    // In another block, the cast may hold only under a condition.
    let producer = cast.source().defining_op().filter(|&op| is_structured(op) && op.block() == cast.block())?;
    let result = cast.source().index();
    let init = producer.operands().len() - producer.results().len() + result;
    let ty = cast.dest().ty();
    let mut operands = producer.operands().ids();
    let producer = producer.id();
    rewriter.set_insertion_point(InsertionPoint::Before(producer));
    operands[init] = tensor::cast(rewriter, ty, operands[init]);
    let new = with_operands(rewriter, producer, &operands);
    let results = rewriter.op(new).results().ids();
    replace_with_casts(rewriter, producer, &results);
    rewriter.replace_op(id, &[results[result]]);
    Some(())
}

fn erase_self_copy(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = Some(rewriter.op(id)).filter(|&op| inputs(op).eq(inits(op)))?;
    let values = if is_on_buffers(op) { Vec::new() } else { inputs(op).ids() };
    rewriter.replace_op(id, &values);
    Some(())
}

/// Makes a `linalg.transpose` or a `linalg.broadcast`.
pub(super) fn rearrange(
    rewriter: &mut Rewriter<'_>,
    name: OpName,
    input: ValueId,
    init: ValueId,
    list: &[usize],
) -> OpId {
    let key = if name == TransposeOp::op_name() { "permutation" } else { "dimensions" };
    let list: Vec<i64> = list.iter().map(|&position| position as i64).collect();
    let attributes = [NamedAttribute::new(key, Attribute::i64_array(&list))];
    build_named(rewriter, name, &[input], &[init], &attributes).expect("any element can be copied")
}

fn ends(outer: Op<'_>, inner: Op<'_>) -> (ValueId, ValueId) {
    (inner.operand(0).id(), outer.operand(1).id())
}

fn join_transpositions(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let inner = defined_by::<TransposeOp>(op.operand(0))?;
    let first = positions(*inner, "permutation");
    let both: Vec<usize> = positions(op, "permutation").iter().map(|&at| first[at]).collect();
    let (input, init) = ends(op, *inner);
    let new = rearrange(rewriter, TransposeOp::op_name(), input, init, &both);
    replace(rewriter, id, new)
}

fn join_broadcasts(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let inner = defined_by::<BroadcastOp>(op.operand(0))?;
    let mut added = positions(op, "dimensions");
    let kept: Vec<usize> = (0..operand_shape(op.operand(1).ty()).len()).filter(|at| !added.contains(at)).collect();
    added.extend(positions(*inner, "dimensions").iter().map(|&at| kept[at]));
    added.sort_unstable();
    let (input, init) = ends(op, *inner);
    let new = rearrange(rewriter, BroadcastOp::op_name(), input, init, &added);
    replace(rewriter, id, new)
}

/// It is cheaper to transpose the smaller tensor.
fn transpose_before_broadcast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let inner = defined_by::<BroadcastOp>(op.operand(0)).filter(|_| op.operand(0).has_one_use())?;
    let permutation = positions(op, "permutation");
    let added = positions(*inner, "dimensions");
    let moved: Vec<usize> = added.iter().filter_map(|at| permutation.iter().position(|from| from == at)).collect();
    let renumbered = |&from: &usize| from - added.iter().filter(|&&at| at < from).count();
    let smaller: Vec<usize> = permutation.iter().filter(|from| !added.contains(from)).map(renumbered).collect();
    let (input, init) = ends(op, *inner);
    let sizes: Vec<Mixed> = (0..shape_of(rewriter, input).len()).map(|at| tensor::dim(rewriter, input, at)).collect();
    let sizes: Vec<Mixed> = smaller.iter().map(|&from| sizes[from]).collect();
    let empty = tensor::empty(rewriter, &sizes, rewriter.value(input).ty().element_type_or_self());
    let transposed = rearrange(rewriter, TransposeOp::op_name(), input, empty, &smaller);
    let transposed = rewriter.result(transposed);
    let new = rearrange(rewriter, BroadcastOp::op_name(), transposed, init, &moved);
    replace(rewriter, id, new)
}
