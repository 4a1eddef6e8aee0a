import subprocess
import sys
import textwrap

import pytest

from mlirs import ir


@pytest.fixture(autouse=True)
def context():
    with ir.Context() as context, ir.Location.unknown():
        yield context


@pytest.fixture
def two_functions():
    return ir.Module.parse("""
      func.func @f(%a: i32) -> i32 {
        %one = arith.constant 1 : i32
        %sum = arith.addi %a, %one : i32
        return %sum : i32
      }
      func.func @g(%b: i32) -> i32 {
        return %b : i32
      }""")


@pytest.fixture
def run_script(tmp_path):
    """Runs Python in a process of its own, and gives its output."""

    def run(source):
        command = [sys.executable, "-W", "ignore::DeprecationWarning", "-c", textwrap.dedent(source)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run
