//! Reading on after an error, so that one slip gives one message and the rest of the file is still understood.
//!
//! This is a second reading, which the ordinary one pays for with a branch in each region. A *statement* is an op, a
//! block's header or a definition of the file. One that fails is skipped, but its regions are still read. The names
//! that it would have defined are *lost*, and their uses are no errors.

use std::ops::Range;

use hashbrown::HashSet;
use mlirs_ir::{Context, Diagnostic, OpId, RegionId, Result, builtin};
use mlirs_source::SourceFile;

use super::outline::{Outline, OutlinedOp, OutlinedRegion, OutlinedValue};
use super::parse_region::BlockNames;
use super::resync::{Head, indentation};
use super::{Argument, OpParser, ParseOptions};
use crate::lexer::{Kind, Lexer};

/// A failure costs a scan of the file even if it is not reported, so only this many are borne for each error allowed.
const FAILURES_PER_ERROR: usize = 10;
/// As many as an editor's outline reads past.
const OUTLINE_ERRORS: usize = 500;

#[derive(Default)]
pub(super) struct Recovery<'s> {
    errors: Vec<Diagnostic>,
    limit: usize,
    failures: usize,
    has_given_up: bool,
    /// In the region of an unknown op, whose default dialect is unknown too.
    pub is_muted: bool,
    /// Broken aliases, and values that are defined twice. A statement that uses one may fail for that alone.
    pub suspects: HashSet<&'s [u8]>,
    /// The isolated ops that were read with no failure.
    pub intact: Vec<(OpId, Range<usize>)>,
    pub statement: Statement<'s>,
    outline: Option<Outline>,
}

/// What is known of the statement that is being read.
#[derive(Default)]
pub(super) struct Statement<'s> {
    pub indentation: usize,
    /// Its place in the outline.
    op: Option<usize>,
    /// Just after the last of its regions that has been read.
    pub after_region: Option<Lexer<'s>>,
    pub has_unclosed_region: bool,
}

/// A region that is being read, or the file.
pub(super) struct Body<'s> {
    region: RegionId,
    /// Its place in the outline.
    index: usize,
    /// The indentation of its op, and the line of its `{`. The file has neither.
    pub owner: Option<(usize, u32)>,
    /// Whether an op in it was indented further than its own.
    pub is_indented: bool,
    pub lost: Vec<&'s [u8]>,
    /// The start of the last statement if that was an op with no failure, and whether it had regions.
    pub last_op: Option<(Lexer<'s>, bool)>,
}

/// `first`, which ended the ordinary reading of `file`, followed by the file's other errors.
#[cold]
pub(super) fn with_later_errors(
    first: Diagnostic,
    cx: &Context,
    file: &SourceFile,
    options: &ParseOptions,
    limit: usize,
) -> Diagnostic {
    let cx = cx.to_builder().cache_syntax(false).build();
    let mut p = OpParser::new(&cx, file, &options.clone().written_locations(false));
    p.read_recovering(Recovery { limit, ..Recovery::default() });
    let found = p.all_errors();
    let is_same = |a: &Diagnostic, b: &Diagnostic| a.position() == b.position() && a.message() == b.message();
    let mut later: Vec<_> = found.iter().filter(|error| !first.iter().any(|known| is_same(known, error))).collect();
    later.sort_by_key(|error| error.position().map(|position| (position.line(), position.column())));
    // One slip may give several errors, which stay together.
    let mut count = first.iter().count();
    later.retain(|error| {
        count += error.iter().count();
        count <= limit
    });
    // The second reading may have a help to add.
    let again = found.first().filter(|again| is_same(again, &first) && first.iter().count() == 1);
    later.into_iter().cloned().fold(again.cloned().unwrap_or(first), Diagnostic::followed_by)
}

/// Reads as much of `file` as can be read. Its types last as long as `cx`, which must not cache syntax.
pub fn outline(cx: &Context, file: &SourceFile) -> Outline {
    assert!(!cx.caches_syntax(), "the cache would skip regions");
    let mut p = OpParser::new(cx, file, &ParseOptions::new());
    p.read_recovering(Recovery { limit: OUTLINE_ERRORS, outline: Some(Outline::default()), ..Recovery::default() });
    p.recovery().outline.take().unwrap_or_default()
}

/// Each of `errors` and their followers by itself.
fn separated(errors: &Diagnostic) -> impl Iterator<Item = Diagnostic> {
    errors.iter().map(|error| {
        let alone = Diagnostic::new(error.severity(), error.message()).at(error.position().cloned());
        error.notes().iter().fold(alone, |alone, note| match note.severity() {
            mlirs_source::Severity::Help => alone.with_help(note.message()),
            _ => alone.with_note(note.position().cloned(), note.message()),
        })
    })
}

impl<'s> OpParser<'s> {
    pub(super) fn recovery(&mut self) -> &mut Recovery<'s> {
        self.recovery.as_mut().expect("only a recovering parser comes here")
    }

    fn read_recovering(&mut self, recovery: Recovery<'s>) {
        self.recovery = Some(Box::new(recovery));
        let region = self.module.root().region(0).id();
        self.read_body(region, None, 0, Vec::new());
    }

    /// Those of the parser; then the verifier's, for the ops that no error touches.
    fn all_errors(&mut self) -> Vec<Diagnostic> {
        let Recovery { mut errors, limit, intact, has_given_up, .. } = std::mem::take(self.recovery());
        if has_given_up {
            return errors;
        }
        let undeclared = self.undeclared_uses();
        let reported = undeclared.iter().take(limit);
        errors.extend(reported.map(|&mark| self.error_at(mark, "use of undeclared SSA value name")));
        let unfolded = self.cx.check_unfolded_types(self.nesting_limit, crate::builtin::MAX_UNALIASED_PARTS);
        if errors.is_empty() || unfolded.is_err() {
            return errors;
        }
        for (op, span) in intact {
            let next_undeclared = undeclared.get(undeclared.partition_point(|mark| mark.0 < span.start));
            if errors.len() >= limit || next_undeclared.is_some_and(|mark| span.contains(&mark.0)) {
                continue;
            }
            // A verifier may rely on those of the ops around it, which have not run.
            let Some(op) = self.module.get_op(op).filter(|&op| self.module.root().contains(op)) else { continue };
            if std::iter::successors(op.parent(), |op| op.parent()).all(|op| op.name() == builtin::module_name()) {
                errors.extend(op.verify().err().iter().flat_map(separated));
            }
        }
        errors
    }

    /// The rest of [`region`](Self::region), after the `{`.
    #[cold]
    pub(super) fn recovering_region(&mut self, region: RegionId, arguments: &[Argument]) -> Result {
        self.region_with_lost(region, arguments, Vec::new())
    }

    pub(super) fn region_with_lost(&mut self, region: RegionId, arguments: &[Argument], lost: Vec<&'s [u8]>) -> Result {
        let has_content = !arguments.is_empty() || !self.is_at("}");
        let (block, statement, depth) = (self.block, self.statement, self.depth);
        if has_content {
            self.descend()?;
        }
        let entered = self.scope.enter();
        self.regions.push(BlockNames::new(region));
        let entry = if has_content { self.entry_block(region, arguments) } else { Ok(()) };
        if entry.is_ok() {
            let mut owner = std::mem::take(&mut self.recovery().statement);
            let gap = &self.lexer.text[self.lexer.previous_end..self.lexer.start];
            let line = self.lexer.line.saturating_sub(memchr::memchr_iter(b'\n', gap).count() as u32);
            self.recovery().statement.op = owner.op;
            let is_closed = self.read_body(region, Some((owner.indentation, line)), entered, lost);
            if is_closed {
                self.lexer.advance();
            }
            owner.has_unclosed_region |= !is_closed;
            owner.after_region = Some(self.lexer.clone());
            self.recovery().statement = owner;
        }
        if let Err(undefined) = self.leave_region() {
            separated(&undefined).for_each(|error| self.report(error));
        }
        self.scope.leave(entered);
        (self.block, self.statement, self.depth) = (block, statement, depth);
        self.is_error_attributed = entry.is_err();
        entry
    }

    /// Reads statements up to a `}`, and returns whether there is one.
    fn read_body(
        &mut self,
        region: RegionId,
        owner: Option<(usize, u32)>,
        entered: usize,
        lost: Vec<&'s [u8]>,
    ) -> bool {
        let (start, default_dialect) = (self.lexer.previous_end, self.default_dialect);
        let recovery = self.recovery();
        let index = recovery.outline.as_ref().map_or(0, |outline| outline.regions.len());
        if let Some(outline) = &mut recovery.outline {
            outline.regions.push(OutlinedRegion { span: start..start, op: recovery.statement.op, default_dialect });
        }
        let mut body = Body { region, index, owner, is_indented: false, lost, last_op: None };
        let is_closed = loop {
            if owner.is_some() && self.is_at("}") {
                break true;
            }
            if self.lexer.kind == Kind::End {
                if owner.is_some() {
                    let error = self.missing("expected operation name in quotes");
                    self.report(error.with_help("a '}' is missing"));
                }
                break false;
            }
            if !self.read_statement(&mut body) {
                break false;
            }
        };
        for name in &body.lost {
            self.scope.forward.remove(name);
            if name[0] == b'%' {
                self.recovery().suspects.remove(name);
            }
        }
        self.finish_outlined_region(&body, entered);
        is_closed
    }

    fn finish_outlined_region(&mut self, body: &Body<'s>, entered: usize) {
        let Some(outline) = self.recovery.as_mut().and_then(|recovery| recovery.outline.as_mut()) else { return };
        outline.regions[body.index].span.end = self.parser.lexer.start;
        for binding in self.scope.bindings_since(entered) {
            let types = (0..binding.count).map(|number| self.module.value(binding.first.later_result(number)).ty());
            outline.values.push(OutlinedValue { start: binding.mark.0, region: body.index, types: types.collect() });
        }
        for name in body.lost.iter().filter(|name| self.scope.get(name).is_none()) {
            let start = self.parser.mark_of(name).0;
            outline.values.push(OutlinedValue { start, region: body.index, types: Vec::new() });
        }
    }

    /// Returns `false`, and reads nothing, if the statement belongs after the region, whose `}` is missing.
    fn read_statement(&mut self, body: &mut Body<'s>) -> bool {
        let start = self.lexer.clone();
        let (depth, default_dialect, current) = (self.depth, self.default_dialect, self.current);
        let is_header = body.owner.is_some() && start.kind == Kind::Caret;
        let is_definition =
            body.owner.is_none() && (matches!(start.kind, Kind::Hash | Kind::Bang) || self.is_at("{-#"));
        let op = if is_header || is_definition { None } else { self.outline_op(body) };
        let indentation = indentation(&start);
        self.recovery().statement = Statement { indentation, op, ..Statement::default() };
        let failures = self.recovery().failures;

        let outcome = match () {
            _ if is_header => self.block_header(body.region),
            _ if is_definition => self.file_level_definition().map(drop),
            _ => self.operation(),
        };
        let mut read = None;
        match outcome {
            Ok(()) if is_header || is_definition => {}
            Ok(()) => read = self.module.block(self.block).last_op().map(|op| op.id()),
            Err(error) => {
                (self.depth, self.default_dialect, self.current) = (depth, default_dialect, current);
                if !self.recover(error, &start, body) {
                    if let Some((outline, op)) = self.recovery().outline.as_mut().zip(op) {
                        outline.ops.truncate(op);
                    }
                    return false;
                }
            }
        }

        let has_regions = self.recovery().statement.after_region.is_some();
        body.last_op = read.map(|_| (start.clone(), has_regions));
        body.is_indented |= body.owner.is_some_and(|(outer, _)| indentation > outer);
        let span = start.start..self.lexer.previous_end.max(start.end);
        let read = read.map(|op| self.module.op(op)).map(|op| (op.id(), op.name(), op.symbol_name()));
        let recovery = self.recovery();
        if let Some((id, name, _)) = read
            && recovery.failures == failures
            && name.flags().is_isolated
            && name != builtin::module_name()
        {
            recovery.intact.push((id, span.clone()));
        }
        let Some(outline) = &mut recovery.outline else { return true };
        if let Some(op) = op.map(|op| &mut outline.ops[op]) {
            op.span = span;
            op.is_whole = read.is_some();
            op.symbol = read.and_then(|(.., symbol)| symbol);
        } else if is_header {
            outline.labels.push(span.start);
        } else if start.kind != Kind::Punctuation {
            outline.aliases.push(span);
        }
        true
    }

    fn outline_op(&mut self, body: &Body<'s>) -> Option<usize> {
        let outline = self.recovery.as_mut()?.outline.as_mut()?;
        let lexer = &self.parser.lexer;
        let head = Head::at(lexer);
        outline.ops.push(OutlinedOp {
            span: lexer.span(),
            name: if head.has_name() { head.name.span() } else { lexer.start..lexer.start },
            kind: head.kind(self.parser.cx, self.default_dialect),
            is_whole: false,
            symbol: None,
            region: body.index,
        });
        Some(outline.ops.len() - 1)
    }

    pub(super) fn report(&mut self, error: Diagnostic) {
        let recovery = self.recovery();
        let is_repeated = recovery.errors.last().is_some_and(|last| last.position() == error.position());
        if !recovery.is_muted && !recovery.has_given_up && !is_repeated {
            recovery.errors.push(error);
        }
        self.count_failure();
    }

    /// Goes to the end of the file once there have been too many.
    pub(super) fn count_failure(&mut self) {
        let is_too_deep = self.state.is_too_deep;
        let recovery = self.recovery();
        recovery.failures += 1;
        recovery.has_given_up |= is_too_deep
            || recovery.errors.len() >= recovery.limit
            || recovery.failures >= recovery.limit.saturating_mul(FAILURES_PER_ERROR);
        if recovery.has_given_up {
            let end = self.lexer.text.len();
            self.lexer.resume_at(end);
        }
    }
}
