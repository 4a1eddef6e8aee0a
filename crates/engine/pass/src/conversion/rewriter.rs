//! A rewriter that bridges old and new types with casts.

use std::any::Any;
use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

use hashbrown::HashMap;
use mlirs_ir::{
    BlockId, Build, Diagnostic, Edit, InsertionPoint, Location, Module, Op, OpId, OpName, OpState, RegionId, Type,
    Value, ValueId,
};
use smallvec::SmallVec;

use super::symbols::Symbols;
use super::{Failure, PatternResult, TypeConverter};
use crate::{Rewriter, builtin};

/// Casts in unreachable blocks or in a graph region may form a cycle.
const MAX_CAST_CHAIN: usize = 16;

/// What the rewriters of one driver share.
#[derive(Debug)]
pub(super) struct State {
    pub(super) cast: OpName,
    /// What each type becomes if that is one type. Unlike the converter's own table, this takes no lock.
    one_to_one: RefCell<HashMap<Type, Option<Type>>>,
    pub(super) symbols: Symbols,
    pub(super) caches: Vec<Box<dyn Any + Send>>,
}

impl State {
    pub(super) fn new() -> Self {
        let cast = mlirs_ir::builtin::conversion_cast_name();
        Self { cast, one_to_one: RefCell::default(), symbols: Symbols::default(), caches: Vec::new() }
    }
}

/// The [`Rewriter`] of a conversion pattern. Where a value's type is not the one that is needed, it puts in a
/// `builtin.unrealized_conversion_cast`; those that cancel out are erased when the conversion ends.
#[derive(Debug)]
pub struct ConversionRewriter<'m> {
    pub(super) rewriter: Rewriter<'m>,
    pub(super) types: &'m TypeConverter,
    pub(super) state: &'m mut State,
}

fn mismatch(error: Diagnostic) -> Failure {
    Failure::mismatch(error.message().to_owned())
}

impl<'m> ConversionRewriter<'m> {
    /// The type converter.
    pub fn types(&self) -> &'m TypeConverter {
        self.types
    }

    #[inline]
    fn one_to_one(&self, ty: Type) -> Option<Type> {
        *self.state.one_to_one.borrow_mut().entry(ty).or_insert_with(|| self.types.try_convert(ty).ok())
    }

    /// As [`TypeConverter::convert`], and quicker. A pattern is tried only if the types of its op's operands and
    /// results can be converted.
    pub fn converted_type(&self, ty: Type) -> Type {
        self.one_to_one(ty).unwrap_or(ty)
    }

    /// The one type that `ty` becomes, or else the reason why the pattern does not apply.
    pub fn try_converted_type(&self, ty: Type) -> PatternResult<Type> {
        self.one_to_one(ty).map_or_else(|| self.types.try_convert(ty).map_err(mismatch), Ok)
    }

    /// The types that `ty` becomes, or else the reason why the pattern does not apply.
    pub fn expanded_type(&self, ty: Type) -> PatternResult<Vec<Type>> {
        self.types.expand(ty).map_err(mismatch)
    }

    /// As [`expanded_type`](Self::expanded_type), where a type that cannot be converted stays.
    pub(super) fn expansion(&self, ty: Type) -> Vec<Type> {
        self.types.expand(ty).unwrap_or_else(|_| vec![ty])
    }

    pub(super) fn check_types(&self, op: OpId) -> PatternResult {
        let op = self.op(op);
        for ty in op.operands().types().chain(op.results().types()) {
            if self.one_to_one(ty).is_none() {
                self.expanded_type(ty)?;
            }
        }
        Ok(())
    }

    /// A `T` that lasts for one sweep, in which patterns keep what they have found out.
    pub fn cache<T: Any + Default + Send>(&mut self) -> &mut T {
        let caches = &mut self.state.caches;
        let position = caches.iter().position(|cache| cache.is::<T>()).unwrap_or_else(|| {
            caches.push(Box::new(T::default()));
            caches.len() - 1
        });
        caches[position].downcast_mut().expect("it was found by its type")
    }

    /// Whether `op` is a `builtin.unrealized_conversion_cast`.
    pub fn is_cast(op: Op<'_>) -> bool {
        builtin::is_cast(op)
    }

    /// The cast whose one result is `value`.
    #[inline]
    fn defining_cast<'a>(&self, value: Value<'a>) -> Option<Op<'a>> {
        value.defining_op().filter(|op| op.name() == self.state.cast && op.results().len() == 1)
    }

    fn create_cast(&mut self, values: &[ValueId], types: &[Type]) -> OpId {
        let mut state = OpState::new(self.state.cast, self.location());
        state.operands.extend_from_slice(values);
        state.result_types.extend_from_slice(types);
        self.create(&state)
    }

    /// `value` as a `ty`, at the insertion point.
    pub fn cast(&mut self, value: ValueId, ty: Type) -> ValueId {
        let mut source = self.value(value);
        for _ in 0..MAX_CAST_CHAIN {
            if source.ty() == ty {
                return source.id();
            }
            match self.defining_cast(source) {
                Some(cast) if cast.operands().len() == 1 => source = cast.operand(0),
                _ => break,
            }
        }
        let cast = self.create_cast(&[value], &[ty]);
        self.result(cast)
    }

    /// Any number of values as one `ty`, at the insertion point.
    pub fn cast_from_parts(&mut self, parts: &[ValueId], ty: Type) -> ValueId {
        if let &[value] = parts {
            return self.cast(value, ty);
        }
        let cast = self.create_cast(parts, &[ty]);
        self.result(cast)
    }

    /// `value` with its converted type, at the insertion point.
    pub fn converted(&mut self, value: ValueId) -> ValueId {
        self.cast(value, self.converted_type(self.value(value).ty()))
    }

    /// `value` as one value for each type that its type becomes, at the insertion point.
    pub fn expanded(&mut self, value: ValueId) -> Vec<ValueId> {
        let types = self.expansion(self.value(value).ty());
        let parts = self.defining_cast(self.value(value)).map(Op::operands);
        match (&types[..], parts) {
            ([], _) => Vec::new(),
            (&[ty], _) => vec![self.cast(value, ty)],
            (_, Some(parts)) if parts.types().eq(types.iter().copied()) => parts.ids(),
            _ => {
                let cast = self.create_cast(&[value], &types);
                self.op(cast).results().ids()
            }
        }
    }

    /// The operands of `op`, each [expanded](Self::expanded), in one list.
    pub fn converted_operands(&mut self, op: OpId) -> Vec<ValueId> {
        let count = self.op(op).operands().len();
        let mut converted = Vec::with_capacity(count);
        for index in 0..count {
            let operand = self.op(op).operand(index);
            match self.one_to_one(operand.ty()) {
                Some(ty) => converted.push(self.cast(operand.id(), ty)),
                None => converted.extend(self.expanded(operand.id())),
            }
        }
        converted
    }

    /// Replaces the results of `op` with values of any types, which are there at the insertion point, and erases it.
    #[track_caller]
    pub fn replace_op(&mut self, op: OpId, values: &[ValueId]) {
        assert!(self.op(op).results().len() == values.len(), "an op needs one replacement for each result");
        let mut values = SmallVec::<[ValueId; 4]>::from_slice(values);
        for (index, value) in values.iter_mut().enumerate() {
            let result = self.op(op).result(index);
            if result.is_used() {
                *value = self.cast(*value, result.ty());
            }
        }
        self.rewriter.replace_op(op, &values);
    }

    /// Replaces the results of `op` with those of `new`, whatever their types, and erases it.
    #[track_caller]
    pub fn replace_op_with(&mut self, op: OpId, new: OpId) {
        let values: SmallVec<[ValueId; 4]> = self.op(new).results().map(ValueId::from).collect();
        self.replace_op(op, &values);
    }

    /// Replaces each result of `op` with as many of `parts` as its type becomes types, and erases it.
    #[track_caller]
    pub fn replace_op_with_parts(&mut self, op: OpId, parts: &[ValueId]) {
        let types: Vec<Type> = self.op(op).results().types().collect();
        let values = self.join(parts, &types);
        self.rewriter.replace_op(op, &values);
    }

    /// A value of each of `types`, from the parts that they expand to.
    #[track_caller]
    fn join(&mut self, mut parts: &[ValueId], types: &[Type]) -> Vec<ValueId> {
        let counts: Vec<usize> = types.iter().map(|&ty| self.expansion(ty).len()).collect();
        let needed: usize = counts.iter().sum();
        assert!(needed == parts.len(), "the converted types need {needed} values, not {}", parts.len());
        let mut values = Vec::with_capacity(types.len());
        for (&ty, count) in types.iter().zip(counts) {
            let (own, rest) = parts.split_at(count);
            values.push(self.cast_from_parts(own, ty));
            parts = rest;
        }
        values
    }

    /// Gives a result or a block argument another type. Its users still see the old one, through a cast.
    #[track_caller]
    pub fn retype(&mut self, value: ValueId, ty: Type) {
        let view = self.value(value);
        let old = view.ty();
        if old == ty {
            return;
        }
        let after_definition = match view.defining_op() {
            Some(op) => InsertionPoint::After(op.id()),
            None => InsertionPoint::Start(view.block().expect("an argument has a block").id()),
        };
        let point = self.insertion_point();
        self.set_type(value, ty);
        self.set_insertion_point(after_definition);
        let cast = self.create_cast(&[value], &[old]);
        let as_before = self.result(cast);
        self.replace_all_uses(value, as_before);
        self.set_operand(cast, 0, value);
        self.set_insertion_point(point);
    }

    /// Gives a block a new signature. At the start of the block, `rebuild` makes from the new arguments a value, of any
    /// type, to stand for each old one. Branches to the block are left to their own patterns.
    #[track_caller]
    pub fn replace_block_arguments(
        &mut self,
        block: BlockId,
        signature: &[(Type, Location)],
        rebuild: impl FnOnce(&mut Self, &[ValueId]) -> Vec<ValueId>,
    ) {
        let old = self.block(block).arguments().ids();
        let new: Vec<ValueId> =
            signature.iter().map(|&(ty, location)| self.add_argument(block, ty, location)).collect();
        let point = self.insertion_point();
        self.set_insertion_point(InsertionPoint::Start(block));
        let values = rebuild(self, &new);
        assert!(values.len() == old.len(), "a block needs one replacement for each argument");
        for (&argument, value) in old.iter().zip(values) {
            let value = self.cast(value, self.value(argument).ty());
            self.replace_all_uses(argument, value);
        }
        self.retain_arguments(block, |index| index >= old.len());
        self.set_insertion_point(point);
    }

    /// Converts the types of a block's arguments, each to any number. Branches to it are left to their own patterns.
    pub fn convert_block_arguments(&mut self, block: BlockId) {
        let arguments = self.block(block).arguments();
        let types: Vec<Type> = arguments.types().collect();
        if types.iter().all(|&ty| self.one_to_one(ty).is_some()) {
            for (argument, ty) in arguments.ids().into_iter().zip(types).rev() {
                self.retype(argument, self.converted_type(ty));
            }
            return;
        }
        let parts = |argument: Value<'_>| {
            let location = argument.location();
            self.expansion(argument.ty()).into_iter().map(move |ty| (ty, location))
        };
        let signature: Vec<(Type, Location)> = arguments.flat_map(parts).collect();
        self.replace_block_arguments(block, &signature, |rewriter, parts| rewriter.join(parts, &types));
    }
}

impl<'m> Deref for ConversionRewriter<'m> {
    type Target = Rewriter<'m>;

    #[inline]
    fn deref(&self) -> &Rewriter<'m> {
        &self.rewriter
    }
}

impl DerefMut for ConversionRewriter<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.rewriter
    }
}

impl Build for ConversionRewriter<'_> {
    #[inline]
    fn module(&self) -> &Module {
        self.rewriter.module()
    }

    #[inline]
    fn location(&self) -> Location {
        self.rewriter.location()
    }

    #[inline]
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
    #[inline]
    fn edit(&mut self, op: OpId) -> &mut Module {
        self.rewriter.edit(op)
    }
}
