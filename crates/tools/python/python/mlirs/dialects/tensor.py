"""The `tensor` dialect."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from .. import ir
from ..extras.meta import region_op
from ._generated import expose, generated
from ._ods_common import MixedInt, split_mixed

__getattr__, __dir__ = expose(__name__, "tensor")
_ops: Any = generated("tensor")


class EmptyOp(_ops.EmptyOp):
    """A tensor with no content yet. Each size is a number or a value."""

    def __init__(
        self, sizes: Sequence[MixedInt], element_type: ir.Type, *, encoding: ir.Attribute | None = None, **keywords: Any
    ) -> None:
        values, shape = split_mixed(sizes)
        super().__init__(ir.RankedTensorType.get(shape, element_type, encoding), values, **keywords)


def empty(sizes: Sequence[MixedInt], element_type: ir.Type, **keywords: Any) -> Any:
    """The value of a new `EmptyOp`."""
    return EmptyOp(sizes, element_type, **keywords).result


generate: Callable[..., Any] = region_op(_ops.GenerateOp, lambda values: _ops.YieldOp(*values))
