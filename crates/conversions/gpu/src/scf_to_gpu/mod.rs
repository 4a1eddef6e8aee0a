//! `--convert-parallel-loops-to-gpu`: a nest of `scf.parallel` that has mappings becomes a `gpu.launch`.

mod dimensions;
mod effects;
mod reduction;

use hashbrown::HashSet;
use mlirs::dialects::{affine, gpu, scf};
use mlirs::pass::{PassContext, PassInfo, Rewriter, is_memory_effect_free};
use mlirs::{Attribute, Build, Edit, InsertionPoint, Mapping, Op, OpId, OpState, Result, Type, ValueId};

/// MLIR leaves this mark on each launch that it makes.
const VISITED: &str = "SCFToGPU_visited";

pub(crate) fn info() -> PassInfo {
    PassInfo::new("convert-parallel-loops-to-gpu", "Turn each mapped nest of scf.parallel into a gpu.launch", run)
}

fn run(cx: &mut PassContext<'_>) -> Result {
    let mut nests = Vec::new();
    let mut walk = cx.op().walk();
    while let Some(op) = walk.next() {
        if op.is::<scf::ParallelOp>() {
            nests.extend(op.attribute(gpu::LOOP_MAPPING).map(|_| op.id()));
            walk.skip_content();
        }
    }
    let module = cx.edit().0;
    for nest in nests {
        let before = module.op(nest).previous().map(OpId::from);
        if convert(&mut Rewriter::before(module, nest), nest).is_some() {
            module.erase_op(nest);
            continue;
        }
        // The loop stays, and all that was made for it goes.
        while let Some(made) = module.op(nest).previous().map(OpId::from).filter(|&op| Some(op) != before) {
            module.erase_op(made);
        }
    }
    Ok(())
}

enum Step {
    Copy(OpId),
    /// Leaves the `scf.for` or `scf.if` that is being filled.
    Leave,
}

/// A launch that is being filled.
struct Nest {
    launch: OpId,
    mapping: Mapping,
    pending: Vec<Step>,
    /// The values of the original loops, which the host cannot use.
    inner: HashSet<ValueId>,
    /// Which of the launch's six sizes are set.
    is_sized: [bool; 6],
    /// The loops of which each thread of a block runs exactly one round.
    block_wide: HashSet<OpId>,
}

fn convert(rewriter: &mut Rewriter<'_>, outermost: OpId) -> Option<()> {
    let op = rewriter.op(outermost);
    if op.is_used() {
        return None;
    }
    let arguments =
        op.walk().flat_map(Op::regions).flat_map(|region| region.blocks()).flat_map(|block| block.arguments());
    let inner = arguments.chain(op.walk().flat_map(Op::results)).map(ValueId::from).collect();
    rewriter.set_location(rewriter.op(outermost).location());
    let launch = empty_launch(rewriter);
    let mut nest = Nest {
        launch,
        mapping: Mapping::new(),
        pending: Vec::new(),
        inner,
        is_sized: [false; 6],
        block_wide: HashSet::new(),
    };
    nest.enter(rewriter, outermost)?;
    // Every thread runs what stands between two loops. That is harmless only if it can be repeated.
    let mut written = effects::Written::default();
    let (mut has_effects, mut has_left) = (false, false);
    while let Some(step) = nest.pending.pop() {
        let Step::Copy(id) = step else {
            let block = rewriter.module().block_at(rewriter.insertion_point());
            rewriter.set_insertion_point(InsertionPoint::After(rewriter.block(block).parent()?.id()));
            (has_effects, has_left) = (false, true);
            continue;
        };
        let op = rewriter.op(id);
        if op.is::<scf::ParallelOp>() {
            if has_effects && written.may_be_touched_by(op) {
                return None;
            }
            nest.enter(rewriter, id)?;
        } else if op.is::<scf::ReduceOp>() {
            nest.reduce(rewriter, id)?;
        } else {
            has_effects |= !is_memory_effect_free(op) || op.has_regions();
            written.add(op)?;
            if has_effects && has_left {
                return None;
            }
            rewriter.clone_op(id, &mut nest.mapping);
        }
    }
    Some(())
}

/// Makes a launch of one thread, and goes inside it.
fn empty_launch(rewriter: &mut Rewriter<'_>) -> OpId {
    let mut state = OpState::new(gpu::LaunchOp::op_name(), rewriter.location());
    state.operands.extend([affine::index_constant(rewriter, 1); 6]);
    state.set_operand_segments(&[0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0]);
    state.set_attribute(gpu::WORKGROUP_ATTRIBUTIONS, Attribute::integer(Type::I64, 0));
    state.set_attribute(VISITED, Attribute::UNIT);
    let launch = rewriter.create(&state);
    rewriter.enter_new_block(rewriter.op(launch).region(0).id(), &[Type::INDEX; gpu::LaunchOp::CLUSTER_ID]);
    let end = gpu::TerminatorOp::build(rewriter);
    rewriter.set_insertion_point(InsertionPoint::Before(end));
    launch
}

impl Nest {
    fn copy_of(&self, value: ValueId) -> ValueId {
        self.mapping.value(value).unwrap_or(value)
    }

    /// Gives the counters of a loop their values, and queues its body.
    fn enter(&mut self, rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
        let op = rewriter.op(id);
        let mappings = op.attribute(gpu::LOOP_MAPPING)?.as_array()?;
        if op.results().len() > 1 || mappings.len() != op.region(0).arguments().len() {
            return None;
        }
        let (attributes, location) = (op.discardable_attributes(), op.location());
        let body = op.region(0).ops().filter(|inner| !inner.is_terminator() || !inner.operands().is_empty());
        let body: Vec<OpId> = body.map(OpId::from).collect();
        rewriter.set_location(location);
        let (depth, sized_before) = (self.pending.len(), self.is_sized);
        for (dimension, mapping) in mappings.iter().enumerate() {
            self.map_dimension(rewriter, id, dimension, mapping.downcast()?)?;
        }
        if self.pending.len() == depth && sized_before[..3] == self.is_sized[..3] && sized_before[3..] == [false; 3] {
            self.block_wide.insert(id);
        }
        for entry in attributes.entries().iter().filter(|entry| entry.name != gpu::LOOP_MAPPING) {
            rewriter.edit(self.launch).set_attribute(self.launch, entry.name, Some(entry.value));
        }
        self.pending.extend(body.into_iter().rev().map(Step::Copy));
        Some(())
    }
}
