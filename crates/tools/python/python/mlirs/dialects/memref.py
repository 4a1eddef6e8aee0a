"""The `memref` dialect."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .. import ir
from ..ir._types import DYNAMIC
from ._generated import expose, generated
from ._ods_common import MixedInt, ValueLike, get_op_result_or_value, split_mixed

__getattr__, __dir__ = expose(__name__, "memref")
_ops: Any = generated("memref")


def _folded(item: MixedInt) -> MixedInt:
    """The number that a value is, if a constant defines it."""
    owner = get_op_result_or_value(item).owner if isinstance(item, ValueLike) else None
    is_constant = isinstance(owner, ir.OpView) and owner.operation.name == "arith.constant"
    return int(owner.attributes["value"]) if owner and is_constant else item


def _product(left: int, right: int) -> int:
    return 0 if 0 in (left, right) else DYNAMIC if DYNAMIC in (left, right) else left * right


def _view_type(source: ir.MemRefType, offsets: list[int], sizes: list[int], steps: list[int]) -> ir.MemRefType:
    strides, start = source.get_strides_and_offset()
    if not len(strides) == len(offsets) == len(sizes) == len(steps):
        raise ValueError(f"a subview of '{source}' needs {len(strides)} offsets, sizes and strides")
    terms = [start, *map(_product, offsets, strides)]
    offset = DYNAMIC if DYNAMIC in terms else sum(terms)
    layout = ir.StridedLayoutAttr.get(offset, list(map(_product, steps, strides)), source.context)
    plain = ir.MemRefType.get(sizes, source.element_type, None, source.memory_space)
    if DYNAMIC not in sizes and plain.get_strides_and_offset() == (layout.strides, offset):
        return plain
    return ir.MemRefType.get(sizes, source.element_type, layout, source.memory_space)


def subview(
    source: ValueLike,
    offsets: Sequence[MixedInt],
    sizes: Sequence[MixedInt],
    strides: Sequence[MixedInt],
    *,
    result_type: ir.Type | None = None,
    **keywords: Any,
) -> Any:
    """A part of a memref. Each offset, size and stride is a number or a value."""
    lists = [[_folded(item) for item in items or ()] for items in (offsets, sizes, strides)]
    values, numbers = zip(*map(split_mixed, lists), strict=True)
    result_type = result_type or _view_type(get_op_result_or_value(source).type, *numbers)
    return _ops.subview(result_type, source, *values, *numbers, **keywords)
