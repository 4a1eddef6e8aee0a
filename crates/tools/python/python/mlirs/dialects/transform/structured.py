"""The steps of the `transform` dialect for `linalg`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ... import ir
from .._generated import expose, generated
from .._ods_common import ValueLike, split_mixed
from . import any_op_t

__getattr__, __dir__ = expose(__name__, "transform", lambda op: ".structured." in op or ".linalg." in op)
_ops: Any = generated("transform")


def _with_results(arguments: Sequence[Any], count: int) -> list[Any]:
    """The arguments, after `count` result types, which are any op where they are left out."""
    has_types = bool(arguments) and isinstance(arguments[0], ir.Type)
    return [*([] if has_types else [any_op_t()] * count), *arguments]


def _scalable(sizes: Any) -> tuple[list[Any], list[int], list[bool]]:
    """Split sizes, of which one in a list of its own is scalable."""
    flags = [isinstance(size, list | tuple) for size in sizes or ()]
    return *split_mixed([size[0] if flag else size for size, flag in zip(sizes or (), flags, strict=True)]), flags


def _loop_types(given: Sequence[Any], count: int) -> list[ir.Type]:
    types = given[0] if len(given) == 2 else any_op_t()
    return [types] * count if isinstance(types, ir.Type) else list(types)


def _defaulting(base: Any, count: int) -> Any:
    def __init__(self: Any, *arguments: Any, **keywords: Any) -> None:
        base.__init__(self, *_with_results(arguments, count), **keywords)

    doc = f"{base.__doc__}\n\nThe result types may be left out."
    return type(base.__name__, (base,), {"__init__": __init__, "__doc__": doc, "__module__": __name__})


DecomposeOp = _defaulting(_ops.DecomposeOp, 1)
FuseIntoContainingOp = _defaulting(_ops.FuseIntoContainingOp, 2)
GeneralizeOp = _defaulting(_ops.GeneralizeOp, 1)
InterchangeOp = _defaulting(_ops.InterchangeOp, 1)
VectorizeChildrenAndApplyPatternsOp = _defaulting(_ops.VectorizeChildrenAndApplyPatternsOp, 1)


class MatchOp(_ops.MatchOp):
    """Finds the ops inside a handle that meet some conditions."""

    @classmethod
    def match_op_names(cls, *arguments: Any, **keywords: Any) -> MatchOp:
        """Takes a result type, which may be left out, a target, and a name or a list of names."""
        result, target, names = _with_results(
            [*arguments, *([keywords.pop("names")] if "names" in keywords else [])], 1
        )
        return cls(result, target, ops=[names] if isinstance(names, str) else names, **keywords)


class TileUsingForOp(_ops.TileUsingForOp):
    """Takes the types of the loops, which may be left out, and a target. Each size is a number or a handle."""

    def __init__(self, *arguments: Any, sizes: Any = None, **keywords: Any) -> None:
        values, numbers, flags = _scalable(sizes)
        loops = _loop_types(arguments, sum(number != 0 for number in numbers))
        target = ir.Value(arguments[-1])
        super().__init__(target.type, loops, target, values, static_sizes=numbers, scalable_sizes=flags, **keywords)


class TileUsingForallOp(_ops.TileUsingForallOp):
    """Takes the types of the loop and of the tiled op, which may be left out, and a target."""

    def __init__(self, *arguments: Any, num_threads: Any = None, tile_sizes: Any = None, **keywords: Any) -> None:
        loop, tiled, target = _with_results(arguments, 2)
        for name, sizes in (("num_threads", num_threads), ("tile_sizes", tile_sizes)):
            is_packed = isinstance(sizes, ValueLike)
            keywords[name], keywords[f"static_{name}"] = split_mixed(None if is_packed else sizes)
            keywords[f"packed_{name}"] = sizes if is_packed else None
        super().__init__(tiled, loop, target, **keywords)


class FuseOp(_ops.FuseOp):
    """Takes the types of the loops, which may be left out, and a target."""

    def __init__(self, *arguments: Any, tile_sizes: Any = None, tile_interchange: Any = None, **keywords: Any) -> None:
        sizes, keywords["static_tile_sizes"] = split_mixed(tile_sizes)
        order, keywords["static_tile_interchange"] = split_mixed(tile_interchange)
        count = sum(number != 0 for number in keywords["static_tile_sizes"])
        target = ir.Value(arguments[-1])
        loops = _loop_types(arguments, 1 if keywords.get("use_forall") else count)
        super().__init__(target.type, loops, target, sizes, order, **keywords)


class PadOp(_ops.PadOp):
    """Pads the operands of a target. Each multiple is a number or a handle."""

    def __init__(self, target: ValueLike, *, pad_to_multiple_of: Any = None, **keywords: Any) -> None:
        values, keywords["static_pad_to_multiple_of"] = split_mixed(pad_to_multiple_of)
        super().__init__(*[any_op_t()] * 3, target, values, **keywords)


class VectorizeOp(_ops.VectorizeOp):
    """Vectorizes a target. Each size is a number or a handle."""

    def __init__(self, target: ValueLike, vector_sizes: Any = None, **keywords: Any) -> None:
        if keywords.get("static_vector_sizes") is None:
            vector_sizes, keywords["static_vector_sizes"], keywords["scalable_sizes"] = _scalable(vector_sizes)
        super().__init__(target, vector_sizes, **keywords)
