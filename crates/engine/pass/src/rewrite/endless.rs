//! Stopping patterns that undo or feed each other for ever.

use mlirs_ir::{Diagnostic, Location, Position};

use super::Pattern;

/// How often patterns from files may apply in one sweep: this, and [`REWRITES_PER_OP`] more for each op.
const BASE_REWRITES: usize = 20_000;
const REWRITES_PER_OP: usize = 32;
/// The patterns of this many last rewrites are taken to be the culprits.
const WATCHED_REWRITES: usize = 256;

pub(super) struct Budget {
    limit: usize,
    used: usize,
    culprits: Vec<(String, Option<Position>)>,
}

impl Budget {
    pub(super) fn for_ops(count: usize) -> Self {
        Self { limit: BASE_REWRITES + REWRITES_PER_OP * count, used: 0, culprits: Vec::new() }
    }

    /// Notes that `pattern` has rewritten the op at `location`.
    #[inline]
    pub(super) fn spend(&mut self, pattern: &dyn Pattern, location: Location) -> Option<Diagnostic> {
        self.used += usize::from(pattern.position().is_some());
        if self.used + WATCHED_REWRITES < self.limit {
            return None;
        }
        self.watch(pattern, location)
    }

    #[cold]
    fn watch(&mut self, pattern: &dyn Pattern, location: Location) -> Option<Diagnostic> {
        if self.culprits.iter().all(|(name, _)| name != pattern.name()) {
            self.culprits.push((pattern.name().to_owned(), pattern.position().cloned()));
        }
        if self.used < self.limit {
            return None;
        }
        let names: Vec<_> = self.culprits.iter().map(|(name, _)| format!("'{name}'")).collect();
        let message =
            format!("rewriting does not end: after {} rewrites, {} still applied", self.used, names.join(", "));
        let error = Diagnostic::error(message).at(pattern.position().cloned());
        Some(error.with_note(location.position(), "the last op that was rewritten"))
    }
}
