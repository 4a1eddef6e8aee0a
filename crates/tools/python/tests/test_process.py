"""Threads, signals, forks, memory, and the command."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from mlirs import ir
from mlirs.passmanager import PassManager

LARGE = "".join(
    f"func.func @f{n}(%a: i32) -> i32 {{ %0 = arith.addi %a, %a : i32 return %0 : i32 }}" for n in range(500)
)


def test_threads_share_a_context_and_a_pipeline(context):
    manager = PassManager.parse("builtin.module(func.func(canonicalize,cse))")

    def work(_):
        module = ir.Module.parse(LARGE, context)
        manager.run(module)
        return str(module)

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(work, range(4)))) == 1


def test_a_pass_leaves_the_gil_to_a_thread_that_is_then_refused_the_module():
    module = ir.Module.parse(LARGE)
    body = module.body
    manager = PassManager.parse(f"builtin.module({','.join(['canonicalize'] * 20)})")
    thread = threading.Thread(target=manager.run, args=[module])
    thread.start()
    with pytest.raises(RuntimeError, match="the IR is in use"):
        while thread.is_alive():
            body.operations[0]
    thread.join()
    assert len(body.operations) == 500


def test_a_signal_stops_a_pipeline(run_script):
    output = run_script(f"""
        import signal
        from mlirs import ir
        from mlirs.passmanager import PassManager

        module = ir.Module.parse({LARGE!r}, ir.Context())
        manager = PassManager.parse("builtin.module(func.func(" + ",".join(["canonicalize"] * 2000) + "))")
        manager.add(lambda op, _: print("it ran to its end"))
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.setitimer(signal.ITIMER_REAL, 0.05)
        try:
            manager.run(module)
        except KeyboardInterrupt:
            print(module.operation.verify(), len(module.body.operations))
    """)
    assert output == "True 500\n"


def test_a_fork_while_another_thread_works(run_script):
    output = run_script(f"""
        import os, threading
        from mlirs import ir

        def parse():
            return len(ir.Module.parse({LARGE!r}, context).body.operations)

        context, done = ir.Context(), threading.Event()
        thread = threading.Thread(target=lambda: [parse() for _ in iter(done.is_set, True)])
        thread.start()
        for _ in range(3):
            if os.fork() == 0:
                os._exit(parse() != 500)
            print(os.wait()[1])
        done.set()
    """)
    assert output.split() == ["0"] * 3


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_building_and_dropping_modules_reaches_a_flat_line(run_script):
    output = run_script("""
        import gc
        import numpy as np
        from mlirs import ir
        from mlirs.dialects import arith, func

        def build(seed):
            with ir.Context(), ir.InsertionPoint(ir.Module.create().body):
                @func.func()
                def f():
                    data = ir.DenseElementsAttr.get(np.arange(seed, seed + 100_000))
                    return arith.addi(*[arith.ConstantOp(data).clone(ip=False)] * 2)

        gc.disable()
        for round in range(2):
            for seed in range(round * 40, round * 40 + 40):
                build(seed)
            print(int(open("/proc/self/statm").read().split()[1]) * 4 // 1024)
        assert ir.Context._get_live_count() == 0
    """)
    first, second = map(int, output.split())
    # Each round makes 32 MB of constants.
    assert second - first < 8


def test_the_command():
    def run(source):
        command = [sys.executable, "-m", "mlirs", "opt", "--canonicalize"]
        return subprocess.run(command, input=source, capture_output=True, text=True, timeout=100)

    assert run("%0 = arith.constant 1 : i32").stdout.strip() == "module {\n}"
    failed = run("wrong")
    assert (failed.returncode, "error" in failed.stderr) == (1, True)
