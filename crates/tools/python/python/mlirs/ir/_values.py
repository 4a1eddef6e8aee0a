"""The methods of values, blocks and their lists that need no speed."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

from .. import _native
from .._native import Block, BlockArgument, Location, OpResult, Region, Value, _OperationBase
from ._kinds import Type
from ._support import extend

__all__ = ["OpOperand"]


class OpOperand(NamedTuple):
    """A use of a value: an op, and the position among its operands."""

    owner: Any
    operand_number: int


@extend(Value)
class _Value:
    @property
    def uses(self: Any) -> Any:
        """An iterator over its uses, the newest first."""
        return (use for use in [OpOperand(*use) for use in self._uses()])

    def replace_all_uses_with(self: Any, with_: Value) -> None:
        """Make each of its uses a use of another value."""
        self._replace_uses(with_, [])

    def replace_all_uses_except(self: Any, with_: Value, exceptions: _OperationBase | Sequence[_OperationBase]) -> None:
        """As `replace_all_uses_with`, but leave the operands of some ops."""
        self._replace_uses(with_, [exceptions] if isinstance(exceptions, _OperationBase) else exceptions)

    def get_name(
        self: Any, state: object = None, use_local_scope: bool = False, use_name_loc_as_prefix: bool = False
    ) -> str:
        """Its name in the text, such as `%0`."""
        if use_name_loc_as_prefix and self.location.is_a_name():
            return f"%{self.location.name_str}"
        return str(self._name())

    def dump(self) -> None:
        """Write its definition to standard error."""
        print(self, file=sys.stderr)

    def __str__(self: Any) -> str:
        if self._is_argument:
            return f"{type(self).__name__}(<block argument> of type '{self.type}' at index: {self._index})"
        return f"{type(self).__name__}({str(self.owner).rstrip()})"

    def __repr__(self: Any) -> str:
        try:
            return f"{type(self).__name__}({self._name()} : {self.type})"
        except RuntimeError as error:
            return f"<{type(self).__name__}: {error}>"


@extend(OpResult)
class _OpResult:
    result_number = Value._index

    @staticmethod
    def isinstance(other_value: Value) -> bool:
        return not other_value._is_argument


@extend(BlockArgument)
class _BlockArgument:
    arg_number = Value._index
    set_location = Value._set_location

    @staticmethod
    def isinstance(other_value: Value) -> bool:
        return other_value._is_argument


@extend(Block)
class _Block:
    @staticmethod
    def create_at_start(
        parent: Region, arg_types: Sequence[Type] = (), arg_locs: Sequence[Location] | None = None
    ) -> Block:
        """Add a block before the others of a region."""
        return parent._add_block(next(iter(parent), None), arg_types, arg_locs)

    def create_before(self: Any, *arg_types: Type, arg_locs: Sequence[Location] | None = None) -> Any:
        """Add a block just before this one."""
        return self.region._add_block(self, arg_types, arg_locs)

    def create_after(self: Any, *arg_types: Type, arg_locs: Sequence[Location] | None = None) -> Any:
        """Add a block just after this one."""
        return self.region._add_block(self._next, arg_types, arg_locs)

    @property
    def successors(self: Any) -> list[Block]:
        """The blocks that its terminator may branch to."""
        return list(self.operations[-1].successors) if self.operations else []

    def __repr__(self: Any) -> str:
        try:
            types = ", ".join(map(str, self.arguments.types))
            return f"<Block ({types}) of {len(self.operations)} ops in '{self.owner.operation.name}'>"
        except RuntimeError as error:
            return f"<Block: {error}>"


@extend(Region)
class _Region:
    def __repr__(self: Any) -> str:
        try:
            return f"<Region of {len(self.blocks)} blocks in '{self.owner.operation.name}'>"
        except RuntimeError as error:
            return f"<Region: {error}>"


class _List:
    def __repr__(self: Any) -> str:
        return f"{type(self).__name__}({list(self)})"

    def index(self: Any, item: object) -> int:
        return list(self).index(item)

    def count(self: Any, item: object) -> int:
        return list(self).count(item)


for _list in (_native._ValueList, _native.RegionSequence, _native.BlockList, _native.OperationList):
    extend(_list)(_List)
    Sequence.register(_list)
