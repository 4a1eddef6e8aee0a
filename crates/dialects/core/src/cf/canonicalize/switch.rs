//! Simplifying `cf.switch`.

use hashbrown::HashSet;
use mlirs::pass::{Rewriter, constant_value};
use mlirs::{Attribute, Edit, OpId, Type, ValueId};

use super::super::SwitchOp;
use super::edges::{Edge, forward, forwards, replace_branch, sole_branch_to};
use mlirs::support::numbers::typed_as;
use mlirs::support::rewrite::canonicalizers;

canonicalizers! {
    SwitchOp => [take_only_default, drop_default_cases, take_known_case, skip_forwarding_blocks, use_earlier_switch],
}

/// A switch, taken apart.
struct Table {
    flag: ValueId,
    default: Edge,
    cases: Vec<(Attribute, Edge)>,
}

fn case_values(op: SwitchOp<'_>) -> impl Iterator<Item = Attribute> {
    op.case_values().and_then(Attribute::as_dense).into_iter().flat_map(|values| values.values())
}

impl Table {
    fn of(op: SwitchOp<'_>) -> Option<Self> {
        let edges = op.case_destinations().zip(op.case_operands()).map(|(block, values)| Edge::new(block, values));
        let cases: Vec<_> = case_values(op).zip(edges).collect();
        let default = Edge::new(op.default_destination(), op.default_operands());
        (cases.len() == op.case_destinations().len()).then(|| Self { flag: op.flag().id(), default, cases })
    }

    fn edge_for(&self, value: Attribute) -> &Edge {
        self.cases.iter().find(|(case, _)| *case == value).map_or(&self.default, |(_, edge)| edge)
    }

    /// Replaces `op` with a switch over the cases that `keeps` accepts, if it refuses one.
    fn retain(
        mut self,
        rewriter: &mut Rewriter<'_>,
        op: OpId,
        keeps: impl FnMut(&(Attribute, Edge)) -> bool,
    ) -> Option<()> {
        let count = self.cases.len();
        self.cases.retain(keeps);
        (self.cases.len() < count).then(|| self.replace(rewriter, op))?
    }

    fn replace(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
        if self.cases.is_empty() {
            return self.default.replace(rewriter, op);
        }
        let values: Vec<_> = self.cases.iter().map(|(value, _)| *value).collect();
        let ty = Type::vector(&[values.len() as i64], rewriter.value(self.flag).ty()).ok()?;
        let values = Attribute::dense(rewriter.context(), ty, &values).ok()?;
        let (operands, targets): (Vec<_>, Vec<_>) =
            self.cases.iter().map(|(_, edge)| (&edge.operands[..], edge.target)).unzip();
        let new =
            SwitchOp::build(rewriter, self.flag, &self.default.operands, &operands, self.default.target, &targets);
        rewriter.edit(new).set_attribute(new, "case_values", Some(values));
        replace_branch(rewriter, op, new);
        Some(())
    }
}

fn take_only_default(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<SwitchOp>(id).filter(|op| op.case_destinations().len() == 0)?;
    Table::of(op)?.replace(rewriter, id)
}

/// A case that does what the default does goes, unless it hides a later case of the same value.
fn drop_default_cases(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<SwitchOp>(id)?;
    op.case_destinations().find(|&target| target == op.default_destination())?;
    let table = Table::of(op)?;
    let default = table.default.clone();
    let needed: HashSet<_> = table.cases.iter().filter(|(_, edge)| *edge != default).map(|(value, _)| *value).collect();
    table.retain(rewriter, id, |(value, _)| needed.contains(value))
}

fn take_known_case(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<SwitchOp>(id)?;
    let value = typed_as(constant_value(op.flag()), op.flag())?;
    Table::of(op)?.edge_for(value).replace(rewriter, id)
}

fn skip_forwarding_blocks(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let mut table = Table::of(rewriter.view::<SwitchOp>(id).filter(|op| op.successors().any(forwards))?)?;
    let edges = table.cases.iter_mut().map(|(_, edge)| edge).chain([&mut table.default]);
    edges.fold(false, |has_changed, edge| forward(rewriter, edge) | has_changed).then(|| table.replace(rewriter, id))?
}

/// A block that is reached only from a switch on the same value knows that value, or knows some that it is not.
fn use_earlier_switch(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<SwitchOp>(id)?;
    let entry = sole_branch_to(op.block()?)?;
    let earlier = entry.user().downcast::<SwitchOp>().filter(|earlier| earlier.flag() == op.flag())?;
    let table = Table::of(op)?;
    if let Some(case) = entry.index().checked_sub(1) {
        return table.edge_for(earlier.case_values()?.as_dense()?.get(case as u64)?).replace(rewriter, id);
    }
    let ruled_out: HashSet<_> = case_values(earlier).collect();
    table.retain(rewriter, id, |(value, _)| !ruled_out.contains(value))
}
