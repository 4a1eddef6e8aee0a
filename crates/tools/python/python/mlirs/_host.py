"""What the native module calls in Python."""

from .ir import Context, NamedAttribute
from .ir._diagnostics import make_error as error
from .ir._diagnostics import report
from .ir._operations import build_op
from .ir._registry import cast, kind_class, op_class

__all__ = ["Context", "NamedAttribute", "build_op", "cast", "error", "kind_class", "op_class", "report"]
