"""The `linalg` dialect."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from .. import _native, ir
from ..extras.meta import region_op
from ._generated import expose, generated
from ._ods_common import (
    MixedInt,
    ValueLike,
    add_block,
    get_op_result_or_op_results,
    get_op_result_or_value,
    get_op_results_or_values,
    split_mixed,
    types_of,
)

__getattr__, __dir__ = expose(__name__, "linalg")
_ops: Any = generated("linalg")


def _tensors(outs: Any) -> list[ir.Type]:
    return [type for type in types_of(outs) if isinstance(type, ir.RankedTensorType)]


def _elements(op: ir.OpView) -> list[ir.Type]:
    return [
        type.element_type if "tensor" in type._kind or "memref" in type._kind else type for type in op.operands.types
    ]


def fill_builtin_region(op: ir.Operation | ir.OpView) -> None:
    """Give a named op the body that follows from its name."""
    _native.fill_structured_op(op)


def _named(name: str, class_name: str) -> Callable[..., Any]:
    def build(*ins: ValueLike, outs: Any, **keywords: Any) -> Any:
        op = getattr(_ops, class_name)(_tensors(outs), ins, outs, **keywords)
        try:
            fill_builtin_region(op)
        except BaseException:
            op.erase()
            raise
        return get_op_result_or_op_results(op)

    build.__name__ = build.__qualname__ = name.partition(".")[2]
    build.__doc__ = f"Make a `{name}` with its body. `outs` is a list, and attributes are keywords."
    return build


for _name, _class_name in _ops._class_names.items():
    if _name != "linalg.generic" and any(
        part["name"] == "result_tensors" for part in _native.describe_op(_name)["parts"]
    ):
        globals()[_name.partition(".")[2]] = _named(_name, _class_name)


class GenericOp_(_ops.GenericOp):
    """A `GenericOp` that is made with its block, and has a result for each output that is a tensor."""

    def __init__(self, inputs: Any, outputs: Any, indexing_maps: Any, iterator_types: Any, **keywords: Any) -> None:
        super().__init__(_tensors(outputs), inputs, outputs, indexing_maps, iterator_types, **keywords)
        add_block(self, _elements(self))


generic = region_op(GenericOp_, _ops.YieldOp)
reduce = region_op(_ops.ReduceOp, _ops.YieldOp)
map = region_op(_ops.MapOp, _ops.YieldOp)


def _copying(kind: Any, input: ValueLike, outs: Any, dimensions: Any, keywords: dict[str, Any]) -> Any:
    (init,) = get_op_results_or_values(outs)
    op = kind(_tensors([init]), input, init, dimensions, **keywords)
    block = add_block(op, _elements(op))
    _ops.YieldOp([block.arguments[0]], loc=op.location, ip=ir.InsertionPoint(block))
    return op


def transpose(input: ValueLike, *, outs: Any, permutation: Any, **keywords: Any) -> Any:
    """Make a `TransposeOp` with its body."""
    return _copying(_ops.TransposeOp, input, outs, permutation, keywords)


def broadcast(input: ValueLike, *, outs: Any, dimensions: Any, **keywords: Any) -> Any:
    """Make a `BroadcastOp` with its body."""
    return _copying(_ops.BroadcastOp, input, outs, dimensions, keywords)


def pack(
    source: ValueLike, dest: ValueLike, inner_dims_pos: Any, inner_tiles: Sequence[MixedInt], **keywords: Any
) -> Any:
    """Each tile size is a number or a value."""
    return _ops.pack(
        get_op_result_or_value(dest).type, source, dest, inner_dims_pos, *split_mixed(inner_tiles), **keywords
    )


def unpack(
    source: ValueLike, dest: ValueLike, inner_dims_pos: Any, inner_tiles: Sequence[MixedInt], **keywords: Any
) -> Any:
    """Each tile size is a number or a value."""
    return _ops.unpack(
        get_op_result_or_value(dest).type, source, dest, inner_dims_pos, *split_mixed(inner_tiles), **keywords
    )
