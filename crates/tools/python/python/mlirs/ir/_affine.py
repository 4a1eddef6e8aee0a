"""Affine expressions, maps and sets."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, NamedTuple, Self

from .. import _native
from .._native import Expr
from ._context import Context
from ._kinds import Attribute
from ._support import Printable
from ._types import DYNAMIC, IndexType

__all__ = [
    "AffineAddExpr",
    "AffineBinaryExpr",
    "AffineCeilDivExpr",
    "AffineConstantExpr",
    "AffineDimExpr",
    "AffineExpr",
    "AffineFloorDivExpr",
    "AffineMap",
    "AffineMapAttr",
    "AffineModExpr",
    "AffineMulExpr",
    "AffineSymbolExpr",
    "IntegerSet",
    "IntegerSetAttr",
    "IntegerSetConstraint",
]

_classes: dict[str, type[AffineExpr]] = {}


def _wrap(expr: Expr, context: Context | None) -> Any:
    made = object.__new__(_classes[expr.parts[0]])
    made._expr = expr
    made.context = context or IndexType.get().context
    return made


def _binary(kind: str, left: AffineExpr | int, right: AffineExpr | int) -> Any:
    context = next((side.context for side in (left, right) if isinstance(side, AffineExpr)), None)
    sides = [side._expr if isinstance(side, AffineExpr) else Expr.constant(side) for side in (left, right)]
    return _wrap(Expr.binary(kind, *sides), context)


def _substitute(root: Expr, replace: Callable[[Expr], Expr | None]) -> Expr:
    """Rebuild an expression with what `replace` gives for its parts. It may nest deeper than Python recurses."""
    done: dict[Expr, Expr] = {}
    pending = [root]
    while pending:
        expr = pending[-1]
        kind, *parts = expr.parts
        replacement = replace(expr)
        if replacement is not None or len(parts) == 1:
            done[pending.pop()] = replacement or expr
        elif missing := [part for part in parts if part not in done]:
            pending += missing
        else:
            done[pending.pop()] = Expr.binary(kind, *(done[part] for part in parts))
    return done[root]


def _inputs(dims: Sequence[AffineExpr], symbols: Sequence[AffineExpr]) -> dict[Expr, Expr]:
    of_dims = {Expr.dim(position): new._expr for position, new in enumerate(dims)}
    return of_dims | {Expr.symbol(position): new._expr for position, new in enumerate(symbols)}


class AffineExpr(Printable):
    """An expression of dimensions, symbols and constants. `+`, `-`, `*`, `//` and `%` build larger ones."""

    _kind: ClassVar[str]
    _expr: Expr
    context: Context

    def __init_subclass__(cls, kind: str | None = None) -> None:
        if kind:
            cls._kind = kind
            _classes[kind] = cls

    def __init__(self, expr: AffineExpr) -> None:
        if not self.isinstance(expr):
            raise ValueError(f"Cannot cast affine expression to {type(self).__name__} (from {expr!r})")
        self._expr, self.context = expr._expr, expr.context

    @classmethod
    def isinstance(cls, other: AffineExpr) -> bool:
        """Whether `other` is an expression of this class, whatever the class of its object."""
        return issubclass(_classes[other._expr.parts[0]], cls)

    def maybe_downcast(self) -> Any:
        return _wrap(self._expr, self.context)

    @staticmethod
    def get_constant(value: int, context: Context | None = None) -> AffineConstantExpr:
        return AffineConstantExpr.get(value, context)

    @staticmethod
    def get_dim(position: int, context: Context | None = None) -> AffineDimExpr:
        return AffineDimExpr.get(position, context)

    @staticmethod
    def get_symbol(position: int, context: Context | None = None) -> AffineSymbolExpr:
        return AffineSymbolExpr.get(position, context)

    @staticmethod
    def get_add(lhs: AffineExpr | int, rhs: AffineExpr | int) -> Any:
        return _binary("add", lhs, rhs)

    @staticmethod
    def get_mul(lhs: AffineExpr | int, rhs: AffineExpr | int) -> Any:
        return _binary("mul", lhs, rhs)

    @staticmethod
    def get_mod(lhs: AffineExpr | int, rhs: AffineExpr | int) -> Any:
        return _binary("mod", lhs, rhs)

    @staticmethod
    def get_floor_div(lhs: AffineExpr | int, rhs: AffineExpr | int) -> Any:
        return _binary("floordiv", lhs, rhs)

    @staticmethod
    def get_ceil_div(lhs: AffineExpr | int, rhs: AffineExpr | int) -> Any:
        return _binary("ceildiv", lhs, rhs)

    @staticmethod
    def simplify_affine_expr(expr: AffineExpr, num_dims: int, num_symbols: int) -> Any:
        return _wrap(expr._expr.simplify(num_dims, num_symbols), expr.context)

    def _replace(self, replacements: dict[Expr, Expr]) -> Any:
        return _wrap(_substitute(self._expr, replacements.get), self.context)

    def compose(self, other: AffineMap) -> Any:
        """This expression of the results of `other`."""
        return self._replace(_inputs(other.results, []))

    def shift_dims(self, num_dims: int, shift: int, offset: int = 0) -> Any:
        """Add `shift` to the position of each dimension from `offset` up to `num_dims`."""
        return self._replace({Expr.dim(old): Expr.dim(old + shift) for old in range(offset, num_dims)})

    def shift_symbols(self, num_symbols: int, shift: int, offset: int = 0) -> Any:
        """Add `shift` to the position of each symbol from `offset` up to `num_symbols`."""
        return self._replace({Expr.symbol(old): Expr.symbol(old + shift) for old in range(offset, num_symbols)})

    def __add__(self, other: AffineExpr | int) -> Any:
        return _binary("add", self, other)

    def __mul__(self, other: AffineExpr | int) -> Any:
        return _binary("mul", self, other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Any:
        return self * -1

    def __sub__(self, other: AffineExpr | int) -> Any:
        return self + -other

    def __rsub__(self, other: int) -> Any:
        return -self + other

    def __floordiv__(self, other: AffineExpr | int) -> Any:
        return _binary("floordiv", self, other)

    def __mod__(self, other: AffineExpr | int) -> Any:
        return _binary("mod", self, other)

    def __rmod__(self, other: int) -> Any:
        return _binary("mod", other, self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AffineExpr) and self._expr == other._expr

    def __hash__(self) -> int:
        return hash(self._expr)

    def __str__(self) -> str:
        return str(self._expr)

    def __repr__(self) -> str:
        return f"AffineExpr({self})"


class AffineConstantExpr(AffineExpr, kind="constant"):
    @classmethod
    def get(cls, value: int, context: Context | None = None) -> Self:
        return cls(_wrap(Expr.constant(value), context))

    @property
    def value(self) -> int:
        return int(self._expr.parts[1])


class _InputExpr(AffineExpr):
    @classmethod
    def get(cls, position: int, context: Context | None = None) -> Self:
        return cls(_wrap(Expr.dim(position) if cls._kind == "dim" else Expr.symbol(position), context))

    @property
    def position(self) -> int:
        return int(self._expr.parts[1])


class AffineDimExpr(_InputExpr, kind="dim"): ...


class AffineSymbolExpr(_InputExpr, kind="symbol"): ...


class AffineBinaryExpr(AffineExpr):
    @classmethod
    def get(cls, lhs: AffineExpr | int, rhs: AffineExpr | int) -> Any:
        """The result is simplified, so it may be of another class."""
        return _binary(cls._kind, lhs, rhs)

    @property
    def lhs(self) -> Any:
        return _wrap(self._expr.parts[1], self.context)

    @property
    def rhs(self) -> Any:
        return _wrap(self._expr.parts[2], self.context)


class AffineAddExpr(AffineBinaryExpr, kind="add"): ...


class AffineMulExpr(AffineBinaryExpr, kind="mul"): ...


class AffineModExpr(AffineBinaryExpr, kind="mod"): ...


class AffineFloorDivExpr(AffineBinaryExpr, kind="floordiv"): ...


class AffineCeilDivExpr(AffineBinaryExpr, kind="ceildiv"): ...


class _OfInputs(Printable):
    """A map or a set, which is held as its attribute."""

    def __init__(self, attribute: Attribute) -> None:
        self._attribute = attribute

    @property
    def context(self) -> Context:
        return self._attribute.context

    @property
    def n_dims(self) -> int:
        return int(self._attribute._content[0])

    @property
    def n_symbols(self) -> int:
        return int(self._attribute._content[1])

    @property
    def n_inputs(self) -> int:
        return self.n_dims + self.n_symbols

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _OfInputs) and self._attribute == other._attribute

    def __hash__(self) -> int:
        return hash(self._attribute)

    def __str__(self) -> str:
        return str(self._attribute).partition("<")[2][:-1]


class AffineMap(_OfInputs):
    """Expressions of some dimensions and symbols: `(d0, d1)[s0] -> (d0 + s0, d1)`."""

    @staticmethod
    def get(
        dim_count: int, symbol_count: int, exprs: Sequence[AffineExpr], context: Context | None = None
    ) -> AffineMap:
        return AffineMap(_native.affine_map_attr(dim_count, symbol_count, [_raw(expr) for expr in exprs], context))

    @staticmethod
    def get_empty(context: Context | None = None) -> AffineMap:
        return AffineMap.get(0, 0, [], context)

    @staticmethod
    def get_constant(value: int, context: Context | None = None) -> AffineMap:
        return AffineMap.get(0, 0, [AffineConstantExpr.get(value, context)], context)

    @staticmethod
    def get_identity(n_dims: int, context: Context | None = None) -> AffineMap:
        return AffineMap.get_minor_identity(n_dims, n_dims, context)

    @staticmethod
    def get_minor_identity(n_dims: int, n_results: int, context: Context | None = None) -> AffineMap:
        """The last `n_results` of `n_dims` dimensions."""
        if not 0 <= n_results <= n_dims:
            raise ValueError("number of results out of bounds")
        _native.affine_map_attr(n_dims, 0, [], context)
        return AffineMap(
            _native.affine_map_attr(n_dims, 0, list(map(Expr.dim, range(n_dims - n_results, n_dims))), context)
        )

    @staticmethod
    def get_permutation(permutation: Sequence[int], context: Context | None = None) -> AffineMap:
        if sorted(permutation) != list(range(len(permutation))):
            raise ValueError("Invalid permutation when attempting to create an AffineMap")
        return AffineMap(_native.affine_map_attr(len(permutation), 0, list(map(Expr.dim, permutation)), context))

    @staticmethod
    def compress_unused_symbols(affine_maps: Sequence[AffineMap], context: Context | None = None) -> list[AffineMap]:
        """Drop the symbols that none of the maps uses, and number the rest anew."""
        seen: set[Expr] = set()
        for result in (result for affine_map in affine_maps for result in affine_map.results):
            _substitute(result._expr, seen.add)
        used = sorted(expr.parts[1] for expr in seen if expr.parts[0] == "symbol")
        numbers = {Expr.symbol(old): Expr.symbol(new) for new, old in enumerate(used)}
        return [each._replace(numbers, each.n_dims, len(used)) for each in affine_maps]

    @property
    def results(self) -> list[Any]:
        return [_wrap(result, self.context) for result in self._attribute._content[2]]

    @property
    def is_projected_permutation(self) -> bool:
        """Whether its results are different dimensions."""
        results = self.results
        are_dims = all(isinstance(result, AffineDimExpr) for result in results)
        return self.n_symbols == 0 and are_dims and len(set(results)) == len(results)

    @property
    def is_permutation(self) -> bool:
        return self.is_projected_permutation and len(self.results) == self.n_dims

    def get_submap(self, result_positions: Sequence[int]) -> AffineMap:
        results = self.results
        if not all(0 <= position < len(results) for position in result_positions):
            raise ValueError("result position out of bounds")
        return AffineMap.get(self.n_dims, self.n_symbols, [results[at] for at in result_positions], self.context)

    def get_major_submap(self, n_results: int) -> AffineMap:
        return self.get_submap(range(n_results))

    def get_minor_submap(self, n_results: int) -> AffineMap:
        return self.get_submap(range(len(self.results) - n_results, len(self.results)))

    def replace(self, expr: AffineExpr, replacement: AffineExpr, n_result_dims: int, n_result_syms: int) -> AffineMap:
        return self._replace({expr._expr: replacement._expr}, n_result_dims, n_result_syms)

    def _replace(self, replacements: dict[Expr, Expr], dims: int, symbols: int) -> AffineMap:
        return AffineMap.get(dims, symbols, [result._replace(replacements) for result in self.results], self.context)


def _raw(expr: AffineExpr) -> Expr:
    if not isinstance(expr, AffineExpr):
        raise TypeError(f"expected an AffineExpr, not {type(expr).__name__}")
    return expr._expr


def strided_map(strides: Sequence[int], offset: int, context: Context) -> AffineMap:
    """The map of a strided layout, with a symbol for each number that is dynamic."""
    symbols: list[AffineExpr] = []

    def term(number: int) -> AffineExpr:
        if number != DYNAMIC:
            return AffineConstantExpr.get(number, context)
        symbols.append(AffineSymbolExpr.get(len(symbols), context))
        return symbols[-1]

    total = term(offset)
    for position, stride in enumerate(strides):
        total += AffineDimExpr.get(position, context) * term(stride)
    return AffineMap.get(len(strides), len(symbols), [total], context)


class IntegerSetConstraint(NamedTuple):
    """`expr == 0` if `is_eq`, and otherwise `expr >= 0`."""

    expr: Any
    is_eq: bool


class IntegerSet(_OfInputs):
    """The points that meet some affine constraints: `(d0) : (d0 - 1 >= 0)`."""

    @staticmethod
    def get(
        num_dims: int,
        num_symbols: int,
        exprs: Sequence[AffineExpr],
        eq_flags: Sequence[bool],
        context: Context | None = None,
    ) -> IntegerSet:
        if len(exprs) != len(eq_flags):
            raise ValueError("Expected the number of constraints to match that of equality flags")
        if not exprs:
            raise ValueError("Expected non-empty list of constraints")
        constraints = [(_raw(expr), bool(is_eq)) for expr, is_eq in zip(exprs, eq_flags, strict=True)]
        return IntegerSet(_native.integer_set_attr(num_dims, num_symbols, constraints, context))

    @staticmethod
    def get_empty(num_dims: int, num_symbols: int, context: Context | None = None) -> IntegerSet:
        return IntegerSet.get(num_dims, num_symbols, [AffineConstantExpr.get(1, context)], [True], context)

    def get_replaced(
        self,
        dim_exprs: Sequence[AffineExpr],
        symbol_exprs: Sequence[AffineExpr],
        num_result_dims: int,
        num_result_symbols: int,
    ) -> IntegerSet:
        if (len(dim_exprs), len(symbol_exprs)) != (self.n_dims, self.n_symbols):
            raise ValueError("Expected one replacement expression for each dimension and each symbol")
        exprs = [constraint.expr._replace(_inputs(dim_exprs, symbol_exprs)) for constraint in self.constraints]
        flags = [constraint.is_eq for constraint in self.constraints]
        return IntegerSet.get(num_result_dims, num_result_symbols, exprs, flags, self.context)

    @property
    def constraints(self) -> list[IntegerSetConstraint]:
        return [IntegerSetConstraint(_wrap(expr, self.context), is_eq) for expr, is_eq in self._attribute._content[2]]

    @property
    def n_equalities(self) -> int:
        return sum(constraint.is_eq for constraint in self.constraints)

    @property
    def n_inequalities(self) -> int:
        return len(self.constraints) - self.n_equalities

    @property
    def is_canonical_empty(self) -> bool:
        return self == IntegerSet.get_empty(self.n_dims, self.n_symbols, self.context)


class AffineMapAttr(Attribute, kind="AffineMapAttr"):
    """An affine map, as an attribute."""

    attr_name = "builtin.affine_map"

    @staticmethod
    def get(affine_map: AffineMap) -> AffineMapAttr:
        return AffineMapAttr(affine_map._attribute)

    @property
    def value(self) -> AffineMap:
        return AffineMap(self)


class IntegerSetAttr(Attribute, kind="IntegerSetAttr"):
    """An integer set, as an attribute."""

    attr_name = "builtin.integer_set"

    @staticmethod
    def get(integer_set: IntegerSet) -> IntegerSetAttr:
        return IntegerSetAttr(integer_set._attribute)

    @property
    def value(self) -> IntegerSet:
        return IntegerSet(self)
