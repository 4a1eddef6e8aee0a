//! Dialect conversion: rewriting illegal ops until none is left. It works in place, and nothing is rolled back.

mod driver;
mod pattern;
mod rewriter;
mod structural;
mod symbols;
mod target;
mod types;

pub use driver::ConversionDriver;
use hashbrown::HashMap;
use mlirs_ir::{Module, OpId, OpKind, OpName, Result};
use pattern::ConversionPattern;
pub use pattern::{ConversionStage, Failure, IntoPatternResult, Matched, PatternResult};
pub use rewriter::ConversionRewriter;
pub use target::ConversionTarget;
pub use types::TypeConverter;

/// Patterns that turn illegal ops into legal ones.
///
/// Ops are visited from the top, each before its content, and what a pattern makes is converted next. The patterns of
/// an op are tried in the order in which they were added. One that does not apply must have made nothing but casts.
pub struct Conversion<'p> {
    target: ConversionTarget,
    types: TypeConverter,
    /// Under `None`, those for any op.
    patterns: HashMap<Option<OpName>, Vec<ConversionPattern<'p>>>,
    /// The root of the pattern that was added last.
    last_root: Option<OpName>,
    is_adding_for_new_ops: bool,
}

impl<'p> Conversion<'p> {
    /// A conversion with no pattern yet.
    pub fn new(target: ConversionTarget, types: TypeConverter) -> Self {
        Self { target, types, patterns: HashMap::new(), last_root: None, is_adding_for_new_ops: false }
    }

    /// The target, to say more about what is legal.
    pub fn target_mut(&mut self) -> &mut ConversionTarget {
        &mut self.target
    }

    /// The type converter, to add rules.
    pub fn types_mut(&mut self) -> &mut TypeConverter {
        &mut self.types
    }

    /// Adds a pattern for the ops that have the typed view `T`.
    pub fn add_pattern<T: OpKind, R: IntoPatternResult>(
        &mut self,
        pattern: impl Fn(&mut ConversionRewriter<'_>, Matched<T>) -> R + Send + Sync + 'p,
    ) -> &mut Self {
        self.add_for(T::op_name(), move |rewriter, op| pattern(rewriter, Matched::new(op)))
    }

    /// Adds a pattern for a kind of op that is chosen at run time, such as one of a loaded dialect.
    pub fn add_for<R: IntoPatternResult>(
        &mut self,
        root: OpName,
        pattern: impl Fn(&mut ConversionRewriter<'_>, OpId) -> R + Send + Sync + 'p,
    ) -> &mut Self {
        self.push(Some(root), ConversionPattern::new(pattern))
    }

    /// Adds a pattern for any op that the patterns of its own kind do not take.
    pub fn add<R: IntoPatternResult>(
        &mut self,
        pattern: impl Fn(&mut ConversionRewriter<'_>, OpId) -> R + Send + Sync + 'p,
    ) -> &mut Self {
        self.push(None, ConversionPattern::new(pattern))
    }

    /// Adds a pattern that converts the types of each op that only passes values on: a function, a call, a branch, an
    /// op that branches to its regions, or a terminator that leaves one. That covers `func`, `cf` and `scf`.
    pub fn add_structural_patterns(&mut self) -> &mut Self {
        self.add(structural::convert)
    }

    /// Has `add` add patterns that are tried only on ops that a pattern has made. A pass for one dialect can then
    /// build on other dialects, and still leave the input's ops of those alone.
    pub fn add_for_new_ops(&mut self, add: impl FnOnce(&mut Self)) -> &mut Self {
        let before = std::mem::replace(&mut self.is_adding_for_new_ops, true);
        add(self);
        self.is_adding_for_new_ops = before;
        self
    }

    /// Sets the stage of the pattern that was added last. An op is visited in the stage of its first pattern.
    #[track_caller]
    pub fn in_stage(&mut self, stage: ConversionStage) -> &mut Self {
        self.last_pattern().stage = stage;
        self
    }

    /// Lets the pattern that was added last take an op with an operand or a result whose type cannot be converted.
    #[track_caller]
    pub fn for_any_types(&mut self) -> &mut Self {
        self.last_pattern().takes_any_types = true;
        self
    }

    fn push(&mut self, root: Option<OpName>, mut pattern: ConversionPattern<'p>) -> &mut Self {
        pattern.is_for_new_ops = self.is_adding_for_new_ops;
        self.patterns.entry(root).or_default().push(pattern);
        self.last_root = root;
        self
    }

    #[track_caller]
    fn last_pattern(&mut self) -> &mut ConversionPattern<'p> {
        let patterns = self.patterns.get_mut(&self.last_root);
        patterns.and_then(|patterns| patterns.last_mut()).expect("no pattern has been added")
    }

    /// Something to apply this conversion with, which can have a listener.
    pub fn driver(&self) -> ConversionDriver<'_> {
        ConversionDriver::new(self)
    }

    /// Converts what is inside `op`. Ops of which the target says nothing may remain.
    pub fn apply_partial(&self, module: &mut Module, op: OpId) -> Result {
        self.driver().apply_partial(module, op)
    }

    /// Converts what is inside `op`. Only legal ops may remain, so a cast that is left is an error unless it is legal.
    pub fn apply_full(&self, module: &mut Module, op: OpId) -> Result {
        self.driver().apply_full(module, op)
    }
}

impl std::fmt::Debug for Conversion<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Conversion").finish_non_exhaustive()
    }
}
