//! Random edits, held against a model made of plain lists.

use std::collections::HashMap;

use fastrand::Rng;
use mlirs_ir::*;

use crate::{add_holder, add_module, empty_module, state};

/// One region, and what it should hold. Each op has one result.
struct Model {
    module: Module,
    region: RegionId,
    blocks: Vec<(BlockId, Vec<OpId>)>,
    operands: HashMap<OpId, Vec<ValueId>>,
    erased: Vec<(OpId, ValueId)>,
    rng: Rng,
}

impl Model {
    fn new(seed: u64) -> Self {
        let mut module = empty_module();
        let body = module.body().id();
        let (_, region) = add_holder(&mut module, body);
        let blocks = vec![(module.append_block(region, &[]), Vec::new())];
        Self { module, region, blocks, operands: HashMap::new(), erased: Vec::new(), rng: Rng::with_seed(seed) }
    }

    fn ops(&self) -> Vec<OpId> {
        self.blocks.iter().flat_map(|(_, ops)| ops.clone()).collect()
    }

    fn result(&self, op: OpId) -> ValueId {
        self.module.op(op).result(0).id()
    }

    fn values(&mut self, count: usize) -> Vec<ValueId> {
        let ops = self.ops();
        let chosen: Vec<_> = (0..count).filter_map(|_| self.rng.choice(&ops)).collect();
        chosen.into_iter().map(|&op| self.result(op)).collect()
    }

    /// A place, by its block and position, and named in one of the ways that it can be.
    fn point(&mut self) -> (usize, usize, InsertionPoint) {
        let index = self.rng.usize(..self.blocks.len());
        let (block, ops) = &self.blocks[index];
        let at = self.rng.usize(..=ops.len());
        let point = match self.rng.bool() {
            true => ops.get(at).map_or(InsertionPoint::End(*block), |&op| InsertionPoint::Before(op)),
            false => ops[..at].last().map_or(InsertionPoint::Start(*block), |&op| InsertionPoint::After(op)),
        };
        (index, at, point)
    }

    fn replace(&mut self, from: ValueId, to: ValueId) {
        self.operands.values_mut().flatten().filter(|value| **value == from).for_each(|value| *value = to);
    }

    fn edit(&mut self) {
        let (block, at, point) = self.point();
        let count = self.rng.usize(..4);
        let values = self.values(count);
        let choice = self.rng.choice(self.ops()).map(|op| (self.rng.u8(..10), op, self.result(op)));
        match (choice, values.first()) {
            (Some((0, op, _)), _) => {
                let copy = self.module.clone_op(op, point, &mut Mapping::new());
                let (result, new_result) = (self.result(op), self.result(copy));
                let mapped = self.operands[&op].iter().map(|&value| if value == result { new_result } else { value });
                self.operands.insert(copy, mapped.collect());
                self.blocks[block].1.insert(at, copy);
            }
            (Some((1, op, _)), _) => {
                assert_eq!(self.module.move_op(op, point), op);
                let at = at - usize::from(self.blocks[block].1[..at].contains(&op));
                self.blocks.iter_mut().for_each(|(_, ops)| ops.retain(|&other| other != op));
                self.blocks[block].1.insert(at, op);
            }
            (Some((2, op, _)), _) => {
                self.module.set_operands(op, &values);
                self.operands.insert(op, values);
            }
            (Some((3, _, result)), Some(&value)) => {
                self.module.replace_all_uses(result, value);
                self.replace(result, value);
            }
            (Some((4, op, result)), Some(&value)) if value != result => {
                self.module.replace_op(op, &[value]);
                self.replace(result, value);
                self.operands.remove(&op);
                self.blocks.iter_mut().for_each(|(_, ops)| ops.retain(|&other| other != op));
                self.erased.push((op, result));
            }
            (Some((5, op, _)), Some(&value)) if !self.operands[&op].is_empty() => {
                let index = self.rng.usize(..self.operands[&op].len());
                self.module.set_operand(op, index, value);
                self.operands.get_mut(&op).unwrap()[index] = value;
            }
            (Some((6, ..)), _) => {
                let tail = self.blocks[block].1.split_off(at);
                self.blocks.insert(block + 1, (self.module.split_block(point), tail));
            }
            (Some((7, ..)), _) if block + 1 < self.blocks.len() => {
                let (merged, ops) = self.blocks.pop().unwrap();
                self.module.merge_block(merged, point, &[]);
                self.blocks[block].1.splice(at..at, ops);
                assert!(self.module.get_block(merged).is_none());
            }
            _ => {
                let op = self.module.create_op(point, &state("test.op", &values, 1));
                self.operands.insert(op, values);
                self.blocks[block].1.insert(at, op);
            }
        }
    }

    fn check(&self) {
        let content = |block: Block| (block.id(), block.ops().map(Op::id).collect::<Vec<_>>());
        assert_eq!(self.module.region(self.region).blocks().map(content).collect::<Vec<_>>(), self.blocks);
        for (block, ids) in &self.blocks {
            let ops: Vec<_> = ids.iter().map(|&id| self.module.op(id)).collect();
            for pair in ops.windows(2) {
                assert!(pair[0].is_before(pair[1]) && !pair[1].is_before(pair[0]));
                assert_eq!(pair[1].previous(), Some(pair[0]));
            }
            for op in ops {
                assert_eq!(op.block().map(Block::id), Some(*block));
                assert_eq!(op.operands().ids(), self.operands[&op.id()]);
                let result = op.result(0);
                let expected = self.operands.values().flatten().filter(|&&value| value == result.id()).count();
                let uses: std::collections::HashSet<_> = result.uses().map(|it| (it.user().id(), it.index())).collect();
                assert_eq!((uses.len(), result.uses().count()), (expected, expected));
                assert!(uses.iter().all(|&(user, index)| self.module.op(user).operand(index) == result));
            }
        }
        for &(op, result) in &self.erased {
            assert!(self.module.get_op(op).is_none() && self.module.get_value(result).is_none());
        }
    }
}

#[test]
fn edits_keep_order_and_use_lists() {
    for seed in 0..30 {
        let mut model = Model::new(seed);
        for _ in 0..80 {
            model.edit();
            model.check();
        }
    }
}

#[test]
fn edits_are_the_same_in_slots_that_have_been_used_before() {
    for seed in 0..10 {
        let mut model = Model::new(seed);
        for _ in 0..60 {
            let values = model.values(2);
            for _ in 0..100 {
                let (.., point) = model.point();
                let op = model.module.create_op(point, &state("test.passing", &values, 2));
                let result = model.result(op);
                model.module.erase_op(op);
                model.erased.push((op, result));
            }
            model.edit();
            model.check();
        }
    }
}

/// Each block's ops, and each op's operands by the position of the op that defines them.
fn shape(region: Region) -> Vec<Vec<Vec<usize>>> {
    let ops: Vec<_> = region.ops().collect();
    let position = |value: Value| ops.iter().position(|&op| Some(op) == value.defining_op()).unwrap();
    region.blocks().map(|block| block.ops().map(|op| op.operands().map(position).collect()).collect()).collect()
}

#[test]
fn a_copy_and_a_move_across_an_isolated_op_keep_the_shape() {
    for seed in 0..30 {
        let mut model = Model::new(seed);
        (0..60).for_each(|_| model.edit());
        let module = &mut model.module;
        let (holder, body) = (module.region(model.region).parent().unwrap().id(), module.body().id());
        let expected = shape(module.region(model.region));

        let mut mapping = Mapping::new();
        let copy = module.clone_op(holder, InsertionPoint::End(body), &mut mapping);
        assert_eq!(shape(module.op(copy).region(0)), expected);
        for (original, copied) in module.region(model.region).ops().zip(module.op(copy).region(0).ops()) {
            assert_eq!(mapping.value(original.result(0).id()), Some(copied.result(0).id()));
        }

        let (_, inner) = add_module(module, body, "inner");
        let moved = module.move_op(copy, InsertionPoint::End(inner));
        assert!(module.get_op(copy).is_none());
        assert_eq!(shape(module.op(moved).region(0)), expected);
        model.check();
    }
}

#[test]
fn order_survives_many_insertions_at_one_place() {
    let mut module = empty_module();
    let first = module.create_op(InsertionPoint::End(module.body().id()), &state("test.op", &[], 0));
    for _ in 0..2000 {
        module.create_op(InsertionPoint::After(first), &state("test.op", &[], 0));
        module.create_op(InsertionPoint::Start(module.body().id()), &state("test.op", &[], 0));
    }
    assert!(module.body().ops().all(|op| op.next().is_none_or(|next| op.is_before(next))));
}

#[test]
fn the_latest_use_comes_first_as_in_mlir() {
    let mut module = empty_module();
    let end = InsertionPoint::End(module.body().id());
    let source = module.create_op(end, &state("test.source", &[], 1));
    let value = module.op(source).result(0).id();
    let users = [(); 3].map(|()| module.create_op(end, &state("test.use", &[value], 0)));
    assert!(module.value(value).users().map(Op::id).eq(users.into_iter().rev()));
}
