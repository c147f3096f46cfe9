"""MJCF's grammar, as the library describes it, for all releases together.

The build writes type stubs from this module, so it needs no NumPy.
"""

import enum
import functools
import itertools
import keyword
from dataclasses import dataclass, field

from ._library import Owned, decode, lib

_ANY_RELEASE = 0

# Names that MjSpec has for MJCF's attributes.
ALIASES = {"meshname": "mesh", "hfieldname": "hfield"}


def python_name(name: str) -> str:
    """A name that Python reserves gets an underscore, as MuJoCo's `global_` does."""
    return "classname" if name == "class" else name + "_" * keyword.iskeyword(name)


class ValueType(enum.IntEnum):
    REAL = 1
    INTEGER = 2
    KEYWORD = 3
    TEXT = 4
    REFERENCE = 5
    FILE = 6


@dataclass(frozen=True)
class Attribute:
    name: bytes
    description: str
    type: ValueType
    max_count: int  # 0 for no limit
    readable: bool
    optional: bool  # a number that can be unset
    keywords: tuple[str, ...]

    @property
    def is_numeric(self) -> bool:
        return self.type <= ValueType.INTEGER

    @property
    def is_bool(self) -> bool:
        return self.keywords == ("false", "true")


@dataclass(eq=False)
class Tag:
    """An element at one place in the grammar: <joint> in a body and in <equality> are two tags."""

    address: int
    name: str
    description: str
    kind: str
    class_name: str
    children: dict[str, "Tag"] = field(default_factory=dict)
    parts: list["Tag"] = field(default_factory=list)  # the children that always exist

    @functools.cached_property
    def attributes(self) -> dict[str, Attribute]:
        """By their names in Python."""
        found: dict[str, Attribute] = {}
        for index in itertools.count():
            info = lib.schema_attribute_in(self.address, index, _ANY_RELEASE)
            if not info.name:
                break
            words = (lib.schema_keyword_in(self.address, index, word, _ANY_RELEASE) for word in itertools.count())
            keywords = tuple(map(decode, itertools.takewhile(bool, words)))
            optional = not info.required and not lib.schema_default_in(self.address, index, _ANY_RELEASE, None, 0)
            attribute = Attribute(
                info.name,
                decode(info.description),
                ValueType(info.type),
                info.max_count,
                info.readable,
                optional,
                keywords,
            )
            found.setdefault(python_name(decode(info.name)), attribute)
        return found


TAGS: dict[int, Tag] = {}


def _enter(address: int, parent: str) -> Tag:
    """The first tag of a name has it for its class, and later ones put their parent's before it."""
    info = lib.schema_describe(address)
    name = decode(info.name)
    class_name = name.title().replace("_", "")
    if class_name == "Element" or any(tag.class_name == class_name for tag in TAGS.values()):
        class_name = parent + class_name
    TAGS[address] = Tag(address, name, decode(info.description), decode(info.kind), class_name)
    return TAGS[address]


def _enter_children(parent: Tag) -> list[Tag]:
    """Returns those that are new."""
    new = []
    for index in itertools.count():
        address = lib.schema_child_in(parent.address, index, _ANY_RELEASE)
        if not address:
            break
        if address not in TAGS:
            new.append(_enter(address, parent.class_name))
        parent.children.setdefault(TAGS[address].name, TAGS[address])
    return new


def _find_parts(element: int) -> None:
    child = lib.element_first_child(element)
    while child:
        TAGS[lib.element_tag(element)].parts.append(TAGS[lib.element_tag(child)])
        _find_parts(child)
        child = lib.element_next_sibling(child)


def _read_grammar() -> Tag:
    root = _enter(lib.schema_root(), "")
    # The bodies' tags get the plain names, and those inside classes come last.
    for section in sorted(_enter_children(root), key=lambda tag: (tag.name != "worldbody", tag.name == "default")):
        waiting = [section]
        for tag in waiting:
            waiting += _enter_children(tag)
    empty = Owned(lib.spec_new(b"/", None, None), lib.spec_free)
    _find_parts(lib.spec_root(empty))
    return root


ROOT = _read_grammar()


def plural(kind: str) -> str:
    """As MjSpec names its lists."""
    if kind.endswith("y") and not kind.endswith("ey"):
        return kind[:-1] + "ies"
    return kind + ("es" if kind.endswith(("sh", "x")) else "s")


# The kinds that are listed and looked up by name. Classes have functions of their own.
KINDS = {
    kind: [tag for tag in TAGS.values() if tag.kind == kind]
    for kind in dict.fromkeys(tag.kind for tag in TAGS.values())
    if kind not in ("", "class", "model")
}
# Those that a body can hold.
BODY_KINDS = [kind for kind in KINDS if any(tag.kind == kind for tag in KINDS["body"][-1].children.values())]
# What a spec adds with `add_NAME`: the children of the sections in which the tag alone says what a thing is.
SPEC_CHILDREN = {
    tag.name: (section, tag)
    for section in map(ROOT.children.__getitem__, ("asset", "deformable", "contact", "custom", "keyframe"))
    for tag in section.children.values()
}
# The tag that has a class's defaults for each kind.
CLASS_DEFAULTS = {
    kind: ROOT.children["default"].children[name]
    for kind, name in ((kind, "general" if kind == "actuator" else kind) for kind in KINDS)
    if name in ROOT.children["default"].children
}
# The sections that a spec has as attributes.
SPEC_PARTS = [part for part in ROOT.parts if part.name not in KINDS and (part.attributes or part.parts or part.kind)]


def base_name(tag: Tag) -> str:
    """The class in `_element` from which the tag's own derives."""
    if tag in CLASS_DEFAULTS.values():
        return "ClassDefaults"
    return {"body": "WithInertial", "worldbody": "World", "frame": "Holder"}.get(tag.name, "Element")
