"""Calling a function of a module on NumPy's arrays."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from . import _native
from .ir import Context, FunctionType, Module, RankedTensorType, ShapedType, SymbolTable, Type, _OperationBase
from .ir._dtypes import dtype_of
from .ir._types import DYNAMIC

if TYPE_CHECKING:
    from numpy.typing import NDArray

# Ops of these dialects are compiled for one shape at a time.
_SHAPE_BOUND = ("stablehlo.", "chlo.", "tosa.", "shape.")
_MAX_KERNELS = 64


class JitFunction:
    """A function that is compiled when it is first called. `jit` makes one."""

    def __init__(
        self, module: Module, entry: str | None, opt_level: int, shared_libs: Sequence[str | os.PathLike[str]]
    ):
        self._module = module.operation.clone(ip=False)
        self._options = (opt_level > 0, shared_libs)
        symbols = SymbolTable(self._module)
        self.name = entry or ("main" if "main" in symbols else _only_function(symbols))
        if self.name not in symbols or "function_type" not in symbols[self.name].attributes:
            raise ValueError(f"the module has no function '{self.name}'")
        signature = symbols[self.name].attributes["function_type"].value
        self._inputs: list[Type] = signature.inputs
        self._signature: FunctionType = signature
        names: set[str] = set()
        self._module.walk(lambda op: names.add(op.name))
        self._is_shape_bound = any(name.startswith(_SHAPE_BOUND) for name in names)
        self._kernels: dict[object, _native.Kernel] = {}

    def __call__(self, *arguments: Any) -> Any:
        """Give the result, a tuple of several, or `None`. An array for a memref is changed in place."""
        import numpy as np

        if len(arguments) != len(self._inputs):
            raise TypeError(f"'{self.name}' takes {len(self._inputs)} arguments, but {len(arguments)} were given")
        arrays = [self._checked(position, argument) for position, argument in enumerate(arguments)]
        elements = [_element(type) for type in self._inputs]
        packed = [np.asarray(array, order="C") for array in arrays]
        inputs = [
            (element, array.shape, array.reshape(-1).view(np.uint8))
            for element, array in zip(elements, packed, strict=True)
        ]
        outputs = self._kernel(elements, [array.shape for array in arrays]).call(inputs)
        for type, array, copy in zip(self._inputs, arrays, packed, strict=True):
            if "memref" in type._kind and copy is not array:
                array[...] = copy
        results = []
        for type, (element, shape, data) in zip(self._signature.results, outputs, strict=True):
            array = np.frombuffer(data, dtype_of(element)).reshape(shape)
            results.append(array if isinstance(type, ShapedType) else array[()])
        return results[0] if len(results) == 1 else tuple(results) or None

    def _checked(self, position: int, argument: Any) -> NDArray[Any]:
        import numpy as np

        type = self._inputs[position]
        element = _element(type)
        dtype = dtype_of(element)
        where = f"argument {position} of '{self.name}' is a '{type}'"
        if "memref" in type._kind and not (isinstance(argument, np.ndarray) and argument.flags.writeable):
            raise TypeError(f"{where}, so it must be an array that can be written")
        array = np.asarray(argument)
        # Python's numbers have no width, so they take that of the type if it holds them.
        if not hasattr(argument, "dtype") and (array.size == 0 or _holds(dtype, array)):
            array = array.astype(dtype)
        is_signless = str(element)[0] == "i" and dtype.kind == "i"
        if array.dtype != dtype and not (is_signless and array.dtype == np.dtype(f"u{dtype.itemsize}")):
            raise TypeError(f"{where}, so it cannot be of {array.dtype}")
        shape = type._shape if isinstance(type, ShapedType) else []
        if shape is not None and not (
            len(shape) == array.ndim
            and all(size in (DYNAMIC, found) for size, found in zip(shape, array.shape, strict=True))
        ):
            raise ValueError(f"{where}, so it cannot have the shape {array.shape}")
        return array

    def _kernel(self, elements: list[Type], shapes: list[tuple[int, ...]]) -> _native.Kernel:
        key = tuple(shapes) if self._is_shape_bound else None
        kernel = self._kernels.pop(key, None)
        if kernel is None:
            types = [RankedTensorType.get(shape, element) for shape, element in zip(shapes, elements, strict=True)]
            kernel = _native.Kernel(self._module, self.name, types, *self._options)
        self._kernels[key] = kernel
        for stale in list(self._kernels)[:-_MAX_KERNELS]:
            self._kernels.pop(stale, None)
        return kernel

    def __repr__(self) -> str:
        return f"<JitFunction @{self.name} : {self._signature}>"


def _holds(dtype: Any, array: NDArray[Any]) -> bool:
    import numpy as np

    if dtype.kind in "iu":
        return array.dtype.kind in "iu" and np.iinfo(dtype).min <= array.min() and array.max() <= np.iinfo(dtype).max
    return array.dtype.kind in {"b": "b", "c": "iufc"}.get(dtype.kind, "iuf")


def _element(type: Type) -> Type:
    element: Type = type.element_type if isinstance(type, ShapedType) else type
    # A quantized type is passed as the integers that store it.
    if element._kind.startswith("!quant.") and hasattr(element, "storage_type"):
        stored: Any = element
        return stored.storage_type  # type: ignore[no-any-return]
    return element


def _only_function(symbols: SymbolTable) -> str:
    names = [
        name
        for name, op in symbols._symbols.items()
        if "function_type" in op.attributes
        and len(op.regions[0].blocks)
        and symbols.get_visibility(op).value == "public"
    ]
    if len(names) != 1:
        raise ValueError(f"the module has {len(names)} public functions and no 'main': name one with entry=")
    return names[0]


def jit(
    module: Module | _OperationBase | str | bytes,
    entry: str | None = None,
    *,
    opt_level: int = 2,
    shared_libs: Sequence[str | os.PathLike[str]] = (),
) -> JitFunction:
    """Make a function of a module callable on arrays. The module may be text or bytecode, and is not changed.

    `entry` is by default `main`, or else the only public function. Arguments are checked against its type, but the
    code is trusted, as a C library is.
    """
    if isinstance(module, str | bytes):
        module = Module.parse(module, Context.current or Context())
    return JitFunction(Module(module.operation), entry, opt_level, shared_libs)
