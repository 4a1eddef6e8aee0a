"""The `pdl` dialect."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from .. import ir
from ..extras.meta import region_op
from ._generated import expose, generated
from ._ods_common import ValueLike, add_block, entry_block

__getattr__, __dir__ = expose(__name__, "pdl")
_ops: Any = generated("pdl")


def op_t() -> Any:
    return _ops.OperationType.get()


class AttributeOp(_ops.AttributeOp):
    def __init__(self, valueType: ValueLike | None = None, value: ir.Attribute | None = None, **keywords: Any) -> None:
        super().__init__(_ops.AttributeType.get(), valueType=valueType, value=value, **keywords)


class OperandOp(_ops.OperandOp):
    def __init__(self, type: ValueLike | None = None, **keywords: Any) -> None:
        super().__init__(_ops.ValueType.get(), valueType=type, **keywords)


class OperandsOp(_ops.OperandsOp):
    def __init__(self, types: ValueLike | None = None, **keywords: Any) -> None:
        super().__init__(_ops.RangeType.get(_ops.ValueType.get()), valueType=types, **keywords)


class OperationOp(_ops.OperationOp):
    def __init__(
        self,
        name: str | ir.StringAttr | None = None,
        args: Any = None,
        attributes: Mapping[str, ValueLike] | None = None,
        types: Any = None,
        **keywords: Any,
    ) -> None:
        named = attributes or {}
        super().__init__(op_t(), args, list(named.values()), list(named), types, opName=name, **keywords)


class PatternOp(_ops.PatternOp):
    def __init__(self, benefit: int | ir.IntegerAttr, name: str | ir.StringAttr | None = None, **keywords: Any) -> None:
        super().__init__(benefit, sym_name=name, **keywords)
        add_block(self)

    body = entry_block()


class ReplaceOp(_ops.ReplaceOp):
    def __init__(
        self, op: ValueLike, *, with_op: ValueLike | None = None, with_values: Any = None, **keywords: Any
    ) -> None:
        super().__init__(op, with_values, replOperation=with_op, **keywords)


class RewriteOp(_ops.RewriteOp):
    def __init__(
        self, root: ValueLike | None = None, name: str | ir.StringAttr | None = None, args: Any = None, **keywords: Any
    ) -> None:
        super().__init__(args, root=root, name=name, **keywords)

    def add_body(self) -> ir.Block:
        return add_block(self)

    body = entry_block()


class TypeOp(_ops.TypeOp):
    def __init__(self, constantType: ir.Type | ir.TypeAttr | None = None, **keywords: Any) -> None:
        super().__init__(_ops.TypeType.get(), constantType=constantType, **keywords)


class TypesOp(_ops.TypesOp):
    def __init__(self, constantTypes: Sequence[ir.Type] | ir.ArrayAttr | None = None, **keywords: Any) -> None:
        super().__init__(_ops.RangeType.get(_ops.TypeType.get()), constantTypes=constantTypes, **keywords)


pattern = region_op(_ops.PatternOp)
rewrite = region_op(RewriteOp)
