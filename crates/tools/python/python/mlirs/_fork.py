"""Holding a fork back until no other thread has a lock that the child would wait for."""

import os
import time
from _thread import get_ident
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


def _before() -> None:
    # Jobs come first, since their callbacks may import.
    _native.before_fork()
    _forking.append(get_ident())
    _wait_for_others(_importing)


def _after() -> None:
    _forking.clear()
    _native.after_fork()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before, after_in_parent=_after, after_in_child=_after)
