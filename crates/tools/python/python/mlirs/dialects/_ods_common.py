"""What helpers share. Scripts, and the modules that `mlir-tblgen` writes, import these by the same names."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .. import _native, ir
from .._mlir_libs import _mlir as _cext

__all__ = [
    "_cext",
    "equally_sized_accessor",
    "get_default_loc_context",
    "get_op_result_or_op_results",
    "get_op_result_or_value",
    "get_op_results_or_values",
    "segmented_accessor",
]

types_of = _native.types_of
ValueLike = ir.Value | ir.Operation | ir.OpView
MixedInt = int | ir.IntegerAttr | ValueLike
MixedValues = Sequence[MixedInt] | ir.ArrayAttr | ValueLike


def get_default_loc_context(location: ir.Location | None = None) -> Any:
    """The context of `location`, or else the current one."""
    return ir.Context.current if location is None else location.context


def get_op_result_or_value(arg: ValueLike | ir.OpResultList) -> ir.Value:
    """A value, given as itself or as an op or a list that has only it."""
    if isinstance(arg, ir.Value):
        return arg
    return arg[0] if isinstance(arg, ir.OpResultList) else arg.operation.result


def get_op_results_or_values(arg: Any) -> Sequence[ir.Value]:
    """Values, given as an op that has them or as a list."""
    if isinstance(arg, ir.Operation | ir.OpView):
        return arg.operation.results
    return [get_op_result_or_value(item) for item in arg]


def get_op_result_or_op_results(op: ir.Operation | ir.OpView) -> Any:
    """The only result of an op, or its results, or the op if it has none."""
    results = op.operation.results
    return results[0] if len(results) == 1 else results or op.opview


def segmented_accessor(elements: Any, raw_segments: ir.Attribute, idx: int) -> Any:
    """A group of operands or results, given the size of each group."""
    sizes = list(ir.DenseI32ArrayAttr(raw_segments))
    return elements[sum(sizes[:idx]) : sum(sizes[: idx + 1])]


def equally_sized_accessor(
    elements: Sequence[Any], n_simple: int, n_variadic: int, n_preceding_simple: int, n_preceding_variadic: int
) -> tuple[int, int]:
    """Where a group starts, and how long each variadic one is, if those are all equally long."""
    size = (len(elements) - n_simple) // n_variadic
    return n_preceding_simple + n_preceding_variadic * size, size


def split_mixed(items: Any) -> tuple[list[Any], list[int]]:
    """The values among numbers and values, and the numbers with the dynamic size in place of each value."""
    is_value = [isinstance(item, ValueLike) for item in items or ()]
    pairs = list(zip(items or (), is_value, strict=True))
    numbers = [ir.ShapedType.get_dynamic_size() if flag else item.__index__() for item, flag in pairs]
    return [item for item, flag in pairs if flag], numbers


def as_index(item: MixedInt, loc: ir.Location | None = None, ip: Any = None) -> Any:
    """A value as it is, or a number as a new constant."""
    from . import arith

    return item if isinstance(item, ValueLike) else arith.constant(ir.IndexType.get(), int(item), loc=loc, ip=ip)


def add_block(op: ir.OpView, types: Sequence[ir.Type] = (), region: int = 0) -> ir.Block:
    """Give a region of a new op its block, whose arguments have the op's location."""
    return op._add_block(region, types)


def entry_block() -> Any:
    """A property for the first block of the first region."""
    return ir.OpView._body
