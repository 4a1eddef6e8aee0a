//! Replaces each op by its model. Meanwhile `to_buffer` and `to_tensor` join the ops that are done to those that are not.

use hashbrown::HashSet;
use mlirs::pass::{Rewriter, is_memory_effect_free};
use mlirs::{
    Attribute, BlockId, BranchOpInterface, Build, DYNAMIC, InsertionPoint, Module, Op, OpId, OpState, Result, Type,
    ValueId,
};

use smallvec::SmallVec;

use super::super::buffers::{cast_or_copy, dynamic_sizes, fold_round_trip};
use super::super::models::Globals;
use super::super::{AllocTensorOp, ToBufferOp, ToTensorOp, shape_of};
use super::{BufferTypes, OneShotOptions, Program, block_arguments, has_tensors};
use crate::affine::index_value;
use mlirs::interfaces::reify::reify_result_shapes;
use mlirs::support::rewrite::defined_by;

/// A [`Rewriter`] that also knows the buffer of each tensor.
pub struct Bufferizer<'a> {
    pub(in super::super) rewriter: Rewriter<'a>,
    pub(in super::super) types: BufferTypes<'a>,
    pub(in super::super) globals: &'a mut Globals,
}

impl<'a> std::ops::Deref for Bufferizer<'a> {
    type Target = Rewriter<'a>;

    fn deref(&self) -> &Rewriter<'a> {
        &self.rewriter
    }
}

impl std::ops::DerefMut for Bufferizer<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.rewriter
    }
}

impl<'a> Bufferizer<'a> {
    pub(super) fn new(module: &'a mut Module, scope: OpId, program: &'a Program, globals: &'a mut Globals) -> Self {
        Self { rewriter: Rewriter::before(module, scope), types: BufferTypes::new(program), globals }
    }

    /// The rewriter, for builders.
    pub fn rewriter(&mut self) -> &mut Rewriter<'a> {
        &mut self.rewriter
    }

    /// The options of the pass.
    pub fn options(&self) -> &'a OneShotOptions {
        &self.types.program.options
    }

    /// The type that `value` has as a buffer.
    pub fn buffer_type(&self, value: ValueId) -> Result<Type> {
        self.types.of(self.value(value))
    }

    /// The buffer of a tensor. Any other value stands for itself.
    pub fn buffer(&mut self, id: ValueId) -> Result<ValueId> {
        let value = self.value(id);
        if !value.ty().is_tensor() {
            return Ok(id);
        }
        if let Some(conversion) = defined_by::<ToTensorOp>(value) {
            return Ok(conversion.buffer().id());
        }
        let ty = self.buffer_type(id)?;
        Ok(self.after_definition(id, |this| this.build_to_buffer(ty, id)))
    }

    /// The [`buffer`](Self::buffer) of an operand.
    pub fn operand_buffer(&mut self, op: OpId, operand: usize) -> Result<ValueId> {
        self.buffer(self.op(op).operand(operand).id())
    }

    /// The [`buffer`](Self::buffer) of `value` as a `ty`, by a cast or else a copy.
    pub fn buffer_as(&mut self, value: ValueId, ty: Type) -> Result<ValueId> {
        let buffer = self.buffer(value)?;
        let from = self.value(buffer).ty();
        let alignment = self.options().buffer_alignment;
        cast_or_copy(&mut self.rewriter, ty, buffer, alignment)
            .ok_or_else(|| self.location().error(format!("cannot make a buffer of type '{from}' a '{ty}'")))
    }

    /// A `to_buffer` at the insertion point.
    pub(in super::super) fn build_to_buffer(&mut self, ty: Type, tensor: ValueId) -> ValueId {
        let op = ToBufferOp::build(&mut self.rewriter, ty, tensor);
        self.result(op)
    }

    fn build_to_tensor(&mut self, ty: Type, buffer: ValueId) -> OpId {
        ToTensorOp::build(&mut self.rewriter, ty, buffer)
    }

    /// Runs `make` just after `value` is defined, at its location.
    fn after_definition<R>(&mut self, id: ValueId, make: impl FnOnce(&mut Self) -> R) -> R {
        let point = self.insertion_point();
        let location = self.location();
        let value = self.value(id);
        let after = match value.defining_op() {
            Some(op) => InsertionPoint::After(op.id()),
            None => value.block().map_or(point, |block| InsertionPoint::Start(block.id())),
        };
        let own_location = value.location();
        self.set_location(own_location);
        self.set_insertion_point(after);
        let made = make(self);
        // What comes next must follow what was made.
        if point != after {
            self.set_insertion_point(point);
        }
        self.set_location(location);
        made
    }

    /// Replaces `op`, with a buffer or a tensor for each tensor result.
    pub fn replace(&mut self, op: OpId, values: &[ValueId]) -> Result {
        let mut values = SmallVec::<[ValueId; 4]>::from_slice(values);
        for (at, value) in values.iter_mut().enumerate().rev() {
            let result = self.op(op).result(at);
            let ty = result.ty();
            if ty.is_tensor() && !self.value(*value).ty().is_tensor() {
                let conversion = self.build_to_tensor(ty, *value);
                *value = self.result(conversion);
            }
        }
        self.replace_op(op, &values);
        Ok(())
    }

    /// Makes a tensor that is a result or a block argument a buffer of the type `ty`.
    pub fn retype(&mut self, value: ValueId, ty: Type) {
        let old = self.value(value).ty();
        if !old.is_tensor() {
            return;
        }
        self.set_type(value, ty);
        if self.value(value).is_used() {
            let conversion = self.after_definition(value, |this| this.build_to_tensor(old, value));
            let tensor = self.result(conversion);
            self.replace_uses_if(value, tensor, |it| it.user().id() != conversion);
        }
    }

    /// Makes buffers of the results and block arguments of `op`, and of what branches pass to those.
    pub fn retype_all(&mut self, id: OpId) -> Result {
        let op = self.op(id);
        let tensors = block_arguments(op).chain(op.results()).filter(|value| value.ty().is_tensor());
        let types = tensors.map(|value| Ok((value.id(), self.types.of(value)?))).collect::<Result<Vec<_>>>()?;
        let blocks: Vec<BlockId> = op.regions().flat_map(|region| region.blocks()).map(BlockId::from).collect();
        for (value, ty) in types {
            self.retype(value, ty);
        }
        blocks.into_iter().try_for_each(|block| self.pass_buffers_from(block))
    }

    fn pass_buffers_from(&mut self, block: BlockId) -> Result {
        let Some(op) = self.block(block).last_op().filter(|op| op.has_successors()) else { return Ok(()) };
        let mut passed = Vec::new();
        for (index, successor) in op.successors().enumerate() {
            let Some(branch) = op.interface::<dyn BranchOpInterface>() else {
                if successor.arguments().is_empty() {
                    continue;
                }
                return Err(op.error("does not implement BranchOpInterface, so its successors cannot be bufferized"));
            };
            let operands = branch.successor_operands(index);
            let types = successor.arguments().after(operands.produced).types();
            let all = operands.forwarded.range().zip(operands.forwarded).zip(types);
            passed.extend(all.filter(|((_, it), _)| it.ty().is_tensor()).map(|((at, it), ty)| (at, it.id(), ty)));
        }
        let op = op.id();
        for (position, value, ty) in passed {
            let buffer = self.after_definition(value, |this| {
                let buffer = this.build_to_buffer(this.buffer_type(value)?, value);
                this.buffer_as(buffer, ty)
            })?;
            self.set_operand(op, position, buffer);
        }
        Ok(())
    }

    /// An `alloc_tensor` with the sizes of `like`, and if `copies`, its elements.
    pub fn allocate_tensor(&mut self, like: ValueId, copies: bool) -> Result<ValueId> {
        let is_ranked = self.value(like).ty().shape().is_some();
        let space = if is_ranked && !copies { self.buffer_type(like)?.memory_space() } else { None };
        self.allocate_tensor_in(space, like, copies)
    }

    /// As [`allocate_tensor`](Self::allocate_tensor), before the types of buffers are inferred.
    pub(super) fn allocate_tensor_early(&mut self, like: ValueId, copies: bool) -> Result<ValueId> {
        let new = self.allocate_tensor_in(None, like, copies)?;
        self.types.neighbours.extend((!copies).then_some((new, like)));
        Ok(new)
    }

    fn allocate_tensor_in(&mut self, space: Option<Attribute>, like: ValueId, copies: bool) -> Result<ValueId> {
        let ty = self.value(like).ty();
        if ty.shape().is_none() {
            return Err(self.location().error("copying of unranked tensors is not implemented"));
        }
        let mut state = OpState::new(AllocTensorOp::op_name(), self.location());
        state.result_types.push(ty);
        if copies {
            state.operands.push(like);
            state.set_operand_segments(&[0, 1, 0]);
        } else {
            state.operands = self.sizes_like(like).into();
            state.set_operand_segments(&[state.operands.len(), 0, 0]);
            if let Some(space) = space {
                state.set_attribute("memory_space", space);
            }
        }
        let op = self.create(&state);
        Ok(self.result(op))
    }

    /// The dynamic sizes of a tensor, from its op's operands if they give them.
    fn sizes_like(&mut self, like: ValueId) -> Vec<ValueId> {
        let value = self.value(like);
        let ty = value.ty();
        let index = value.index();
        if !shape_of(ty).contains(&DYNAMIC) {
            return Vec::new();
        }
        let maker = value.defining_op().map(OpId::from);
        let shapes = maker.and_then(|op| reify_result_shapes(&mut self.rewriter, op));
        let Some(sizes) = shapes.and_then(|all| all.into_iter().nth(index)) else {
            return dynamic_sizes(&mut self.rewriter, like, ty);
        };
        let dynamic = sizes.into_iter().zip(shape_of(ty)).filter(|(_, stated)| **stated == DYNAMIC);
        dynamic.map(|(size, _)| index_value(&mut self.rewriter, size)).collect()
    }

    pub(super) fn infer_types(&mut self, scope: OpId) -> Result {
        self.types.infer(self.rewriter.op(scope))
    }

    fn move_before(&mut self, op: OpId) {
        let location = self.op(op).location();
        self.set_insertion_point(InsertionPoint::Before(op));
        self.set_location(location);
    }

    pub(super) fn run(&mut self, scope: OpId) -> Result {
        let program = self.types.program;
        let is_conversion = |op: Op<'_>| op.is::<ToBufferOp>() || op.is::<ToTensorOp>();
        self.infer_types(scope)?;
        // A model may make ops on tensors, which get their turn in the next round.
        let mut kept = HashSet::new();
        let mut ops = Vec::new();
        loop {
            ops.clear();
            program.tensor_ops(self.op(scope), &mut ops);
            let mut is_done = true;
            for &id in &ops {
                let Some(op) = self.module().get_op(id).filter(|&op| !is_conversion(op)) else { continue };
                let Some(model) = program.model(op).filter(|_| !kept.contains(&id) && has_tensors(op)) else {
                    continue;
                };
                self.move_before(id);
                model.bufferize(self, id)?;
                kept.extend(self.module().get_op(id).map(OpId::from));
                is_done = false;
            }
            if is_done {
                break;
            }
        }
        for &id in &ops {
            if self.op(id).is::<ToBufferOp>() {
                self.move_before(id);
                fold_round_trip(&mut self.rewriter, id, program.options.buffer_alignment);
            }
        }
        for id in ops {
            let Some(op) = self.module().get_op(id) else { continue };
            if op.is::<ToTensorOp>() && !op.is_used() {
                self.erase_op(id);
            } else if !is_conversion(op)
                && !program.options.allow_unknown_ops
                && program.allows(op)
                && (op.is_used() || !is_memory_effect_free(op))
            {
                return Err(op.location().error("op was not bufferized"));
            }
        }
        Ok(())
    }
}
