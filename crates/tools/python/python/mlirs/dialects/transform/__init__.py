"""The `transform` dialect."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ... import ir
from .._generated import expose, generated
from .._ods_common import (
    ValueLike,
    add_block,
    entry_block,
    get_op_result_or_op_results,
    get_op_result_or_value,
    types_of,
)

__getattr__, __dir__ = expose(
    __name__,
    "transform",
    lambda op: op.count(".") == 1 or op.split(".")[1] in ("match", "param") or op.endswith("canonicalization"),
)
_ops: Any = generated("transform")
_homes = {"structured": "structured"}


def any_op_t() -> Any:
    return _ops.AnyOpType.get()


class _WithTarget:
    body = entry_block()

    @property
    def bodyTarget(self) -> Any:
        return self.body.arguments[0]

    @property
    def bodyExtraArgs(self) -> Any:
        return self.body.arguments[1:]


class SequenceOp(_WithTarget, _ops.SequenceOp):
    """Steps, made with their block. `target` and `extra_bindings` are handles, or the types of handles to come."""

    def __init__(
        self,
        failure_propagation_mode: Any,
        results: Sequence[ir.Type],
        target: Any,
        extra_bindings: Any = None,
        **keywords: Any,
    ) -> None:
        given = [target, *(extra_bindings or ())]
        types = [each if isinstance(each, ir.Type) else get_op_result_or_value(each).type for each in given]
        values = [each for each in given[1:] if not isinstance(each, ir.Type)]
        root = None if isinstance(target, ir.Type) else target
        super().__init__(results, failure_propagation_mode, values, root=root, **keywords)
        add_block(self, types)


class NamedSequenceOp(_WithTarget, _ops.NamedSequenceOp):
    """Steps that have a name, made with their block."""

    def __init__(
        self,
        sym_name: str | ir.StringAttr,
        input_types: Sequence[ir.Type],
        result_types: Sequence[ir.Type] = (),
        **keywords: Any,
    ) -> None:
        super().__init__(sym_name, ir.FunctionType.get(input_types, result_types), **keywords)
        add_block(self, input_types)

    def apply(self, payload: ir.Module | ir.Operation | ir.OpView, transform_options: Any = None) -> None:
        """Run the steps on `payload`."""
        from .interpreter import apply_named_sequence

        apply_named_sequence(payload, self, self.parent, transform_options)


sequence = SequenceOp
named_sequence = NamedSequenceOp


class YieldOp(_ops.YieldOp):
    def __init__(self, operands: Any = None, **keywords: Any) -> None:
        super().__init__(keywords.pop("operands_", operands), **keywords)


yield_ = YieldOp


class ApplyPatternsOp(_ops.ApplyPatternsOp):
    """Applies the patterns that the ops in its block name."""

    def __init__(self, target: ValueLike, apply_cse: bool = False, **keywords: Any) -> None:
        super().__init__(target, apply_cse=apply_cse, **keywords)
        add_block(self)

    patterns = entry_block()


apply_patterns = ApplyPatternsOp


class ForeachOp(_ops.ForeachOp):
    """Runs its block for each op of some handles."""

    def __init__(self, results: Sequence[ir.Type], targets: Sequence[ValueLike], **keywords: Any) -> None:
        super().__init__(results, targets, **keywords)
        add_block(self, types_of(targets))

    body = entry_block()

    @property
    def bodyTargets(self) -> Any:
        return self.body.arguments


foreach = ForeachOp


class ReplicateOp(_ops.ReplicateOp):
    def __init__(self, pattern: ValueLike, handles: Sequence[ValueLike], **keywords: Any) -> None:
        super().__init__(types_of(handles), pattern, handles, **keywords)


def replicate(pattern: ValueLike, handles: Sequence[ValueLike], **keywords: Any) -> Any:
    return get_op_result_or_op_results(ReplicateOp(pattern, handles, **keywords))


class ApplyRegisteredPassOp(_ops.ApplyRegisteredPassOp):
    """Runs a pass. An option is a string, a number, a flag, an attribute, a parameter, or a list of those."""

    def __init__(
        self,
        result: ir.Type,
        target: ValueLike,
        pass_name: str | ir.StringAttr,
        *,
        options: Mapping[Any, Any] | None = None,
        **keywords: Any,
    ) -> None:
        parameters: list[ValueLike] = []
        i64 = ir.IntegerType.get_signless(64)

        def attribute(option: Any) -> Any:
            if isinstance(option, ValueLike):
                parameters.append(option)
                return _ops.ParamOperandAttr.get(ir.IntegerAttr.get(i64, len(parameters) - 1))
            if isinstance(option, list | tuple):
                return ir.ArrayAttr.get([attribute(item) for item in option])
            if isinstance(option, int):
                return ir.BoolAttr.get(option) if isinstance(option, bool) else ir.IntegerAttr.get(i64, option)
            return option if isinstance(option, ir.Attribute) else ir.StringAttr.get(option)

        named = {getattr(name, "value", name): attribute(option) for name, option in (options or {}).items()}
        super().__init__(result, target, pass_name, parameters, options=named, **keywords)


def apply_registered_pass(*arguments: Any, **keywords: Any) -> Any:
    return ApplyRegisteredPassOp(*arguments, **keywords).result
