//! `--affine-expand-index-ops`: linearizing and delinearizing in `arith`.

use mlirs::dialects::arith::{
    AddIOp, CmpIOp, CmpIPredicate, DivSIOp, FloorDivSIOp, IntegerOverflowFlags, MulIOp, RemSIOp, SelectOp,
};
use mlirs::pass::{PassContext, PassInfo, Patterns, Rewriter};
use mlirs::support::rewrite::Mixed;
use mlirs::{Block, Build, Op, OpId, Result, Value, ValueId};

use super::rewrite_greedily;
use crate::affine::{AffineDelinearizeIndexOp, AffineLinearizeIndexOp, index_constant};

pub(super) fn info() -> PassInfo {
    PassInfo::new("affine-expand-index-ops", "Write affine.linearize_index and its inverse in arith", run)
}

fn run(cx: &mut PassContext<'_>) -> Result {
    let expand = |rewriter: &mut Rewriter<'_>, id: OpId| {
        let values = expand_index_op(rewriter, id)?;
        rewriter.replace_op(id, &values);
        Some(())
    };
    let mut patterns = Patterns::new();
    patterns.add_for(AffineDelinearizeIndexOp::op_name(), expand).add_for(AffineLinearizeIndexOp::op_name(), expand);
    rewrite_greedily(cx, &patterns)
}

/// Computes the results of `id`, if it is one of the two ops.
pub(super) fn expand_index_op(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<Vec<ValueId>> {
    if let Some(op) = rewriter.view::<AffineDelinearizeIndexOp>(id) {
        let index = op.linear_index().id();
        let sizes = op.padded_basis();
        return Some(split(rewriter, index, &sizes));
    }
    let op = rewriter.view::<AffineLinearizeIndexOp>(id)?;
    let digits: Vec<_> = op.multi_index().map(|digit| (digit.id(), invariant_depth(digit, *op))).collect();
    let sizes = op.padded_basis();
    let is_disjoint = op.disjoint();
    Some(vec![join(rewriter, digits, &sizes, is_disjoint)])
}

/// The first result of the op that `$op::build` makes.
macro_rules! emit {
    ($rewriter:expr, $op:ident($($argument:expr),*)) => {{
        let op = $op::build($rewriter, $($argument),*);
        $rewriter.result(op)
    }};
}
pub(super) use emit;

pub(super) fn multiply(
    rewriter: &mut Rewriter<'_>,
    left: ValueId,
    right: ValueId,
    flags: IntegerOverflowFlags,
) -> OpId {
    let op = MulIOp::build(rewriter, left, right);
    MulIOp::set_overflow_flags(rewriter, op, flags);
    op
}

fn add(rewriter: &mut Rewriter<'_>, left: ValueId, right: ValueId) -> OpId {
    let op = AddIOp::build(rewriter, left, right);
    AddIOp::set_overflow_flags(rewriter, op, IntegerOverflowFlags::NSW);
    op
}

/// The stride of each digit but the last.
fn strides(rewriter: &mut Rewriter<'_>, sizes: &[Option<Mixed>], are_positive: bool) -> Vec<ValueId> {
    let flags =
        IntegerOverflowFlags::NSW | if are_positive { IntegerOverflowFlags::NUW } else { IntegerOverflowFlags::NONE };
    let times = |rewriter: &mut Rewriter<'_>, left: Option<ValueId>, right: ValueId| match left {
        Some(left) => {
            let product = multiply(rewriter, left, right, flags);
            rewriter.fold_new(product)
        }
        None => right,
    };
    let mut dynamic = None;
    let mut fixed = 1i64;
    let mut strides = Vec::new();
    for &size in sizes.iter().skip(1).rev().flatten() {
        match size {
            Mixed::Dynamic(size) => dynamic = Some(times(rewriter, dynamic, size)),
            Mixed::Static(size) => fixed = fixed.wrapping_mul(size),
        }
        strides.push(dynamic.filter(|_| fixed == 1).unwrap_or_else(|| {
            let fixed = index_constant(rewriter, fixed);
            times(rewriter, dynamic, fixed)
        }));
    }
    strides.reverse();
    strides
}

fn split(rewriter: &mut Rewriter<'_>, index: ValueId, sizes: &[Option<Mixed>]) -> Vec<ValueId> {
    let strides = strides(rewriter, sizes, true);
    let Some(&first) = strides.first() else { return vec![index; sizes.len()] };
    let zero = index_constant(rewriter, 0);
    let mut digits = vec![emit!(rewriter, FloorDivSIOp(index, first))];
    for (position, &stride) in strides.iter().enumerate() {
        let remainder = emit!(rewriter, RemSIOp(index, stride));
        let is_negative = emit!(rewriter, CmpIOp(CmpIPredicate::Slt, remainder, zero));
        let raised = add(rewriter, remainder, stride);
        let raised = rewriter.result(raised);
        let rest = emit!(rewriter, SelectOp(is_negative, raised, remainder));
        digits.push(strides.get(position + 1).map_or(rest, |&next| emit!(rewriter, DivSIOp(rest, next))));
    }
    digits
}

/// How many of the loops around `user` leave `value` unchanged.
fn invariant_depth(value: Value<'_>, user: Op<'_>) -> usize {
    let home = value.block().and_then(Block::parent);
    let inner = user.ancestors().take_while(|&op| Some(op) != home);
    inner.filter(|op| op.name().implements("LoopLikeOpInterface")).count()
}

/// Adds first the terms that the most loops leave unchanged, so that their sum can be hoisted.
fn join(
    rewriter: &mut Rewriter<'_>,
    mut terms: Vec<(ValueId, usize)>,
    sizes: &[Option<Mixed>],
    is_disjoint: bool,
) -> ValueId {
    for (term, stride) in terms.iter_mut().zip(strides(rewriter, sizes, is_disjoint)) {
        let product = multiply(rewriter, term.0, stride, IntegerOverflowFlags::NSW);
        term.0 = rewriter.result(product);
    }
    terms.sort_by_key(|&(_, depth)| std::cmp::Reverse(depth));
    let sum = terms.into_iter().map(|(term, _)| term).reduce(|sum, term| {
        let sum = add(rewriter, sum, term);
        rewriter.result(sum)
    });
    sum.unwrap_or_else(|| index_constant(rewriter, 0))
}
