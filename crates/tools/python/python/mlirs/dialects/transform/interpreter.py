"""Running a named sequence on IR."""

from __future__ import annotations

from typing import Any

from ... import ir
from ...passmanager import PassManager

_TAG = "mlirs.payload"


class TransformOptions:
    """Has no effect: handles are always checked."""

    expensive_checks = True
    enforce_single_top_level_transform_op = True


def apply_named_sequence(
    payload_root: Any, transform_root: Any, transform_module: Any, transform_options: TransformOptions | None = None
) -> None:
    """Run the sequence `transform_root`, of `transform_module`, on `payload_root`."""
    payload = payload_root.operation
    if transform_root.operation.name != "transform.named_sequence":
        raise ValueError(
            "an op must implement TransformOpInterface to be used as transform root: give a named sequence"
        )
    name = ir.SymbolTable.get_symbol_name(transform_root.operation).value
    # The pass takes its steps and its payload from one module.
    holder = ir.Module.create(payload.location)
    steps = transform_module.operation.clone(ip=ir.InsertionPoint(holder.body))
    steps.attributes["transform.with_named_sequence"] = ir.UnitAttr.get(payload.context)
    mark = None
    if payload.attached:
        mark = ir.Operation.create("mlirs.mark", loc=payload.location, ip=ir.InsertionPoint(payload))
    holder.body.append(payload)
    payload.attributes["transform.target_tag"] = ir.StringAttr.get(_TAG, payload.context)
    try:
        options = f"entry-point={name} debug-payload-root-tag={_TAG}"
        PassManager.parse(f"builtin.module(transform-interpreter{{{options}}})").run(holder)
    except ir.MLIRError as error:
        raise ValueError(f"Failed to apply named transform sequence.\n{error}") from error
    finally:
        del payload.attributes["transform.target_tag"]
        if mark is None:
            payload.detach_from_parent()
        else:
            payload.move_before(mark)
            mark.erase()
