//! Running the printer without its output, to find what needs an alias.

use mlirs_ir::{Extent, Op, Region};

use super::OpPrinter;
use crate::builtin::{AliasCollector, Aliases, PrintState};
use crate::{PrintOptions, Printer};

pub(super) fn find_aliases(root: Op<'_>, options: &PrintOptions) -> Aliases {
    let mut collector = AliasCollector::new();
    if options.has_locations || !Extent::are_all_ops_plain() {
        OpPrinter::new(Printer::new(options, PrintState::collecting(&mut collector)), Vec::new()).statement(root);
    }
    collector.finish()
}

/// Regions are looked into no deeper than this, so that a deep nest is not walked again at each level.
const MAX_DEPTH: usize = 6;

/// Whether the op's own attributes and types have nothing new.
#[inline(always)]
fn is_op_settled(op: Op<'_>, collector: &mut AliasCollector) -> bool {
    collector.is_shell_settled(op.shell())
        && op.results().types().all(|ty| collector.is_type_settled(ty))
        && op.operands().types().all(|ty| collector.is_type_settled(ty))
}

/// Whether a region is known to have nothing new. One that is isolated needs no walk.
fn is_region_settled(region: Region<'_>, depth: usize, collector: &mut AliasCollector) -> bool {
    let Some(arena) = region.entry_block().map(|entry| entry.arena()) else { return true };
    if region.is_isolated() {
        return arena.shells().all(|shell| collector.is_shell_settled(shell))
            && arena.types().all(|ty| collector.is_type_settled(ty))
            && !arena.has_inner_arenas();
    }
    depth < MAX_DEPTH
        && region.blocks().all(|block| {
            block.arguments().types().all(|ty| collector.is_type_settled(ty))
                && block.ops().all(|op| {
                    is_op_settled(op, collector)
                        && (!op.has_regions() || op.regions().all(|it| is_region_settled(it, depth + 1, collector)))
                })
        })
}

impl OpPrinter<'_> {
    /// Shows the alias collector what the op would print. Most ops have nothing new, and are skipped.
    #[inline]
    pub(super) fn dry_run(&mut self, op: Op<'_>) {
        let has_locations = self.options.has_locations;
        if has_locations {
            self.trailing_location(op.location(), true);
        }
        let Some(collector) = self.printer.state.collector() else { return };
        let is_settled = is_op_settled(op, collector)
            && (!op.has_regions() || !has_locations && op.regions().all(|it| is_region_settled(it, 0, collector)));
        if !is_settled {
            self.without_results(op);
            self.out.clear();
        }
    }
}
