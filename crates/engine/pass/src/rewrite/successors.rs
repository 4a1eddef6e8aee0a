//! Changing what a branch passes, for any branch whose `.td` gives each successor an operand list of its own.

use std::ops::Range;

use mlirs_ir::{Attribute, BranchOpInterface, Module, Op, OpId, ValueId};
use mlirs_spec::Arity;

use super::Rewriter;

/// One operand group, or one list in a group of lists.
struct List {
    group: usize,
    is_variadic: bool,
    range: Range<usize>,
}

fn operand_lists(op: Op<'_>) -> Vec<List> {
    let groups = op.name().spec().map_or(&[][..], |spec| &spec.operands);
    let lists_of = |(group, spec): (usize, &mlirs_spec::ValueSpec)| {
        let is_variadic = !matches!(spec.arity, Arity::Single | Arity::Optional);
        op.operand_lists(group).into_iter().map(move |values| List { group, is_variadic, range: values.range() })
    };
    groups.iter().enumerate().flat_map(lists_of).collect()
}

/// The list that each successor takes. Where empty lists leave a choice, the later ones are the successors': what
/// decides a branch is declared before what it passes.
fn successor_lists(op: Op<'_>, lists: &[List]) -> Option<Vec<usize>> {
    let (spec, branch) = (op.name().spec()?, op.interface::<dyn BranchOpInterface>()?);
    let is_nested = |list: &List| matches!(spec.operands[list.group].arity, Arity::VariadicOfVariadic(_));
    let fixed_count = spec.successors.iter().filter(|successor| !successor.is_variadic).count();
    let mut unclaimed = lists.iter().enumerate().rev();
    let claim = |index: usize| {
        let range = branch.successor_operands(index).forwarded.range();
        let fits = |list: &List| list.is_variadic && list.range == range && is_nested(list) == (index >= fixed_count);
        unclaimed.find(|(_, list)| fits(list)).map(|(position, _)| position)
    };
    let mut positions: Vec<usize> = (0..op.successors().len()).rev().map(claim).collect::<Option<_>>()?;
    positions.reverse();
    let variadic_count = spec.operands.iter().filter(|group| group.arity != Arity::Single).count();
    (variadic_count <= 1 || op.name().operand_segments_slot().is_some()).then_some(positions)
}

fn sizes(sizes: impl Iterator<Item = usize>) -> Option<Attribute> {
    Some(Attribute::i32_array(&sizes.map(|size| size as i32).collect::<Vec<_>>()))
}

fn store(module: &mut Module, id: OpId, lists: &[List], values: &[Vec<ValueId>]) {
    let name = module.op(id).name();
    let groups = name.spec().map_or(&[][..], |spec| &spec.operands);
    let lengths = |group: usize| {
        lists.iter().zip(values).filter(move |(list, _)| list.group == group).map(|(_, values)| values.len())
    };
    for (group, spec) in groups.iter().enumerate() {
        if let Arity::VariadicOfVariadic(slot) = spec.arity {
            module.set_property(id, slot.into(), sizes(lengths(group)));
        }
    }
    if let Some(slot) = name.operand_segments_slot() {
        module.set_property(id, slot, sizes((0..groups.len()).map(|group| lengths(group).sum())));
    }
    module.set_operands(id, &values.concat());
}

impl Rewriter<'_> {
    /// Whether [`edit_successor_operands`](Self::edit_successor_operands) works on `op`.
    pub fn can_edit_successor_operands(op: Op<'_>) -> bool {
        successor_lists(op, &operand_lists(op)).is_some()
    }

    /// Lets `change` edit the operands that a branch forwards to each successor, by the successor's position, and
    /// keeps the segment sizes right. Returns `None`, having changed nothing, for an op with another layout.
    #[track_caller]
    pub fn edit_successor_operands(
        &mut self,
        id: OpId,
        mut change: impl FnMut(usize, &mut Vec<ValueId>),
    ) -> Option<()> {
        let op = self.op(id);
        let lists = operand_lists(op);
        let positions = successor_lists(op, &lists)?;
        let mut values: Vec<_> = lists.iter().map(|list| op.operands().slice(list.range.clone()).ids()).collect();
        positions.into_iter().enumerate().for_each(|(index, position)| change(index, &mut values[position]));
        self.modify(id, |module| store(module, id, &lists, &values));
        Some(())
    }
}
