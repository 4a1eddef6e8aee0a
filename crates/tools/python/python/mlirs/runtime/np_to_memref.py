"""The C structures of memrefs. A descriptor shares its array's memory, and keeps the array alive."""

from __future__ import annotations

import ctypes
import functools
import importlib
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray


class C128(ctypes.Structure):
    """A `complex<f64>`."""

    _fields_ = [("real", ctypes.c_double), ("imag", ctypes.c_double)]


class C64(ctypes.Structure):
    """A `complex<f32>`."""

    _fields_ = [("real", ctypes.c_float), ("imag", ctypes.c_float)]


class F16(ctypes.Structure):
    """The bits of an `f16`."""

    _fields_ = [("f16", ctypes.c_int16)]


class BF16(ctypes.Structure):
    """The bits of a `bf16`."""

    _fields_ = [("bf16", ctypes.c_int16)]


class F8E5M2(ctypes.Structure):
    """The bits of an `f8E5M2`."""

    _fields_ = [("f8E5M2", ctypes.c_int8)]


class UnrankedMemRefDescriptor(ctypes.Structure):
    """A rank, and a pointer to the descriptor of that rank."""

    _fields_ = [("rank", ctypes.c_longlong), ("descriptor", ctypes.c_void_p)]


_STRUCTURES = {"complex128": C128, "complex64": C64, "float16": F16, "bfloat16": BF16, "float8_e5m2": F8E5M2}


def as_ctype(dtp: DTypeLike) -> Any:
    """The C type of a dtype's elements."""
    dtype: np.dtype[Any] = np.dtype(dtp)
    return _STRUCTURES.get(dtype.name) or np.ctypeslib.as_ctypes_type(dtype)


def _dtype(ctype: Any) -> np.dtype[Any]:
    name = next((name for name, structure in _STRUCTURES.items() if structure is ctype), None)
    is_extended = name in ("bfloat16", "float8_e5m2")
    dtype: np.dtype[Any] = np.dtype(
        getattr(importlib.import_module("ml_dtypes"), str(name)) if is_extended else name or ctype
    )
    return dtype


def to_numpy(array: NDArray[Any]) -> NDArray[Any]:
    """View an array of one of the structures above as one of numbers."""
    found = next((each for each in _STRUCTURES.values() if array.dtype == np.dtype(each)), None)
    return array.view(_dtype(found)) if found else array


@functools.cache
def make_nd_memref_descriptor(rank: int, dtype: Any) -> Any:
    """The class of descriptors for a rank and a C element type."""
    fields = [("allocated", ctypes.c_longlong), ("aligned", ctypes.POINTER(dtype)), ("offset", ctypes.c_longlong)]
    sizes = [("shape", ctypes.c_longlong * rank), ("strides", ctypes.c_longlong * rank)] if rank else []
    return type("MemRefDescriptor", (ctypes.Structure,), {"_fields_": [*fields, *sizes]})


def make_zero_d_memref_descriptor(dtype: Any) -> Any:
    """The class of descriptors of rank 0 for a C element type."""
    return make_nd_memref_descriptor(0, dtype)


def get_ranked_memref_descriptor(nparray: NDArray[Any]) -> Any:
    """The descriptor of an array."""
    if not nparray.dtype.isnative or any(stride % nparray.itemsize for stride in nparray.strides):
        raise ValueError("a memref needs elements in the machine's byte order, a whole number of elements apart")
    element = as_ctype(nparray.dtype)
    descriptor = make_nd_memref_descriptor(nparray.ndim, element)()
    descriptor.allocated = nparray.ctypes.data
    descriptor.aligned = ctypes.cast(nparray.ctypes.data, ctypes.POINTER(element))
    if nparray.ndim:
        descriptor.shape[:] = nparray.shape
        descriptor.strides[:] = [stride // nparray.itemsize for stride in nparray.strides]
    descriptor._array = nparray
    return descriptor


def get_unranked_memref_descriptor(nparray: NDArray[Any]) -> UnrankedMemRefDescriptor:
    """The descriptor of an array, for a memref of unknown rank."""
    ranked = get_ranked_memref_descriptor(nparray)
    descriptor = UnrankedMemRefDescriptor(nparray.ndim, ctypes.addressof(ranked))
    descriptor._ranked = ranked
    return descriptor


def move_aligned_ptr_by_offset(aligned_ptr: Any, offset: int) -> Any:
    """The pointer `offset` elements further on."""
    address = (ctypes.cast(aligned_ptr, ctypes.c_void_p).value or 0) + offset * ctypes.sizeof(aligned_ptr._type_)
    return ctypes.cast(address, type(aligned_ptr))


class _Memory:
    """Shows NumPy the memory of a descriptor, and keeps that alive."""

    def __init__(self, descriptor: Any, size: int) -> None:
        self._descriptor = descriptor
        start = move_aligned_ptr_by_offset(descriptor.aligned, descriptor.offset)
        self.__array_interface__ = {
            "version": 3,
            "data": (ctypes.cast(start, ctypes.c_void_p).value, False),
            "typestr": f"|V{size}",
            "shape": tuple(getattr(descriptor, "shape", ())),
            "strides": tuple(stride * size for stride in getattr(descriptor, "strides", ())),
        }


def ranked_memref_to_numpy(ranked_memref: Any) -> NDArray[Any]:
    """An array that shares the memory of a descriptor, given a pointer to that."""
    descriptor = ranked_memref[0]
    dtype = _dtype(descriptor.aligned._type_)
    shape = tuple(getattr(descriptor, "shape", ()))
    if 0 in shape:
        return np.empty(shape, dtype)
    if not descriptor.aligned:
        raise ValueError("the descriptor has not been filled in")
    return np.asarray(_Memory(descriptor, dtype.itemsize)).view(dtype)


def unranked_memref_to_numpy(unranked_memref: Any, np_dtype: DTypeLike) -> NDArray[Any]:
    """An array that shares the memory of an unranked descriptor, given a pointer to that."""
    ranked = make_nd_memref_descriptor(unranked_memref[0].rank, as_ctype(np_dtype))
    return ranked_memref_to_numpy(ctypes.cast(unranked_memref[0].descriptor, ctypes.POINTER(ranked)))
