//! Matching and rewriting steps that the folds and patterns of several dialects share.

use mlirs::pass::{
    Folded, GreedyOptions, GreedyOutcome, PassContext, Patterns, RegionSimplification, Rewriter,
    apply_patterns_greedily,
};
use mlirs::{Attribute, Build, DYNAMIC, DenseArray, Op, OpId, OpState, OpView, Type, Value, ValueId, Values};
use smallvec::SmallVec;

use super::numbers::index_of;

/// Implements `Fold` for each op by a function of the untyped op and its constant operands.
#[macro_export]
macro_rules! folders {
    ($($view:ident => $fold:expr,)*) => {$(
        impl $crate::__engine::pass::Fold for $view<'_> {
            fn fold(self, constants: &[Option<$crate::__engine::Attribute>]) -> Option<$crate::__engine::pass::Folded> {
                let fold: fn($crate::__engine::Op<'_>, &[Option<$crate::__engine::Attribute>]) -> Option<$crate::__engine::pass::Folded> = $fold;
                fold(*self, constants)
            }
        }
    )*};
}

/// Implements `Canonicalize` for each op by its patterns, in the order in which they are tried.
#[macro_export]
macro_rules! canonicalizers {
    ($($view:ident => [$($pattern:expr),* $(,)?],)*) => {$(
        impl $crate::__engine::pass::Canonicalize for $view<'_> {
            fn patterns(patterns: &mut $crate::__engine::pass::Patterns) {
                $(patterns.add($pattern);)*
            }
        }
    )*};
}

pub use {canonicalizers, folders};

/// The op that defines `value`, if it is a `T`.
#[inline]
pub fn defined_by<'a, T: OpView<'a>>(value: Value<'a>) -> Option<T> {
    value.defining_op()?.downcast()
}

/// The op that defines `value`, if it is of the same kind as `like`.
#[inline]
pub fn defined_like<'a>(value: Value<'a>, like: Op<'_>) -> Option<Op<'a>> {
    value.defining_op().filter(|op| op.name() == like.name())
}

/// The first two operands.
#[inline]
pub fn sides(op: Op<'_>) -> (Value<'_>, Value<'_>) {
    (op.operand(0), op.operand(1))
}

/// If `value` is one of the first two operands of `op`, the other.
#[inline]
pub fn other_side<'a>(op: Op<'a>, value: Value<'a>) -> Option<Value<'a>> {
    let (lhs, rhs) = sides(op);
    if rhs == value { Some(lhs) } else { (lhs == value).then_some(rhs) }
}

/// The fold that makes `value` an operand of `op`, unless it is already, as in a cycle of a graph region.
pub fn with_operand(op: Op<'_>, index: usize, value: Value<'_>) -> Option<Folded> {
    let id = value.id();
    (op.operand(index).id() != id).then(|| Folded::in_place(move |module, op| module.set_operand(op, index, id)))
}

/// Ends a pattern by replacing `op` with `new`.
pub fn replace(rewriter: &mut Rewriter<'_>, op: OpId, new: OpId) -> Option<()> {
    rewriter.replace_op_with(op, new);
    Some(())
}

/// Makes an op like `op`, with its attributes, but with other operands and result types. It takes the regions' content.
pub fn remake(rewriter: &mut Rewriter<'_>, op: OpId, operands: &[ValueId], result_types: &[Type]) -> OpId {
    let mut state = OpState::from_op(rewriter.op(op));
    state.operands = operands.into();
    state.result_types = result_types.into();
    let new = rewriter.create(&state);
    take_regions(rewriter, op, new);
    new
}

/// Moves the content of each region of `from` to the same region of `to`.
pub fn take_regions(rewriter: &mut Rewriter<'_>, from: OpId, to: OpId) {
    for index in 0..rewriter.op(from).region_count() {
        rewriter.move_blocks(rewriter.op(from).region(index).id(), rewriter.op(to).region(index).id());
    }
}

/// Operands, each as its op and position.
pub type Operands = SmallVec<[(OpId, usize); 4]>;

/// The uses of `value` by the ops of `scope`, which are those that `is_in_scope` accepts.
///
/// It reads the shorter of the two lists, so that neither a popular value nor a large scope makes callers quadratic.
pub fn uses_within<'a, Scope: Iterator<Item = Op<'a>>>(
    value: Value<'a>,
    scope: impl Fn() -> Scope,
    is_in_scope: impl Fn(Op<'a>) -> bool,
) -> Operands {
    let mut uses = value.uses();
    if scope().any(|_| uses.next().is_none()) {
        let uses = value.uses().filter(|operand| is_in_scope(operand.user()));
        return uses.map(|operand| (operand.user().id(), operand.index())).collect();
    }
    let uses_by = |op: Op<'a>| {
        op.operands().enumerate().filter(move |&(_, operand)| operand == value).map(move |(at, _)| (op.id(), at))
    };
    scope().flat_map(uses_by).collect()
}

/// An index that an op holds either as a number or as an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mixed {
    /// A number.
    Static(i64),
    /// An operand.
    Dynamic(ValueId),
}

impl From<i64> for Mixed {
    fn from(number: i64) -> Self {
        Self::Static(number)
    }
}

impl From<ValueId> for Mixed {
    fn from(value: ValueId) -> Self {
        Self::Dynamic(value)
    }
}

impl Mixed {
    /// The number, if a constant op gives `value`, and else the value.
    pub fn of(value: Value<'_>) -> Self {
        index_of(value).filter(|&number| number != DYNAMIC).map_or(Self::Dynamic(value.id()), Self::Static)
    }

    /// Whether the two are one value, or equal constants.
    pub fn is_same_as(self, other: Self, near: Op<'_>) -> bool {
        self == other || self.constant(near).is_some_and(|number| other.constant(near) == Some(number))
    }

    /// Joins a list of numbers with the operands for which it has markers.
    pub fn list(numbers: DenseArray<'_>, operands: Values<'_>) -> Vec<Self> {
        Self::joined(numbers.integers(), operands)
    }

    /// As [`list`](Self::list), for any numbers.
    pub fn joined(numbers: impl IntoIterator<Item = i64>, mut operands: Values<'_>) -> Vec<Self> {
        let entry = |number: i64| match (number == DYNAMIC).then(|| operands.next()).flatten() {
            Some(operand) => Self::Dynamic(operand.id()),
            None => Self::Static(number),
        };
        numbers.into_iter().map(entry).collect()
    }

    /// The numbers of a list, with a marker for each operand.
    pub fn numbers(list: &[Self]) -> Vec<i64> {
        list.iter().map(|&entry| if let Self::Static(number) = entry { number } else { DYNAMIC }).collect()
    }

    /// The operands of a list.
    pub fn operands(list: &[Self]) -> Vec<ValueId> {
        list.iter().filter_map(|&entry| if let Self::Dynamic(value) = entry { Some(value) } else { None }).collect()
    }

    /// The number, if it is static or a constant op gives it.
    pub fn constant(self, near: Op<'_>) -> Option<i64> {
        match self {
            Self::Static(number) => Some(number),
            Self::Dynamic(value) => index_of(near.module().value(value)).filter(|&number| number != DYNAMIC),
        }
    }

    /// Makes each constant operand that `accepts` allows a number. Returns whether there was one.
    pub fn settle(list: &mut [Self], near: Op<'_>, accepts: fn(i64) -> bool) -> bool {
        let mut has_changed = false;
        for entry in list.iter_mut().filter(|entry| matches!(entry, Self::Dynamic(_))) {
            if let Some(number) = entry.constant(near).filter(|&number| accepts(number)) {
                *entry = Self::Static(number);
                has_changed = true;
            }
        }
        has_changed
    }
}

/// What a dialect [provides](mlirs::Extension::provides) for others that need a plain branch and cannot depend on it.
pub struct UnconditionalBranch(pub fn() -> mlirs::OpName);

/// Applies `patterns` as MLIR's passes do by default: from the bottom unless `top_down`, and merging blocks.
pub fn apply_in_pass(cx: &mut PassContext<'_>, patterns: &Patterns, top_down: bool) -> GreedyOutcome {
    let mut options = GreedyOptions::default();
    options.top_down = top_down;
    options.region_simplification = RegionSimplification::Aggressive;
    let (module, root) = cx.edit();
    apply_patterns_greedily(module, root, patterns, &options)
}

/// The inputs and results in a function's `function_type`. Both are empty if that is no builtin function type.
pub fn signature(function: Op<'_>) -> (&'static [Type], &'static [Type]) {
    function.attribute("function_type").and_then(Attribute::as_type).and_then(Type::as_function).unwrap_or_default()
}
