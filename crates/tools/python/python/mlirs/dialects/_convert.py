"""Python's values as the attributes that an op wants.

A spec says what class stores an attribute, and what it must satisfy. So a value is tried in each of the forms that it
could take, until one is accepted.
"""

from __future__ import annotations

import enum
import numbers
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from .. import _native, ir
from ..ir._attribute_builders import Build, array, builders, elements, integer
from ..ir._registry import kind_class
from ._definitions import enum_member

if TYPE_CHECKING:
    from ._generated import Generated

_INTEGERS = "i64 i32 index i16 i8 i1 si64 si32 si16 si8 ui64 ui32 ui16 ui8".split()
_FORMS: dict[str, list[Build]] = {
    "IntegerAttr": [integer(keyword) for keyword in _INTEGERS],
    "FloatAttr": [builders["F64Attr"], builders["F32Attr"]],
    "StringAttr": [builders["StrAttr"]],
    "DenseIntElementsAttr": [elements(keyword) for keyword in _INTEGERS],
    "DenseFPElementsAttr": [elements("f64"), elements("f32")],
}


def _enum_forms(value: Any, dialect: Generated) -> list[Build]:
    """The dialect's attributes that are just an enum with this case."""
    forms: list[Build] = []
    for definition in dialect._definitions.values():
        if len(definition["parameters"]) == 1 and (name := definition["parameters"][0][1]) in dialect._makers:
            if isinstance(value, str) or type(value).__name__ == name:
                forms.append(getattr(dialect, definition["class_name"]).get)
    return forms


def _forms_of(value: Any, dialect: Generated) -> list[Build]:
    """What a value could be where the class that is wanted does not tell."""
    if isinstance(value, ir.Attribute):
        return [lambda value, context: value]
    if isinstance(value, enum.Enum):
        return _enum_forms(value, dialect) + _FORMS["IntegerAttr"]
    if isinstance(value, str):
        return [builders["StrAttr"], builders["SymbolRefAttr"], *_enum_forms(value, dialect)]
    simple: list[tuple[Any, list[Build]]] = [
        (bool, [builders["BoolAttr"], builders["UnitAttr"]]),
        (numbers.Integral, _FORMS["IntegerAttr"] + _FORMS["FloatAttr"]),
        (numbers.Real, _FORMS["FloatAttr"]),
        (ir.Type, [builders["TypeAttr"]]),
        (ir.AffineMap, [builders["AffineMapAttr"]]),
        (ir.IntegerSet, [builders["IntegerSetAttr"]]),
        (Mapping, [builders["DictionaryAttr"]]),
    ]
    for kind, forms in simple:
        if isinstance(value, kind):
            return forms
    if not hasattr(value, "__len__"):
        return []
    first = next((item for item in value if not isinstance(item, ir.Attribute)), None)
    lists = [array(form) for form in _forms_of(0 if first is None else first, dialect)]
    is_array = hasattr(value, "__array__")
    return [lambda value, context: ir.DenseElementsAttr.get(value, context=context)] * is_array + lists


def candidates(value: Any, storage: str, dialect: Generated, context: ir.Context | None) -> Iterator[Any]:
    """The attributes that `value` could be, the likeliest first. If there is none, raise the first reason."""
    forms: list[Build]
    if storage.startswith("#"):
        definition: Any = kind_class(storage)
        forms = [lambda value, context: definition.get(value, context=context), ir.Attribute.parse]
    elif storage in builders and storage != "ArrayAttr":
        forms = [builders[storage]]
    elif "Elements" in storage and storage not in _FORMS:
        forms = [lambda value, context: ir.DenseElementsAttr.get(value, context=context)]
    else:
        forms = _FORMS.get(storage) or _forms_of(value, dialect)
    errors = []
    for form in forms:
        try:
            yield form(value, context)
        except (TypeError, ValueError, AttributeError, ir.MLIRError) as error:
            errors.append(error)
    if len(errors) == len(forms):
        raise errors[0] if errors else TypeError(f"expected an Attribute, not {type(value).__name__}")


def converter(op: str, part: dict[str, Any], dialect: Generated) -> Callable[[Any, ir.Context], Any]:
    """The function that makes the attribute `part` of an op."""
    constraint: str = part["constraint"]

    def convert(value: Any, context: ir.Context) -> Any:
        if constraint in builders:
            return builders[constraint](value, context)
        if part["enumeration"]:
            value = enum_member(getattr(dialect, part["enumeration"]), value)
        if part["width"]:
            return _native.integer_attr(_native.integer_type(part["width"], 0, context), value)
        if isinstance(value, Iterator):
            value = list(value)
        first = None
        for candidate in candidates(value, part["storage"], dialect, context):
            if candidate is None or _native.accepts(op, part["index"], candidate):
                return candidate
            first = candidate if first is None else first
        # The verifier says what is wrong with it.
        return first

    return convert
