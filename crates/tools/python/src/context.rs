//! A context whose dialects and options can change, as a line of frozen ones.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use hashbrown::HashMap;
use mlirs::text::MAX_NESTING;
use mlirs_ir::Child;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyWeakrefReference};

use crate::classes::host;
use crate::gil::Gil;
use crate::holders::Holders;
use crate::{scope, setup};

/// The most parts that a type or attribute may have when it is written out.
const MAX_PARTS: u32 = 1 << 24;

/// What a context's types hold. They cannot hold the `Context`, which holds them.
pub struct Core {
    engine: RefCell<mlirs::Context>,
    /// The [`setup::version`] that `engine` has.
    version: Cell<u64>,
    /// Other contexts whose types or attributes were used in this one, and which own their large constants.
    foreign: RefCell<Vec<mlirs::Context>>,
    /// How deep the large types and attributes nest.
    depths: RefCell<HashMap<Child, u32>>,
    pub holders: Holders,
    owner: RefCell<Option<Py<PyWeakrefReference>>>,
}

impl Core {
    pub fn engine(&self) -> mlirs::Context {
        if self.version.get() != setup::version() {
            self.reconfigure(|builder| builder);
        }
        self.engine.borrow().clone()
    }

    #[inline]
    pub fn has_engine(&self, engine: &mlirs::Context) -> bool {
        self.version.get() == setup::version() && *self.engine.borrow() == *engine
    }

    fn reconfigure(&self, change: impl FnOnce(mlirs::ContextBuilder) -> mlirs::ContextBuilder) {
        let old = self.engine.borrow().clone();
        let builder = setup::builder()
            .allow_unregistered_dialects(old.allows_unregistered_dialects())
            .multithreaded(old.is_multithreaded());
        self.engine.replace(change(builder).try_build_after(&old).expect("the setup was checked when it changed"));
        self.version.set(setup::version());
    }

    /// The `Context` that has this, which is made anew if only its types were kept.
    pub fn context<'py>(self: &Rc<Self>, py: Python<'py>) -> PyResult<Bound<'py, Context>> {
        if let Some(context) = self.owner.borrow().as_ref().and_then(|owner| owner.bind(py).upgrade()) {
            return Ok(context.cast_into()?);
        }
        let context = host(py, "Context")?.call0()?.cast_into::<Context>()?;
        context.get().core.replace(self.clone());
        Context::__init__(&context)?;
        Ok(context)
    }

    /// Keeps alive what the types and attributes of `other` refer to.
    #[inline]
    pub fn retain(&self, other: &Self) {
        if std::ptr::eq(self, other) {
            return;
        }
        let mut foreign = self.foreign.borrow_mut();
        for engine in other.foreign.borrow().iter().chain([&*other.engine.borrow()]) {
            if !foreign.contains(engine) {
                foreign.push(engine.clone());
            }
        }
    }

    /// Refuses a type or attribute that text could not hold. Printing one would overflow the stack, or never end.
    pub fn check_size(&self, root: Child) -> PyResult<()> {
        if root.extent().size() <= MAX_NESTING {
            return Ok(());
        }
        if root.extent().size() > MAX_PARTS {
            return Err(PyValueError::new_err(format!("a type or attribute can have at most {MAX_PARTS} parts")));
        }
        let mut depths = self.depths.borrow_mut();
        let mut pending = vec![root];
        while let Some(&top) = pending.last() {
            let waiting = pending.len();
            let mut deepest = 0;
            let mut visit = |child: Child| match depths.get(&child) {
                Some(&depth) => deepest = deepest.max(depth),
                None if child.extent().size() <= 2 => deepest = deepest.max(1),
                None => pending.push(child),
            };
            match top {
                Child::Type(ty) => ty.kind().for_each_child(&mut visit),
                Child::Attribute(attribute) => attribute.kind().for_each_child(&mut visit),
                Child::Location(location) => location.kind().for_each_child(&mut visit),
            }
            if pending.len() == waiting {
                depths.insert(top, deepest + 1);
                pending.pop();
            }
        }
        if depths[&root] > MAX_NESTING { Err(too_deep("types, attributes and locations")) } else { Ok(()) }
    }
}

#[cold]
pub fn too_deep(what: &str) -> PyErr {
    PyValueError::new_err(format!("{what} can nest at most {MAX_NESTING} levels deep"))
}

/// The native part of `mlirs.ir.Context`.
#[pyclass(frozen, subclass, weakref, module = "mlirs._native")]
pub struct Context {
    core: Gil<RefCell<Rc<Core>>>,
    /// The object of each type that has been asked for.
    pub types: Gil<RefCell<HashMap<mlirs::Type, Py<PyAny>>>>,
}

impl Context {
    #[inline]
    pub fn core(&self) -> Rc<Core> {
        self.core.borrow().clone()
    }

    pub fn engine(&self) -> mlirs::Context {
        self.core().engine()
    }

    /// The one that is given, or else that of the innermost `with`.
    pub fn resolve<'py>(py: Python<'py>, given: Option<Bound<'py, Self>>) -> PyResult<Bound<'py, Self>> {
        given.or_else(|| scope::context(py)).ok_or_else(|| {
            PyRuntimeError::new_err(
                "An MLIR function requires a Context but none was provided: pass 'context=', or use 'with Context():'",
            )
        })
    }
}

#[pymethods]
impl Context {
    #[new]
    #[pyo3(signature = (*_arguments, **_keywords))]
    fn new(_arguments: &Bound<'_, PyTuple>, _keywords: Option<&Bound<'_, PyDict>>) -> Self {
        let core = Core {
            engine: RefCell::new(setup::builder().build()),
            version: Cell::new(setup::version()),
            foreign: RefCell::default(),
            depths: RefCell::default(),
            holders: Holders::default(),
            owner: RefCell::default(),
        };
        Self { core: Gil(RefCell::new(Rc::new(core))), types: Gil::default() }
    }

    fn __init__(slf: &Bound<'_, Self>) -> PyResult<()> {
        slf.get().core().owner.replace(Some(PyWeakrefReference::new(slf)?.unbind()));
        Ok(())
    }

    fn __enter__(slf: Bound<'_, Self>) -> Bound<'_, Self> {
        scope::enter(&slf, scope::Entered::Context);
        slf
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(slf: &Bound<'_, Self>, _exception: &Bound<'_, PyTuple>) -> PyResult<()> {
        scope::exit(slf, "Context")
    }

    #[staticmethod]
    fn _current(py: Python<'_>) -> Option<Bound<'_, Self>> {
        scope::context(py)
    }

    /// Whether ops, types and attributes of unknown dialects are accepted.
    #[getter]
    fn allow_unregistered_dialects(&self) -> bool {
        self.engine().allows_unregistered_dialects()
    }

    #[setter]
    fn set_allow_unregistered_dialects(&self, allows: bool) {
        self.core().reconfigure(|builder| builder.allow_unregistered_dialects(allows));
    }

    /// Sets whether large jobs use every core. The results are the same either way.
    fn enable_multithreading(&self, enable: bool) {
        self.core().reconfigure(|builder| builder.multithreaded(enable));
    }

    #[getter]
    fn _is_multithreaded(&self) -> bool {
        self.engine().is_multithreaded()
    }

    /// Whether a dialect declares an op of this name.
    fn is_registered_operation(&self, operation_name: &str) -> bool {
        self.engine().op_name(operation_name).is_some()
    }
}
