//! `--async-parallel-for`: the iterations of an `scf.parallel`, numbered in order and dealt out in blocks.

use mlirs::dialects::{arith, async_, scf};
use mlirs::pass::{Pass, PassContext, PassInfo, Rewriter};
use mlirs::{Build, Mapping, OpId, Result, Type, ValueId};

use crate::BuildOps;
use crate::building::RewriterExt;
use crate::formula::formula;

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
        let rewriter = &mut Rewriter::before(module, root);
        loops.into_iter().for_each(|op| self.distribute(rewriter, op));
        Ok(())
    }
}

impl ParallelFor {
    fn distribute(&self, rewriter: &mut Rewriter<'_>, op: OpId) {
        rewriter.start_at(op);
        let [starts, ends, steps] = [0, 1, 2].map(|group| rewriter.op(op).operand_group(group).ids());
        let [zero, one, least] = [0, 1, self.min_task_size].map(|number| rewriter.arith_integer(Type::INDEX, number));
        let trips = |dimension: usize| {
            formula(rewriter, &[starts[dimension], ends[dimension], steps[dimension], zero], |x| {
                ((x[1] - x[0] + x[2] - 1.0) / x[2]).binary::<arith::MaxSIOp>(x[3]).id
            })
        };
        let trips: Vec<ValueId> = (0..starts.len()).map(trips).collect();
        let total = trips[1..].iter().fold(trips[0], |total, &count| rewriter.binary::<arith::MulIOp>(total, count));
        let workers = match self.workers {
            Some(workers) => rewriter.arith_integer(Type::INDEX, workers),
            None => rewriter.make::<async_::RuntimeNumWorkerThreadsOp>(&[], Type::INDEX),
        };
        let [size, blocks, tasks] = formula(rewriter, &[total, workers, least, zero], |x| {
            let size = ((x[0] - 1.0) / (x[1] * BLOCKS_PER_WORKER) + 1.0).binary::<arith::MaxSIOp>(x[2]);
            let blocks = (x[0] + size - 1.0) / size;
            [size.id, blocks.id, (blocks - 1.0).binary::<arith::MaxSIOp>(x[3]).id]
        });

        let body = rewriter.op(op).region(0).entry_block().expect("a loop has a body");
        let counters = body.arguments().ids();
        let ops: Vec<OpId> = body.ops().filter(|op| !op.is_terminator()).map(OpId::from).collect();
        let run_block = |rewriter: &mut Rewriter<'_>, block: ValueId| {
            let [first, end] = formula(rewriter, &[block, size, total], |x| {
                let first = x[0] * x[1];
                [first.id, (first + x[1]).binary::<arith::MinSIOp>(x[2]).id]
            });
            let step = rewriter.arith_integer(Type::INDEX, 1);
            scf::build_for(rewriter, [first, end, step], &[], |rewriter, mut number, _| {
                let mut mapping = Mapping::new();
                for dimension in (0..counters.len()).rev() {
                    let mut position = number;
                    if dimension > 0 {
                        position = rewriter.binary::<arith::RemUIOp>(number, trips[dimension]);
                        number = rewriter.binary::<arith::DivUIOp>(number, trips[dimension]);
                    }
                    let counter = formula(rewriter, &[starts[dimension], position, steps[dimension]], |x| {
                        (x[0] + x[1] * x[2]).id
                    });
                    mapping.map_value(counters[dimension], counter);
                }
                for &op in &ops {
                    rewriter.clone_op(op, &mut mapping);
                }
                Vec::new()
            });
        };

        let group = rewriter.make::<async_::CreateGroupOp>(&[tasks], async_::GroupType::get().into());
        let step = rewriter.arith_integer(Type::INDEX, 1);
        scf::build_for(rewriter, [one, blocks, step], &[], |rewriter, block, _| {
            let task = async_::ExecuteOp::build(rewriter, async_::TokenType::get().into(), &[], &[], &[]);
            let after = rewriter.insertion_point();
            rewriter.enter_region(task, 0, &[]);
            run_block(rewriter, block);
            async_::YieldOp::build(rewriter, &[]);
            rewriter.set_insertion_point(after);
            let token = rewriter.result(task);
            async_::AddToGroupOp::build(rewriter, token, group);
            Vec::new()
        });
        // The caller takes the first block, so a short loop starts no task.
        run_block(rewriter, zero);
        async_::AwaitAllOp::build(rewriter, group);
        rewriter.erase_op(op);
    }
}
