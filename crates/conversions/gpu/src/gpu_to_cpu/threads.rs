//! What a thread does alone: asking where it is, and printing.

use mlirs::dialects::{arith, gpu, llvm};
use mlirs::lower::{BuildLlvm, BuildOps};
use mlirs::pass::Rewriter;
use mlirs::{Build, Edit, OpId, OpName, Result, Signedness, Type, ValueId};

use super::runtime::{cast, pointer, widen, word};
use super::types::signless;
use super::{Lowered, Lowering};

/// An op that asks for an id or a size, and the runtime's function for it.
type Query = (fn() -> OpName, &'static str);

const QUERIES: [Query; 13] = [
    (gpu::ThreadIdOp::op_name, "ThreadId"),
    (gpu::BlockIdOp::op_name, "BlockId"),
    (gpu::GlobalIdOp::op_name, "GlobalId"),
    (gpu::ClusterIdOp::op_name, "ClusterId"),
    (gpu::ClusterBlockIdOp::op_name, "ClusterBlockId"),
    (gpu::BlockDimOp::op_name, "BlockDim"),
    (gpu::GridDimOp::op_name, "GridDim"),
    (gpu::ClusterDimOp::op_name, "ClusterDim"),
    (gpu::ClusterDimBlocksOp::op_name, "ClusterDimBlocks"),
    (gpu::LaneIdOp::op_name, "LaneId"),
    (gpu::SubgroupIdOp::op_name, "SubgroupId"),
    (gpu::NumSubgroupsOp::op_name, "NumSubgroups"),
    (gpu::SubgroupSizeOp::op_name, "SubgroupSize"),
];

impl Lowering {
    pub(super) fn lower_thread_op(&mut self, rewriter: &mut Rewriter<'_>, id: OpId) -> Lowered {
        let op = rewriter.op(id);
        if op.is::<gpu::PrintfOp>() {
            return self.print(rewriter, id).map(|()| Some(Vec::new()));
        }
        let Some(&(_, function)) = QUERIES.iter().find(|(name, _)| name() == op.name()) else { return Ok(None) };
        // An outlined kernel asks for all its ids and sizes.
        if !op.is_used() {
            return Ok(Some(vec![rewriter.arith_integer(Type::INDEX, 0)]));
        }
        let dimension = op.attribute("dimension").and_then(|dimension| dimension.downcast::<gpu::DimensionAttr>());
        let answer = self.ask(rewriter, id, function, dimension.map_or(0, |it| it.value().value() as i64))?;
        Ok(Some(vec![rewriter.make::<arith::IndexCastOp>(&[answer], Type::INDEX)]))
    }

    /// An id or a size, as an `i64`.
    pub(super) fn ask(&mut self, rewriter: &mut Rewriter<'_>, op: OpId, function: &str, axis: i64) -> Result<ValueId> {
        let operands = [self.runtime.site(rewriter, op)?, word(rewriter, axis)];
        let call = self.runtime.call(rewriter, function, &operands, Some(Type::I64))?;
        Ok(rewriter.result(call))
    }

    fn print(&mut self, rewriter: &mut Rewriter<'_>, id: OpId) -> Result {
        let op = rewriter.view::<gpu::PrintfOp>(id).expect("it is a printf");
        let (format, arguments) = (op.format(), op.args().ids());
        if let Some(ty) = op.args().types().find(|ty| ty.bit_width().is_some_and(|width| width > 64)) {
            return Err(op.error(format!("cannot print a '{ty}', for which C has no format")));
        }
        let mut operands = vec![self.runtime.string(rewriter, format.as_bytes())?];
        operands.extend(arguments.into_iter().map(|argument| promote(rewriter, argument)));
        let ty: Type = llvm::FunctionType::get(Type::I32, &[pointer()], true)?.into();
        let printf = self.runtime.declare(rewriter, "Printf", ty)?;
        let call = rewriter.call(Some(printf), &operands, Some(Type::I32));
        rewriter.edit(call).set_attribute(call, "var_callee_type", Some(ty.into()));
        Ok(())
    }
}

/// The value as C passes it to a variadic function.
fn promote(rewriter: &mut Rewriter<'_>, value: ValueId) -> ValueId {
    let ty = rewriter.type_of(value);
    if ty.is_float() {
        return if ty == Type::F64 { value } else { rewriter.make::<arith::ExtFOp>(&[value], Type::F64) };
    }
    let value = cast(rewriter, value, signless(ty));
    let is_unsigned = ty == Type::I1 || ty.signedness() == Some(Signedness::Unsigned);
    match is_unsigned && signless(ty) != Type::I64 {
        true => rewriter.make::<arith::ExtUIOp>(&[value], Type::I64),
        false => widen(rewriter, value),
    }
}
