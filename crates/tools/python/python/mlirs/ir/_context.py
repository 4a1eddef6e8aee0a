"""Contexts and their dialects, and the rest of `Location` and `InsertionPoint`."""

from __future__ import annotations

import os
import weakref
from collections.abc import Callable
from typing import Any, NamedTuple

from .. import _native
from . import _diagnostics
from ._diagnostics import Diagnostic, DiagnosticHandler, DiagnosticSeverity
from ._registry import dialect_classes
from ._support import ClassProperty, extend

__all__ = ["Context", "Dialect", "DialectDescriptor", "DialectRegistry", "Dialects", "ThreadPool"]


class DialectRegistry:
    """Has no effect: every context has every dialect."""


class ThreadPool:
    """Has no effect: each job starts the threads that it needs."""

    def get_max_concurrency(self) -> int:
        return os.cpu_count() or 1


class DialectDescriptor(NamedTuple):
    """Names a dialect."""

    namespace: str


class Dialect:
    """A dialect of a context."""

    DIALECT_NAMESPACE: str

    def __init__(self, descriptor: DialectDescriptor) -> None:
        self.descriptor = descriptor

    def __getattr__(self, name: str) -> Any:
        from ..dialects._generated import module_of

        return getattr(None if name == "descriptor" else module_of(self.descriptor.namespace), name)

    def __repr__(self) -> str:
        return f"<Dialect {self.descriptor.namespace}>"


class Dialects:
    """The dialects of a context, as items and as attributes."""

    def __getitem__(self, name: str) -> Dialect:
        if name not in _native.dialect_names():
            raise IndexError(f"Dialect '{name}' not found")
        dialect: Dialect = dialect_classes.get(name, Dialect)(DialectDescriptor(name))
        return dialect

    def __getattr__(self, name: str) -> Dialect:
        try:
            return self[name]
        except IndexError as error:
            raise AttributeError(*error.args) from None


class Context(_native.Context):
    """Owns large constants and named types, and has the options for reading IR. `with` makes it current.

    It has every built-in dialect and every loaded one, so `load_on_create_dialects` has no effect.
    """

    current: ClassProperty[Context] = ClassProperty(lambda _: _native.Context._current())
    """That of the innermost `with` on this thread, or `None`."""

    dialects = d = Dialects()
    emit_error_diagnostics = False
    """Whether the diagnostics of an `MLIRError` go to the handlers too."""

    _handlers: tuple[DiagnosticHandler, ...] = ()
    _live: weakref.WeakSet[Context] = weakref.WeakSet()

    def __init__(self, load_on_create_dialects: object = None, thread_pool: ThreadPool | None = None) -> None:
        super().__init__()
        self._live.add(self)

    @staticmethod
    def _get_live_count() -> int:
        """How many contexts there are, for a test to show that none has leaked."""
        return len(Context._live)

    def attach_diagnostic_handler(self, callback: Callable[[Diagnostic], object]) -> DiagnosticHandler:
        """Have `callback` hear of warnings and remarks. If it gives true, earlier handlers do not."""
        handler = DiagnosticHandler(callback)
        self._handlers = (handler, *(other for other in self._handlers if other.attached))
        return handler

    def get_dialect_descriptor(self, dialect_name: str) -> DialectDescriptor:
        if dialect_name not in _native.dialect_names():
            raise ValueError(f"Dialect '{dialect_name}' not found")
        return DialectDescriptor(dialect_name)

    def get_num_threads(self) -> int:
        """How many threads a large job uses."""
        return ThreadPool().get_max_concurrency() if self._is_multithreaded else 1

    def set_thread_pool(self, pool: ThreadPool) -> None:
        self.enable_multithreading(True)

    def append_dialect_registry(self, registry: DialectRegistry) -> None:
        """Has no effect: a context has every dialect."""

    def load_all_available_dialects(self) -> None:
        """Has no effect: a context has every dialect."""


def _current_point(_: type) -> _native.InsertionPoint:
    point = _native.InsertionPoint._current()
    if point is None:
        raise ValueError("No current InsertionPoint")
    return point


@extend(_native.InsertionPoint)
class _InsertionPoint:
    current = ClassProperty(_current_point)


def _part(kind: str, index: int) -> property:
    def get(location: _native.Location) -> Any:
        if location._parts[0] != kind:
            raise ValueError(f"{location} is not a {kind} location")
        return location._parts[index]

    return property(get)


def _is_a(kind: str) -> Callable[[_native.Location], bool]:
    return lambda location: bool(location._parts[0] == kind)


@extend(_native.Location)
class _Location:
    current = ClassProperty(lambda _: _native.Location._current())
    is_a_file, is_a_name, is_a_callsite, is_a_fused = map(_is_a, ("file", "name", "callsite", "fused"))
    filename, start_line, start_col, end_line, end_col = (_part("file", index) for index in range(1, 6))
    name_str, child_loc = _part("name", 1), _part("name", 2)
    callee, caller = _part("callsite", 1), _part("callsite", 2)
    locations, metadata = _part("fused", 1), _part("fused", 2)

    @staticmethod
    def file(filename: str, *numbers: Any, context: Context | None = None, **named: int) -> _native.Location:
        """A point in a file, as `line` and `col`; or a range, as `start_line`, `start_col`, `end_line`, `end_col`."""
        if len(numbers) in (3, 5):
            numbers, context = numbers[:-1], numbers[-1]
        names = ("line", "col") if "col" in named else ("start_line", "start_col", "end_line", "end_col")
        rest = [named.pop(name) for name in names[len(numbers) :] if name in named]
        if named:
            raise TypeError(f"unexpected keyword argument '{next(iter(named))}'")
        return _native.Location._file(filename, [*numbers, *rest], context)

    def emit_error(self: Any, message: str) -> None:
        """Give an error at this location to the context's handlers."""
        _diagnostics.deliver(self.context, Diagnostic(DiagnosticSeverity.ERROR, self, message, ()))

    def __repr__(self) -> str:
        return str(self)
