//! Collectives, and starting and awaiting them.

use hashbrown::HashSet;
use mlirs::{Attribute, DYNAMIC, Op, Region, Result, Type};

use super::Infer;
use super::reductions::accumulated_elements;
use crate::stablehlo::checks::*;
use crate::stablehlo::types::*;
use crate::stablehlo::*;

/// What fills the rest of a row of `replica_groups`, where groups may differ in size.
const NO_REPLICA: i64 = -1;

/// The row length and content of a matrix of process numbers.
fn table(op: Op<'_>, name: &str, attribute: Attribute) -> Result<(i64, Vec<i64>)> {
    match (shape_of_attribute(attribute), integers(attribute)) {
        (&[_, columns], Some(ids)) => Ok((columns, ids)),
        _ => Err(op.error(format_args!("{name} should be a rank 2 tensor"))),
    }
}

fn check_distinct(op: Op<'_>, what: &str, ids: impl IntoIterator<Item = i64>) -> Result {
    let mut seen = HashSet::new();
    for id in ids {
        require!(op, id >= 0, "{what} must be >= 0, but got {id}");
        require!(op, seen.insert(id), "{what} #{id} seen more than once");
    }
    Ok(())
}

/// Checks that groups share out the processes from 0 on, and gives their size if it is written.
fn group_size(op: Op<'_>, groups: Attribute, allows_gaps: bool) -> Result<Option<i64>> {
    if groups.is::<ReplicaGroupMeshAxesAttr>() {
        return Ok(None);
    }
    let (size, mut ids) = table(op, "replica groups", groups)?;
    let is_written = !ids.is_empty();
    ids.retain(|&id| id != NO_REPLICA || !allows_gaps);
    check_distinct(op, "replica id", ids.iter().copied())?;
    let count = ids.len() as i64;
    require!(op, ids.iter().all(|&id| id < count), "expects the replica ids to be those from 0 to {}", count - 1);
    Ok(is_written.then_some(size))
}

fn check_global_ids(op: Op<'_>, groups: Attribute, channel: Option<ChannelHandleAttr>, least_handle: i64) -> Result {
    require!(
        op,
        !shape_of_attribute(groups).contains(&0),
        "if `use_global_device_ids` is set, the replica groups cannot be empty"
    );
    let handle = channel.map_or(0, ChannelHandleAttr::handle);
    require!(
        op,
        handle >= least_handle,
        "channel_id must be positive when useGlobalDeviceIds is set but got: {handle}"
    );
    Ok(())
}

fn reduced_element(op: Op<'_>, computation: Region<'_>, operand: Type) -> Result<Type> {
    Ok(accumulated_elements(op, computation, &[operand], &[tensor(&[], element(operand))?], &[])?[0])
}

/// `whole` must be some copies of `part` along `dimension`. Gives the index of that.
fn check_multiple(op: Op<'_>, name: &str, dimension: i64, part: Type, whole: Type) -> Result<usize> {
    let axis = axis(op, name, dimension, rank(part))?;
    require!(op, rank(part) == rank(whole), "operand and result must have the same rank");
    let (part_size, whole_size) = (shape(part)[axis], shape(whole)[axis]);
    require!(op, part_size != 0, "dimension size at {name} cannot be zero");
    require!(
        op,
        part_size == DYNAMIC || whole_size == DYNAMIC || whole_size % part_size == 0,
        "the size {whole_size} at {name} is expected to be a multiple of {part_size}"
    );
    Ok(axis)
}

/// The shape of `operand`, but for one dimension that is as in `result`.
fn resized(operand: Type, axis: usize, result: Type, element: Type) -> Result<Type> {
    let mut sizes = dims(operand);
    sizes[axis] = dims(result)[axis];
    tensor(&sizes, element)
}

impl Infer for AllGatherOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        group_size(*self, self.replica_groups(), false)?;
        if self.use_global_device_ids() {
            check_global_ids(*self, self.replica_groups(), self.channel_handle(), 0)?;
        }
        check_length(*self, "the results", self.results().len(), self.operands().len())?;
        let gathered = |(operand, result)| {
            let axis = check_multiple(*self, "all_gather_dim", self.all_gather_dim(), operand, result)?;
            resized(operand, axis, result, element(operand))
        };
        self.operands().types().zip(self.results().types()).map(gathered).collect()
    }
}

impl Infer for AllReduceOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        group_size(*self, self.replica_groups(), true)?;
        if self.use_global_device_ids() {
            check_global_ids(*self, self.replica_groups(), self.channel_handle(), 1)?;
        }
        let reduced = |operand: Type| operand.with_element_type(reduced_element(*self, self.computation(), operand)?);
        self.operands().types().map(reduced).collect()
    }
}

impl Infer for ReduceScatterOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        group_size(*self, self.replica_groups(), false)?;
        if self.use_global_device_ids() {
            check_global_ids(*self, self.replica_groups(), self.channel_handle(), 1)?;
        }
        let (operand, result) = (self.operand().ty(), self.result().ty());
        let axis = check_multiple(*self, "scatter_dimension", self.scatter_dimension(), result, operand)?;
        require!(self, shape(operand)[axis] != 0, "operand scatter dimension cannot be zero");
        Ok(vec![resized(operand, axis, result, reduced_element(*self, self.computation(), operand)?)?])
    }
}

impl Infer for AllToAllOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let count = self.split_count();
        let members = group_size(*self, self.replica_groups(), false)?;
        require!(self, members.is_none_or(|members| members == count), "group size of replica_groups must be {count}");
        let exchanged = |operand: Type| {
            let mut dims = dims(operand);
            let split = axis(*self, "split_dimension", self.split_dimension(), dims.len())?;
            let joined = axis(*self, "concat_dimension", self.concat_dimension(), dims.len())?;
            require!(
                self,
                !dims[split].is_static() || dims[split].size % count == 0,
                "split dimension has size {}, expected to be a multiple of split_count {count}",
                dims[split].size
            );
            dims[split] = dims[split].map(|whole| Ok(whole / count))?;
            dims[joined] = dims[joined].map(|part| size(*self, i128::from(part) * i128::from(count)))?;
            tensor(&dims, element(operand))
        };
        self.operands().types().map(exchanged).collect()
    }
}

impl Infer for CollectiveBroadcastOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        if !self.replica_groups().is::<ReplicaGroupMeshAxesAttr>() {
            check_distinct(*self, "replica id", table(*self, "replica groups", self.replica_groups())?.1)?;
        }
        Ok(vec![self.operand().ty()])
    }
}

impl Infer for CollectivePermuteOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let (columns, ids) = table(*self, "source_target_pairs", self.source_target_pairs())?;
        require!(self, columns == 2, "expect source_target_pairs attribute of shape (N, 2)");
        check_distinct(*self, "source", ids.iter().copied().step_by(2))?;
        check_distinct(*self, "target", ids.iter().copied().skip(1).step_by(2))?;
        Ok(vec![self.operand().ty()])
    }
}

impl Infer for CrossReplicaSumOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        Ok(vec![self.operand().ty()])
    }
}

fn can_run_asynchronously(op: Op<'_>) -> bool {
    let collectives = [
        AllGatherOp::op_name(),
        AllReduceOp::op_name(),
        AllToAllOp::op_name(),
        CollectiveBroadcastOp::op_name(),
        CollectivePermuteOp::op_name(),
        ReduceScatterOp::op_name(),
    ];
    collectives.contains(&op.name())
        || op.is::<SliceOp>()
        || op.is::<DynamicSliceOp>()
        || op.is::<DynamicUpdateSliceOp>()
}

impl Infer for AsyncStartOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        require!(
            self,
            self.operands().types().eq(self.body().arguments().types()),
            "operand types must match region argument types"
        );
        let [started, end] = self.body().ops().take(3).collect::<Vec<_>>()[..] else {
            return Err(self.error("region must contain exactly one operation and a return"));
        };
        require!(self, can_run_asynchronously(started), "region must contain a collective or slice operation");
        require!(self, end.is::<ReturnOp>(), "region must end with a return");
        Ok(vec![FutureType::get(&returned_types(*self, self.body())?).into()])
    }
}

impl Infer for AsyncDoneOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        Ok(self.operand().ty().downcast().map_or(&[][..], FutureType::types).to_vec())
    }
}
