"""Which Python class stands for each kind of op, type, attribute and value."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from .. import _native

__all__ = ["TypeID", "register_dialect", "register_operation", "register_type_caster", "register_value_caster"]

T = TypeVar("T")
Caster = Callable[[Any], Any]

kind_classes: dict[str, type] = {}
dialect_classes: dict[str, type] = {}
_op_classes: dict[str, type] = {}
_type_casters: dict[str, Caster] = {}
_value_casters: dict[str, Caster] = {}


class TypeID(NamedTuple):
    """Stands for a kind of type or attribute."""

    kind: str


def op_class(name: str) -> type:
    from ..dialects._generated import find_op_class

    return _op_classes.get(name) or find_op_class(name) or _native.OpView


def kind_class(kind: str) -> type:
    if kind[0] in "!#":
        from ..dialects._generated import find_definition_class

        found = find_definition_class(kind)
    else:
        found = kind_classes.get(kind)
    return found or kind_classes["Type" if kind[0] == "!" else "Attribute"]


def cast(item: Any) -> Any:
    if isinstance(item, _native.Value):
        caster = _value_casters.get(item.type._kind) if _value_casters else None
    else:
        caster = _type_casters.get(item._kind)
    return caster(item) if caster else item


def _register(table: dict[str, Any], key: str, noun: str, replace: bool) -> Callable[[T], T]:
    def register(item: T) -> T:
        if key in table and not replace:
            raise RuntimeError(f"{noun} is already registered for '{key}'")
        table[key] = item
        return item

    return register


def register_type_caster(typeid: TypeID, *, replace: bool = False) -> Callable[[T], T]:
    """Have the decorated function make the objects for a kind of type or attribute, from mlirs's own."""
    _native.use_casters()
    return _register(_type_casters, typeid.kind, "Type caster", replace)


def register_value_caster(typeid: TypeID, *, replace: bool = False) -> Callable[[T], T]:
    """Have the decorated function make the objects for the values of a kind of type, from mlirs's own."""
    _native.use_casters()
    return _register(_value_casters, typeid.kind, "Value caster", replace)


def register_dialect(dialect_class: Any) -> Any:
    """Make a subclass of `Dialect` the one for its `DIALECT_NAMESPACE`."""
    dialect_classes[dialect_class.DIALECT_NAMESPACE] = dialect_class
    return dialect_class


def register_operation(dialect_class: type, *, replace: bool = False) -> Callable[[Any], Any]:
    """Make the decorated subclass of `OpView` the one for its `OPERATION_NAME`."""

    def register(view: Any) -> Any:
        _register(_op_classes, view.OPERATION_NAME, "Operation", replace)(view)
        _native.forget_classes()
        setattr(dialect_class, view.__name__, view)
        return view

    return register
