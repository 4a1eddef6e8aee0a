"""The IR: contexts, locations, ops, values, types and attributes, under the names that MLIR's bindings give them."""

from .._native import Block as Block
from .._native import BlockArgument as BlockArgument
from .._native import BlockArgumentList as BlockArgumentList
from .._native import BlockList as BlockList
from .._native import InsertionPoint as InsertionPoint
from .._native import Location as Location
from .._native import OpAttributeMap as OpAttributeMap
from .._native import Operation as Operation
from .._native import OperationIterator as OperationIterator
from .._native import OperationList as OperationList
from .._native import OpOperandList as OpOperandList
from .._native import OpResult as OpResult
from .._native import OpResultList as OpResultList
from .._native import OpView as OpView
from .._native import Region as Region
from .._native import RegionSequence as RegionSequence
from .._native import Value as Value
from .._native import _OperationBase as _OperationBase
from ._affine import *
from ._attribute_builders import *
from ._attributes import *
from ._context import *
from ._dense import *
from ._diagnostics import *
from ._module import *
from ._operations import *
from ._registry import *
from ._symbols import *
from ._types import *
from ._values import *
