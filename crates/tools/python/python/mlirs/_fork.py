"""Holding a fork back until no other thread has a lock that the child would wait for."""

import os
import sys
import time
from _thread import get_ident
from contextlib import suppress
from functools import cache
from importlib import import_module
from types import ModuleType

from . import _native

_importing: list[int] = []
_forking: list[int] = []


def _wait_for_others(threads: list[int]) -> None:
    while any(thread != get_ident() for thread in threads):
        time.sleep(0.001)


def import_unasked(name: str) -> ModuleType:
    """Import a module in the course of another call, where a script cannot know that it must not fork."""
    if get_ident() not in _importing:
        _wait_for_others(_forking)
    _importing.append(get_ident())
    try:
        return import_module(name)
    finally:
        _importing.remove(get_ident())


@cache
def _finish_first_uses() -> None:
    """Use all that the native module sets up lazily: each `PyOnceLock`, `intern!` and derived conversion.

    PyO3 gives up the GIL while it fills one, so a child that was forked just then would wait for it for ever.
    """
    from . import ir, passmanager, rewrite
    from .dialects import arith

    with ir.Context() as context, ir.Location.unknown():
        _native.describe_dialect("llvm")
        module = ir.Module.create()
        with ir.InsertionPoint(module.body):
            index = ir.IndexType(ir.Type.parse("index"))
            zero = arith.ConstantOp(index, 0)
            arith.AddIOp(zero, zero)
        _ = list(zero.operands), zero.regions, str(module)
        passmanager.PassManager.parse("builtin.module(cse)").run(module.operation)
        rewrite.apply_patterns_and_fold_greedily(module, rewrite.RewritePatternSet(context).freeze())
        with suppress(ir.MLIRError):
            ir.Module.parse("?")


def _before() -> None:
    if len(sys._current_frames()) > 1:
        _finish_first_uses()
    # Jobs come first, since their callbacks may import.
    _native.before_fork()
    _forking.append(get_ident())
    _wait_for_others(_importing)


def _after() -> None:
    _forking.clear()
    _native.after_fork()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before, after_in_parent=_after, after_in_child=_after)
