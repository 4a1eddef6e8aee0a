"""The `func` dialect."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from .. import ir
from ._functions import FunctionLike
from ._generated import expose, generated
from ._ods_common import ValueLike, get_op_result_or_op_results, get_op_results_or_values

__getattr__, __dir__ = expose(__name__, "func")
_ops: Any = generated("func")


class ConstantOp(_ops.ConstantOp):
    @property
    def type(self) -> Any:
        return self.result.type


class FuncOp(FunctionLike, _ops.FuncOp):
    """A function. `type` is a `FunctionType`, or a pair of its inputs and results."""

    @classmethod
    def from_py_func(
        cls, *inputs: ir.Type, results: Sequence[ir.Type] | None = None, name: str | None = None
    ) -> Callable[[Callable[..., Any]], Any]:
        """Make a function whose body the decorated one builds, and give a function that builds a call of it.

        What that returns is returned. Given `results`, it must build its own `ReturnOp` instead. If it has a parameter
        `func_op`, that is the new op.
        """
        from inspect import Parameter, signature

        def define(body: Callable[..., Any]) -> Any:
            op = cls(name or body.__name__, (inputs, results or ()))
            parameters = signature(body).parameters
            wants_op = "func_op" in parameters or any(it.kind is Parameter.VAR_KEYWORD for it in parameters.values())
            with ir.InsertionPoint(op.add_entry_block()):
                returned = body(*op.arguments, **({"func_op": op} if wants_op else {}))
                if results is None:
                    values = (
                        [returned]
                        if isinstance(returned, ir.Value)
                        else get_op_results_or_values(() if returned is None else returned)
                    )
                    _ops.return_(values)
                    op.function_type = ir.FunctionType.get(inputs, [value.type for value in values])
                elif returned is not None:
                    raise ValueError("a function that is given results= must build its own ReturnOp, and return None")

            @wraps(body)
            def call(*arguments: ValueLike) -> Any:
                made = CallOp(op, list(arguments))
                return get_op_result_or_op_results(made) if len(made.results) else None

            call.func_op = op  # type: ignore[attr-defined]
            return call

        return define


func = FuncOp.from_py_func
_aliases = {"func": "func"}


class CallOp(_ops.CallOp):
    """A call, of a `FuncOp` and arguments, or of result types, a name and arguments."""

    def __init__(self, calleeOrResults: Any, argumentsOrCallee: Any, arguments: Any = None, **keywords: Any) -> None:
        if not isinstance(calleeOrResults, ir.OpView):
            super().__init__(calleeOrResults, argumentsOrCallee, arguments, **keywords)
        elif arguments is None:
            callee = calleeOrResults.attributes
            super().__init__(
                callee["function_type"].value.results, callee["sym_name"].value, argumentsOrCallee, **keywords
            )
        else:
            raise ValueError("a call of a FuncOp takes only the list of its arguments")
