//! Making ops, and bridging lowered and unlowered values with casts.

use std::cell::RefCell;

use crate::dialects::{arith, async_, cf, complex, func, index, llvm, math, memref, scf, ub};
use hashbrown::HashMap;
use mlirs_ir::{
    Attribute, BlockId, Build, InsertionPoint, Location, Module, Op, OpId, OpName, OpState, OpView, RegionId, Result,
    SymbolTable, Type, ValueId,
};
use smallvec::SmallVec;

use crate::types;

const CAST: &str = "builtin.unrealized_conversion_cast";

pub(crate) type Operands = SmallVec<[ValueId; 4]>;

pub(crate) fn is_cast(op: Op<'_>) -> bool {
    op.name().as_str() == CAST
}

/// An op that this crate names in its own source.
pub(crate) fn op_name(name: &str) -> OpName {
    let (namespace, short) = name.split_once('.').expect("an op's name starts with its dialect");
    let dialect = match namespace {
        "arith" => &arith::DIALECT,
        "async" => &async_::DIALECT,
        "cf" => &cf::DIALECT,
        "complex" => &complex::DIALECT,
        "func" => &func::DIALECT,
        "index" => &index::DIALECT,
        "llvm" => &llvm::DIALECT,
        "math" => &math::DIALECT,
        "memref" => &memref::DIALECT,
        "scf" => &scf::DIALECT,
        "ub" => &ub::DIALECT,
        _ => unreachable!("'{name}' is of no dialect that is lowered"),
    };
    dialect.get().op(short).unwrap_or_else(|| unreachable!("'{name}' is not declared"))
}

/// A builder for one run of a pass.
pub(crate) struct Emitter<'m> {
    pub(crate) module: &'m mut Module,
    pub(crate) point: InsertionPoint,
    pub(crate) location: Location,
    /// The ops made since this was last emptied.
    pub(crate) made: Vec<OpId>,
    /// Symbol tables by their op, each read once.
    pub(crate) tables: HashMap<OpId, SymbolTable>,
    casts: Vec<OpId>,
    pub(crate) caches: Caches,
}

/// What an emitter has looked up. It holds for any module of the same context.
#[derive(Default)]
pub(crate) struct Caches {
    /// By the address and length of the name, which are quicker to hash than its text.
    names: HashMap<(usize, usize), OpName>,
    types: RefCell<HashMap<Type, Option<Type>>>,
}

/// Runs `work` on each of some isolated ops, side by side. Each is then the root of a module, so `work` has no symbols.
pub(crate) fn each_apart(
    module: &mut Module,
    ops: &[OpId],
    work: impl Fn(&mut Emitter<'_>, OpId) -> Result + Sync,
) -> Result {
    let run = |caches: &mut Caches, module: &mut Module, root: OpId| {
        let mut e = Emitter { caches: std::mem::take(caches), ..Emitter::new(module, root) };
        let outcome = work(&mut e, root);
        *caches = e.caches;
        outcome
    };
    mlirs_pass::map_isolated(module, ops, Caches::default, run).into_iter().collect()
}

/// Divides the ops directly inside `root` into those that [`each_apart`] can take, and the rest.
pub(crate) fn children(root: Op<'_>) -> (Vec<OpId>, Vec<OpId>) {
    let (mut apart, mut rest) = (Vec::new(), Vec::new());
    for op in root.regions().flat_map(|region| region.ops()) {
        let is_closed = op.flags().is_isolated && op.operands().is_empty() && op.results().is_empty();
        if is_closed { &mut apart } else { &mut rest }.push(op.id());
    }
    (apart, rest)
}

impl mlirs_ir::Edit for Emitter<'_> {
    fn edit(&mut self, _op: OpId) -> &mut Module {
        self.module
    }
}

impl Build for Emitter<'_> {
    fn module(&self) -> &Module {
        self.module
    }

    fn location(&self) -> Location {
        self.location
    }

    fn create(&mut self, state: &OpState) -> OpId {
        let op = self.module.create_op(self.point, state);
        self.point = self.point.following(op);
        self.made.push(op);
        op
    }

    fn set_location(&mut self, location: Location) {
        self.location = location;
    }

    fn insertion_point(&self) -> InsertionPoint {
        self.point
    }

    fn set_insertion_point(&mut self, point: InsertionPoint) {
        self.point = point;
    }

    #[track_caller]
    fn enter_new_block(&mut self, region: RegionId, argument_types: &[Type]) -> BlockId {
        let arguments: Vec<_> = argument_types.iter().map(|&ty| (ty, self.location)).collect();
        let block = self.module.append_block(region, &arguments);
        self.point = InsertionPoint::End(block);
        block
    }
}

impl<'m> Emitter<'m> {
    pub(crate) fn new(module: &'m mut Module, root: OpId) -> Self {
        Self {
            module,
            point: InsertionPoint::Before(root),
            location: Location::UNKNOWN,
            made: Vec::new(),
            tables: HashMap::new(),
            casts: Vec::new(),
            caches: Caches::default(),
        }
    }

    /// Builds before `op`, with its location.
    pub(crate) fn start_at(&mut self, op: OpId) {
        (self.point, self.location) = (InsertionPoint::Before(op), self.op(op).location());
    }

    pub(crate) fn enter(&mut self, block: BlockId) {
        self.point = InsertionPoint::End(block);
    }

    pub(crate) fn op(&self, op: OpId) -> Op<'_> {
        self.module.op(op)
    }

    pub(crate) fn view<'a, T: OpView<'a>>(&'a self, op: OpId) -> T {
        self.op(op).downcast().expect("a rule is given its own kind of op")
    }

    pub(crate) fn ty(&self, value: ValueId) -> Type {
        self.module.value(value).ty()
    }

    pub(crate) fn operand(&self, op: OpId, index: usize) -> ValueId {
        self.op(op).operand(index).id()
    }

    pub(crate) fn operands(&self, op: OpId) -> Operands {
        self.op(op).operands().map(ValueId::from).collect()
    }

    pub(crate) fn result_type(&self, op: OpId) -> Type {
        self.op(op).result(0).ty()
    }

    pub(crate) fn arguments(&self, block: BlockId) -> Vec<ValueId> {
        self.module.block(block).arguments().ids()
    }

    pub(crate) fn state(&mut self, name: &'static str, operands: &[ValueId], results: &[Type]) -> OpState {
        let find = || self.module.context().op_name(name).unwrap_or_else(|| op_name(name));
        let mut state = OpState::new(
            *self.caches.names.entry((name.as_ptr().addr(), name.len())).or_insert_with(find),
            self.location,
        );
        operands.iter().for_each(|&operand| state.operands.push(operand));
        results.iter().for_each(|&ty| state.result_types.push(ty));
        state
    }

    pub(crate) fn emit(&mut self, name: &'static str, operands: &[ValueId], results: &[Type]) -> OpId {
        let state = self.state(name, operands, results);
        self.create(&state)
    }

    /// Makes an op with one result.
    pub(crate) fn value(&mut self, name: &'static str, operands: &[ValueId], ty: Type) -> ValueId {
        self.value_with(name, operands, ty, &[])
    }

    pub(crate) fn value_with(
        &mut self,
        name: &'static str,
        operands: &[ValueId],
        ty: Type,
        attributes: &[(&str, Attribute)],
    ) -> ValueId {
        let mut state = self.state(name, operands, &[ty]);
        attributes.iter().for_each(|&(name, value)| state.set_attribute(name, value));
        let op = self.create(&state);
        self.result(op)
    }

    pub(crate) fn binary(&mut self, name: &'static str, left: ValueId, right: ValueId) -> ValueId {
        self.value(name, &[left, right], self.ty(left))
    }

    /// An `arith.constant`.
    pub(crate) fn arith_integer(&mut self, ty: Type, value: i64) -> ValueId {
        self.value_with("arith.constant", &[], ty, &[("value", Attribute::integer(ty, value))])
    }

    /// An `llvm.mlir.constant`.
    pub(crate) fn constant(&mut self, ty: Type, value: Attribute) -> ValueId {
        let op = llvm::ConstantOp::build(self, ty, value);
        self.result(op)
    }

    pub(crate) fn integer(&mut self, ty: Type, value: i64) -> ValueId {
        self.constant(ty, Attribute::integer(ty, value))
    }

    pub(crate) fn extract(&mut self, container: ValueId, position: &[i64], ty: Type) -> ValueId {
        let op = llvm::ExtractValueOp::build(self, ty, container, position);
        self.result(op)
    }

    pub(crate) fn insert(&mut self, container: ValueId, position: &[i64], value: ValueId) -> ValueId {
        let op = llvm::InsertValueOp::build(self, container, value, position);
        self.result(op)
    }

    /// A struct of type `ty`.
    pub(crate) fn pack(&mut self, ty: Type, fields: &[ValueId]) -> ValueId {
        let empty = self.value("llvm.mlir.poison", &[], ty);
        (0..).zip(fields).fold(empty, |packed, (index, &field)| self.insert(packed, &[index], field))
    }

    /// The address `count` elements after `base`.
    pub(crate) fn advance(&mut self, base: ValueId, element: Type, count: ValueId) -> ValueId {
        const DYNAMIC_INDEX: i32 = i32::MIN;
        let ty = self.ty(base);
        let op = llvm::GEPOp::build(self, ty, base, &[count], &[DYNAMIC_INDEX], element);
        self.result(op)
    }

    pub(crate) fn advance_by(&mut self, base: ValueId, element: Type, count: i32) -> ValueId {
        let ty = self.ty(base);
        let op = llvm::GEPOp::build(self, ty, base, &[], &[count], element);
        self.result(op)
    }

    /// The size of a type in bytes, which the target decides.
    pub(crate) fn size_of(&mut self, ty: Type) -> ValueId {
        let null = self.value("llvm.mlir.zero", &[], types::pointer());
        let end = self.advance_by(null, ty, 1);
        self.value("llvm.ptrtoint", &[end], Type::I64)
    }

    pub(crate) fn alloca(&mut self, element: Type, count: ValueId) -> ValueId {
        let op = llvm::AllocaOp::build(self, types::pointer(), count, element);
        self.result(op)
    }

    /// Puts a value on the stack, and gives its address.
    pub(crate) fn spill(&mut self, value: ValueId) -> ValueId {
        let one = self.integer(Type::I64, 1);
        let slot = self.alloca(self.ty(value), one);
        self.emit("llvm.store", &[value, slot], &[]);
        slot
    }

    /// A new block, just before `next`.
    pub(crate) fn block_before(&mut self, next: BlockId, types: &[Type]) -> BlockId {
        let region = self.region_of(next);
        let block = self.append_block(region, types);
        self.module.move_block(block, region, Some(next));
        block
    }

    pub(crate) fn append_block(&mut self, region: RegionId, types: &[Type]) -> BlockId {
        let arguments: Vec<_> = types.iter().map(|&ty| (ty, self.location)).collect();
        self.module.append_block(region, &arguments)
    }

    pub(crate) fn region_of(&self, block: BlockId) -> RegionId {
        self.module.block(block).region().expect("the block is in a region").id()
    }

    /// Splits the block before `op`, goes to the end of the first half, and gives the second, whose arguments are
    /// the values that stand for the results of `op`.
    pub(crate) fn split_at(&mut self, op: OpId) -> BlockId {
        let point = InsertionPoint::Before(op);
        self.enter(self.module.block_at(point));
        let rest = self.module.split_block(point);
        for result in self.op(op).results().ids() {
            let argument = self.module.add_argument(rest, self.ty(result), self.location);
            self.module.replace_all_uses(result, argument);
        }
        rest
    }

    pub(crate) fn try_convert(&self, ty: Type) -> Option<Type> {
        *self.caches.types.borrow_mut().entry(ty).or_insert_with(|| types::convert(self.module.context(), ty))
    }

    /// The lowered form of a type that is known to have one.
    pub(crate) fn convert(&self, ty: Type) -> Type {
        self.try_convert(ty).expect("a rule runs only on types that can be lowered")
    }

    /// `value` as a `ty`.
    pub(crate) fn cast(&mut self, value: ValueId, ty: Type) -> ValueId {
        self.origin(value, ty).unwrap_or_else(|| {
            let cast = self.emit(CAST, &[value], &[ty]);
            self.casts.push(cast);
            self.result(cast)
        })
    }

    /// The value of type `ty` that `value` is, or was cast from.
    fn origin(&self, value: ValueId, ty: Type) -> Option<ValueId> {
        /// Casts in unreachable blocks may form a cycle.
        const MAX_CHAIN: usize = 16;
        let chain = std::iter::successors(Some(self.module.value(value)), |value| {
            let cast = value.defining_op().filter(|&op| is_cast(op) && op.results().len() == 1)?;
            cast.operands().first().filter(|_| cast.operands().len() == 1)
        });
        chain.take(MAX_CHAIN).find(|value| value.ty() == ty).map(ValueId::from)
    }

    pub(crate) fn lowered(&mut self, value: ValueId) -> ValueId {
        self.cast(value, self.convert(self.ty(value)))
    }

    pub(crate) fn lowered_operands(&mut self, op: OpId) -> Operands {
        self.operands(op).into_iter().map(|operand| self.lowered(operand)).collect()
    }

    /// Replaces `op`, and casts each value to the type of the result that it stands for.
    pub(crate) fn replace(&mut self, op: OpId, values: &[ValueId]) {
        for (index, &value) in values.iter().enumerate() {
            let result = self.op(op).result(index);
            if result.is_used() {
                let (result, ty) = (result.id(), result.ty());
                let value = self.cast(value, ty);
                self.module.replace_all_uses(result, value);
            }
        }
        self.module.erase_op(op);
    }

    pub(crate) fn replace_with(&mut self, op: OpId, new: OpId) {
        let results: Operands = self.op(new).results().map(ValueId::from).collect();
        self.replace(op, &results);
    }

    /// Bypasses the casts that cancel out, among `casts` and those made here, and erases those that are then unused.
    pub(crate) fn remove_needless_casts(&mut self, mut casts: Vec<OpId>) {
        casts.append(&mut self.casts);
        casts.retain(|&cast| self.module.get_op(cast).is_some_and(|cast| cast.results().len() == 1));
        for &cast in &casts {
            let (op, result) = (self.op(cast), self.result(cast));
            let input = op.operands().first().filter(|_| op.operands().len() == 1);
            if let Some(origin) = input.and_then(|it| self.origin(it.id(), self.ty(result))).filter(|&it| it != result)
            {
                self.module.replace_all_uses(result, origin);
            }
        }
        while let Some(cast) = casts.pop() {
            let Some(op) = self.module.get_op(cast).filter(|op| !op.is_used()) else { continue };
            casts.extend(op.operands().filter_map(|it| it.defining_op()).filter(|&it| is_cast(it)).map(OpId::from));
            self.module.erase_op(cast);
        }
    }
}
