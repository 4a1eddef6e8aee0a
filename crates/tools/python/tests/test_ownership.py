"""What a script may do to IR that it holds handles to."""

import gc
import threading

import pytest

from mlirs import ir
from mlirs.dialects import arith, cf, func, scf
from mlirs.extras import types as T
from mlirs.passmanager import PassManager


def test_an_erased_op_says_so(two_functions):
    f = two_functions.body.operations[0]
    argument, block = f.arguments[0], f.entry_block
    table = {f: 1}
    f.erase()
    for use in (lambda: f.name, lambda: argument.type, lambda: block.arguments, lambda: arith.addi(argument, argument)):
        with pytest.raises(RuntimeError, match="invalidated: it was erased"):
            use()
    assert "erased" in repr(f)
    assert table[f] == 1


def test_an_op_that_is_used_cannot_be_erased(two_functions):
    with pytest.raises(ValueError, match="cannot erase 'arith.constant' while 'arith.addi' uses it"):
        two_functions.body.operations[0].entry_block.operations[0].erase()
    assert two_functions.operation.verify()


def test_handles_follow_an_op_to_another_module(two_functions):
    f = two_functions.body.operations[0]
    add = f.entry_block.operations[1]
    names = {add.result: "sum"}
    other = ir.Module.create()
    other.body.append(f)
    two_functions.operation.erase()
    del other, f
    gc.collect()
    assert names[add.result] == "sum"
    assert add.parent.parent.verify()
    assert str(add) == "%0 = arith.addi %arg0, %c1_i32 : i32"


def test_ops_move_to_another_function_one_by_one(two_functions):
    f, g = two_functions.body.operations
    constant, add, old_end = f.entry_block
    new_end = g.entry_block.operations[0]
    add.move_before(new_end)
    assert add.rhs == constant.result
    assert [use.owner for use in constant.result.uses] == [add]
    with pytest.raises(ir.MLIRError, match="using value defined outside the region"):
        PassManager.parse("builtin.module(cse)").run(two_functions)
    constant.move_before(add)
    f.arguments[0].replace_all_uses_with(g.arguments[0])
    add.result.replace_all_uses_with(f.arguments[0])
    new_end.operands[0] = add.result
    assert two_functions.operation.verify()
    assert "arith.addi %arg0, %c1_i32" in str(g)
    assert old_end.operands[0] == f.arguments[0]


def test_detached_ops_are_inserted_in_any_order():
    one = arith.ConstantOp(T.i32(), 1)
    add = arith.AddIOp(one, one)
    f = func.FuncOp("f", ([], [T.i32()]))
    end = func.ReturnOp([add], ip=ir.InsertionPoint(f.add_entry_block()))
    ir.InsertionPoint(end).insert(add)
    ir.InsertionPoint(add).insert(one)
    module = ir.Module.create()
    module.body.append(f)
    assert module.operation.verify()
    assert [op.operation.name for op in f.entry_block] == ["arith.constant", "arith.addi", "func.return"]


def test_a_detached_branch_keeps_its_successor():
    f = func.FuncOp("f", ([], []))
    entry = f.add_entry_block()
    target = entry.create_after()
    func.ReturnOp([], ip=ir.InsertionPoint(target))
    branch = cf.BranchOp([], target, ip=ir.InsertionPoint(entry)).detach_from_parent()
    assert branch.dest == target
    entry.append(branch)
    assert f.verify()
    assert target.predecessors == [entry]


def test_a_block_moves_to_another_function(two_functions):
    f = two_functions.body.operations[0]
    h = func.FuncOp("h", f.type, ip=ir.InsertionPoint(two_functions.body))
    argument = f.arguments[0]
    f.entry_block.append_to(h.body)
    f.erase()
    assert two_functions.operation.verify()
    assert h.arguments[0] == argument


def test_a_value_of_another_module_is_an_error_that_says_so(two_functions):
    other = ir.Module.parse("func.func @h(%a: i32) -> i32 { return %a : i32 }")
    end = other.body.operations[0].entry_block.operations[0]
    end.operands[0] = two_functions.body.operations[0].arguments[0]
    with pytest.raises(ir.MLIRError, match="it is in another module"):
        other.operation.verify()
    assert "UNKNOWN SSA VALUE" in str(other)
    two_functions.operation.erase()
    with pytest.raises(ir.MLIRError, match="it no longer exists"):
        other.operation.verify()


def test_ir_of_another_context_is_refused(two_functions):
    f = two_functions.body.operations[0]
    with ir.Context():
        other = ir.Module.create()
        with pytest.raises(ValueError, match="another Context"):
            other.body.append(f)
        with pytest.raises(ValueError, match="another Context"):
            arith.addi(f.arguments[0], f.arguments[0], ip=ir.InsertionPoint(other.body))


def test_an_op_in_a_malformed_one_gives_the_cause(two_functions):
    f = two_functions.body.operations[0]
    del f.attributes["function_type"]
    with pytest.raises(ir.MLIRError, match="'func.func' op requires attribute 'function_type'"):
        f.entry_block.operations[-1].verify()


def test_an_op_cannot_move_into_itself(two_functions):
    f = two_functions.body.operations[0]
    for op in (f, two_functions.operation):
        with pytest.raises(ValueError, match="into itself"):
            f.entry_block.append(op)


def test_ir_may_change_during_a_walk(two_functions):
    seen = []

    def visit(op):
        seen.append(op.name)
        if op.name == "arith.constant":
            two_functions.body.operations[1].erase()
            op.parent.erase()

    two_functions.operation.walk(visit)
    assert seen == ["arith.constant", "builtin.module"]


def test_ir_may_change_during_a_loop():
    module = ir.Module.create()
    ops = [arith.ConstantOp(T.i32(), number, ip=ir.InsertionPoint(module.body)) for number in range(5)]
    seen = []
    with pytest.raises(RuntimeError, match="have left the block"):
        for op in module.body:
            seen.append(op.literal_value)
            for index in {0: [0], 1: [2], 3: [3, 4]}[seen[-1]]:
                ops[index].erase()
    assert seen == [0, 1, 3]


def test_deep_nesting_is_refused_at_its_limit_on_a_small_stack(context):
    outcomes = []

    def nest():
        with context:
            module = ir.Module.create()
            block = module.body
            try:
                while True:
                    block = scf.ExecuteRegionOp([], ip=ir.InsertionPoint(block)).region.blocks.append()
            except ValueError as error:
                outcomes.append((str(error), str(module).count("scf.execute_region")))
            for part, wrap in ((T.i32(), T.tuple), (ir.UnitAttr.get(), lambda item: ir.ArrayAttr.get([item]))):
                try:
                    while True:
                        part = wrap(part)
                except ValueError as error:
                    outcomes.append(
                        (str(error), type(part).parse(str(part)[6:-1] if wrap is T.tuple else "[]") != part)
                    )

    threading.stack_size(256 << 10)
    try:
        thread = threading.Thread(target=nest)
        thread.start()
    finally:
        threading.stack_size(0)
    thread.join()
    parts = ("types, attributes and locations can nest at most 2048 levels deep", True)
    assert outcomes == [("regions can nest at most 2048 levels deep", 2047), parts, parts]


def test_a_type_that_doubles_is_refused():
    doubled = T.i32()
    with pytest.raises(ValueError, match="at most 16777216 parts"):
        for _ in range(100):
            doubled = T.tuple(doubled, doubled)


def test_a_long_chain_of_detached_ops_is_freed():
    values = [arith.constant(T.i32(), 1)]
    for _ in range(2000):
        values.append(arith.addi(values[-1], values[0]))
    last = values.pop()
    del values
    with pytest.raises(RuntimeError, match="no longer exists"):
        last.owner.operands[0]
