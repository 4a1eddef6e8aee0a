"""The class and the function of an op."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .. import _native
from ..ir import Attribute, OpView
from ._convert import converter
from ._names import identifier, snake_case

if TYPE_CHECKING:
    import inspect

    from ._generated import Generated

Part = dict[str, Any]


def _infers_results(info: dict[str, Any]) -> bool:
    """Whether MLIR's builder leaves the result types out of its signature."""
    results = [part for part in info["parts"] if part["role"] == "result"]
    is_fixed = not any(part["is_variadic"] or part["is_optional"] for part in results)
    has_regions = any(part["role"] == "region" for part in info["parts"])
    if is_fixed and {"SameOperandsAndResultType", "FirstAttrDerivedResultType"} & set(info["traits"]):
        return True
    return not has_regions and (info["has_result_rules"] or "InferTypeOpInterface" in info["traits"])


def _is_optional(part: Part) -> bool:
    return bool(part["is_optional"]) and part["role"] in ("operand", "attribute")


def _is_keyword(part: Part) -> bool:
    """MLIR's builders take a native property by position, even one that has a default."""
    return _is_optional(part) and not part["is_native"]


def _parameter_name(part: Part, is_constructor: bool) -> str:
    name = part["name"] or ("result" if part["role"] == "result" else f"_gen_arg_{part['index']}")
    name = f"num_{name}" if part["role"] == "region" else name
    return identifier(name if is_constructor else snake_case(name))


class _Signature:
    """Stands for a builder in `inspect.signature`, which is slow to import."""

    def __get__(self, builder: Any, owner: Any) -> inspect.Signature | None:
        from inspect import Parameter, Signature

        # A helper with an `__init__` of its own has its own signature.
        if builder is None and owner.__init__ is _native.SpecView.__init__:
            builder = owner._builder
        if not isinstance(builder, _native.Builder):
            return None
        positional, keywords = builder._names
        parameters = [Parameter(name, Parameter.POSITIONAL_OR_KEYWORD) for name in positional]
        return Signature(parameters + [Parameter(name, Parameter.KEYWORD_ONLY, default=None) for name in keywords])


_native.Builder.__signature__ = _Signature()


def _builder(op: str, info: dict[str, Any], dialect: Generated, is_constructor: bool) -> Any:
    parts = [part for part in info["parts"] if part["role"] != "region" or part["is_variadic"]]
    parts.sort(key=_is_keyword)
    names: list[str] = []
    parameters = []
    for position, part in enumerate(parts):
        name = _parameter_name(part, is_constructor)
        names.append(f"{name}_{position}" if name in names else name)
        spellings = [names[-1], _parameter_name(part, not is_constructor)]
        convert = converter(op, part, dialect) if part["role"] == "attribute" else None
        parameters.append((part["role"], part["index"], spellings, _is_optional(part), convert))
    positional_end = sum(not _is_keyword(part) for part in parts)
    result_count = sum(part["role"] == "result" for part in parts)
    infers = result_count > 0 and _infers_results(info)
    builder: Any = _native.Builder(op, parameters, positional_end, infers)
    positional = names[result_count * infers : positional_end]
    builder._names = positional, names[positional_end:] + ["results"] * infers + ["loc", "ip"]
    builder.__doc__ = _documentation(op, info)
    builder.__module__ = dialect._module
    return builder


def _documentation(op: str, info: dict[str, Any]) -> str:
    named = [part for part in info["parts"] if part["name"]]
    parts = "\n".join(f"{part['name']}: {part['role']}, {part['summary']}".rstrip(", ") for part in named)
    return "\n\n".join(text for text in (f"`{op}`: {info['summary']}", info["description"].strip(), parts) if text)


def op_function(op: str, dialect: Generated) -> Any:
    function = _builder(op, _native.describe_op(op), dialect, False)
    function.__name__ = function.__qualname__ = identifier(op.partition(".")[2])
    return function


def _attribute_accessor(op: str, part: Part, dialect: Generated) -> property:
    name = part["name"]
    convert = converter(op, part, dialect)

    def get(view: OpView) -> Any:
        attributes = view.operation.attributes
        if part["storage"] == "UnitAttr":
            return name in attributes
        return attributes.get(name) if part["is_optional"] else attributes[name]

    def assign(view: OpView, value: Any = None) -> None:
        attributes = view.operation.attributes
        if value is None and not part["is_optional"]:
            raise ValueError("'None' not allowed as value for mandatory attributes")
        value = value if value is None or isinstance(value, Attribute) else convert(value, view.operation.context)
        if value is not None:
            attributes[name] = value
        elif name in attributes:
            del attributes[name]

    return property(get, assign, assign, part["summary"])


def _accessor(op: str, part: Part, dialect: Generated) -> property:
    role, index = part["role"], part["index"]
    if role == "attribute":
        return _attribute_accessor(op, part, dialect)
    if role in ("operand", "result"):
        is_result = role == "result"
        return property(lambda view: view._group(is_result, index), doc=part["summary"])
    key = slice(index, None) if part["is_variadic"] else index
    return property(lambda view: getattr(view.operation, f"{role}s")[key], doc=part["summary"])


def _segments(info: dict[str, Any], role: str) -> list[int] | None:
    if f"AttrSized{role.title()}Segments" not in info["traits"]:
        return None
    parts = [part for part in info["parts"] if part["role"] == role]
    return [-1 if part["is_variadic"] else 0 if part["is_optional"] else 1 for part in parts]


class _LazyBuilder:
    """Gives way to the builder when that is first wanted. A script that only reads IR wants none."""

    def __init__(self, op: str, info: dict[str, Any], dialect: Generated) -> None:
        self._arguments = op, info, dialect

    def __get__(self, view: Any, owner: type) -> Any:
        builder = _builder(*self._arguments, is_constructor=True)
        for base in owner.__mro__:
            if vars(base).get("_builder") is self:
                base._builder = builder  # type: ignore[attr-defined]
        return builder


def op_class(op: str, dialect: Generated) -> Any:
    info = _native.describe_op(op)
    regions = [part["is_variadic"] for part in info["parts"] if part["role"] == "region"]
    results = [part for part in info["parts"] if part["role"] == "result"]
    members: dict[str, Any] = {
        identifier(part["name"]): _accessor(op, part, dialect) for part in info["parts"] if part["name"]
    }
    # The base class has a quicker one.
    if (
        len(results) == 1
        and results[0]["name"] == "result"
        and not results[0]["is_variadic"]
        and not results[0]["is_optional"]
    ):
        del members["result"]
    members |= {
        "OPERATION_NAME": op,
        "_ODS_REGIONS": (regions.count(False), not any(regions)),
        "_ODS_OPERAND_SEGMENTS": _segments(info, "operand"),
        "_ODS_RESULT_SEGMENTS": _segments(info, "result"),
        "_builder": _LazyBuilder(op, info, dialect),
        "__signature__": _Signature(),
        "__doc__": _documentation(op, info),
        "__module__": dialect._module,
        "__name__": info["class_name"],
        "__qualname__": info["class_name"],
    }
    made = _native.view_class()
    for name, member in members.items():
        setattr(made, name, member)
    return made
