//! `--canonicalize`.

use mlirs_ir::{Op, Result};

use crate::{
    GreedyOptions, Pass, PassContext, PassInfo, PassOptions, Patterns, RegionSimplification,
    try_apply_patterns_greedily,
};

pub(super) fn info() -> PassInfo {
    PassInfo::configurable(
        "canonicalize",
        "Fold, simplify and erase dead code until nothing changes",
        Canonicalizer::new,
    )
    .titled("Canonicalizer")
    .option("top-down", "Visit ops from the top; true by default")
    .option("region-simplify", "disabled, normal (the default), or aggressive, which also merges blocks")
    .option("max-iterations", "The most sweeps, or -1; 10 by default")
    .option("max-num-rewrites", "The most patterns to apply in a sweep, or -1 (the default)")
    .option("test-convergence", "Fail if a limit is reached")
    .option("disable-patterns", "The names of patterns to leave out")
    .option("enable-patterns", "The names of the only patterns to use")
}

struct Canonicalizer {
    patterns: Patterns,
    options: GreedyOptions,
    must_converge: bool,
}

impl Canonicalizer {
    fn new(given: &PassOptions<'_>) -> Result<Self> {
        let defaults = GreedyOptions::default();
        let limit =
            |name: &str| -> Result<_> { Ok(given.value::<i64>(name)?.map(|limit| usize::try_from(limit).ok())) };
        let options = GreedyOptions {
            top_down: given.flag("top-down")?.unwrap_or(defaults.top_down),
            max_iterations: limit("max-iterations")?.unwrap_or(defaults.max_iterations),
            max_rewrites: limit("max-num-rewrites")?.unwrap_or(defaults.max_rewrites),
            region_simplification: match given.text("region-simplify") {
                None | Some("normal") => RegionSimplification::Normal,
                Some("disabled") => RegionSimplification::Disabled,
                Some("aggressive") => RegionSimplification::Aggressive,
                Some(_) => return Err(given.invalid("region-simplify", "expected disabled, normal or aggressive")),
            },
            ..defaults
        };
        let names =
            |option: &str| -> Result<Vec<String>> { Ok(given.list(option)?.into_iter().map(String::from).collect()) };
        let (disabled, enabled) = (names("disable-patterns")?, names("enable-patterns")?);
        let mut patterns = Patterns::canonicalization();
        if !disabled.is_empty() || !enabled.is_empty() {
            patterns.filter(move |name| {
                !disabled.iter().any(|it| it == name) && (enabled.is_empty() || enabled.iter().any(|it| it == name))
            });
        }
        Ok(Self { patterns, options, must_converge: given.flag("test-convergence")?.unwrap_or(false) })
    }
}

impl Pass for Canonicalizer {
    fn run(&self, cx: &mut PassContext<'_>) -> Result {
        let (module, op) = cx.edit();
        let outcome = try_apply_patterns_greedily(module, op, &self.patterns, &self.options)?;
        cx.set_changed(outcome.has_changed);
        match self.must_converge && !outcome.has_converged {
            true => Err(cx.op().error("did not converge within max-iterations")),
            false => Ok(()),
        }
    }

    fn looks_outside(&self, op: Op<'_>) -> bool {
        self.patterns.looks_up_symbols_in(op)
    }
}
