"""The `nvvm` dialect."""

from ._generated import expose

__getattr__, __dir__ = expose(__name__, "nvvm")
