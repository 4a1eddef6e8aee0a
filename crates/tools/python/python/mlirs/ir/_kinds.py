"""The bases of types and of attributes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from .. import _native
from ._registry import TypeID, kind_classes
from ._support import Printable

if TYPE_CHECKING:
    from ._context import Context


class _Kinded(Printable):
    """A class of types or attributes. One that names a `kind` is the class for it, and its bases cover it."""

    __slots__ = ()
    _kinds: ClassVar[set[str] | None] = None
    static_typeid: ClassVar[TypeID]

    def __init_subclass__(cls, kind: str | None = None, is_abstract: bool = False, **options: Any) -> None:
        super().__init_subclass__(**options)
        if kind or is_abstract:
            cls._kinds = set()
        if kind:
            cls.static_typeid = TypeID(kind)
            kind_classes[kind] = cls
            for base in cls.__mro__:
                if (covered := vars(base).get("_kinds")) is not None:
                    covered.add(kind)

    @property
    def typeid(self: Any) -> TypeID:
        """What all of its kind have in common."""
        return TypeID(self._kind)


class Type(_Kinded, _native.Type):
    """A type. Calling a subclass on one checks its kind."""

    type_name: ClassVar[str]

    @staticmethod
    def parse(asm: str, context: Context | None = None) -> Any:
        """Read a type from its text."""
        return _native.parse_type(asm, context)


class Attribute(_Kinded, _native.Attribute):
    """A constant value. Calling a subclass on one checks its kind."""

    attr_name: ClassVar[str]

    @staticmethod
    def parse(asm: str, context: Context | None = None) -> Any:
        """Read an attribute from its text."""
        return _native.parse_attribute(asm, context)

    def get_named(self, name: str) -> NamedAttribute:
        return NamedAttribute(name, self)


class NamedAttribute(NamedTuple):
    """An entry of a dictionary of attributes."""

    name: str
    attr: Any

    def __repr__(self) -> str:
        return f"NamedAttribute({self.name}={self.attr})"


kind_classes.update(Type=Type, Attribute=Attribute)
