//! The type of each tensor's buffer, before the ops that give it have been bufferized.

use std::cell::Cell;

use hashbrown::HashMap;
use mlirs::{Attribute, Op, OpId, Result, Type, Value, ValueId};

use super::super::buffers::{buffer_type, fully_dynamic_type};
use super::super::{ToTensorOp, tensor};
use super::{LayoutChoice, Program, owner};
use mlirs::support::rewrite::defined_by;

/// Layouts only ever become less static, so a few sweeps settle them. Past this many, casts make up the difference.
const MAX_SWEEPS: usize = 8;
/// Only uses that come before their definitions lead deeper, as round a cycle in a graph region.
const MAX_DEPTH: usize = 32;

/// The types of the buffers that tensors have or will have.
pub struct BufferTypes<'a> {
    pub(in super::super) program: &'a Program,
    inferred: HashMap<ValueId, Type>,
    /// For a new tensor, the one in whose memory space it is.
    pub(super) neighbours: HashMap<ValueId, ValueId>,
    /// How many questions wait for the answer to another.
    depth: Cell<usize>,
}

impl<'a> BufferTypes<'a> {
    pub(super) fn new(program: &'a Program) -> Self {
        Self { program, inferred: HashMap::new(), neighbours: HashMap::new(), depth: Cell::new(0) }
    }

    /// The buffer type of `value`, unless it depends on one that is being worked out, as round a loop.
    pub fn known(&self, value: Value<'_>) -> Option<Type> {
        if !value.ty().is_tensor() {
            return Some(value.ty());
        }
        match defined_by::<ToTensorOp>(value) {
            Some(conversion) => Some(conversion.buffer().ty()),
            None => self.inferred.get(&value.id()).copied(),
        }
    }

    /// The buffer type of `value`. One that is no tensor keeps its type.
    pub fn of(&self, value: Value<'_>) -> Result<Type> {
        self.known(value).map_or_else(|| self.ask_owner(value), Ok)
    }

    fn ask_owner(&self, value: Value<'_>) -> Result<Type> {
        let depth = self.depth.replace(self.depth.get() + 1);
        let op = owner(value).filter(|_| depth < MAX_DEPTH);
        let neighbour = op.and_then(|op| Some(op.module().value(*self.neighbours.get(&value.id())?)));
        let ty = match (neighbour, op.and_then(|op| self.program.model(op))) {
            (Some(other), _) => self.of(other).and_then(|ty| buffer_type(value.ty(), None, ty.memory_space())),
            (None, Some(model)) => model.buffer_type(value, self),
            _ => self.unknown(value),
        };
        self.depth.set(depth);
        ty
    }

    /// The memory space of a tensor of the type `ty` for which nothing else gives one. An error is at `op`.
    pub fn default_memory_space(&self, ty: Type, op: Option<Op<'_>>) -> Result<Option<Attribute>> {
        let options = &self.program.options;
        match op.filter(|_| options.must_infer_memory_space) {
            Some(op) => Err(op.location().error("could not infer memory space")),
            None => Ok(tensor::encoding(ty).filter(|_| options.use_encoding_for_memory_space)),
        }
    }

    /// The buffer type of a tensor of which nothing is known.
    pub fn unknown(&self, value: Value<'_>) -> Result<Type> {
        let space = self.default_memory_space(value.ty(), owner(value))?;
        match self.program.options.unknown_type_conversion {
            LayoutChoice::Identity => buffer_type(value.ty(), None, space),
            _ => fully_dynamic_type(value.ty(), space),
        }
    }

    /// The type of a new buffer for `value`.
    pub fn fresh(&self, value: Value<'_>) -> Result<Type> {
        buffer_type(value.ty(), None, self.default_memory_space(value.ty(), owner(value))?)
    }

    /// A buffer type for `value` to which those of all `incoming` can be cast, as far as they are known. If their memory
    /// spaces differ, the error starts with `subject`.
    pub fn join<'v>(
        &self,
        value: Value<'_>,
        incoming: impl IntoIterator<Item = Value<'v>>,
        subject: &str,
    ) -> Result<Type> {
        let mut types = incoming.into_iter().filter_map(|source| self.known(source));
        let Some(first) = types.next() else { return self.unknown(value) };
        let mut joined = first;
        for other in types.filter(|&other| other != first) {
            if other.memory_space() != first.memory_space() {
                return Err(value.location().error(format!("{subject} inconsistent memory spaces")));
            }
            joined = fully_dynamic_type(value.ty(), first.memory_space())?;
        }
        Ok(joined)
    }

    /// Works out the types of all tensors in `root`, in sweeps rather than by recursion, since chains may be long.
    pub(super) fn infer(&mut self, root: Op<'_>) -> Result {
        let mut tensors = Vec::new();
        self.collect(root, &mut tensors);
        let is_merge = |value: &Value<'_>| {
            value.is_argument()
                && value.block().is_some_and(|it| !it.is_entry() || it.parent().map(OpId::from) != Some(root.id()))
        };
        let sweeps = if tensors.iter().any(is_merge) { MAX_SWEEPS } else { 1 };
        self.inferred.clear();
        self.inferred.reserve(tensors.len());
        for _ in 0..sweeps {
            let mut has_changed = false;
            for &value in &tensors {
                let ty = self.ask_owner(value)?;
                has_changed |= self.inferred.insert(value.id(), ty) != Some(ty);
            }
            if !has_changed {
                break;
            }
        }
        Ok(())
    }

    fn collect<'m>(&self, op: Op<'m>, tensors: &mut Vec<Value<'m>>) {
        let is_wanted = |value: &Value<'_>| value.ty().is_tensor() && (value.is_used() || value.is_argument());
        for region in op.regions() {
            for block in region.blocks() {
                block.arguments().filter(is_wanted).for_each(|argument| tensors.push(argument));
                for inner in block.ops() {
                    if inner.has_regions() && !self.program.is_separate(inner) {
                        self.collect(inner, tensors);
                    }
                    if !inner.is::<ToTensorOp>() {
                        inner.results().filter(is_wanted).for_each(|result| tensors.push(result));
                    }
                }
            }
        }
    }
}
