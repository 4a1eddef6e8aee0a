"""What a dialect's spec gives its module. Each class and function is made when it is first asked for."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

from .. import _native, ir
from .._fork import import_unasked
from ..ir._registry import dialect_classes
from . import _definitions, _ops
from ._names import identifier

# Where the name of the module is not that of the dialect.
_MODULES = {"async": "async_dialect", "omp": "openmp", "acc": "openacc"}
_dialects: dict[str, Generated] = {}


class Generated:
    """The classes and functions of a dialect, as attributes."""

    def __init__(self, name: str) -> None:
        info = _native.describe_dialect(name)
        self._module = f"{__package__}.{_MODULES.get(name, name)}"
        self._identity: int = info["identity"]
        self._summary: str = info["summary"]
        self._class_names: dict[str, str] = dict(info["ops"])
        self._definitions: dict[str, Any] = {each["kind"]: each for each in info["definitions"]}
        self._makers: dict[str, Callable[[], Any]] = {}
        self._made: dict[str, Any] = {}
        for enum in info["enums"]:
            self._makers[enum["name"]] = partial(_definitions.enum_class, enum, self)
        for definition in info["definitions"]:
            self._makers[definition["class_name"]] = partial(_definitions.definition_class, definition, self)
        for op, class_name in info["ops"]:
            self._makers[class_name] = partial(_ops.op_class, op, self)
            self._makers[function_name(op)] = partial(_ops.op_function, op, self)
        self._Dialect = dialect_classes.setdefault(name, type("_Dialect", (ir.Dialect,), {"DIALECT_NAMESPACE": name}))

    @staticmethod
    def register_dialect(context: ir.Context, load: bool = True) -> None:
        """Has no effect: a context has every dialect."""

    def __getattr__(self, name: str) -> Any:
        if name not in self._made:
            if name not in self._makers:
                raise AttributeError(f"module '{self._module}' has no attribute '{name}'")
            self._made.setdefault(name, self._makers[name]())
        return self._made[name]


def function_name(op: str) -> str:
    return identifier(op.partition(".")[2])


def generated(dialect: str) -> Generated:
    return _dialects.get(dialect) or _dialects.setdefault(dialect, Generated(dialect))


def expose(
    module_name: str, dialect: str, keeps: Callable[[str], bool] | None = None
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """The `__getattr__` and the `__dir__` of a dialect's module. `keeps` chooses the ops that it lists."""
    members = vars(sys.modules[module_name])

    def names() -> list[str]:
        made = generated(dialect)
        hidden = [(op, name) for op, name in made._class_names.items() if keeps and not keeps(op)]
        listed = made._makers.keys() - {name for op, class_name in hidden for name in (class_name, function_name(op))}
        own = {name for name, member in members.items() if getattr(member, "__module__", None) == module_name}
        return sorted(name for name in listed | own | set(members.get("_aliases", ())) if name[0] != "_")

    def get(name: str) -> Any:
        if name == "__all__":
            return names()
        if name.startswith("__"):
            raise AttributeError(name)
        made = generated(dialect)
        wanted = members.get("_aliases", {}).get(name, name)
        # Scripts lean on the `from ..ir import *` that MLIR's modules have.
        is_of_ir = name[0].isupper() and wanted not in made._makers and hasattr(ir, name)
        return members.setdefault(name, getattr(ir, name) if is_of_ir else members.get(wanted) or getattr(made, wanted))

    return get, names


def install(module: ModuleType, dialect: str) -> None:
    get, names = expose(module.__name__, dialect)
    vars(module).update(__getattr__=get, __dir__=names, __doc__=generated(dialect)._summary)


def module_of(dialect: str) -> ModuleType:
    return import_unasked(f"{__package__}.{_MODULES.get(dialect, dialect)}")


def reload_module(dialect: str) -> ModuleType:
    """The module of a dialect that has just been loaded. Its classes are new only if the dialect has changed."""
    old, new = _dialects.get(dialect), Generated(dialect)
    module = module_of(dialect)
    if old is not None and old._identity != new._identity:
        for name in old._makers:
            vars(module).pop(name, None)
        _dialects[dialect] = new
    _native.forget_classes()
    return module


def find_op_class(op: str) -> Any:
    dialect, _, rest = op.partition(".")
    class_name = generated(dialect)._class_names.get(op) if dialect in _native.dialect_names() else None
    if class_name is None:
        return None
    module = module_of(dialect)
    if (home := vars(module).get("_homes", {}).get(rest.partition(".")[0])) is not None:
        module = import_unasked(f"{module.__name__}.{home}")
    found = getattr(module, class_name)
    return found if getattr(found, "OPERATION_NAME", None) == op else _ops.op_class(op, generated(dialect))


def find_definition_class(kind: str) -> Any:
    dialect = kind[1:].partition(".")[0]
    definition = generated(dialect)._definitions.get(kind) if dialect in _native.dialect_names() else None
    found = definition and getattr(module_of(dialect), definition["class_name"])
    return found if kind in getattr(found, "_kinds", ()) else None
