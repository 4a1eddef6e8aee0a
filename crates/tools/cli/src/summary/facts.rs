//! What a summary says.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use mlirs::models::{Flops, estimate_flops, specialize_stablehlo, specialize_tosa, stablehlo_refusals};
use mlirs::{
    AttrKind, Attribute, CallableOpInterface, Diagnostic, LocationKind, Module, Name, Op, Position, Type, Visibility,
};

/// How many of the largest constants are listed.
const LARGEST_COUNT: usize = 5;
/// The function that `run` calls unless it is told another.
const MAIN: &str = "main";

pub struct Summary {
    pub entry_points: Vec<EntryPoint>,
    /// The most frequent first.
    pub ops: Vec<(&'static str, usize)>,
    /// By element type.
    pub parameters: BTreeMap<String, Parameters>,
    pub largest_constants: Vec<Constant>,
    pub refusals: Vec<Diagnostic>,
}

pub struct EntryPoint {
    pub name: Name,
    /// Each with the name that its location gives it.
    pub inputs: Vec<(Type, Option<Name>)>,
    pub results: Vec<Type>,
    pub flops: Flops,
}

/// An exporter makes a model's weights either constants or inputs.
#[derive(Default)]
pub struct Parameters {
    pub constants: Amount,
    pub inputs: Amount,
}

#[derive(Clone, Copy, Default)]
pub struct Amount {
    pub elements: u64,
    pub bytes: u64,
}

impl Amount {
    /// Nothing for a dynamic shape, or for elements that are not numbers.
    fn of(ty: Type) -> Option<Self> {
        let elements = ty.element_count()? as u64;
        let element = ty.element_type()?;
        let stored = mlirs::dialects::quant::Storage::of(element).map_or(element, |storage| storage.ty);
        Some(Self { elements, bytes: elements.saturating_mul(stored.packed_size()? as u64) })
    }

    fn add(&mut self, other: Self) {
        self.elements = self.elements.saturating_add(other.elements);
        self.bytes = self.bytes.saturating_add(other.bytes);
    }
}

pub struct Constant {
    pub ty: Type,
    pub amount: Amount,
    /// Of its global or its resource.
    pub name: Option<Name>,
    pub position: Option<Position>,
}

impl Summary {
    pub fn of(module: Module) -> Self {
        let entry_points = entry_points(&module);
        let mut largest_constants = constants(&module);
        let mut parameters: BTreeMap<String, Parameters> = BTreeMap::new();
        let element = |ty: Type| ty.element_type_or_self().to_string();
        for constant in &largest_constants {
            parameters.entry(element(constant.ty)).or_default().constants.add(constant.amount);
        }
        for &(ty, _) in entry_points.iter().flat_map(|entry| &entry.inputs) {
            if let Some(amount) = Amount::of(ty) {
                parameters.entry(element(ty)).or_default().inputs.add(amount);
            }
        }
        largest_constants.sort_by_key(|constant| Reverse(constant.amount.bytes));
        largest_constants.truncate(LARGEST_COUNT);
        let ops = op_counts(&module);
        Self { refusals: refusals(module, &entry_points), entry_points, ops, parameters, largest_constants }
    }
}

/// The public functions that have a body.
fn entry_points(module: &Module) -> Vec<EntryPoint> {
    let is_entry = |op: &Op<'_>| {
        let has_body = op.interface::<dyn CallableOpInterface>().is_some_and(|it| it.callable_region().is_some());
        has_body && op.symbol_name().is_some_and(|name| name == MAIN || op.visibility() == Visibility::Public)
    };
    let functions: Vec<Op<'_>> = module.root().regions().flat_map(|region| region.ops()).filter(is_entry).collect();
    let describe = |(op, flops): (&Op<'_>, Flops)| {
        let function = op.interface::<dyn CallableOpInterface>()?;
        let name_of = |index: usize| match function.callable_region()?.arguments().get(index)?.location().kind() {
            LocationKind::Name { name, .. } => Some(name),
            _ => None,
        };
        let inputs = function.argument_types().iter().enumerate().map(|(index, &ty)| (ty, name_of(index))).collect();
        Some(EntryPoint { name: op.symbol_name()?, inputs, results: function.result_types().to_vec(), flops })
    };
    functions.iter().zip(estimate_flops(&functions)).filter_map(describe).collect()
}

fn op_counts(module: &Module) -> Vec<(&'static str, usize)> {
    let mut counts: HashMap<&'static str, usize> = HashMap::new();
    for op in module.walk().skip(1) {
        *counts.entry(op.name().as_str()).or_default() += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(name, count)| (Reverse(count), name));
    counts
}

/// The elements that constant ops and globals hold, each once. A splat holds none to speak of.
fn constants(module: &Module) -> Vec<Constant> {
    let mut seen: HashSet<Attribute> = HashSet::new();
    let mut found = Vec::new();
    for op in module.walk().filter(|op| op.operands().is_empty()) {
        for value in op.inherent_attributes().map(|entry| entry.value) {
            let (ty, resource) = match *value.kind() {
                AttrKind::Dense(elements) if !elements.is_splat() => (elements.ty(), None),
                AttrKind::DenseResource { ty, resource } => (ty, Some(resource.name())),
                _ => continue,
            };
            if let Some(amount) = Amount::of(ty).filter(|amount| amount.elements > 0 && seen.insert(value)) {
                found.push(Constant {
                    ty,
                    amount,
                    name: op.symbol_name().or(resource),
                    position: op.location().position(),
                });
            }
        }
    }
    found
}

/// Found by doing what `run` does, up to the machine code. Sizes that only inputs give end the search early.
fn refusals(mut module: Module, entry_points: &[EntryPoint]) -> Vec<Diagnostic> {
    let mut unknown = HashSet::new();
    let unregistered = module.walk().filter(|op| op.name().spec().is_none() && unknown.insert(op.name().as_str()));
    let mut errors: Vec<Diagnostic> = unregistered.map(|op| op.error("cannot run: its dialect is not known")).collect();
    let of_stablehlo = stablehlo_refusals(&module);
    let is_stablehlo = of_stablehlo.is_some();
    errors.extend(of_stablehlo.into_iter().flatten());
    let is_dynamic = |&(ty, _): &(Type, _)| ty.is_tensor() && !ty.has_static_shape();
    if !errors.is_empty() || is_stablehlo && entry_points.iter().flat_map(|entry| &entry.inputs).any(is_dynamic) {
        return errors;
    }
    let has_main = entry_points.iter().any(|entry| entry.name == MAIN);
    let outcome = specialize_stablehlo(&mut module, MAIN, &[]).and_then(|()| {
        specialize_tosa(&mut module, MAIN, &[])?;
        #[cfg(feature = "jit")]
        if has_main {
            mlirs::jit::program::Entry::find(&module, MAIN, None)?;
        }
        // All that has come from StableHLO can be lowered.
        if is_stablehlo && has_main { Ok(()) } else { mlirs::lower::to_llvm(&mut module) }
    });
    outcome.err().map_or(errors, |error| error.iter().cloned().collect())
}
