//! A rewriter that bridges old and new types with casts.

use std::ops::{Deref, DerefMut};

use mlirs_ir::{
    Block, BlockId, Build, Edit, InsertionPoint, Location, Module, Op, OpId, OpState, Region, RegionId, Type, ValueId,
};

use super::TypeConverter;
use super::types::{FUNCTION_TYPE, signature};
use crate::{Rewriter, builtin};

/// The [`Rewriter`] of a conversion pattern. Where a value's type is not the one that is needed, it puts in a
/// `builtin.unrealized_conversion_cast`; those that cancel out are erased when the conversion ends.
#[derive(Debug)]
pub struct ConversionRewriter<'m> {
    pub(super) rewriter: Rewriter<'m>,
    pub(super) types: &'m TypeConverter,
}

impl<'m> ConversionRewriter<'m> {
    /// The type converter.
    pub fn types(&self) -> &'m TypeConverter {
        self.types
    }

    /// `value` as a `ty`, at the insertion point.
    pub fn cast(&mut self, value: ValueId, ty: Type) -> ValueId {
        let view = self.value(value);
        let is_bridge = |op: &Op<'_>| builtin::is_cast(*op) && op.operands().len() == 1 && op.results().len() == 1;
        let source = view.defining_op().filter(is_bridge).map(|cast| cast.operand(0));
        match std::iter::once(view).chain(source).find(|value| value.ty() == ty) {
            Some(same) => same.id(),
            None => {
                let cast = self.create(&self.cast_state(value, ty));
                self.result(cast)
            }
        }
    }

    fn cast_state(&self, value: ValueId, ty: Type) -> OpState {
        let name = self.context().op_name(builtin::CAST).expect("every context has the builtin dialect");
        let mut state = OpState::new(name, self.location());
        state.operands.push(value);
        state.result_types.push(ty);
        state
    }

    /// `value` with its converted type, at the insertion point.
    pub fn converted(&mut self, value: ValueId) -> ValueId {
        self.cast(value, self.types.convert(self.value(value).ty()))
    }

    /// The operands of `op` with their converted types, at the insertion point.
    pub fn converted_operands(&mut self, op: OpId) -> Vec<ValueId> {
        self.op(op).operands().ids().into_iter().map(|operand| self.converted(operand)).collect()
    }

    /// Replaces the results of `op` with values of any types, which are there at the insertion point, and erases it.
    #[track_caller]
    pub fn replace_op(&mut self, op: OpId, values: &[ValueId]) {
        assert!(self.op(op).results().len() == values.len(), "an op needs one replacement for each result");
        let types: Vec<Type> = self.op(op).results().types().collect();
        let values: Vec<ValueId> = values.iter().zip(types).map(|(&value, ty)| self.cast(value, ty)).collect();
        self.rewriter.replace_op(op, &values);
    }

    /// Replaces the results of `op` with those of `new`, whatever their types, and erases it.
    #[track_caller]
    pub fn replace_op_with(&mut self, op: OpId, new: OpId) {
        self.replace_op(op, &self.op(new).results().ids());
    }

    /// Gives a value its converted type. Its users still see the old one, through a cast at `point`.
    fn convert_definition(&mut self, value: ValueId, point: InsertionPoint) {
        let old = self.value(value).ty();
        let new = self.types.convert(old);
        if new != old {
            let state = self.cast_state(value, old);
            let module = self.module_mut();
            module.set_type(value, new);
            let cast = module.create_op(point, &state);
            module.replace_all_uses(value, module.op(cast).result(0).id());
            module.set_operand(cast, 0, value);
        }
    }

    /// Converts the types of a block's arguments. Branches to it are left to their own patterns.
    pub fn convert_block_arguments(&mut self, block: BlockId) {
        for argument in self.block(block).arguments().ids().into_iter().rev() {
            self.convert_definition(argument, InsertionPoint::Start(block));
        }
    }

    /// Converts every type of an op in place: of its operands, results and block arguments, and its signature if it is
    /// a function. As a pattern, this serves functions, calls, branches and loops.
    pub fn convert_types(&mut self, op: OpId) -> Option<()> {
        if self.types.is_legal(self.op(op)) {
            return None;
        }
        self.set_insertion_point(InsertionPoint::Before(op));
        let operands = self.converted_operands(op);
        self.edit(op).set_operands(op, &operands);
        if let Some(ty) = signature(self.op(op)).map(|ty| self.types.convert(ty)) {
            self.edit(op).set_attribute(op, FUNCTION_TYPE, Some(ty.into()));
        }
        for result in self.op(op).results().ids().into_iter().rev() {
            self.convert_definition(result, InsertionPoint::After(op));
        }
        let blocks: Vec<BlockId> = self.op(op).regions().flat_map(Region::blocks).map(Block::id).collect();
        blocks.into_iter().for_each(|block| self.convert_block_arguments(block));
        Some(())
    }
}

impl<'m> Deref for ConversionRewriter<'m> {
    type Target = Rewriter<'m>;

    fn deref(&self) -> &Rewriter<'m> {
        &self.rewriter
    }
}

impl DerefMut for ConversionRewriter<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.rewriter
    }
}

impl Build for ConversionRewriter<'_> {
    fn module(&self) -> &Module {
        self.rewriter.module()
    }

    fn location(&self) -> Location {
        self.rewriter.location()
    }

    #[track_caller]
    fn create(&mut self, state: &OpState) -> OpId {
        self.rewriter.create(state)
    }

    fn set_location(&mut self, location: Location) {
        self.rewriter.set_location(location);
    }

    fn insertion_point(&self) -> InsertionPoint {
        self.rewriter.insertion_point()
    }

    fn set_insertion_point(&mut self, point: InsertionPoint) {
        self.rewriter.set_insertion_point(point);
    }

    #[track_caller]
    fn enter_new_block(&mut self, region: RegionId, argument_types: &[Type]) -> BlockId {
        self.rewriter.enter_new_block(region, argument_types)
    }
}

impl Edit for ConversionRewriter<'_> {
    fn edit(&mut self, op: OpId) -> &mut Module {
        self.rewriter.edit(op)
    }
}
