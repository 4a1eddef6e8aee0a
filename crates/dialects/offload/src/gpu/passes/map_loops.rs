//! `--gpu-map-parallel-loops`: the outer loop of a nest goes to blocks, and the next to threads.

use mlirs::dialects::scf::ParallelOp;
use mlirs::interfaces::affine::Map;
use mlirs::pass::{Pass, PassContext, PassInfo};
use mlirs::{Attribute, Op, OpId, Result};

use super::super::{LOOP_MAPPING, ParallelLoopDimMappingAttr, Processor};

const LEVELS: [[Processor; 3]; 2] = [
    [Processor::BlockX, Processor::BlockY, Processor::BlockZ],
    [Processor::ThreadX, Processor::ThreadY, Processor::ThreadZ],
];

struct MapLoops {
    is_innermost_first: bool,
}

pub(super) fn info() -> PassInfo {
    PassInfo::configurable("gpu-map-parallel-loops", "Assign the dimensions of scf.parallel to a GPU's", |options| {
        let policy = options.text("mapping-policy").map(|policy| policy.trim().to_lowercase());
        match policy.as_deref() {
            None | Some("" | "outermost-first") => Ok(MapLoops { is_innermost_first: false }),
            Some("innermost-first") => Ok(MapLoops { is_innermost_first: true }),
            Some(_) => Err(options.invalid("mapping-policy", "expected outermost-first or innermost-first")),
        }
    })
    .option("mapping-policy", "Which dimension is x: outermost-first (default) or innermost-first")
    .on("func.func")
}

impl Pass for MapLoops {
    fn run(&self, cx: &mut PassContext<'_>) -> Result {
        let mut pending: Vec<(OpId, usize)> = Vec::new();
        let mut walk = cx.op().walk();
        while let Some(op) = walk.next() {
            if op.is::<ParallelOp>() {
                pending.push((op.id(), 0));
                walk.skip_content();
            }
        }
        let module = cx.edit().0;
        while let Some((id, level)) = pending.pop() {
            let op = module.op(id);
            if op.attribute(LOOP_MAPPING).is_some() {
                continue;
            }
            pending.extend(op.region(0).ops().filter(|op| Op::is::<ParallelOp>(*op)).map(|op| (op.id(), level + 1)));
            let mapping = self.mapping(level, op.region(0).arguments().len());
            module.set_attribute(id, LOOP_MAPPING, Some(mapping));
        }
        Ok(())
    }
}

impl MapLoops {
    fn mapping(&self, level: usize, rank: usize) -> Attribute {
        let identity = Map::identity(1).to_attribute();
        let entry = |dimension: usize| {
            let axis = if self.is_innermost_first { rank.min(3).checked_sub(dimension + 1) } else { Some(dimension) };
            let processor = axis.and_then(|axis| LEVELS.get(level)?.get(axis).copied());
            ParallelLoopDimMappingAttr::get(processor.unwrap_or(Processor::Sequential), identity, identity).into()
        };
        Attribute::array(&(0..rank).map(entry).collect::<Vec<_>>())
    }
}
