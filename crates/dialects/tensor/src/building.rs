//! Shorthand for the transforms, which build many ops.

use crate::affine::index_value;
use mlirs::dialects::affine::{make_composed_folded_apply, make_composed_folded_max, make_composed_folded_min};
use mlirs::dialects::arith;
use mlirs::interfaces::affine::Map;
use mlirs::pass::Rewriter;
use mlirs::support::rewrite::Mixed;
use mlirs::{
    AffineExpr, Attribute, Block, Build, Diagnostic, Float, InsertionPoint, Op, OpId, OpName, OpState, Type, Value,
    ValueId,
};

/// The one result of a new op.
macro_rules! emit {
    ($rewriter:ident, $($op:ident)::+($($argument:expr),*)) => {{
        let op = $($op)::+::build($rewriter, $($argument),*);
        mlirs::Build::result($rewriter, op)
    }};
}
pub(crate) use emit;

pub(crate) trait Shorthand {
    fn ty(&self, value: ValueId) -> Type;

    /// The sizes of a ranked value; none for another.
    fn shape(&self, value: ValueId) -> &'static [i64];

    fn element(&self, value: ValueId) -> Type;

    /// The op that has just been made for `value`.
    fn definition(&self, value: ValueId) -> OpId;

    /// Why a transform does not apply to `op`.
    fn refusal(&self, op: OpId, reason: impl std::fmt::Display) -> Diagnostic;

    /// Makes new ops go before `op`, with its location.
    fn aim(&mut self, op: OpId);

    fn constant(&mut self, value: Attribute) -> ValueId;

    fn index(&mut self, index: impl Into<Mixed>) -> ValueId;

    fn indices(&mut self, indices: &[Mixed]) -> Vec<ValueId>;

    /// A constant 0 of a scalar or vector type, if it has one.
    fn zero(&mut self, ty: Type) -> Option<ValueId>;

    /// An op with one result.
    fn make(&mut self, name: OpName, operands: &[ValueId], ty: Type) -> ValueId;

    /// An op with the name and attributes of `like`.
    fn make_like(&mut self, like: OpId, operands: &[ValueId], result_types: &[Type]) -> OpId;

    /// `expr` of `operands`, which are its dimensions and then its symbols.
    fn affine(&mut self, expr: AffineExpr, operands: &[Mixed]) -> Mixed;

    fn least(&mut self, left: Mixed, right: Mixed) -> Mixed;

    fn greatest(&mut self, left: Mixed, right: Mixed) -> Mixed;

    /// Ends a pattern by replacing `op`, which has one result.
    fn replace_with(&mut self, op: OpId, value: ValueId) -> Option<()>;
}

impl Shorthand for Rewriter<'_> {
    fn ty(&self, value: ValueId) -> Type {
        self.value(value).ty()
    }

    fn shape(&self, value: ValueId) -> &'static [i64] {
        self.ty(value).shape().unwrap_or_default()
    }

    fn element(&self, value: ValueId) -> Type {
        self.ty(value).element_type_or_self()
    }

    fn definition(&self, value: ValueId) -> OpId {
        self.value(value).defining_op().expect("the value is a result").id()
    }

    fn refusal(&self, op: OpId, reason: impl std::fmt::Display) -> Diagnostic {
        self.op(op).error(reason)
    }

    fn aim(&mut self, op: OpId) {
        self.set_location(self.op(op).location());
        self.set_insertion_point(InsertionPoint::Before(op));
    }

    fn constant(&mut self, value: Attribute) -> ValueId {
        emit!(self, arith::ConstantOp(value))
    }

    fn index(&mut self, index: impl Into<Mixed>) -> ValueId {
        index_value(self, index.into())
    }

    fn indices(&mut self, indices: &[Mixed]) -> Vec<ValueId> {
        indices.iter().map(|&index| self.index(index)).collect()
    }

    fn zero(&mut self, ty: Type) -> Option<ValueId> {
        let zero = zero_of(ty.element_type_or_self())?;
        let zero = if ty.is_vector() { Attribute::dense(self.context(), ty, &[zero]).ok()? } else { zero };
        Some(self.constant(zero))
    }

    fn make(&mut self, name: OpName, operands: &[ValueId], ty: Type) -> ValueId {
        let mut state = OpState::new(name, self.location());
        state.operands.extend(operands.iter().copied());
        state.result_types.push(ty);
        let op = self.create(&state);
        self.result(op)
    }

    fn make_like(&mut self, like: OpId, operands: &[ValueId], result_types: &[Type]) -> OpId {
        let mut state = OpState::from_op(self.op(like));
        state.location = self.location();
        state.operands = operands.into();
        state.result_types = result_types.into();
        self.create(&state)
    }

    fn affine(&mut self, expr: AffineExpr, operands: &[Mixed]) -> Mixed {
        let symbols = Map::inferred([expr]).symbols;
        make_composed_folded_apply(self, &Map::new(operands.len() - symbols, symbols, [expr]), operands)
    }

    fn least(&mut self, left: Mixed, right: Mixed) -> Mixed {
        make_composed_folded_min(self, &Map::identity(2), &[left, right])
    }

    fn greatest(&mut self, left: Mixed, right: Mixed) -> Mixed {
        make_composed_folded_max(self, &Map::identity(2), &[left, right])
    }

    fn replace_with(&mut self, op: OpId, value: ValueId) -> Option<()> {
        self.replace_op(op, &[value]);
        Some(())
    }
}

/// The 0 of an integer, index or float type.
pub(crate) fn zero_of(ty: Type) -> Option<Attribute> {
    match ty.float_format() {
        Some(format) => Some(Attribute::float(Float::from_f64(format, 0.0))),
        None => (ty.is_signless_integer() || ty == Type::INDEX).then(|| Attribute::integer(ty, 0)),
    }
}

/// Whether `value` is defined in one of the regions of `op`.
pub(crate) fn is_defined_in(value: Value<'_>, op: Op<'_>) -> bool {
    value.block().and_then(Block::parent).is_some_and(|owner| op.contains(owner))
}

/// The list whose item `i` is `items[order[i]]`.
pub(crate) fn permuted<T: Copy>(items: &[T], order: &[usize]) -> Vec<T> {
    order.iter().map(|&from| items[from]).collect()
}

/// The permutation that undoes `order`.
pub(crate) fn inverse(order: &[usize]) -> Vec<usize> {
    let mut inverse = vec![0; order.len()];
    order.iter().enumerate().for_each(|(to, &from)| inverse[from] = to);
    inverse
}

pub(crate) fn is_permutation(order: &[usize]) -> bool {
    let mut is_seen = vec![false; order.len()];
    order.iter().all(|&at| is_seen.get_mut(at).is_some_and(|flag| !std::mem::replace(flag, true)))
}

pub(crate) fn signed(positions: &[usize]) -> Vec<i64> {
    positions.iter().map(|&position| position as i64).collect()
}

pub(crate) fn statics(numbers: &[i64]) -> Vec<Mixed> {
    numbers.iter().copied().map(Mixed::Static).collect()
}
