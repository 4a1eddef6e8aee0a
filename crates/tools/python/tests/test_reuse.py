"""Objects are used again once they are dead. Nothing of an earlier life may show."""

import gc
import weakref

import pytest

from mlirs import ir
from mlirs.dialects import arith, func


def ops_of(module):
    return [op for function in module.body for op in function.entry_block]


def test_a_view_has_no_attribute_or_weak_reference_of_an_earlier_one(two_functions):
    references = []
    for _ in range(3):
        for op in two_functions.body.operations[0].entry_block:
            assert vars(op) == {} and weakref.getweakrefcount(op) == 0
            op.note = op.name
            references.append(weakref.ref(op))
    del op
    assert [reference() for reference in references] == [None] * 9


def test_a_cycle_through_a_view_is_collected(two_functions):
    op = ops_of(two_functions)[1]
    op.itself = op
    reference = weakref.ref(op)
    del op
    gc.collect()
    assert reference() is None


def test_subclasses_with_slots_or_a_finalizer_work():
    ended = []

    class Slotted(arith.ConstantOp):
        __slots__ = ("first", "second")

    class Watched(arith.ConstantOp):
        def __del__(self):
            ended.append(self.literal_value)

    index = ir.IndexType.get()
    for number in range(3):
        arith.ConstantOp(index, number)
        slotted = Slotted(index, number)
        assert not hasattr(slotted, "second")
        slotted.first, slotted.second = number, [number]
        Watched(index, number)
        assert (slotted.first, slotted.second, slotted.literal_value) == (number, [number], number)
    assert ended == [0, 1, 2]


def test_objects_that_are_kept_stay_apart(two_functions):
    kept = [[list(op.operands), op.results, op.operation] for _ in range(100) for op in ops_of(two_functions)]
    assert [(len(operands), len(results), op.name) for operands, results, op in kept] == 100 * [
        (0, 1, "arith.constant"),
        (2, 1, "arith.addi"),
        (1, 0, "func.return"),
        (1, 0, "func.return"),
    ]


def test_every_handle_follows_a_move_whether_or_not_it_was_compared(two_functions):
    compared, untouched, moved = (ops_of(two_functions)[0] for _ in range(3))
    result = untouched.result
    places = {compared: hash(compared)}
    moved.move_before(ops_of(two_functions)[3])
    assert untouched.operation.parent == two_functions.body.operations[1]
    assert places[untouched] == hash(ops_of(two_functions)[2])
    assert result.owner == compared


def test_the_last_object_of_a_module_frees_its_context():
    with ir.Context() as context:
        module = ir.Module.parse("func.func @f(%a: i32) -> i32 { return %a : i32 }")
    reference = weakref.ref(context)
    last = next(iter(ops_of(module)[0].operands))
    del context, module
    assert reference() is not None
    del last
    assert reference() is None


def test_properties_refuse_other_objects_and_assignment(two_functions):
    op = ops_of(two_functions)[1]
    with pytest.raises(TypeError, match="does not apply"):
        ir.Value.type.__get__(op)
    with pytest.raises(AttributeError, match="not writable"):
        op.operands = []
    assert ir.Value.type.__doc__ == "Its type."


def test_result_types_are_inferred_anew_for_other_operands():
    types = [ir.IndexType.get(), ir.VectorType.get([4], ir.IndexType.get())]
    with ir.InsertionPoint(func.FuncOp("f", (types, [])).add_entry_block()) as point:
        compared = [arith.cmpi("eq", value, value).type for value in 2 * list(point.block.arguments)]
    assert [str(each) for each in compared] == 2 * ["i1", "vector<4xi1>"]
