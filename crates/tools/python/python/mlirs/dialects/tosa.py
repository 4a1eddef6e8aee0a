"""The `tosa` dialect."""

from typing import Any

from ._generated import expose, generated

__getattr__, __dir__ = expose(__name__, "tosa")
_ops: Any = generated("tosa")


class ConstOp(_ops.ConstOp):
    """A constant, of an attribute, or of a type and an attribute."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        given = [*arguments, *(keywords.pop(name) for name in ("output", "values") if name in keywords)]
        super().__init__(*([given[0].type] if len(given) == 1 else []), *given, **keywords)


def const(*arguments: Any, **keywords: Any) -> Any:
    """The value of a new `ConstOp`."""
    return ConstOp(*arguments, **keywords).result
