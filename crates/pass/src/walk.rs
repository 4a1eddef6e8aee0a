//! Orders in which passes visit ops. None of them recurses.

use mlirs_ir::{Op, OpId, Region};

/// The ops inside `region`, each before its content, but not the content of those that are isolated from above.
pub(crate) fn local_ops(region: Region<'_>) -> impl Iterator<Item = Op<'_>> {
    let (mut tops, mut inside) = (region.ops(), None::<mlirs_ir::Walk<'_>>);
    std::iter::from_fn(move || {
        if let Some(walk) = &mut inside {
            if let Some(op) = walk.next() {
                if op.flags().is_isolated {
                    walk.skip_content();
                }
                return Some(op);
            }
            inside = None;
        }
        let op = tops.next()?;
        if op.has_regions() && !op.flags().is_isolated {
            inside.insert(op.walk()).next();
        }
        Some(op)
    })
}

/// Turns ops that come before their content into ops that come after it.
pub(crate) fn post_order<'a>(pre_order: impl Iterator<Item = Op<'a>>) -> Vec<OpId> {
    let (mut order, mut open) = (Vec::new(), Vec::<Op<'a>>::new());
    for op in pre_order {
        while let Some(done) = open.pop_if(|&mut last| Some(last) != op.parent()) {
            order.push(done.id());
        }
        open.push(op);
    }
    order.extend(open.into_iter().rev().map(OpId::from));
    order
}

/// The outermost ops inside `op` that are isolated from above and are not empty.
pub(crate) fn isolated_children(op: Op<'_>) -> Vec<OpId> {
    // A function that has been lent out has the only arena beside the root's, which saves a walk.
    if op.flags().is_isolated && op.module().arena_count() <= 2 {
        return Vec::new();
    }
    let has_content = |op: &Op<'_>| op.flags().is_isolated && op.regions().any(|region| !region.is_empty());
    op.regions().flat_map(local_ops).filter(has_content).map(OpId::from).collect()
}

/// `region`, and the regions of its [`local_ops`] that are not isolated.
pub(crate) fn local_regions(region: Region<'_>) -> impl Iterator<Item = Region<'_>> {
    let holders = local_ops(region).filter(|op| op.has_regions() && !op.flags().is_isolated);
    std::iter::once(region).chain(holders.flat_map(Op::regions))
}
