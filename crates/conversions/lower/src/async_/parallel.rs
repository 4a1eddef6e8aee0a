//! `--async-parallel-for`: the iterations of an `scf.parallel`, numbered in order and dealt out in blocks.

use crate::dialects::{async_, scf};
use mlirs_ir::{Build, InsertionPoint, Mapping, OpId, Result, Type, ValueId};
use mlirs_pass::{Pass, PassContext, PassInfo};

use crate::emitter::Emitter;

/// More blocks than workers even out iterations of unequal cost.
const BLOCKS_PER_WORKER: f64 = 4.0;

struct ParallelFor {
    /// `None` asks the runtime.
    workers: Option<i64>,
    min_task_size: i64,
}

pub(crate) fn parallel_for() -> PassInfo {
    PassInfo::configurable("async-parallel-for", "Run the iterations of scf.parallel as tasks", |options| {
        options.flag("async-dispatch")?;
        let workers = options.value::<i32>("num-workers")?.unwrap_or(8);
        let min_task_size = options.value::<i32>("min-task-size")?.unwrap_or(1000);
        Ok(ParallelFor { workers: (workers > 0).then_some(workers.into()), min_task_size: min_task_size.max(1).into() })
    })
    .option("async-dispatch", "Accepted for MLIR's pipelines; the caller always starts the tasks")
    .option("num-workers", "How many threads to divide the work for, or -1 to ask the runtime (default 8)")
    .option("min-task-size", "The fewest iterations that are worth a task (default 1000)")
}

impl Pass for ParallelFor {
    fn run(&self, cx: &mut PassContext<'_>) -> Result {
        let (module, root) = cx.edit();
        let (mut loops, mut walk) = (Vec::new(), module.op(root).walk());
        while let Some(op) = walk.next() {
            if op.is::<scf::ParallelOp>() && op.results().is_empty() {
                loops.push(op.id());
                walk.skip_content();
            }
        }
        let e = &mut Emitter::new(module, root);
        loops.into_iter().for_each(|op| self.distribute(e, op));
        Ok(())
    }
}

/// Makes a loop with a step of one, and has `fill` build its body from the counter.
fn count(e: &mut Emitter<'_>, start: ValueId, end: ValueId, fill: impl FnOnce(&mut Emitter<'_>, ValueId)) {
    let one = e.arith_integer(Type::INDEX, 1);
    let op = scf::ForOp::build(e, &[], start, end, one, &[]);
    let body = e.append_block(e.op(op).region(0).id(), &[Type::INDEX]);
    e.enter(body);
    let counter = e.arguments(body)[0];
    fill(e, counter);
    scf::YieldOp::build(e, &[]);
    e.point = InsertionPoint::After(op);
}

impl ParallelFor {
    fn distribute(&self, e: &mut Emitter<'_>, op: OpId) {
        e.start_at(op);
        let [starts, ends, steps] = [0, 1, 2].map(|group| e.op(op).operand_group(group).ids());
        let [zero, one, least] = [0, 1, self.min_task_size].map(|number| e.arith_integer(Type::INDEX, number));
        let trips = |dimension: usize| {
            e.formula(&[starts[dimension], ends[dimension], steps[dimension], zero], |x| {
                ((x[1] - x[0] + x[2] - 1.0) / x[2]).binary("arith.maxsi", x[3]).id
            })
        };
        let trips: Vec<ValueId> = (0..starts.len()).map(trips).collect();
        let total = trips[1..].iter().fold(trips[0], |total, &count| e.binary("arith.muli", total, count));
        let workers = match self.workers {
            Some(workers) => e.arith_integer(Type::INDEX, workers),
            None => e.value("async.runtime.num_worker_threads", &[], Type::INDEX),
        };
        let [size, blocks, tasks] = e.formula(&[total, workers, least, zero], |x| {
            let size = ((x[0] - 1.0) / (x[1] * BLOCKS_PER_WORKER) + 1.0).binary("arith.maxsi", x[2]);
            let blocks = (x[0] + size - 1.0) / size;
            [size.id, blocks.id, (blocks - 1.0).binary("arith.maxsi", x[3]).id]
        });

        let body = e.op(op).region(0).entry_block().expect("a loop has a body");
        let counters = body.arguments().ids();
        let ops: Vec<OpId> = body.ops().filter(|op| !op.is_terminator()).map(OpId::from).collect();
        let run_block = |e: &mut Emitter<'_>, block: ValueId| {
            let [first, end] = e.formula(&[block, size, total], |x| {
                let first = x[0] * x[1];
                [first.id, (first + x[1]).binary("arith.minsi", x[2]).id]
            });
            count(e, first, end, |e, mut number| {
                let mut mapping = Mapping::new();
                for dimension in (0..counters.len()).rev() {
                    let mut position = number;
                    if dimension > 0 {
                        position = e.binary("arith.remui", number, trips[dimension]);
                        number = e.binary("arith.divui", number, trips[dimension]);
                    }
                    let counter =
                        e.formula(&[starts[dimension], position, steps[dimension]], |x| (x[0] + x[1] * x[2]).id);
                    mapping.map_value(counters[dimension], counter);
                }
                for &op in &ops {
                    e.module.clone_op(op, e.point, &mut mapping);
                }
            });
        };

        let group = e.value("async.create_group", &[tasks], async_::GroupType::get().into());
        count(e, one, blocks, |e, block| {
            let (task, after) = (async_::ExecuteOp::build(e, async_::TokenType::get().into(), &[], &[], &[]), e.point);
            let body = e.append_block(e.op(task).region(0).id(), &[]);
            e.enter(body);
            run_block(e, block);
            async_::YieldOp::build(e, &[]);
            e.point = after;
            let token = e.result(task);
            async_::AddToGroupOp::build(e, token, group);
        });
        // The caller takes the first block, so a short loop starts no task.
        run_block(e, zero);
        async_::AwaitAllOp::build(e, group);
        e.module.erase_op(op);
    }
}
