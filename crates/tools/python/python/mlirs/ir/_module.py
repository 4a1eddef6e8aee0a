"""Modules."""

from __future__ import annotations

import os
from typing import Any

from .. import _native
from .._native import Block, Location, Operation
from ._context import Context
from ._diagnostics import MLIRError

__all__ = ["Module"]


class Module:
    """A `builtin.module` that nothing is around. Its IR lives as long as anything in it is held."""

    def __init__(self, operation: _native._OperationBase) -> None:
        self.operation: Operation = operation.operation
        """The module as an op."""

    @staticmethod
    def create(loc: Location | None = None) -> Module:
        """An empty module."""
        op = Operation.create("builtin.module", regions=1, loc=loc, ip=False)
        op.regions[0].blocks.append()
        return Module(op)

    @staticmethod
    def parse(asm: str | bytes, context: Context | None = None) -> Module:
        """Read text or bytecode, and verify it."""
        return Module._read(asm, "-", context)

    @staticmethod
    def parseFile(path: str | os.PathLike[str], context: Context | None = None) -> Module:
        """Read a file of text or bytecode, and verify it."""
        with open(path, "rb") as file:
            return Module._read(file.read(), os.fspath(path), context)

    @staticmethod
    def _read(source: str | bytes, name: str, context: Context | None) -> Module:
        op = _native.parse_op(source, name, True, context).operation
        if op.name == "builtin.module":
            return Module(op)
        # Bytecode may have any op at its top.
        if len(op.results):
            raise MLIRError(f"Unable to parse module assembly: expected a module, but found '{op.name}'")
        module = Module.create(op.location)
        module.body.append(op)
        return module

    @property
    def context(self) -> Context:
        return self.operation.context

    @property
    def body(self) -> Block:
        """The block of its top-level ops."""
        return self.operation.regions[0].blocks[0]

    def to_llvm_ir(self) -> str:
        """Translate a module in the `llvm` dialect to LLVM IR's text."""
        return self.operation._llvm_ir()

    def dump(self) -> None:
        """Write its text to standard error."""
        self.operation.dump()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Module) and self.operation == other.operation

    def __hash__(self) -> int:
        return hash(self.operation)

    def __str__(self) -> str:
        return str(self.operation)

    def __repr__(self) -> str:
        try:
            return f"<Module of {len(self.body.operations)} ops>"
        except (RuntimeError, IndexError) as error:
            return f"<Module: {error}>"

    def _repr_html_(self) -> Any:
        return self.operation._repr_html_()
