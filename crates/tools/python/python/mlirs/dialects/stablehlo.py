"""The `stablehlo` dialect."""

from __future__ import annotations

from typing import Any

from ._generated import expose, generated

__getattr__, __dir__ = expose(__name__, "stablehlo")
_ops: Any = generated("stablehlo")
_aliases = {
    name: f"{name}Attr"
    for name in (
        "ChannelHandle ConvDimensionNumbers DotAlgorithm DotDimensionNumbers GatherDimensionNumbers OutputOperandAlias "
        "ScatterDimensionNumbers TypeExtensions"
    ).split()
}


class ScatterDimensionNumbersAttr(_ops.ScatterDimensionNumbersAttr):
    """How a scatter reads its indices and its updates."""

    @classmethod
    def get(cls, *values: Any, **named: Any) -> Any:
        if "scattered_dims_to_operand_dims" in named:
            named["scatter_dims_to_operand_dims"] = named.pop("scattered_dims_to_operand_dims")
        return super().get(*values, **named)

    scattered_dims_to_operand_dims = _ops.ScatterDimensionNumbersAttr.scatter_dims_to_operand_dims
