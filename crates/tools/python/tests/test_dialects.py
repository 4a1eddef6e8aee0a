import importlib
import inspect
from pathlib import Path

import numpy as np
import pytest

import mlirs
from mlirs import _native, ir, rewrite
from mlirs.dialects import (
    affine,
    arith,
    func,
    gpu,
    linalg,
    llvm,
    memref,
    ml_program,
    pdl,
    scf,
    stablehlo,
    tensor,
    tosa,
    transform,
)
from mlirs.dialects._generated import module_of
from mlirs.dialects.transform import structured
from mlirs.extras import types as T

BUILT_IN = _native.dialect_names()


@pytest.fixture
def module():
    module = ir.Module.create()
    with ir.InsertionPoint(module.body):
        yield module
    assert module.operation.verify()


def lines(op):
    return [line.strip() for line in str(op).splitlines()]


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_op_of_a_dialect_has_a_class_and_a_function(name):
    dialect = module_of(name)
    assert Path(dialect.__file__).exists(), "a type checker needs a file"
    assert all(getattr(dialect, member) is not None for member in dialect.__all__)
    generated = importlib.import_module(f"mlirs.dialects._{name}_ops_gen")
    for op, class_name in _native.describe_dialect(name)["ops"]:
        assert getattr(generated, class_name).OPERATION_NAME == op


def test_signatures_and_documentation():
    assert str(inspect.signature(arith.AddIOp)) == "(lhs, rhs, *, overflowFlags=None, results=None, loc=None, ip=None)"
    assert str(inspect.signature(arith.extsi)) == "(out, in_, *, loc=None, ip=None)"
    assert "lhs: operand" in arith.AddIOp.__doc__


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda x: arith.addi(x), "needs its argument 'rhs'"),
        (lambda x: arith.addi(x, 1), "expected a Value, not int"),
        (lambda x: arith.addi(x, x, x), "takes 2 positional arguments"),
        (lambda x: arith.addi(x, x, wrap=True), "unexpected keyword argument 'wrap'"),
        (lambda x: arith.cmpi("less", x, x), "'less' is not a CmpIPredicate"),
        (lambda x: arith.extsi(x), "needs its result types"),
        (lambda x: memref.load(x, []), "Failed to infer result types"),
    ],
)
def test_a_builder_says_what_is_wrong(build, message):
    with pytest.raises((TypeError, ValueError, ir.MLIRError), match=message):
        build(arith.constant(T.i32(), 1))


def test_functions_and_loops(module):
    @func.FuncOp.from_py_func(T.memref(4, T.f32()))
    def total(buffer):
        for at, carried, result in scf.for_(4, iter_args=[arith.constant(T.f32(), 0)]):
            scf.yield_([arith.addf(carried, memref.load(buffer, [at]), fastmath=arith.FastMathFlags.fast)])
            summed = result
        for at in affine.for_(0, 4, 2):
            memref.store(summed, buffer, [at])
            affine.yield_([])
        return summed

    @func.func(T.memref(4, T.f32()))
    def main(buffer):
        choice = scf.IfOp(arith.cmpf("olt", total(buffer), total(buffer)), has_else=True)
        for block in (choice.then_block, choice.else_block):
            scf.yield_([], ip=ir.InsertionPoint(block))

    assert "%2 = arith.addf %arg2, %1 fastmath<fast> : f32" in lines(module)
    assert "affine.for %arg1 = 0 to 4 step 2 {" in lines(module)
    assert "%0 = call @total(%arg0) : (memref<4xf32>) -> f32" in lines(module)


def test_more_helpers(module):
    program = ml_program.FuncOp("p", ([T.i32()], [T.i32()]), body_builder=lambda op: ml_program.return_(op.arguments))
    program.arg_attrs = [{"test.note": ir.UnitAttr.get()}]
    assert "ml_program.func @p(%arg0: i32 {test.note}) -> i32 {" in lines(module)

    @func.func(T.index(), T.tensor(4, T.i32()))
    def f(at, shared):
        for _, carried in affine.for_(at, iter_args=[at]):
            affine.yield_([carried])
        scf.ForallOp([0], [at], [1], [shared]).terminator()
        return scf.index_switch([T.index()], at, [3], lambda *_: scf.yield_([at]), lambda _: scf.yield_([at]))

    assert "%1 = scf.forall (%arg2) in (%arg0) shared_outs(%arg3 = %arg1) -> (tensor<4xi32>) {" in lines(module)
    assert "case 3 {" in lines(module)

    with ir.InsertionPoint(gpu.GPUModuleOp("kernels").bodyRegion.blocks.append()):
        kernel = gpu.GPUFuncOp(T.function(inputs=[], results=[]), "k", True, lambda _: gpu.return_([]))
    assert lines(kernel)[0] == "gpu.func @k() kernel {"


def test_pdl(two_functions):
    rules = ir.Module.create()
    with ir.InsertionPoint(rules.body), ir.InsertionPoint(pdl.PatternOp(1).body):
        operands = [pdl.OperandOp(), pdl.OperandOp()]
        root = pdl.OperationOp("arith.addi", operands, types=[pdl.TypeOp()])
        with ir.InsertionPoint(pdl.RewriteOp(root).add_body()):
            pdl.ReplaceOp(root, with_values=operands[:1])
    rewrite.apply_patterns_and_fold_greedily(two_functions, rewrite.PDLModule(rules).freeze())
    assert "arith" not in str(two_functions)


def test_accessors(module):
    made = memref.GlobalOp("g", T.memref(2, T.i32()), constant=True, initial_value=np.array([1, 2], "i4"), alignment=8)
    assert str(made) == "memref.global constant @g : memref<2xi32> = dense<[1, 2]> {alignment = 8 : i64}"
    made.constant = False
    made.sym_visibility = "private"
    del made.alignment
    assert (made.constant, made.alignment, made.sym_visibility.value) == (False, None, "private")

    size = arith.ConstantOp.create_index(3)
    allocation = memref.AllocOp(T.memref(ir.ShapedType.get_dynamic_size(), T.i8()), [size], [])
    assert (list(allocation.dynamicSizes), list(allocation.symbolOperands)) == ([size.result], [])
    view = memref.subview(allocation, [1], [size], [2])
    assert str(view.type) == "memref<3xi8, strided<[2], offset: 1>>"


def test_linalg(module):
    @func.func(T.tensor(2, 3, T.f32()))
    def gram(x):
        flipped = linalg.transpose(x, outs=[tensor.empty([3, 2], T.f32())], permutation=[1, 0])
        zeros = linalg.fill(arith.constant(T.f32(), 0.0), outs=[tensor.empty([2, 2], T.f32())])
        product = linalg.matmul(x, flipped, outs=[zeros])

        @linalg.generic(
            [product], [zeros], [ir.AffineMap.get_identity(2)] * 2, ["parallel", linalg.IteratorType.parallel]
        )
        def negated(element, _):
            return arith.negf(element)

        return negated

    x = np.arange(6, dtype=np.float32).reshape(2, 3)
    assert np.array_equal(mlirs.jit(module)(x), -x @ x.T)


def test_models_infer_their_types(module):
    @func.func(T.tensor(2, 3, T.f32()))
    def main(x):
        joined = stablehlo.concatenate([x, x], 0)
        part = stablehlo.slice(stablehlo.transpose(joined, [1, 0]), [0, 0], [2, 4], [1, 2])
        shape = tosa.const_shape(ir.Type.parse("!tosa.shape<1>"), [6])
        return stablehlo.compare(part, part, "LT"), tosa.equal(x, x), tosa.reduce_sum(tosa.reshape(x, shape), 0)

    assert str(main.func_op.type) == "(tensor<2x3xf32>) -> (tensor<2x2xi1>, tensor<2x3xi1>, tensor<1xf32>)"


def test_llvm_and_gpu(module):
    function = llvm.LLVMFuncOp("f", llvm.FunctionType.get(T.i32(), [T.i32()]))
    with ir.InsertionPoint(function.body.blocks.append(T.i32())) as point:
        two = llvm.mlir_constant(ir.IntegerAttr.get(T.i32(), 2))
        llvm.return_(arg=llvm.mul(point.block.arguments[0], two, llvm.IntegerOverflowFlags.nsw))
    assert "mul nsw i32 %0, 2" in module.to_llvm_ir()

    @func.func()
    def host():
        @gpu.launch((1, 1, 1), (2, 1, 1))
        def _(*ids):
            gpu.printf("%d", ids[3])

    assert 'gpu.printf "%d", %arg3 : index' in lines(module)


def test_a_schedule_is_built_and_applied(module):
    payload = ir.Module.parse("""
      func.func @f(%a: tensor<8x8xf32>) -> tensor<8x8xf32> {
        %0 = linalg.matmul ins(%a, %a : tensor<8x8xf32>, tensor<8x8xf32>) outs(%a : tensor<8x8xf32>) -> tensor<8x8xf32>
        return %0 : tensor<8x8xf32>
      }""")
    module.operation.attributes["transform.with_named_sequence"] = ir.UnitAttr.get()
    steps = transform.named_sequence("main", [transform.any_op_t()], [])
    with ir.InsertionPoint(steps.body):
        product = structured.MatchOp.match_op_names(steps.bodyTarget, "linalg.matmul")
        assert len(structured.TileUsingForOp(product, sizes=[4, 0, 2]).loops) == 2
        transform.yield_()
    steps.apply(payload)
    assert str(payload).count("scf.for") == 2
    assert str(payload).startswith("module {")


def test_a_view_as_mlir_tblgen_writes_it(context):
    class PairOp(ir.OpView):
        OPERATION_NAME = "other.pair"
        _ODS_OPERAND_SEGMENTS = [0, -1]

    one = arith.constant(T.i32(), 1)
    op = PairOp(PairOp.build_generic(results=[], operands=[None, [one, one]]))
    assert list(op.attributes["operandSegmentSizes"]) == [0, 2]
    assert len(ir.OpView("other.pair", (1, True), None, None, operands=[one]).regions) == 1


@pytest.mark.parametrize("order", [list, reversed])
def test_a_chain_of_named_structs_is_refused_where_it_gets_too_deep(order):
    structs = [llvm.StructType.get_identified(f"s{number}") for number in range(2500)]
    with pytest.raises(ValueError, match="nested deeper than the limit"):
        for outer, inner in order(list(zip(structs, structs[1:], strict=False))):
            outer.set_body([inner])
    assert str(structs[0]).startswith('!llvm.struct<"s0"')
