//! Writing a whole op: aliases first, then its text, streamed and on every core.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use mlirs_ir::{Block, ExternalResources, Op, Region, Shown, Syntax, parallel};

use super::dry_run::{self, find_aliases};
use super::numbering::Numbering;
use super::survey::Surveys;
use super::{OpPrinter, RegionStyle};
use crate::builtin::{Aliases, PrintState};
use crate::{PrintOptions, Printer};

/// Text is handed to the writer in pieces of about this size.
const FLUSH_BYTES: usize = 128 << 10;
/// A thread whose chunk has grown to this, as large constants make it, waits for its turn to write.
const MAX_HELD_BYTES: usize = 2 << 20;
/// About how many ops a thread renders at a time.
const CHUNK_OPS: usize = 1024;
/// A function may have many blocks, and threads start anew for each.
const MIN_FUNCTION_CHUNKS: usize = 4;

/// Where finished text goes.
pub(super) struct Sink<'p> {
    writer: &'p mut (dyn Write + Send),
    result: io::Result<()>,
    aliases: &'p Aliases,
    threads: usize,
}

impl Sink<'_> {
    fn write(&mut self, bytes: &[u8]) {
        if self.result.is_ok() {
            self.result = self.writer.write_all(bytes);
        }
    }
}

/// Writes a valid op with its aliases and resources, as `mlir-opt` does. Custom syntax may panic on an invalid op;
/// the generic form takes any.
pub fn write_op(op: Op<'_>, options: &PrintOptions, writer: &mut (dyn Write + Send)) -> io::Result<()> {
    write_with_resources(op, options, op.module().external_resources(), writer)
}

pub(super) fn write_with_resources(
    op: Op<'_>,
    options: &PrintOptions,
    external: &[ExternalResources],
    writer: &mut (dyn Write + Send),
) -> io::Result<()> {
    let is_whole = op.block().is_none() && !options.is_local;
    let (aliases, numbered_ahead) = if is_whole { prepare(op, options) } else { (Aliases::default(), None) };
    let is_parallel = is_whole && !aliases.needs_one_printer();
    let threads = if is_parallel { parallel::thread_count(op.context(), op.module().op_capacity()) } else { 1 };
    let mut p = printer_around(op, options, &aliases);
    p.numbered_ahead = numbered_ahead;
    p.sink = Some(Sink { writer, result: Ok(()), aliases: &aliases, threads });
    p.definitions(false);
    p.statement(op);
    if is_whole {
        p.text("\n");
        p.definitions(true);
        p.file_metadata(external);
    }
    p.flush();
    p.state.check_complete()?;
    p.sink.map_or(Ok(()), |sink| sink.result)
}

/// Finds the aliases. If one function is most of `root`, another thread numbers its values meanwhile.
fn prepare(root: Op<'_>, options: &PrintOptions) -> (Aliases, Option<Numbering>) {
    let threads = parallel::thread_count(root.context(), root.module().op_capacity());
    if threads == 1 || !dry_run::is_needed(options) {
        return (find_aliases(root, options, None), None);
    }
    let Some(bulk) = parallel::bulk_of(root.regions().flat_map(Region::ops)) else {
        let surveys = (!options.has_locations).then(|| Surveys::new(root, threads));
        return (find_aliases(root, options, surveys.as_ref()), None);
    };
    let number = || {
        let around = Numbering::of_op(root, options).of_isolated(bulk.parent_region()?, options)?;
        around.of_isolated(bulk.regions().next()?, options)
    };
    let (aliases, numbering) = parallel::beside(|| find_aliases(root, options, None), number);
    (aliases, numbering.flatten())
}

/// The text of an op, valid or not: an invalid one is in generic form.
pub fn print_op(op: Op<'_>, options: &PrintOptions) -> String {
    let options = options.clone().generic(options.is_generic || op.verify().is_err());
    let mut bytes = Vec::new();
    let _ = write_op(op, &options, &mut bytes);
    String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}

/// A printer that has names for all that `op` can see: numbering starts at the nearest isolated op.
fn printer_around<'p>(op: Op<'_>, options: &'p PrintOptions, aliases: &'p Aliases) -> OpPrinter<'p> {
    let is_closed = |op: &Op<'_>| op.flags().is_isolated && op.operands().is_empty() && op.results().is_empty();
    let mut around: Vec<Op<'_>> = std::iter::once(op).chain(op.ancestors()).collect();
    around.truncate(around.iter().position(is_closed).map_or(around.len(), |index| index + 1));
    let top = around.pop().unwrap_or(op);
    let numbering = Arc::new(Numbering::of_op(top, options));
    let mut p = OpPrinter::new(Printer::new(options, PrintState::printing(aliases)), vec![numbering]);
    for region in around.iter().rev().filter_map(|op| op.parent_region()) {
        p.enter(region);
    }
    p
}

/// Rendered chunks that wait for those before them.
struct Queue<'a, 'p> {
    sink: &'a mut Sink<'p>,
    next: usize,
    waiting: BTreeMap<usize, Vec<u8>>,
}

/// Lets the other threads go on if this one panics.
struct Release<'a, 'b, 'p>(&'a Mutex<Queue<'b, 'p>>, &'a Condvar);

impl Drop for Release<'_, '_, '_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.lock().unwrap_or_else(PoisonError::into_inner).next = usize::MAX / 2;
            self.1.notify_all();
        }
    }
}

impl OpPrinter<'_> {
    #[inline]
    pub(super) fn flush_if_full(&mut self) {
        if self.out.len() >= FLUSH_BYTES {
            self.flush();
        }
    }

    fn definitions(&mut self, deferred: bool) {
        self.printer.alias_definitions(deferred, |out| {
            if let Some(sink) = self.sink.as_mut().filter(|_| out.len() >= FLUSH_BYTES) {
                sink.write(out);
                out.clear();
            }
        });
    }

    fn flush(&mut self) {
        if let Some(sink) = &mut self.sink {
            sink.write(&self.printer.out);
            self.printer.out.clear();
        }
    }

    /// Writes the ops of a symbol table's or a function's block on several threads, if that is worth it.
    pub(super) fn block_in_parallel(&mut self, block: Block<'_>) -> bool {
        if self.sink.as_ref().is_none_or(|sink| sink.threads == 1) {
            return false;
        }
        let is_table = block.parent().is_some_and(Op::is_symbol_table);
        let is_shared = match is_table {
            true => parallel::bulk_of(block.ops()).is_none(),
            false => block.parent().is_some_and(|op| op.flags().is_isolated),
        };
        let starts = if is_shared { chunk_starts(block) } else { Vec::new() };
        if starts.len() < if is_table { 2 } else { MIN_FUNCTION_CHUNKS } {
            return false;
        }
        self.flush();
        let Self { printer, numberings, default_dialect, sink: Some(sink), .. } = self else { return false };
        let (options, indent, aliases, threads) = (printer.options, printer.indent, sink.aliases, sink.threads);
        let (queue, has_advanced) = (Mutex::new(Queue { sink, next: 0, waiting: BTreeMap::new() }), Condvar::new());
        let claimed = AtomicUsize::new(0);
        parallel::broadcast(threads.min(starts.len()), || {
            let _release = Release(&queue, &has_advanced);
            let mut p = OpPrinter::new(Printer::new(options, PrintState::printing(aliases)), numberings.clone());
            (p.printer.indent, p.default_dialect) = (indent, *default_dialect);
            loop {
                let chunk = claimed.fetch_add(1, Ordering::Relaxed);
                let Some(&first) = starts.get(chunk) else { return };
                let end = starts.get(chunk + 1).copied();
                for op in std::iter::successors(Some(first), |op| op.next()).take_while(|&op| Some(op) != end) {
                    op.next().inspect(|next| next.shell().prefetch());
                    p.statement(op);
                    p.text("\n");
                    if p.out.len() >= MAX_HELD_BYTES {
                        let queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
                        let in_turn = has_advanced.wait_while(queue, |queue| chunk > queue.next);
                        in_turn.unwrap_or_else(PoisonError::into_inner).sink.write(&p.out);
                        p.out.clear();
                    }
                }
                let mut queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
                if chunk == queue.next {
                    queue.sink.write(&p.out);
                    p.out.clear();
                    queue.next += 1;
                    while let Some(text) = {
                        let next = queue.next;
                        queue.waiting.remove(&next)
                    } {
                        queue.sink.write(&text);
                        queue.next += 1;
                    }
                    has_advanced.notify_all();
                } else {
                    queue.waiting.insert(chunk, std::mem::replace(&mut p.out, Vec::with_capacity(FLUSH_BYTES)));
                    drop(has_advanced.wait_while(queue, |queue| chunk > queue.next + 4 * threads));
                }
            }
        });
        true
    }
}

/// The first op of each run that is about [`CHUNK_OPS`] of work.
fn chunk_starts(block: Block<'_>) -> Vec<Op<'_>> {
    let mut size = CHUNK_OPS;
    let starts_chunk = |op: &Op<'_>| {
        let is_start = size >= CHUNK_OPS;
        size = if is_start { 0 } else { size } + op.shell().weight() + parallel::content_size(*op);
        is_start
    };
    block.ops().filter(starts_chunk).collect()
}

inventory::submit!(Syntax(show));

/// `Display` for the IR. `{:#}` adds locations.
fn show(shown: Shown<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (options, aliases) = (PrintOptions::new().locations(f.alternate()), Aliases::default());
    let bare = || OpPrinter::new(Printer::new(&options, PrintState::printing(&aliases)), Vec::new());
    let parent = match shown {
        Shown::Op(op) => return f.write_str(&print_op(op, &options)),
        Shown::Type(_) | Shown::Attribute(_) => None,
        Shown::Value(value) => value.defining_op().or_else(|| value.block()?.parent()),
        Shown::Block(block) => block.parent(),
        Shown::Region(region) => region.parent(),
    };
    let may_be_invalid =
        matches!(shown, Shown::Block(_) | Shown::Region(_)) && parent.is_none_or(|op| op.verify().is_err());
    let inner_options = options.clone().generic(may_be_invalid);
    let mut p = parent.map_or_else(bare, |op| printer_around(op, &inner_options, &aliases));
    match shown {
        Shown::Op(_) => {}
        Shown::Type(ty) => p.ty(ty),
        Shown::Attribute(attribute) => p.attribute(attribute),
        Shown::Value(value) => p.operand(value),
        Shown::Region(region) => p.region(region, RegionStyle::new()),
        Shown::Block(block) => {
            if let Some(region) = block.region() {
                p.enter(region);
            }
            p.block(block, true, true);
        }
    }
    f.pad(&String::from_utf8_lossy(&p.out))
}
