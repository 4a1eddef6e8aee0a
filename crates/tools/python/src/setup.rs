//! What every context has: the built-in dialects, and the dialects, hooks and passes that Python has added.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use mlirs::pass::{PassInfo, PassRegistry};
use mlirs::patterns::PatternLoader;
use mlirs::text::MAX_NESTING;
use mlirs::{BuiltInDialects, ContextBuilder, DialectLoader, DialectOwner, Extension, Name};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::callbacks::{self, Hook, PythonPass};
use crate::context::Context;
use crate::errors::{self, mlir_error};
use crate::gil::Gil;
use crate::job;

#[derive(Clone)]
struct Setup {
    dialects: ContextBuilder,
    hooks: Vec<Hook>,
    passes: Vec<PassInfo>,
    /// Types and ops may outlive a dialect that has been loaded again with changes.
    loaded: Vec<(mlirs::Dialect, DialectOwner)>,
}

#[derive(Default)]
struct Current {
    setup: RefCell<Option<Setup>>,
    context: RefCell<Option<mlirs::Context>>,
    registry: RefCell<Option<Rc<PassRegistry>>>,
}

static CURRENT: LazyLock<Gil<Current>> = LazyLock::new(Gil::default);
static VERSION: Gil<Cell<u64>> = Gil(Cell::new(0));

impl Setup {
    fn current() -> Self {
        let first = || Self {
            dialects: mlirs::Context::builder().built_in_dialects().nesting_limit(MAX_NESTING),
            hooks: Vec::new(),
            passes: Vec::new(),
            loaded: Vec::new(),
        };
        CURRENT.setup.borrow_mut().get_or_insert_with(first).clone()
    }

    fn builder(self) -> ContextBuilder {
        self.dialects.extension(self.hooks.into_iter().fold(Extension::new("python"), callbacks::attach))
    }

    /// Makes this the setup, if a context can be built from it.
    fn install(self) -> PyResult<()> {
        let context = self.clone().builder().try_build();
        let context = context.map_err(|error| PyValueError::new_err(error.message().to_owned()))?;
        VERSION.set(VERSION.get() + 1);
        drop((CURRENT.setup.replace(Some(self)), CURRENT.context.replace(Some(context)), CURRENT.registry.take()));
        Ok(())
    }
}

/// A number that changes with the setup.
#[inline]
pub fn version() -> u64 {
    VERSION.get()
}

pub fn builder() -> ContextBuilder {
    Setup::current().builder()
}

/// A context to look names up in. It holds no IR.
pub fn context() -> mlirs::Context {
    CURRENT.context.borrow_mut().get_or_insert_with(|| builder().build()).clone()
}

pub fn registry() -> Rc<PassRegistry> {
    let make = || {
        let mut registry = PassRegistry::with_extensions(context().extensions());
        let stock = mlirs::lower::passes().into_iter().chain(mlirs::transforms::passes());
        let all = stock.chain([PatternLoader::new().pass()]).chain(Setup::current().passes);
        all.for_each(|pass| registry.register(pass));
        Rc::new(registry)
    };
    CURRENT.registry.borrow_mut().get_or_insert_with(make).clone()
}

/// Loads a `.td`, and gives the names of its dialects.
#[pyfunction]
pub fn load_dialects(
    context: &Bound<'_, Context>,
    path: PathBuf,
    include_dirs: Vec<PathBuf>,
    defines: Vec<String>,
) -> PyResult<Vec<&'static str>> {
    let loader = include_dirs.into_iter().fold(DialectLoader::new().file(path), DialectLoader::include_dir);
    let loader = defines.into_iter().fold(loader, DialectLoader::define);
    loop {
        let (mut setup, seen) = (Setup::current(), version());
        let dialects = setup.dialects.clone();
        let loaded = job::run(context, |_| loader.load(dialects))?;
        let loaded = loaded.map_err(|error| mlir_error(context, "Unable to load the dialect", error.diagnostic()))?;
        // Another thread has changed the setup meanwhile.
        if version() != seen {
            continue;
        }
        let names = loaded.dialects().iter().map(|dialect| Name::new(dialect.name()).as_str()).collect();
        let warnings = loaded.warnings().to_vec();
        setup.dialects = loaded.into_builder();
        for dialect in setup
            .dialects
            .extensions()
            .iter()
            .filter(|it| it.compiled_dialect().is_none())
            .filter_map(Extension::dialect)
        {
            if setup.loaded.iter().all(|(known, _)| *known != dialect) {
                setup.loaded.push((dialect, dialect.owner()));
            }
        }
        setup.install()?;
        return errors::report(context, &warnings).map(|()| names);
    }
}

/// Attaches a function to an op or a dialect, in place of any with the same `key`.
#[pyfunction]
pub fn add_hook(kind: &str, target: &str, key: String, function: Py<PyAny>, benefit: u16) -> PyResult<()> {
    let hook = Hook::new(&context(), kind, target, key, Arc::new(function), benefit)?;
    let mut setup = Setup::current();
    setup.hooks.retain(|known| !known.is_replaced_by(&hook));
    setup.hooks.push(hook);
    setup.install()
}

/// Makes a function a pass that pipelines can name, in place of an earlier function of that name.
#[pyfunction]
pub fn add_pass(name: &str, summary: &str, anchor: Option<&str>, function: Py<PyAny>) -> PyResult<()> {
    let mut setup = Setup::current();
    if setup.passes.extract_if(.., |pass| pass.name() == name).count() == 0 && registry().find(name).is_ok() {
        return Err(PyValueError::new_err(format!("the pass '{name}' is built in")));
    }
    let lasting = |text: &str| Name::new(text).as_str();
    let pass = PassInfo::new(lasting(name), lasting(summary), PythonPass(function));
    setup.passes.push(anchor.map(lasting).into_iter().fold(pass, PassInfo::on));
    setup.install()
}
