"""A module for each dialect, with a class and a function for each op. They are made from the dialect's `.td`."""

import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

from .. import _native
from . import _generated


class _Finder:
    """Imports the dialects that have no file here, and `_NAME_ops_gen`, which is a dialect without its helpers."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        package, _, leaf = name.rpartition(".")
        if package != __name__ or _dialect_of(leaf) not in _native.dialect_names():
            return None
        return ModuleSpec(name, self)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        _generated.install(module, _dialect_of(module.__name__.rpartition(".")[2]))


def _dialect_of(leaf: str) -> str:
    is_generated = leaf.startswith("_") and leaf.endswith(("_ops_gen", "_enum_gen"))
    return leaf[1:].rsplit("_", 2)[0] if is_generated else leaf


sys.meta_path.append(_Finder())
