//! The `subgroup_mma` ops. Every lane holds all of each matrix, row after row in a vector.
//!
//! The lanes meet before each load and store, so that none sees memory that another has already moved on from.

use hashbrown::HashMap;
use mlirs::dialects::gpu::{MMAElementwiseOp, MMAMatrixType};
use mlirs::dialects::{arith, gpu, llvm, memref};
use mlirs::lower::{BuildLlvm, BuildOps};
use mlirs::pass::Rewriter;
use mlirs::{InsertionPoint, Op, OpId, Result, Signedness, Type, ValueId};

use super::host::enter_loop;
use super::runtime::{cast, pointer, scratch, widen, word};
use super::types::signless;
use super::{Lowered, Lowering};

pub(super) fn original_types(root: Op<'_>) -> HashMap<OpId, Vec<Type>> {
    let matrices =
        |op: Op<'_>| op.operands().types().chain(op.results().types()).filter(|ty| ty.is::<MMAMatrixType>()).collect();
    root.walk().filter(|&op| super::is_gpu(op)).map(|op| (op.id(), matrices(op))).collect()
}

/// A matrix in memory.
#[derive(Clone, Copy)]
struct Tile {
    start: ValueId,
    element: Type,
    /// How many elements lie between two rows, and between two columns.
    strides: [i64; 2],
}

impl Tile {
    fn address(self, rewriter: &mut Rewriter<'_>, position: [ValueId; 2]) -> ValueId {
        position.into_iter().zip(self.strides).fold(self.start, |address, (index, stride)| {
            let stride = word(rewriter, stride);
            let distance = rewriter.binary::<arith::MulIOp>(index, stride);
            rewriter.advance(address, self.element, distance)
        })
    }

    fn load(self, rewriter: &mut Rewriter<'_>, position: [ValueId; 2]) -> ValueId {
        let address = self.address(rewriter, position);
        rewriter.load(address, self.element)
    }

    fn store(self, rewriter: &mut Rewriter<'_>, position: [ValueId; 2], value: ValueId) {
        let address = self.address(rewriter, position);
        llvm::StoreOp::build(rewriter, value, address);
    }
}

/// Runs `fill` for each position of `shape`, in loops before `op`.
fn for_each<const RANK: usize>(
    rewriter: &mut Rewriter<'_>,
    op: OpId,
    shape: [i64; RANK],
    fill: impl FnOnce(&mut Rewriter<'_>, [ValueId; RANK]),
) {
    let position = shape.map(|size| {
        let size = word(rewriter, size);
        enter_loop(rewriter, size)
    });
    fill(rewriter, position);
    rewriter.set_insertion_point(InsertionPoint::Before(op));
}

fn shape(matrix: MMAMatrixType) -> [i64; 2] {
    [matrix.shape()[0], matrix.shape()[1]]
}

/// Room on the stack for a value of the vector type `ty`.
fn room(rewriter: &mut Rewriter<'_>, op: OpId, matrix: MMAMatrixType, ty: Type) -> Tile {
    Tile { start: scratch(rewriter, op, ty), element: ty.element_type_or_self(), strides: [shape(matrix)[1], 1] }
}

fn spill(rewriter: &mut Rewriter<'_>, op: OpId, matrix: MMAMatrixType, operand: usize) -> Tile {
    let value = rewriter.op(op).operand(operand).id();
    let tile = room(rewriter, op, matrix, rewriter.type_of(value));
    llvm::StoreOp::build(rewriter, value, tile.start);
    tile
}

/// The matrix in the buffer that is operand `first` of a load or store, at the indices that follow it.
fn in_buffer(rewriter: &mut Rewriter<'_>, op: OpId, matrix: MMAMatrixType, first: usize) -> Result<Tile> {
    let view = rewriter.op(op);
    let (buffer, indices) = (view.operand(first).id(), view.operands().after(first + 1).ids());
    let ty = rewriter.type_of(buffer);
    let element = signless(matrix.element_type());
    if ty.element_type_or_self().element_type_or_self() != element
        || ty.shape().is_none_or(|it| it.len() != indices.len())
    {
        return Err(view.error("needs a buffer of the matrix's element type, and an index for each of its dimensions"));
    }
    let distance = view.attribute("leadDimension").and_then(|distance| distance.as_i64()).unwrap_or(0);
    let strides = if view.attribute("transpose").is_some() { [1, distance] } else { [distance, 1] };
    let metadata = memref::ExtractStridedMetadataOp::build(rewriter, buffer);
    let numbers = rewriter.op(metadata).results().ids();
    let mut offset = numbers[1];
    for (&index, &stride) in indices.iter().zip(&numbers[2 + indices.len()..]) {
        let step = rewriter.binary::<arith::MulIOp>(index, stride);
        offset = rewriter.binary::<arith::AddIOp>(offset, step);
    }
    let base = rewriter.make::<memref::ExtractAlignedPointerAsIndexOp>(&[buffer], Type::INDEX);
    let [base, offset] = [base, offset].map(|number| widen(rewriter, number));
    let base = rewriter.make::<llvm::IntToPtrOp>(&[base], pointer());
    Ok(Tile { start: rewriter.advance(base, ty.element_type_or_self(), offset), element, strides })
}

fn copy(rewriter: &mut Rewriter<'_>, op: OpId, matrix: MMAMatrixType, from: Tile, to: Tile) {
    for_each(rewriter, op, shape(matrix), |rewriter, position| {
        let element = from.load(rewriter, position);
        to.store(rewriter, position, element);
    });
}

impl Lowering {
    pub(super) fn lower_matrix_op(&mut self, rewriter: &mut Rewriter<'_>, id: OpId) -> Lowered {
        let op = rewriter.op(id);
        let matrices: Vec<MMAMatrixType> = self.matrix_types[&id].iter().filter_map(|ty| ty.downcast()).collect();
        let Some(&last) = matrices.last() else { return Ok(None) };
        if let Some(matrix) = matrices
            .iter()
            .find(|it| !mlirs::element_count(it.shape()).is_some_and(|count| (1..=4096).contains(&count)))
        {
            return Err(op.error(format!("uses a '{}', but a matrix must have 1 to 4096 elements", **matrix)));
        }
        if op.is::<gpu::SubgroupMmaStoreMatrixOp>() {
            self.wait(rewriter, id, "Converge", &[])?;
            let (from, to) = (spill(rewriter, id, last, 0), in_buffer(rewriter, id, last, 1)?);
            copy(rewriter, id, last, from, to);
            self.wait(rewriter, id, "Converge", &[])?;
            return Ok(Some(Vec::new()));
        }
        let ty = op.result(0).ty();
        let result = if op.is::<gpu::SubgroupMmaLoadMatrixOp>() {
            self.wait(rewriter, id, "Converge", &[])?;
            let (from, to) = (in_buffer(rewriter, id, last, 0)?, room(rewriter, id, last, ty));
            copy(rewriter, id, last, from, to);
            self.wait(rewriter, id, "Converge", &[])?;
            to
        } else if op.is::<gpu::SubgroupMmaConstantMatrixOp>() {
            let value = op.operand(0).id();
            let to = room(rewriter, id, last, ty);
            let value = cast(rewriter, value, to.element);
            for_each(rewriter, id, shape(last), |rewriter, position| to.store(rewriter, position, value));
            to
        } else if op.is::<gpu::SubgroupMmaComputeOp>() {
            multiply(rewriter, id, &matrices)?
        } else if let Some(operation) = op.downcast().map(gpu::SubgroupMmaElementwiseOp::op_type) {
            return elementwise(rewriter, id, operation).map(|result| Some(vec![result]));
        } else {
            return Ok(None);
        };
        Ok(Some(vec![rewriter.load(result.start, ty)]))
    }
}

/// `a_transpose` and `b_transpose` only say how the factors were loaded.
fn multiply(rewriter: &mut Rewriter<'_>, id: OpId, matrices: &[MMAMatrixType]) -> Result<Tile> {
    let sum = matrices[2].element_type();
    let fits = |factor: Type| factor.is_float() == sum.is_float() && factor.bit_width() <= sum.bit_width();
    if !fits(matrices[0].element_type()) || !fits(matrices[1].element_type()) {
        return Err(rewriter.op(id).error(format!("cannot add products of these factors up in '{sum}'")));
    }
    let tiles = [0, 1, 2].map(|operand| spill(rewriter, id, matrices[operand], operand));
    let ([rows, columns], depth) = (shape(matrices[2]), shape(matrices[0])[1]);
    for_each(rewriter, id, [rows, columns, depth], |rewriter, [row, column, step]| {
        let [left, right] = [(0, [row, step]), (1, [step, column])].map(|(operand, position)| {
            let (factor, ty) = (tiles[operand].load(rewriter, position), matrices[operand].element_type());
            match ty.signedness() {
                _ if ty == sum => factor,
                None => rewriter.make::<arith::ExtFOp>(&[factor], sum),
                Some(Signedness::Unsigned) => rewriter.make::<arith::ExtUIOp>(&[factor], sum),
                Some(_) => rewriter.make::<arith::ExtSIOp>(&[factor], sum),
            }
        });
        let (times, plus) = match sum.is_float() {
            true => (arith::MulFOp::op_name(), arith::AddFOp::op_name()),
            false => (arith::MulIOp::op_name(), arith::AddIOp::op_name()),
        };
        let terms = [tiles[2].load(rewriter, [row, column]), rewriter.make_named(times, &[left, right], sum, &[])];
        let total = rewriter.make_named(plus, &terms, sum, &[]);
        tiles[2].store(rewriter, [row, column], total);
    });
    Ok(tiles[2])
}

fn elementwise(rewriter: &mut Rewriter<'_>, id: OpId, operation: MMAElementwiseOp) -> Result<ValueId> {
    let (name, count, is_float) = match operation {
        MMAElementwiseOp::Addf => (arith::AddFOp::op_name(), 2, true),
        MMAElementwiseOp::Mulf => (arith::MulFOp::op_name(), 2, true),
        MMAElementwiseOp::Subf => (arith::SubFOp::op_name(), 2, true),
        MMAElementwiseOp::Maxf => (arith::MaximumFOp::op_name(), 2, true),
        MMAElementwiseOp::Minf => (arith::MinimumFOp::op_name(), 2, true),
        MMAElementwiseOp::Divf => (arith::DivFOp::op_name(), 2, true),
        MMAElementwiseOp::Negatef => (arith::NegFOp::op_name(), 1, true),
        MMAElementwiseOp::Extf => (arith::ExtFOp::op_name(), 1, true),
        MMAElementwiseOp::Addi => (arith::AddIOp::op_name(), 2, false),
        MMAElementwiseOp::Muli => (arith::MulIOp::op_name(), 2, false),
        MMAElementwiseOp::Subi => (arith::SubIOp::op_name(), 2, false),
        MMAElementwiseOp::Divs => (arith::DivSIOp::op_name(), 2, false),
        MMAElementwiseOp::Divu => (arith::DivUIOp::op_name(), 2, false),
        MMAElementwiseOp::Negates => (arith::SubIOp::op_name(), 1, false),
    };
    let op = rewriter.op(id);
    let (mut operands, ty) = (op.operands().ids(), op.result(0).ty());
    let fits = |given: Type| match operation {
        MMAElementwiseOp::Extf => {
            let [from, to] = [given, ty].map(Type::element_type_or_self);
            given.shape() == ty.shape() && from.is_float() && from.bit_width() < to.bit_width()
        }
        _ => given == ty,
    };
    if operands.len() != count || ty.element_type_or_self().is_float() != is_float || !op.operands().types().all(fits) {
        return Err(op.error(format!("has operands and a result that `{operation}` does not fit")));
    }
    if operation == MMAElementwiseOp::Negates {
        operands.insert(0, rewriter.make::<llvm::ZeroOp>(&[], ty));
    }
    Ok(rewriter.make_named(name, &operands, ty, &[]))
}
