"""Constants of shaped types, to and from arrays."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from .. import _native
from ._attributes import IntegerAttr, StringAttr
from ._dtypes import dtype_of, is_number, type_of
from ._kinds import Attribute, Type
from ._types import RankedTensorType, ShapedType

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

    from ._context import Context

__all__ = ["DenseElementsAttr", "DenseFPElementsAttr", "DenseIntElementsAttr", "DenseResourceElementsAttr"]


def _as_array(data: Any) -> NDArray[Any]:
    import numpy as np

    return np.frombuffer(data, np.uint8) if isinstance(data, bytes) else np.asarray(data)


def _frozen_bytes(array: NDArray[Any]) -> bytes | _native.Bytes:
    """The elements in order. They are copied unless nothing can ever change them."""
    import numpy as np

    if array.dtype.hasobject:
        raise ValueError("an array of objects cannot be a constant")
    array = array.astype(array.dtype.newbyteorder("<"), copy=False) if array.dtype.byteorder == ">" else array
    base: Any = array
    while isinstance(base, np.ndarray | memoryview):
        base = base.obj if isinstance(base, memoryview) else base.base
    if isinstance(base, bytes | _native.Bytes) and array.flags.c_contiguous:
        if memoryview(base).nbytes == array.nbytes:
            return base
    return array.tobytes()


class _Elements(Attribute, is_abstract=True):
    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """The elements. With `numpy.asarray` they are not copied, and cannot be written."""
        import numpy as np

        shaped = ShapedType(self.type)
        stored = np.frombuffer(self._bytes(), dtype_of(shaped.element_type))
        is_splat = stored.size == 1 and any(size != 1 for size in shaped.shape)
        array = np.broadcast_to(stored.reshape(()), shaped.shape) if is_splat else stored.reshape(shaped.shape)
        return np.array(array, dtype, order="C") if copy else np.asarray(array, dtype)

    def __buffer__(self, flags: int) -> memoryview:
        return self.__array__().data


class DenseElementsAttr(_Elements, kind="DenseElementsAttr"):
    """The elements of a tensor or a vector: `dense<[1, 2]> : tensor<2xi32>`."""

    @staticmethod
    def get(
        array: Any = None,
        signless: Any = True,
        type: Type | None = None,
        shape: Sequence[int] | None = None,
        context: Context | None = None,
        *,
        attrs: Sequence[Attribute] | None = None,
    ) -> Any:
        """Make a constant of an array, any other buffer, or a list of attributes.

        `type` is the constant's, or that of its elements. The bytes of an array are taken as they are for that type.
        Without one, the array's dtype and `signless` decide.
        """
        array = array if attrs is None else attrs
        if isinstance(signless, Type):
            signless, type = True, signless
        if isinstance(array, list | tuple) and all(isinstance(item, Attribute) for item in array):
            if not array:
                raise ValueError("Attributes list must be non-empty.")
            return _of_items(type or RankedTensorType.get([len(array)], array[0].type), array)
        if isinstance(array, list | tuple) and type is not None:
            import numpy as np

            array = np.asarray(array, dtype_of(type._element_type if ShapedType.isinstance(type) else type))
        array = _as_array(array)
        if type is None or not ShapedType.isinstance(type):
            element = type or type_of(array.dtype, signless, context)
            type = RankedTensorType.get(array.shape if shape is None else shape, element)
        elif shape is not None:
            raise ValueError("Shape can only be specified explicitly when the type is not a shaped type.")
        return _native.dense_from_bytes(type, _frozen_bytes(array))

    @staticmethod
    def get_splat(shaped_type: Type, element_attr: Attribute) -> Any:
        """The constant whose elements are all `element_attr`."""
        if ShapedType.isinstance(shaped_type) and shaped_type._element_type != element_attr.type:
            if not StringAttr.isinstance(element_attr):
                raise ValueError(
                    f"Shaped element type and attribute type must be equal: shaped={shaped_type!r}, "
                    f"element={element_attr!r}"
                )
        return _of_items(shaped_type, [element_attr])

    @property
    def is_splat(self) -> bool:
        """Whether all its elements are the same."""
        return bool(self._content[0])

    def get_splat_value(self) -> Any:
        if not self.is_splat:
            raise ValueError("get_splat_value called on a non-splat attribute")
        return self._item(0)

    def __len__(self) -> int:
        return int(self._content[1])


def _of_items(shaped: Type, items: Sequence[Attribute]) -> Any:
    if is_number(shaped._element_type):
        return _native.dense_attr(shaped, items)
    return _native.dense_strings_attr(shaped, [StringAttr(item).value_bytes for item in items])


class DenseIntElementsAttr(DenseElementsAttr, kind="DenseIntElementsAttr"):
    """A constant of integers."""

    def __getitem__(self, index: int) -> int:
        element: IntegerAttr = self._item(index)
        return element.value

    def __iter__(self) -> Iterator[int]:
        return map(self.__getitem__, range(len(self)))


class DenseFPElementsAttr(DenseElementsAttr, kind="DenseFPElementsAttr"):
    """A constant of floats."""

    def __getitem__(self, index: int) -> float:
        return float(self._item(index))

    def __iter__(self) -> Iterator[float]:
        return map(self.__getitem__, range(len(self)))


class DenseResourceElementsAttr(_Elements, kind="DenseResourceElementsAttr"):
    """A constant whose elements are a named blob, which text keeps at the end of the file."""

    @staticmethod
    def get_from_buffer(
        array: Any,
        name: str,
        type: Type,
        alignment: int | None = None,
        is_mutable: bool = False,
        context: Context | None = None,
    ) -> DenseResourceElementsAttr:
        """Later changes to `array` do not reach the constant."""
        array = _as_array(array)
        return _native.dense_resource_attr(type, name, _frozen_bytes(array), alignment or array.dtype.alignment)
