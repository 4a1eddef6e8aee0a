//! A `tensor.extract` in the body of a structured op, as a transfer or a gather.

use mlirs::dialects::affine::{AffineApplyOp, ValueMap};
use mlirs::dialects::linalg::IndexOp;
use mlirs::dialects::vector::transforms::{mask_with, read};
use mlirs::dialects::vector::{self, Dim, vector_type};
use mlirs::dialects::{arith, tensor};
use mlirs::interfaces::affine::{Expr, Map, constant, dim};
use mlirs::pass::Rewriter;
use mlirs::{AffineExpr, AffineKind, AffineOperator, Attribute, Block, Build, OpId, Type, Value, ValueId};

use super::body::Vectors;
use super::lanes::{Lanes, poison};
use crate::building::{Shorthand, emit, zero_of};

/// How many ops are looked at to tell how a subscript moves.
const MAX_VISITED: usize = 256;

struct Motion<'a> {
    body: Block<'a>,
    lanes: &'a Lanes,
    budget: usize,
}

impl Motion<'_> {
    /// How much `value` grows from one round of the last loop to the next, if it is the same in those of the others.
    fn stride(&mut self, value: Value<'_>) -> Option<i64> {
        if value.block().map(Block::id) != Some(self.body.id()) {
            return Some(0);
        }
        self.budget = self.budget.checked_sub(1)?;
        let op = value.defining_op()?;
        if let Some(position) = op.downcast::<IndexOp>().map(|counter| counter.dim() as usize) {
            let is_last = position + 1 == self.lanes.dims.len();
            return if self.lanes.is_single(position) { Some(0) } else { is_last.then_some(1) };
        }
        let strides: Vec<i64> = op.operands().map(|operand| self.stride(operand)).collect::<Option<_>>()?;
        if op.is::<AffineApplyOp>() {
            let map = ValueMap::of_op(op).map;
            return stride_of(map.results[0], &|input| Some(strides[map.input_position(input)?]));
        }
        match strides[..] {
            [left, right] if op.is::<arith::AddIOp>() => left.checked_add(right),
            _ => strides.iter().all(|&stride| stride == 0).then_some(0),
        }
    }
}

fn stride_of(expr: AffineExpr, input: &dyn Fn(AffineExpr) -> Option<i64>) -> Option<i64> {
    match expr.kind() {
        AffineKind::Constant(_) => Some(0),
        AffineKind::Binary(operator, left, right) => {
            match (operator, stride_of(left, input)?, stride_of(right, input)?) {
                (AffineOperator::Add, left, right) => left.checked_add(right),
                (_, 0, 0) => Some(0),
                _ => None,
            }
        }
        _ => input(expr),
    }
}

pub(super) fn vectorize(rewriter: &mut Rewriter<'_>, id: OpId, vectors: &mut Vectors) -> ValueId {
    let op = rewriter.view::<tensor::ExtractOp>(id).expect("it is an extraction");
    let (source, subscripts, element) = (op.tensor().id(), op.indices().ids(), op.result().ty());
    let shape = rewriter.shape(source);
    let mut motion = Motion { body: op.block().expect("it is in a body"), lanes: &vectors.lanes, budget: MAX_VISITED };
    let stride = |(subscript, &size): (Value<'_>, &i64)| if size == 1 { Some(0) } else { motion.stride(subscript) };
    let strides: Vec<Option<i64>> = op.indices().zip(shape).map(stride).collect();
    let dims = vectors.lanes.dims.clone();
    let all = vectors.lanes.all();
    if dims.is_empty() {
        let subscripts: Vec<ValueId> = subscripts.iter().map(|&subscript| vectors.get(subscript)).collect();
        return emit!(rewriter, tensor::ExtractOp(source, &subscripts));
    }
    let is_row = dims.iter().filter(|dim| dim.size > 1).count() == 1;
    let (last, leading) = strides.split_last().map_or((Some(0), &[][..]), |(last, leading)| (*last, leading));
    let last = last.filter(|_| shape.is_empty() || is_row && leading.iter().all(|&stride| stride == Some(0)));

    let ty = vector_type(&dims, element);
    let splat = |rewriter: &mut Rewriter<'_>, value: Attribute, element: Type| {
        let all = Attribute::dense(rewriter.context(), vector_type(&dims, element), &[value]);
        rewriter.constant(all.expect("the value has the element type"))
    };
    let everywhere = splat(rewriter, Attribute::TRUE, Type::I1);
    let filler = splat(rewriter, zero_of(element).unwrap_or_else(|| Attribute::integer(element, 0)), element);
    let origin = vec![rewriter.index(0); shape.len()];
    if !matches!(last, Some(0 | 1)) {
        let mut offset = vectors.full(rewriter, subscripts[0]);
        let offsets = rewriter.ty(offset);
        for (at, &subscript) in subscripts.iter().enumerate().skip(1) {
            let dimension = rewriter.index(at as i64);
            let size = emit!(rewriter, tensor::DimOp(source, dimension));
            let size = vector::broadcast(rewriter, size, offsets);
            let start = emit!(rewriter, arith::MulIOp(offset, size));
            let subscript = vectors.full(rewriter, subscript);
            offset = emit!(rewriter, arith::AddIOp(subscript, start));
        }
        let gather = vector::GatherOp::build(rewriter, ty, source, &origin, offset, everywhere, filler);
        let gather = vectors.lanes.guard(rewriter, gather, &all);
        return rewriter.result(gather);
    }

    let first_lane = |subscript: ValueId| {
        let value = vectors.get(subscript);
        let own = vector::dims(rewriter.ty(value));
        let Some((&last, leading)) = own.split_last() else { return value };
        if leading.iter().any(|&dim| dim != Dim::UNIT) {
            return emit!(rewriter, vector::ExtractOp(value, &[], &vec![0; own.len()]));
        }
        let row = emit!(rewriter, vector::ShapeCastOp(vector_type(&[last], Type::INDEX), value));
        emit!(rewriter, vector::ExtractOp(row, &[], &[0]))
    };
    let start: Vec<ValueId> = subscripts.into_iter().map(first_lane).collect();
    let in_bounds = vec![true; dims.len()];
    let padding = poison(rewriter, element);
    let op = if last == Some(0) {
        let map = Map::new(shape.len(), 0, vec![constant(0); dims.len()]);
        let op = read(rewriter, ty, source, &start, &map, padding, &in_bounds);
        let mask = emit!(rewriter, vector::ConstantMaskOp(vector_type(&[Dim::UNIT], Type::I1), &[1]));
        mask_with(rewriter, op, Some(mask))
    } else {
        let along = |position: usize| (position + shape.len()).checked_sub(dims.len()).map_or(constant(0), dim);
        let map = Map::new(shape.len(), 0, all.iter().copied().map(along).collect::<Vec<_>>());
        let moving: Vec<usize> =
            all.iter().copied().filter(|&position| map.results[position].as_dim().is_some()).collect();
        let op = read(rewriter, ty, source, &start, &map, padding, &in_bounds);
        vectors.lanes.guard(rewriter, op, &moving)
    };
    rewriter.result(op)
}
