"""Building an op's region with a decorated function."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

from ..dialects._ods_common import get_op_result_or_op_results
from ..ir import InsertionPoint, Region, Type

Terminator = Callable[[list[Any]], object]


def op_region_builder(op: Any, op_region: Region, terminator: Terminator | None = None) -> Callable[[Any], Any]:
    """A decorator that runs its function in the region's block, and gives the op's results.

    If there is no block yet, the function's annotations are the types of its arguments.
    """

    def build(body: Callable[..., Any]) -> Any:
        if not len(op_region.blocks):
            signature = inspect.signature(body, eval_str=True)
            types = [parameter.annotation for parameter in signature.parameters.values()]
            if not all(isinstance(type, Type) for type in types):
                raise ValueError(f"each parameter of '{body.__name__}' must be annotated with a Type")
            op_region.blocks.append(*types)
        with InsertionPoint(op_region.blocks[0]):
            results = body(*op_region.blocks[0].arguments)
        if terminator is not None:
            with InsertionPoint(op_region.blocks[-1]):
                terminator(list(results) if isinstance(results, tuple | list) else [results] * (results is not None))
        return get_op_result_or_op_results(op)

    return build


def region_op(op_constructor: Callable[..., Any], terminator: Terminator | None = None) -> Callable[..., Any]:
    """Turn an op's constructor into a decorator for the function that builds its first region."""

    @wraps(op_constructor, updated=())
    def decorate(*arguments: Any, **keywords: Any) -> Any:
        if len(arguments) == 1 and not keywords and inspect.isfunction(arguments[0]):
            return decorate()(arguments[0])
        op = op_constructor(*arguments, **keywords)
        return op_region_builder(op, op.regions[0], terminator)

    return decorate
