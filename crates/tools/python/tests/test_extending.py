"""Loaded dialects, and Python functions that the engine calls."""

from pathlib import Path

import pytest

import mlirs
from mlirs import ir, rewrite
from mlirs.dialects import arith
from mlirs.passmanager import PassManager


@pytest.fixture
def load(tmp_path, request):
    """Loads `Poly.td` under a name that only this test has, since hooks last for the process."""
    name = request.node.originalname

    def load(change=lambda text: text):
        path = tmp_path / "Poly.td"
        path.write_text(
            change(Path(__file__).with_name("Poly.td").read_text().replace('name = "poly"', f'name = "{name}"'))
        )
        return mlirs.load_dialect(path)

    return load


def run(pipeline, module):
    PassManager.parse(f"builtin.module({pipeline})").run(module.operation)


def test_loaded(load):
    module = ir.Module.create()
    poly = load()
    with ir.InsertionPoint(module.body):
        p = poly.constant(poly.PolyType.get(degree=1), [1, 2])
        value = poly.EvalOp(poly.add(p, p), arith.constant(ir.F32Type.get(), 2), method=poly.Method.Estrin)
    assert str(value) == "%2 = test_loaded.eval %1 at %cst by estrin : !test_loaded.poly<1>, f32"
    again = ir.Module.parse(str(module)).body.operations[1]
    assert isinstance(again, poly.AddOp)
    assert again.sum.type.degree == 1
    assert load().AddOp is type(again)


def test_reloaded(load):
    poly = load()
    old = poly.ConstantOp(poly.PolyType.get(0), [1])
    poly = load(lambda text: text.replace('"add"', '"plus"'))
    p = poly.constant(poly.PolyType.get(0), [1])
    assert poly.plus(p, p).owner.name == "test_reloaded.plus"
    assert not hasattr(poly, "add")
    assert "test_reloaded.constant" in str(old)


def test_broken(load):
    with pytest.raises(ir.MLIRError, match=r'Poly.td":\d+:\d+: .*Pur\b'):
        load(lambda text: text.replace("[Pure, Same", "[Pur, Same"))
    with pytest.raises(ir.MLIRError, match="missing.td"):
        mlirs.load_dialect("missing.td")


def test_verified(load):
    poly = load()
    kept = []

    @mlirs.verifier(poly.ConstantOp)
    def check(op):
        kept.append(op)
        assert "coefficients" in str(op)
        if len(op.coefficients) > 3:
            op.erase()
        if len(op.coefficients) != op.result.type.degree + 1:
            return "has the wrong number of coefficients"

    assert poly.ConstantOp(poly.PolyType.get(1), [1, 2]).verify()
    with pytest.raises(ir.MLIRError, match="'test_verified.constant' op has the wrong number"):
        ir.Module.parse("%0 = test_verified.constant [1.0] : !test_verified.poly<1>")
    with pytest.raises(RuntimeError, match="cannot change the IR"):
        poly.ConstantOp(poly.PolyType.get(3), [1, 2, 3, 4]).verify()
    with pytest.raises(RuntimeError, match="only lent to a callback"):
        _ = kept[0].name
    with pytest.raises(ValueError, match="is built in"):
        mlirs.verifier(arith.AddIOp)(check)


def test_folded(load):
    poly = load()

    @mlirs.folder(poly.AddOp)
    def add(op, constants):
        if None not in constants:
            return ir.DenseF64ArrayAttr.get([a + b for a, b in zip(*constants, strict=True)])

    @mlirs.materializer(poly)
    def constant(value, type):
        return poly.constant(type, value)

    # There are enough ops for several threads to share them.
    function = """
      func.func @f{}() -> !test_folded.poly<1> {{
        %0 = test_folded.constant [1.0, 2.0] : !test_folded.poly<1>
        %1 = test_folded.add %0, %0 : !test_folded.poly<1>
        {}
        return %1 : !test_folded.poly<1>
      }}"""
    filler = "\n".join(f"%c{number} = arith.constant 1 : i32" for number in range(300))
    module = ir.Module.parse("".join(function.format(number, filler) for number in range(30)))
    run("func.func(canonicalize)", module)
    assert str(module).count("constant [2.000000e+00, 4.000000e+00]") == 30
    assert "add" not in str(module)


def test_canonicalized(load):
    poly = load()

    @mlirs.canonicalizer(poly.EvalOp)
    def evaluate(op, rewriter):
        if isinstance(op.poly.owner, poly.ConstantOp) and op.poly.type.degree == 0:
            rewriter.replace_op(op, arith.ConstantOp(op.value.type, op.poly.owner.coefficients[0]))

    module = ir.Module.parse("""
      func.func @f(%x: f32) -> f32 {
        %0 = test_canonicalized.constant [3.0] : !test_canonicalized.poly<0>
        %1 = test_canonicalized.eval %0 at %x : !test_canonicalized.poly<0>, f32
        return %1 : f32
      }""")
    run("canonicalize", module)
    assert [str(op) for op in module.body.operations[0].entry_block][0] == "%cst = arith.constant 3.000000e+00 : f32"


def test_patterns_in_python_and_in_files(two_functions, tmp_path):
    path = tmp_path / "rules.pdll"
    path.write_text(
        "Pattern => replace op<arith.muli>(a: Value, b: Value) -> (t: Type) with op<arith.subi>(a, b) -> (t);"
    )
    patterns = rewrite.RewritePatternSet()
    patterns.add(arith.AddIOp, lambda op, rewriter: rewriter.replace_op(op, arith.MulIOp(op.rhs, op.lhs)))
    patterns.add_file(path)
    config = rewrite.GreedyRewriteConfig()
    config.enable_folding = False
    rewrite.apply_patterns_and_fold_greedily(two_functions, patterns.freeze(), config)
    assert "arith.subi %c1_i32, %arg0" in str(two_functions)


def test_a_pattern_that_raises(two_functions):
    patterns = rewrite.RewritePatternSet()
    patterns.add("arith.addi", lambda op, rewriter: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        rewrite.apply_patterns_and_fold_greedily(two_functions, patterns)
    assert two_functions.operation.verify()


def test_a_pass_sees_the_handles_of_its_caller(two_functions):
    seen = []

    @mlirs.register_pass("test-note", op="func.func")
    def note(op, _):
        seen.append(op)
        PassManager.parse("func.func(cse)").run(op)
        op.attributes["test.noted"] = ir.UnitAttr.get()

    run("func.func(test-note)", two_functions)
    assert seen == list(two_functions.body)
    assert str(two_functions).count("test.noted") == 2


@pytest.mark.parametrize(
    ("function", "error", "message"),
    [
        (lambda op, state: state.signal_pass_failure("no luck"), ir.MLIRError, "no luck"),
        (lambda op, state: op.erase(), RuntimeError, "only inside the 'func.func' that it runs on"),
        (lambda op, state: op.regions[0].blocks[0].operations[-1].erase(), ir.MLIRError, "terminator"),
        (lambda op, state: {}["key"], KeyError, "key"),
    ],
)
def test_a_pass_that_fails(two_functions, function, error, message):
    manager = PassManager("builtin.module")
    manager.add(function, op_name="func.func")
    with pytest.raises(error, match=message):
        manager.run(two_functions)
    assert len(two_functions.body.operations) == 2


def test_pipelines(two_functions, capfd):
    with pytest.raises(ValueError, match="canonicalise"):
        PassManager.parse("builtin.module(canonicalise)")
    manager = PassManager("builtin.module")
    manager.add("func.func(cse)")
    assert str(manager) == "builtin.module(func.func(cse))"
    manager.enable_ir_printing()
    manager.run(two_functions)
    assert capfd.readouterr().err.count("IR Dump After") == 2
