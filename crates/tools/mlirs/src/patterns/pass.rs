//! `--apply-patterns`.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use mlirs_engine::pass::{GreedyOptions, Pass, PassContext, PassInfo, PassOptions, try_apply_patterns_greedily};
use mlirs_engine::patterns::{LinkedPatterns, Trace};
use mlirs_ir::{Context, Diagnostic, Op, Result, Severity};

use super::PatternLoader;

/// Past this many errors of `--strict`, more would only bury the first.
const MAX_STRICT_ERRORS: usize = 20;

impl PatternLoader {
    /// The pass `apply-patterns`, which reads its file with this loader. An `opt` tool has it already.
    pub fn pass(self) -> PassInfo {
        let summary = "Apply the patterns of a .td, .pdll or .mlir file until nothing changes";
        PassInfo::configurable("apply-patterns", summary, move |given| ApplyPatterns::new(self.clone(), given))
            .titled("ApplyPatterns")
            .option("file", "The file of patterns")
            .option("trace", "Print each try of a pattern; with a value, only on the ops of that name or line")
            .option("top-down", "Visit ops from the top; true by default")
            .option("fold", "Fold ops too; true by default")
    }
}

struct ApplyPatterns {
    loader: PatternLoader,
    /// Its address tells this pass from others in a [`Cache`].
    file: Arc<str>,
    trace: Option<Trace>,
    options: GreedyOptions,
}

/// The patterns of each pass that has run in a context. An entry holds its key's allocation, so no other can get it.
#[derive(Default)]
struct Cache(Mutex<HashMap<usize, Entry>>);

type Entry = (Arc<str>, Result<Arc<LinkedPatterns>>);

impl ApplyPatterns {
    fn new(loader: PatternLoader, given: &PassOptions<'_>) -> Result<Self> {
        let Some(file) = given.text("file").filter(|file| !file.is_empty()) else {
            return Err(Diagnostic::error("the pass 'apply-patterns' needs a file")
                .with_help("write --apply-patterns=file=FILE"));
        };
        let trace = match given.flag("trace") {
            Ok(is_on) if given.text("trace") != Some("1") => (is_on == Some(true)).then(Trace::new),
            _ => given.text("trace").map(Trace::only),
        };
        let mut options = GreedyOptions::default();
        options.top_down = given.flag("top-down")?.unwrap_or(options.top_down);
        options.folds = given.flag("fold")?.unwrap_or(options.folds);
        Ok(Self { loader, file: file.into(), trace, options })
    }

    /// The file is read, and its warnings are given, once for each context.
    fn patterns(&self, cx: &Context, warnings: &mut Vec<Diagnostic>) -> Result<Arc<LinkedPatterns>> {
        let mut cache = cx.derived(Cache::default).0.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = cache.entry(self.file.as_ptr().addr());
        entry.or_insert_with(|| (self.file.clone(), self.load(cx, warnings).map(Arc::new))).1.clone()
    }

    fn load(&self, cx: &Context, warnings: &mut Vec<Diagnostic>) -> Result<LinkedPatterns> {
        let set = self.loader.file(cx, &*self.file)?;
        if set.is_empty() {
            warnings.push(Diagnostic::warning(format!("'{}' has no patterns", self.file)));
        }
        let linked = self.trace.as_ref().map_or_else(|| set.link(cx), |trace| set.link_traced(cx, trace))?;
        let skipped = |severity| linked.infos().iter().filter_map(move |info| info.skipped(severity));
        if self.loader.is_strict
            && let Some(error) = skipped(Severity::Error).take(MAX_STRICT_ERRORS).reduce(Diagnostic::followed_by)
        {
            return Err(error);
        }
        warnings.extend(skipped(Severity::Warning));
        Ok(linked)
    }
}

impl Pass for ApplyPatterns {
    fn run(&self, cx: &mut PassContext<'_>) -> Result {
        let mut warnings = Vec::new();
        let linked = self.patterns(cx.op().context(), &mut warnings)?;
        warnings.into_iter().for_each(|warning| cx.diagnose(warning));
        let (module, op) = cx.edit();
        let outcome = try_apply_patterns_greedily(module, op, linked.patterns(), &self.options);
        if let Some(trace) = &self.trace {
            cx.print(trace.take());
        }
        let outcome = outcome?;
        cx.set_changed(outcome.has_changed);
        if !outcome.has_converged {
            cx.diagnose(Diagnostic::warning(format!(
                "the patterns of '{}' still applied in the last sweep",
                self.file
            )));
        }
        Ok(())
    }

    /// A trace is in order only if ops are rewritten one at a time.
    fn looks_outside(&self, _op: Op<'_>) -> bool {
        self.trace.is_some()
    }
}
