//! `--sccp`: sparse conditional constant propagation.

use mlirs_ir::{Attribute, Block, BlockId, Dialect, InsertionPoint, Op, OpId, Result, ValueId};
use smallvec::SmallVec;

use crate::rewrite::ConstantPool;
use crate::{
    Dataflow, FoldResult, Folded, Pass, PassContext, PassInfo, Rewriter, SparseAnalysis, Transfer, is_removable,
};

pub(super) fn info() -> PassInfo {
    PassInfo::new("sccp", "Propagate constants through branches, regions and calls", Sccp).titled("SCCP")
}

/// A constant and a dialect that can make it, or nothing for a value that varies.
type Constant = Option<(Attribute, Dialect)>;

struct Sccp;

impl SparseAnalysis for Sccp {
    type Fact = Constant;

    fn unknown(&self) -> Constant {
        None
    }

    fn join(&self, left: &Constant, right: &Constant) -> Constant {
        left.filter(|_| self.constant(left) == self.constant(right))
    }

    fn transfer(&self, op: Op<'_>, operands: &[Constant]) -> Option<Vec<Transfer<Constant>>> {
        let dialect = op.name().dialect()?;
        let constants: SmallVec<[Option<Attribute>; 4]> = operands.iter().map(|fact| self.constant(fact)).collect();
        let transfer = |result: &FoldResult| match *result {
            FoldResult::Attribute(constant) => Transfer::Fact(Some((constant, dialect))),
            FoldResult::Value(value) => Transfer::SameAs(value),
        };
        Some(Folded::of(op, &constants)?.as_results()?.iter().map(transfer).collect())
    }

    fn constant(&self, fact: &Constant) -> Option<Attribute> {
        Some(fact.as_ref()?.0)
    }
}

impl Pass for Sccp {
    fn run(&self, cx: &mut PassContext<'_>) -> Result {
        let dataflow = Dataflow::solve(&Sccp, cx.op());
        let mut pending = blocks_in(cx.op());
        let Some(&first) = pending.first() else { return Ok(()) };
        let (module, root) = cx.edit();
        let rewriter = &mut Rewriter::new(module, InsertionPoint::Start(first));
        let (mut pool, mut replaced) = (ConstantPool::default(), 0);
        let mut replace = |rewriter: &mut Rewriter<'_>, block: BlockId, value: ValueId| {
            let (&(constant, dialect), ty) =
                (dataflow.fact(rewriter.value(value))?.as_ref()?, rewriter.value(value).ty());
            let constant = pool.get_or_create(rewriter, block, root, (dialect, constant, ty))?;
            rewriter.replace_all_uses(value, constant);
            replaced += 1;
            Some(())
        };
        let mut has_folded = false;
        while let Some(block) = pending.pop() {
            let mut next = rewriter.block(block).first_op().map(OpId::from);
            while let Some(op) = next {
                next = rewriter.op(op).next().map(OpId::from);
                has_folded |= rewriter.op(op).results().len() > 1 && rewriter.fold_partly(op);
                let mut is_replaced = !rewriter.op(op).results().is_empty();
                for index in 0..rewriter.op(op).results().len() {
                    is_replaced &= replace(rewriter, block, rewriter.op(op).result(index).id()).is_some();
                }
                if is_replaced && is_removable(rewriter.op(op)) {
                    rewriter.erase_op(op);
                } else if rewriter.op(op).has_regions() {
                    pending.extend(blocks_in(rewriter.op(op)));
                }
            }
            for index in 0..rewriter.block(block).arguments().len() {
                replace(rewriter, block, rewriter.block(block).argument(index).id());
            }
        }
        cx.count("num-replaced", replaced);
        cx.set_changed(replaced > 0 || has_folded);
        Ok(())
    }

    /// A nested symbol is open to calls from around its table.
    fn looks_outside(&self, op: Op<'_>) -> bool {
        op.is_symbol_table()
    }
}

/// The blocks of each region, last first.
fn blocks_in(op: Op<'_>) -> Vec<BlockId> {
    let blocks = op.regions().flat_map(|region| std::iter::successors(region.last_block(), |block| block.previous()));
    blocks.map(Block::id).collect()
}
