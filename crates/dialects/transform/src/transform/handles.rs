//! What each value of a schedule stands for, kept up to date as the payload changes.

use hashbrown::HashMap;
use mlirs::dialects::tensor;
use mlirs::pass::Listener;
use mlirs::{Attribute, Location, Module, Op, OpId, Value, ValueId};

use super::{Failure, Outcome};

/// The most entries that joining and repeating give a handle.
const MAX_ENTRIES: usize = 1 << 24;

pub(super) fn check_length(step: Op<'_>, length: usize) -> Outcome {
    if length > MAX_ENTRIES {
        return Err(Failure::definite(step, format_args!("exceeds the limit of {MAX_ENTRIES} entries in a handle")));
    }
    Ok(())
}

/// What a value of a schedule stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Payload {
    /// Ops of the payload.
    Ops(Vec<OpId>),
    /// Values of the payload.
    Values(Vec<ValueId>),
    /// Attributes.
    Params(Vec<Attribute>),
}

macro_rules! on_list {
    ($payload:expr, $list:ident => $value:expr) => {
        match $payload {
            Payload::Ops($list) => $value,
            Payload::Values($list) => $value,
            Payload::Params($list) => $value,
        }
    };
}

impl Payload {
    /// The number of entries.
    pub fn len(&self) -> usize {
        on_list!(self, list => list.len())
    }

    /// Whether it has no entry.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(super) fn empty(kind: Option<super::Kind>) -> Self {
        match kind {
            Some(super::Kind::Params) => Self::Params(Vec::new()),
            Some(super::Kind::Values) => Self::Values(Vec::new()),
            _ => Self::Ops(Vec::new()),
        }
    }

    /// The entries at `positions`.
    pub(super) fn select(&self, positions: impl IntoIterator<Item = usize>) -> Self {
        let positions = positions.into_iter();
        match self {
            Self::Ops(list) => Self::Ops(positions.map(|at| list[at]).collect()),
            Self::Values(list) => Self::Values(positions.map(|at| list[at]).collect()),
            Self::Params(list) => Self::Params(positions.map(|at| list[at]).collect()),
        }
    }

    /// Adds for `step` the entries of `other`, which the verifier has found to be of the same kind.
    pub(super) fn append(&mut self, step: Op<'_>, other: Self) -> Outcome {
        check_length(step, self.len() + other.len())?;
        match (self, other) {
            (Self::Ops(list), Self::Ops(more)) => list.extend(more),
            (Self::Values(list), Self::Values(more)) => list.extend(more),
            (Self::Params(list), Self::Params(more)) => list.extend(more),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn deduplicate(&mut self) {
        on_list!(self, list => {
            let mut seen = hashbrown::HashSet::new();
            list.retain(|&entry| seen.insert(entry));
        });
    }
}

/// The use of a handle that has used it up.
#[derive(Clone, Copy)]
pub(super) struct Consumption {
    pub step: Location,
    pub operand: usize,
    /// Where the payload op is that two handles had in common, if it was another handle that was consumed.
    pub shared: Option<Location>,
}

struct Binding {
    payload: Payload,
    consumption: Option<Consumption>,
}

/// What took the place of an op that a handle has.
#[derive(Clone, Copy)]
enum Successor {
    Op(OpId),
    /// Something of another kind, by this step.
    Lost(Location),
}

/// Replacements are only noted, and followed when a handle is read, so that a change costs the same however long the
/// handles are.
#[derive(Default)]
pub(super) struct Handles {
    /// A value is bound anew in each round of a loop, and each binding has a number of its own.
    bindings: HashMap<usize, Binding>,
    next_binding: usize,
    current: HashMap<ValueId, usize>,
    /// For a payload op, the bindings that have it or one of its values. Some may have ended.
    holders: HashMap<OpId, Vec<usize>>,
    successors: HashMap<OpId, Successor>,
    new_values: HashMap<ValueId, ValueId>,
    /// The step that is running, unless it may lose ops silently.
    pub step: Option<Location>,
    /// The ops that have been made, while a step wants to know.
    pub created: Option<Vec<OpId>>,
}

fn owner(value: Value<'_>) -> Option<Op<'_>> {
    value.defining_op().or_else(|| value.block()?.parent())
}

fn owners(module: &Module, payload: &Payload) -> Vec<OpId> {
    match payload {
        Payload::Ops(ops) => ops.clone(),
        Payload::Values(values) => values.iter().filter_map(|&id| Some(owner(module.get_value(id)?)?.id())).collect(),
        Payload::Params(_) => Vec::new(),
    }
}

impl Handles {
    pub fn bind(&mut self, module: &Module, handle: ValueId, payload: Payload) {
        self.release(handle);
        let number = self.next_binding;
        self.next_binding += 1;
        for op in owners(module, &payload) {
            let holders = self.holders.entry(op).or_default();
            if holders.len() == holders.capacity() {
                holders.retain(|holder| self.bindings.contains_key(holder));
            }
            holders.push(number);
        }
        self.bindings.insert(number, Binding { payload, consumption: None });
        self.current.insert(handle, number);
    }

    pub fn release(&mut self, handle: ValueId) {
        if let Some(number) = self.current.remove(&handle) {
            self.bindings.remove(&number);
        }
    }

    pub fn is_bound(&self, handle: ValueId) -> bool {
        self.current.contains_key(&handle)
    }

    fn binding(&self, handle: ValueId) -> Option<&Binding> {
        self.bindings.get(self.current.get(&handle)?)
    }

    pub fn consumption(&self, handle: ValueId) -> Option<Consumption> {
        self.binding(handle)?.consumption
    }

    pub fn stored(&self, handle: ValueId) -> Option<&Payload> {
        Some(&self.binding(handle)?.payload)
    }

    /// `payload` as it is now, without what has been erased. The error is the step that lost one of its ops.
    pub fn follow(&self, module: &Module, payload: &Payload) -> Result<Payload, Location> {
        let follow_op = |&(mut op): &OpId| {
            while module.get_op(op).is_none() {
                match *self.successors.get(&op)? {
                    Successor::Op(next) => op = next,
                    Successor::Lost(step) => return Some(Err(step)),
                }
            }
            Some(Ok(op))
        };
        let follow_value = |&(mut value): &ValueId| {
            while module.get_value(value).is_none() {
                value = *self.new_values.get(&value)?;
            }
            Some(value)
        };
        Ok(match payload {
            Payload::Ops(ops) => Payload::Ops(ops.iter().filter_map(follow_op).collect::<Result<_, _>>()?),
            Payload::Values(values) => Payload::Values(values.iter().filter_map(follow_value).collect()),
            Payload::Params(_) => payload.clone(),
        })
    }

    /// Ends the life of `handle`, and of every handle to what is in its `payload`.
    pub fn consume(&mut self, module: &Module, handle: ValueId, payload: &Payload, consumption: Consumption) {
        let mut mark = |number: usize, consumption: Consumption| {
            if let Some(binding) = self.bindings.get_mut(&number) {
                binding.consumption.get_or_insert(consumption);
            }
        };
        self.current.get(&handle).into_iter().for_each(|&number| mark(number, consumption));
        for op in owners(module, payload).into_iter().flat_map(|op| module.op(op).walk()) {
            for number in self.holders.remove(&op.id()).unwrap_or_default() {
                mark(number, Consumption { shared: Some(op.location()), ..consumption });
            }
        }
    }

    pub fn is_held(&self, op: OpId) -> bool {
        self.holders.contains_key(&op)
    }

    /// Has the handles to `old`, which is gone or about to go, point to `new`.
    pub fn redirect(&mut self, old: OpId, new: OpId) {
        if let Some(holders) = self.holders.remove(&old) {
            self.holders.entry(new).or_default().extend(holders);
            self.successors.insert(old, Successor::Op(new));
        }
    }
}

/// The op that stands for `old` now that `values` replace its results: their one defining op, if that is of the same
/// kind or a constant. Casts and reshapes are looked through.
fn successor_of(old: Op<'_>, values: &[ValueId]) -> Option<OpId> {
    let mut definitions = values.iter().map(|&value| old.module().value(value).defining_op());
    let mut op = definitions.next()??;
    definitions.all(|other| other == Some(op)).then_some(())?;
    // A graph region may hold a cycle of casts.
    for _ in 0..MAX_CASTS {
        if op.name() == old.name() || op.flags().is_constant {
            return Some(op.id()).filter(|&new| new != old.id());
        }
        let is_view = op.is::<tensor::CollapseShapeOp>()
            || op.is::<tensor::ExpandShapeOp>()
            || op.is::<tensor::ReshapeOp>()
            || op.is::<tensor::ExtractSliceOp>()
            || op.is::<tensor::InsertSliceOp>();
        op = op.operands().first().filter(|_| is_view || op.flags().is_cast)?.defining_op()?;
    }
    None
}

const MAX_CASTS: usize = 64;

impl Listener for Handles {
    fn op_inserted(&mut self, op: Op<'_>) {
        if let Some(created) = &mut self.created {
            created.push(op.id());
        }
    }

    fn replacing_op(&mut self, op: Op<'_>, values: &[ValueId]) {
        let Some(holders) = self.holders.get(&op.id()) else { return };
        let has_values = |number: &&usize| {
            self.bindings.get(*number).is_some_and(|binding| matches!(binding.payload, Payload::Values(_)))
        };
        let of_values: Vec<usize> = holders.iter().filter(has_values).copied().collect();
        for (old, &new) in op.results().zip(values).filter(|_| !of_values.is_empty()) {
            self.new_values.insert(old.id(), new);
            if let Some(owner) = owner(op.module().value(new)) {
                self.holders.entry(owner.id()).or_default().extend(&of_values);
            }
        }
        match (successor_of(op, values), self.step) {
            (Some(new), _) => self.redirect(op.id(), new),
            (None, Some(step)) if !values.is_empty() => drop(self.successors.insert(op.id(), Successor::Lost(step))),
            _ => {}
        }
    }
}
