//! Sets of patterns, and the drivers that apply them.

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::Arc;

use mlirs::Severity;
use mlirs::pass::{GreedyOptions, Patterns, RegionSimplification, try_apply_patterns_greedily};
use mlirs::patterns::PatternLoader;
use pyo3::prelude::*;

use crate::callbacks::PythonPattern;
use crate::context::Context;
use crate::errors::{self, mlir_error};
use crate::gil::Gil;
use crate::operation::{OperationBase, op_name};
use crate::{job, passes};

#[derive(FromPyObject)]
pub struct Config {
    max_iterations: i64,
    max_num_rewrites: i64,
    use_top_down_traversal: bool,
    enable_folding: bool,
    enable_constant_cse: bool,
    region_simplification_level: u8,
}

/// What an `mlirs.rewrite.RewritePatternSet` holds.
#[pyclass(frozen, module = "mlirs._native")]
pub struct PatternSet(Gil<RefCell<Patterns>>);

#[pymethods]
impl PatternSet {
    #[new]
    fn new() -> Self {
        Self(Gil::default())
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn add_function(
        &self,
        context: &Bound<'_, Context>,
        root: &str,
        function: Py<PyAny>,
        benefit: u16,
    ) -> PyResult<()> {
        let root = op_name(context, root)?;
        self.0.borrow_mut().add_for(root, PythonPattern { function: Arc::new(function), benefit });
        Ok(())
    }

    /// Adds the patterns of a file in DRR, PDLL or PDL. Given `text`, that is the file's content.
    fn add_file(
        &self,
        context: &Bound<'_, Context>,
        path: PathBuf,
        text: Option<&str>,
        include_dirs: Vec<PathBuf>,
    ) -> PyResult<()> {
        let loader = include_dirs.into_iter().fold(PatternLoader::new(), PatternLoader::include_dir);
        let linked = job::run(context, |engine| {
            let set = match text {
                Some(text) => loader.text(engine, &path.to_string_lossy(), text),
                None => loader.file(engine, &path),
            };
            set?.link(engine)
        })?;
        let linked = linked.map_err(|error| mlir_error(context, "Unable to load the patterns", &error))?;
        self.0.borrow_mut().extend(linked.patterns());
        let skipped: Vec<_> = linked.infos().iter().filter_map(|info| info.skipped(Severity::Warning)).collect();
        errors::report(context, &skipped)
    }

    /// Says whether the rewriting came to an end.
    fn apply(&self, py: Python<'_>, op: &OperationBase, config: Config) -> PyResult<bool> {
        let patterns = self.0.borrow().clone();
        let mut options = GreedyOptions::default();
        options.max_iterations = config.max_iterations.try_into().ok();
        options.max_rewrites = config.max_num_rewrites.try_into().ok();
        options.top_down = config.use_top_down_traversal;
        options.folds = config.enable_folding;
        options.merges_constants = config.enable_constant_cse;
        options.region_simplification = match config.region_simplification_level {
            0 => RegionSimplification::Disabled,
            1 => RegionSimplification::Normal,
            _ => RegionSimplification::Aggressive,
        };
        passes::transform(py, op.handle()?, "Failure while applying patterns", |module, op| {
            Ok(try_apply_patterns_greedily(module, op, &patterns, &options)?.has_converged)
        })
    }
}
