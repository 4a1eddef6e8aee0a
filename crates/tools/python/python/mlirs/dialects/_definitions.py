"""The classes of a dialect's enums, types and attributes."""

from __future__ import annotations

import enum
from typing import TYPE_CHECKING, Any

from .. import _native
from ..ir import Attribute, Context, Type
from ._names import identifier, snake_case

if TYPE_CHECKING:
    from ._generated import Generated


def enum_class(info: dict[str, Any], dialect: Generated) -> Any:
    texts = {value: text for _, text, value in reversed(info["cases"])}

    def text_of(member: Any) -> str:
        return str(texts.get(member.value) or info["separator"].strip().join(map(text_of, member)))

    def from_text(cls: Any, text: str) -> Any:
        values = {text: value for symbol, written, value in info["cases"] for text in (symbol, written)}
        words = text.replace("|", ",").split(",") if info["is_flags"] else [text]
        if not all(word.strip() in values for word in words):
            raise ValueError(f"'{text}' is not a {info['name']}: expected one of {', '.join(texts.values())}")
        return cls(sum({values[word.strip()] for word in words}))

    base: Any = enum.IntFlag if info["is_flags"] else enum.IntEnum
    made = base(info["name"], {identifier(symbol): value for symbol, _, value in info["cases"]}, module=dialect._module)
    made.__doc__ = info["summary"]
    made.__str__ = text_of
    made.__format__ = lambda member, spec: format(text_of(member), spec)
    made._from_text = classmethod(from_text)
    return made


def enum_member(enumeration: Any, value: Any) -> Any:
    """The member that a member, a number or a keyword stands for."""
    return enumeration._from_text(value) if isinstance(value, str) else enumeration(value)


def definition_class(info: dict[str, Any], dialect: Generated) -> Any:
    kind: str = info["kind"]
    names = [identifier(snake_case(name)).replace("type_", "type", name == "type") for name, _ in info["parameters"]]
    classes = [class_name for _, class_name in info["parameters"]]

    def convert(value: Any, class_name: str, context: Context | None) -> Any:
        if value is None or isinstance(value, Attribute) or not class_name:
            return value
        if class_name in dialect._makers:
            return enum_member(getattr(dialect, class_name), value)
        from ._convert import candidates

        return next(candidates(value, class_name, dialect, context), value)

    def get(cls: Any, /, *values: Any, context: Context | None = None, **named: Any) -> Any:
        if values and isinstance(values[-1], Context):
            values, context = values[:-1], values[-1]
        given = dict(zip(names, values, strict=False))
        wrong = [name for name in named if snake_case(name) not in names or snake_case(name) in given]
        if wrong or len(values) > len(names):
            raise TypeError(f"{info['class_name']}.get takes the parameters ({', '.join(names)})")
        given |= {snake_case(name): value for name, value in named.items()}
        context = context or next(
            (value.context for value in given.values() if isinstance(value, Type | Attribute)), None
        )
        parameters = [convert(given.get(name), each, context) for name, each in zip(names, classes, strict=True)]
        return _native.dialect_instance(kind, parameters, context)

    def parameter(index: int) -> property:
        def read(item: Any) -> Any:
            value = (item._parts if kind[0] == "!" else item._content)[index]
            is_enum = classes[index] in dialect._makers and isinstance(value, int)
            return getattr(dialect, classes[index])(value) if is_enum else value

        return property(read)

    get.__doc__ = f"Make one of ({', '.join(names)}), in `context` or the current one."
    base: Any = Type if kind[0] == "!" else Attribute
    members: dict[str, Any] = {name: parameter(index) for index, name in enumerate(names) if name != "context"}
    members |= {"get": classmethod(get), "__doc__": info["summary"], "__module__": dialect._module}
    members["type_name" if kind[0] == "!" else "attr_name"] = kind[1:]
    return type(info["class_name"], (base,), members, kind=kind)
