"""Adding dialects, hooks and passes. Each takes effect in every context, those that exist among them."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any, TypeVar

from . import _native
from .ir import Attribute, Context, InsertionPoint, OpView, Type, Value, _OperationBase

F = TypeVar("F", bound=Callable[..., Any])
Path = str | os.PathLike[str]
OpKind = type[OpView] | str


def load_dialect(
    path: Path, *, include_dirs: Sequence[Path] = (), defines: Sequence[str] = (), name: str | None = None
) -> Any:
    """Load a `.td`, and give a module with a class and a function for each op, like those of `mlirs.dialects`.

    If the file defines several dialects, `name` chooses the module. Loading it again takes in its changes.
    """
    from .dialects._generated import reload_module

    names = _native.load_dialects(Context.current or Context(), path, include_dirs, defines)
    modules = {each: reload_module(each) for each in names}
    if name is None and len(names) == 1:
        name = names[0]
    if name not in modules:
        found = f"the dialects {', '.join(names)}: choose one with name=" if names else "no dialect"
        raise ValueError(f"'{os.fspath(path)}' defines {found}")
    return modules[name]


def _hook(kind: str, target: OpKind, adapt: Callable[[Any], Callable[..., Any]], benefit: int = 1) -> Callable[[F], F]:
    def attach(function: F) -> F:
        # An op has one hook of each kind, but any number of patterns. A cell of a notebook may be run again.
        name = getattr(function, "__qualname__", "<lambda>")
        is_anonymous = name.endswith("<lambda>") or "<locals>" in name
        key = "" if kind != "pattern" else str(id(function)) if is_anonymous else f"{function.__module__}.{name}"
        op = target if isinstance(target, str) else target.OPERATION_NAME
        _native.add_hook(kind, op, key, adapt(function), benefit)
        return function

    return attach


def verifier(op: OpKind) -> Callable[[F], F]:
    """Make the decorated function the verifier of an op of a loaded dialect.

    It takes an op that meets all that its `.td` says, and gives a message if the op is not valid.
    """
    return _hook("verifier", op, lambda function: function)


def folder(op: OpKind) -> Callable[[F], F]:
    """Make the decorated function the folder of an op of a loaded dialect.

    It takes an op and a list with the attribute of each operand that is a constant, and `None` for the others. It
    gives a value or an attribute for each result, or `None`. An attribute needs a `materializer`.
    """

    def adapt(function: Callable[..., Any]) -> Callable[..., Any]:
        def fold(view: OpView, constants: list[Attribute | None]) -> Any:
            folded = function(view, constants)
            return [folded] if isinstance(folded, Value | Attribute) else folded

        return fold

    return _hook("folder", op, adapt)


def materializer(dialect: ModuleType | str) -> Callable[[F], F]:
    """Have the decorated function, of an attribute and a type, make the op for a constant that a folder gives."""

    def adapt(function: Callable[..., Any]) -> Callable[..., Any]:
        def materialize(constant: Attribute, type: Type, point: InsertionPoint) -> Value | _OperationBase | None:
            with point:
                made: Value | _OperationBase | None = function(constant, type)
                return made

        return materialize

    return _hook("materializer", dialect if isinstance(dialect, str) else dialect._Dialect.DIALECT_NAMESPACE, adapt)


def canonicalizer(op: OpKind, benefit: int = 1) -> Callable[[F], F]:
    """Add the decorated function, of an op and a `PatternRewriter`, to the patterns of `canonicalize`."""
    from .rewrite import _as_pattern

    return _hook("pattern", op, _as_pattern, benefit)


def register_pass(name: str, op: OpKind | None = None) -> Callable[[F], F]:
    """Let pipelines name the decorated function, of an op and an `ExternalPass`. It runs on `op`, or on any."""
    from .passmanager import _as_pass

    def register(function: F) -> F:
        anchor = op if op is None or isinstance(op, str) else op.OPERATION_NAME
        _native.add_pass(name, function.__doc__ or "", anchor, _as_pass(function))
        return function

    return register
