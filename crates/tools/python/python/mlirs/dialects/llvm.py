"""The `llvm` dialect."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .. import _native, ir
from ._generated import expose, generated

__getattr__, __dir__ = expose(__name__, "llvm")
_ops: Any = generated("llvm")
_aliases = {name: f"LLVM{name}" for name in ("ArrayType", "FunctionType", "PointerType", "StructType", "VoidType")}


class LLVMPointerType(_ops.LLVMPointerType):
    """A pointer."""

    @classmethod
    def get(cls, address_space: int | None = None, *, context: ir.Context | None = None) -> Any:
        return super().get(address_space or 0, context=context)


class LLVMFunctionType(_ops.LLVMFunctionType):
    """A signature, with one result."""

    @classmethod
    def get(cls, result_type: ir.Type, argument_types: Sequence[ir.Type], *, is_var_arg: bool = False) -> Any:
        return super().get(result_type, argument_types, is_var_arg)

    inputs = _ops.LLVMFunctionType.params
    is_var_arg = _ops.LLVMFunctionType.var_arg

    @property
    def num_inputs(self) -> int:
        return len(self.inputs)

    @property
    def results(self) -> list[ir.Type]:
        return [] if self.return_type._kind == "!llvm.void" else [self.return_type]


class LLVMStructType(_ops.LLVMStructType):
    """A struct. A literal one is known by its fields, and an identified one by its name in its context."""

    @classmethod
    def get_literal(
        cls, elements: Sequence[ir.Type], *, packed: bool = False, loc: object = None, context: ir.Context | None = None
    ) -> Any:
        return _native.literal_struct(elements, packed, context)

    get_literal_unchecked = get_literal

    @staticmethod
    def get_identified(name: str, *, context: ir.Context | None = None) -> Any:
        """The struct of this name, which has no fields until `set_body`."""
        return _native.named_struct(name, False, context)

    @staticmethod
    def get_opaque(name: str, context: ir.Context | None = None) -> Any:
        return _native.named_struct(name, True, context)

    @staticmethod
    def new_identified(
        name: str, elements: Sequence[ir.Type], *, packed: bool = False, context: ir.Context | None = None
    ) -> Any:
        """A new struct, with a suffix on its name if that is taken."""
        return _native.new_struct(name, elements, packed, context)

    def set_body(self, elements: Sequence[ir.Type], *, packed: bool = False) -> None:
        _native.set_struct_body(self, elements, packed)

    @property
    def name(self) -> str | None:
        return None if self.identifier is None else str(self.identifier.value)

    @property
    def body(self) -> list[ir.Type] | None:
        return _native.struct_body(self)[0]

    @property
    def packed(self) -> bool:
        return _native.struct_body(self)[1]

    @property
    def opaque(self) -> bool:
        return self.body is None


def mlir_constant(*arguments: Any, **keywords: Any) -> Any:
    """A constant, of an attribute, or of a type and an attribute."""
    given = [*arguments, *(keywords.pop(name) for name in ("res", "value") if name in keywords)]
    return _ops.mlir_constant(*([given[0].type] if len(given) == 1 else []), *given, **keywords)
