"""Errors, warnings and their handlers."""

from __future__ import annotations

import enum
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Self

from .._native import Location

if TYPE_CHECKING:
    from ._context import Context

__all__ = ["Diagnostic", "DiagnosticHandler", "DiagnosticInfo", "DiagnosticSeverity", "MLIRError"]


class DiagnosticSeverity(enum.Enum):
    ERROR = 0
    WARNING = 1
    NOTE = 2
    REMARK = 3


class Diagnostic:
    """A message about a place in the IR, with its notes."""

    def __init__(
        self, severity: DiagnosticSeverity, location: Location, message: str, notes: Sequence[Diagnostic]
    ) -> None:
        self.severity = severity
        self.location = location
        self.message = message
        self.notes = notes

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        return f"Diagnostic({self._line()})"

    def _line(self) -> str:
        return f"{self.severity.name.lower()}: {str(self.location)[4:-1]}: {self.message}"

    def _text(self) -> str:
        return "\n ".join(item._line() for item in (self, *self.notes))


class DiagnosticInfo(Diagnostic):
    """A copy of a diagnostic."""

    def __init__(self, diag: Diagnostic) -> None:
        super().__init__(diag.severity, diag.location, diag.message, diag.notes)


class MLIRError(Exception):
    """IR that cannot be read, is not valid, or cannot be transformed. `error_diagnostics` say where and why."""

    def __init__(self, message: str, error_diagnostics: Sequence[Diagnostic] = ()) -> None:
        lines = [diagnostic._text() for diagnostic in error_diagnostics]
        super().__init__("\n".join([f"{message}:", *lines]) if lines else message)
        self.message = message
        self.error_diagnostics = list(error_diagnostics)

    def __reduce__(self) -> tuple[Any, ...]:
        # A location cannot leave its process, but the text can.
        return type(self), (str(self),)


class DiagnosticHandler:
    """A callback that is attached to a context. Leaving its `with` detaches it."""

    def __init__(self, callback: Callable[[Diagnostic], object]) -> None:
        self._callback: Callable[[Diagnostic], object] | None = callback
        self.had_error = False
        """Whether the callback has raised an exception."""

    @property
    def attached(self) -> bool:
        return self._callback is not None

    def detach(self) -> None:
        self._callback = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.detach()

    def _handle(self, diagnostic: Diagnostic) -> bool:
        try:
            return self._callback is not None and bool(self._callback(diagnostic))
        except Exception as error:
            print(f"MLIR Python Diagnostic handler raised exception: {error!r}", file=sys.stderr)
            self.had_error = True
            return False


def _diagnostic(context: Context, found: dict[str, Any], outer: Location | None = None) -> Diagnostic:
    position = found["position"]
    location = Location._file(position[0], position[1:], context) if position else outer or Location.unknown(context)
    severity = DiagnosticSeverity.__members__.get(found["severity"].upper(), DiagnosticSeverity.NOTE)
    notes = tuple(_diagnostic(context, note, location) for note in found["notes"])
    return Diagnostic(severity, location, found["message"], notes)


def _is_handled(context: Context, diagnostic: Diagnostic) -> bool:
    return any(handler._handle(diagnostic) for handler in context._handlers)


def deliver(context: Context, diagnostic: Diagnostic) -> None:
    if not _is_handled(context, diagnostic):
        print(diagnostic._text(), file=sys.stderr)


def report(context: Context, reports: list[dict[str, Any]]) -> None:
    for found in reports:
        deliver(context, _diagnostic(context, found))


def make_error(context: Context, message: str, reports: list[dict[str, Any]]) -> MLIRError:
    diagnostics = [_diagnostic(context, found) for found in reports]
    for diagnostic in diagnostics if context.emit_error_diagnostics else ():
        _is_handled(context, diagnostic)
    return MLIRError(message, diagnostics)
