"""The `builtin` dialect."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .. import ir
from ..extras.meta import region_op
from ._generated import expose, generated
from ._ods_common import add_block, entry_block

__getattr__, __dir__ = expose(__name__, "builtin")
_ops: Any = generated("builtin")


class ModuleOp(_ops.ModuleOp):
    """A module, made with its block."""

    def __init__(self, **keywords: Any) -> None:
        super().__init__(**keywords)
        add_block(self)

    body = entry_block()


@region_op
def module(*, attrs: Mapping[str, ir.Attribute] | None = None, **keywords: Any) -> ModuleOp:
    """Make a module whose content the decorated function builds."""
    op = ModuleOp(**keywords)
    for name, attribute in (attrs or {}).items():
        op.attributes[name] = attribute
    return op
