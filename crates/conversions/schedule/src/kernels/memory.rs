//! Where the elements of a buffer are.

use mlirs::Build;
use mlirs::dialects::memref::{self, StridedLayout};
use mlirs::dialects::{arith, func};
use mlirs::lower::BuildOps;
use mlirs::pass::Rewriter;
use mlirs::{DYNAMIC, Name, Op, OpState, Type, Value, ValueId};

use super::nest::byte_size;

/// A longer chain of views is not followed to its end.
const MAX_VIEWS: usize = 64;

/// Whether the only result of `op` is memory of its first operand.
pub(crate) fn is_view(op: Op<'_>) -> bool {
    keeps_base(op) || op.is::<memref::ViewOp>()
}

/// Whether `op` is a view whose offset counts from the same address as its source's.
fn keeps_base(op: Op<'_>) -> bool {
    op.is::<memref::SubViewOp>()
        || op.is::<memref::ExpandShapeOp>()
        || op.is::<memref::CollapseShapeOp>()
        || op.is::<memref::CastOp>()
        || op.is::<memref::ReinterpretCastOp>()
        || op.is::<memref::TransposeOp>()
        || op.is::<memref::AssumeAlignmentOp>()
}

fn source_through(buffer: Value<'_>, is_passed: fn(Op<'_>) -> bool) -> Value<'_> {
    let sources =
        std::iter::successors(Some(buffer), |view| Some(view.defining_op().filter(|&op| is_passed(op))?.operand(0)));
    sources.take(MAX_VIEWS).filter(|source| source.ty().shape().is_some()).last().unwrap_or(buffer)
}

/// What a buffer is a part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Owner {
    Allocation(ValueId),
    Parameter(ValueId),
    Global(Name),
    Unknown(ValueId),
}

impl Owner {
    pub fn of(buffer: Value<'_>) -> Self {
        let source = source_through(buffer, |op| is_view(op) || op.is::<memref::ExtractStridedMetadataOp>());
        let Some(op) = source.defining_op() else {
            let is_parameter = source
                .block()
                .is_some_and(|block| block.is_entry() && block.parent().is_some_and(Op::is::<func::FuncOp>));
            return if is_parameter { Self::Parameter(source.id()) } else { Self::Unknown(source.id()) };
        };
        match op.attribute("name").and_then(mlirs::Attribute::as_flat_symbol_ref) {
            Some(name) if op.is::<memref::GetGlobalOp>() => Self::Global(name),
            _ if op.is::<memref::AllocOp>() => Self::Allocation(source.id()),
            _ => Self::Unknown(source.id()),
        }
    }
}

/// Whether two buffers that `user` has are known to share no memory.
pub(super) fn are_apart(first: Value<'_>, second: Value<'_>, user: Op<'_>) -> bool {
    let module = user.module();
    match (Owner::of(first), Owner::of(second)) {
        (Owner::Allocation(fresh), Owner::Unknown(other)) | (Owner::Unknown(other), Owner::Allocation(fresh)) => {
            let allocation = module.value(fresh).defining_op().filter(|op| op.block() == user.block());
            let source = module.value(other).defining_op().filter(|op| op.block() == user.block());
            allocation.is_some_and(|allocation| source.is_none_or(|source| source.is_before(allocation)))
        }
        (first @ Owner::Allocation(_), second) | (second, first @ Owner::Allocation(_)) => first != second,
        (Owner::Global(first), Owner::Global(second)) => first != second,
        _ => false,
    }
}

/// Whether, as the program runs, the addresses that the two buffers of any pair span overlap.
pub(super) fn any_overlap(rewriter: &mut Rewriter<'_>, pairs: &[[ValueId; 2]]) -> ValueId {
    let mut any = rewriter.arith_integer(Type::I1, 0);
    for pair in pairs {
        let [first, second] = pair.map(|buffer| span(rewriter, buffer));
        let [before, after] = [(first[0], second[1]), (second[0], first[1])].map(|(start, end)| {
            let op = arith::CmpIOp::build(rewriter, arith::CmpIPredicate::Ult, start, end);
            rewriter.result(op)
        });
        let overlaps = rewriter.binary::<arith::AndIOp>(before, after);
        any = rewriter.binary::<arith::OrIOp>(any, overlaps);
    }
    any
}

/// The lowest address of a buffer, and the one after its highest.
fn span(rewriter: &mut Rewriter<'_>, buffer: ValueId) -> [ValueId; 2] {
    let metadata = metadata(rewriter, buffer);
    let (sizes, strides) = metadata[1..].split_at(metadata.len() / 2);
    let element = byte_size(rewriter.type_of(buffer).element_type_or_self());
    let [zero, one, element] = [0, 1, element].map(|number| rewriter.arith_integer(Type::INDEX, number));
    let mut start = address(rewriter, buffer, &vec![0; sizes.len()]);
    let mut end = rewriter.binary::<arith::AddIOp>(start, element);
    for (&size, &stride) in sizes.iter().zip(strides) {
        let steps = rewriter.binary::<arith::SubIOp>(size, one);
        let bytes = rewriter.binary::<arith::MulIOp>(stride, element);
        let reach = rewriter.binary::<arith::MulIOp>(steps, bytes);
        let backwards = rewriter.binary::<arith::MinSIOp>(reach, zero);
        let forwards = rewriter.binary::<arith::MaxSIOp>(reach, zero);
        start = rewriter.binary::<arith::AddIOp>(start, backwards);
        end = rewriter.binary::<arith::AddIOp>(end, forwards);
    }
    [start, end]
}

/// How many elements of `buffer`'s type come before its first in its allocation, if that is known.
pub(super) fn offset_in_allocation(buffer: Value<'_>) -> Option<i64> {
    source_through(buffer, keeps_base).defining_op()?.downcast::<memref::AllocOp>()?;
    Some(StridedLayout::of(buffer.ty())?.offset).filter(|&offset| offset != DYNAMIC)
}

/// The sum of each factor times a stride, if it is known.
pub(super) fn weighted(strides: &[i64], factors: &[i64]) -> Option<i64> {
    let mut terms = strides.iter().zip(factors).filter(|&(_, &factor)| factor != 0);
    terms.try_fold(
        0i64,
        |sum, (&stride, &factor)| {
            if stride == DYNAMIC { None } else { sum.checked_add(stride.checked_mul(factor)?) }
        },
    )
}

/// How the caller of a kernel gets an argument.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Source {
    Value(ValueId),
    /// The address of the element at these subscripts.
    Address(ValueId, Vec<i64>),
    /// The size of a dimension.
    Size(ValueId, usize),
    /// How many elements lie between two whose subscripts differ by so much.
    Distance(ValueId, Vec<i64>),
}

impl Source {
    pub fn build(&self, rewriter: &mut Rewriter<'_>) -> ValueId {
        match *self {
            Self::Value(value) => value,
            Self::Size(buffer, dimension) => {
                let dimension = rewriter.arith_integer(Type::INDEX, dimension as i64);
                rewriter.make::<memref::DimOp>(&[buffer, dimension], Type::INDEX)
            }
            Self::Distance(buffer, ref factors) => distance(rewriter, buffer, factors),
            Self::Address(buffer, ref subscripts) => address(rewriter, buffer, subscripts),
        }
    }
}

fn address(rewriter: &mut Rewriter<'_>, buffer: ValueId, subscripts: &[i64]) -> ValueId {
    let ty = rewriter.type_of(buffer);
    let layout = StridedLayout::of(ty).expect("a kernel's buffers have strides");
    let size = byte_size(ty.element_type_or_self());
    let source = source_through(rewriter.value(buffer), keeps_base).id();
    let base = rewriter.make::<memref::ExtractAlignedPointerAsIndexOp>(&[source], Type::INDEX);
    let bytes = match weighted(&layout.strides, subscripts).filter(|_| layout.offset != DYNAMIC) {
        Some(elements) if elements.wrapping_add(layout.offset) == 0 => return base,
        Some(elements) => rewriter.arith_integer(Type::INDEX, elements.wrapping_add(layout.offset).wrapping_mul(size)),
        None => {
            let offset = metadata(rewriter, buffer)[0];
            let elements = distance(rewriter, buffer, subscripts);
            let elements = rewriter.binary::<arith::AddIOp>(offset, elements);
            let size = rewriter.arith_integer(Type::INDEX, size);
            rewriter.binary::<arith::MulIOp>(elements, size)
        }
    };
    rewriter.binary::<arith::AddIOp>(base, bytes)
}

fn distance(rewriter: &mut Rewriter<'_>, buffer: ValueId, factors: &[i64]) -> ValueId {
    let strides = metadata(rewriter, buffer).split_off(1 + factors.len());
    let mut sum = rewriter.arith_integer(Type::INDEX, 0);
    for (stride, &factor) in strides.into_iter().zip(factors).filter(|&(_, &factor)| factor != 0) {
        let factor = rewriter.arith_integer(Type::INDEX, factor);
        let product = rewriter.binary::<arith::MulIOp>(stride, factor);
        sum = rewriter.binary::<arith::AddIOp>(sum, product);
    }
    sum
}

/// The offset, the sizes and the strides.
fn metadata(rewriter: &mut Rewriter<'_>, buffer: ValueId) -> Vec<ValueId> {
    let ty = rewriter.type_of(buffer);
    let rank = ty.shape().map_or(0, <[i64]>::len);
    let mut state = OpState::new(memref::ExtractStridedMetadataOp::op_name(), rewriter.location());
    state.operands.push(buffer);
    state
        .result_types
        .push(Type::memref(&[], ty.element_type_or_self(), None, None).expect("a buffer holds its elements"));
    state.result_types.extend(std::iter::repeat_n(Type::INDEX, 1 + 2 * rank));
    let op = rewriter.create(&state);
    rewriter.op(op).results().after(1).ids()
}
