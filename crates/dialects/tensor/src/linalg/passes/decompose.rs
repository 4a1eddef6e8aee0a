//! `--linalg-decompose-aggregate-ops`: the ops that are no loop nests become some.

use mlirs::dialects::{arith, memref, scf, tensor};
use mlirs::interfaces::affine::Map;
use mlirs::interfaces::structured::{IteratorType, LoopNest, element_of};
use mlirs::pass::{PassContext, Rewriter};
use mlirs::support::rewrite::Mixed;
use mlirs::{Build, Float, InsertionPoint, Op, OpId, OpName, Result, Type, ValueId};

use super::super::relayout::{Relayout, padding_of};
use super::super::scalar::{Scalars, unary_op};
use super::super::shapes::{shape_of, sizes_of};
use super::super::{DIALECT, PackOp, SoftmaxOp, UnPackOp, build_fill, build_generic};
use crate::affine::index_value;

pub(super) fn run(cx: &mut PassContext<'_>) -> Result {
    super::rewrite_each(cx, is_aggregate, decompose)
}

fn is_aggregate(op: Op<'_>) -> bool {
    !op.has_regions() && op.name().namespace() == DIALECT.name() && op.name().implements("DestinationStyleOpInterface")
}

/// Replaces a `linalg.softmax`, `pack`, `unpack` or Winograd transform with structured ops, at the insertion point.
/// Leaves any other op.
pub fn decompose(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let last = if op.is::<SoftmaxOp>() {
        softmax(rewriter, id)?
    } else if op.is::<PackOp>() {
        pack(rewriter, id)
    } else if op.is::<UnPackOp>() {
        unpack(rewriter, id)
    } else {
        super::winograd::decompose(rewriter, id)?
    };
    rewriter.replace_op_with(id, last);
    Some(())
}

fn binary(rewriter: &mut Rewriter<'_>, name: OpName, lhs: ValueId, rhs: ValueId) -> ValueId {
    let ty = rewriter.value(lhs).ty();
    Scalars(rewriter).op(name, &[lhs, rhs], ty)
}

/// What a structured op leaves in `destination`: its result, or the buffer itself.
fn outcome(rewriter: &Rewriter<'_>, op: OpId, destination: ValueId) -> ValueId {
    rewriter.op(op).results().first().map_or(destination, |result| result.id())
}

fn softmax(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<OpId> {
    let op = rewriter.view::<SoftmaxOp>(id)?;
    let [input, output] = [op.input(), op.output()].map(|operand| operand.id());
    let axis = op.dimension() as usize;
    let is_buffer = op.output().ty().is_memref();
    let is_uniform = if is_buffer { op.input().ty().is_memref() } else { op.input().ty().is_tensor() };
    let element = Some(element_of(op.input().ty())).filter(|element| element.is_float() && is_uniform)?;
    let format = element.float_format()?;
    let mut row_sizes = sizes_of(rewriter, input);
    let rank = row_sizes.len();
    row_sizes.remove(axis);
    let mut buffers = Vec::new();
    let empty = (!is_buffer).then(|| tensor::empty(rewriter, &row_sizes, element));
    let mut rows_of = |rewriter: &mut Rewriter<'_>, start: Float| {
        let mut rows = empty;
        if is_buffer {
            let ty = Type::memref(&Mixed::numbers(&row_sizes), element, None, None).ok()?;
            let allocation = memref::AllocOp::build(rewriter, ty, &Mixed::operands(&row_sizes), &[]);
            rows = Some(rewriter.result(allocation));
            buffers.extend(rows);
        }
        let rows = rows?;
        let start = arith::ConstantOp::build(rewriter, mlirs::Attribute::float(start));
        let start = rewriter.result(start);
        let fill = build_fill(rewriter, start, rows);
        Some(outcome(rewriter, fill, rows))
    };
    // `arith.maxnumf` passes over a NaN.
    let lowest = rows_of(rewriter, Float::nan(format).with_sign(true))?;

    let all = Map::identity(rank);
    let row = Map::projection(rank, (0..rank).filter(|&at| at != axis));
    let mut iterators = vec![IteratorType::Parallel; rank];
    let spread =
        LoopNest { maps: vec![all.clone(), row.clone(), all.clone()], iterators: iterators.clone(), input_count: 2 };
    iterators[axis] = IteratorType::Reduction;
    let gather = LoopNest { maps: vec![all, row], iterators, input_count: 1 };
    let combine = |rewriter: &mut Rewriter<'_>, nest: &LoopNest, operands: &[ValueId], name: OpName| {
        build_generic(rewriter, nest, operands, |rewriter, elements| {
            vec![binary(rewriter, name, elements[0], elements[1])]
        })
    };
    let exp = unary_op("exp")?;

    let greatest = combine(rewriter, &gather, &[input, lowest], arith::MaxNumFOp::op_name());
    let greatest = outcome(rewriter, greatest, lowest);
    let powers = build_generic(rewriter, &spread, &[input, greatest, output], |rewriter, elements| {
        let difference = binary(rewriter, arith::SubFOp::op_name(), elements[0], elements[1]);
        vec![Scalars(rewriter).op(exp, &[difference], element)]
    });
    let powers = outcome(rewriter, powers, output);
    let zeros = rows_of(rewriter, Float::from_f64(format, 0.0))?;
    let sums = combine(rewriter, &gather, &[powers, zeros], arith::AddFOp::op_name());
    let sums = outcome(rewriter, sums, zeros);
    let shares = combine(rewriter, &spread, &[powers, sums, output], arith::DivFOp::op_name());
    for buffer in buffers {
        memref::DeallocOp::build(rewriter, buffer);
    }
    Some(shares)
}

/// Makes a `linalg.generic` that sets each element of `destination` to what `element` makes of its subscripts.
fn tabulate(
    rewriter: &mut Rewriter<'_>,
    destination: ValueId,
    element: impl FnOnce(&mut Rewriter<'_>, &[ValueId]) -> ValueId,
) -> OpId {
    let rank = shape_of(rewriter, destination).len();
    let nest =
        LoopNest { maps: vec![Map::identity(rank)], iterators: vec![IteratorType::Parallel; rank], input_count: 0 };
    build_generic(rewriter, &nest, &[destination], |rewriter, _| {
        let subscripts: Vec<ValueId> = (0..rank).map(|position| Scalars(rewriter).index(position)).collect();
        vec![element(rewriter, &subscripts)]
    })
}

fn extract(rewriter: &mut Rewriter<'_>, source: ValueId, subscripts: &[ValueId]) -> ValueId {
    let op = tensor::ExtractOp::build(rewriter, source, subscripts);
    rewriter.result(op)
}

fn pack(rewriter: &mut Rewriter<'_>, id: OpId) -> OpId {
    let op = rewriter.op(id);
    let layout = Relayout::of(op);
    let padding = padding_of(op).map(|padding| padding.id());
    let [source, destination] = [0, 1].map(|at| op.operand(at).id());
    let tiles: Vec<ValueId> = layout.tiles.iter().map(|&tile| index_value(rewriter, tile)).collect();
    let limits: Vec<ValueId> = layout.tiled.iter().map(|&at| tensor::dim_value(rewriter, source, at)).collect();
    tabulate(rewriter, destination, |rewriter, packed| {
        let (outer, inner) = packed.split_at(layout.outer.len());
        let mut plain = outer.to_vec();
        for (&dimension, &subscript) in layout.outer.iter().zip(outer) {
            plain[dimension] = subscript;
        }
        let mut is_inside = None;
        for (at, &dimension) in layout.tiled.iter().enumerate() {
            let start = binary(rewriter, arith::MulIOp::op_name(), plain[dimension], tiles[at]);
            plain[dimension] = binary(rewriter, arith::AddIOp::op_name(), start, inner[at]);
            if padding.is_some() {
                let fits = arith::CmpIOp::build(rewriter, arith::CmpIPredicate::Slt, plain[dimension], limits[at]);
                let fits = rewriter.result(fits);
                is_inside = Some(is_inside.map_or(fits, |all| binary(rewriter, arith::AndIOp::op_name(), all, fits)));
            }
        }
        let Some((padding, is_inside)) = padding.zip(is_inside) else { return extract(rewriter, source, &plain) };
        let choice = scf::IfOp::build(rewriter, &[rewriter.value(padding).ty()], is_inside);
        rewriter.enter_new_block(rewriter.op(choice).region(0).id(), &[]);
        let element = extract(rewriter, source, &plain);
        scf::YieldOp::build(rewriter, &[element]);
        rewriter.enter_new_block(rewriter.op(choice).region(1).id(), &[]);
        scf::YieldOp::build(rewriter, &[padding]);
        rewriter.set_insertion_point(InsertionPoint::After(choice));
        rewriter.result(choice)
    })
}

fn unpack(rewriter: &mut Rewriter<'_>, id: OpId) -> OpId {
    let op = rewriter.op(id);
    let layout = Relayout::of(op);
    let [source, destination] = [0, 1].map(|at| op.operand(at).id());
    let tiles: Vec<ValueId> = layout.tiles.iter().map(|&tile| index_value(rewriter, tile)).collect();
    tabulate(rewriter, destination, |rewriter, plain| {
        let mut outer = plain.to_vec();
        let mut inner = Vec::new();
        for (&dimension, &tile) in layout.tiled.iter().zip(&tiles) {
            outer[dimension] = binary(rewriter, arith::DivUIOp::op_name(), plain[dimension], tile);
            inner.push(binary(rewriter, arith::RemUIOp::op_name(), plain[dimension], tile));
        }
        let packed: Vec<ValueId> = layout.outer.iter().map(|&dimension| outer[dimension]).chain(inner).collect();
        extract(rewriter, source, &packed)
    })
}
