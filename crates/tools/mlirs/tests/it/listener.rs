//! A listener hears of every change.
#![cfg(feature = "all-dialects")]

use std::collections::HashSet;

use mlirs::pass::*;
use mlirs::prelude::*;
use mlirs::{Block, BlockId, InsertionPoint, Region};

/// What the module holds, going only by what has been heard.
#[derive(Default)]
struct Mirror {
    ops: HashSet<OpId>,
    blocks: HashSet<BlockId>,
    replaced: Vec<String>,
}

impl Mirror {
    fn of(module: &Module) -> Self {
        let blocks = module.walk().flat_map(Op::regions).flat_map(Region::blocks).map(Block::id).collect();
        Self { ops: module.walk().map(Op::id).collect(), blocks, replaced: Vec::new() }
    }

    fn assert_matches(&self, module: &Module) {
        let actual = Self::of(module);
        assert_eq!((&self.ops, &self.blocks), (&actual.ops, &actual.blocks));
    }
}

impl Listener for Mirror {
    fn op_inserted(&mut self, op: Op<'_>) {
        assert!(self.ops.insert(op.id()));
    }

    fn modifying_op(&mut self, op: Op<'_>) {
        assert!(self.ops.contains(&op.id()));
    }

    fn replacing_op(&mut self, op: Op<'_>, values: &[ValueId]) {
        assert_eq!(op.results().len(), values.len());
        self.replaced.push(op.name().to_string());
    }

    fn erasing_op(&mut self, op: Op<'_>) {
        assert!(self.ops.remove(&op.id()));
    }

    fn block_inserted(&mut self, block: Block<'_>) {
        assert!(self.blocks.insert(block.id()));
    }

    fn erasing_block(&mut self, block: Block<'_>) {
        assert!(self.blocks.remove(&block.id()));
    }
}

fn parse(text: &str) -> Module {
    Module::parse(&Context::builder().built_in_dialects().build(), text).unwrap()
}

#[test]
fn the_greedy_driver_tells_of_every_op_and_block() {
    let text = "func.func @f(%a: i32, %c: i1, %m: memref<i32>) -> i32 {
          %zero = arith.constant 0 : i32
          %no = arith.constant false
          %b = arith.addi %a, %zero : i32
          %r = scf.if %no -> i32 {
            scf.if %c { memref.store %a, %m[] : memref<i32> }
            scf.yield %a : i32
          } else {
            %again = arith.constant 0 : i32
            scf.yield %again : i32
          }
          cf.cond_br %no, ^never, ^loop(%b : i32)
        ^never:
          return %a : i32
        ^loop(%unused: i32):
          %next = arith.muli %unused, %a : i32
          cf.cond_br %c, ^loop(%next : i32), ^end
        ^end:
          return %r : i32
        }";
    let (mut heard, mut unheard) = (parse(text), parse(text));
    let (patterns, options) = (Patterns::canonicalization(), GreedyOptions::default());
    let mut mirror = Mirror::of(&heard);
    let root = heard.root().id();
    apply_patterns_with_listener(&mut heard, root, &patterns, &options, &mut mirror);
    mirror.assert_matches(&heard);
    assert_eq!(mirror.replaced[..3], ["arith.constant", "arith.addi", "scf.if"]);

    let root = unheard.root().id();
    apply_patterns_greedily(&mut unheard, root, &patterns, &options);
    assert_eq!(heard.to_string(), unheard.to_string());
}

#[test]
fn a_move_to_another_function_is_an_erasure_and_an_insertion() {
    let mut module = parse("func.func @f() { scf.execute_region { scf.yield } return } func.func @g() { return }");
    let mut mirror = Mirror::of(&module);
    let [from, to] = [0, 1].map(|at| module.body().ops().nth(at).unwrap().region(0));
    let op = from.ops().next().unwrap().id();
    let point = InsertionPoint::Start(to.entry_block().unwrap().id());
    let (from, to, emptied) = (from.id(), to.id(), from.parent().unwrap().id());

    let mut rewriter = Rewriter::new(&mut module, point).with_listener(&mut mirror);
    rewriter.move_op(op, point);
    rewriter.move_blocks(from, to);
    rewriter.erase_op(emptied);
    mirror.assert_matches(&module);
}
