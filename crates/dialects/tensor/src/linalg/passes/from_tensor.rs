//! `--convert-elementwise-to-linalg` and `--convert-tensor-to-linalg`.

use mlirs::dialects::{arith, tensor};
use mlirs::interfaces::affine::Map;
use mlirs::interfaces::structured::{IteratorType, LoopNest, element_of};
use mlirs::pass::{PassContext, Rewriter};
use mlirs::support::rewrite::{Mixed, take_regions};
use mlirs::support::slices::Slice;
use mlirs::{Build, DYNAMIC, InsertionPoint, Op, OpId, OpState, RankedTensorType, Result, Type, ValueId};

use super::super::{build_fill, build_generic};
use crate::affine::index_value;

pub(super) fn convert_elementwise(cx: &mut PassContext<'_>) -> Result {
    super::rewrite_each(cx, is_elementwise_on_tensors, elementwise_to_generic)
}

pub(super) fn convert_pads(cx: &mut PassContext<'_>) -> Result {
    super::rewrite_each(cx, |op| op.is::<tensor::PadOp>(), pad_to_fill)
}

fn is_elementwise_on_tensors(op: Op<'_>) -> bool {
    op.operands().types().any(Type::is::<RankedTensorType>)
        && op.operands().types().all(|ty| ty.is::<RankedTensorType>() || !ty.is_tensor())
        && !op.results().is_empty()
        && op.results().types().all(Type::is::<RankedTensorType>)
        && ["Elementwise", "Scalarizable", "Vectorizable", "Tensorizable"].iter().all(|name| op.name().implements(name))
}

fn elementwise_to_generic(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let rank = op.result(0).ty().shape()?.len();
    let model = op.operands().find(|operand| operand.ty().is_tensor())?.id();
    let map = |ty: Type| if ty.is_tensor() { Map::identity(rank) } else { Map::new(rank, 0, []) };
    let maps = op.operands().types().chain(op.results().types()).map(map).collect();
    let nest = LoopNest { maps, iterators: vec![IteratorType::Parallel; rank], input_count: op.operands().len() };
    let mut scalar = OpState::from_op(op);
    let mut operands = op.operands().ids();
    for ty in scalar.result_types.clone() {
        let alike = operands[..nest.input_count].iter().copied().find(|&operand| rewriter.value(operand).ty() == ty);
        let destination = alike.unwrap_or_else(|| {
            let dynamic = (0..rank).filter(|&at| ty.shape().is_some_and(|shape| shape[at] == DYNAMIC));
            let sizes: Vec<ValueId> = dynamic.map(|at| tensor::dim_value(rewriter, model, at)).collect();
            let empty = tensor::EmptyOp::build(rewriter, ty, &sizes);
            rewriter.result(empty)
        });
        operands.push(destination);
    }
    let generic = build_generic(rewriter, &nest, &operands, |rewriter, elements| {
        scalar.operands = elements[..nest.input_count].into();
        scalar.result_types.iter_mut().for_each(|ty| *ty = element_of(*ty));
        let op = rewriter.create(&scalar);
        rewriter.op(op).results().ids()
    });
    rewriter.replace_op_with(id, generic);
    Some(())
}

pub(in super::super) fn pad_to_fill(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let pad = rewriter.view::<tensor::PadOp>(id)?;
    let ty = rewriter.op(id).result(0).ty();
    let source = pad.source().id();
    let mut low = pad.mixed_low();
    Mixed::settle(&mut low, *pad, |amount| amount >= 0);
    let high = pad.mixed_high();
    let padding = pad.constant_padding_value();
    let inner_constant =
        padding.and_then(|value| value.defining_op()).filter(|op| op.parent() == Some(*pad)).map(Op::id);
    let padding = padding.map(|value| value.id());
    let mut sizes = Vec::new();
    for (at, _) in ty.shape()?.iter().enumerate().filter(|&(_, &size)| size == DYNAMIC) {
        let size = tensor::dim(rewriter, source, at);
        let mut size = index_value(rewriter, size);
        for amount in [low[at], high[at]] {
            let amount = index_value(rewriter, amount);
            let sum = arith::AddIOp::build(rewriter, size, amount);
            size = rewriter.fold_new(sum);
        }
        sizes.push(size);
    }
    let empty = tensor::EmptyOp::build(rewriter, ty, &sizes);
    let filled = if let Some(padding) = padding {
        if let Some(constant) = inner_constant {
            rewriter.move_op(constant, InsertionPoint::Before(id));
        }
        let empty = rewriter.result(empty);
        build_fill(rewriter, padding, empty)
    } else {
        let generate = tensor::GenerateOp::build(rewriter, ty, &sizes);
        take_regions(rewriter, id, generate);
        generate
    };
    let sizes: Vec<Mixed> = tensor::dims(rewriter, source);
    let filled = rewriter.result(filled);
    let padded = tensor::insert_slice(rewriter, source, filled, &Slice::contiguous(low, sizes));
    rewriter.replace_op(id, &[padded]);
    Some(())
}
