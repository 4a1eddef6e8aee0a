//! `--gpu-to-cpu`: kernels become functions, and the other `gpu` ops become calls of the JIT's runtime.
//!
//! The device's memory is the host's, and each op is done before the next starts, so every token is ready.

mod collectives;
mod convergence;
mod functions;
mod host;
mod launch;
mod matrices;
mod private;
mod runtime;
mod threads;
mod types;
mod workgroup;

use hashbrown::{HashMap, HashSet};
use mlirs::dialects::gpu;
use mlirs::pass::{PassContext, PassInfo, Rewriter};
use mlirs::{DataLayout, Diagnostic, InsertionPoint, Name, Op, OpId, Result, Type};

use self::runtime::Runtime;

pub(crate) fn info() -> PassInfo {
    PassInfo::new("gpu-to-cpu", "Make kernels run on the CPU, through the runtime of mlirs run", run)
        .on("builtin.module")
}

fn is_gpu(op: Op<'_>) -> bool {
    op.name().namespace() == gpu::DIALECT.name()
}

fn meaningless(op: Op<'_>) -> Diagnostic {
    op.error("has no meaning on the CPU")
}

/// What is known before the ops are lowered one by one.
struct Lowering {
    runtime: Runtime,
    /// The place in the text of each op at which threads may wait.
    numbers: HashMap<OpId, i64>,
    /// The functions that may print.
    printers: HashSet<Name>,
    /// The `known_…_size`s of each kernel.
    promises: HashMap<Name, [i64; 9]>,
    /// The types that the operands and results of each matrix op had.
    matrix_types: HashMap<OpId, Vec<Type>>,
}

fn run(cx: &mut PassContext<'_>) -> Result {
    let (module, root) = cx.edit();
    let Some(first) = module.op(root).walk().find(|&op| is_gpu(op)) else { return Ok(()) };
    if DataLayout::at(module.op(root)).index_width() != 64 {
        return Err(first.error("can run on the CPU only where an index has 64 bits"));
    }
    let end = InsertionPoint::End(module.op(root).region(0).entry_block().expect("a module has a block").id());
    let rewriter = &mut Rewriter::new(module, end);
    let mut runtime = Runtime::new(rewriter, root)?;
    private::check(rewriter, &mut runtime, root)?;
    workgroup::lower(rewriter, &mut runtime, root)?;
    let promises = functions::flatten(rewriter, &mut runtime, root)?;
    let printers = functions::printers(rewriter.op(root));
    let numbers = convergence::mark(rewriter, &mut runtime, root)?;
    let matrix_types = matrices::original_types(rewriter.op(root));
    types::convert(rewriter.module_mut(), root);

    let mut lowering = Lowering { runtime, numbers, printers, promises, matrix_types };
    let ops: Vec<OpId> = rewriter.op(root).walk().filter(|&op| is_gpu(op)).map(OpId::from).collect();
    // From the last, so that the ops in the region of a reduction are lowered before it moves.
    for id in ops.into_iter().rev() {
        start_at(rewriter, id);
        lowering.lower(rewriter, id)?;
    }
    Ok(())
}

impl Lowering {
    fn lower(&mut self, rewriter: &mut Rewriter<'_>, id: OpId) -> Result {
        let op = rewriter.op(id);
        // It goes with the op around it.
        if op.is::<gpu::YieldOp>() {
            return Ok(());
        }
        let steps = [
            Self::lower_launch,
            Self::lower_host_op,
            Self::lower_thread_op,
            Self::lower_collective,
            Self::lower_matrix_op,
        ];
        for step in steps {
            if let Some(mut values) = step(self, rewriter, id)? {
                if values.len() < rewriter.op(id).results().len() {
                    values.push(types::ready_token(rewriter));
                }
                rewriter.replace_op(id, &values);
                return Ok(());
            }
        }
        Err(meaningless(rewriter.op(id)))
    }
}

/// The values for an op's results, but for its token; `None` if the op is of another kind.
type Lowered = Result<Option<Vec<mlirs::ValueId>>>;

/// Makes new ops go before `op`, with its location.
fn start_at(rewriter: &mut Rewriter<'_>, op: OpId) {
    rewriter.set_location(rewriter.op(op).location());
    rewriter.set_insertion_point(InsertionPoint::Before(op));
}
