//! `--tile-and-fuse`.

use mlirs::interfaces::tiling::tiling_of;
use mlirs::pass::{PassContext, PassInfo, PassOptions, Rewriter};
use mlirs::{Op, OpId, Result};

use super::super::{TileLoops, fuse_producers, tile};

struct Options {
    op: String,
    sizes: Vec<i64>,
    form: TileLoops,
    fuses: bool,
}

pub(super) fn info() -> PassInfo {
    let make = |given: &PassOptions<'_>| {
        let size = |text: &str| text.parse().map_err(|error| given.invalid("sizes", error));
        let options = Options {
            op: given.text("op").ok_or_else(|| given.invalid("op", "it must name the op to tile"))?.to_owned(),
            sizes: given.list("sizes")?.into_iter().map(size).collect::<Result<_>>()?,
            form: if given.flag("forall")?.unwrap_or(false) { TileLoops::Forall } else { TileLoops::For },
            fuses: given.flag("fuse")?.unwrap_or(true),
        };
        Ok(move |cx: &mut PassContext<'_>| run(cx, &options))
    };
    PassInfo::configurable("tile-and-fuse", "Tile the ops of one kind, and compute their operands tile by tile", make)
        .option("op", "The name of the ops to tile")
        .option("sizes", "The tile size along each loop; 0 leaves it whole")
        .option("forall", "Make an scf.forall instead of scf.for loops")
        .option("fuse", "Fuse the producers of the operands that have no other use; true by default")
}

fn run(cx: &mut PassContext<'_>, options: &Options) -> Result {
    let ops: Vec<OpId> = cx.op().walk().skip(1).filter(|op| op.name().as_str() == options.op).map(Op::id).collect();
    cx.set_changed(!ops.is_empty());
    let (module, _) = cx.edit();
    // Users first, so that a producer of the same kind is fused rather than tiled by itself.
    for &op in ops.iter().rev() {
        if module.get_op(op).is_none() {
            continue;
        }
        let private = if options.fuses { private_producers(module.op(op)) } else { Default::default() };
        let mut rewriter = Rewriter::before(module, op);
        let tiling = tile(&mut rewriter, op, &options.sizes, options.form)?;
        fuse_producers(&mut rewriter, &tiling, |producer| private.contains(&producer.id()));
    }
    Ok(())
}

/// The ops that can be tiled, and whose results go only to `root` and to each other. No work is repeated outside the
/// loops when they are fused.
fn private_producers(root: Op<'_>) -> hashbrown::HashSet<OpId> {
    let mut private = hashbrown::HashSet::new();
    let mut uses_met = hashbrown::HashMap::<OpId, usize>::new();
    let mut pending = vec![root];
    while let Some(user) = pending.pop() {
        for producer in
            user.operands().filter_map(|operand| operand.defining_op()).filter(|&op| tiling_of(op).is_some())
        {
            let count = uses_met.entry(producer.id()).or_default();
            *count += 1;
            let is_last = producer.results().flat_map(|result| result.uses()).nth(*count).is_none();
            if is_last && private.insert(producer.id()) {
                pending.push(producer);
            }
        }
    }
    private
}
