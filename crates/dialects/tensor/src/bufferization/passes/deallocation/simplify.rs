//! Splits each `bufferization.dealloc` into one for each family of buffers that may alias.

use hashbrown::{HashMap, HashSet};
use mlirs::pass::{EffectKind, Rewriter};
use mlirs::{CallOpInterface, Module, Op, OpId, Value, ValueId};

use super::super::buffer_flow::for_each_edge;
use mlirs::dialects::bufferization::canonicalize::dealloc::{Lists, boolean, either, known_boolean};
use mlirs::dialects::bufferization::canonicalize::{has_effect_on, view_source};
use mlirs::dialects::bufferization::func::FuncOp;
use mlirs::dialects::bufferization::one_shot::{block_arguments, owner};
use mlirs::dialects::bufferization::{DeallocOp, ToBufferOp, memref};

/// Where the conditions of the `dealloc` ops come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ownership {
    Unknown,
    /// From [`ownership`](super::ownership): no argument or global is owned, and a call's results are new.
    Inserted,
}

/// Buffers that may be one allocation are in one family.
#[derive(Default)]
struct Families {
    /// A forest: each buffer leads towards the one that stands for its family.
    parents: HashMap<ValueId, ValueId>,
    /// The families with a buffer that could be any other, such as one loaded from memory.
    wild: HashSet<ValueId>,
    /// For each view, the buffer that is surely the same allocation, and is no view.
    bases: HashMap<ValueId, ValueId>,
}

impl Families {
    fn new(root: Op<'_>, ownership: Ownership) -> Self {
        let mut edges = Vec::new();
        let mut values = Vec::new();
        for op in root.walk() {
            for_each_edge(op, &mut |source, target| edges.push((source, target)));
            values.extend(op.results().chain(block_arguments(op)).filter(|value| value.ty().is_memref()));
        }
        let mut families = Self::default();
        let mut received = HashSet::new();
        for &(source, target) in &edges {
            received.insert(target.id());
            if view_source(target).is_some() {
                families.bases.insert(target.id(), families.base(source.id()));
            }
        }
        let is_given = |value: Value<'_>| {
            owner(value).is_some_and(|op| op.is::<FuncOp>() || op.is::<memref::GetGlobalOp>() || op.is::<ToBufferOp>())
        };
        let mut wild = Vec::new();
        let mut borrowed = HashSet::new();
        let mut first_given = None;
        for value in values.into_iter().filter(|value| !received.contains(&value.id())) {
            let maker = value.defining_op();
            let is_call = maker.is_some_and(|op| op.has_interface::<dyn CallOpInterface>());
            if is_given(value) && ownership == Ownership::Inserted {
                borrowed.insert(value.id());
            } else if is_given(value) {
                families.join(value.id(), *first_given.get_or_insert(value.id()));
            } else if is_call && ownership == Ownership::Inserted && !maker.is_some_and(super::is_manual) {
                let first = maker.and_then(|op| op.results().find(|result| result.ty().is_memref()));
                families.join(value.id(), first.unwrap_or(value).id());
            } else if !maker.is_some_and(|op| has_effect_on(op, EffectKind::Allocate, value)) {
                wild.push(value.id());
            }
        }
        for (source, target) in edges {
            if !borrowed.contains(&families.base(source.id())) {
                families.join(target.id(), source.id());
            }
        }
        families.wild = wild.into_iter().map(|value| families.family(value)).collect();
        families
    }

    fn base(&self, buffer: ValueId) -> ValueId {
        self.bases.get(&buffer).copied().unwrap_or(buffer)
    }

    fn family(&mut self, buffer: ValueId) -> ValueId {
        let mut current = buffer;
        while let Some(&parent) = self.parents.get(&current) {
            let next = self.parents.get(&parent).copied().unwrap_or(parent);
            self.parents.insert(current, next);
            current = next;
        }
        current
    }

    fn join(&mut self, left: ValueId, right: ValueId) {
        let child = self.family(left);
        let parent = self.family(right);
        if child != parent {
            self.parents.insert(child, parent);
        }
    }
}

pub(super) fn run(module: &mut Module, root: OpId, ownership: Ownership) {
    let ops = super::all::<DeallocOp>(module, root);
    if ops.is_empty() {
        return;
    }
    let mut families = Families::new(module.op(root), ownership);
    for op in ops {
        split(&mut Rewriter::before(module, op), op, &mut families);
    }
}

/// The operands of one family, and the positions of its retained buffers in the whole list.
#[derive(Default)]
struct Part {
    lists: Lists,
    positions: Vec<usize>,
}

fn split(rewriter: &mut Rewriter<'_>, id: OpId, families: &mut Families) {
    let mut whole = Lists::of(rewriter, id);
    whole.owned.retain(|&(_, condition)| known_boolean(rewriter.value(condition)) != Some(false));
    let mut all = whole.owned.iter().map(|entry| entry.0).chain(whole.retained.iter().copied());
    let is_wild = all.any(|buffer| {
        let family = families.family(buffer);
        families.wild.contains(&family)
    });
    let mut key = |buffer| (!is_wild).then(|| families.family(buffer));
    let mut indices = HashMap::new();
    let mut parts: Vec<Part> = Vec::new();
    for &entry in &whole.owned {
        let at = *indices.entry(key(entry.0)).or_insert(parts.len());
        parts.resize_with(parts.len().max(at + 1), Part::default);
        parts[at].lists.owned.push(entry);
    }
    for (position, &buffer) in whole.retained.iter().enumerate() {
        if let Some(&at) = indices.get(&key(buffer)) {
            parts[at].lists.retained.push(buffer);
            parts[at].positions.push(position);
        }
    }
    let mut results = vec![None; whole.retained.len()];
    for Part { mut lists, positions } in parts {
        // If all that is retained is one allocation, that one needs no test.
        let mut bases = lists.retained.iter().map(|&buffer| families.base(buffer));
        let sole = bases.next().filter(|&first| bases.all(|other| other == first));
        let (spared, rest): (Vec<_>, Vec<_>) = lists.owned.iter().partition(|it| Some(families.base(it.0)) == sole);
        lists.owned = rest;
        let op = (!lists.owned.is_empty()).then(|| lists.build(rewriter));
        let inherited = spared.into_iter().map(|entry| entry.1).reduce(|all, next| either(rewriter, all, next));
        for (at, position) in positions.into_iter().enumerate() {
            let found = op.map(|op| rewriter.op(op).result(at).id());
            results[position] = found.into_iter().chain(inherited).reduce(|all, next| either(rewriter, all, next));
        }
    }
    let results: Vec<ValueId> = results.into_iter().map(|it| it.unwrap_or_else(|| boolean(rewriter, false))).collect();
    rewriter.replace_op(id, &results);
}
