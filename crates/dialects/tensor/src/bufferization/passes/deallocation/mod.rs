//! Freeing buffers. [`ownership`] ends each block with a `bufferization.dealloc` of what it owns, [`simplify`] settles
//! what can be known of those without running them, and [`lower`] writes the rest with `memref` and `scf`.

mod liveness;
mod lower;
mod ownership;
mod simplify;

use mlirs::pass::{
    Canonicalize, GreedyOptions, PassContext, PassInfo, PassOptions, Patterns, RegionSimplification,
    apply_patterns_greedily,
};
use mlirs::{Module, Op, OpId, OpView, Result};

use self::simplify::Ownership;
use super::super::{DeallocOp, MANUAL_DEALLOCATION};

const DYNAMIC_OWNERSHIP: &str = "private-function-dynamic-ownership";

pub(super) fn passes() -> [PassInfo; 5] {
    let configurable = |name, summary, run: fn(&mut Module, OpId, bool) -> Result| {
        let make = move |options: &PassOptions<'_>| {
            let is_dynamic = options.flag(DYNAMIC_OWNERSHIP)?.unwrap_or(false);
            Ok(move |cx: &mut PassContext<'_>| {
                let (module, root) = cx.edit();
                run(module, root, is_dynamic)
            })
        };
        PassInfo::configurable(name, summary, make)
            .option(DYNAMIC_OWNERSHIP, "Let a private function return, with each buffer, whether its caller owns it")
    };
    let simplify = |cx: &mut PassContext<'_>| {
        let (module, root) = cx.edit();
        simplify::run(module, root, Ownership::Unknown);
        let mut patterns = Patterns::new();
        patterns.add_all_for(DeallocOp::op_name(), <DeallocOp<'_> as Canonicalize>::patterns);
        super::apply(cx, &patterns, RegionSimplification::Normal);
        Ok(())
    };
    let lower = |cx: &mut PassContext<'_>| {
        let (module, root) = cx.edit();
        lower::deallocations(module, root);
        Ok(())
    };
    let convert = |cx: &mut PassContext<'_>| {
        let (module, root) = cx.edit();
        lower::deallocations(module, root);
        lower::clones(module, root)
    };
    [
        configurable("ownership-based-buffer-deallocation", "End each block by freeing what it owns", ownership::run)
            .titled("OwnershipBasedBufferDeallocationPass"),
        PassInfo::new(
            "buffer-deallocation-simplification",
            "Simplify bufferization.dealloc by what may alias",
            simplify,
        )
        .titled("BufferDeallocationSimplificationPass"),
        PassInfo::new("bufferization-lower-deallocations", "Lower bufferization.dealloc to memref.dealloc", lower)
            .titled("LowerDeallocationsPass"),
        PassInfo::new("convert-bufferization-to-memref", "Lower bufferization.clone and dealloc to memref", convert)
            .titled("ConvertBufferizationToMemRefPass"),
        configurable("buffer-deallocation-pipeline", "Free every buffer that is not returned", pipeline),
    ]
}

fn pipeline(module: &mut Module, root: OpId, is_dynamic: bool) -> Result {
    let canonicalize = |module: &mut Module| {
        apply_patterns_greedily(module, root, &Patterns::canonicalization(), &GreedyOptions::default());
    };
    let ownership = if is_dynamic { Ownership::Unknown } else { Ownership::Inserted };
    lower::reallocations(module, root);
    canonicalize(module);
    ownership::run(module, root, is_dynamic)?;
    // First, so that the patterns meet short lists.
    simplify::run(module, root, ownership);
    canonicalize(module);
    simplify::run(module, root, ownership);
    lower::deallocations(module, root);
    canonicalize(module);
    Ok(())
}

fn is_manual(op: Op<'_>) -> bool {
    op.attribute(MANUAL_DEALLOCATION).is_some()
}

/// The ops of one kind inside `root`.
fn all<'a, T: OpView<'a>>(module: &'a Module, root: OpId) -> Vec<OpId> {
    module.op(root).walk().filter(|op| op.is::<T>()).map(OpId::from).collect()
}
