"""The `affine` dialect."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from .. import ir
from ._generated import expose, generated
from ._ods_common import ValueLike, add_block, entry_block, get_op_results_or_values, types_of
from .scf import ForOp as _ForOp
from .scf import IfOp as _IfOp

__getattr__, __dir__ = expose(__name__, "affine")
_ops: Any = generated("affine")

Bound = int | ValueLike | ir.AffineMap


def _bound(side: str, bound: Bound, operands: Any) -> tuple[ir.AffineMap, Sequence[Any]]:
    values = get_op_results_or_values(() if operands is None else operands)
    if isinstance(bound, ir.AffineMap):
        if len(values) != bound.n_inputs:
            raise ValueError(
                f"Wrong number of {side} bound operands passed to AffineForOp; "
                f"Expected {bound.n_inputs}, got {len(values)}."
            )
        return bound, values
    if values:
        raise ValueError(
            f"Either a concrete {side} bound or an AffineMap in combination with {side} bound operands, "
            "but not both, is supported."
        )
    if isinstance(bound, ValueLike):
        if not isinstance(bound, ir.Value) and len(bound.results) != 1:
            raise ValueError(f"Only a single concrete value is supported for {side} bound.")
        return ir.AffineMap.get_identity(1), [bound]
    if not hasattr(bound, "__index__"):
        raise ValueError(f"{side} bound must be int | ResultValueT | AffineMap.")
    return ir.AffineMap.get_constant(bound), []


class AffineForOp(_ops.AffineForOp):
    """A loop, made with its block. A bound is a number, a value, or a map of some operands."""

    def __init__(
        self,
        lower_bound: Bound,
        upper_bound: Bound | None = None,
        step: int | ir.Attribute | None = None,
        iter_args: Any = None,
        *,
        lower_bound_operands: Any = None,
        upper_bound_operands: Any = None,
        **keywords: Any,
    ) -> None:
        if upper_bound is None:
            lower_bound, upper_bound = 0, lower_bound
        lower, lower_values = _bound("lower", lower_bound, lower_bound_operands)
        upper, upper_values = _bound("upper", upper_bound, upper_bound_operands)
        carried = () if iter_args is None else iter_args
        step = 1 if step is None else step
        super().__init__(types_of(carried), lower_values, upper_values, carried, lower, upper, step, **keywords)
        add_block(self, [ir.IndexType.get(self.context), *self.results.types])

    body = entry_block()
    induction_variable = _ForOp.induction_variable
    inner_iter_args = _ForOp.inner_iter_args


def for_(
    start: Bound, stop: Bound | None = None, step: int | None = None, iter_args: Any = None, **keywords: Any
) -> Iterator[Any]:
    """Build a loop with a `for` statement. It yields the counter, and with `iter_args` also what is carried."""
    loop = AffineForOp(start, stop, step, iter_args, **keywords)
    counter, *carried = loop.body.arguments
    with ir.InsertionPoint(loop.body):
        yield (counter, carried[0] if len(carried) == 1 else tuple(carried)) if carried else counter


class AffineIfOp(_ops.AffineIfOp):
    """A choice by an integer set, made with its blocks."""

    def __init__(
        self,
        cond: ir.IntegerSet | ir.Attribute,
        results_: Sequence[ir.Type] | None = None,
        *,
        cond_operands: Any = None,
        has_else: bool = False,
        hasElse: bool = False,
        **keywords: Any,
    ) -> None:
        super().__init__(list(results_ or ()), cond_operands, cond, **keywords)
        for region in range(1 + (has_else or hasElse)):
            add_block(self, region=region)

    then_block = entry_block()
    else_block = _IfOp.else_block
