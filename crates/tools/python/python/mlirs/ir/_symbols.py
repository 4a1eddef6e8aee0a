"""Symbol tables."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Any

from .. import _native
from .._native import Operation, _OperationBase
from ._attributes import ArrayAttr, DictAttr, StringAttr, SymbolRefAttr
from ._kinds import Attribute
from ._operations import WalkOrder, WalkResult

__all__ = ["SymbolTable"]


def _renamed(item: Any, old: str, new: str) -> Any:
    """An attribute, or a parameter of one, with its references to a symbol changed."""
    if isinstance(item, list):
        return [_renamed(each, old, new) for each in item]
    if not isinstance(item, Attribute) or "Elements" in item._kind or "@" not in str(item):
        return item
    if isinstance(item, SymbolRefAttr):
        root, *nested = item._content
        return SymbolRefAttr.get([new if root == old else root, *nested], item.context)
    if isinstance(item, ArrayAttr):
        return ArrayAttr.get(_renamed(list(item), old, new), item.context)
    if isinstance(item, DictAttr):
        return DictAttr.get({name: _renamed(value, old, new) for name, value in item}, item.context)
    if item._kind.startswith("#"):
        return _native.dialect_instance(item._kind, _renamed(list(item._content), old, new), item.context)
    return item


class SymbolTable:
    """The symbols directly inside an op, such as a module, by name."""

    def __init__(self, operation: _OperationBase) -> None:
        if not operation.operation.has_trait("SymbolTable"):
            raise TypeError("Operation is not a Symbol Table.")
        self._operation = operation.operation
        named = [op for block in self._operation.regions[0] for op in block if "sym_name" in op.attributes]
        self._symbols = {self.get_symbol_name(op).value: op for op in reversed(named)}

    def __contains__(self, name: str) -> bool:
        return name in self._symbols

    def __getitem__(self, name: str) -> Any:
        if name not in self._symbols:
            raise KeyError(f"Symbol '{name}' not in the symbol table.")
        return self._symbols[name]

    def __delitem__(self, name: str) -> None:
        self.erase(self[name])

    def erase(self, operation: _OperationBase) -> None:
        """Erase a symbol's op."""
        name = self.get_symbol_name(operation).value
        is_listed = self._symbols.get(name) == operation
        operation.erase()
        if is_listed:
            del self._symbols[name]

    def insert(self, operation: _OperationBase) -> StringAttr:
        """Put an op in the table, with a suffix on its name if that is taken. Give its name."""
        name = self.get_symbol_name(operation).value
        if operation.operation.parent != self._operation:
            body = self._operation.regions[0].blocks[0]
            if body.operations and body.operations[-1].has_trait("IsTerminator"):
                operation.move_before(body.operations[-1])
            else:
                body.append(operation)
        if self._symbols.get(name, operation) != operation:
            name = next(free for number in itertools.count() if (free := f"{name}_{number}") not in self._symbols)
            self.set_symbol_name(operation, name)
        self._symbols[name] = operation.opview
        return self.get_symbol_name(operation)

    @staticmethod
    def get_symbol_name(symbol: _OperationBase) -> StringAttr:
        if "sym_name" not in symbol.attributes:
            raise ValueError("Expected operation to have a symbol name.")
        return StringAttr(symbol.attributes["sym_name"])

    @staticmethod
    def set_symbol_name(symbol: _OperationBase, name: str) -> None:
        """Change its name, but not the references to it."""
        SymbolTable.get_symbol_name(symbol)
        symbol.attributes["sym_name"] = StringAttr.get(name, symbol.context)

    @staticmethod
    def get_visibility(symbol: _OperationBase) -> StringAttr:
        SymbolTable.get_symbol_name(symbol)
        return StringAttr(symbol.attributes.get("sym_visibility") or StringAttr.get("public", symbol.context))

    @staticmethod
    def set_visibility(symbol: _OperationBase, visibility: str) -> None:
        if visibility not in ("public", "private", "nested"):
            raise ValueError("Expected visibility to be 'public', 'private' or 'nested'")
        SymbolTable.get_symbol_name(symbol)
        symbol.attributes["sym_visibility"] = StringAttr.get(visibility, symbol.context)

    @staticmethod
    def replace_all_symbol_uses(old_symbol: str, new_symbol: str, from_op: _OperationBase) -> None:
        """Change the references in `from_op`, other than those inside a nested symbol table."""

        def visit(op: Operation) -> WalkResult:
            if op == from_op:
                return WalkResult.ADVANCE
            for name, attribute in op.attributes.items():
                if (renamed := _renamed(attribute, old_symbol, new_symbol)) != attribute:
                    op.attributes[name] = renamed
            return WalkResult.SKIP if op.has_trait("SymbolTable") else WalkResult.ADVANCE

        from_op.walk(visit, WalkOrder.PRE_ORDER)

    @staticmethod
    def walk_symbol_tables(
        from_op: _OperationBase, all_sym_uses_visible: bool, callback: Callable[[Operation, bool], object]
    ) -> None:
        """Call `callback` on each table, the inner ones first, with whether all uses of its symbols are in sight."""

        def is_closed(op: Operation) -> bool:
            is_symbol = op.has_trait("SymbolTable") and "sym_name" in op.attributes
            return not is_symbol or SymbolTable.get_visibility(op).value == "private"

        def visit(op: Operation) -> None:
            if op.has_trait("SymbolTable"):
                around = [op]
                while around[-1] != from_op and (parent := around[-1].parent):
                    around.append(parent)
                callback(op, all_sym_uses_visible or any(map(is_closed, around)))

        from_op.walk(visit)
