//! How the ops of `linalg` are tiled, and the steps that an op of another dialect can share.

use mlirs::dialects::affine::{make_composed_apply, make_composed_folded_apply};
use mlirs::dialects::memref::{StridedLayout, SubViewOp, subview_type};
use mlirs::dialects::tensor;
use mlirs::interfaces::affine::{Expr, Map, constant, dim};
use mlirs::interfaces::structured::{IteratorType, LoopNest, body, is_scalar, operand_shape};
use mlirs::interfaces::tiling::{AttachTiling, Span, Tile, TiledOp, TilingInterface};
use mlirs::pass::Rewriter;
use mlirs::support::rewrite::Mixed;
use mlirs::support::slices::Slice;
use mlirs::{AffineExpr, AffineKind, AffineOperator, Build, Dialect, InsertionPoint, Mapping, Op, OpId, ValueId};

use super::super::payload::counter_reads;
use super::super::scalar::Scalars;
use super::super::shapes::{loop_sizes, sizes_of};
use super::super::{SoftmaxOp, structured_ops};

pub(in super::super) fn attach(dialect: Dialect) {
    structured_ops(dialect).for_each(|name| name.attach_tiling(Structured));
    SoftmaxOp::op_name().attach_tiling(Softmax);
}

/// A part of a ranked tensor, or of a buffer with strides. The slice has unit strides.
#[track_caller]
pub fn slice_of(rewriter: &mut Rewriter<'_>, whole: ValueId, slice: &Slice) -> ValueId {
    let ty = rewriter.value(whole).ty();
    if ty.is_tensor() {
        return tensor::extract_slice(rewriter, whole, slice);
    }
    let [offsets, sizes, strides] = &slice.operands();
    let [static_offsets, static_sizes, static_strides] = &slice.numbers();
    let part = subview_type(ty, slice, static_sizes).expect("a buffer that is sliced has strides");
    let op =
        SubViewOp::build(rewriter, part, whole, offsets, sizes, strides, static_offsets, static_sizes, static_strides);
    rewriter.result(op)
}

/// The slice of `value` that has a span for some of its dimensions, and all of the others.
fn spanning(rewriter: &mut Rewriter<'_>, value: ValueId, spans: &Tile) -> Slice {
    let part = |(at, span): (usize, &Option<Span>)| match span {
        Some(span) => (span.offset, span.size),
        None => (Mixed::Static(0), tensor::dim(rewriter, value, at)),
    };
    let (offsets, sizes) = spans.iter().enumerate().map(part).unzip();
    Slice::contiguous(offsets, sizes)
}

/// Copies `op`, whose last operands are the destinations of its results, onto the given spans of each operand.
fn copy_onto(rewriter: &mut Rewriter<'_>, op: OpId, spans: &[Vec<Option<Span>>]) -> TiledOp {
    let mut operands = rewriter.op(op).operands().ids();
    let first_init = operands.len() - rewriter.op(op).results().len();
    let mut result_slices = Vec::new();
    for (at, (operand, spans)) in operands.iter_mut().zip(spans).enumerate() {
        let ty = rewriter.value(*operand).ty();
        // Even a whole tensor is sliced, so that its producer can be fused.
        if is_scalar(ty) || ty.is_memref() && spans.iter().all(Option::is_none) {
            continue;
        }
        let slice = spanning(rewriter, *operand, spans);
        *operand = slice_of(rewriter, *operand, &slice);
        if at >= first_init {
            result_slices.push(slice);
        }
    }
    let copy = rewriter.clone_op(op, &mut Mapping::new());
    rewriter.modify(copy, |module| module.set_operands(copy, &operands));
    for (result, &init) in rewriter.op(copy).results().ids().into_iter().zip(&operands[first_init..]) {
        rewriter.set_type(result, rewriter.value(init).ty());
    }
    TiledOp { op: copy, result_slices }
}

/// [`TilingInterface::tile`] for an op that has a loop for each dimension of its shaped operands, which all have one
/// shape. The destinations of its results are its last operands.
pub fn tile_elementwise(rewriter: &mut Rewriter<'_>, op: OpId, tile: &Tile) -> TiledOp {
    copy_onto(rewriter, op, &vec![tile.to_vec(); rewriter.op(op).operands().len()])
}

fn can_slice(op: Op<'_>) -> bool {
    op.operands().types().all(|ty| !ty.is_memref() || StridedLayout::of(ty).is_some())
}

/// Whether `subscript` is a sum of counters and constants, none of which counts against the others.
pub(in super::super) fn only_rises(subscript: AffineExpr) -> bool {
    subscript.parts().all(|part| match part.kind() {
        AffineKind::Dim(_) | AffineKind::Binary(AffineOperator::Add | AffineOperator::Mul, ..) => true,
        AffineKind::Constant(number) => number >= 0,
        _ => false,
    })
}

fn nest_of(op: Op<'_>) -> LoopNest {
    LoopNest::of(op).expect("it is attached to structured ops")
}

/// The elements that `subscript` reaches in the rounds of `spans`, from where the tile's own subscript counts.
fn reach(rewriter: &mut Rewriter<'_>, subscript: AffineExpr, spans: &[Span]) -> Span {
    if let Some(position) = subscript.as_dim() {
        return spans[position];
    }
    let count = spans.len();
    let origin = subscript.evaluate(&vec![Some(0); count], &[]).unwrap_or_default();
    let last = subscript.substitute(&|part| Some(dim(part.as_dim()?) - constant(1)));
    let (offsets, sizes): (Vec<Mixed>, Vec<Mixed>) = spans.iter().map(|span| (span.offset, span.size)).unzip();
    Span {
        offset: make_composed_folded_apply(rewriter, &Map::new(count, 0, [subscript - constant(origin)]), &offsets),
        size: make_composed_folded_apply(rewriter, &Map::new(count, 0, [last + constant(1)]), &sizes),
    }
}

struct Structured;

impl TilingInterface for Structured {
    fn iterator_types(&self, op: Op<'_>) -> Vec<IteratorType> {
        nest_of(op).iterators
    }

    fn loop_sizes(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> Vec<Mixed> {
        loop_sizes(rewriter, op, &nest_of(rewriter.op(op)))
    }

    fn can_tile(&self, op: Op<'_>, position: usize) -> bool {
        let is_plain =
            |&subscript: &AffineExpr| only_rises(subscript) || !subscript.parts().any(|part| part == dim(position));
        can_slice(op) && nest_of(op).maps.iter().flat_map(|map| &map.results).all(is_plain)
    }

    fn tile(&self, rewriter: &mut Rewriter<'_>, op: OpId, tile: &Tile) -> TiledOp {
        let nest = nest_of(rewriter.op(op));
        let is_cut =
            |subscript: AffineExpr| subscript.parts().filter_map(Expr::as_dim).any(|position| tile[position].is_some());
        let is_window = |&subscript: &AffineExpr| subscript.as_dim().is_none() && is_cut(subscript);
        // Only a window needs the sizes of the loops that stay whole.
        let sizes = match nest.maps.iter().flat_map(|map| &map.results).any(is_window) {
            true => loop_sizes(rewriter, op, &nest),
            false => vec![Mixed::Static(0); tile.len()],
        };
        let rounds: Vec<Span> =
            tile.iter().zip(sizes).map(|(span, size)| span.unwrap_or(Span { offset: 0.into(), size })).collect();
        let mut spans = Vec::new();
        for map in &nest.maps {
            let span = |&subscript: &AffineExpr| is_cut(subscript).then(|| reach(rewriter, subscript, &rounds));
            spans.push(map.results.iter().map(span).collect());
        }
        let tiled = copy_onto(rewriter, op, &spans);
        let after = rewriter.insertion_point();
        for (read, position) in counter_reads(body(rewriter.op(tiled.op))) {
            let Some(span) = tile[position] else { continue };
            rewriter.set_insertion_point(InsertionPoint::Before(read));
            let own = Scalars(rewriter).index(position);
            let counter = make_composed_apply(rewriter, &Map::new(2, 0, [dim(0) + dim(1)]), &[own.into(), span.offset]);
            rewriter.replace_op(read, &[counter]);
        }
        rewriter.set_insertion_point(after);
        tiled
    }

    fn result_loops(&self, op: Op<'_>, result: usize) -> Option<Vec<usize>> {
        nest_of(op).output_maps().get(result).filter(|map| map.is_projected_permutation(false))?.dim_positions()
    }
}

struct Softmax;

impl TilingInterface for Softmax {
    fn iterator_types(&self, op: Op<'_>) -> Vec<IteratorType> {
        let mut iterators = vec![IteratorType::Parallel; operand_shape(op.operand(0).ty()).len()];
        if let Some(kind) = iterators.get_mut(SoftmaxOp(op).dimension() as usize) {
            *kind = IteratorType::Reduction;
        }
        iterators
    }

    fn loop_sizes(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> Vec<Mixed> {
        sizes_of(rewriter, rewriter.op(op).operand(0).id())
    }

    fn can_tile(&self, op: Op<'_>, position: usize) -> bool {
        can_slice(op) && position != SoftmaxOp(op).dimension() as usize
    }

    fn tile(&self, rewriter: &mut Rewriter<'_>, op: OpId, tile: &Tile) -> TiledOp {
        tile_elementwise(rewriter, op, tile)
    }

    fn result_loops(&self, op: Op<'_>, _: usize) -> Option<Vec<usize>> {
        Some((0..operand_shape(op.operand(0).ty()).len()).collect())
    }
}
