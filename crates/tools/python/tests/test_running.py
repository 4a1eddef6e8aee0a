import ctypes
import platform

import numpy as np
import pytest

import mlirs
from mlirs import ir, runtime
from mlirs.execution_engine import ExecutionEngine
from mlirs.passmanager import PassManager

pytestmark = pytest.mark.skipif((platform.system(), platform.machine()) != ("Linux", "x86_64"), reason="no JIT here")

MODEL = """
  func.func public @main(%x: tensor<?x2xf32>, %scale: tensor<f32>) -> (tensor<?x2xf32>, tensor<f32>) {
    %0 = stablehlo.multiply %x, %x : tensor<?x2xf32>
    %1 = stablehlo.negate %scale : tensor<f32>
    return %0, %1 : tensor<?x2xf32>, tensor<f32>
  }"""

DOUBLE = """
  func.func @double(%buffer: memref<?xi32>, %at: index) -> i32 attributes {llvm.emit_c_interface} {
    %old = memref.load %buffer[%at] : memref<?xi32>
    %new = arith.addi %old, %old : i32
    memref.store %new, %buffer[%at] : memref<?xi32>
    return %old : i32
  }"""


def engine(text):
    module = ir.Module.parse(text)
    PassManager.parse("builtin.module(convert-to-llvm,reconcile-unrealized-casts)").run(module.operation)
    return ExecutionEngine(module)


def test_a_model_runs_on_any_shape_that_fits():
    model = mlirs.jit(MODEL)
    for rows in (3, 1, 3):
        x = np.arange(rows * 2, dtype=np.float32).reshape(2, rows).T
        squares, negated = model(x, 2)
        assert np.array_equal(squares, x * x)
        assert negated == -2


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ([np.zeros((1, 2), "f4")], TypeError, "takes 2 arguments"),
        ([np.zeros((1, 2), "f8"), 1], TypeError, "cannot be of float64"),
        ([np.zeros((1, 2), ">f4"), 1], TypeError, "cannot be of >f4"),
        ([np.zeros((1, 3), "f4"), 1], ValueError, r"cannot have the shape \(1, 3\)"),
        ([np.zeros((1, 2), "f4"), "1"], TypeError, "argument 1 of 'main'"),
    ],
)
def test_an_array_that_does_not_fit_is_refused(arguments, error, message):
    with pytest.raises(error, match=message):
        mlirs.jit(MODEL)(*arguments)


def test_sizes_that_must_agree_are_checked():
    add = mlirs.jit("""
      func.func @add(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
        %0 = linalg.add ins(%a, %b : tensor<?xf32>, tensor<?xf32>) outs(%a : tensor<?xf32>) -> tensor<?xf32>
        return %0 : tensor<?xf32>
      }""")
    a = np.ones(2, "f4")
    assert add(a, [2, 3]).tolist() == [3, 4]
    assert a.tolist() == [1, 1]
    with pytest.raises(ValueError):
        add(a, np.ones(3, "f4"))


def test_a_failed_assertion_is_an_exception():
    check = mlirs.jit('func.func @main(%c: i1) -> i1 { cf.assert %c, "it must hold" return %c : i1 }')
    with pytest.raises(ValueError, match="an assertion failed: it must hold"):
        check(False)
    assert check(True)


def test_a_memref_is_changed_in_place():
    double = mlirs.jit(DOUBLE)
    array = np.arange(6, dtype=np.int32)
    assert (double(array, 1), double(array[::2], 2)) == (1, 4)
    assert array.tolist() == [0, 2, 2, 3, 8, 5]
    with pytest.raises(TypeError, match="an array that can be written"):
        double([1, 2], 0)


def test_invoke_takes_pointers():
    array, result = np.arange(3, dtype=np.int32), (ctypes.c_int32 * 1)()
    descriptor = ctypes.pointer(runtime.get_ranked_memref_descriptor(array))
    compiled = engine(DOUBLE)
    compiled.invoke("double", ctypes.pointer(descriptor), (ctypes.c_int64 * 1)(2), result)
    assert (result[0], runtime.ranked_memref_to_numpy(descriptor).tolist()) == (2, [0, 1, 4])
    with pytest.raises(TypeError, match="takes 3 pointers"):
        compiled.invoke("double", result)
    with pytest.raises(TypeError, match="must point to 8 bytes"):
        compiled.invoke("double", ctypes.pointer(descriptor), result, result)
    with pytest.raises(RuntimeError, match="Unknown function triple"):
        compiled.invoke("triple")


def test_compiled_code_calls_python():
    compiled = engine("""
      func.func private @half(f32, i32) -> f32 attributes {llvm.emit_c_interface}
      func.func @main(%x: f32, %n: i32) -> f32 attributes {llvm.emit_c_interface} {
        %0 = call @half(%x, %n) : (f32, i32) -> f32
        return %0 : f32
      }""")
    compiled.register_runtime(
        "half", ctypes.CFUNCTYPE(ctypes.c_float, ctypes.c_float, ctypes.c_int)(lambda x, n: x / n)
    )
    result = (ctypes.c_float * 1)()
    compiled.invoke("main", (ctypes.c_float * 1)(3), (ctypes.c_int * 1)(-2), result)
    assert result[0] == -1.5


def test_tasks_run_after_a_fork(run_script):
    output = run_script('''
        import os
        import mlirs

        task = mlirs.jit("""
          func.func @main(%x: i32) -> i32 {
            %token, %value = async.execute -> !async.value<i32> { async.yield %x : i32 }
            %0 = async.await %value : !async.value<i32>
            return %0 : i32
          }""")
        task(1)
        if os.fork() == 0:
            os._exit(task(7))
        print(os.waitstatus_to_exitcode(os.wait()[1]))
    ''')
    assert output == "7\n"
