"""The names by which scripts reach into MLIR's native module."""

from ..ir import DialectRegistry
from . import _mlir

__all__ = ["_mlir", "get_dialect_registry"]


def get_dialect_registry() -> DialectRegistry:
    return DialectRegistry()
