"""Short names for types: `T.i32()`, `T.memref(2, 3, T.f32())`."""

from __future__ import annotations

import builtins
from collections.abc import Callable, Sequence
from typing import Any

from .. import ir


def _named(keyword: str) -> Callable[[], Any]:
    return lambda: ir.Type.parse(keyword)


index = _named("index")
none = _named("none")
bool = _named("i1")
i8 = _named("i8")
i16 = _named("i16")
i32 = _named("i32")
i64 = _named("i64")
si8 = _named("si8")
si16 = _named("si16")
si32 = _named("si32")
si64 = _named("si64")
ui8 = _named("ui8")
ui16 = _named("ui16")
ui32 = _named("ui32")
ui64 = _named("ui64")
bf16 = _named("bf16")
f16 = _named("f16")
f32 = _named("f32")
f64 = _named("f64")
tf32 = _named("tf32")
f4E2M1FN = _named("f4E2M1FN")
f6E2M3FN = _named("f6E2M3FN")
f6E3M2FN = _named("f6E3M2FN")
f8E3M4 = _named("f8E3M4")
f8E4M3 = _named("f8E4M3")
f8E4M3B11FNUZ = _named("f8E4M3B11FNUZ")
f8E4M3FN = _named("f8E4M3FN")
f8E5M2 = _named("f8E5M2")
f8E8M0FNU = _named("f8E8M0FNU")
i = ir.IntegerType.get_signless
si = ir.IntegerType.get_signed
ui = ir.IntegerType.get_unsigned
complex = ir.ComplexType.get
opaque = ir.OpaqueType.get


def _split(parts: Sequence[Any], element_type: ir.Type | None) -> builtins.tuple[Sequence[int], ir.Type]:
    """The sizes, and the element type, which may come after them."""
    ends_in_type = len(parts) > 0 and isinstance(parts[-1], ir.Type)
    if ends_in_type == (element_type is not None):
        raise ValueError("give the element type either last or as element_type=")
    return (parts[:-1], parts[-1]) if element_type is None else (parts, element_type)


def vector(*shape: Any, element_type: ir.Type | None = None, **options: Any) -> ir.VectorType:
    return ir.VectorType.get(*_split(shape, element_type), **options)


def tensor(*shape: Any, element_type: ir.Type | None = None, encoding: str | None = None) -> ir.ShapedType:
    """With no size it is unranked."""
    sizes, element = _split(shape, element_type)
    if not sizes and encoding is None:
        return ir.UnrankedTensorType.get(element)
    return ir.RankedTensorType.get(sizes, element, None if encoding is None else ir.StringAttr.get(encoding))


def memref(
    *shape: Any,
    element_type: ir.Type | None = None,
    memory_space: int | None = None,
    layout: ir.Attribute | None = None,
) -> ir.ShapedType:
    """With no size it is unranked."""
    sizes, element = _split(shape, element_type)
    space = None if memory_space is None else ir.Attribute.parse(str(memory_space))
    return ir.MemRefType.get(sizes, element, layout, space) if sizes else ir.UnrankedMemRefType.get(element, space)


def tuple(*elements: ir.Type) -> ir.TupleType:
    return ir.TupleType.get_tuple(elements)


def function(*, inputs: Sequence[ir.Type], results: Sequence[ir.Type]) -> ir.FunctionType:
    return ir.FunctionType.get(inputs, results)
