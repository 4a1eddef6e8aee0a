"""What the classes of ops that are functions share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from .. import ir
from .._native import SpecView
from ._ods_common import get_default_loc_context

# Its other base is only made at run time.
_View: Any = ir.OpView


def _dictionaries(op: Any, name: str, count: int) -> Any:
    return op.attributes.get(name) or ir.ArrayAttr.get([ir.DictAttr.get({}, op.context)] * count, op.context)


def _as_dictionaries(op: Any, items: Any) -> Any:
    return items if isinstance(items, ir.Attribute) else ir.AttrBuilder.get("DictArrayAttr")(items, op.context)


class FunctionLike(_View):
    """It goes before the class of an op whose parts are those of `func.func`."""

    def __init__(
        self,
        name: str | ir.StringAttr,
        type: Any,
        *,
        visibility: str | None = None,
        body_builder: Callable[[Any], object] | None = None,
        loc: ir.Location | None = None,
        ip: Any = None,
    ) -> None:
        if isinstance(type, tuple):
            type = ir.FunctionType.get(type[0], type[1], get_default_loc_context(loc))
        SpecView.__init__(self, name, type, sym_visibility=visibility, loc=loc, ip=ip)
        if body_builder:
            with ir.InsertionPoint(self.add_entry_block()):
                body_builder(self)

    @property
    def name(self) -> Any:
        return self.attributes["sym_name"]

    @property
    def type(self) -> Any:
        return self.attributes["function_type"]._content

    @property
    def visibility(self) -> ir.StringAttr:
        return ir.SymbolTable.get_visibility(self.operation)

    @property
    def is_external(self) -> bool:
        return not len(self.body.blocks)

    @property
    def entry_block(self) -> Any:
        if self.is_external:
            raise IndexError("External function does not have a body")
        return self.body.blocks[0]

    @property
    def arguments(self) -> Any:
        return self.entry_block.arguments

    def add_entry_block(self, arg_locs: Sequence[ir.Location] | None = None) -> Any:
        """Give it a body, with an argument for each input."""
        body = self.regions[0]
        if len(body.blocks):
            raise IndexError("The function already has an entry block!")
        return body._add_block(None, self.type.inputs, arg_locs)

    @property
    def arg_attrs(self) -> Any:
        """A dictionary of attributes for each argument."""
        return _dictionaries(self, "arg_attrs", len(self.type.inputs))

    @arg_attrs.setter
    def arg_attrs(self, attributes: Any) -> None:
        self.attributes["arg_attrs"] = _as_dictionaries(self, attributes)

    @property
    def result_attrs(self) -> Any:
        """A dictionary of attributes for each result."""
        return _dictionaries(self, "res_attrs", len(self.type.results))

    @result_attrs.setter
    def result_attrs(self, attributes: Any) -> None:
        self.attributes["res_attrs"] = _as_dictionaries(self, attributes)
