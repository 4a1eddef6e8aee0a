//! What [recovery](super::recover) does with a statement that has failed.

use mlirs_ir::{Diagnostic, OpName, builtin};

use super::OpParser;
use super::recover::Body;
use super::resync::{Head, indentation, is_at_definition, is_closed_at, opens_region, starts_line};
use crate::Mark;
use crate::lexer::{Kind, Lexer};

struct Failed<'s> {
    start: Lexer<'s>,
    head: Head<'s>,
    kind: Option<OpName>,
    /// The names so far that may be those of arguments.
    names: Vec<&'s [u8]>,
}

impl<'s> OpParser<'s> {
    /// Reports the failure of the statement at `start`, and goes to the next. Returns as `read_statement` does.
    pub(super) fn recover(&mut self, error: Diagnostic, start: &Lexer<'s>, body: &mut Body<'s>) -> bool {
        self.is_error_attributed = false;
        self.forget_failure();
        let error = error.at(self.position(Mark(start.start)));
        let reached = self.lexer.end;
        let after_region = self.recovery().statement.after_region.take();
        let has_regions = after_region.is_some();
        self.lexer = after_region.unwrap_or_else(|| start.clone());
        let uses_suspect = self.forget_uses(reached);
        let head = Head::at(start);
        let kind = head.kind(self.cx, self.default_dialect);

        if !has_regions && lies_after(start, kind, body) {
            self.report(error.with_help("a '}' may be missing before this line"));
            return false;
        }
        let is_unclosed = self.recovery().statement.has_unclosed_region;
        if uses_suspect || is_unclosed {
            self.count_failure();
        } else {
            self.report(error);
        }
        let mut failed = Failed { start: start.clone(), head, kind, names: Vec::new() };
        if let Some((op, has_regions)) = body.last_op.take().filter(|_| self.is_remainder(&failed)) {
            body.lost.extend(&failed.head.results);
            failed = self.cut_short(op, has_regions, start.start);
        }
        for &name in &failed.head.results {
            if self.scope.get(name).is_some() {
                self.recovery().suspects.insert(name);
            }
        }
        body.lost.extend(&failed.head.results);
        if body.owner.is_none() && matches!(start.kind, Kind::Hash | Kind::Bang) {
            self.recovery().suspects.insert(start.token());
        }
        if !is_unclosed {
            self.skip_statement(failed, start.start, body);
        }
        true
    }

    /// Whether what failed is rather the rest of the op before it, as in `func.func @f() - i32 {`.
    fn is_remainder(&self, Failed { start, head, .. }: &Failed<'s>) -> bool {
        let is_attached = !starts_line(start) || start.kind == Kind::Punctuation && start.only != b'}';
        is_attached && !head.is_convincing(self.cx, self.default_dialect)
    }

    /// The op at `start`, which was taken to end at `end`, as one that failed there.
    fn cut_short(&mut self, start: Lexer<'s>, has_regions: bool, end: usize) -> Failed<'s> {
        self.recovery().intact.pop_if(|(_, span)| span.start == start.start);
        self.recovery().statement.indentation = indentation(&start);
        let head = Head::at(&start);
        let mut names = Vec::new();
        let mut lexer = head.name.clone();
        while !has_regions && lexer.start < end {
            names.extend((lexer.kind == Kind::Percent).then(|| lexer.token()));
            lexer.advance();
        }
        Failed { kind: head.kind(self.cx, self.default_dialect), start, head, names }
    }

    /// Takes back the uses of undefined values from here to `end`: a failed op may have given them any type, or taken
    /// them from the next line. Returns whether a suspect is among the names there.
    fn forget_uses(&mut self, end: usize) -> bool {
        let mut lexer = self.lexer.clone();
        let start = lexer.start;
        let mut uses_suspect = false;
        while lexer.start < end && lexer.kind != Kind::End {
            if let Some(uses) = self.scope.forward.get_mut(lexer.token()) {
                uses.retain(|_, (_, mark)| mark.0 < start);
                if uses.is_empty() {
                    self.scope.forward.remove(lexer.token());
                }
            }
            uses_suspect |= lexer.start > start && self.recovery().suspects.contains(lexer.token());
            lexer.advance();
        }
        uses_suspect
    }

    /// Goes to the end of a failed statement, which is after `from`, and reads the regions on the way.
    fn skip_statement(&mut self, failed: Failed<'s>, from: usize, body: &mut Body<'s>) {
        let Failed { start, head, kind, mut names } = failed;
        let own = indentation(&start);
        let is_op = start.kind != Kind::Caret && !is_at_definition(&start);
        let shares_line_with_brace = body.owner.is_some_and(|(_, line)| line == start.line);
        let (mut braces, mut brackets) = (0usize, 0usize);
        while self.lexer.kind != Kind::End {
            let lexer = &self.parser.lexer;
            let is_later = lexer.start > from;
            let mut is_at_region = false;
            if is_later && starts_line(lexer) {
                let indentation = indentation(lexer);
                if Head::at(lexer).is_convincing(self.cx, self.default_dialect) || is_at_definition(lexer) {
                    is_at_region = is_op && indentation > own && is_closed_at(lexer, own);
                    if !is_at_region {
                        break;
                    }
                }
                let ends_it = match lexer.kind {
                    Kind::Caret if start.kind == Kind::Caret => true,
                    Kind::Caret => indentation < own || indentation == own && !is_closed_at(lexer, own),
                    // A clause, such as `ins(…)`.
                    Kind::Word if lexer.byte(lexer.end) == b'(' => false,
                    Kind::Percent | Kind::Word => indentation <= own && braces + brackets == 0,
                    _ => lexer.only == b'}' && (braces == 0 || indentation < own),
                };
                if ends_it {
                    break;
                }
                is_at_region |= is_op && lexer.kind == Kind::Caret && indentation == own;
            }
            if is_op && opens_region(lexer) {
                self.lexer.advance();
                is_at_region = true;
            }
            if is_at_region {
                let is_generic = head.name.kind == Kind::String;
                if !self.read_orphan_region(kind, is_generic, std::mem::take(&mut names)) {
                    break;
                }
                continue;
            }
            match self.lexer.only {
                b'{' => braces += 1,
                b'}' if braces == 0 && is_later && shares_line_with_brace => break,
                b'}' => braces = braces.saturating_sub(1),
                b'(' | b'[' => brackets += 1,
                b')' | b']' => brackets = brackets.saturating_sub(1),
                _ if self.lexer.kind == Kind::Percent && self.lexer.start >= head.name.start => {
                    names.push(self.lexer.token())
                }
                _ => {}
            }
            self.lexer.advance();
        }
        // The `{` of a region may be what is missing, and its ops then stand in this one.
        if start.kind == Kind::Caret || kind.is_none_or(|kind| kind.spec().is_none_or(|spec| !spec.regions.is_empty()))
        {
            body.lost.extend(names.into_iter().filter(|name| self.scope.get(name).is_none()));
        }
    }

    /// Reads a region of a failed op for its errors and its outline. Returns whether it is closed.
    fn read_orphan_region(&mut self, kind: Option<OpName>, is_generic: bool, arguments: Vec<&'s [u8]>) -> bool {
        let region = self.module.create_region(self.block, kind.unwrap_or_else(builtin::module_name));
        let (default_dialect, is_muted) = (self.default_dialect, self.recovery().is_muted);
        match kind {
            _ if is_generic => {}
            Some(kind) => self.default_dialect = crate::format::OpPlan::of(self.cx, kind).default_dialect,
            None => self.recovery().is_muted = true,
        }
        let outcome = self.region_with_lost(region, &[], arguments);
        self.default_dialect = default_dialect;
        self.recovery().is_muted = is_muted;
        if let Err(error) = outcome {
            self.report(error);
            return false;
        }
        !self.recovery().statement.has_unclosed_region
    }
}

/// Whether the indentation of the failed statement at `start` says that `body` should have ended before it.
fn lies_after(start: &Lexer<'_>, kind: Option<OpName>, body: &Body<'_>) -> bool {
    let Some((outer, _)) = body.owner else { return false };
    let is_outdented =
        body.is_indented && start.kind != Kind::Caret && starts_line(start) && indentation(start) <= outer;
    is_outdented && (kind.is_some_and(|kind| kind.flags().is_function) || !is_closed_at(start, outer))
}
