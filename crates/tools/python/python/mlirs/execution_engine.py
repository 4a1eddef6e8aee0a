"""Compiling a module in the `llvm` dialect, and calling it through `ctypes`. `mlirs.jit` is the easier way."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from . import _native
from .ir import FloatType, IntegerType, Module, SymbolTable, Type, _OperationBase

__all__ = ["ExecutionEngine"]

_C_INTERFACE = "_mlir_ciface_"
# The JIT has these libraries' functions built in.
_BUILT_IN = ("libmlir_runner_utils.", "libmlir_c_runner_utils.", "libmlir_async_runtime.")


def _size(type: Any) -> int:
    """The bytes of a scalar that one register passes."""
    if type._kind == "!llvm.ptr":
        return 8
    if isinstance(type, IntegerType | FloatType) and type.width <= 64:
        return 1 << (max(type.width - 1, 7).bit_length() - 3)
    raise TypeError(f"a '{type}' cannot be passed or returned by value: pass a pointer to it")


def _scalars(type: Any) -> Iterator[Type]:
    if type._kind == "!llvm.struct":
        for field in type.body:
            yield from _scalars(field)
    elif type._kind == "!llvm.array":
        for _ in range(type.num_elements):
            yield from _scalars(type.element_type)
    else:
        yield type


def _alignment(type: Any) -> int:
    return max(map(_size, _scalars(type)), default=1)


def _lay_out(type: Any, start: int, found: list[tuple[int, Type]]) -> int:
    """List where each scalar of a value lies, as C lays it out. Give where the value ends."""
    if type._kind not in ("!llvm.struct", "!llvm.array"):
        found.append((start, type))
        return start + _size(type)
    is_struct = type._kind == "!llvm.struct"
    is_packed = is_struct and type.packed
    for part in type.body if is_struct else [type.element_type] * type.num_elements:
        start = _lay_out(part, start if is_packed else start + -start % _alignment(part), found)
    return start if is_packed else start + -start % _alignment(type)


def _register(type: Type) -> Any:
    """A C type that is passed in the same register. A narrower value is in its low bytes."""
    return ctypes.c_double if isinstance(type, FloatType) else ctypes.c_uint64


class _Function:
    """A function that takes a pointer to each argument, and one more for its result."""

    def __init__(self, executable: _native.Executable, address: int, signature: Any) -> None:
        self._executable = executable
        self._layouts: list[list[tuple[int, Type]]] = [[] for _ in signature.inputs]
        self.sizes = [_lay_out(type, 0, layout) for type, layout in zip(signature.inputs, self._layouts, strict=True)]
        result = signature.return_type
        self._result = None if result._kind == "!llvm.void" else _register(result)
        self.sizes += [_size(result)] if self._result else []
        registers = [_register(type) for layout in self._layouts for _, type in layout]
        self._call = ctypes.CFUNCTYPE(self._result, *registers)(address)

    def __call__(self, packed: Any) -> None:
        addresses = ctypes.cast(packed, ctypes.POINTER(ctypes.c_void_p))[: len(self.sizes)]
        if not all(addresses):
            raise ValueError("an argument is a null pointer")
        values = [
            _register(type).from_buffer_copy(ctypes.string_at(address + offset, _size(type)).ljust(8, b"\0"))
            for address, layout in zip(addresses, self._layouts, strict=False)
            for offset, type in layout
        ]
        result = self._call(*values)
        if self._result:
            ctypes.memmove(addresses[-1], bytes(self._result(result)), self.sizes[-1])


class ExecutionEngine:
    """A module as machine code. It is compiled on first use, after any `register_runtime`."""

    def __init__(
        self,
        module: Module | _OperationBase,
        opt_level: int = 2,
        shared_libs: Sequence[str | os.PathLike[str]] = (),
        enable_object_dump: bool = True,
        enable_pic: bool = False,
    ) -> None:
        self._module = module.operation.clone(ip=False)
        self._module.verify()
        self._symbols = SymbolTable(self._module)
        for op in self._module.regions[0].blocks[0]:
            if not op.operation.name.startswith("llvm."):
                raise RuntimeError(
                    f"Failure while creating the ExecutionEngine: '{op.operation.name}' has not been lowered to llvm"
                )
        self._optimizes = opt_level > 0
        self._libraries = [path for path in shared_libs if not os.path.basename(path).startswith(_BUILT_IN)]
        self._runtime: dict[str, Any] = {}
        self._executable: _native.Executable | None = None
        self._functions: dict[str, _Function] = {}

    def _compiled(self) -> _native.Executable:
        if self._executable is None:
            symbols = [(name, ctypes.cast(it, ctypes.c_void_p).value or 0) for name, it in self._runtime.items()]
            self._executable = _native.Executable(self._module, self._optimizes, self._libraries, symbols)
        return self._executable

    def initialize(self) -> None:
        """Compile the module now, and run its constructors."""
        self._compiled()

    def raw_register_runtime(self, name: str, callback: Any) -> None:
        """Give a `ctypes` function, or an address, for a function that the module only declares."""
        if self._executable is not None:
            raise RuntimeError("the module has been compiled: register its runtime before the first call")
        self._runtime[name] = callback

    def register_runtime(self, name: str, ctypes_callback: Any) -> None:
        """As `raw_register_runtime`, for a declaration that has `llvm.emit_c_interface`."""
        self.raw_register_runtime(_C_INTERFACE + name, ctypes_callback)

    def _function(self, name: str) -> _Function:
        if name not in self._functions:
            symbol = _C_INTERFACE + name
            address = self._compiled().address(symbol) if symbol in self._symbols else None
            if address is None:
                hint = ": give it the attribute llvm.emit_c_interface" if name in self._symbols else ""
                raise RuntimeError(f"Unknown function {name}{hint}")
            signature = self._symbols[symbol].attributes["function_type"].value
            self._functions[name] = _Function(self._compiled(), address, signature)
        return self._functions[name]

    def lookup(self, name: str) -> Callable[[Any], None]:
        """A function that has `llvm.emit_c_interface`. It takes an array of the pointers that `invoke` takes."""
        return self._function(name)

    def invoke(self, name: str, *ctypes_args: Any) -> None:
        """Call a function that has `llvm.emit_c_interface`, with a pointer to each argument and to a scalar result."""
        function = self._function(name)
        if len(ctypes_args) < len(function.sizes):
            raise TypeError(f"'{name}' takes {len(function.sizes)} pointers, but {len(ctypes_args)} were given")
        for position, (argument, size) in enumerate(zip(ctypes_args, function.sizes, strict=False)):
            pointee = argument._type_ if isinstance(argument, ctypes._Pointer) else type(argument)
            if isinstance(argument, ctypes._Pointer | ctypes.Array) and ctypes.sizeof(pointee) < size:
                raise TypeError(
                    f"argument {position} of '{name}' must point to {size} bytes, not to {pointee.__name__}"
                )
        function((ctypes.c_void_p * len(ctypes_args))(*(ctypes.cast(it, ctypes.c_void_p) for it in ctypes_args)))
