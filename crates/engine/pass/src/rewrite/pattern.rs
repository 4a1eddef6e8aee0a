//! Patterns, sets of them, and those that canonicalise an op.

use std::sync::Arc;

use hashbrown::HashMap;
use mlirs_ir::{Attached, Context, Dialect, HookKind, Op, OpId, OpInterface, OpName, Position};

use super::Rewriter;

/// A rewrite of one op. Any `fn(&mut Rewriter, OpId) -> Option<()>` is one.
///
/// A pattern reads what it needs, keeps ids, and only then changes the IR, through the rewriter.
pub trait Pattern: Send + Sync + 'static {
    /// Rewrites `op`, or returns `None` having changed nothing. The rewriter starts just before `op`, with its location.
    fn rewrite(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()>;

    /// Of the patterns for one op, those with a higher benefit are tried first; the rest, in the order they were added.
    fn benefit(&self) -> u16 {
        1
    }

    /// Whether it looks beyond the isolated op around `op`, as a symbol lookup does. Such ops are then not rewritten
    /// in parallel.
    fn looks_up_symbols(&self) -> bool {
        false
    }

    /// What `enable-patterns` and `disable-patterns` call it.
    fn name(&self) -> &str {
        let path = std::any::type_name::<Self>();
        path.split('<').next().and_then(|path| path.rsplit("::").next()).unwrap_or(path)
    }

    /// Where it is written, if it is read from a file. The driver stops such patterns if they never come to an end.
    fn position(&self) -> Option<&Position> {
        None
    }
}

impl<F: Fn(&mut Rewriter<'_>, OpId) -> Option<()> + Send + Sync + 'static> Pattern for F {
    fn rewrite(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
        self(rewriter, op)
    }
}

type NameFilter = dyn Fn(&str) -> bool + Send + Sync;

/// The ops that a pattern is tried on.
#[derive(Clone, Copy)]
enum Root {
    Any,
    Kind(OpName),
    Interface(fn(&Context, OpName) -> bool),
}

#[derive(Clone)]
struct Entry {
    root: Root,
    benefit: u16,
    pattern: Arc<dyn Pattern>,
}

/// A set of patterns.
#[derive(Clone, Default)]
pub struct Patterns {
    entries: Vec<Entry>,
    has_canonicalization: bool,
    filter: Option<Arc<NameFilter>>,
}

impl Patterns {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// The canonicalisation patterns of every op and dialect.
    pub fn canonicalization() -> Self {
        Self { has_canonicalization: true, ..Self::default() }
    }

    /// Adds a pattern for every op that the set is applied to.
    pub fn add(&mut self, pattern: impl Pattern) -> &mut Self {
        self.entries.push(Entry { root: Root::Any, benefit: pattern.benefit(), pattern: Arc::new(pattern) });
        self
    }

    /// Adds a pattern for one kind of op.
    pub fn add_for(&mut self, root: OpName, pattern: impl Pattern) -> &mut Self {
        self.entries.push(Entry { root: Root::Kind(root), benefit: pattern.benefit(), pattern: Arc::new(pattern) });
        self
    }

    /// Adds a pattern for the ops that implement the interface `I`.
    pub fn add_for_interface<I: OpInterface + ?Sized>(&mut self, pattern: impl Pattern) -> &mut Self {
        let root = Root::Interface(Context::has_interface::<I>);
        self.entries.push(Entry { root, benefit: pattern.benefit(), pattern: Arc::new(pattern) });
        self
    }

    /// Adds what `populate` adds, for one kind of op. With [`Canonicalize::patterns`], that is an op's own patterns.
    pub fn add_all_for(&mut self, root: OpName, populate: fn(&mut Patterns)) -> &mut Self {
        let first = self.entries.len();
        populate(self);
        for entry in &mut self.entries[first..] {
            if matches!(entry.root, Root::Any) {
                entry.root = Root::Kind(root);
            }
        }
        self
    }

    /// Adds the patterns of another set.
    pub fn extend(&mut self, other: &Self) -> &mut Self {
        self.entries.extend_from_slice(&other.entries);
        self.has_canonicalization |= other.has_canonicalization;
        self
    }

    /// Sets the benefit of the pattern that was added last.
    pub fn with_benefit(&mut self, benefit: u16) -> &mut Self {
        if let Some(entry) = self.entries.last_mut() {
            entry.benefit = benefit;
        }
        self
    }

    /// Leaves out the patterns whose [name](Pattern::name) `accepts` refuses.
    pub(crate) fn filter(&mut self, accepts: impl Fn(&str) -> bool + Send + Sync + 'static) {
        self.filter = Some(Arc::new(accepts));
    }

    /// The patterns for one kind of op, in the order in which to try them.
    #[inline(always)]
    pub(super) fn for_op<'a>(
        &self,
        cx: &'a Context,
        name: OpName,
        cache: &'a mut PatternCache,
    ) -> &'a [Arc<dyn Pattern>] {
        if self.is_just_canonicalization() {
            return &attached(cx, name).sorted;
        }
        self.cached(cx, name, cache)
    }

    #[inline(always)]
    fn is_just_canonicalization(&self) -> bool {
        self.has_canonicalization && self.entries.is_empty() && self.filter.is_none()
    }

    #[inline(never)]
    fn cached<'a>(&self, cx: &Context, name: OpName, cache: &'a mut PatternCache) -> &'a [Arc<dyn Pattern>] {
        cache.entry(name).or_insert_with(|| self.select(cx, name))
    }

    fn select(&self, cx: &Context, name: OpName) -> Box<[Arc<dyn Pattern>]> {
        let attached = if self.has_canonicalization { &attached(cx, name).entries[..] } else { &[] };
        let accepts = |entry: &&Entry| self.filter.as_ref().is_none_or(|accepts| accepts(entry.pattern.name()));
        sorted(attached.iter().chain(&self.entries).filter(accepts), cx, name)
    }

    /// Whether a pattern for one of the ops inside `op` looks up symbols.
    pub(crate) fn looks_up_symbols_in(&self, op: Op<'_>) -> bool {
        if !self.has_canonicalization && !self.entries.iter().any(|entry| entry.pattern.looks_up_symbols()) {
            return false;
        }
        let cx = op.context();
        let mut cache = PatternCache::new();
        let mut looks_up = |name: OpName| match self.is_just_canonicalization() {
            true => attached(cx, name).looks_up_symbols,
            false => self.cached(cx, name, &mut cache).iter().any(|pattern| pattern.looks_up_symbols()),
        };
        let mut pending = vec![op];
        while let Some(op) = pending.pop() {
            if looks_up(op.name()) {
                return true;
            }
            for region in op.regions() {
                match region.entry_block().map(|entry| entry.arena()) {
                    // Its records are quicker to scan than its ops are to walk.
                    Some(arena) if region.is_isolated() && !arena.has_inner_arenas() => {
                        if arena.shells().any(|shell| looks_up(shell.name())) {
                            return true;
                        }
                    }
                    _ => pending.extend(region.ops()),
                }
            }
        }
        false
    }
}

pub(super) type PatternCache = HashMap<OpName, Box<[Arc<dyn Pattern>]>>;

fn sorted<'a>(entries: impl Iterator<Item = &'a Entry>, cx: &Context, name: OpName) -> Box<[Arc<dyn Pattern>]> {
    let applies = |entry: &&Entry| match entry.root {
        Root::Any => true,
        Root::Kind(root) => root == name,
        Root::Interface(has_interface) => has_interface(cx, name),
    };
    let mut entries: Vec<&Entry> = entries.filter(applies).collect();
    entries.sort_by_key(|entry| std::cmp::Reverse(entry.benefit));
    entries.into_iter().map(|entry| entry.pattern.clone()).collect()
}

/// The canonicalisation patterns of one kind of op, gathered on first use.
struct Canonicalization {
    entries: Vec<Entry>,
    sorted: Box<[Arc<dyn Pattern>]>,
    looks_up_symbols: bool,
}

#[inline]
fn attached(cx: &Context, name: OpName) -> &Canonicalization {
    cx.derived_for_op(name, || {
        let mut all = Patterns::new();
        let of_dialect = name.dialect().into_iter().flat_map(|dialect| cx.dialect_hooks::<Canonicalizer>(dialect));
        for populate in of_dialect.chain(cx.op_hooks::<Canonicalizer>(name)) {
            populate(&mut all);
        }
        for source in cx.provided::<PatternSource>() {
            source.0(cx, name, &mut all);
        }
        let sorted = sorted(all.entries.iter(), cx, name);
        let looks_up_symbols = sorted.iter().any(|pattern| pattern.looks_up_symbols());
        Canonicalization { sorted, looks_up_symbols, entries: all.entries }
    })
}

impl std::fmt::Debug for Patterns {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.entries.iter().map(|entry| entry.pattern.name())).finish()
    }
}

/// `hasCanonicalizer` or `hasCanonicalizeMethod` on an op.
#[diagnostic::on_unimplemented(note = "the `.td` of `{Self}` sets `hasCanonicalizer` or `hasCanonicalizeMethod`")]
pub trait Canonicalize {
    /// Adds the patterns that `--canonicalize` tries on ops of this kind.
    fn patterns(patterns: &mut Patterns);
}

type Populate = dyn Fn(&Context, OpName, &mut Patterns) + Send + Sync;

/// Canonicalisation patterns that depend on the context, for an [`Extension`](mlirs_ir::Extension) to provide.
pub struct PatternSource(Box<Populate>);

impl PatternSource {
    /// `populate` adds the patterns for one kind of op, when a context first needs them.
    pub fn new(populate: impl Fn(&Context, OpName, &mut Patterns) + Send + Sync + 'static) -> Self {
        Self(Box::new(populate))
    }
}

struct Canonicalizer;

impl HookKind for Canonicalizer {
    type Code = dyn Fn(&mut Patterns) + Send + Sync;
    const NOUN: &'static str = "patterns";
    const ADDS_UP: bool = true;
}

/// Gives a kind of op, or all ops of a dialect, canonicalisation patterns.
pub trait AttachPatterns {
    /// Attaches what [`Canonicalize::patterns`] would be, by the rules of [`OpName::attach_hook`]. Patterns add up.
    fn attach_patterns(self, populate: impl Fn(&mut Patterns) + Send + Sync + 'static) -> bool;
}

impl AttachPatterns for OpName {
    #[track_caller]
    fn attach_patterns(self, populate: impl Fn(&mut Patterns) + Send + Sync + 'static) -> bool {
        self.attach_hook::<Canonicalizer>(Attached::new(populate))
    }
}

impl AttachPatterns for Dialect {
    #[track_caller]
    fn attach_patterns(self, populate: impl Fn(&mut Patterns) + Send + Sync + 'static) -> bool {
        self.attach_hook::<Canonicalizer>(Attached::new(populate))
    }
}
