"""A class for each element of MJCF, such as `Body`, `Geom` and `EqualityJoint`.

They are made from the library's schema when they are first needed. The build writes their type stubs.
"""

import functools
from collections.abc import Callable
from typing import Any

from . import _element
from ._element import Element, Holder
from ._schema import (
    ALIASES,
    BODY_KINDS,
    CLASS_DEFAULTS,
    KINDS,
    SPEC_CHILDREN,
    SPEC_PARTS,
    TAGS,
    Attribute,
    Tag,
    base_name,
    plural,
    python_name,
)


def _named(function: Callable[..., Any], name: str, description: str) -> Callable[..., Any]:
    function.__name__, function.__qualname__, function.__doc__ = name, name, description
    return function


def _attribute(attribute: Attribute) -> property:
    return property(
        lambda self: self._get(attribute), lambda self, value: self._set(attribute, value), doc=attribute.description
    )


def _adder(tag: Tag, parent: Callable[[Any], Any]) -> Callable[..., Any]:
    def add(self: Any, default: Any = None, **attributes: Any) -> Any:
        return parent(self).add(tag.name, default, **attributes)

    return _named(add, "add_" + tag.name, tag.description)


def _base_of(tag: Tag) -> type[Element]:
    base: type[Element] = getattr(_element, base_name(tag))
    return base


def _defaults(tag: Tag) -> property:
    return property(lambda self: _class_of(tag)(self.spec, self._address), doc=tag.description)


def _members(tag: Tag) -> dict[str, Any]:
    members: dict[str, Any] = {"add_" + name: _adder(child, lambda self: self) for name, child in tag.children.items()}
    for part in tag.parts:
        members[python_name(part.name)] = property(functools.partial(Element._child, tag=part.name))
    if issubclass(_base_of(tag), Holder):
        members |= {plural(kind): property(functools.partial(Holder._own, kind=kind)) for kind in BODY_KINDS}
    members |= {name: _attribute(attribute) for name, attribute in tag.attributes.items()}
    members |= {alias: members[name] for alias, name in ALIASES.items() if name in tag.attributes}
    if tag.kind == "class":
        members |= {kind: _defaults(defaults) for kind, defaults in CLASS_DEFAULTS.items()}
        members["name"] = members["classname"]
    members["_kind"] = next((kind for kind, defaults in CLASS_DEFAULTS.items() if defaults is tag), None)
    return members


@functools.cache
def _class_of(tag: Tag) -> type[Element]:
    basics = {"__slots__": (), "__doc__": tag.description, "__module__": __name__, "_tag": tag}
    return type(tag.class_name, (_base_of(tag),), basics | _members(tag))


def _finder(kind: str) -> Callable[..., Any]:
    return _named(lambda self, name: self.find(kind, name), kind, f"The {kind} with this name, or None.")


def _lister(kind: str) -> property:
    return property(lambda self: self.root.find_all(kind), doc=f"Every {kind}, in the order of their ids.")


def _section(tag: Tag) -> Callable[[Any], Any]:
    return lambda self: self.root._child(tag.name)


def _spec_members() -> dict[str, Any]:
    return {
        "__slots__": (),
        **{kind: _finder(kind) for kind in KINDS},
        **{plural(kind): _lister(kind) for kind in KINDS},
        **{"add_" + name: _adder(tag, _section(section)) for name, (section, tag) in SPEC_CHILDREN.items()},
        **{part.name: property(_section(part), doc=part.description) for part in SPEC_PARTS},
    }


# What a `Spec` has by the schema: `body(name)`, `bodies`, `add_mesh`, `option` and their like.
SpecMembers = type("SpecMembers", (), _spec_members())


def __getattr__(name: str) -> type[Element]:
    for tag in TAGS.values():
        if tag.class_name == name:
            return _class_of(tag)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(tag.class_name for tag in TAGS.values())
