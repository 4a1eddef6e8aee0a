"""The `index` dialect."""

from ._generated import expose

__getattr__, __dir__ = expose(__name__, "index")
