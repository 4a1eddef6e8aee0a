"""The names that MLIR's bindings give to ops and to their parts."""

import keyword
import re

# What an op view or a builder already has.
_TAKEN = {
    *"attributes callable context create get_asm ip issubclass loc operands operation print regions results".split(),
    *"self type verify DIALECT_NAMESPACE OPERATION_NAME".split(),
}


def identifier(name: str) -> str:
    name = re.sub(r"\W", "_", name)
    if name[:1].isdigit():
        return f"_{name}"
    return f"{name}_" if name in _TAKEN or keyword.iskeyword(name) else name


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()
