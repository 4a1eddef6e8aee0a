//! Python functions as verifiers, folders, patterns and passes. The engine may call them on any thread.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use mlirs::pass::{
    AttachFolder, AttachMaterializer, AttachPatterns, FoldResult, Folded, Pass, PassContext, Pattern, Rewriter,
};
use mlirs::{Build, Dialect, Extension, Name, Op, OpId};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::attributes::{self, Attribute};
use crate::context::Context;
use crate::handle::Handle;
use crate::job::Job;
use crate::location::Location;
use crate::operation::{self, OpView};
use crate::store::Store;
use crate::{links, scope, types, value};

thread_local! {
    static DEPTH: Cell<u32> = const { Cell::new(0) };
}

pub fn is_in_callback() -> bool {
    DEPTH.get() > 0
}

/// Runs `call` with the GIL. Its exception is left for the job to raise, and then no other callback of the job runs.
fn attached<R>(
    engine: &mlirs::Context,
    location: mlirs::Location,
    call: impl FnOnce(&Job, &Bound<'_, Context>) -> PyResult<R>,
) -> mlirs::Result<R> {
    let result = Python::try_attach(|py| {
        let job = Job::serving(py, engine).filter(|job| !job.has_failed())?;
        let context = job.context.bind(py);
        let location = Bound::new(py, Location::new(context, location));
        DEPTH.set(DEPTH.get() + 1);
        let outcome = location.and_then(|location| scope::apart(&location, || call(&job, context)));
        DEPTH.set(DEPTH.get() - 1);
        outcome.map_err(|exception| job.fail(exception)).ok()
    });
    result.flatten().ok_or_else(|| location.error("a Python function raised an exception"))
}

fn reading<R>(op: Op<'_>, call: impl FnOnce(&Rc<Store>, &Bound<'_, OpView>) -> PyResult<R>) -> mlirs::Result<R> {
    attached(op.context(), op.location(), |_, context| {
        let (py, store) = (context.py(), Store::for_loan(context));
        store.lend(py, op.module(), || call(&store, &OpView::wrap(py, Handle::new(&store, op.id()), op.name())?))
    })
}

/// Lets `call` change what is inside `scope`. Gives its result, and whether it changed anything.
fn rewriting<R>(
    rewriter: &mut Rewriter<'_>,
    scope: OpId,
    location: mlirs::Location,
    call: impl FnOnce(Python<'_>, &Rc<Store>) -> PyResult<R>,
) -> mlirs::Result<(R, bool)> {
    let engine = rewriter.context().clone();
    let (result, has_changed, unresolved) = attached(&engine, location, |job, context| {
        let py = context.py();
        // In the job's own module, the handles that Python had before are good too.
        let home = job.home.as_ref().filter(|(_, address)| *address == std::ptr::from_ref(rewriter.module()).addr());
        let store = home.map_or_else(|| Store::for_loan(context), |(store, _)| store.clone());
        let edit_count = store.edit_count.get();
        let result = store.lend_mut(py, rewriter, scope, || call(py, &store))?;
        let unresolved = links::find_unresolved(&store, rewriter.module().root());
        Ok((result, store.edit_count.get() != edit_count, unresolved))
    })?;
    unresolved.map_or(Ok((result, has_changed)), Err)
}

/// The op that a rewrite of `op` must stay inside.
fn scope_of(op: Op<'_>) -> OpId {
    op.ancestors().find(|around| around.flags().is_isolated).unwrap_or(op.module().root()).id()
}

/// It takes the op, and gives the reason if it fails.
pub struct PythonPass(pub Py<PyAny>);

impl Pass for PythonPass {
    fn run(&self, cx: &mut PassContext<'_>) -> mlirs::Result {
        let (module, op) = cx.edit();
        let location = module.op(op).location();
        let mut rewriter = Rewriter::new(module, mlirs::InsertionPoint::After(op));
        let (failure, has_changed) = rewriting(&mut rewriter, op, location, |py, store| {
            self.0.bind(py).call1((operation::wrap(py, Handle::new(store, op))?,))?.extract::<Option<String>>()
        })?;
        cx.set_changed(has_changed);
        failure.map_or(Ok(()), |reason| Err(location.error(reason)))
    }

    fn looks_outside(&self, _: Op<'_>) -> bool {
        true
    }
}

/// It takes the op. It has applied if it has changed anything.
pub struct PythonPattern {
    pub function: Arc<Py<PyAny>>,
    pub benefit: u16,
}

impl Pattern for PythonPattern {
    fn rewrite(&self, rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
        let op = rewriter.op(id);
        let (name, location, scope) = (op.name(), op.location(), scope_of(op));
        let outcome = rewriting(rewriter, scope, location, |py, store| {
            self.function.bind(py).call1((OpView::wrap(py, Handle::new(store, id), name)?,)).map(drop)
        });
        match outcome {
            Ok(((), has_changed)) => has_changed.then_some(()),
            Err(error) => {
                rewriter.fail(error);
                Some(())
            }
        }
    }

    fn benefit(&self) -> u16 {
        self.benefit
    }

    fn looks_up_symbols(&self) -> bool {
        true
    }
}

/// It takes the op, and gives a message if that is not valid.
fn verify(function: &Py<PyAny>, op: Op<'_>) -> mlirs::Result {
    let message = reading(op, |_, view| function.bind(view.py()).call1((view,))?.extract::<Option<String>>())?;
    message.map_or(Ok(()), |message| Err(op.error(message)))
}

/// It takes the op and its constant operands, and gives a value or an attribute for each result, or `None`.
fn fold(function: &Py<PyAny>, op: Op<'_>, constants: &[Option<mlirs::Attribute>]) -> Option<Folded> {
    let results = reading(op, |store, view| {
        let py = view.py();
        let context = store.context.bind(py);
        let constants = constants.iter().map(|constant| constant.map(|it| attributes::wrap(context, it)).transpose());
        let results = function.bind(py).call1((view, constants.collect::<PyResult<Vec<_>>>()?))?;
        let Some(results) = results.extract::<Option<Vec<Bound<'_, PyAny>>>>()? else { return Ok(None) };
        let refuse = |why: &str| PyValueError::new_err(format!("the folder of '{}' {why}", op.name()));
        if results.len() != op.results().len() || results.is_empty() {
            return Err(refuse("must give one value or attribute for each result"));
        }
        let convert = |(given, result): (&Bound<'_, PyAny>, mlirs::Value<'_>)| {
            if let Ok(attribute) = given.cast::<Attribute>() {
                return Ok(FoldResult::Attribute(attribute.get().used_in(context)));
            }
            let target = value::target(given)?;
            let is_own = op.results().any(|own| own.id() == target.id);
            match target.is_in(store) && target.id.arena_index() == op.id().arena_index() && !is_own {
                true if target.ty == result.ty() => Ok(FoldResult::Value(target.id)),
                true => Err(refuse("gave a value of another type than its result")),
                false => Err(refuse("gave a value that the op cannot use")),
            }
        };
        results.iter().zip(op.results()).map(convert).collect::<PyResult<Vec<_>>>().map(Some)
    });
    results.ok()?.map(Folded::results)
}

/// It takes an attribute, a type and an insertion point, and gives the value of a new constant op, or `None`.
fn materialize(
    function: &Py<PyAny>,
    rewriter: &mut Rewriter<'_>,
    constant: mlirs::Attribute,
    ty: mlirs::Type,
) -> Option<OpId> {
    let (point, location) = (rewriter.insertion_point(), rewriter.location());
    let scope = rewriter.block(rewriter.module().block_at(point)).parent()?.id();
    let outcome = rewriting(rewriter, scope, location, |py, store| {
        let context = store.context.bind(py);
        let at = store.read(|module| Ok(crate::insertion::InsertionPoint::at(store, module, point)))?;
        let made = function.bind(py).call1((attributes::wrap(context, constant)?, types::wrap(context, ty)?, at))?;
        if made.is_none() {
            return Ok(None);
        }
        let target = value::target(&made)?;
        let op =
            store.read(|module| Ok(module.get_value(target.id).and_then(|it| it.defining_op()).map(OpId::from)))?;
        let refusal = || PyValueError::new_err("a materializer must give a new op whose result has the type");
        op.filter(|_| target.ty == ty).ok_or_else(refusal).map(Some)
    });
    let op = outcome.ok()?.0;
    rewriter.set_insertion_point(op.map_or(point, |op| point.following(op)));
    op
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Verifier,
    Folder,
    Pattern,
    Materializer,
}

/// A function that is attached to an op or a dialect in every context.
#[derive(Clone)]
pub struct Hook {
    kind: Kind,
    dialect: Name,
    /// Without the dialect. It is empty for a hook of the dialect.
    op: String,
    key: String,
    function: Arc<Py<PyAny>>,
    benefit: u16,
}

impl Hook {
    pub fn new(
        engine: &mlirs::Context,
        kind: &str,
        target: &str,
        key: String,
        function: Arc<Py<PyAny>>,
        benefit: u16,
    ) -> PyResult<Self> {
        let noun = kind;
        let kind = match noun {
            "verifier" => Kind::Verifier,
            "folder" => Kind::Folder,
            "materializer" => Kind::Materializer,
            _ => Kind::Pattern,
        };
        let (dialect, op) = match kind {
            Kind::Materializer => (engine.dialect(target), ""),
            _ => crate::describe::find_op(target).map(|op| (op.dialect(), op.short_name()))?,
        };
        let dialect = dialect.ok_or_else(|| PyValueError::new_err(format!("no dialect is named '{target}'")))?;
        if kind != Kind::Pattern && !dialect.is_loaded() {
            return Err(PyValueError::new_err(format!("'{target}' is built in, so it cannot be given a {noun}")));
        }
        Ok(Self { kind, dialect: dialect.name().into(), op: op.into(), key, function, benefit })
    }

    pub fn is_replaced_by(&self, new: &Self) -> bool {
        (self.kind, self.dialect, &self.op, &self.key) == (new.kind, new.dialect, &new.op, &new.key)
    }

    fn attach(&self, dialect: Dialect) {
        let (function, benefit) = (self.function.clone(), self.benefit);
        match (self.kind, dialect.op(&self.op)) {
            (Kind::Materializer, _) => {
                dialect.attach_materializer(move |rewriter, value, ty| materialize(&function, rewriter, value, ty))
            }
            (Kind::Verifier, Some(op)) if op.spec().is_some_and(|spec| spec.regions.is_empty()) => {
                op.attach_verifier(move |op| verify(&function, op))
            }
            // It may then rely on the ops inside.
            (Kind::Verifier, Some(op)) => op.attach_region_verifier(move |op| verify(&function, op)),
            (Kind::Folder, Some(op)) => op.attach_folder(move |op, constants| fold(&function, op, constants)),
            (Kind::Pattern, Some(op)) => op.attach_patterns(move |patterns| {
                _ = patterns.add(PythonPattern { function: function.clone(), benefit })
            }),
            // The dialect has been loaded again without the op.
            (_, None) => false,
        };
    }
}

pub fn attach(extension: Extension, hook: Hook) -> Extension {
    extension.hooks_for(hook.dialect.as_str(), move |dialect| hook.attach(dialect))
}
