"""The `arith` dialect."""

from __future__ import annotations

from typing import Any

from .. import ir
from .._native import SpecView, integer_attr
from ..ir._dtypes import dtype_of
from ._generated import expose, generated
from ._ods_common import get_default_loc_context

__getattr__, __dir__ = expose(__name__, "arith")
_ops: Any = generated("arith")


def _attribute(type: Any, value: Any) -> Any:
    if isinstance(type, (ir.IntegerType, ir.IndexType)):
        return integer_attr(type, value)
    if isinstance(type, ir.ShapedType):
        if isinstance(value, int | float):
            return ir.DenseElementsAttr.get_splat(type, _attribute(type.element_type, value))
        import numpy as np

        return ir.DenseElementsAttr.get(
            np.asarray(value).astype(dtype_of(type.element_type), casting="same_kind"), type=type
        )
    return (ir.FloatAttr if ir.FloatType.isinstance(type) else ir.IntegerAttr).get(type, value)


class ConstantOp(_ops.ConstantOp):
    """A constant, of an attribute, or of a type and a number or an array."""

    def __init__(self, result: Any = None, value: Any = None, **keywords: Any) -> None:
        if not isinstance(value, ir.Attribute):
            value = result if value is None else _attribute(result, value)
        SpecView.__init__(self, value, **keywords)

    @classmethod
    def create_index(cls, value: int, *, loc: ir.Location | None = None, ip: Any = None) -> ConstantOp:
        return cls(ir.IndexType.get(get_default_loc_context(loc)), value, loc=loc, ip=ip)

    @property
    def type(self) -> Any:
        return self.result.type

    @property
    def literal_value(self) -> Any:
        """The number that it is."""
        if not isinstance(self.value, ir.IntegerAttr | ir.FloatAttr):
            raise ValueError("only integer and float constants have literal values")
        return self.value.value


def constant(result: Any = None, value: Any = None, *, loc: ir.Location | None = None, ip: Any = None) -> Any:
    """The value of a new `ConstantOp`."""
    return ConstantOp(result, value, loc=loc, ip=ip).result
