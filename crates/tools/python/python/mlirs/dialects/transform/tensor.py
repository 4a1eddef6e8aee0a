"""The `tensor` steps of the `transform` dialect."""

from .._generated import expose

__getattr__, __dir__ = expose(__name__, "transform", lambda op: ".tensor." in op)
