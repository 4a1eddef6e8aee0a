"""What the modules of `mlirs.ir` share."""

import sys
from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


def extend(native: type) -> Callable[[type], None]:
    """Give a native class the members of the decorated one. `_native.pyi` declares them."""

    def copy(members: type) -> None:
        for name, member in vars(members).items():
            if name not in ("__dict__", "__doc__", "__module__", "__weakref__"):
                setattr(native, name, member)

    return copy


class ClassProperty(Generic[T]):
    """A property that is read from the class."""

    def __init__(self, get: Callable[[Any], T]) -> None:
        self._get = get

    def __get__(self, instance: object, owner: type) -> T:
        return self._get(owner)


class Printable:
    """Has a `repr` and a `dump` that show its text."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self})"

    def dump(self) -> None:
        """Write its text to standard error."""
        print(self, file=sys.stderr)
