"""MLIR for Python, with no LLVM to install. A script for MLIR's bindings runs with `mlirs` in place of `mlir`."""

from . import _host as _host
from . import dialects, ir
from ._extend import canonicalizer, folder, load_dialect, materializer, register_pass, verifier
from ._jit import JitFunction, jit
from ._native import __version__

__all__ = [
    "JitFunction",
    "__version__",
    "canonicalizer",
    "dialects",
    "folder",
    "ir",
    "jit",
    "load_dialect",
    "materializer",
    "register_pass",
    "verifier",
]
