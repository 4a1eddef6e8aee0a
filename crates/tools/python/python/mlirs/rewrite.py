"""Rewrite patterns: Python functions, files in DRR, PDLL or PDL, and the driver that applies them."""

from __future__ import annotations

import enum
import os
from collections.abc import Callable, Sequence
from typing import Any

from . import _native
from .ir import Context, IndexType, InsertionPoint, Module, OpView, Value, _OperationBase

__all__ = [
    "FrozenRewritePatternSet",
    "GreedyRewriteConfig",
    "GreedyRewriteStrictness",
    "GreedySimplifyRegionLevel",
    "PDLModule",
    "PatternRewriter",
    "RewritePatternSet",
    "apply_patterns_and_fold_greedily",
    "walk_and_apply_patterns",
]

Path = str | os.PathLike[str]


class PatternRewriter:
    """What a pattern is given beside its op. The driver hears of every change, made through this or not."""

    def __init__(self, op: OpView) -> None:
        self.ip = InsertionPoint(op)
        """Just before the op. It is current while the pattern runs."""

    def replace_op(self, op: _OperationBase, new_op: _OperationBase | Value | Sequence[Value]) -> None:
        """Replace the results of `op` with those of another op, or with values, and erase it."""
        values = (
            new_op.results if isinstance(new_op, _OperationBase) else [new_op] if isinstance(new_op, Value) else new_op
        )
        if len(values) != len(op.results):
            raise ValueError(f"'{op.operation.name}' has {len(op.results)} results, not {len(values)}")
        for old, new in zip(op.results, values, strict=True):
            old.replace_all_uses_with(new)
        op.erase()

    def erase_op(self, op: _OperationBase) -> None:
        op.erase()


Pattern = Callable[[Any, PatternRewriter], object]


def _as_pattern(function: Pattern) -> Callable[[OpView], None]:
    def rewrite(op: OpView) -> None:
        rewriter = PatternRewriter(op)
        with rewriter.ip:
            function(op, rewriter)

    return rewrite


def _op_name(op: type[OpView] | str) -> str:
    return op if isinstance(op, str) else op.OPERATION_NAME


class FrozenRewritePatternSet:
    """Patterns that are ready to apply."""

    def __init__(self, patterns: _native.PatternSet) -> None:
        self._patterns = patterns


class RewritePatternSet:
    """Patterns that are being gathered."""

    def __init__(self, context: Context | None = None) -> None:
        self._context = IndexType.get(context).context
        self._patterns = _native.PatternSet()

    def add(self, root: type[OpView] | str, fn: Pattern, benefit: int = 1) -> None:
        """Add a function of an op and a `PatternRewriter`. It has applied if it has changed the IR."""
        self._patterns.add_function(self._context, _op_name(root), _as_pattern(fn), benefit)

    def add_file(self, path: Path, include_dirs: Sequence[Path] = ()) -> None:
        """Add the patterns of a `.td`, `.pdll` or `.mlir` file."""
        self._patterns.add_file(self._context, path, None, include_dirs)

    def freeze(self) -> FrozenRewritePatternSet:
        return FrozenRewritePatternSet(self._patterns.copy())


class PDLModule:
    """Patterns in the `pdl` dialect."""

    def __init__(self, module: Module) -> None:
        self._patterns = _native.PatternSet()
        text = module.operation.get_asm(enable_debug_info=True)
        self._patterns.add_file(module.context, "patterns.mlir", text, [])

    def freeze(self) -> FrozenRewritePatternSet:
        return FrozenRewritePatternSet(self._patterns)


class GreedyRewriteStrictness(enum.Enum):
    """Which ops the driver may rewrite. It offers only `ANY_OP`."""

    ANY_OP = 0
    EXISTING_AND_NEW_OPS = 1
    EXISTING_OPS = 2


class GreedySimplifyRegionLevel(enum.Enum):
    DISABLED = 0
    NORMAL = 1
    AGGRESSIVE = 2

    def __index__(self) -> int:
        return self.value


class GreedyRewriteConfig:
    """Options of the greedy driver. A negative limit is none."""

    max_iterations = 10
    max_num_rewrites = -1
    use_top_down_traversal = False
    enable_folding = True
    strictness = GreedyRewriteStrictness.ANY_OP
    enable_constant_cse = True
    region_simplification_level = GreedySimplifyRegionLevel.AGGRESSIVE


def apply_patterns_and_fold_greedily(
    op: Module | _OperationBase,
    set: FrozenRewritePatternSet | RewritePatternSet,
    config: GreedyRewriteConfig | None = None,
) -> None:
    """Apply patterns, fold, and erase dead ops inside `op`, until nothing changes."""
    if config and config.strictness is not GreedyRewriteStrictness.ANY_OP:
        raise NotImplementedError("the greedy driver has only the strictness ANY_OP")
    if not set._patterns.apply(op.operation, config or GreedyRewriteConfig()):
        raise RuntimeError("pattern application failed to converge")


def walk_and_apply_patterns(op: Module | _OperationBase, set: FrozenRewritePatternSet | RewritePatternSet) -> None:
    """Apply patterns inside `op` in one round, with no folding. Dead ops are erased."""
    config = GreedyRewriteConfig()
    config.max_iterations = 1
    config.enable_folding = config.enable_constant_cse = False
    config.region_simplification_level = GreedySimplifyRegionLevel.DISABLED
    set._patterns.apply(op.operation, config)
