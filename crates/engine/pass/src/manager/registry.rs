//! Passes by name.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::sync::Arc;

use mlirs_ir::{Diagnostic, Extension, Op, Result};

use super::context::Analyses;
use super::{Analysis, Pass, PassOptions};

type Factory = dyn Fn(&PassOptions<'_>) -> Result<Arc<dyn Pass>> + Send + Sync;

/// The name of each pass and pipeline of `mlir-opt` 22, a line each.
const MLIR_PASSES: &str = include_str!("mlir_passes.txt");

/// A pass as pipelines and flags name it.
#[derive(Clone)]
pub struct PassInfo {
    name: &'static str,
    title: &'static str,
    summary: &'static str,
    anchor: Option<&'static str>,
    options: Vec<(&'static str, &'static str)>,
    pub(super) parent_analyses: Vec<fn(Op<'_>, &mut Analyses)>,
    /// The options that it has been given in a pipeline.
    pub(super) given_options: String,
    pub(super) factory: Arc<Factory>,
    /// The passes that it is a name for.
    pub(super) pipeline: Option<&'static str>,
}

impl PassInfo {
    /// A pass with no options.
    pub fn new(name: &'static str, summary: &'static str, pass: impl Pass) -> Self {
        let pass: Arc<dyn Pass> = Arc::new(pass);
        Self::with_factory(name, summary, Arc::new(move |_| Ok(pass.clone())))
    }

    /// A pass that `create` makes from its options. Declare each with [`option`](Self::option).
    pub fn configurable<P: Pass>(
        name: &'static str,
        summary: &'static str,
        create: impl Fn(&PassOptions<'_>) -> Result<P> + Send + Sync + 'static,
    ) -> Self {
        Self::with_factory(name, summary, Arc::new(move |options| Ok(Arc::new(create(options)?))))
    }

    /// A name for a comma-separated list of passes, which take its place in a pipeline.
    pub fn pipeline(name: &'static str, summary: &'static str, passes: &'static str) -> Self {
        Self { pipeline: Some(passes), ..Self::new(name, summary, |_: &mut super::PassContext<'_>| Ok(())) }
    }

    fn with_factory(name: &'static str, summary: &'static str, factory: Arc<Factory>) -> Self {
        Self {
            name,
            title: name,
            summary,
            anchor: None,
            options: Vec::new(),
            parent_analyses: Vec::new(),
            given_options: String::new(),
            factory,
            pipeline: None,
        }
    }

    /// Declares an option.
    pub fn option(mut self, name: &'static str, help: &'static str) -> Self {
        self.options.push((name, help));
        self
    }

    /// Restricts the pass to one kind of op. As a flag, it then runs on each such op in the module.
    pub fn on(self, op_name: &'static str) -> Self {
        Self { anchor: Some(op_name), ..self }
    }

    /// Has `A` worked out once for the op around those that the pass runs on, for
    /// [`parent_analysis`](super::PassContext::parent_analysis). They still run in parallel.
    pub fn with_parent_analysis<A: Analysis>(mut self) -> Self {
        self.parent_analyses.push(|parent, known| {
            if known.iter().all(|(id, _)| *id != TypeId::of::<A>()) {
                known.push((TypeId::of::<A>(), Arc::new(A::compute(parent))));
            }
        });
        self
    }

    /// Sets what reports call the pass, in place of its name.
    pub fn titled(self, title: &'static str) -> Self {
        Self { title, ..self }
    }

    /// Its name in a pipeline, and its flag.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its text in a pipeline. For the pass that an [`Observer`](super::Observer) is shown, that includes its options.
    pub fn text(&self) -> String {
        if self.given_options.is_empty() {
            return self.name.to_owned();
        }
        format!("{}{{{}}}", self.name, self.given_options)
    }

    /// What reports call it.
    pub fn title(&self) -> &'static str {
        self.title
    }

    /// What it does, in a line.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// The kind of op that it is restricted to.
    pub fn anchor(&self) -> Option<&'static str> {
        self.anchor
    }

    /// The name and help of each option.
    pub fn options(&self) -> impl Iterator<Item = (&'static str, &'static str)> + '_ {
        self.options.iter().copied()
    }
}

impl std::fmt::Debug for PassInfo {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

/// Makes passes part of an [`Extension`].
pub trait ExtensionPasses {
    /// Adds a pass, which an `opt` tool with the extension then has.
    fn pass(self, pass: PassInfo) -> Self;
}

impl ExtensionPasses for Extension {
    fn pass(self, pass: PassInfo) -> Self {
        self.provides(pass.name, pass)
    }
}

/// The passes that a pipeline may name.
#[derive(Clone, Debug)]
pub struct PassRegistry {
    passes: BTreeMap<&'static str, PassInfo>,
}

impl PassRegistry {
    /// The passes that serve any dialect.
    pub fn new() -> Self {
        let mut registry = Self { passes: BTreeMap::new() };
        crate::passes::all().into_iter().for_each(|pass| registry.register(pass));
        registry
    }

    /// Those, and the passes of `extensions`.
    pub fn with_extensions<'a>(extensions: impl IntoIterator<Item = &'a Extension>) -> Self {
        let mut registry = Self::new();
        for pass in extensions.into_iter().flat_map(Extension::provided::<PassInfo>) {
            registry.register(pass.clone());
        }
        registry
    }

    /// Adds a pass, in place of any other with its name.
    pub fn register(&mut self, pass: PassInfo) {
        self.passes.insert(pass.name, pass);
    }

    /// Every pass, sorted by name.
    pub fn passes(&self) -> impl Iterator<Item = &PassInfo> {
        self.passes.values()
    }

    /// Whether MLIR has a pass or a pipeline with this name, and this registry does not.
    pub fn lacks(&self, name: &str) -> bool {
        !self.passes.contains_key(name) && MLIR_PASSES.lines().any(|known| known == name)
    }

    /// The pass with this name, or an error that names the nearest.
    pub fn find(&self, name: &str) -> Result<&PassInfo> {
        self.passes.get(name).ok_or_else(|| {
            if self.lacks(name) {
                let error = Diagnostic::error(format!("MLIR's pass '{name}' is not implemented"));
                return error.with_help("--list-passes shows those that are");
            }
            let error = Diagnostic::error(format!("'{name}' does not refer to a registered pass or pass pipeline"));
            suggest(error, name, self.passes.keys().copied(), || "--list-passes shows them all".to_owned())
        })
    }
}

impl Default for PassRegistry {
    fn default() -> Self {
        Self::new()
    }
}

pub(super) fn suggest<'a>(
    error: Diagnostic,
    name: &str,
    candidates: impl Iterator<Item = &'a str>,
    otherwise: impl FnOnce() -> String,
) -> Diagnostic {
    let nearest = mlirs_source::nearest_name(name, candidates);
    error.with_help(nearest.map_or_else(otherwise, |nearest| format!("did you mean '{nearest}'?")))
}
