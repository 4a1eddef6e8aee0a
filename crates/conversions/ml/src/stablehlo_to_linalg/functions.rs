//! Functions and calls. A callee is inlined if it is small or has one caller, and otherwise built once for each list of
//! argument shapes.

use std::cell::RefCell;

use hashbrown::{HashMap, HashSet};
use mlirs::dialects::{func, stablehlo as hlo};
use mlirs::support::rewrite::signature;
use mlirs::{Attribute, InsertionPoint, Name, Op, OpId, OpState, RegionBody, Result, Type, Visibility};

use super::foreign;
use super::lowering::{Item, Lowering, has_shape};
use super::refusals::located;
use super::signatures::{
    assembled, carried, carried_types, exported, imported, is_static_tensor, leaf_types, leaves, public_element,
    received,
};
use super::tensor::Tensor;

/// The most ops in a function that is inlined into several callers, with those of its own callees.
const SMALL_FUNCTION: usize = 100;

/// The function to run, and the types of what it is given.
#[derive(Clone, Copy)]
pub(super) struct Entry<'e> {
    pub name: &'e str,
    pub inputs: &'e [Type],
}

/// A function, the types of its arguments, and the values of those that may be sizes.
type Instance = (OpId, Vec<(Type, Option<Vec<i64>>)>);

/// The name of an instance, and what it returns once it is finished.
type Built<'b> = (Name, Option<Vec<Item<'b>>>);

pub(super) struct Functions<'b> {
    entry: Option<Entry<'b>>,
    definitions: HashMap<Name, Op<'b>>,
    reference_counts: HashMap<Name, usize>,
    /// Whether a size in some type is dynamic, so that integers may be sizes.
    is_polymorphic: bool,
    /// Those that keep their names, since something outside or of another dialect refers to them.
    pub roots: RefCell<Vec<Op<'b>>>,
    names: RefCell<HashSet<Name>>,
    /// Those that are being lowered.
    active: RefCell<HashSet<OpId>>,
    instances: RefCell<HashMap<Instance, Built<'b>>>,
}

pub(super) fn is_definition(op: Op<'_>) -> bool {
    op.is::<func::FuncOp>() && !op.region(0).is_empty()
}

fn name_of(function: Op<'_>) -> Name {
    function.symbol_name().expect("a function has a name")
}

impl<'b> Functions<'b> {
    pub fn of(module: Op<'b>, entry: Option<Entry<'b>>) -> Self {
        let ops = || module.region(0).ops();
        let mut reference_counts: HashMap<Name, usize> = HashMap::new();
        let mut is_polymorphic = false;
        for op in module.walk() {
            for name in op.symbol_references().into_iter().filter_map(Attribute::as_flat_symbol_ref) {
                *reference_counts.entry(name).or_default() += 1;
            }
            let types = op.operands().types().chain(op.results().types());
            is_polymorphic = is_polymorphic || types.into_iter().any(|ty| ty.is_tensor() && !ty.has_static_shape());
        }
        let is_root = |&op: &Op<'b>| match entry {
            Some(entry) => name_of(op) == entry.name,
            None => op.visibility() != Visibility::Private || !reference_counts.contains_key(&name_of(op)),
        };
        let functions = Self {
            entry,
            definitions: ops().filter(|&op| is_definition(op)).map(|op| (name_of(op), op)).collect(),
            roots: RefCell::new(ops().filter(|&op| is_definition(op)).filter(is_root).collect()),
            reference_counts,
            is_polymorphic,
            names: RefCell::new(ops().filter_map(Op::symbol_name).collect()),
            active: RefCell::default(),
            instances: RefCell::default(),
        };
        ops().filter(|&op| !is_definition(op)).flat_map(Op::walk).for_each(|op| functions.keep_those_of(op));
        functions
    }

    pub fn find(&self, name: Name) -> Option<Op<'b>> {
        self.definitions.get(&name).copied()
    }

    /// The functions that `op` itself names.
    pub fn named_by(&self, op: Op<'b>) -> impl Iterator<Item = Op<'b>> {
        op.symbol_references().into_iter().filter_map(|reference| self.find(reference.as_flat_symbol_ref()?))
    }

    /// Makes roots of the functions that `op` names.
    pub fn keep_those_of(&self, op: Op<'b>) {
        self.roots.borrow_mut().extend(self.named_by(op));
    }

    fn callee(&self, call: Op<'b>) -> Option<Op<'b>> {
        let name = match call.downcast::<hlo::CompositeOp>() {
            Some(composite) => composite.decomposition(),
            None => call.downcast::<func::CallOp>()?.callee(),
        };
        self.find(name).filter(|function| function.region(0).single_block().is_some())
    }

    fn is_small(&self, function: Op<'b>) -> bool {
        let mut pending = vec![function];
        let mut count = 0;
        while let Some(function) = pending.pop() {
            for op in function.walk() {
                count += 1;
                if count > SMALL_FUNCTION {
                    return false;
                }
                pending.extend(self.callee(op));
            }
        }
        true
    }

    pub fn fresh_name(&self, stem: &str) -> Name {
        let mut names = self.names.borrow_mut();
        let candidates = (names.len()..).map(|number| Name::new(format!("{stem}_{number}")));
        candidates.into_iter().find(|&name| names.insert(name)).expect("some number is free")
    }
}

/// `func.call` and `stablehlo.composite`.
pub(super) fn call<'b>(lowering: &Lowering<'b>, op: Op<'b>) -> Result<Vec<Item<'b>>> {
    let functions = &lowering.functions;
    let Some(callee) = functions.callee(op) else {
        return match op.is::<func::CallOp>() {
            true => foreign::lower(lowering, op),
            false => Err(located(op, op.error("cannot run: its decomposition is not a function of one block"))),
        };
    };
    let arguments = lowering.operands(op)?;
    let is_worth_inlining = functions.reference_counts[&name_of(callee)] == 1 || functions.is_small(callee);
    if is_worth_inlining && functions.active.borrow_mut().insert(callee.id()) {
        let results = lowering.inline(callee.region(0), arguments);
        functions.active.borrow_mut().remove(&callee.id());
        return results;
    }
    let b = lowering.b;
    let (name, like) = lowering.instance(callee, &arguments)?;
    let operands = carried(b, &arguments);
    let types = carried_types(b, &like);
    let new = func::CallOp::build(&mut *b.borrow_mut(), &types, name, &operands);
    let results = b.borrow_mut().module().op(new).results().ids();
    Ok(received(b, &like, &results))
}

impl<'b> Lowering<'b> {
    pub fn lower_roots(&self) -> Result {
        let mut done = HashSet::new();
        for index in 0.. {
            let Some(root) = self.functions.roots.borrow().get(index).copied() else { break };
            if done.insert(root.id()) {
                self.lower_root(root)?;
            }
        }
        Ok(())
    }

    /// Makes an op at the end of the new module.
    pub fn create_symbol(&self, state: &OpState) -> OpId {
        let mut builder = self.b.borrow_mut();
        let point = builder.insertion_point();
        let end = InsertionPoint::End(builder.module().body().id());
        builder.set_insertion_point(end);
        let op = builder.create(state);
        builder.set_insertion_point(point);
        op
    }

    /// Builds a function. `body` is given its arguments, and gives the types of its results.
    fn define(
        &self,
        old: Op<'b>,
        state: &OpState,
        inputs: &[Type],
        body: impl FnOnce(&[mlirs::ValueId]) -> Result<Vec<Type>>,
    ) -> Result {
        let new = self.create_symbol(state);
        let outer_items = self.items.take();
        let was_idle = self.functions.active.borrow_mut().insert(old.id());
        let mut results = Ok(Vec::new());
        let region = RegionBody::new(inputs, |b, arguments| {
            b.set_location(old.location());
            results = body(arguments);
        });
        self.b.fill_region(new, 0, region);
        if was_idle {
            self.functions.active.borrow_mut().remove(&old.id());
        }
        self.items.replace(outer_items);
        func::FuncOp::set_function_type(&mut *self.b.borrow_mut(), new, Type::function(inputs, &results?));
        Ok(())
    }

    /// The private function for such arguments, and items like those that it returns.
    fn instance(&self, function: Op<'b>, arguments: &[Item<'b>]) -> Result<(Name, Vec<Item<'b>>)> {
        let b = self.b;
        let size = |item: &Item<'b>| match item {
            Item::Tensor(tensor) if self.functions.is_polymorphic && tensor.rank() == 0 => tensor.known(),
            _ => None,
        };
        let inputs = carried_types(b, arguments);
        let key = (function.id(), inputs.iter().copied().zip(leaves(arguments).into_iter().map(size)).collect());
        if let Some((name, results)) = self.functions.instances.borrow().get(&key) {
            return Ok((*name, results.clone().map_or_else(|| self.stated_results(function), Ok)?));
        }
        let name = self.functions.fresh_name(name_of(function).as_str());
        self.functions.instances.borrow_mut().insert(key.clone(), (name, None));
        let mut state = OpState::new(func::FuncOp::op_name(), function.location());
        state.set_attribute("sym_name", Attribute::string(name.as_bytes()));
        state.set_attribute("sym_visibility", Attribute::string("private"));
        let mut results = Vec::new();
        self.define(function, &state, &inputs, |values| {
            let own = received(b, arguments, values).into_iter().zip(arguments);
            let own = own.map(|(own, given)| if size(given).is_some() { given.clone() } else { own });
            results = self.inline(function.region(0), own.collect())?;
            func::return_(b, &carried(b, &results));
            Ok(carried_types(b, &results))
        })?;
        self.functions.instances.borrow_mut().insert(key, (name, Some(results.clone())));
        Ok((name, results))
    }

    /// Items like those that a function returns, for a call inside itself.
    fn stated_results(&self, function: Op<'b>) -> Result<Vec<Item<'b>>> {
        let results = signature(function).1;
        if leaf_types(results.iter().copied()).iter().any(|&ty| ty.is_tensor() && !is_static_tensor(ty)) {
            return Err(function.error("calls itself, so the sizes of its results must be static"));
        }
        let mut leaf = |ty: Type| match ty.shape().filter(|_| ty.is_tensor()) {
            Some(shape) => Item::Tensor(Tensor::number(self.b, 0.0, shape, ty.element_type_or_self())),
            None => Item::Other(mlirs::dialects::ub::poison(self.b, ty)),
        };
        Ok(results.iter().map(|&ty| assembled(ty, &mut leaf)).collect())
    }

    fn lower_root(&self, function: Op<'b>) -> Result {
        let b = self.b;
        let entry = self.functions.entry.filter(|entry| name_of(function) == entry.name);
        let public = |ty: Type| match ty.is_tensor() {
            true => ty.with_element_type(public_element(ty.element_type_or_self(), entry.is_some())).unwrap_or(ty),
            false => ty,
        };
        let (stated_inputs, stated_results) = signature(function);
        let mut inputs: Vec<Type> = leaf_types(stated_inputs.iter().copied()).into_iter().map(public).collect();
        let results: Vec<Type> = leaf_types(stated_results.iter().copied()).into_iter().map(public).collect();
        if let Some(entry) = entry {
            inputs = specialized(function, inputs, entry.inputs)?;
        }
        let mut state = OpState::from_op(function);
        for (name, stated, count) in
            [("arg_attrs", stated_inputs, inputs.len()), ("res_attrs", stated_results, results.len())]
        {
            if let Some(slot) = function.name().property_index(name).filter(|_| stated.len() != count) {
                state.properties[slot] = None;
            }
        }
        self.define(function, &state, &inputs, |values| {
            let mut values = values.iter();
            let mut leaf =
                |ty: Type| imported(b, *values.next().expect("each leaf has a value"), ty.element_type_or_self());
            let arguments: Vec<Item<'b>> = stated_inputs.iter().map(|&ty| assembled(ty, &mut leaf)).collect();
            let leave = |items: &[Item<'b>], types: &[Type]| {
                let values: Vec<_> =
                    leaves(items).into_iter().zip(types).map(|(item, &ty)| exported(b, item, ty)).collect();
                func::return_(b, &values);
            };
            if function.region(0).single_block().is_none() {
                foreign::lower_blocks(self, function.region(0), arguments, Some(&|items| leave(items, &results)))?;
                return Ok(results.clone());
            }
            let returned = self.inline(function.region(0), arguments)?;
            let refined = |(item, &ty): (&Item<'b>, &Type)| match item {
                Item::Tensor(tensor) if entry.is_some() => Type::tensor(&tensor.shape, ty.element_type_or_self(), None),
                _ => Ok(ty),
            };
            let types: Vec<Type> = leaves(&returned).into_iter().zip(&results).map(refined).collect::<Result<_>>()?;
            leave(&returned, &types);
            Ok(types)
        })
    }
}

/// The types of an entry point's arguments, with the sizes of what it is given where they are dynamic.
fn specialized(function: Op<'_>, stated: Vec<Type>, given: &[Type]) -> Result<Vec<Type>> {
    let is_dynamic = |ty: Type| ty.is_tensor() && !ty.has_static_shape();
    if !stated.iter().copied().any(is_dynamic) {
        return Ok(stated);
    }
    let error = |message: String| function.location().error(format!("'{}' {message}", name_of(function)));
    if given.len() != stated.len() {
        let types: Vec<String> = stated.iter().map(Type::to_string).collect();
        let plural = if stated.len() == 1 { "" } else { "s" };
        return Err(error(format!(
            "expected {} input{plural} ({}), but found {}",
            stated.len(),
            types.join(", "),
            given.len()
        )));
    }
    let specialize = |(number, (&stated, &given)): (usize, (&Type, &Type))| match given.shape() {
        _ if !is_dynamic(stated) => Ok(stated),
        Some(shape) if has_shape(stated, shape) => Type::tensor(shape, stated.element_type_or_self(), None),
        _ => Err(error(format!("expected input {number} to be '{stated}', but found '{given}'"))),
    };
    (1..).zip(stated.iter().zip(given)).map(specialize).collect()
}
