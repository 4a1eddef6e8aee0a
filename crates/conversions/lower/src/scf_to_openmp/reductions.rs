//! The regions of an `scf.reduce` as `omp.declare_reduction`. Each thread starts from the operation's neutral value,
//! so the operation must be a known one.

use mlirs::dialects::llvm::{AtomicBinOp, AtomicOrdering};
use mlirs::dialects::{arith, llvm, omp};
use mlirs::pass::Rewriter;
use mlirs::{Attribute, Float, Mapping, Op, OpId, Region, RegionId, Result, Type, Value, ValueId, WideInt};

use crate::BuildLlvm;
use crate::building::RewriterExt;
use crate::llvm_common::types::pointer;

#[derive(Clone, Copy)]
enum Operation {
    Add,
    Multiply,
    And,
    Or,
    Xor,
    Extreme { is_min: bool, order: Order },
}

#[derive(Clone, Copy)]
enum Order {
    Signed,
    Unsigned,
    /// Floats that are compared, and then selected. As in OpenMP, that starts from the last finite one.
    Finite,
    /// Floats of which a NaN wins.
    WithNan,
    /// Floats of which a NaN loses.
    WithoutNan,
}

pub(super) struct Reduction {
    ty: Type,
    neutral: Attribute,
    atomic: Option<AtomicBinOp>,
}

fn of_one_op(op: Op<'_>) -> Option<Operation> {
    use Operation::{Add, And, Multiply, Or, Xor};
    let min = |order| Operation::Extreme { is_min: true, order };
    let max = |order| Operation::Extreme { is_min: false, order };
    let known = [
        (arith::AddFOp::op_name(), Add),
        (arith::AddIOp::op_name(), Add),
        (llvm::FAddOp::op_name(), Add),
        (llvm::AddOp::op_name(), Add),
        (arith::MulFOp::op_name(), Multiply),
        (arith::MulIOp::op_name(), Multiply),
        (llvm::FMulOp::op_name(), Multiply),
        (llvm::MulOp::op_name(), Multiply),
        (arith::AndIOp::op_name(), And),
        (llvm::AndOp::op_name(), And),
        (arith::OrIOp::op_name(), Or),
        (llvm::OrOp::op_name(), Or),
        (arith::XOrIOp::op_name(), Xor),
        (llvm::XOrOp::op_name(), Xor),
        (arith::MinSIOp::op_name(), min(Order::Signed)),
        (arith::MaxSIOp::op_name(), max(Order::Signed)),
        (arith::MinUIOp::op_name(), min(Order::Unsigned)),
        (arith::MaxUIOp::op_name(), max(Order::Unsigned)),
        (arith::MinimumFOp::op_name(), min(Order::WithNan)),
        (arith::MaximumFOp::op_name(), max(Order::WithNan)),
        (arith::MinNumFOp::op_name(), min(Order::WithoutNan)),
        (arith::MaxNumFOp::op_name(), max(Order::WithoutNan)),
    ];
    known.into_iter().find(|&(name, _)| name == op.name()).map(|(_, operation)| operation)
}

/// The least or the greatest, as a comparison and a selection between the values that it compares.
fn of_selection(compare: Op<'_>, select: Op<'_>) -> Option<Operation> {
    let predicate = (compare.downcast::<arith::CmpIOp>().map(|op| op.predicate().as_str()))
        .or_else(|| compare.downcast::<llvm::ICmpOp>().map(|op| op.predicate().as_str()));
    let float_predicate = (compare.downcast::<arith::CmpFOp>().map(|op| op.predicate().as_str()))
        .or_else(|| compare.downcast::<llvm::FCmpOp>().map(|op| op.predicate().as_str()));
    let (order, relation) = match predicate {
        Some(word) if word.starts_with('s') => (Order::Signed, word.strip_prefix('s')?),
        Some(word) => (Order::Unsigned, word.strip_prefix('u')?),
        None => (Order::Finite, float_predicate?.strip_prefix('o')?),
    };
    let is_less = match relation {
        "lt" | "le" => true,
        "gt" | "ge" => false,
        _ => return None,
    };
    let is_select = select.is::<arith::SelectOp>() || select.is::<llvm::SelectOp>();
    if !is_select || select.operand(0) != compare.result(0) || !are_both(select.operands().skip(1), compare.operands())
    {
        return None;
    }
    Some(Operation::Extreme { is_min: is_less == (select.operand(1) == compare.operand(0)), order })
}

/// Whether two pairs of values are the same, in either order.
fn are_both<'a>(
    pair: impl Iterator<Item = Value<'a>> + Clone,
    other: impl DoubleEndedIterator<Item = Value<'a>> + Clone,
) -> bool {
    pair.clone().eq(other.clone()) || pair.eq(other.rev())
}

impl Operation {
    fn of(combiner: Region<'_>) -> Option<Self> {
        let ops: Vec<Op<'_>> = combiner.ops().take(4).collect();
        let (operation, last, end) = match ops[..] {
            [only, end] => (of_one_op(only)?, only, end),
            [compare, select, end] => (of_selection(compare, select)?, select, end),
            _ => return None,
        };
        (are_both(ops[0].operands(), combiner.arguments()) && end.operands().eq(last.results())).then_some(operation)
    }

    fn neutral(self, scalar: Type) -> Option<Attribute> {
        if let Some(format) = scalar.float_format() {
            return Some(Attribute::float(match self {
                Self::Multiply => Float::from_f64(format, 1.0),
                Self::Extreme { is_min, order: Order::WithNan } => Float::infinity(format, !is_min),
                Self::Extreme { order: Order::WithoutNan, .. } => Float::nan(format),
                Self::Extreme { is_min, .. } => Float::largest(format, !is_min),
                _ => Float::zero(format),
            }));
        }
        let width = scalar.integer_width()?;
        let value = match self {
            Self::Multiply => WideInt::from_u64(width, 1),
            Self::Extreme { is_min: true, order: Order::Signed } => WideInt::signed_max(width),
            Self::Extreme { is_min: false, order: Order::Signed } => WideInt::signed_min(width),
            Self::And | Self::Extreme { is_min: true, .. } => WideInt::all_ones(width),
            _ => WideInt::zero(width),
        };
        Some(Attribute::wide_integer(scalar, &value))
    }

    fn atomic(self, ty: Type) -> Option<AtomicBinOp> {
        if !ty.bit_width().is_some_and(|width| width >= 8 && width.is_power_of_two()) || ty.is_vector() {
            return None;
        }
        Some(match self {
            Self::Add if ty.is_float() => AtomicBinOp::Fadd,
            Self::Add => AtomicBinOp::Add,
            Self::And => AtomicBinOp::And,
            Self::Or => AtomicBinOp::Or,
            Self::Xor => AtomicBinOp::Xor,
            Self::Extreme { is_min: true, order: Order::Signed } => AtomicBinOp::Min,
            Self::Extreme { is_min: false, order: Order::Signed } => AtomicBinOp::Max,
            Self::Extreme { is_min: true, order: Order::Unsigned } => AtomicBinOp::Umin,
            Self::Extreme { is_min: false, order: Order::Unsigned } => AtomicBinOp::Umax,
            Self::Multiply | Self::Extreme { .. } => return None,
        })
    }
}

impl Reduction {
    pub(super) fn recognize(combiner: Region<'_>) -> Result<Self> {
        let reduce = combiner.parent().expect("it is a region of scf.reduce");
        let ty = reduce.operand(combiner.index()).ty();
        let Some(operation) = Operation::of(combiner) else {
            let help = "a sum, a product, a bitwise operation, a minimum or a maximum of the two arguments has one";
            return Err(reduce.error("has a reduction with no known neutral value").with_help(help));
        };
        let is_storable = ty.shape().is_none_or(|shape| ty.is_vector() && shape.len() == 1);
        let Some(mut neutral) = operation.neutral(ty.element_type_or_self()).filter(|_| is_storable) else {
            return Err(
                reduce.error(format_args!("reduces values of type '{ty}', which the llvm dialect cannot store"))
            );
        };
        if ty.is_vector() {
            neutral = Attribute::dense(reduce.context(), ty, &[neutral])?;
        }
        Ok(Self { ty, neutral, atomic: operation.atomic(ty) })
    }

    pub(super) fn declare(&self, rewriter: &mut Rewriter<'_>, combiner: RegionId) -> OpId {
        let ty = self.ty;
        let declaration = omp::DeclareReductionOp::build(rewriter, "__scf_reduction", ty);
        rewriter.enter_region(declaration, 1, &[ty]);
        let neutral = rewriter.constant(ty, self.neutral);
        omp::YieldOp::build(rewriter, &[neutral]);

        let sides = rewriter.enter_region(declaration, 2, &[ty, ty]);
        let combined = combine(rewriter, combiner, [sides[0], sides[1]]);
        omp::YieldOp::build(rewriter, &[combined]);

        if let Some(instruction) = self.atomic {
            let addresses = rewriter.enter_region(declaration, 3, &[pointer(); 2]);
            let part = rewriter.load(addresses[1], ty);
            llvm::AtomicRMWOp::build(rewriter, instruction, addresses[0], part, AtomicOrdering::Monotonic);
            omp::YieldOp::build(rewriter, &[]);
        }
        declaration
    }
}

/// Copies the ops of a recognized region, on two values, and gives what the last of them makes.
pub(super) fn combine(rewriter: &mut Rewriter<'_>, combiner: RegionId, sides: [ValueId; 2]) -> ValueId {
    let region = rewriter.region(combiner);
    let mut mapping = Mapping::new();
    region.arguments().zip(sides).for_each(|(argument, side)| mapping.map_value(argument.id(), side));
    let ops: Vec<OpId> = region.ops().filter(|op| !op.is_terminator()).map(OpId::from).collect();
    let copies: Vec<OpId> = ops.into_iter().map(|op| rewriter.clone_op(op, &mut mapping)).collect();
    rewriter.op(copies[copies.len() - 1]).result(0).id()
}
