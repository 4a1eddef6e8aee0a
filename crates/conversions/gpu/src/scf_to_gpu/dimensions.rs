//! One dimension of a loop as an id and a size of the launch, or as an `scf.for`.

use mlirs::dialects::gpu::{ParallelLoopDimMappingAttr, Processor};
use mlirs::dialects::{affine, arith, scf};
use mlirs::interfaces::affine::{Expr, Map, dim, symbol};
use mlirs::pass::Rewriter;
use mlirs::support::numbers::index_of;
use mlirs::support::rewrite::defined_by;
use mlirs::{Attribute, Build, InsertionPoint, Mapping, OpId, Type, ValueId};

use super::{Nest, Step};

/// How many ops deep an upper bound is looked for.
const MAX_BOUND_DEPTH: u32 = 8;

impl Nest {
    pub(super) fn map_dimension(
        &mut self,
        rewriter: &mut Rewriter<'_>,
        id: OpId,
        dimension: usize,
        mapping: ParallelLoopDimMappingAttr,
    ) -> Option<()> {
        let op = rewriter.op(id);
        let original = op.region(0).arguments().get(dimension)?.id();
        let bounds = [0, 1, 2].map(|group| op.operand_group(group).get(dimension).map(ValueId::from));
        let bounds = [bounds[0]?, bounds[1]?, bounds[2]?];
        let counter = match mapping.processor() {
            Processor::Sequential => {
                let [lower, upper, step] = bounds.map(|bound| self.copy_of(bound));
                let sequence = scf::ForOp::build(rewriter, &[], lower, upper, step, &[]);
                self.go_inside(rewriter, sequence, &[Type::INDEX])[0]
            }
            _ => self.distribute(rewriter, bounds, mapping)?,
        };
        self.mapping.map_value(original, counter);
        Some(())
    }

    fn go_inside(&mut self, rewriter: &mut Rewriter<'_>, op: OpId, arguments: &[Type]) -> Vec<ValueId> {
        let block = rewriter.enter_new_block(rewriter.op(op).region(0).id(), arguments);
        let end = scf::YieldOp::build(rewriter, &[]);
        rewriter.set_insertion_point(InsertionPoint::Before(end));
        self.pending.push(Step::Leave);
        rewriter.block(block).arguments().ids()
    }

    /// The value itself if the host has it, or else a copy of its constant.
    fn invariant(&self, rewriter: &mut Rewriter<'_>, value: ValueId) -> Option<ValueId> {
        if !self.inner.contains(&value) {
            return Some(value);
        }
        let constant = defined_by::<arith::ConstantOp>(rewriter.value(value))?.id();
        let copy = rewriter.clone_op(constant, &mut Mapping::new());
        Some(rewriter.result(copy))
    }

    fn distribute(
        &mut self,
        rewriter: &mut Rewriter<'_>,
        [lower, upper, step]: [ValueId; 3],
        mapping: ParallelLoopDimMappingAttr,
    ) -> Option<ValueId> {
        // The launch has its ids and its sizes in the order of the processors.
        let position = mapping.processor().value() as usize;
        if std::mem::replace(&mut self.is_sized[position], true) {
            return None;
        }
        let id = rewriter.op(self.launch).region(0).arguments().get(position)?.id();
        let operands = [id, self.invariant(rewriter, step)?, self.invariant(rewriter, lower)?];
        let counter = apply(rewriter, mapping.map(), Map::new(1, 2, [dim(0) * symbol(0) + symbol(1)]), &operands)?;

        let inside = rewriter.insertion_point();
        rewriter.set_insertion_point(InsertionPoint::Before(self.launch));
        let exact = self.invariant(rewriter, upper);
        let limit = exact.or_else(|| Some(constant_bound(rewriter, upper, 0)?.0))?;
        let operands =
            [self.invariant(rewriter, limit)?, self.invariant(rewriter, lower)?, self.invariant(rewriter, step)?];
        let rounds = Map::new(1, 2, [(dim(0) - symbol(0)).ceil_div(symbol(1))]);
        let size = apply(rewriter, mapping.bound(), rounds, &operands)?;
        rewriter.set_operand(self.launch, position, size);
        rewriter.set_insertion_point(inside);

        if exact.is_none() {
            let is_within = arith::CmpIOp::build(rewriter, arith::CmpIPredicate::Slt, counter, self.copy_of(upper));
            let is_within = rewriter.result(is_within);
            let guard = scf::IfOp::build(rewriter, &[], is_within);
            self.go_inside(rewriter, guard, &[]);
        }
        Some(counter)
    }
}

fn apply(rewriter: &mut Rewriter<'_>, outer: Attribute, inner: Map, operands: &[ValueId]) -> Option<ValueId> {
    let outer =
        Map::of(outer).filter(|outer| (outer.view().dims, outer.inputs(), outer.view().results.len()) == (1, 1, 1))?;
    let op = affine::AffineApplyOp::build(rewriter, outer.compose(&inner).to_attribute(), operands);
    Some(rewriter.result(op))
}

/// A constant that `value` does not exceed, as a value and as a number.
fn constant_bound(rewriter: &mut Rewriter<'_>, value: ValueId, depth: u32) -> Option<(ValueId, i64)> {
    let op = rewriter.value(value).defining_op().filter(|_| depth < MAX_BOUND_DEPTH)?;
    let operands = op.operands().ids();
    let number = if op.is::<arith::ConstantOp>() {
        return Some((value, index_of(op.result(0))?));
    } else if let Some(least) = op.downcast::<affine::AffineMinOp>() {
        least.map().as_affine_map()?.results.iter().find_map(|result| result.as_constant())?
    } else if op.is::<arith::MinSIOp>() {
        return operands.into_iter().find_map(|operand| constant_bound(rewriter, operand, depth + 1));
    } else if op.is::<arith::MulIOp>() {
        let left = constant_bound(rewriter, operands[0], depth + 1)?.1;
        let right = constant_bound(rewriter, operands[1], depth + 1)?.1;
        left.checked_mul(right).filter(|_| left >= 0 && right >= 0)?
    } else {
        return None;
    };
    Some((affine::index_constant(rewriter, number), number))
}
