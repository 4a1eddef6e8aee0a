"""Memref descriptors for `ExecutionEngine`, to and from NumPy's arrays."""

from .np_to_memref import *
