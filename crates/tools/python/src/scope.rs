//! The context, location and insertion point that `with` has made current on this thread.

use std::cell::RefCell;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::context::Context;
use crate::insertion::InsertionPoint;
use crate::location::Location;

pub enum Entered<'a, 'py> {
    Context,
    Location(&'a Bound<'py, Location>),
    Point(&'a Bound<'py, InsertionPoint>),
}

struct Frame {
    /// The address of the object whose `with` this is. The frame keeps it alive.
    entered: usize,
    context: Py<Context>,
    location: Option<Py<Location>>,
    point: Option<Py<InsertionPoint>>,
}

thread_local! {
    static FRAMES: RefCell<Vec<Frame>> = const { RefCell::new(Vec::new()) };
}

pub fn enter(context: &Bound<'_, Context>, entered: Entered<'_, '_>) {
    let py = context.py();
    FRAMES.with_borrow_mut(|frames| {
        let outer = frames.last().filter(|outer| outer.context.is(context));
        let mut frame = Frame {
            entered: context.as_ptr().addr(),
            context: context.clone().unbind(),
            location: outer.and_then(|outer| Some(outer.location.as_ref()?.clone_ref(py))),
            point: outer.and_then(|outer| Some(outer.point.as_ref()?.clone_ref(py))),
        };
        match entered {
            Entered::Context => {}
            Entered::Location(location) => {
                frame.entered = location.as_ptr().addr();
                frame.location = Some(location.clone().unbind());
            }
            Entered::Point(point) => {
                frame.entered = point.as_ptr().addr();
                frame.point = Some(point.clone().unbind());
            }
        }
        frames.push(frame);
    });
}

pub fn exit(entered: &Bound<'_, PyAny>, class: &str) -> PyResult<()> {
    let frame = FRAMES.with_borrow_mut(|frames| frames.pop_if(|frame| frame.entered == entered.as_ptr().addr()));
    frame.map(drop).ok_or_else(|| PyRuntimeError::new_err(format!("Unbalanced {class} enter/exit")))
}

/// Runs a callback with `location` current and no insertion point, whatever thread it is on.
pub fn apart<R>(location: &Bound<'_, Location>, work: impl FnOnce() -> R) -> R {
    let frame = Frame {
        entered: 0,
        context: location.get().context.clone_ref(location.py()),
        location: Some(location.clone().unbind()),
        point: None,
    };
    let outer = FRAMES.replace(vec![frame]);
    let result = work();
    FRAMES.replace(outer);
    result
}

pub fn context(py: Python<'_>) -> Option<Bound<'_, Context>> {
    FRAMES.with_borrow(|frames| Some(frames.last()?.context.bind(py).clone()))
}

pub fn location(py: Python<'_>) -> Option<Bound<'_, Location>> {
    FRAMES.with_borrow(|frames| Some(frames.last()?.location.as_ref()?.bind(py).clone()))
}

pub fn point(py: Python<'_>) -> Option<Bound<'_, InsertionPoint>> {
    FRAMES.with_borrow(|frames| Some(frames.last()?.point.as_ref()?.bind(py).clone()))
}
