//! Sets of patterns, and the two ways to run them: by themselves, or as part of `--canonicalize`.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use mlirs_ir::{Context, Diagnostic, Extension, Position, Result, Severity};
use mlirs_pass::{PatternSource, Patterns};
use mlirs_spec::PatternSpec;

use crate::Trace;
use crate::link::Linked;

/// Patterns as they were read. They belong to no context.
#[derive(Clone, Debug, Default)]
pub struct PatternSet(Arc<Content>);

#[derive(Debug, Default)]
struct Content {
    /// For patterns that are compiled in, which are decoded on first use.
    encoded: Option<&'static [u8]>,
    index: OnceLock<Index>,
}

#[derive(Debug, Default)]
struct Index {
    all: Vec<Arc<PatternSpec>>,
    by_root: HashMap<String, Vec<Arc<PatternSpec>>>,
    rootless: Vec<Arc<PatternSpec>>,
}

impl Index {
    fn new(all: Vec<Arc<PatternSpec>>) -> Self {
        let mut index = Self::default();
        for spec in &all {
            match &spec.root {
                Some(root) => index.by_root.entry(root.clone()).or_default().push(spec.clone()),
                None => index.rootless.push(spec.clone()),
            }
        }
        Self { all, ..index }
    }
}

impl From<Vec<PatternSpec>> for PatternSet {
    fn from(specs: Vec<PatternSpec>) -> Self {
        Self::of(specs.into_iter().map(Arc::new).collect())
    }
}

impl PatternSet {
    fn of(specs: Vec<Arc<PatternSpec>>) -> Self {
        Self(Arc::new(Content { encoded: None, index: Index::new(specs).into() }))
    }

    /// The patterns that generated code embeds. They cost nothing until they are used.
    pub fn compiled(encoded: &'static [u8]) -> Self {
        Self(Arc::new(Content { encoded: Some(encoded), index: OnceLock::new() }))
    }

    fn index(&self) -> &Index {
        self.0.index.get_or_init(|| {
            let specs = self.0.encoded.map(|bytes| PatternSpec::decode_all(bytes).expect("generated code is whole"));
            Index::new(specs.into_iter().flatten().map(Arc::new).collect())
        })
    }

    /// These, after the patterns of `earlier` that are from other files than `reread`.
    pub fn after(&self, earlier: &Self, reread: &[&str]) -> Self {
        let kept = earlier.index().all.iter().filter(|spec| !reread.contains(&spec.file.as_str()));
        Self::of(kept.chain(&self.index().all).cloned().collect())
    }

    /// Whether it has no pattern.
    pub fn is_empty(&self) -> bool {
        self.index().all.is_empty()
    }

    /// Readies the patterns for the ops of `cx`. It is an error if one names an op or a type that `cx` lacks.
    pub fn link(&self, cx: &Context) -> Result<LinkedPatterns> {
        self.link_with(cx, None)
    }

    /// As [`link`](Self::link), and each try of a pattern is recorded in `trace`.
    pub fn link_traced(&self, cx: &Context, trace: &Trace) -> Result<LinkedPatterns> {
        self.link_with(cx, Some(trace))
    }

    fn link_with(&self, cx: &Context, trace: Option<&Trace>) -> Result<LinkedPatterns> {
        let mut patterns = Patterns::new();
        let mut infos = Vec::new();
        for spec in &self.index().all {
            let linked = Linked { trace: trace.cloned(), ..Linked::new(cx, spec)? };
            infos.push(PatternInfo::new(spec, linked.needs.clone()));
            add(&mut patterns, linked);
        }
        Ok(LinkedPatterns { patterns, infos })
    }

    /// Each pattern, with what it lacks in `cx`.
    pub fn describe(&self, cx: &Context) -> Vec<PatternInfo> {
        let needs = |spec| match Linked::new(cx, spec) {
            Ok(linked) => linked.needs,
            Err(error) => vec![format!("a dialect that is not there ({})", error.message())],
        };
        self.index().all.iter().map(|spec| PatternInfo::new(spec, needs(spec))).collect()
    }
}

fn add(patterns: &mut Patterns, linked: Linked) {
    if linked.needs.is_empty() {
        match linked.root {
            Some(root) => patterns.add_for(root, linked),
            None => patterns.add(linked),
        };
    }
}

/// A [`PatternSet`] that is ready for one context.
#[derive(Debug)]
pub struct LinkedPatterns {
    patterns: Patterns,
    infos: Vec<PatternInfo>,
}

impl LinkedPatterns {
    /// Those that can run, for the greedy driver.
    pub fn patterns(&self) -> &Patterns {
        &self.patterns
    }

    /// Every pattern, with those that are skipped.
    pub fn infos(&self) -> &[PatternInfo] {
        &self.infos
    }
}

/// What there is to say of one pattern.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PatternInfo {
    /// Its name, or `FILE:LINE` if it has none.
    pub name: String,
    /// Where it is written.
    pub position: Position,
    /// The op that it starts from; `None` for any.
    pub root: Option<String>,
    /// Of the patterns for one op, those with a higher benefit are tried first.
    pub benefit: u16,
    /// What it lacks to run. With anything here it is skipped.
    pub needs: Vec<String>,
}

impl PatternInfo {
    fn new(spec: &PatternSpec, needs: Vec<String>) -> Self {
        let position = Position::new(&spec.file, spec.line, spec.column);
        Self { name: spec.name.clone(), position, root: spec.root.clone(), benefit: spec.benefit, needs }
    }

    /// Says that it cannot run, if that is so.
    pub fn skipped(&self, severity: Severity) -> Option<Diagnostic> {
        let verb = if severity == Severity::Error { "cannot run" } else { "is skipped" };
        let message = || format!("pattern '{}' {verb}: it needs {}", self.name, self.needs.join(", "));
        (!self.needs.is_empty()).then(|| Diagnostic::new(severity, message()).at(self.position.clone()))
    }
}

/// Makes patterns part of an [`Extension`].
pub trait ExtensionPatterns {
    /// Adds patterns to `--canonicalize`. The extension then [provides](Extension::provided) the set. Call it once.
    fn canonicalization(self, set: PatternSet) -> Self;
}

impl ExtensionPatterns for Extension {
    fn canonicalization(self, set: PatternSet) -> Self {
        let name = self.name();
        self.provides(name, set.clone()).provides(
            name,
            PatternSource::new(move |cx, op, patterns| {
                let index = set.index();
                for spec in index.by_root.get(op.as_str()).into_iter().flatten().chain(&index.rootless) {
                    if let Ok(linked) = Linked::new(cx, spec) {
                        // Compiled patterns are trusted as those in Rust are: the pass manager verifies after them.
                        add(patterns, Linked { verifies: set.0.encoded.is_none(), ..linked });
                    }
                }
            }),
        )
    }
}
