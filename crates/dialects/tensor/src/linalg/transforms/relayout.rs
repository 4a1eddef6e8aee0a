//! `linalg.pack` and `linalg.unpack` as pads, reshapes, transpositions and slices.

use mlirs::dialects::linalg::{PackOp, UnPackOp};
use mlirs::dialects::tensor;
use mlirs::interfaces::affine::{dim, symbol};
use mlirs::pass::{Patterns, Rewriter};
use mlirs::support::reassociation::{Groups, collapsed_shape};
use mlirs::support::rewrite::Mixed;
use mlirs::support::slices::{Slice, rank_reduction_mask};
use mlirs::{Build, Op, OpId, Result, Type, ValueId};

use super::super::relayout::{Relayout, padding_of};
use super::{build_copy, build_transpose};
use crate::building::{Shorthand, inverse, permuted, statics};

/// The packed dimensions in plain order, each tile right after the dimension that it is cut from, and their groups.
pub(super) fn strip_mined(layout: &Relayout) -> (Vec<usize>, Groups) {
    let mut order = Vec::new();
    let mut groups = Groups::new();
    for (dimension, outer) in inverse(&layout.outer).into_iter().enumerate() {
        let start = order.len();
        order.push(outer);
        order.extend(layout.tiled.iter().position(|&tiled| tiled == dimension).map(|at| layout.outer.len() + at));
        groups.push(start..order.len());
    }
    (order, groups)
}

/// The layout, source and destination of a pack or unpack of tensors.
fn parts(op: Op<'_>, is_right_kind: bool, kind: &str) -> Result<(Relayout, ValueId, ValueId)> {
    if !is_right_kind || op.operands().types().any(Type::is_memref) {
        return Err(op.error(format_args!("is not a 'linalg.{kind}' of tensors")));
    }
    Ok((Relayout::of(op), op.operand(0).id(), op.operand(1).id()))
}

/// Whether the packed tensor is one tile, with its dimensions in their plain order.
fn is_one_plain_tile(layout: &Relayout, packed: &[i64]) -> bool {
    layout.tiled.iter().copied().eq(0..layout.tiled.len()) && packed[..layout.outer.len()].iter().all(|&size| size == 1)
}

/// Replaces a `linalg.pack` with a pad, an expansion and a transposition, and gives those. With `inserts_one_tile`, a
/// pack that only pads becomes a pad and an insertion.
pub fn lower_pack(rewriter: &mut Rewriter<'_>, id: OpId, inserts_one_tile: bool) -> Result<[Option<OpId>; 3]> {
    let op = rewriter.op(id);
    let (layout, source, destination) = parts(op, op.is::<PackOp>(), "pack")?;
    let element = rewriter.element(source);
    let padding = padding_of(op).map(ValueId::from);
    if !Mixed::operands(&layout.tiles).is_empty() || padding.is_none() && crate::building::zero_of(element).is_none() {
        return Err(op.error("cannot be lowered: its tiles are dynamic, or its elements have no zero"));
    }
    let packed = rewriter.shape(destination);
    let (order, groups) = strip_mined(&layout);
    let expanded = permuted(packed, &order);
    rewriter.aim(id);
    let low = vec![Mixed::Static(0); groups.len()];
    let mut high = low.clone();
    for (&at, &tile) in layout.tiled.iter().zip(&layout.tiles) {
        let size = tensor::dim(rewriter, source, at);
        let count = tensor::dim(rewriter, destination, order[groups[at].start]);
        high[at] = rewriter.affine(dim(0) * symbol(0) - dim(1), &[count, size, tile]);
    }
    let padding = padding.or_else(|| rewriter.zero(element)).expect("it was checked above");
    let ty = tensor::reshaped_type(rewriter.ty(source), &collapsed_shape(&expanded, &groups));
    let inferred = tensor::padded_shape(rewriter.shape(source), &Mixed::numbers(&low), &Mixed::numbers(&high));
    let known = inferred.iter().zip(ty.shape().unwrap_or_default()).map(|(&own, &its)| own.max(its));
    let pad =
        tensor::pad(rewriter, tensor::reshaped_type(ty, &known.collect::<Vec<_>>()), source, &low, &high, padding);
    let padded = tensor::cast(rewriter, ty, pad);
    let pad = rewriter.definition(pad);
    if inserts_one_tile
        && is_one_plain_tile(&layout, packed)
        && rank_reduction_mask(packed, rewriter.shape(padded)).is_some()
    {
        let whole = Slice::from_origin(tensor::dims(rewriter, destination));
        let inserted = tensor::insert_slice(rewriter, padded, destination, &whole);
        rewriter.replace_op(id, &[inserted]);
        return Ok([Some(pad), None, None]);
    }
    let sizes = tensor::expanded_sizes(rewriter, padded, &expanded, &groups).expect("each tile is static");
    let expanded = tensor::expand_shape(rewriter, tensor::reshaped_type(ty, &expanded), padded, &groups, &sizes);
    let transposition = build_transpose(rewriter, expanded, destination, &inverse(&order));
    rewriter.replace_op_with(id, transposition);
    Ok([Some(pad), Some(rewriter.definition(expanded)), Some(transposition)])
}

/// Replaces a `linalg.unpack` with a transposition into an empty tensor, a collapse and a slice, and gives those four.
/// With `extracts_one_tile`, an unpack that only removes padding becomes a slice.
pub fn lower_unpack(rewriter: &mut Rewriter<'_>, id: OpId, extracts_one_tile: bool) -> Result<[Option<OpId>; 4]> {
    let op = rewriter.op(id);
    let (layout, source, destination) = parts(op, op.is::<UnPackOp>(), "unpack")?;
    let ty = rewriter.ty(destination);
    rewriter.aim(id);
    if extracts_one_tile
        && is_one_plain_tile(&layout, rewriter.shape(source))
        && layout.tiled.len() == layout.outer.len()
    {
        let sizes = [vec![Mixed::Static(1); layout.outer.len()], tensor::dims(rewriter, destination)].concat();
        let part = tensor::extract_slice_as(rewriter, ty, source, &Slice::from_origin(sizes));
        rewriter.replace_op(id, &[part]);
        return Ok([None, None, None, Some(rewriter.definition(part))]);
    }
    let (order, groups) = strip_mined(&layout);
    let sizes = permuted(&tensor::dims(rewriter, source), &order);
    let empty = tensor::empty(rewriter, &sizes, ty.element_type_or_self());
    let transposition = build_transpose(rewriter, source, empty, &order);
    let collapsed = tensor::collapse_shape(rewriter, rewriter.result(transposition), &groups);
    let slice = Slice::from_origin(tensor::dims(rewriter, destination));
    let part = tensor::extract_slice_as(rewriter, ty, collapsed, &slice);
    let copy = build_copy(rewriter, part, destination);
    rewriter.replace_op_with(id, copy);
    let [empty, collapsed, part] = [empty, collapsed, part].map(|value| rewriter.definition(value));
    Ok([empty, transposition, collapsed, part].map(Some))
}

/// Adds the patterns that make a pack or unpack with one tile along each cut dimension a transposition and slices.
pub fn add_decompose_relayout_patterns(patterns: &mut Patterns) {
    patterns.add_for(PackOp::op_name(), pack_one_tile);
    patterns.add_for(UnPackOp::op_name(), unpack_one_tile);
}

/// The plain dimensions that are not cut, in the order of the packed tensor, if each of the others has one tile.
fn whole_dimensions(layout: &Relayout, packed: &[i64]) -> Option<Vec<usize>> {
    let has_one_tile = layout.outer.iter().zip(packed).all(|(at, &count)| count == 1 || !layout.tiled.contains(at));
    has_one_tile.then(|| layout.outer.iter().copied().filter(|at| !layout.tiled.contains(at)).collect())
}

fn pack_one_tile(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (layout, mut source, destination) = parts(rewriter.op(id), true, "pack").ok()?;
    let packed = rewriter.shape(destination);
    let mut whole = whole_dimensions(&layout, packed)?;
    if whole.iter().all(|&at| rewriter.shape(source)[at] == 1) {
        whole.sort_unstable();
    }
    if let Some(padding) = padding_of(rewriter.op(id)).map(ValueId::from) {
        let mut shape = rewriter.shape(source).to_vec();
        let mut high = vec![Mixed::Static(0); shape.len()];
        for at in 0..shape.len() {
            let Some(tile) = layout.tile_of(at) else { continue };
            let size = tensor::dim(rewriter, source, at);
            high[at] = rewriter.affine(dim(1) - dim(0), &[size, tile]);
            shape[at] = Mixed::numbers(&[tile])[0];
        }
        let ty = tensor::reshaped_type(rewriter.ty(source), &shape);
        source = tensor::pad(rewriter, ty, source, &statics(&vec![0; shape.len()]), &high, padding);
    }
    let mut sizes: Vec<Mixed> = whole.iter().map(|&at| tensor::dim(rewriter, source, at)).collect();
    sizes.extend(&layout.tiles);
    let order = [whole, layout.tiled.clone()].concat();
    let plain = tensor::reshaped_type(rewriter.ty(source), &permuted(&Mixed::numbers(&sizes), &inverse(&order)));
    let source = tensor::cast(rewriter, plain, source);
    let empty = tensor::empty(rewriter, &sizes, rewriter.element(source));
    let transposition = build_transpose(rewriter, source, empty, &order);
    let outer = layout.outer.iter().map(|at| match order.iter().position(|own| own == at) {
        Some(position) if !layout.tiled.contains(at) => sizes[position],
        _ => Mixed::Static(1),
    });
    let place = Slice::from_origin(outer.chain(layout.tiles.iter().copied()).collect());
    let inserted = tensor::insert_slice(rewriter, rewriter.result(transposition), destination, &place);
    rewriter.replace_with(id, inserted)
}

fn unpack_one_tile(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (layout, source, destination) = parts(rewriter.op(id), true, "unpack").ok()?;
    let packed = rewriter.shape(source);
    whole_dimensions(&layout, packed)?;
    let mut sizes: Vec<Mixed> = (0..layout.outer.len()).map(|at| tensor::dim(rewriter, source, at)).collect();
    sizes.extend(&layout.tiles);
    // The packed dimensions that the tile keeps, and the plain one of each.
    let kept: Vec<usize> = (0..packed.len()).filter(|&at| at >= layout.outer.len() || packed[at] != 1).collect();
    let plain = permuted(&[&layout.outer[..], &layout.tiled].concat(), &kept);
    let mut order: Vec<usize> = (0..kept.len()).collect();
    order.sort_by_key(|&at| plain[at]);
    let tile_sizes = permuted(&sizes, &kept);
    let ty = tensor::reshaped_type(rewriter.ty(source), &Mixed::numbers(&tile_sizes));
    let tile = tensor::extract_slice_as(rewriter, ty, source, &Slice::from_origin(sizes));
    let empty = tensor::empty(rewriter, &permuted(&tile_sizes, &order), ty.element_type_or_self());
    let transposition = build_transpose(rewriter, tile, empty, &order);
    let mut whole = tensor::dims(rewriter, destination);
    (0..whole.len()).filter(|at| !plain.contains(at)).for_each(|at| whole[at] = Mixed::Static(1));
    let part = Slice::from_origin(permuted(&whole, &permuted(&plain, &order)));
    let part = tensor::extract_slice(rewriter, rewriter.result(transposition), &part);
    let inserted = tensor::insert_slice(rewriter, part, destination, &Slice::from_origin(whole));
    rewriter.replace_with(id, inserted)
}
