"""The builtin attributes, other than constants of shaped types and affine maps."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, SupportsFloat, SupportsIndex, TypeVar

from .. import _native
from ._kinds import Attribute, NamedAttribute, Type
from ._types import DYNAMIC, F32Type, F64Type, IntegerType

if TYPE_CHECKING:
    from .._native import Location
    from ._context import Context

__all__ = [
    "ArrayAttr",
    "Attribute",
    "BoolAttr",
    "DenseBoolArrayAttr",
    "DenseF32ArrayAttr",
    "DenseF64ArrayAttr",
    "DenseI8ArrayAttr",
    "DenseI16ArrayAttr",
    "DenseI32ArrayAttr",
    "DenseI64ArrayAttr",
    "DictAttr",
    "FlatSymbolRefAttr",
    "FloatAttr",
    "IntegerAttr",
    "NamedAttribute",
    "OpaqueAttr",
    "StridedLayoutAttr",
    "StringAttr",
    "SymbolRefAttr",
    "TypeAttr",
    "UnitAttr",
]

Number = TypeVar("Number", bool, int, float)


class UnitAttr(Attribute, kind="UnitAttr"):
    """An attribute whose presence is all that it says."""

    attr_name = "builtin.unit"

    @staticmethod
    def get(context: Context | None = None) -> UnitAttr:
        return _native.unit_attr(context)


class IntegerAttr(Attribute, kind="IntegerAttr"):
    """An integer of an integer type or `index`."""

    attr_name = "builtin.integer"

    @staticmethod
    def get(type: Type, value: SupportsIndex) -> IntegerAttr:
        """`value` must fit the type's width, as signed or as unsigned."""
        return _native.integer_attr(type, value)

    @property
    def value(self) -> int:
        """It is signed, unless its type is unsigned."""
        value: int = self._content
        return value

    def __int__(self) -> int:
        return int(self.value)

    __index__ = __int__


class BoolAttr(IntegerAttr, kind="BoolAttr"):
    """`true` or `false`."""

    @staticmethod
    def get(value: object, context: Context | None = None) -> BoolAttr:  # type: ignore[override]
        return BoolAttr(_native.integer_attr(IntegerType.get_signless(1, context), bool(value)))

    @property
    def value(self) -> bool:
        return bool(self._content)

    def __bool__(self) -> bool:
        return self.value


class FloatAttr(Attribute, kind="FloatAttr"):
    """A number of a float type."""

    attr_name = "builtin.float"

    @staticmethod
    def get(type: Type, value: SupportsFloat, loc: Location | None = None, context: Context | None = None) -> FloatAttr:
        """The nearest number that the type has."""
        return _native.float_attr(type, value)

    get_unchecked = get

    @staticmethod
    def get_f32(value: SupportsFloat, context: Context | None = None) -> FloatAttr:
        return _native.float_attr(F32Type.get(context), value)

    @staticmethod
    def get_f64(value: SupportsFloat, context: Context | None = None) -> FloatAttr:
        return _native.float_attr(F64Type.get(context), value)

    @property
    def value(self) -> float:
        return float(self._content)

    def __float__(self) -> float:
        return self.value


def _encoded(text: str | bytes) -> bytes:
    return text.encode() if isinstance(text, str) else text


class StringAttr(Attribute, kind="StringAttr"):
    """Text, or any bytes."""

    attr_name = "builtin.string"

    @staticmethod
    def get(value: str | bytes, context: Context | None = None) -> StringAttr:
        return _native.string_attr(_encoded(value), None, context)

    @staticmethod
    def get_typed(type: Type, value: str | bytes) -> StringAttr:
        return _native.string_attr(_encoded(value), type, type.context)

    @property
    def value(self) -> str:
        return self.value_bytes.decode()

    @property
    def value_bytes(self) -> bytes:
        return bytes(self._content)


class TypeAttr(Attribute, kind="TypeAttr"):
    """A type, as an attribute."""

    attr_name = "builtin.type"

    @staticmethod
    def get(value: Type, context: Context | None = None) -> TypeAttr:
        return _native.type_attr(value)

    @property
    def value(self) -> Any:
        return self._content


class ArrayAttr(Attribute, kind="ArrayAttr"):
    """A list of attributes."""

    attr_name = "builtin.array"

    @staticmethod
    def get(attributes: Sequence[Attribute], context: Context | None = None) -> ArrayAttr:
        return _native.array_attr(attributes, context)

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: int) -> Any:
        return self._item(index)

    def __iter__(self) -> Iterator[Any]:
        yield from self._content

    def __add__(self, more: Iterable[Attribute]) -> ArrayAttr:
        return ArrayAttr.get([*self, *more], self.context)


class DictAttr(Attribute, kind="DictAttr"):
    """Attributes by name. An integer index, like iteration, gives a `NamedAttribute`."""

    attr_name = "builtin.dictionary"

    @staticmethod
    def get(value: Mapping[str, Attribute] | None = None, context: Context | None = None) -> DictAttr:
        return _native.dictionary_attr(list(dict(value or {}).items()), context)

    def __len__(self) -> int:
        return len(self._content)

    def __contains__(self, name: str) -> bool:
        return name in self._content

    def __getitem__(self, key: str | int) -> Any:
        return self._content[key] if isinstance(key, str) else list(self)[key]

    def __iter__(self) -> Iterator[NamedAttribute]:
        return (NamedAttribute(*entry) for entry in self._content.items())


class SymbolRefAttr(Attribute, kind="SymbolRefAttr"):
    """A path of symbols: `@outer::@inner`."""

    attr_name = "builtin.symbol_ref"

    @staticmethod
    def get(symbols: Sequence[str], context: Context | None = None) -> SymbolRefAttr:
        made: SymbolRefAttr = _native.symbol_ref_attr(symbols, context)
        return made

    @property
    def value(self) -> list[str]:
        return list(self._content)


class FlatSymbolRefAttr(SymbolRefAttr, kind="FlatSymbolRefAttr"):
    """One symbol: `@name`."""

    @staticmethod
    def get(value: str, context: Context | None = None) -> FlatSymbolRefAttr:  # type: ignore[override]
        made: FlatSymbolRefAttr = _native.symbol_ref_attr([value], context)
        return made

    @property
    def value(self) -> str:  # type: ignore[override]
        return str(self._content[0])


class StridedLayoutAttr(Attribute, kind="StridedLayoutAttr"):
    """The layout of a memref, as an offset and strides."""

    attr_name = "builtin.strided_layout"

    @staticmethod
    def get(offset: int, strides: Sequence[int], context: Context | None = None) -> StridedLayoutAttr:
        return _native.strided_attr(offset, strides, context)

    @staticmethod
    def get_fully_dynamic(rank: int, context: Context | None = None) -> StridedLayoutAttr:
        return _native.strided_attr(DYNAMIC, [DYNAMIC] * rank, context)

    @property
    def offset(self) -> int:
        return int(self._content[0])

    @property
    def strides(self) -> list[int]:
        return list(self._content[1])


class OpaqueAttr(Attribute, kind="OpaqueAttr"):
    """An attribute of a dialect that is not loaded, kept as its text."""

    attr_name = "builtin.opaque"

    @staticmethod
    def get(dialect_namespace: str, buffer: bytes, type: Type, context: Context | None = None) -> OpaqueAttr:
        return _native.opaque_attr(dialect_namespace, bytes(buffer), type)

    @property
    def dialect_namespace(self) -> str:
        return str(self._content[0])

    @property
    def data(self) -> bytes:
        return bytes(self._content[1])


class _DenseArray(Attribute, Generic[Number], is_abstract=True):
    """A list of numbers of one type: `array<i32: 1, 2>`."""

    _element: ClassVar[str]

    @classmethod
    def get(cls, values: Iterable[Number], context: Context | None = None) -> Self:
        items = [bool(value) for value in values] if cls._element == "i1" else list(values)
        made: Self = _native.dense_array_attr(_native.parse_type(cls._element, context), items)
        return made

    def __len__(self) -> int:
        return len(self._content)

    def __getitem__(self, index: int) -> Number:
        return list(self)[index]

    def __iter__(self) -> Iterator[Number]:
        items: Any = map(bool, self._content) if self._element == "i1" else self._content
        yield from items

    def __add__(self, more: Iterable[Any]) -> Self:
        return self.get([*self, *more], self.context)


class DenseBoolArrayAttr(_DenseArray[bool], kind="DenseBoolArrayAttr"):
    _element = "i1"


class DenseI8ArrayAttr(_DenseArray[int], kind="DenseI8ArrayAttr"):
    _element = "i8"


class DenseI16ArrayAttr(_DenseArray[int], kind="DenseI16ArrayAttr"):
    _element = "i16"


class DenseI32ArrayAttr(_DenseArray[int], kind="DenseI32ArrayAttr"):
    _element = "i32"


class DenseI64ArrayAttr(_DenseArray[int], kind="DenseI64ArrayAttr"):
    _element = "i64"


class DenseF32ArrayAttr(_DenseArray[float], kind="DenseF32ArrayAttr"):
    _element = "f32"


class DenseF64ArrayAttr(_DenseArray[float], kind="DenseF64ArrayAttr"):
    _element = "f64"
