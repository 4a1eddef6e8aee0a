//! Each step of a Winograd convolution as one loop nest, which multiplies by a constant matrix on both sides.

use mlirs::dialects::arith;
use mlirs::interfaces::affine::{Map, constant, dim};
use mlirs::interfaces::structured::{IteratorType, LoopNest, element_of, operand_shape};
use mlirs::pass::Rewriter;
use mlirs::{AffineExpr, Attribute, Float, OpId, Type, ValueId};

use super::super::scalar::Scalars;
use super::super::{
    WinogradFilterTransformOp, WinogradInputTransformOp, WinogradOutputTransformOp, build_fill, build_generic,
};

/// The numerators of each row, and their denominator.
type Matrix = (&'static [&'static [i8]], f64);

/// Along a dimension in which the window has size 1.
const IDENTITY: Matrix = (&[&[1]], 1.0);

/// The matrices G, Bᵀ and Aᵀ for `m` outputs and a window of `r`. They are scaled as MLIR's are, so the values between
/// the steps are the same.
#[rustfmt::skip]
fn matrices(m: i64, r: i64) -> [Matrix; 3] {
    match (m, r) {
        (2, 3) => [
            (&[&[-2, 0, 0], &[1, -1, 1], &[1, 1, 1], &[0, 0, 2]], 2.0),
            (&[&[-1, 0, 1, 0], &[0, -1, 1, 0], &[0, 1, 1, 0], &[0, -1, 0, 1]], 1.0),
            (&[&[1, 1, 1, 0], &[0, -1, 1, 1]], 1.0),
        ],
        (4, 3) => [
            (&[&[12, 0, 0], &[-4, 4, -4], &[-4, -4, -4], &[1, -2, 4], &[1, 2, 4], &[0, 0, 12]], 12.0),
            (&[&[4, 0, -5, 0, 1, 0], &[0, 4, -4, -1, 1, 0], &[0, -4, -4, 1, 1, 0],
               &[0, 4, -2, -4, 2, 0], &[0, -4, -2, 4, 2, 0], &[0, 4, 0, -5, 0, 1]], 16.0),
            (&[&[4, 8, 8, 4, 4, 0], &[0, -8, 8, -8, 8, 0], &[0, 8, 8, 16, 16, 0], &[0, -8, 8, -32, 32, 16]], 1.0),
        ],
        _ => [
            (&[&[60, 0, 0, 0, 0], &[10, -10, 10, -10, 10], &[-10, -10, -10, -10, -10],
               &[-16, 8, -4, 2, -1], &[1, 2, 4, 8, 16], &[0, 0, 0, 0, 60]], 60.0),
            (&[&[2, 3, -4, -3, 2, 0], &[0, 2, 1, -5, 2, 0], &[0, -2, -5, -1, 2, 0],
               &[0, 4, -2, -4, 2, 0], &[0, -2, -4, 2, 4, 0], &[0, 2, 3, -4, -3, 2]], 16.0),
            (&[&[8, 16, 16, 32, 16, 0], &[0, -16, 16, -16, 32, 8]], 1.0),
        ],
    }
}

fn matrix_constant(rewriter: &mut Rewriter<'_>, (rows, denominator): Matrix, element: Type) -> Option<ValueId> {
    let format = element.float_format()?;
    let entry = |&numerator: &i8| Attribute::float(Float::from_f64(format, f64::from(numerator) / denominator));
    let entries: Vec<Attribute> = rows.iter().copied().flatten().map(entry).collect();
    let ty = Type::tensor(&[rows.len() as i64, rows[0].len() as i64], element, None).ok()?;
    let value = Attribute::dense(rewriter.context(), ty, &entries).ok()?;
    Some(Scalars(rewriter).constant(value))
}

/// Makes the ops that do the work of the Winograd op `id`, if its elements are floats. Gives the last.
pub(super) fn decompose(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<OpId> {
    let op = rewriter.op(id);
    let filter = op.downcast().map(WinogradFilterTransformOp::fmr);
    let input = op.downcast().map(WinogradInputTransformOp::fmr);
    let (m, r) = filter.or(input).or(op.downcast().map(WinogradOutputTransformOp::fmr))?.sizes();
    let element = Some(element_of(op.operand(0).ty())).filter(|element| element.is_float())?;
    let [source, mut destination] = [0, 1].map(|at| op.operand(at).id());
    let is_filter = filter.is_some();
    let is_input = input.is_some();
    let tiles = operand_shape(op.operand(usize::from(is_filter || is_input)).ty());
    let is_flat = [tiles[0] == 1, tiles[1] == 1];

    // The first two loops go over the matrices' rows, and the last two over their columns.
    let loop_count = if is_filter { 6 } else { 8 };
    let [row, column] = [[0, 1], [loop_count - 2, loop_count - 1]].map(|pair| pair.map(dim));
    let in_image = |within: [AffineExpr; 2]| {
        let [height, width] =
            [0, 1].map(|side| dim(2 + side) * constant(if is_flat[side] { 1 } else { m }) + within[side]);
        vec![dim(4), height, width, dim(5)]
    };
    let in_tiles = |within: [AffineExpr; 2]| within.into_iter().chain((2..loop_count - 2).map(dim)).collect();
    let [g, b, a] = matrices(m, r);
    let (matrix, from, to) = match (is_filter, is_input) {
        (true, _) => (g, vec![dim(3), column[0], column[1], dim(2)], in_tiles(row)),
        (_, true) => (b, in_image(column), in_tiles(row)),
        _ => (a, in_tiles(column), in_image(row)),
    };

    let mut operands = Vec::new();
    for is_flat in is_flat {
        operands.push(matrix_constant(rewriter, if is_flat { IDENTITY } else { matrix }, element)?);
    }
    if is_filter || is_input {
        let zero = Scalars(rewriter).float(0.0, element).ok()?;
        let fill = build_fill(rewriter, zero, destination);
        destination = rewriter.op(fill).result(0).id();
    }
    operands.extend([source, destination]);
    let maps =
        [vec![row[0], column[0]], vec![row[1], column[1]], from, to].map(|results| Map::new(loop_count, 0, results));
    let mut iterators = vec![IteratorType::Parallel; loop_count];
    iterators[loop_count - 2..].fill(IteratorType::Reduction);
    let nest = LoopNest { maps: maps.into(), iterators, input_count: 3 };
    Some(build_generic(rewriter, &nest, &operands, |rewriter, elements| {
        let mut scalars = Scalars(rewriter);
        let weight = scalars.op(arith::MulFOp::op_name(), &elements[..2], element);
        let term = scalars.op(arith::MulFOp::op_name(), &[weight, elements[2]], element);
        vec![scalars.op(arith::AddFOp::op_name(), &[elements[3], term], element)]
    }))
}
