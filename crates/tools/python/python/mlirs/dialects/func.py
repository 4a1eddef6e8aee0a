"""The `func` dialect."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from .. import ir
from ._generated import expose, generated
from ._ods_common import ValueLike, get_default_loc_context, get_op_result_or_op_results, get_op_results_or_values

__getattr__, __dir__ = expose(__name__, "func")
_ops: Any = generated("func")


def _dictionaries(op: Any, name: str, count: int) -> Any:
    return op.attributes.get(name) or ir.ArrayAttr.get([ir.DictAttr.get({}, op.context)] * count, op.context)


class ConstantOp(_ops.ConstantOp):
    @property
    def type(self) -> Any:
        return self.result.type


class FuncOp(_ops.FuncOp):
    """A function. `type` is a `FunctionType`, or a pair of its inputs and results."""

    def __init__(
        self,
        name: str | ir.StringAttr,
        type: Any,
        *,
        visibility: str | None = None,
        body_builder: Callable[[FuncOp], object] | None = None,
        loc: ir.Location | None = None,
        ip: Any = None,
    ) -> None:
        if isinstance(type, tuple):
            type = ir.FunctionType.get(type[0], type[1], get_default_loc_context(loc))
        super().__init__(name, type, sym_visibility=visibility, loc=loc, ip=ip)
        if body_builder:
            with ir.InsertionPoint(self.add_entry_block()):
                body_builder(self)

    @property
    def name(self) -> Any:
        return self.sym_name

    @property
    def type(self) -> Any:
        return self.function_type.value

    @property
    def visibility(self) -> ir.StringAttr:
        return ir.SymbolTable.get_visibility(self.operation)

    @property
    def is_external(self) -> bool:
        return not len(self.body.blocks)

    @property
    def entry_block(self) -> Any:
        if self.is_external:
            raise IndexError("External function does not have a body")
        return self.body.blocks[0]

    @property
    def arguments(self) -> Any:
        return self.entry_block.arguments

    def add_entry_block(self, arg_locs: Sequence[ir.Location] | None = None) -> Any:
        """Give it a body, with an argument for each input."""
        if not self.is_external:
            raise IndexError("The function already has an entry block!")
        return self.body.blocks.append(*self.type.inputs, arg_locs=arg_locs)

    @property
    def arg_attrs(self) -> Any:
        """A dictionary of attributes for each argument."""
        return _dictionaries(self, "arg_attrs", len(self.type.inputs))

    @arg_attrs.setter
    def arg_attrs(self, attributes: Any) -> None:
        _ops.FuncOp.arg_attrs.fset(self, attributes)

    @property
    def result_attrs(self) -> Any:
        """A dictionary of attributes for each result."""
        return _dictionaries(self, "res_attrs", len(self.type.results))

    @result_attrs.setter
    def result_attrs(self, attributes: Any) -> None:
        self.res_attrs = attributes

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
