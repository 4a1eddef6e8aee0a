"""The `loop` steps of the `transform` dialect."""

from .._generated import expose

__getattr__, __dir__ = expose(__name__, "transform", lambda op: ".loop." in op or ".scf." in op)
