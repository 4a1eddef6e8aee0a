"""Element types as NumPy's dtypes, and back. NumPy is imported only when it is needed."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._kinds import Type
from ._types import ComplexType, FloatType, IntegerType

if TYPE_CHECKING:
    import numpy as np

    from ._context import Context

_STANDARD = {
    "i1": "bool",
    "index": "int64",
    "f16": "float16",
    "f32": "float32",
    "f64": "float64",
    "complex<f32>": "complex64",
    "complex<f64>": "complex128",
}
# The names of the package `ml_dtypes`.
_EXTENDED = {"bf16": "bfloat16"} | {
    keyword: f"float{keyword[1]}_{keyword[2:].lower()}"
    for keyword in (
        "f4E2M1FN f6E2M3FN f6E3M2FN f8E3M4 f8E4M3 f8E4M3B11FNUZ f8E4M3FN f8E4M3FNUZ f8E5M2 f8E5M2FNUZ f8E8M0FNU"
    ).split()
}
_KEYWORDS = {name: keyword for keyword, name in (_STANDARD | _EXTENDED).items()}


def dtype_of(element: Type) -> np.dtype[Any]:
    import numpy as np

    text = str(element)
    if text in _STANDARD:
        return np.dtype(_STANDARD[text])
    if isinstance(element, IntegerType) and element.width in (8, 16, 32, 64):
        return np.dtype(f"{'u' if element.is_unsigned else 'i'}{element.width // 8}")
    if text in _EXTENDED:
        from importlib import import_module

        try:
            scalar: type = getattr(import_module("ml_dtypes"), _EXTENDED[text])
            return np.dtype(scalar)
        except ImportError:
            raise TypeError(f"an array of {text} needs the package ml_dtypes") from None
    raise TypeError(f"NumPy has no dtype for {text}")


def type_of(dtype: np.dtype[Any], signless: bool, context: Context | None) -> Any:
    if dtype.kind in "iu":
        prefix = "" if signless else "s" if dtype.kind == "i" else "u"
        return Type.parse(f"{prefix}i{dtype.itemsize * 8}", context)
    if dtype.name not in _KEYWORDS:
        raise ValueError(f"unimplemented array format conversion from format: {dtype}")
    return Type.parse(_KEYWORDS[dtype.name], context)


def is_number(element: Type) -> bool:
    return element._kind == "index" or any(kind.isinstance(element) for kind in (IntegerType, FloatType, ComplexType))
