"""The methods of ops that need no speed."""

from __future__ import annotations

import enum
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import IO, Any, NamedTuple, overload

from .. import _native
from .._native import Block, Operation, OpView, Value, _OperationBase
from ._attributes import DenseI32ArrayAttr
from ._context import Context
from ._support import extend

__all__ = ["AsmState", "OpAdaptor", "OpSuccessors", "WalkOrder", "WalkResult", "get_ops_of_type", "get_parent_of_type"]


class WalkOrder(enum.Enum):
    PRE_ORDER = 0
    POST_ORDER = 1


class WalkResult(enum.Enum):
    ADVANCE = 0
    INTERRUPT = 1
    SKIP = 2


class PrintOptions(NamedTuple):
    large_elements_limit: int | None = None
    large_resource_limit: int | None = None
    enable_debug_info: bool = False
    pretty_debug_info: bool = False
    print_generic_op_form: bool = False
    use_local_scope: bool = False
    use_name_loc_as_prefix: bool = False
    assume_verified: bool = False
    skip_regions: bool = False


class AsmState:
    """Options for printing an op or naming a value."""

    def __init__(self, value: Value | _OperationBase, use_local_scope: bool = False) -> None:
        self._options = PrintOptions(use_local_scope=use_local_scope)


class OpAdaptor:
    """Operands and attributes that stand for those of an op."""

    def __init__(self, operands: Sequence[Value], attributes: _native.OpAttributeMap | OpView) -> None:
        self.operands = operands
        self.attributes = attributes.attributes if isinstance(attributes, OpView) else attributes


class OpSuccessors(Sequence[Block]):
    """The blocks that an op may branch to. Assigning to an item changes the op."""

    def __init__(self, op: _OperationBase) -> None:
        self._op = op

    def __len__(self) -> int:
        return len(self._op._successors())

    @overload
    def __getitem__(self, index: int) -> Block: ...
    @overload
    def __getitem__(self, index: slice) -> list[Block]: ...
    def __getitem__(self, index: int | slice) -> Block | list[Block]:
        return self._op._successors()[index]

    def __setitem__(self, index: int, block: Block) -> None:
        self._op._set_successor(index, block)


@extend(_OperationBase)
class _Op:
    successors = property(OpSuccessors, doc="The blocks that it may branch to.")

    def get_asm(self: Any, binary: bool = False, *options: Any, **named: Any) -> Any:
        """Its text, as `bytes` if `binary`. An op that is not valid is in generic form.

        The options are `large_elements_limit`, `large_resource_limit`, `enable_debug_info`, `pretty_debug_info`,
        `print_generic_op_form`, `use_local_scope`, `use_name_loc_as_prefix`, `assume_verified` and `skip_regions`.
        """
        text = self._text(PrintOptions(*options, **named))
        return text.encode() if binary else text

    def print(self: Any, *options: Any, file: IO[Any] | None = None, binary: bool = False, **named: Any) -> None:
        """Write its text to `file`, or to standard output. It takes the options of `get_asm`, or an `AsmState`."""
        state = named.pop("state", options[0] if options else None)
        if isinstance(state, AsmState):
            options = state._options
        (file or sys.stdout).write(self.get_asm(binary, *options, **named))

    def dump(self) -> None:
        """Write its text to standard error."""
        sys.stderr.write(f"{self}\n")

    def write_bytecode(self: Any, file: IO[bytes] | str, desired_version: int | None = None) -> None:
        """Write its bytecode to a binary file, or to a path."""
        data = self._bytecode(desired_version)
        if isinstance(file, str):
            with open(file, "wb") as opened:
                opened.write(data)
        else:
            file.write(data)

    def walk(
        self: Any,
        callback: Callable[[Any], WalkResult | None],
        walk_order: WalkOrder = WalkOrder.POST_ORDER,
        op_class: type[OpView] | None = None,
    ) -> None:
        """Call `callback` on this op and each one inside it, or on the views of those of `op_class`.

        The callback may change the IR. An op that is erased before its turn is left out, and so is a new one in a
        block that the walk has entered.
        """

        def visit(op: Operation) -> int:
            if op_class is not None and not isinstance(op.opview, op_class):
                return 0
            return WalkResult(callback(op if op_class is None else op.opview) or 0).value

        self._walk(visit, WalkOrder(walk_order) is WalkOrder.PRE_ORDER)

    def has_trait(self: Any, name: str) -> bool:
        """Whether its `.td` declares a native trait or an interface, such as `IsTerminator`."""
        return bool(self._implements(name))

    def replace_uses_of_with(self: Any, of: Value, with_: Value) -> None:
        """Make each of its operands that is `of` be `with_`."""
        for index, operand in enumerate(self.operands):
            if operand == of:
                self.operands[index] = with_

    def __repr__(self: Any) -> str:
        try:
            return f"{type(self).__name__}({self.get_asm(skip_regions=True, large_elements_limit=16).strip()})"
        except RuntimeError as error:
            return f"<{type(self).__name__}: {error}>"

    def _repr_html_(self: Any) -> str:
        from ._highlight import to_html

        return to_html(self.get_asm(large_elements_limit=64, large_resource_limit=256))


@extend(Operation)
class _Operation:
    block = property(_OperationBase._block, doc="The block that it is in.")

    @staticmethod
    def parse(source: str | bytes, *, source_name: str = "", context: Context | None = None) -> Any:
        """Read one op from text or bytecode, and verify it."""
        return _native.parse_op(source, source_name or "-", False, context)


def _segmented(name: str, given: Sequence[Any], sizes: Sequence[int] | None, attributes: dict[str, Any]) -> list[Any]:
    """Flatten groups of operands or results. A size is 1 for a single one, 0 for an optional one and -1 for a list."""
    if sizes is None:
        return list(given)
    if len(given) != len(sizes):
        raise ValueError(f"expected {len(sizes)} groups for '{name}', but found {len(given)}")
    groups = [
        [] if group is None else list(group) if size < 0 else [group] for group, size in zip(given, sizes, strict=True)
    ]
    attributes[name] = DenseI32ArrayAttr.get([len(group) for group in groups])
    return [item for group in groups for item in group]


def build_op(
    name: str | None = None,
    region_spec: tuple[int, bool] = (0, True),
    operand_segments: Sequence[int] | None = None,
    result_segments: Sequence[int] | None = None,
    results: Sequence[Any] | None = None,
    operands: Sequence[Any] | None = None,
    attributes: dict[str, Any] | None = None,
    successors: Sequence[Block] | None = None,
    regions: int | None = None,
    loc: Any = None,
    ip: Any = None,
    operation: _OperationBase | None = None,
) -> _OperationBase:
    """Make an op as the classes that `mlir-tblgen` writes ask for one."""
    if operation is not None:
        return operation
    if name is None:
        raise TypeError("an op view needs an op")
    least, is_exact = region_spec
    regions = least if regions is None else regions
    if regions < least or (is_exact and regions > least):
        raise ValueError(f'Operation "{name}" requires {"exactly" if is_exact else "at least"} {least} regions')
    attributes = dict(attributes or {})
    with loc.context if loc is not None else Context.current or Context():
        flat_operands = _segmented("operandSegmentSizes", operands or [], operand_segments, attributes)
        types = None if results is None else _segmented("resultSegmentSizes", results, result_segments, attributes)
    infers = results is None and name.partition(".")[0] in _native.dialect_names() and _has_results(name)
    flat_operands = [operand for operand in flat_operands if operand is not None]
    return Operation.create(name, types, flat_operands, attributes, successors, regions, loc, ip, infers)


def _has_results(name: str) -> bool:
    parts = _native.describe_op(name)["parts"]
    return any(part["role"] == "result" and not (part["is_variadic"] or part["is_optional"]) for part in parts)


@extend(OpView)
class _OpView:
    _ODS_REGIONS = (0, True)
    _ODS_OPERAND_SEGMENTS = None
    _ODS_RESULT_SEGMENTS = None

    @classmethod
    def build_generic(cls: Any, *parts: Any, **named: Any) -> Operation:
        """Make an op of this class of `results`, `operands`, `attributes`, `successors`, `regions`, `loc` and `ip`."""
        layout = cls._ODS_REGIONS, cls._ODS_OPERAND_SEGMENTS, cls._ODS_RESULT_SEGMENTS
        return build_op(cls.OPERATION_NAME, *layout, *parts, **named).operation

    @classmethod
    def parse(cls: Any, source: str | bytes, *, source_name: str = "", context: Context | None = None) -> Any:
        """Read one op of this class from text or bytecode, and verify it."""
        op = Operation.parse(source, source_name=source_name, context=context).operation
        if op.name != cls.OPERATION_NAME:
            raise ValueError(f"Expected a '{cls.OPERATION_NAME}' op, got: '{op.name}'")
        view = (_native.SpecView if issubclass(cls, _native.SpecView) else OpView).__new__(cls)
        OpView.__init__(view, op)
        return view


@extend(_native.OpAttributeMap)
class _OpAttributeMap:
    def __iter__(self: Any) -> Iterator[str]:
        yield from self.keys()

    def values(self: Any) -> list[Any]:
        return [self[name] for name in self]

    def items(self: Any) -> list[tuple[str, Any]]:
        return [(name, self[name]) for name in self]

    def __repr__(self: Any) -> str:
        return f"OpAttributeMap({dict(self)})"


def get_parent_of_type(op: _OperationBase, op_class: type[OpView]) -> Any:
    """The nearest op around `op` that is of `op_class`, or `None`."""
    parent = op.operation.parent
    while parent is not None and not isinstance(parent.opview, op_class):
        parent = parent.parent
    return parent and parent.opview


def get_ops_of_type(root: Any, op_class: type[OpView] | None = None) -> list[Any]:
    """The ops of `op_class` in a module or an op, each after those inside it."""
    found: list[OpView] = []
    root.operation.walk(found.append, op_class=op_class or OpView)
    return found
