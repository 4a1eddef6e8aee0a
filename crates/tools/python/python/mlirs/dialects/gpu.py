"""The `gpu` dialect."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from .. import ir
from ..extras.meta import region_op
from ._functions import FunctionLike
from ._generated import expose, generated
from ._ods_common import MixedInt, ValueLike, add_block, as_index, get_op_result_or_op_results

__getattr__, __dir__ = expose(__name__, "gpu")
_ops: Any = generated("gpu")


def gpu_async_token() -> Any:
    return _ops.AsyncTokenType.get()


def _token_for(dependencies: Any) -> Any:
    return gpu_async_token() if dependencies else None


def _sizes(sizes: Sequence[MixedInt], keywords: dict[str, Any]) -> list[Any]:
    return [as_index(size, keywords.get("loc"), keywords.get("ip")) for size in sizes]


class GPUFuncOp(FunctionLike, _ops.GPUFuncOp):
    """A function for a GPU. If `kernel`, a host can launch it."""

    def __init__(
        self,
        function_type: ir.Type | ir.Attribute,
        sym_name: str | ir.StringAttr | None = None,
        kernel: bool | None = None,
        body_builder: Callable[[GPUFuncOp], object] | None = None,
        **keywords: Any,
    ) -> None:
        _ops.GPUFuncOp.__init__(self, function_type, **keywords)
        if sym_name is not None:
            self.attributes["sym_name"] = (
                ir.StringAttr.get(sym_name, self.context) if isinstance(sym_name, str) else sym_name
            )
        if kernel:
            self.attributes["gpu.kernel"] = ir.UnitAttr.get(self.context)
        if body_builder:
            with ir.InsertionPoint(self.add_entry_block()):
                body_builder(self)

    @property
    def is_kernel(self) -> bool:
        return "gpu.kernel" in self.attributes


class LaunchFuncOp(_ops.LaunchFuncOp):
    """A launch of a kernel, by its path of symbols. Each size is a number or a value."""

    def __init__(
        self,
        kernel: Sequence[str] | ir.Attribute,
        grid_size: Sequence[MixedInt],
        block_size: Sequence[MixedInt],
        kernel_operands: Any = None,
        async_dependencies: Any = None,
        dynamic_shared_memory_size: ValueLike | None = None,
        async_object: ValueLike | None = None,
        cluster_size: Sequence[MixedInt] | None = None,
        **keywords: Any,
    ) -> None:
        sizes = _sizes([*grid_size, *block_size], keywords)
        keywords |= {
            f"clusterSize{axis}": size for axis, size in zip("XYZ", _sizes(cluster_size or (), keywords), strict=False)
        }
        keywords |= {"dynamicSharedMemorySize": dynamic_shared_memory_size, "asyncObject": async_object}
        super().__init__(
            _token_for(async_dependencies), async_dependencies, kernel, *sizes, kernel_operands, **keywords
        )


def launch_func(*arguments: Any, **keywords: Any) -> Any:
    """The token of a new `LaunchFuncOp`, or the op if it has none."""
    return get_op_result_or_op_results(LaunchFuncOp(*arguments, **keywords))


class LaunchOp(_ops.LaunchOp):
    """A launch of a region, made with its block. Each size is a number or a value."""

    def __init__(
        self,
        grid_size: Sequence[MixedInt],
        block_size: Sequence[MixedInt],
        async_dependencies: Any = None,
        dynamic_shared_memory_size: ValueLike | None = None,
        **keywords: Any,
    ) -> None:
        sizes = _sizes([*grid_size, *block_size], keywords)
        keywords["dynamicSharedMemorySize"] = dynamic_shared_memory_size
        super().__init__(_token_for(async_dependencies), async_dependencies, *sizes, **keywords)
        add_block(self, [ir.IndexType.get(self.context)] * 12)


launch = region_op(LaunchOp, lambda _: _ops.terminator())


def wait(async_dependencies: Any = None, **keywords: Any) -> Any:
    """A token that is ready when the given ones are."""
    return _ops.wait(gpu_async_token(), async_dependencies, **keywords)


def printf(format: str, *args: ValueLike, **keywords: Any) -> Any:
    return _ops.printf(format, args, **keywords)
