"""Print the type stubs of `modelc.elements`. MODELC_LIBRARY names the library whose schema they come from."""

import sys
import types
from collections.abc import Iterator
from pathlib import Path

# The package's own start would import NumPy, which the build does without.
sys.modules["modelc"] = types.ModuleType("modelc")
sys.modules["modelc"].__path__ = [str(Path(__file__).parent.parent / "modelc")]

from modelc._schema import (  # noqa: E402
    ALIASES,
    BODY_KINDS,
    CLASS_DEFAULTS,
    KINDS,
    SPEC_CHILDREN,
    SPEC_PARTS,
    TAGS,
    Attribute,
    Tag,
    ValueType,
    base_name,
    plural,
    python_name,
)

_START = """# Generated from MJCF's schema.
import os
from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._element import ClassDefaults, Element, Holder, WithInertial, World
from ._schema import Tag

class _Enum(Protocol):
    @property
    def name(self) -> str: ...

def _class_of(tag: Tag) -> type[Element]: ...
"""


def _read_type(attribute: Attribute) -> str:
    if not attribute.is_numeric:
        return "bool" if attribute.is_bool else "str"
    whole = attribute.type == ValueType.INTEGER
    if attribute.max_count == 1:
        name = "int" if whole else "float"
    else:
        name = "NDArray[np.int32]" if whole else "NDArray[np.float64]"
    # `| Any` admits None without making every use ask for it.
    return name + (" | Any" if attribute.optional and attribute.max_count else "")


def _written_type(attribute: Attribute) -> str:
    if attribute.is_numeric:
        return ("float | str" if attribute.max_count == 1 else "ArrayLike") + " | None"
    others = {
        ValueType.KEYWORD: " | bool | _Enum",
        ValueType.REFERENCE: " | Element",
        ValueType.FILE: " | os.PathLike[str]",
    }
    several = " | Sequence[str]" if attribute.max_count != 1 else ""
    return "str" + others.get(attribute.type, " | int" if attribute.name == b"memory" else "") + several + " | None"


def _getter(name: str, type_name: str, description: str = "") -> str:
    return f"    @property\n    def {name}(self) -> {type_name}:\n        {repr(description) if description else '...'}"


def _with_aliases(tag: Tag) -> dict[str, Attribute]:
    return tag.attributes | {alias: tag.attributes[name] for alias, name in ALIASES.items() if name in tag.attributes}


def _adder(tag: Tag, parent: Tag) -> str:
    keywords = "".join(f", {name}: {_written_type(each)} = ..." for name, each in _with_aliases(tag).items())
    # A shortcut is folded into the general form as it is added, and a layer into its material.
    result = "Any" if tag.kind == "actuator" or parent.kind == "class" or tag.name == "layer" else tag.class_name
    return (
        f"    def add_{tag.name}(self, default: Default | str | None = ...{', *' if keywords else ''}{keywords})"
        f" -> {result}:\n        {repr(tag.description)}"
    )


def _type_of_kind(kind: str) -> str:
    return kind.title() if kind in BODY_KINDS or len(KINDS[kind]) == 1 and kind != "plugin" else "Any"


def _class(tag: Tag) -> Iterator[str]:
    base = base_name(tag)
    yield f"\nclass {tag.class_name}({base}):\n    {repr(tag.description)}"
    attributes = _with_aliases(tag)
    if tag.kind == "class":
        attributes["name"] = attributes["classname"]
        yield from (_getter(kind, defaults.class_name) for kind, defaults in CLASS_DEFAULTS.items())
    for name, attribute in attributes.items():
        yield _getter(name, _read_type(attribute), attribute.description)
        yield f"    @{name}.setter\n    def {name}(self, value: {_written_type(attribute)}) -> None: ..."
    yield from (_getter(python_name(part.name), part.class_name) for part in tag.parts)
    if base in ("Holder", "WithInertial", "World"):
        yield from (_getter(plural(kind), f"list[{_type_of_kind(kind)}]") for kind in BODY_KINDS)
    yield from (_adder(child, tag) for child in tag.children.values())


def _spec_members() -> Iterator[str]:
    yield "\nclass SpecMembers:"
    for kind in KINDS:
        yield f"    def {kind}(self, name: str) -> {_type_of_kind(kind)}: ..."
        yield _getter(plural(kind), f"list[{_type_of_kind(kind)}]")
    yield from (_adder(tag, section) for section, tag in SPEC_CHILDREN.values())
    yield from (_getter(part.name, part.class_name, part.description) for part in SPEC_PARTS)


def stubs() -> str:
    return "\n".join([_START, *(line for tag in TAGS.values() for line in _class(tag)), *_spec_members(), ""])


if __name__ == "__main__":
    print(stubs(), end="")
