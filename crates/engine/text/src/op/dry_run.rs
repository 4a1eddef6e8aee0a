//! Running the printer without its output, to find what needs an alias.

use mlirs_ir::{Extent, Op, Region};

use super::OpPrinter;
use super::survey::Surveys;
use crate::builtin::{AliasCollector, Aliases, PrintState};
use crate::{PrintOptions, Printer};

/// Whether there may be an alias to find.
pub(super) fn is_needed(options: &PrintOptions) -> bool {
    options.has_locations || !Extent::are_all_ops_plain()
}

pub(super) fn find_aliases(root: Op<'_>, options: &PrintOptions, surveys: Option<&Surveys>) -> Aliases {
    let mut collector = AliasCollector::new();
    if is_needed(options) {
        let mut p = OpPrinter::new(Printer::new(options, PrintState::collecting(&mut collector)), Vec::new());
        p.surveys = surveys;
        p.statement(root);
    }
    collector.finish()
}

/// Regions are looked into no deeper than this, so that a deep nest is not walked again at each level.
const MAX_DEPTH: usize = 6;

/// Whether the op's own attributes and types have nothing new.
#[inline(always)]
fn is_op_settled(op: Op<'_>, collector: &mut AliasCollector) -> bool {
    let is_settled = collector.is_shell_settled(op.shell());
    let mut add = |all: bool, ty| all && collector.is_type_settled(ty);
    let is_settled = op.results().types().fold(is_settled, &mut add);
    op.operands().types().fold(is_settled, add)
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
        // A region that has been surveyed is quicker to run through than to scan.
        let is_surveyed = |region: Region<'_>| {
            self.surveys.zip(region.entry_block()).is_some_and(|(surveys, entry)| surveys.ops_of(entry).is_some())
        };
        let is_settled = is_op_settled(op, collector)
            && (!op.has_regions()
                || !has_locations && op.regions().all(|it| !is_surveyed(it) && is_region_settled(it, 0, collector)));
        if !is_settled {
            self.without_results(op);
            self.out.clear();
        }
    }
}
