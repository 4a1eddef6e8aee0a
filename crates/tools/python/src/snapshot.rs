//! An iterator over objects that have been made already, so that the loop may change the IR that they came from.

use std::cell::{OnceCell, RefCell};

use pyo3::prelude::*;

use crate::direct::{Direct, share};
use crate::gil::Gil;
use crate::recycle::{Content, Protocol, Recycled, RecycledClass};

/// An object that is used again keeps room for this many.
const KEPT_ROOM: usize = 16;

#[pyclass(frozen, subclass, name = "_Snapshot", module = "mlirs._native")]
#[derive(Default)]
pub struct Snapshot {
    content: Content<()>,
    /// The next is last.
    rest: Gil<RefCell<Vec<Py<PyAny>>>>,
}

static ITERATOR: RecycledClass<Snapshot> = RecycledClass::new();
static EMPTY: Gil<OnceCell<Py<Snapshot>>> = Gil(OnceCell::new());

impl Recycled for Snapshot {
    type Item = ();

    fn content(&self) -> &Content<()> {
        &self.content
    }

    fn is_reusable(&self) -> bool {
        let rest = self.rest.borrow();
        rest.is_empty() && rest.capacity() <= KEPT_ROOM
    }
}

impl Direct for Snapshot {
    type Class = Self;

    #[inline(always)]
    fn call<'py>(object: &Bound<'py, Self>) -> PyResult<Option<Bound<'py, PyAny>>> {
        Ok(object.get().rest.borrow_mut().pop().map(|item| item.into_bound(object.py())))
    }
}

impl Snapshot {
    pub fn define(module: &Bound<'_, PyModule>) -> PyResult<()> {
        ITERATOR.define(
            module,
            c"mlirs._native._Iterator",
            c"Goes through a list as it was.",
            Protocol::iterator::<Self>(),
        )?;
        let empty = ITERATOR.make(module.py(), ())?;
        EMPTY.get_or_init(|| empty.unbind());
        Ok(())
    }

    /// One serves all empty lists.
    #[inline]
    pub fn empty(py: Python<'_>) -> Bound<'_, PyAny> {
        share(EMPTY.get().expect("it is made when the module is imported").bind(py)).into_any()
    }

    /// An iterator over what `item` makes of each of `sources`, in order.
    #[inline(always)]
    pub fn of<'py, T>(
        py: Python<'py>,
        sources: impl DoubleEndedIterator<Item = T>,
        mut item: impl FnMut(T) -> PyResult<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let iterator = ITERATOR.make(py, ())?;
        let mut rest = iterator.get().rest.borrow_mut();
        for source in sources.rev() {
            rest.push(item(source)?.unbind());
        }
        drop(rest);
        Ok(iterator.into_any())
    }
}

#[pymethods]
impl Snapshot {
    #[new]
    fn new() -> Self {
        Self::default()
    }
}
