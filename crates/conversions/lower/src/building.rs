//! Short forms for making ops and blocks.

use mlirs::dialects::arith;
use mlirs::pass::Rewriter;
use mlirs::{Attribute, BlockId, Build, InsertionPoint, OpId, OpKind, OpName, OpState, RegionId, Type, ValueId};
use smallvec::SmallVec;

pub(crate) type Operands = SmallVec<[ValueId; 4]>;

/// Making ops whose result types are known, and getting their values. Every builder and rewriter has these methods.
pub trait BuildOps: Build {
    /// The type of a value.
    #[inline]
    fn type_of(&self, value: ValueId) -> Type {
        self.module().value(value).ty()
    }

    /// The one result of a new op of kind `name`.
    #[inline(never)]
    fn make_named(
        &mut self,
        name: OpName,
        operands: &[ValueId],
        ty: Type,
        attributes: &[(&str, Attribute)],
    ) -> ValueId {
        let mut state = OpState::new(name, self.location());
        for &operand in operands {
            state.operands.push(operand);
        }
        state.result_types.push(ty);
        for &(name, value) in attributes {
            state.set_attribute(name, value);
        }
        let op = self.create(&state);
        self.result(op)
    }

    /// The one result of a new `T`.
    #[inline]
    fn make<T: OpKind>(&mut self, operands: &[ValueId], ty: Type) -> ValueId {
        self.make_named(T::op_name(), operands, ty, &[])
    }

    /// The result of a new `T`, which has the type of `left`.
    #[inline]
    fn binary<T: OpKind>(&mut self, left: ValueId, right: ValueId) -> ValueId {
        self.make::<T>(&[left, right], self.type_of(left))
    }

    /// An `arith.constant` integer or index.
    fn arith_integer(&mut self, ty: Type, value: i64) -> ValueId {
        self.make_named(arith::ConstantOp::op_name(), &[], ty, &[("value", Attribute::integer(ty, value))])
    }
}

impl<B: Build + ?Sized> BuildOps for B {}

/// Reading ids, and editing control flow.
pub(crate) trait RewriterExt {
    fn operand(&self, op: OpId, index: usize) -> ValueId;

    fn operands(&self, op: OpId) -> Operands;

    fn result_type(&self, op: OpId) -> Type;

    fn arguments(&self, block: BlockId) -> Vec<ValueId>;

    fn region_of(&self, block: BlockId) -> RegionId;

    fn current_block(&self) -> BlockId;

    /// Builds before `op`, with its location.
    fn start_at(&mut self, op: OpId);

    /// Builds at the end of `block`.
    fn enter(&mut self, block: BlockId);

    /// Builds at `point` while `build` runs.
    fn at<R>(&mut self, point: InsertionPoint, build: impl FnOnce(&mut Self) -> R) -> R;

    /// Appends a block to a region of `op`, goes to its end, and gives its arguments.
    fn enter_region(&mut self, op: OpId, index: usize, types: &[Type]) -> Vec<ValueId>;

    fn append_block(&mut self, region: RegionId, types: &[Type]) -> BlockId;

    /// A new block, just before `next`.
    fn block_before(&mut self, next: BlockId, types: &[Type]) -> BlockId;

    /// Splits the block before `op`, goes to the end of the first half, and gives the second, whose arguments are
    /// the values that stand for the results of `op`.
    fn split_at(&mut self, op: OpId) -> BlockId;

    /// Erases a terminator, goes to where it was, and gives its operands.
    fn take_exit(&mut self, exit: OpId) -> Vec<ValueId>;
}

impl RewriterExt for Rewriter<'_> {
    #[inline]
    fn operand(&self, op: OpId, index: usize) -> ValueId {
        self.op(op).operand(index).id()
    }

    #[inline]
    fn operands(&self, op: OpId) -> Operands {
        self.op(op).operands().map(ValueId::from).collect()
    }

    #[inline]
    fn result_type(&self, op: OpId) -> Type {
        self.op(op).result(0).ty()
    }

    fn arguments(&self, block: BlockId) -> Vec<ValueId> {
        self.block(block).arguments().ids()
    }

    fn region_of(&self, block: BlockId) -> RegionId {
        self.block(block).region().expect("the block is in a region").id()
    }

    fn current_block(&self) -> BlockId {
        self.module().block_at(self.insertion_point())
    }

    fn start_at(&mut self, op: OpId) {
        self.set_insertion_point(InsertionPoint::Before(op));
        self.set_location(self.op(op).location());
    }

    fn enter(&mut self, block: BlockId) {
        self.set_insertion_point(InsertionPoint::End(block));
    }

    fn at<R>(&mut self, point: InsertionPoint, build: impl FnOnce(&mut Self) -> R) -> R {
        let before = self.insertion_point();
        self.set_insertion_point(point);
        let result = build(self);
        self.set_insertion_point(before);
        result
    }

    fn enter_region(&mut self, op: OpId, index: usize, types: &[Type]) -> Vec<ValueId> {
        let block = self.enter_new_block(self.op(op).region(index).id(), types);
        self.arguments(block)
    }

    fn append_block(&mut self, region: RegionId, types: &[Type]) -> BlockId {
        self.at(self.insertion_point(), |rewriter| rewriter.enter_new_block(region, types))
    }

    fn block_before(&mut self, next: BlockId, types: &[Type]) -> BlockId {
        let region = self.region_of(next);
        let block = self.append_block(region, types);
        self.move_block(block, region, Some(next));
        block
    }

    fn split_at(&mut self, op: OpId) -> BlockId {
        let point = InsertionPoint::Before(op);
        self.enter(self.module().block_at(point));
        let rest = self.split_block(point);
        for result in self.op(op).results().ids() {
            let argument = self.add_argument(rest, self.type_of(result), self.location());
            self.replace_all_uses(result, argument);
        }
        rest
    }

    fn take_exit(&mut self, exit: OpId) -> Vec<ValueId> {
        let values = self.op(exit).operands().ids();
        self.enter(self.module().block_at(InsertionPoint::Before(exit)));
        self.erase_op(exit);
        values
    }
}
