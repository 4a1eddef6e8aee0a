//! The constructors and functions of dialect modules: from Python's arguments to an op, with no Python between.

use std::cell::RefCell;

use mlirs::dialects::linalg;
use mlirs::{Build, InsertionPoint, NamedAttribute, OpName, ValueId};
use mlirs_spec::{Arity, OpSpec, Part};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList, PyString, PyTuple};
use smallvec::SmallVec;

use crate::attributes::Attribute;
use crate::create::Draft;
use crate::describe::find_op;
use crate::errors::mlir_error;
use crate::gil::Gil;
use crate::handle::Handle;
use crate::infer;
use crate::lists::ValueList;
use crate::operation::{OpView, OperationBase};
use crate::types::Type;
use crate::value::{self, Value};

struct Parameter {
    part: Part,
    name: String,
    is_optional: bool,
    /// Makes an attribute of a Python value and a context, or gives `None`.
    convert: Option<Py<PyAny>>,
    /// The members of enums that it has been given, and what each became.
    members: Gil<RefCell<Vec<Member>>>,
}

type Member = (Py<PyAny>, mlirs::Attribute);

const MAX_MEMBERS: usize = 32;

/// Makes ops of one kind. Calling it gives the op's results.
#[pyclass(frozen, dict, module = "mlirs._native")]
pub struct Builder {
    name: OpName,
    spec: &'static OpSpec,
    /// The results, then those that are positional, then those that are keywords only.
    parameters: Vec<Parameter>,
    positional_end: usize,
    /// The position of each parameter, by any of its names. `loc`, `ip` and `results` follow the parameters.
    keywords: Py<PyDict>,
    /// Whether the signature leaves out the results.
    infers_results: bool,
    /// The positions of the parameters, with the operands first and in their own order.
    order: Vec<usize>,
    last_inference: Gil<RefCell<Option<Inference>>>,
}

/// The type of an op's only result, and what it followed from.
struct Inference {
    operands: Vec<mlirs::Type>,
    properties: Vec<Option<mlirs::Attribute>>,
    result: mlirs::Type,
}

/// The items of a variadic argument. An op stands for its results, and one value or type for itself.
pub fn items<'py>(argument: &Bound<'py, PyAny>) -> PyResult<SmallVec<[Bound<'py, PyAny>; 4]>> {
    if let Ok(list) = argument.cast_exact::<PyList>() {
        return Ok(list.iter().collect());
    }
    if argument.is_instance_of::<Value>() || argument.is_instance_of::<Type>() {
        return Ok([argument.clone()].into_iter().collect());
    }
    match argument.cast::<OperationBase>() {
        Ok(op) => op.get().results(argument.py())?.try_iter()?.collect(),
        Err(_) => argument.try_iter()?.collect(),
    }
}

impl Builder {
    /// Whether the positional arguments start with the results. Releases of MLIR differ in which ops infer them, so
    /// the first argument decides wherever it can.
    fn starts_with_results(&self, first: Option<&Bound<'_, PyAny>>, count: usize) -> bool {
        let Some(first) = first else { return !self.infers_results };
        if first.is_instance_of::<Value>() {
            return false;
        }
        if self.infers_results {
            let is_list = first.cast::<PyList>().is_ok_and(|list| list.iter().all(|it| it.is_instance_of::<Type>()));
            let takes_type =
                matches!(self.parameters.get(self.spec.results.len()), Some(Parameter { convert: Some(_), .. }));
            let is_empty = is_list && first.len().is_ok_and(|length| length == 0);
            return (first.is_instance_of::<Type>() || is_list)
                && (count == self.positional_end || !(takes_type || is_empty));
        }
        let is_operand =
            |item: &Bound<'_, PyAny>| item.is_instance_of::<Value>() || item.is_instance_of::<OperationBase>();
        let is_list = first.is_instance_of::<PyList>()
            || first.is_instance_of::<PyTuple>()
            || first.is_instance_of::<ValueList>();
        let is_operand_list = is_list && first.get_item(0).is_ok_and(|item| is_operand(&item));
        !(is_operand(first) || is_operand_list || first.is_instance_of::<Attribute>())
    }

    #[inline]
    fn bind<'py>(
        &self,
        given: &Bound<'py, PyTuple>,
        keywords: Option<&Bound<'py, PyDict>>,
        arguments: &mut [Option<Bound<'py, PyAny>>],
    ) -> PyResult<()> {
        let count = given.len();
        let leader = (count > 0).then(|| given.get_borrowed_item(0)).transpose()?;
        let first = if self.starts_with_results(leader.as_deref(), count) { 0 } else { self.spec.results.len() };
        if first + count > self.positional_end {
            let most = self.positional_end - first;
            return Err(self.misuse(format_args!("takes {most} positional arguments but {count} were given")));
        }
        arguments[first..].iter_mut().zip(given).for_each(|(slot, argument)| *slot = Some(argument));
        for (name, argument) in keywords.into_iter().flatten() {
            let slot = self.keywords.bind(name.py()).get_item(&name)?;
            let slot = slot.ok_or_else(|| self.misuse(format_args!("got an unexpected keyword argument '{name}'")))?;
            if arguments[slot.extract::<usize>()?].replace(argument).is_some() {
                return Err(self.misuse(format_args!("got multiple values for argument '{name}'")));
            }
        }
        Ok(())
    }

    #[cold]
    fn misuse(&self, message: std::fmt::Arguments<'_>) -> PyErr {
        PyTypeError::new_err(format!("'{}' {message}", self.name))
    }

    /// Adds an argument to the op, and says how many values that was.
    fn add(&self, draft: &mut Draft<'_>, parameter: &Parameter, argument: &Bound<'_, PyAny>) -> PyResult<usize> {
        if let (Part::Property(slot), Some(convert)) = (parameter.part, &parameter.convert) {
            if let Some(&(_, known)) = parameter.members.borrow().iter().find(|(member, _)| member.is(argument)) {
                draft.state.properties[usize::from(slot)] = Some(known);
                return Ok(1);
            }
            let converted = match argument.is_instance_of::<Attribute>() {
                true => argument.clone(),
                false => convert.bind(argument.py()).call1((argument, &draft.context))?,
            };
            let attribute = (!converted.is_none()).then(|| draft.attribute(&converted)).transpose()?;
            let is_member = argument.is_instance_of::<PyInt>() && !argument.is_exact_instance_of::<PyInt>();
            if let Some(attribute) = attribute.filter(|_| is_member && parameter.members.borrow().len() < MAX_MEMBERS) {
                parameter.members.borrow_mut().push((argument.clone().unbind(), attribute));
            }
            draft.state.properties[usize::from(slot)] = attribute;
            return Ok(1);
        }
        let mut add_one = |item: &Bound<'_, PyAny>| match parameter.part {
            Part::Result(_) => draft.add_result(item),
            Part::Operand(_) => value::target(item).map(|operand| draft.operands.push(operand)),
            Part::Successor(_) => draft.add_successor(item),
            _ => item.extract::<u32>().map(|count| draft.region_count += count as usize),
        };
        if matches!(self.spec.arity(parameter.part), Arity::Single | Arity::Optional)
            || matches!(parameter.part, Part::Region(_))
        {
            return add_one(argument).map(|()| 1);
        }
        let items = items(argument)?;
        items.iter().try_for_each(add_one).map(|()| items.len())
    }

    fn build<'py>(
        &self,
        given: &Bound<'py, PyTuple>,
        keywords: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Handle<mlirs::OpId>> {
        let py = given.py();
        let mut slots = SmallVec::<[Option<Bound<'py, PyAny>>; 12]>::new();
        slots.resize_with(self.parameters.len() + 3, || None);
        let arguments = &mut slots[..];
        self.bind(given, keywords, arguments)?;
        let [loc, ip, results] = &arguments[self.parameters.len()..] else { unreachable!("there are three more") };
        let mut draft = Draft::new(py, |_| Ok(self.name), loc.as_ref(), ip.as_ref())?;
        draft.region_count = self.spec.regions.iter().filter(|region| !region.is_variadic).count();
        let mut result_sizes: SmallVec<[usize; 8]> = smallvec::smallvec![0; self.spec.results.len()];
        let mut operand_sizes = SmallVec::<[usize; 8]>::new();
        for &at in &self.order {
            let parameter = &self.parameters[at];
            let is_result = matches!(parameter.part, Part::Result(_));
            let may_be_none = || {
                parameter.is_optional || self.spec.arity(parameter.part) != Arity::Single || parameter.convert.is_some()
            };
            let count = match &arguments[at] {
                Some(argument) if !argument.is_none() => {
                    self.add(&mut draft, parameter, argument).map_err(|error| self.explain(py, parameter, error))?
                }
                Some(_) if may_be_none() => 0,
                None if parameter.is_optional || is_result => 0,
                _ => return Err(self.misuse(format_args!("needs its argument '{}'", parameter.name))),
            };
            match parameter.part {
                Part::Result(index) => result_sizes[usize::from(index)] = count,
                Part::Operand(_) => operand_sizes.push(count),
                _ => {}
            }
        }
        draft.state.set_operand_segments(&operand_sizes);
        draft.state.set_result_segments(&result_sizes);
        let lacks_results = !result_sizes.is_empty() && arguments[..result_sizes.len()].iter().all(Option::is_none);
        match results.as_ref().filter(|results| !results.is_none()) {
            Some(results) => items(results)?.iter().try_for_each(|ty| draft.add_result(ty))?,
            None if lacks_results => self.infer_results(&mut draft)?,
            None => {}
        }
        draft.finish()
    }

    fn infer_results(&self, draft: &mut Draft<'_>) -> PyResult<()> {
        if let Some(ty) = infer::copied_type(self.name, &draft.operands) {
            draft.state.result_types.push(ty);
            return Ok(());
        }
        let operands = || draft.operands.iter().map(|operand| operand.ty);
        if let Some(last) = &*self.last_inference.borrow()
            && operands().eq(last.operands.iter().copied())
            && last.properties == *draft.state.properties
        {
            draft.state.result_types.push(last.result);
            return Ok(());
        }
        let operands: Vec<_> = operands().collect();
        draft.infer_results()?;
        // A tensor's type may also depend on which operands are constants.
        if let [result] = draft.state.result_types[..]
            && !result.is_tensor()
        {
            self.last_inference.replace(Some(Inference {
                operands,
                properties: draft.state.properties.to_vec(),
                result,
            }));
        }
        Ok(())
    }

    #[cold]
    fn explain(&self, py: Python<'_>, parameter: &Parameter, error: PyErr) -> PyErr {
        let _ = error
            .value(py)
            .call_method1("add_note", (format!("in the argument '{}' of '{}'", parameter.name, self.name),));
        error
    }
}

/// A parameter as Python describes it: its role, its index, its names, whether it may be left out, and its converter.
type Described<'py> = (String, u16, Vec<Bound<'py, PyString>>, bool, Option<Py<PyAny>>);

#[pymethods]
impl Builder {
    #[new]
    fn new(
        py: Python<'_>,
        name: &str,
        parameters: Vec<Described<'_>>,
        positional_end: usize,
        infers_results: bool,
    ) -> PyResult<Self> {
        let name = find_op(name)?;
        let spec = name.spec().expect("the op is registered");
        let keywords = PyDict::new(py);
        let mut described = Vec::new();
        for (at, (role, index, names, is_optional, convert)) in parameters.into_iter().enumerate() {
            let part = match &*role {
                "result" => Part::Result(index),
                "operand" => Part::Operand(index),
                "attribute" => Part::Property(index),
                "successor" => Part::Successor(index),
                _ => Part::Region(index),
            };
            names.iter().try_for_each(|name| keywords.set_item(name, at))?;
            let name = names.first().map(ToString::to_string).unwrap_or_default();
            described.push(Parameter { part, name, is_optional, convert, members: Gil::default() });
        }
        ["loc", "ip", "results"]
            .iter()
            .zip(described.len()..)
            .try_for_each(|(name, at)| keywords.set_item(name, at))?;
        let keywords = keywords.unbind();
        let mut order: Vec<usize> = (0..described.len()).collect();
        order
            .sort_by_key(|&at| if let Part::Operand(index) = described[at].part { u32::from(index) } else { u32::MAX });
        Ok(Self {
            name,
            spec,
            parameters: described,
            positional_end,
            keywords,
            infers_results,
            order,
            last_inference: Gil::default(),
        })
    }

    #[pyo3(signature = (*given, **keywords))]
    fn __call__<'py>(
        &self,
        given: &Bound<'py, PyTuple>,
        keywords: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = given.py();
        let handle = self.build(given, keywords)?;
        handle.read(|store, op| match op.results().len() {
            0 => Ok(OpView::wrap(py, handle.clone(), op.name())?.into_any()),
            1 => value::wrap(py, store, op.result(0)),
            count => ValueList::results(py, &handle, 0..count),
        })
    }

    fn __repr__(&self) -> String {
        format!("<builder of '{}'>", self.name)
    }
}

/// The base of the op classes that are made from specs. Each has its `Builder` as `_builder`.
#[pyclass(frozen, subclass, extends = OpView, name = "_SpecView", module = "mlirs._native")]
pub struct SpecView;

#[pymethods]
impl SpecView {
    #[new]
    #[pyo3(signature = (*_arguments, **_keywords))]
    fn new(_arguments: &Bound<'_, PyTuple>, _keywords: Option<&Bound<'_, PyDict>>) -> PyClassInitializer<Self> {
        OpView::blank().add_subclass(Self)
    }

    #[pyo3(signature = (*given, **keywords))]
    fn __init__<'py>(
        slf: &Bound<'py, Self>,
        given: &Bound<'py, PyTuple>,
        keywords: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<()> {
        let builder = slf.get_type().getattr(intern!(slf.py(), "_builder"))?;
        slf.as_super().as_super().get().set(builder.cast_exact::<Builder>()?.get().build(given, keywords)?)
    }
}

/// The type of each of some values, which are given as a variadic operand is.
#[pyfunction]
pub fn types_of<'py>(values: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let type_of = |item: &Bound<'py, PyAny>| {
        let target = value::target(item)?;
        crate::types::wrap(target.store()?.context.bind(item.py()), target.ty)
    };
    items(values)?.iter().map(type_of).collect()
}

/// Whether an attribute may meet the constraint on a property of an op.
#[pyfunction]
pub fn accepts(op: &str, index: usize, attribute: &Attribute) -> PyResult<bool> {
    let name = find_op(op)?;
    let property = name.spec().and_then(|spec| spec.properties.get(index));
    let (dialect, property) = name.dialect().zip(property).ok_or_else(|| PyValueError::new_err("no such property"))?;
    let engine = attribute.context.get().engine();
    Ok(mlirs_ir::eval::attribute_satisfies(&engine, dialect, property.constraint, attribute.raw) != Some(false))
}

/// Gives a named `linalg` op the body and the indexing maps that follow from its name.
#[pyfunction]
pub fn fill_structured_op(py: Python<'_>, op: &OperationBase) -> PyResult<()> {
    let handle = op.handle()?;
    let holder = handle.store().holder;
    let outcome = handle.edit(|rewriter, id| {
        let module = rewriter.module_mut();
        let op = module.op(id);
        let groups = op.name().spec().map_or(0, |spec| spec.operands.len());
        let near = op.block().map(|block| block.id()).or(holder);
        let near = near.filter(|_| op.name().namespace() == "linalg" && groups == 2 && op.region_count() == 1);
        let near = near.filter(|_| op.region(0).is_empty());
        let near = near.ok_or_else(|| PyValueError::new_err("expected a named linalg op with an empty region"))?;
        let [inputs, outputs]: [Vec<ValueId>; 2] = [0, 1].map(|group| op.operand_group(group).ids());
        let attributes: Vec<NamedAttribute> = op.inherent_attributes().collect();
        let (name, location) = (op.name(), op.location());
        // The dialect makes whole ops, so this one takes the parts of a twin.
        let scratch = module.create_detached_block(near);
        let mut builder = mlirs::Builder::new(module, InsertionPoint::End(scratch));
        builder.set_location(location);
        let outcome = crate::errors::catch(|| linalg::build_named(&mut builder, name, &inputs, &outputs, &attributes));
        let outcome =
            outcome.unwrap_or_else(|_| Err(builder.module().op(id).error("has no body that follows from its name")));
        if let Ok(twin) = outcome {
            module.move_blocks(module.op(twin).region(0).id(), module.op(id).region(0).id());
            for (slot, value) in module.op(twin).properties().to_vec().into_iter().enumerate() {
                module.set_property(id, slot, value);
            }
        }
        module.erase_blocks(&[scratch]);
        Ok(outcome)
    })?;
    outcome.map(drop).map_err(|error| mlir_error(&handle.context(py), "Cannot build the body", &error))
}
