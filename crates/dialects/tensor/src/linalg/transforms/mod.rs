//! What schedules do to structured ops: tile, fuse, split, pad, pack, promote and vectorize them.
//!
//! Each function that returns an error has left its op in place and the IR valid. The error is at the op, and says why.
//! It needs the feature `vector`.

mod allocation;
mod convolution;
mod destination_style;
mod fusion;
mod packing;
mod padding;
mod promotion;
mod reduction;
mod relayout;
mod split;
mod tiles;
mod tiling;
mod vectorize;

use mlirs::dialects::linalg::{CopyOp, GenericOp, TransposeOp, build_named, generic_around};
use mlirs::dialects::vector::CombiningKind;
use mlirs::interfaces::affine::Map;
use mlirs::interfaces::structured::{LoopNest, body};
use mlirs::pass::Rewriter;
use mlirs::{Attribute, Mapping, Op, OpId, Result, Type, Value, ValueId};

pub use self::allocation::{AllocationOptions, CopyKind, bufferize_to_allocation};
pub use self::convolution::{convert_to_img2col, downscale_convolution};
pub use self::destination_style::{add_decompose_pad_patterns, add_fold_empty_patterns, rewrite_in_destination_style};
pub use self::fusion::{fuse_into, tile_and_fuse};
pub use self::packing::pack;
pub use self::padding::{PadOptions, Padded, pad};
pub use self::promotion::{PromoteOptions, promote};
pub use self::reduction::{SplitReduction, TiledReduction, split_reduction, tile_reduction};
pub use self::relayout::{add_decompose_relayout_patterns, lower_pack, lower_unpack};
pub use self::split::split;
pub use self::tiles::is_tileable;
pub use self::tiling::{Loops, TileOptions, Tiled, normalize_forall, tile_with};
pub use self::vectorize::{VectorizeOptions, add_pad_vectorization_patterns, add_vectorization_patterns, vectorize};
use super::attributes::maps_attribute;
use super::builders::iterators_attribute;
use super::payload::{counter_reads, is_multiply_add, yielded};
use super::scalar::Scalars;
use crate::building::{Shorthand, inverse, is_permutation, permuted, signed};

/// The greatest size of a tile, number of tiles, or number of lanes that a schedule may ask for.
const MAX_SIZE: i64 = 1 << 31;

/// Refuses a number, which is a `what` for `op`, that is past the limit.
fn check_size(op: Op<'_>, what: &str, size: Option<i64>) -> Result {
    match size.filter(|&size| size > MAX_SIZE) {
        Some(size) => Err(op.error(format_args!("is given a {what} of {size}, but the limit is {MAX_SIZE}"))),
        None => Ok(()),
    }
}

/// Makes a `linalg.copy` between two ranked tensors or buffers with one element type.
#[track_caller]
pub fn build_copy(rewriter: &mut Rewriter<'_>, source: ValueId, destination: ValueId) -> OpId {
    build_named(rewriter, CopyOp::op_name(), &[source], &[destination], &[]).expect("the elements have one type")
}

/// Makes a `linalg.transpose` of tensors: dimension `i` of `destination` is dimension `order[i]` of `source`.
fn build_transpose(rewriter: &mut Rewriter<'_>, source: ValueId, destination: ValueId, order: &[usize]) -> OpId {
    let op = TransposeOp::build(rewriter, &[rewriter.ty(destination)], source, destination, &signed(order));
    fill_body(rewriter, op, |_, elements| vec![elements[0]]);
    op
}

/// Gives a structured op its body, which yields what `compute` makes of the elements of its operands.
fn fill_body(
    rewriter: &mut Rewriter<'_>,
    op: OpId,
    compute: impl FnOnce(&mut Rewriter<'_>, &[ValueId]) -> Vec<ValueId>,
) {
    let point = rewriter.insertion_point();
    let types: Vec<Type> = rewriter.op(op).operands().types().map(Type::element_type_or_self).collect();
    let block = rewriter.enter_new_block(rewriter.op(op).region(0).id(), &types);
    let values = compute(rewriter, &rewriter.block(block).arguments().ids());
    Scalars(rewriter).yield_(&values);
    rewriter.set_insertion_point(point);
}

/// Makes a `linalg.generic` with a copy of the body of `like`.
fn generic_like(rewriter: &mut Rewriter<'_>, like: OpId, nest: &LoopNest, operands: &[ValueId]) -> OpId {
    let generic = generic_around(rewriter, nest, operands);
    let [from, to] = [like, generic].map(|op| rewriter.op(op).region(0).id());
    rewriter.module_mut().clone_blocks(from, to, None, &mut Mapping::new());
    generic
}

/// Copies `op` onto other operands. The last ones are the destinations of its results.
fn copy_onto(rewriter: &mut Rewriter<'_>, op: OpId, operands: &[ValueId]) -> OpId {
    let copy = rewriter.clone_op(op, &mut Mapping::new());
    rewriter.modify(copy, |module| module.set_operands(copy, operands));
    let results = rewriter.op(copy).results().ids();
    for (&result, &init) in results.iter().zip(&operands[operands.len() - results.len()..]) {
        rewriter.set_type(result, rewriter.ty(init));
    }
    copy
}

fn nest_of(op: Op<'_>) -> Result<LoopNest> {
    LoopNest::of(op).filter(|_| op.has_regions()).ok_or_else(|| op.error("is not a structured op"))
}

fn nest_on_tensors(op: Op<'_>) -> Result<LoopNest> {
    let nest = nest_of(op)?;
    if op.operands().types().any(Type::is_memref) { Err(op.error("does not work on tensors")) } else { Ok(nest) }
}

/// The op that accumulates into a destination of a structured op.
#[derive(Clone, Copy)]
struct Combiner<'a> {
    op: Op<'a>,
    kind: CombiningKind,
    /// What each round adds.
    term: Value<'a>,
}

impl<'a> Combiner<'a> {
    /// The combiner of the destination at `position` among the destinations, if nothing else sees the running value.
    fn of(op: Op<'a>, position: usize) -> Option<Self> {
        let yielded = yielded(body(op));
        let running = body(op).argument(body(op).arguments().len() - yielded.len() + position);
        let new = yielded.get(position).filter(|new| new.has_one_use() && running.has_one_use())?;
        let op = new.defining_op().filter(|op| op.operands().len() == 2)?;
        let term = mlirs::support::rewrite::other_side(op, running)?;
        let kind = CombiningKind::ALL.iter().copied().find(|kind| kind.op_name(new.ty()) == Some(op.name()))?;
        Some(Self { op, kind, term })
    }
}

/// Whether rounds in which every input is 0 leave the results of `op` as they are.
fn ignores_zeros(op: Op<'_>) -> bool {
    let is_sum = |position| {
        let combiner = Combiner::of(op, position).filter(|combiner| combiner.kind == CombiningKind::Add);
        let is_input = |term: Value<'_>| term.is_argument() && body(op).arguments().any(|element| element == term);
        combiner.is_some_and(|combiner| is_input(combiner.term))
    };
    is_multiply_add(body(op)) || (0..yielded(body(op)).len()).all(is_sum)
}

/// Reorders the loops of a `linalg.generic`: loop `i` becomes what loop `order[i]` was. An empty order changes nothing.
pub fn interchange(rewriter: &mut Rewriter<'_>, id: OpId, order: &[usize]) -> Result {
    let op = rewriter.op(id);
    let nest =
        nest_of(op).ok().filter(|_| op.is::<GenericOp>()).ok_or_else(|| op.error("is not a 'linalg.generic'"))?;
    if order.is_empty() {
        return Ok(());
    }
    if order.len() != nest.loop_count() || !is_permutation(order) {
        return Err(op.error(format_args!("has {} loops, of which {order:?} is not a permutation", nest.loop_count())));
    }
    let new_positions = inverse(order);
    let maps: Vec<Map> = nest.maps.iter().map(|map| map.compose(&Map::permutation(&new_positions))).collect();
    let iterators = iterators_attribute(op.context(), &permuted(&nest.iterators, order));
    let reads = counter_reads(body(op));
    rewriter.modify(id, |module| {
        module.set_attribute(id, "indexing_maps", Some(maps_attribute(&maps)));
        module.set_attribute(id, "iterator_types", Some(iterators));
    });
    for (read, position) in reads {
        let position = Attribute::integer(Type::I64, new_positions[position] as i64);
        rewriter.modify(read, |module| module.set_attribute(read, "dim", Some(position)));
    }
    Ok(())
}
