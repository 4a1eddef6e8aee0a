//! Reading later parts of a large file on other threads.
//!
//! A helper cuts the file at lines that look like the start of a top-level op. Helpers read parts some way ahead of the
//! main parser, leaving it its share, and it adopts what they have read whenever it arrives exactly at a part's start. A
//! helper keeps only ops that mean the same wherever they stand, so a wrong guess costs time and changes nothing.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};

use mlirs_ir::{Location, Module, Op, OpId, Result, parallel};
use mlirs_source::SourceFile;

use super::parse::{Located, RELEASE_BYTES};
use super::{OpParser, ParseOptions, Parsed};
use crate::builtin::{ForwardAlias, ParseState};

const PART_BYTES: usize = 128 << 10;
/// How many parts for each thread a helper stays ahead.
const LEAD: usize = 2;
/// About how much text an op takes.
const OP_BYTES: usize = 64;

/// Ops that a helper has read, and where they end.
struct Batch {
    module: Module,
    /// Each with the number of deferred locations up to its end.
    ops: Vec<(OpId, usize)>,
    deferred_locations: Vec<(Located, ForwardAlias)>,
    end: usize,
    end_line: u32,
    expansion: u64,
}

enum Part {
    Free,
    Claimed,
    Done(Option<Box<Batch>>),
}

/// Where a part starts.
#[derive(Clone, Copy)]
struct Cut {
    offset: usize,
    line: u32,
}

struct Shared<'s> {
    /// Where the main parser started.
    origin: Cut,
    /// That of top-level ops.
    indentation: usize,
    cuts: OnceLock<Vec<Cut>>,
    threads: usize,
    /// One for each cut.
    parts: Mutex<Vec<Part>>,
    has_finished_one: Condvar,
    /// An offset that the main parser has reached.
    main_offset: AtomicUsize,
    is_over: AtomicBool,
    definitions: ParseState<'s>,
}

impl Shared<'_> {
    fn parts(&self) -> MutexGuard<'_, Vec<Part>> {
        self.parts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A part for a helper: one that will be ready before the main parser gets there, or else the last.
    fn claim(&self, cuts: &[Cut]) -> Option<usize> {
        let mut parts = self.parts();
        let is_free = |&index: &usize| matches!(parts[index], Part::Free);
        let main_offset = self.main_offset.load(Ordering::Relaxed);
        let next = cuts.partition_point(|cut| cut.offset <= main_offset);
        let ahead = (next + LEAD * self.threads..parts.len()).filter(|index| index % self.threads != 0).find(is_free);
        let index = ahead.or_else(|| (next..parts.len()).rfind(is_free))?;
        parts[index] = Part::Claimed;
        Some(index)
    }

    fn cut(&self, file: &SourceFile) -> Vec<Cut> {
        let mut released = self.origin.offset;
        let next = |last: &Cut| {
            let offset = part_start(file.bytes(), last.offset + PART_BYTES, self.indentation)?;
            let newlines = memchr::memchr_iter(b'\n', &file.bytes()[last.offset..offset]).count();
            if offset - released >= RELEASE_BYTES {
                file.bytes().release(std::mem::replace(&mut released, offset)..offset);
            }
            Some(Cut { offset, line: last.line.saturating_add(newlines as u32) })
        };
        let cuts: Vec<Cut> = std::iter::successors(Some(self.origin), next).skip(1).collect();
        *self.parts() = cuts.iter().map(|_| Part::Free).collect();
        cuts
    }
}

/// The main parser's side.
pub(super) struct Ahead<'s> {
    /// When to look again for what helpers have read: usually at the start of the part `next`.
    pub next_start: usize,
    next: usize,
    shared: Option<Arc<Shared<'s>>>,
}

impl Default for Ahead<'_> {
    fn default() -> Self {
        Self { next_start: usize::MAX, next: 0, shared: None }
    }
}

/// Marks a part as done when it is dropped, so that the main parser does not wait for a helper that panicked.
struct Claim<'a, 's> {
    shared: &'a Shared<'s>,
    index: usize,
    batch: Option<Batch>,
}

impl Drop for Claim<'_, '_> {
    fn drop(&mut self) {
        self.shared.parts()[self.index] = Part::Done(self.batch.take().map(Box::new));
        self.shared.has_finished_one.notify_all();
    }
}

/// The first op at or after `from` that starts a line with this indentation.
fn part_start(text: &[u8], from: usize, indentation: usize) -> Option<usize> {
    let starts_op = |&start: &usize| {
        text.get(start + indentation).is_some_and(|&first| first.is_ascii_alphabetic() || first == b'"')
            && text[start..start + indentation].iter().all(|&byte| byte == b' ')
    };
    memchr::memchr_iter(b'\n', text.get(from..)?)
        .map(|newline| from + newline + 1)
        .find(starts_op)
        .map(|start| start + indentation)
}

fn is_self_contained(op: Op<'_>) -> bool {
    op.operands().is_empty()
        && op.results().is_empty()
        && op.successors().len() == 0
        && op.regions().all(|region| region.is_isolated())
}

impl<'s> OpParser<'s> {
    /// Whether the rest of the file is worth helpers.
    pub(super) fn has_use_for_helpers(&self) -> bool {
        self.helper_count() > 0
    }

    fn helper_count(&self) -> usize {
        parallel::thread_count(self.cx, (self.lexer.text.len() - self.lexer.start) / OP_BYTES) - 1
    }

    pub(super) fn rest_in_parallel(mut self, options: &ParseOptions) -> Result<Parsed> {
        let is_in_module = ["module", "builtin.module", "\"builtin.module\""].iter().any(|name| self.is_at(name));
        let origin = Cut { offset: self.lexer.start, line: self.lexer.line };
        let helpers = self.helper_count().min((self.lexer.text.len() - origin.offset) / PART_BYTES);
        let shared = Arc::new(Shared {
            origin,
            indentation: if is_in_module { 2 } else { 0 },
            cuts: OnceLock::new(),
            threads: helpers + 1,
            parts: Mutex::default(),
            has_finished_one: Condvar::new(),
            main_offset: origin.offset.into(),
            is_over: false.into(),
            definitions: self.state.definitions(),
        });
        self.ahead = Ahead { next_start: origin.offset, next: 0, shared: Some(shared.clone()) };
        let (cx, file) = (self.cx, self.file);
        let help = || OpParser::new(cx, file, options).help(&shared);
        parallel::with_helpers(helpers, help, || {
            let parsed = self.rest_of_file(options);
            shared.is_over.store(true, Ordering::Relaxed);
            parsed
        })
    }

    /// A helper stops for good at the first op that it cannot keep, since that op may have left anything behind.
    fn help(mut self, shared: &Shared<'s>) {
        (self.state, self.depth) = (shared.definitions.definitions(), 1);
        let cuts = shared.cuts.get_or_init(|| shared.cut(self.file));
        while !shared.is_over.load(Ordering::Relaxed) {
            let Some(index) = shared.claim(cuts) else { return };
            let mut claim = Claim { shared, index, batch: None };
            let limit = cuts.get(index + 1).map_or(self.lexer.text.len(), |next| next.offset);
            self.lexer.jump(cuts[index].offset, cuts[index].line);
            let (batch, is_whole) = self.read_batch(limit);
            claim.batch = Some(batch).filter(|batch| !batch.ops.is_empty());
            if !is_whole {
                return;
            }
        }
    }

    /// Also tells whether it stopped between ops.
    fn read_batch(&mut self, limit: usize) -> (Batch, bool) {
        let (effects, expansion) = (self.state.effect_count(), self.state.expansion);
        let (mut ops, mut end, mut is_whole) = (Vec::new(), (self.lexer.start, self.lexer.line, expansion), true);
        while is_whole && self.lexer.start < limit && !self.is_at("}") {
            is_whole = self.operation().is_ok()
                && self.scope.is_empty()
                && self.unknown_property.is_none()
                && self.state.effect_count() == effects
                && self.module.body().last_op().is_some_and(is_self_contained);
            if is_whole {
                ops.extend(self.module.body().last_op().map(|op| (op.id(), self.deferred_locations.len())));
                end = (self.lexer.start, self.lexer.line, self.state.expansion);
            }
        }
        let module = std::mem::replace(&mut self.module, Module::new(self.parser.cx, Location::UNKNOWN));
        self.block = self.module.body().id();
        self.regions = vec![super::parse_region::BlockNames::new(self.module.root().region(0).id())];
        let deferred_locations = std::mem::take(&mut self.deferred_locations);
        (Batch { module, ops, deferred_locations, end: end.0, end_line: end.1, expansion: end.2 - expansion }, is_whole)
    }

    /// Called at an op that starts at or after the next part. Returns whether ops that a helper read were taken.
    #[cold]
    pub(super) fn adopt_part(&mut self) -> bool {
        let Some(shared) = self.ahead.shared.clone() else { return false };
        let (here, passed) = (self.lexer.start, self.ahead.next);
        shared.main_offset.store(here, Ordering::Relaxed);
        let Some(cuts) = shared.cuts.get() else {
            self.ahead.next_start = here + PART_BYTES / 4;
            return false;
        };
        self.ahead.next += cuts[passed..].partition_point(|cut| cut.offset <= here);
        self.ahead.next_start = cuts.get(self.ahead.next).map_or(usize::MAX, |cut| cut.offset);
        if self.ahead.next == passed {
            return false;
        }
        let index = self.ahead.next - 1;
        let fits =
            cuts[index].offset == here && self.depth <= 1 && self.default_dialect == "builtin" && self.scope.is_empty();
        let is_pending = |parts: &mut Vec<Part>| fits && matches!(parts[index], Part::Claimed);
        let mut parts =
            shared.has_finished_one.wait_while(shared.parts(), is_pending).unwrap_or_else(PoisonError::into_inner);
        let part = std::mem::replace(&mut parts[index], Part::Done(None));
        parts[passed..index].fill_with(|| Part::Done(None));
        drop(parts);
        let Part::Done(Some(mut batch)) = part else { return false };
        if !fits || self.expand(batch.expansion).is_err() {
            return false;
        }
        let mut first = 0;
        for (op, end) in batch.ops {
            let adoption = self.module.adopt(self.block, &mut batch.module, op);
            let moved = |&(target, alias): &(Located, ForwardAlias)| match target {
                Located::Op(op) => (Located::Op(adoption.op(op)), alias),
                Located::Argument(value) => (Located::Argument(adoption.value(value)), alias),
            };
            self.deferred_locations.extend(batch.deferred_locations[first..end].iter().map(moved));
            first = end;
        }
        self.lexer.jump(batch.end, batch.end_line);
        true
    }
}
