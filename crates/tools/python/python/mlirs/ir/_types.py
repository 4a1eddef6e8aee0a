"""The builtin types."""

from __future__ import annotations

import enum
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self

from .. import _native
from ._kinds import Attribute, Type

if TYPE_CHECKING:
    from .._native import Location
    from ._affine import AffineMap
    from ._context import Context

__all__ = [
    "BF16Type",
    "ComplexType",
    "F128Type",
    "F16Type",
    "F32Type",
    "F64Type",
    "F80Type",
    "Float4E2M1FNType",
    "Float6E2M3FNType",
    "Float6E3M2FNType",
    "Float8E3M4Type",
    "Float8E4M3B11FNUZType",
    "Float8E4M3FNType",
    "Float8E4M3FNUZType",
    "Float8E4M3Type",
    "Float8E5M2FNUZType",
    "Float8E5M2Type",
    "Float8E8M0FNUType",
    "FloatTF32Type",
    "FloatType",
    "FunctionType",
    "IndexType",
    "IntegerType",
    "MemRefType",
    "NoneType",
    "OpaqueType",
    "RankedTensorType",
    "ShapedType",
    "TupleType",
    "Type",
    "UnrankedMemRefType",
    "UnrankedTensorType",
    "VectorType",
]

DYNAMIC = -(2**63)


class IntegerType(Type, kind="integer"):
    """An integer of any width: `i32`, `si8`, `ui64`."""

    class Signedness(enum.Enum):
        SIGNLESS = 0
        SIGNED = 1
        UNSIGNED = 2

    SIGNLESS, SIGNED, UNSIGNED = Signedness
    type_name = "builtin.integer"

    @staticmethod
    def get(width: int, signedness: Signedness = Signedness.SIGNLESS, context: Context | None = None) -> IntegerType:
        return _native.integer_type(width, signedness.value, context)

    @staticmethod
    def get_signless(width: int, context: Context | None = None) -> IntegerType:
        return _native.integer_type(width, 0, context)

    @staticmethod
    def get_signed(width: int, context: Context | None = None) -> IntegerType:
        return _native.integer_type(width, 1, context)

    @staticmethod
    def get_unsigned(width: int, context: Context | None = None) -> IntegerType:
        return _native.integer_type(width, 2, context)

    @property
    def width(self) -> int:
        return self._width

    @property
    def signedness(self) -> Signedness:
        return self.Signedness(self._parts[0])

    @property
    def is_signless(self) -> bool:
        return self.signedness is self.SIGNLESS

    @property
    def is_signed(self) -> bool:
        return self.signedness is self.SIGNED

    @property
    def is_unsigned(self) -> bool:
        return self.signedness is self.UNSIGNED


class _KeywordType(Type, is_abstract=True):
    def __init_subclass__(cls, kind: str | None = None, **options: Any) -> None:
        super().__init_subclass__(kind, **options)
        if kind:
            cls.type_name = f"builtin.{kind}"
            cls.__doc__ = f"The type `{kind}`."

    @classmethod
    def get(cls, context: Context | None = None) -> Self:
        made: Self = _native.keyword_type(cls.static_typeid.kind, context)
        return made


class IndexType(_KeywordType, kind="index"): ...


class NoneType(_KeywordType, kind="none"): ...


class FloatType(_KeywordType, is_abstract=True):
    """A floating-point type."""

    @property
    def width(self) -> int:
        return self._width


class Float4E2M1FNType(FloatType, kind="f4E2M1FN"): ...


class Float6E2M3FNType(FloatType, kind="f6E2M3FN"): ...


class Float6E3M2FNType(FloatType, kind="f6E3M2FN"): ...


class Float8E3M4Type(FloatType, kind="f8E3M4"): ...


class Float8E4M3Type(FloatType, kind="f8E4M3"): ...


class Float8E4M3B11FNUZType(FloatType, kind="f8E4M3B11FNUZ"): ...


class Float8E4M3FNType(FloatType, kind="f8E4M3FN"): ...


class Float8E4M3FNUZType(FloatType, kind="f8E4M3FNUZ"): ...


class Float8E5M2Type(FloatType, kind="f8E5M2"): ...


class Float8E5M2FNUZType(FloatType, kind="f8E5M2FNUZ"): ...


class Float8E8M0FNUType(FloatType, kind="f8E8M0FNU"): ...


class BF16Type(FloatType, kind="bf16"): ...


class F16Type(FloatType, kind="f16"): ...


class FloatTF32Type(FloatType, kind="tf32"): ...


class F32Type(FloatType, kind="f32"): ...


class F64Type(FloatType, kind="f64"): ...


class F80Type(FloatType, kind="f80"): ...


class F128Type(FloatType, kind="f128"): ...


class ComplexType(Type, kind="complex"):
    """A complex number: `complex<f32>`."""

    type_name = "builtin.complex"

    @staticmethod
    def get(element_type: Type) -> ComplexType:
        if element_type._kind != "integer" and not FloatType.isinstance(element_type):
            raise ValueError(f"invalid '{element_type!r}' and expected floating point or integer type.")
        return _native.complex_type(element_type)

    @property
    def element_type(self) -> Any:
        return self._element_type


class ShapedType(Type, is_abstract=True):
    """A vector, a tensor or a memref."""

    @property
    def element_type(self) -> Any:
        return self._element_type

    @property
    def has_rank(self) -> bool:
        return self._shape is not None

    @property
    def shape(self) -> list[int]:
        """The size of each dimension, where `get_dynamic_size()` stands for `?`."""
        shape = self._shape
        if shape is None:
            raise ValueError("calling this method requires that the type has a rank.")
        return shape

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def has_static_shape(self) -> bool:
        return self.has_rank and DYNAMIC not in self.shape

    def get_dim_size(self, dim: int) -> int:
        return self.shape[dim]

    def is_dynamic_dim(self, dim: int) -> bool:
        return self.shape[dim] == DYNAMIC

    def is_static_dim(self, dim: int) -> bool:
        return self.shape[dim] != DYNAMIC

    @staticmethod
    def get_dynamic_size() -> int:
        """The number that stands for `?`."""
        return DYNAMIC

    @staticmethod
    def is_dynamic_size(dim_size: int) -> bool:
        return dim_size == DYNAMIC

    @staticmethod
    def is_static_size(dim_size: int) -> bool:
        return dim_size != DYNAMIC

    get_dynamic_stride_or_offset = get_dynamic_size
    is_dynamic_stride_or_offset = is_dynamic_size
    is_static_stride_or_offset = is_static_size


class VectorType(ShapedType, kind="vector"):
    """A value of several lanes: `vector<4x[8]xf32>`."""

    type_name = "builtin.vector"

    @staticmethod
    def get(
        shape: Sequence[int],
        element_type: Type,
        *,
        scalable: Sequence[bool] | None = None,
        scalable_dims: Sequence[int] | None = None,
        loc: Location | None = None,
        context: Context | None = None,
    ) -> VectorType:
        """Give `scalable` as a flag for each dimension, or `scalable_dims` as their positions."""
        if scalable is not None and scalable_dims is not None:
            raise ValueError("'scalable' and 'scalable_dims' kwargs are mutually exclusive.")
        if not all(0 <= dim < len(shape) for dim in scalable_dims or ()):
            raise ValueError("Scalable dimension index out of bounds.")
        if scalable is None:
            scalable = [dim in (scalable_dims or ()) for dim in range(len(shape))]
        return _native.vector_type(shape, element_type, [bool(flag) for flag in scalable])

    get_unchecked = get

    @property
    def scalable(self) -> bool:
        return any(self._parts)

    @property
    def scalable_dims(self) -> list[bool]:
        return list(self._parts)


class RankedTensorType(ShapedType, kind="tensor"):
    """An immutable array: `tensor<2x?xf32>`."""

    type_name = "builtin.tensor"

    @staticmethod
    def get(
        shape: Sequence[int],
        element_type: Type,
        encoding: Attribute | None = None,
        loc: Location | None = None,
        context: Context | None = None,
    ) -> RankedTensorType:
        made: RankedTensorType = _native.tensor_type(list(shape), element_type, encoding)
        return made

    get_unchecked = get

    @property
    def encoding(self) -> Any:
        return self._parts[0]


class UnrankedTensorType(ShapedType, kind="unranked_tensor"):
    """A tensor of unknown rank: `tensor<*xf32>`."""

    type_name = "builtin.unranked_tensor"

    @staticmethod
    def get(element_type: Type, loc: Location | None = None, context: Context | None = None) -> UnrankedTensorType:
        made: UnrankedTensorType = _native.tensor_type(None, element_type, None)
        return made

    get_unchecked = get


class MemRefType(ShapedType, kind="memref"):
    """A reference to a buffer: `memref<2x?xf32>`."""

    type_name = "builtin.memref"

    @staticmethod
    def get(
        shape: Sequence[int],
        element_type: Type,
        layout: Attribute | None = None,
        memory_space: Attribute | None = None,
        loc: Location | None = None,
        context: Context | None = None,
    ) -> MemRefType:
        made: MemRefType = _native.memref_type(list(shape), element_type, layout, memory_space)
        return made

    get_unchecked = get

    @property
    def memory_space(self) -> Any:
        return self._parts[0]

    @property
    def layout(self) -> Any:
        """A strided layout, or an affine map."""
        from ._affine import AffineMap

        layout = self._parts[1]
        return AffineMap.get_identity(self.rank, self.context)._attribute if layout is None else layout

    @property
    def affine_map(self) -> AffineMap:
        """The layout as a map from subscripts to an offset."""
        from ._affine import AffineMap, strided_map

        layout = self.layout
        if layout._kind == "AffineMapAttr":
            return AffineMap(layout)
        return strided_map(*self.get_strides_and_offset(), self.context)

    def get_strides_and_offset(self) -> tuple[list[int], int]:
        strides = self._strides
        if strides is None:
            raise RuntimeError("Failed to extract strides and offset from memref.")
        return strides


class UnrankedMemRefType(ShapedType, kind="unranked_memref"):
    """A memref of unknown rank: `memref<*xf32>`."""

    type_name = "builtin.unranked_memref"

    @staticmethod
    def get(
        element_type: Type,
        memory_space: Attribute | None = None,
        loc: Location | None = None,
        context: Context | None = None,
    ) -> UnrankedMemRefType:
        made: UnrankedMemRefType = _native.memref_type(None, element_type, None, memory_space)
        return made

    get_unchecked = get

    @property
    def memory_space(self) -> Any:
        return self._parts[0]


class TupleType(Type, kind="tuple"):
    """Several types as one: `tuple<i32, f32>`."""

    type_name = "builtin.tuple"

    @staticmethod
    def get_tuple(elements: Sequence[Type], context: Context | None = None) -> TupleType:
        return _native.tuple_type(elements, context)

    @property
    def num_types(self) -> int:
        return len(self._parts)

    def get_type(self, pos: int) -> Any:
        return self._parts[pos]


class FunctionType(Type, kind="function"):
    """A signature: `(i32) -> f32`."""

    type_name = "builtin.function"

    @staticmethod
    def get(inputs: Sequence[Type], results: Sequence[Type], context: Context | None = None) -> FunctionType:
        return _native.function_type(inputs, results, context)

    @property
    def inputs(self) -> list[Any]:
        return list(self._parts[0])

    @property
    def results(self) -> list[Any]:
        return list(self._parts[1])


class OpaqueType(Type, kind="opaque"):
    """A type of a dialect that is not loaded, kept as its text."""

    type_name = "builtin.opaque"

    @staticmethod
    def get(dialect_namespace: str, buffer: str, context: Context | None = None) -> OpaqueType:
        return _native.opaque_type(dialect_namespace, buffer, context)

    @property
    def dialect_namespace(self) -> str:
        return str(self._parts[0])

    @property
    def data(self) -> str:
        return str(self._parts[1])
