//! `--int-range-optimizations`: an integer that can only have one value becomes that constant.

mod analysis;
mod range;

use mlirs::dialects::{arith, index};
use mlirs::pass::{Dataflow, PassContext, PassInfo, Patterns, Rewriter, op_constant};
use mlirs::{Attribute, Block, Op, OpId, Result, Type, Value, ValueId};

use self::analysis::{Fact, Ranges};
use crate::{aim, emit, rewrite_greedily};

pub(crate) fn info() -> PassInfo {
    PassInfo::new("int-range-optimizations", "Replace integers and comparisons that their ranges decide", run)
}

/// The ranges, and the reachable blocks, for each width that an index may have.
pub(crate) struct Solution(Vec<(u32, Dataflow<Option<Fact>>)>);

fn is_of_index(op: Op<'_>) -> bool {
    op.name().namespace() == index::DIALECT.name()
}

impl Solution {
    pub(crate) fn of(root: Op<'_>) -> Self {
        // As in folding, `arith` takes an index to have 64 bits, and `index` must be right for 32 too.
        let widths: &[u32] = if root.walk().any(is_of_index) { &[64, 32] } else { &[64] };
        Self(widths.iter().map(|&index_width| (index_width, Dataflow::solve(&Ranges { index_width }, root))).collect())
    }

    pub(crate) fn is_reachable(&self, block: Block<'_>) -> bool {
        self.0.iter().any(|(_, flow)| flow.is_reachable(block))
    }

    fn constant(&self, value: Value<'_>) -> Option<i64> {
        let mut constants = self.0.iter().map(|(_, flow)| (*flow.fact(value)?)?.range.constant());
        let wide = constants.next()??;
        let narrow = if value.ty() == Type::INDEX { i64::from(wide as i32) } else { wide };
        constants.all(|other| other == Some(narrow)).then_some(wide)
    }
}

fn run(cx: &mut PassContext<'_>) -> Result {
    let solution = Solution::of(cx.op());
    let mut found: Vec<(ValueId, i64, OpId)> = Vec::new();
    for op in cx.op().walk().skip(1) {
        let arguments = op.block().filter(|_| op.previous().is_none()).into_iter().flat_map(Block::arguments);
        let results = op.results().filter(|_| op_constant(op).is_none());
        let used = arguments.chain(results).filter(|value| value.is_used());
        found.extend(used.filter_map(|value| Some((value.id(), solution.constant(value)?, op.id()))));
    }
    for (value, number, op) in found {
        let rewriter = &mut Rewriter::before(cx.edit().0, op);
        aim(rewriter, op);
        let ty = rewriter.value(value).ty();
        let constant = match (ty, rewriter.value(value).defining_op().is_some_and(is_of_index)) {
            (Type::I1, true) => emit!(rewriter, index::BoolConstantOp(number != 0)),
            (Type::INDEX, true) => emit!(rewriter, index::ConstantOp(number)),
            _ => emit!(rewriter, arith::ConstantOp(Attribute::integer(ty, number))),
        };
        rewriter.replace_all_uses(value, constant);
    }
    rewrite_greedily(cx, &Patterns::new())
}
