"""The names by which scripts reach into MLIR's native module."""

import sys
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from .. import ir
from ..ir import register_dialect, register_operation, register_type_caster, register_value_caster

__all__ = [
    "globals",
    "ir",
    "register_dialect",
    "register_op_adaptor",
    "register_operation",
    "register_type_caster",
    "register_value_caster",
]

sys.modules[f"{__name__}.ir"] = ir
# No location is made from a traceback, so no file needs to be left out of one.
globals = SimpleNamespace(register_traceback_file_exclusion=lambda path: None)


def register_op_adaptor(op_class: Any, *, replace: bool = False) -> Callable[[type], type]:
    """Make the decorated class the `Adaptor` of an op's class."""

    def register(adaptor: type) -> type:
        op_class.Adaptor = adaptor
        return adaptor

    return register
