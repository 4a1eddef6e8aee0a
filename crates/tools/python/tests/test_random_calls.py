"""Seeded random calls on whatever earlier ones gave, erased or not. Each must work, or be refused in plain words."""

import collections
import io
import os
import random

from mlirs import ir, rewrite
from mlirs.dialects import arith, builtin, cf, func, linalg, memref, scf
from mlirs.passmanager import PassManager

CALLS = 100_000
SOURCE = """
  func.func @f(%a: i32, %m: memref<4xi32>, %i: index, %c: i1) -> i32 {
    %r = scf.for %j = %i to %i step %i iter_args(%s = %a) -> i32 {
      %x = memref.load %m[%j] : memref<4xi32>
      %y = arith.addi %x, %s : i32
      scf.yield %y : i32
    }
    cf.cond_br %c, ^left, ^right(%r : i32)
  ^left:
    %k = func.call @f(%r, %m, %i, %c) : (i32, memref<4xi32>, index, i1) -> i32
    cf.br ^right(%k : i32)
  ^right(%z: i32):
    return %z : i32
  }"""


class Script:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.held = {kind: collections.deque(maxlen=30) for kind in (ir._OperationBase, ir.Value, ir.Block, ir.Region)}
        self.types = [ir.Type.parse(text) for text in ("i32", "i1", "index", "f32", "memref<4xi32>", "() -> ()")]
        self.attributes = [ir.Attribute.parse(text) for text in ("1 : i32", "@f", '"f"', "array<i32: 9, -1>", "i32")]
        self.manager = PassManager.parse("any(canonicalize,cse)")
        self.keep(self.everything(ir.Module.parse(SOURCE).operation))

    def everything(self, root):
        ops = ir.get_ops_of_type(root)
        blocks = [block for op in ops for region in op.regions for block in region]
        return [ops, blocks, [list(op.results) + list(op.regions) for op in ops], [it.arguments for it in blocks]]

    def keep(self, item):
        for kind, held in self.held.items():
            if isinstance(item, kind):
                return held.append(item.operation if kind is ir._OperationBase else item)
        if isinstance(item, collections.abc.Sequence) and not isinstance(item, str):
            for each in item:
                self.keep(each)

    def calls(self):
        """Each call with its weight."""
        pick = self.random.choice
        op, value, block, region = (lambda held=held: pick(held) for held in self.held.values())

        def type():
            return pick(self.types)

        def ip():
            return pick([lambda: False, lambda: ir.InsertionPoint(op()), lambda: ir.InsertionPoint(block())])()

        def name():
            return pick(["value", "callee", "sym_name", "function_type", "operandSegmentSizes", "x.y"])

        def change_something(*_):
            self.keep(pick(edits)())

        def run_function():
            manager = PassManager()
            manager.add(change_something)
            manager.run(op())

        def apply_function():
            patterns = rewrite.RewritePatternSet()
            patterns.add("memref.load", change_something)
            config = rewrite.GreedyRewriteConfig()
            config.max_num_rewrites = 3
            rewrite.apply_patterns_and_fold_greedily(op(), patterns, config)

        def small(root):
            return root if len(ir.get_ops_of_type(root)) < 50 else op().erase()

        edits = [
            lambda: op().erase(),
            lambda: op().erase(),
            lambda: op().detach_from_parent(),
            lambda: op().move_before(op()),
            lambda: op().move_after(op()),
            lambda: (root := small(op())) and root.clone(ip()),
            lambda: block().append(op()),
            lambda: block().append_to(region()),
            lambda: block().create_after(type()),
            lambda: block().add_argument(type(), op().location),
            lambda: block().erase_argument(0),
            lambda: ir.Block.create_at_start(region()),
            lambda: value().replace_all_uses_with(value()),
            lambda: value().set_type(type()),
            lambda: op().operands.__setitem__(-1, value()),
            lambda: op().successors.__setitem__(0, block()),
            lambda: op().attributes.__setitem__(name(), pick(self.attributes)),
            lambda: op().attributes.__delitem__(name()),
            lambda: arith.constant(type(), 1, ip=ip()),
            lambda: arith.addi(value(), value(), ip=ip()),
            lambda: memref.load(value(), [value()], ip=ip()),
            lambda: linalg.fill(value(), outs=[value()], ip=ip()),
            lambda: scf.ForOp(value(), value(), value(), [value()], ip=ip()).body,
            lambda: cf.cond_br(value(), [], [value()], block(), block(), ip=ip()),
            lambda: func.FuncOp("f", ([type()], []), ip=ip()).add_entry_block(),
            lambda: builtin.ModuleOp(ip=ip()).body,
            lambda: ir.Operation.create(op().name, [type()], [value()], regions=pick([0, 1, 2]), ip=ip()),
        ]
        reads = [
            lambda: (op().parent, op().regions, op().results),
            lambda: op().operands,
            lambda: list(op().successors),
            lambda: op().attributes.items(),
            lambda: getattr(view := op().opview, pick([it for it in dir(view) if it[0] != "_"])),
            lambda: op().is_before_in_block(op()),
            lambda: (value().owner, value().type, [use.owner for use in value().uses]),
            lambda: (list(block()), block().arguments, block().predecessors, block().successors, block().owner),
            lambda: list(region()),
        ]
        jobs = [
            lambda: self.everything(ir.Module.parse(SOURCE).operation),
            lambda: self.everything(op()),
            lambda: op().verify(),
            lambda: op().get_asm(assume_verified=pick([False, True])),
            lambda: (str(block()), repr(value()), str(region())),
            lambda: op().write_bytecode(io.BytesIO()),
            lambda: op().walk(lambda _: self.random.random() < 0.2 and change_something() or None),
            lambda: self.manager.run(op()),
            run_function,
            apply_function,
        ]
        return edits * 2 + reads * 5 + jobs


def test_random_calls():
    script = Script(int(os.environ.get("MLIRS_SEED", 1)))
    calls = script.calls()
    outcomes = collections.Counter()
    for _ in range(CALLS):
        try:
            script.keep(script.random.choice(calls)())
            outcomes["worked"] += 1
        except (ValueError, RuntimeError, LookupError, TypeError, AttributeError, ir.MLIRError) as error:
            is_internal = "internal error" in str(error) or "too malformed" in str(error)
            outcomes[str(error)[:200] if is_internal else "refused"] += 1
    assert set(outcomes) == {"worked", "refused"}, outcomes
    assert min(outcomes.values()) > CALLS / 10
