"""The `ml_program` dialect."""

from typing import Any

from ._functions import FunctionLike
from ._generated import expose, generated

__getattr__, __dir__ = expose(__name__, "ml_program")
_ops: Any = generated("ml_program")


class FuncOp(FunctionLike, _ops.FuncOp):
    """A function. `type` is a `FunctionType`, or a pair of its inputs and results."""
