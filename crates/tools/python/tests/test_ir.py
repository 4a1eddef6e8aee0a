import io
import pickle
import re

import numpy as np
import pytest

from mlirs import ir
from mlirs.dialects import arith, func, llvm
from mlirs.extras import types as T

# Each expression, and the text of its value.
TEXTS = {
    "IntegerType.get_unsigned(7)": "ui7",
    "Float8E4M3FNType.get()": "f8E4M3FN",
    "ComplexType.get(T.f32()).element_type": "f32",
    "VectorType.get([2, 4], T.f16(), scalable_dims=[1])": "vector<2x[4]xf16>",
    "RankedTensorType.get([ShapedType.get_dynamic_size(), 3], T.i8())": "tensor<?x3xi8>",
    "T.memref(2, 3, T.f32(), memory_space=3)": "memref<2x3xf32, 3>",
    "T.memref(2, 3, T.f32()).get_strides_and_offset()": "([3, 1], 0)",
    "T.memref(2, T.f32()).layout": "affine_map<(d0) -> (d0)>",
    "Type.parse('memref<2x3xf32, strided<[?, 1], offset: 2>>').affine_map": "(d0, d1)[s0] -> (d0 * s0 + d1 + 2)",
    "TupleType.get_tuple([T.i32(), T.none()]).get_type(1)": "none",
    "FunctionType.get([T.index()], []).inputs": "[IndexType(index)]",
    "IntegerAttr.get(T.i8(), 255).value": "-1",
    "IntegerAttr.get(T.ui8(), 255).value": "255",
    "IntegerAttr.get(T.i(100), -(2**99)).value == -(2**99)": "True",
    "IntegerAttr.get(T.ui64(), 2**64 - 1)": "18446744073709551615 : ui64",
    "FloatAttr.get(T.bf16(), 1.001).value": "1.0",
    "StringAttr.get(b'\\xff')": '"\\FF"',
    "ArrayAttr.get([UnitAttr.get()]) + [BoolAttr.get(False)]": "[unit, false]",
    "DictAttr.get({'b': UnitAttr.get(), 'a': TypeAttr.get(T.i32())})[0]": "NamedAttribute(a=i32)",
    "SymbolRefAttr.get(['a', 'b'])": "@a::@b",
    "list(DenseBoolArrayAttr.get([1, 0]))": "[True, False]",
    "DenseI16ArrayAttr.get([-1, 2])": "array<i16: -1, 2>",
    "DenseF32ArrayAttr.get([0.5])[0]": "0.5",
    "DenseElementsAttr.get_splat(T.vector(2, T.i32()), IntegerAttr.get(T.i32(), 7))": "dense<7> : vector<2xi32>",
    "DenseElementsAttr.get([StringAttr.get('a')], T.tensor(1, llvm.PointerType.get())).get_splat_value().value": "a",
    "DenseElementsAttr.get(np.array([1, 2], '>i4'))": "dense<[1, 2]> : tensor<2xi32>",
    "DenseElementsAttr.get(np.arange(4, dtype='u1').reshape(2, 2).T, signless=False)": (
        "dense<[[0, 2], [1, 3]]> : tensor<2x2xui8>"
    ),
    "DenseElementsAttr.get(np.array([-1, 1], 'i1'), type=T.i(4)) == Attribute.parse('dense<[-1, 1]> : tensor<2xi4>')": (
        "True"
    ),
    "(AffineDimExpr.get(0) + 1) % 4 - AffineSymbolExpr.get(0)": "(d0 + 1) mod 4 - s0",
    "(AffineDimExpr.get(0) * 2).compose(AffineMap.get_permutation([1, 0]))": "d1 * 2",
    "AffineMap.get_identity(3).get_minor_submap(2)": "(d0, d1, d2) -> (d1, d2)",
    "AffineMap.compress_unused_symbols([AffineMap.get(0, 3, [AffineSymbolExpr.get(2)])])[0]": "()[s0] -> (s0)",
    "IntegerSet.get(1, 0, [AffineDimExpr.get(0) - 1], [False])": "(d0) : (d0 - 1 >= 0)",
    "Location.callsite(Location.name('f'), [Location.file('a', 1, 2)])": 'loc(callsite("f" at "a":1:2))',
    "Location.file('a', 1, 2, 3, 4).end_col": "4",
    "llvm.PointerType.get(3).address_space": "3",
    "llvm.StructType.get_literal([T.i32()], packed=True)": "!llvm.struct<packed (i32)>",
    "arith.FastMathFlags.nnan | arith.FastMathFlags.ninf": "nnan,ninf",
}

REFUSALS = {
    "IntegerAttr.get(T.i8(), 256)": "does not fit",
    "IntegerAttr.get(T.f32(), 1)": "integer or index type",
    "FloatAttr.get(T.i32(), 1.0)": "expected floating point type",
    "IntegerType(T.f32())": "Cannot cast type to IntegerType",
    "StringAttr(UnitAttr.get())": "Cannot cast attribute to StringAttr",
    "RankedTensorType.get([1], T.none())": "invalid tensor element type",
    "T.tensor(T.f32()).shape": "has a rank",
    "Type.parse('i32 i32')": "trailing characters",
    "DenseElementsAttr.get(np.zeros(3, 'f4'), type=T.tensor(2, T.f32()))": "12 bytes cannot fill",
    "DenseElementsAttr.get(np.array([object()]), type=T.i64())": "array of objects",
    "AffineMap.get(1, 0, [AffineDimExpr.get(1)])": "more than the 1 dimensions",
    "Module.parse(3)": "expected str or bytes",
}
NAMES = vars(ir) | {"T": T, "np": np, "llvm": llvm, "arith": arith}


@pytest.mark.parametrize("expression", TEXTS)
def test_text(expression):
    assert str(eval(expression, NAMES)) == TEXTS[expression]


@pytest.mark.parametrize("expression", REFUSALS)
def test_refusal(expression):
    with pytest.raises((ValueError, TypeError, ir.MLIRError), match=REFUSALS[expression]):
        eval(expression, NAMES)


def test_an_error_carries_its_diagnostics():
    with pytest.raises(ir.MLIRError) as caught:
        ir.Module.parse("func.func @f() {\n  return %x : i32\n}")
    (diagnostic,) = caught.value.error_diagnostics
    assert diagnostic.severity is ir.DiagnosticSeverity.ERROR
    assert (diagnostic.location.start_line, diagnostic.location.start_col) == (2, 10)
    assert "undeclared SSA value" in diagnostic.message
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_handler_hears_until_it_is_detached(context, capsys):
    heard = []
    with context.attach_diagnostic_handler(lambda diagnostic: heard.append(diagnostic.message) or True):
        ir.Location.unknown().emit_error("first")
    ir.Location.unknown().emit_error("second")
    assert heard == ["first"]
    assert capsys.readouterr().err == "error: unknown: second\n"


def test_bytecode_and_files(two_functions, tmp_path):
    path = tmp_path / "module.mlirbc"
    two_functions.operation.write_bytecode(str(path))
    assert str(ir.Module.parseFile(path)) == str(two_functions)
    part = io.BytesIO()
    two_functions.body.operations[1].write_bytecode(part)
    assert [op.name.value for op in ir.Module.parse(part.getvalue()).body] == ["g"]


def test_an_option_changes_while_there_is_ir(context):
    name = llvm.StructType.get_identified("s")
    name.set_body([T.i32()])
    module = ir.Module.create()
    ir.Operation.create("other.op", ip=ir.InsertionPoint(module.body))
    with pytest.raises(ir.MLIRError, match="unregistered dialect"):
        module.operation.verify()
    context.allow_unregistered_dialects = True
    assert module.operation.verify()
    assert ir.Type.parse('!llvm.struct<"s", (i32)>') == name


def test_walk_orders(two_functions):
    def names(order, result=None):
        seen = []
        two_functions.operation.walk(
            lambda op: seen.append(op.name) or (op.name == "func.func" and result) or None, order
        )
        return [name.partition(".")[2] for name in seen]

    assert names(ir.WalkOrder.POST_ORDER) == ["constant", "addi", "return", "func", "return", "func", "module"]
    assert names(ir.WalkOrder.PRE_ORDER, ir.WalkResult.SKIP) == ["module", "func", "func"]
    assert names(ir.WalkOrder.PRE_ORDER, ir.WalkResult.INTERRUPT) == ["module", "func"]


def test_symbol_table(two_functions):
    table = ir.SymbolTable(two_functions.operation)
    assert table.insert(table["g"].clone(ip=False)).value == "g_0"
    with ir.InsertionPoint.at_block_begin(table["f"].entry_block):
        call = func.CallOp(table["g"], table["f"].arguments)
    ir.SymbolTable.replace_all_symbol_uses("g", "g_0", two_functions.operation)
    del table["g"]
    assert call.callee.value == "g_0"
    assert two_functions.operation.verify()


def test_lists_slice(two_functions):
    add = two_functions.body.operations[0].entry_block.operations[-2]
    assert [value.get_name() for value in add.operands[::-1]] == ["%c1_i32", "%arg0"]
    add.operands[::-1][0] = add.lhs
    assert str(add) == "%0 = arith.addi %arg0, %arg0 : i32"
    assert [use.operand_number for use in add.lhs.uses] == [1, 0]


def test_casters(run_script):
    output = run_script("""
        from mlirs import ir
        from mlirs.dialects import arith

        @ir.register_value_caster(ir.IntegerType.static_typeid)
        class Number(ir.Value):
            def __add__(self, other):
                return arith.addi(self, other)

        with ir.Context():
            one = arith.constant(ir.IntegerType.get_signless(8), 1)
            print(type(one + one + one).__name__)
    """)
    assert output == "Number\n"


def test_reprs_and_html(two_functions):
    f = two_functions.body.operations[0]
    assert repr(f.arguments[0]) == "BlockArgument(%arg0 : i32)"
    assert repr(f) == "FuncOp(func.func @f(%arg0: i32) -> i32 {...})"
    f.attributes["note"] = ir.StringAttr.get("<script>&")
    page = two_functions._repr_html_()
    assert "<script>" not in page
    assert re.search(r"<span[^>]*>arith\.addi</span>", page)


def test_constants_share_memory_only_where_that_is_safe():
    mutable = np.arange(1000, dtype=np.float32)
    constant = ir.DenseElementsAttr.get(mutable)
    mutable[0] = 5
    view = np.asarray(constant)
    assert view[0] == 0
    assert not view.flags.writeable
    assert np.shares_memory(view, np.asarray(constant))
    assert np.array(constant).flags.writeable

    frozen = np.frombuffer(np.arange(1, 1001).tobytes(), np.int64)
    assert np.shares_memory(frozen, np.asarray(ir.DenseElementsAttr.get(frozen)))
    assert np.asarray(ir.Attribute.parse("dense<2> : tensor<2x2xi8>")).tolist() == [[2, 2], [2, 2]]


def test_a_constant_outlives_its_context():
    data = np.arange(2000, dtype=np.int32)
    module = ir.Module.create()
    with ir.Context():
        module.operation.attributes["test.data"] = ir.DenseElementsAttr.get(data)
        view = np.asarray(ir.DenseElementsAttr.get(data + 1))
    assert np.array_equal(module.operation.attributes["test.data"], data)
    assert np.array_equal(view, data + 1)
