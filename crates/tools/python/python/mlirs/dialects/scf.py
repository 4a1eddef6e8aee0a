"""The `scf` dialect."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .. import ir
from .._native import SpecView
from ._generated import expose, generated
from ._ods_common import (
    MixedInt,
    ValueLike,
    add_block,
    as_index,
    entry_block,
    get_op_result_or_op_results,
    get_op_results_or_values,
    split_mixed,
    types_of,
)

__getattr__, __dir__ = expose(__name__, "scf")
_ops: Any = generated("scf")


class ForOp(_ops.ForOp):
    """A loop, made with its block. Its results have the types of `iter_args`."""

    def __init__(
        self, lower_bound: ValueLike, upper_bound: ValueLike, step: ValueLike, iter_args: Any = None, **keywords: Any
    ) -> None:
        carried = [] if iter_args is None else iter_args
        if type(carried) is not list:
            carried = [*get_op_results_or_values(carried)]
        types = types_of([lower_bound, *carried])
        SpecView.__init__(self, types[1:], lower_bound, upper_bound, step, carried, **keywords)
        self._add_block(0, types)

    body = entry_block()

    induction_variable: ir.BlockArgument = ir.OpView._counter
    inner_iter_args: ir.BlockArgumentList = ir.OpView._carried
    """The values that it carries, as its body sees them."""


def for_(
    start: MixedInt,
    stop: MixedInt | None = None,
    step: MixedInt | None = None,
    iter_args: Any = None,
    *,
    loc: ir.Location | None = None,
    ip: Any = None,
) -> Iterator[Any]:
    """Build a loop with a `for` statement, whose body runs once and must end in `yield_`.

    It yields the counter. With `iter_args` it also yields what is carried, and the results.
    """
    bounds = (0, start) if stop is None else (start, stop)
    values = [as_index(bound, loc, ip) for bound in (*bounds, 1 if step is None else step)]
    loop = ForOp(values[0], values[1], values[2], iter_args, loc=loc, ip=ip)
    counter, *carried = loop.body.arguments
    with ir.InsertionPoint(loop.body):
        if len(carried) == 1:
            yield counter, carried[0], loop.results[0]
        else:
            yield (counter, tuple(carried), loop.results) if carried else counter


class IfOp(_ops.IfOp):
    """A choice, made with its blocks."""

    def __init__(
        self,
        cond: ValueLike,
        results_: Sequence[ir.Type] | None = None,
        *,
        has_else: bool = False,
        hasElse: bool = False,
        **keywords: Any,
    ) -> None:
        super().__init__(list(results_ or ()), cond, **keywords)
        for region in range(1 + (has_else or hasElse)):
            add_block(self, region=region)

    then_block = entry_block()

    @property
    def else_block(self) -> ir.Block | None:
        return next(iter(self.regions[1]), None)


class InParallelOp(_ops.InParallelOp):
    """The end of a `ForallOp`, made with its block."""

    def __init__(self, loc: ir.Location | None = None, ip: Any = None) -> None:
        super().__init__(loc=loc, ip=ip)
        add_block(self)

    block = entry_block()


class ForallOp(_ops.ForallOp):
    """A parallel loop, made with its block. Each bound is a number or a value."""

    def __init__(
        self,
        lower_bounds: Sequence[MixedInt],
        upper_bounds: Sequence[MixedInt],
        steps: Sequence[MixedInt],
        shared_outs: Any = None,
        **keywords: Any,
    ) -> None:
        if not len(lower_bounds) == len(upper_bounds) == len(steps):
            raise ValueError("expected as many lower bounds as upper bounds and steps")
        values, numbers = zip(*map(split_mixed, (lower_bounds, upper_bounds, steps)), strict=True)
        outputs = () if shared_outs is None else shared_outs
        super().__init__(types_of(outputs), *values, *numbers, outputs, **keywords)
        add_block(self, [ir.IndexType.get(self.context)] * len(steps) + self.results.types)

    body = entry_block()

    @property
    def rank(self) -> int:
        return len(self.staticStep)

    @property
    def induction_variables(self) -> Any:
        return self.body.arguments[: self.rank]

    @property
    def inner_iter_args(self) -> Any:
        return self.body.arguments[self.rank :]

    def terminator(self) -> Any:
        """Its `InParallelOp`, which is made if there is none."""
        ops = self.body.operations
        return ops[-1] if ops and isinstance(ops[-1], InParallelOp) else InParallelOp(ip=ir.InsertionPoint(self.body))


class IndexSwitchOp(_ops.IndexSwitchOp):
    """A choice among numbers, made with its blocks."""

    def __init__(
        self,
        results: Sequence[ir.Type],
        arg: ValueLike,
        cases: Sequence[int],
        case_body_builder: Callable[[IndexSwitchOp, int, int], object] | None = None,
        default_body_builder: Callable[[IndexSwitchOp], object] | None = None,
        **keywords: Any,
    ) -> None:
        super().__init__(results, arg, cases, len(cases), **keywords)
        for region in range(len(self.regions)):
            add_block(self, region=region)
        if default_body_builder:
            with ir.InsertionPoint(self.default_block):
                default_body_builder(self)
        if case_body_builder:
            for index, case in enumerate(self.cases):
                with ir.InsertionPoint(self.case_block(index)):
                    case_body_builder(self, index, case)

    default_region = _ops.IndexSwitchOp.defaultRegion
    case_regions = _ops.IndexSwitchOp.caseRegions
    default_block = entry_block()

    @property
    def case_blocks(self) -> list[ir.Block]:
        return [region.blocks[0] for region in self.case_regions]

    def case_region(self, i: int) -> Any:
        return self.case_regions[i]

    def case_block(self, i: int) -> Any:
        return self.case_regions[i].blocks[0]


def index_switch(*arguments: Any, **keywords: Any) -> Any:
    """The results of a new `IndexSwitchOp`."""
    return get_op_result_or_op_results(IndexSwitchOp(*arguments, **keywords))
