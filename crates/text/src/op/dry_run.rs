//! Running the printer without its output, to find what needs an alias.

use mlirs_ir::{Op, OpId, Region, parallel};

use super::OpPrinter;
use crate::builtin::{AliasCollector, Aliases, PrintState};
use crate::{PrintOptions, Printer};

fn collecting<'p>(options: &'p PrintOptions, collector: &'p mut AliasCollector) -> OpPrinter<'p> {
    OpPrinter::new(Printer::new(options, PrintState::collecting(collector)), Vec::new())
}

pub(super) fn find_aliases(root: Op<'_>, options: &PrintOptions) -> Aliases {
    let mut collector = AliasCollector::new();
    let mut p = collecting(options, &mut collector);
    p.skipped = ops_with_nothing_new(root, options);
    p.statement(root);
    collector.finish()
}

/// Aliases are numbered in order, which takes one thread. But each thread can find, among ops that it takes in order,
/// those that add nothing to its earlier ones, and these are nearly all. With locations, none is.
fn ops_with_nothing_new(root: Op<'_>, options: &PrintOptions) -> Vec<OpId> {
    let threads = parallel::thread_count(root.context(), root.module().op_capacity());
    if threads == 1 || options.has_locations || root.name() != mlirs_ir::builtin::module_name() {
        return Vec::new();
    }
    let ops: Vec<Op<'_>> = root.regions().flat_map(Region::ops).collect();
    let old = parallel::map(threads, ops, AliasCollector::new, |collector, op| {
        let before = collector.progress();
        collecting(options, collector).statement(op);
        (collector.progress() == before).then(|| op.id())
    });
    old.into_iter().rev().flatten().collect()
}

impl OpPrinter<'_> {
    /// Shows the alias collector what the op would print. Most ops have nothing new, and are skipped.
    pub(super) fn dry_run(&mut self, op: Op<'_>) {
        if self.skipped.pop_if(|skipped| *skipped == op.id()).is_some() {
            return;
        }
        if self.options.has_locations {
            self.trailing_location(op.location(), true);
        }
        let state = &mut self.printer.state;
        let is_settled = !op.has_regions()
            && op.results().types().chain(op.operands().types()).all(|ty| state.is_type_settled(ty))
            && op.properties().iter().flatten().all(|&property| state.is_attribute_settled(property))
            && state.is_attribute_settled(op.discardable_attributes().into());
        if !is_settled {
            self.without_results(op);
            self.out.clear();
        }
    }
}
