//! What threads do together. Each leaves its value in a slot and waits, and the runtime puts the result there.

use mlirs::dialects::gpu::{AllReduceOperation, ShuffleMode};
use mlirs::dialects::{arith, func, gpu, llvm};
use mlirs::lower::{BuildLlvm, BuildOps};
use mlirs::pass::Rewriter;
use mlirs::{Build, Name, OpId, OpName, Result, Type, ValueId};

use super::runtime::{at, cast, scratch, widen, word};
use super::{Lowered, Lowering, start_at};

const SUBGROUP_SIZE: i64 = 32;
/// As the source of an exchange.
const FIRST_ACTIVE_LANE: i64 = -1;
/// As the size of a reduction.
const WHOLE_BLOCK: i64 = 0;

impl Lowering {
    pub(super) fn lower_collective(&mut self, rewriter: &mut Rewriter<'_>, id: OpId) -> Lowered {
        let op = rewriter.op(id);
        let values = if op.is::<gpu::BarrierOp>() {
            self.wait(rewriter, id, "Barrier", &[])?;
            Vec::new()
        } else if let Some(mode) = op.downcast().map(gpu::ShuffleOp::mode) {
            self.shuffle(rewriter, id, mode)?
        } else if let Some((offset, width)) = op.downcast().map(|op: gpu::RotateOp<'_>| (op.offset(), op.width())) {
            self.rotate(rewriter, id, offset, width)?
        } else if let Some(lane) = op.downcast().map(|op: gpu::SubgroupBroadcastOp<'_>| op.lane().map(ValueId::from)) {
            let source = match lane {
                Some(lane) => rewriter.make::<arith::ExtUIOp>(&[lane], Type::I64),
                None => word(rewriter, FIRST_ACTIVE_LANE),
            };
            let any_lanes = word(rewriter, 0);
            vec![self.through_slot(rewriter, id, "Exchange", &[source, any_lanes])?]
        } else if let Some(reduction) = op.downcast::<gpu::SubgroupReduceOp>() {
            let size = reduction.cluster_size().map_or(SUBGROUP_SIZE, |size| size as u32 as i64);
            let stride = reduction.cluster_stride() as u32 as i64;
            if size * stride > SUBGROUP_SIZE {
                return Err(op.error(format!(
                    "has clusters that span {} lanes, but a subgroup has {SUBGROUP_SIZE}",
                    size * stride
                )));
            }
            vec![self.reduce(rewriter, id, Some(reduction.op_()), [size, stride])?]
        } else if let Some(operation) = op.downcast().map(gpu::AllReduceOp::op_) {
            vec![self.reduce(rewriter, id, operation, [WHOLE_BLOCK, 1])?]
        } else {
            return Ok(None);
        };
        Ok(Some(values))
    }

    pub(super) fn wait(&mut self, rewriter: &mut Rewriter<'_>, id: OpId, function: &str, more: &[ValueId]) -> Result {
        let place = [self.runtime.site(rewriter, id)?, word(rewriter, self.numbers[&id])];
        self.runtime.call(rewriter, function, &[&place, more].concat(), None).map(drop)
    }

    /// Hands the op's first operand to the runtime, and gives what comes back.
    fn through_slot(
        &mut self,
        rewriter: &mut Rewriter<'_>,
        id: OpId,
        function: &str,
        more: &[ValueId],
    ) -> Result<ValueId> {
        let value = rewriter.op(id).operand(0).id();
        let ty = rewriter.type_of(value);
        let stored = self.runtime.stored_type(rewriter, id, ty)?;
        let slot = scratch(rewriter, id, stored);
        let value = cast(rewriter, value, stored);
        llvm::StoreOp::build(rewriter, value, slot);
        let size = word(rewriter, self.runtime.stride(stored)?);
        self.wait(rewriter, id, function, &[&[slot, size], more].concat())?;
        let result = rewriter.load(slot, stored);
        Ok(cast(rewriter, result, ty))
    }

    fn shuffle(&mut self, rewriter: &mut Rewriter<'_>, id: OpId, mode: ShuffleMode) -> Result<Vec<ValueId>> {
        let [offset, width] = [1, 2].map(|index| widen(rewriter, rewriter.op(id).operand(index).id()));
        let lane = self.ask(rewriter, id, "LaneId", 0)?;
        let source = match mode {
            ShuffleMode::Xor => rewriter.binary::<arith::XOrIOp>(lane, offset),
            ShuffleMode::Up => rewriter.binary::<arith::SubIOp>(lane, offset),
            ShuffleMode::Down => rewriter.binary::<arith::AddIOp>(lane, offset),
            ShuffleMode::Idx => offset,
        };
        self.read_lane(rewriter, id, [lane, source, source, width])
    }

    fn rotate(&mut self, rewriter: &mut Rewriter<'_>, id: OpId, offset: i64, width: i64) -> Result<Vec<ValueId>> {
        let [offset, width] = [offset, width].map(|number| word(rewriter, number));
        let lane = self.ask(rewriter, id, "LaneId", 0)?;
        let ahead = rewriter.binary::<arith::AddIOp>(lane, offset);
        let source = rewriter.binary::<arith::RemUIOp>(ahead, width);
        self.read_lane(rewriter, id, [lane, source, lane, width])
    }

    /// The value of lane `source` and true, if `checked` is below `width`. Otherwise the lane's own and false.
    fn read_lane(
        &mut self,
        rewriter: &mut Rewriter<'_>,
        id: OpId,
        [lane, source, checked, width]: [ValueId; 4],
    ) -> Result<Vec<ValueId>> {
        let is_valid = arith::CmpIOp::build(rewriter, arith::CmpIPredicate::Ult, checked, width);
        let is_valid = rewriter.result(is_valid);
        let source = rewriter.make::<arith::SelectOp>(&[is_valid, source, lane], Type::I64);
        Ok(vec![self.through_slot(rewriter, id, "Exchange", &[source, width])?, is_valid])
    }

    /// With no `operation`, the op's region combines two values.
    fn reduce(
        &mut self,
        rewriter: &mut Rewriter<'_>,
        id: OpId,
        operation: Option<AllReduceOperation>,
        cluster: [i64; 2],
    ) -> Result<ValueId> {
        let ty = rewriter.op(id).operand(0).ty();
        let stored = self.runtime.stored_type(rewriter, id, ty)?;
        let combiner = operation.ok_or_else(|| self.outline_combiner(rewriter, id, ty));
        let combine = self.runtime.callback(rewriter, "gpu_combine", 2, |_, rewriter, slots| {
            let sides = [slots[0], slots[1]].map(|slot| {
                let side = rewriter.load(slot, stored);
                cast(rewriter, side, ty)
            });
            let combined = match combiner {
                Ok(operation) => rewriter.make_named(arithmetic(operation, ty), &sides, ty, &[]),
                Err(function) => {
                    let call = func::CallOp::build(rewriter, &[ty], function, &sides);
                    rewriter.result(call)
                }
            };
            let combined = cast(rewriter, combined, stored);
            llvm::StoreOp::build(rewriter, combined, slots[0]);
            Ok(())
        })?;
        let [size, stride] = cluster.map(|number| word(rewriter, number));
        self.through_slot(rewriter, id, "Reduce", &[combine, size, stride])
    }

    fn outline_combiner(&mut self, rewriter: &mut Rewriter<'_>, id: OpId, ty: Type) -> Name {
        let (function, name) =
            self.runtime.function(rewriter, "gpu_reduction".into(), Type::function(&[ty, ty], &[ty]));
        let body = rewriter.op(function).region(0).id();
        rewriter.move_blocks(rewriter.op(id).region(0).id(), body);
        let ends = rewriter.region(body).blocks().filter_map(|block| block.last_op()?.downcast::<gpu::YieldOp>());
        for (end, values) in ends.map(|end| (end.id(), end.operands().ids())).collect::<Vec<_>>() {
            at(rewriter, mlirs::InsertionPoint::Before(end), |rewriter| func::ReturnOp::build(rewriter, &values));
            rewriter.erase_op(end);
        }
        start_at(rewriter, id);
        name
    }
}

fn arithmetic(operation: AllReduceOperation, ty: Type) -> OpName {
    let is_float = ty.element_type_or_self().is_float();
    match operation {
        AllReduceOperation::Add if is_float => arith::AddFOp::op_name(),
        AllReduceOperation::Add => arith::AddIOp::op_name(),
        AllReduceOperation::Mul if is_float => arith::MulFOp::op_name(),
        AllReduceOperation::Mul => arith::MulIOp::op_name(),
        AllReduceOperation::Minui => arith::MinUIOp::op_name(),
        AllReduceOperation::Minsi => arith::MinSIOp::op_name(),
        AllReduceOperation::Minnumf => arith::MinNumFOp::op_name(),
        AllReduceOperation::Maxui => arith::MaxUIOp::op_name(),
        AllReduceOperation::Maxsi => arith::MaxSIOp::op_name(),
        AllReduceOperation::Maxnumf => arith::MaxNumFOp::op_name(),
        AllReduceOperation::And => arith::AndIOp::op_name(),
        AllReduceOperation::Or => arith::OrIOp::op_name(),
        AllReduceOperation::Xor => arith::XOrIOp::op_name(),
        AllReduceOperation::Minimumf => arith::MinimumFOp::op_name(),
        AllReduceOperation::Maximumf => arith::MaximumFOp::op_name(),
    }
}
