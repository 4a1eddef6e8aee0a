"""Functions that make an attribute of a Python value, by the name of an ODS constraint."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from .. import _native
from . import _attributes
from ._affine import AffineMapAttr, IntegerSetAttr
from ._attributes import (
    ArrayAttr,
    BoolAttr,
    DictAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    UnitAttr,
)
from ._context import Context
from ._kinds import Attribute, Type
from ._types import RankedTensorType

__all__ = ["AttrBuilder", "register_attribute_builder"]

Build = Callable[[Any, Context | None], Any]
F = TypeVar("F", bound=Callable[..., Any])


def integer(keyword: str) -> Build:
    return lambda value, context: IntegerAttr.get(Type.parse(keyword, context), value)


def array(item: Build) -> Build:
    def build(values: Any, context: Context | None) -> Attribute:
        if isinstance(values, str):
            raise TypeError("expected a list, not str")
        return ArrayAttr.get([each if isinstance(each, Attribute) else item(each, context) for each in values], context)

    return build


def elements(keyword: str) -> Build:
    def build(values: Any, context: Context | None) -> Attribute:
        import numpy as np

        given = np.asarray(values)
        made: Attribute = _native.dense_attr(
            RankedTensorType.get(given.shape, Type.parse(keyword, context)), given.ravel().tolist()
        )
        return made

    return build


def _symbol(name: str | Sequence[str], context: Context | None) -> Attribute:
    return SymbolRefAttr.get([name] if isinstance(name, str) else name, context)


def _refuse(value: Any, context: Context | None) -> Attribute:
    raise TypeError(f"expected an Attribute, not {type(value).__name__}")


builders: dict[str, Build] = {
    "AffineMapAttr": lambda value, context: AffineMapAttr.get(value),
    "IntegerSetAttr": lambda value, context: IntegerSetAttr.get(value),
    "BoolAttr": lambda value, context: BoolAttr.get(value, context),
    "DictionaryAttr": lambda value, context: DictAttr.get(value, context),
    "F32Attr": lambda value, context: FloatAttr.get_f32(value, context),
    "F64Attr": lambda value, context: FloatAttr.get_f64(value, context),
    "IndexAttr": integer("index"),
    "UnitAttr": lambda value, context: UnitAttr.get(context) if value else None,
    "ArrayAttr": array(_refuse),
    "IndexListArrayAttr": array(array(integer("i64"))),
    "I64SmallVectorArrayAttr": array(integer("i64")),
}
builders |= dict.fromkeys(["StrAttr", "SymbolNameAttr"], lambda value, context: StringAttr.get(value, context))
builders |= dict.fromkeys(["SymbolRefAttr", "FlatSymbolRefAttr"], _symbol)
builders |= dict.fromkeys(["TypeAttr", "MemRefTypeAttr"], lambda value, context: TypeAttr.get(value))
builders |= {
    f"{sign.upper()}I{width}Attr": integer(f"{sign}i{width}") for sign in ("", "s", "u") for width in (1, 8, 16, 32, 64)
}
builders |= {
    f"{item}ArrayAttr": array(builders[f"{item}Attr"])
    for item in ("AffineMap", "Bool", "F32", "F64", "FlatSymbolRef", "I32", "I64", "Str", "SymbolRef", "Type")
}
builders["DictArrayAttr"] = array(builders["DictionaryAttr"])
builders |= {f"{item}ElementsAttr": elements(item.lower()) for item in ("F64", "I32", "I64", "Index")}
builders |= {name: getattr(_attributes, name).get for name in _attributes.__all__ if name.startswith("Dense")}


class AttrBuilder:
    """The functions that op builders call on an argument that is not yet an attribute."""

    @staticmethod
    def contains(attribute_kind: str) -> bool:
        return attribute_kind in builders

    @staticmethod
    def get(attribute_kind: str) -> Callable[..., Any]:
        return builders[attribute_kind]

    @staticmethod
    def insert(attribute_kind: str, attr_builder: Build, replace: bool = False, allow_existing: bool = False) -> None:
        if replace or attribute_kind not in builders:
            builders[attribute_kind] = attr_builder
        elif not allow_existing:
            raise RuntimeError(f"Attribute builder for '{attribute_kind}' is already registered")


def register_attribute_builder(kind: str, replace: bool = False, allow_existing: bool = False) -> Callable[[F], F]:
    """Have the decorated function, of a value and a context, make the attributes of the ODS constraint `kind`."""

    def register(build: F) -> F:
        AttrBuilder.insert(kind, build, replace, allow_existing)
        return build

    return register
