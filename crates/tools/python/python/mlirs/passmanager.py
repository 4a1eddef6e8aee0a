"""Pipelines of passes."""

from __future__ import annotations

import enum
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

from . import _native
from .ir import Context, Operation, _OperationBase
from .ir._operations import PrintOptions

__all__ = ["ExternalPass", "PassDisplayMode", "PassManager"]


class PassDisplayMode(enum.Enum):
    LIST = 0
    PIPELINE = 1


class ExternalPass:
    """What a pass that is a Python function is given beside its op."""

    _failure: str | None = None

    def signal_pass_failure(self, message: str = "the pass signalled a failure") -> None:
        """Make the pipeline end in an error once the function returns."""
        self._failure = message


PassFunction = Callable[[Operation, ExternalPass], object]


def _as_pass(function: PassFunction) -> Callable[[Operation], str | None]:
    def run(op: Operation) -> str | None:
        state = ExternalPass()
        function(op, state)
        return state._failure

    return run


class _Dumps(NamedTuple):
    print_before_all: bool
    print_after_all: bool
    print_module_scope: bool
    print_after_change: bool
    print_after_failure: bool
    options: PrintOptions


class PassManager:
    """A pipeline for ops named `anchor_op`. It can run in any context."""

    _dumps: _Dumps | None = None
    _shows_times = False
    _shows_statistics = False

    def __init__(self, anchor_op: str = "any", context: Context | None = None) -> None:
        self._manager = _native.PassManager(anchor_op, False)

    @staticmethod
    def parse(pipeline: str, context: Context | None = None) -> PassManager:
        """Read a pipeline such as `builtin.module(func.func(cse),symbol-dce)`."""
        manager = PassManager()
        manager._manager = _native.PassManager(pipeline, True)
        return manager

    def add(
        self,
        pipeline: str | PassFunction | None = None,
        name: str | None = None,
        argument: str = "",
        description: str = "",
        op_name: str = "",
        *,
        run: PassFunction | None = None,
    ) -> None:
        """Add passes by their text, or a function of an op and an `ExternalPass`, to run on each op `op_name`."""
        step = run or pipeline
        if isinstance(step, str):
            self._manager.add_pipeline(step)
        elif callable(step):
            title = argument or name or getattr(step, "__name__", type(step).__name__)
            self._manager.add_function(str(title), op_name or None, _as_pass(step))
        else:
            raise TypeError(f"expected a pipeline or a function, not {type(step).__name__}")

    def run(self, operation: _OperationBase | Any) -> None:
        """Verify an op or a module and transform it in place. If a pass fails, raise `MLIRError`."""
        self._manager.run(operation.operation, self._dumps)
        for depth, title, seconds, statistics in self._manager.records() if self._is_reporting else ():
            time = f"{seconds:10.4f} s  " if self._shows_times else ""
            counts = "".join(f", {count} {name}" for name, count in statistics if self._shows_statistics)
            print(f"{time}{'  ' * depth}{title}{counts}", file=sys.stderr)

    @property
    def _is_reporting(self) -> bool:
        return self._shows_times or self._shows_statistics

    def enable_verifier(self, enable: bool) -> None:
        """Set whether the IR is verified after each pass, as it is by default."""
        self._manager.verify_each(enable)

    def enable_ir_printing(
        self,
        print_before_all: bool = False,
        print_after_all: bool = True,
        print_module_scope: bool = False,
        print_after_change: bool = False,
        print_after_failure: bool = False,
        large_elements_limit: int | None = None,
        large_resource_limit: int | None = None,
        enable_debug_info: bool = False,
        print_generic_op_form: bool = False,
    ) -> None:
        """Write the IR to standard error around each pass."""
        options = PrintOptions(
            large_elements_limit, large_resource_limit, enable_debug_info, False, print_generic_op_form
        )
        self._dumps = _Dumps(
            print_before_all, print_after_all, print_module_scope, print_after_change, print_after_failure, options
        )

    def enable_timing(self) -> None:
        """Write the time of each pass to standard error after a run."""
        self._shows_times = True

    def enable_statistics(self, displayMode: PassDisplayMode = PassDisplayMode.PIPELINE) -> None:
        """Write the counters of each pass to standard error after a run."""
        self._shows_statistics = True

    def __str__(self) -> str:
        return str(self._manager)

    def __repr__(self) -> str:
        return f"PassManager({self})"
