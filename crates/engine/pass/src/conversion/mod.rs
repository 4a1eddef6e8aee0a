//! Dialect conversion: rewriting illegal ops until none is left. It works in place, and nothing is rolled back.

mod rewriter;
mod target;
mod types;

use hashbrown::{HashMap, HashSet};
use mlirs_ir::{Module, Op, OpId, OpName, Result};
pub use rewriter::ConversionRewriter;
pub use target::ConversionTarget;
pub use types::TypeConverter;

use crate::rewrite::Listener;
use crate::{Rewriter, builtin};

/// How many times the ops that come from one op may be rewritten in turn, so that patterns that undo each other end.
const MAX_CONVERSION_DEPTH: usize = 64;

type ConversionPattern<'p> = Box<dyn Fn(&mut ConversionRewriter<'_>, OpId) -> Option<()> + Send + Sync + 'p>;

/// Patterns that turn illegal ops into legal ones.
///
/// Ops are visited from the top, each before its content, and what a pattern makes is converted next. A pattern that
/// returns `None` must have made nothing but casts.
pub struct Conversion<'p> {
    target: ConversionTarget,
    types: TypeConverter,
    patterns: HashMap<OpName, Vec<ConversionPattern<'p>>>,
    general: Vec<ConversionPattern<'p>>,
}

/// The ops that one pattern has made or moved.
struct Made(Vec<OpId>);

impl Listener for Made {
    fn op_inserted(&mut self, op: Op<'_>) {
        self.0.push(op.id());
    }

    fn op_moved(&mut self, op: Op<'_>) {
        self.0.push(op.id());
    }
}

impl<'p> Conversion<'p> {
    /// A conversion with no pattern yet.
    pub fn new(target: ConversionTarget, types: TypeConverter) -> Self {
        Self { target, types, patterns: HashMap::new(), general: Vec::new() }
    }

    /// Adds a pattern for one kind of op. Patterns are tried in the order in which they are added.
    pub fn add_for(
        &mut self,
        root: OpName,
        pattern: impl Fn(&mut ConversionRewriter<'_>, OpId) -> Option<()> + Send + Sync + 'p,
    ) -> &mut Self {
        self.patterns.entry(root).or_default().push(Box::new(pattern));
        self
    }

    /// Adds a pattern for any op that the patterns of its own kind do not take.
    pub fn add(
        &mut self,
        pattern: impl Fn(&mut ConversionRewriter<'_>, OpId) -> Option<()> + Send + Sync + 'p,
    ) -> &mut Self {
        self.general.push(Box::new(pattern));
        self
    }

    /// Converts what is inside `op`. Ops of which the target says nothing may remain.
    pub fn apply_partial(&self, module: &mut Module, op: OpId) -> Result {
        self.apply(module, op);
        let mut left = module.op(op).walk().skip(1).filter(|&op| !builtin::is_cast(op));
        match left.find(|&op| self.target.is_legal(op, &self.types) == Some(false)) {
            Some(op) => Err(op.location().error(format!("{} that was explicitly marked illegal", failure(op)))),
            None => Ok(()),
        }
    }

    /// Converts what is inside `op`. Only legal ops may remain, so a cast that is left is an error unless it is legal.
    pub fn apply_full(&self, module: &mut Module, op: OpId) -> Result {
        self.apply(module, op);
        let left = module.op(op).walk().skip(1).filter(|&op| self.target.is_legal(op, &self.types) != Some(true));
        // A cast is only the symptom of another op that is left.
        left.min_by_key(|&op| builtin::is_cast(op)).map_or(Ok(()), |op| Err(op.location().error(failure(op))))
    }

    fn apply(&self, module: &mut Module, root: OpId) {
        let casts = |module: &Module| {
            module.op(root).walk().skip(1).filter(|&op| builtin::is_cast(op)).map(OpId::from).collect::<Vec<_>>()
        };
        let old_casts: HashSet<OpId> = casts(module).into_iter().collect();
        // Content that crosses an isolated op gets new ids, which only another sweep finds.
        for _ in 0..MAX_CONVERSION_DEPTH {
            if !self.sweep(module, root) {
                break;
            }
        }
        let new_casts: Vec<OpId> = casts(module).into_iter().filter(|cast| !old_casts.contains(cast)).collect();
        builtin::reconcile_casts(module, &new_casts);
        for cast in new_casts {
            let Some(op) = module.get_op(cast).filter(|op| op.operands().len() == 1 && op.results().len() == 1) else {
                continue;
            };
            let (input, ty) = (op.operand(0).id(), op.result(0).ty());
            let mut rewriter = Rewriter::before(module, cast);
            if let Some(value) =
                self.types.casts.iter().rev().find_map(|materialize| materialize(&mut rewriter, input, ty))
            {
                rewriter.replace_op(cast, &[value]);
            }
        }
    }

    /// Returns whether another sweep may do more.
    fn sweep(&self, module: &mut Module, root: OpId) -> bool {
        let mut pending: Vec<(OpId, usize)> = module.op(root).walk().skip(1).map(|op| (op.id(), 0)).collect();
        pending.reverse();
        let (mut made, mut has_changed) = (Made(Vec::new()), false);
        while let Some((id, depth)) = pending.pop() {
            let Some(op) = module.get_op(id).filter(|&op| !builtin::is_cast(op)) else { continue };
            if self.target.is_legal(op, &self.types) == Some(true) {
                continue;
            }
            if depth == MAX_CONVERSION_DEPTH {
                return false;
            }
            let is_converted =
                self.patterns.get(&op.name()).into_iter().flatten().chain(&self.general).any(|pattern| {
                    let rewriter = Rewriter::before(module, id).with_listener(&mut made);
                    pattern(&mut ConversionRewriter { rewriter, types: &self.types }, id).is_some()
                });
            has_changed |= is_converted;
            pending.extend(made.0.drain(..).rev().map(|op| (op, depth + 1)));
        }
        has_changed
    }
}

fn failure(op: Op<'_>) -> String {
    format!("failed to legalize operation '{}'", op.name())
}

impl std::fmt::Debug for Conversion<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Conversion").finish_non_exhaustive()
    }
}
