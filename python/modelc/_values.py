"""Python's values as the text of an attribute."""

import difflib
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._library import decode
from ._schema import Attribute, Tag, ValueType


def no_such_attribute(tag: Tag, name: str, known: Iterable[str]) -> str:
    nearest = difflib.get_close_matches(name, list(known), n=1)
    return f"<{tag.name}> has no attribute {name!r}" + (f"; did you mean {nearest[0]!r}?" if nearest else "")


def numbers(attribute: Attribute, value: Any) -> NDArray[np.float64]:
    array = np.asarray(value)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{decode(attribute.name)!r} takes numbers, not {value!r}")
    return array.astype(np.float64, copy=False).ravel()


def _keyword(attribute: Attribute, value: Any) -> str:
    """Besides its word, a keyword can be a bool, or a member of MuJoCo's enums such as `mjGEOM_BOX`."""
    name = getattr(value, "name", None)
    if isinstance(name, str):
        wanted = {name.partition("_")[2].replace("_", "").lower()}
    elif isinstance(value, int | np.integer | np.bool_) and value in (0, 1):
        wanted = {"true", "enable"} if value else {"false", "disable"}
    else:
        wanted = set()
    for keyword in attribute.keywords:
        if keyword.replace("_", "").lower() in wanted:
            return keyword
    raise TypeError(f"{decode(attribute.name)!r} takes one of {', '.join(attribute.keywords)}, not {value!r}")


def text(attribute: Attribute, value: Any) -> str:
    """A string is taken as it would stand in a file, whatever the attribute."""
    if isinstance(value, str):
        return value
    if attribute.is_numeric:
        values = numbers(attribute, value).tolist()
        whole = attribute.type == ValueType.INTEGER
        return " ".join(repr(int(number) if whole and number.is_integer() else number) for number in values)
    if isinstance(value, list | tuple) and attribute.max_count != 1:
        return " ".join(text(attribute, item) for item in value)
    if attribute.type == ValueType.KEYWORD:
        return _keyword(attribute, value)
    if attribute.type == ValueType.FILE and hasattr(value, "__fspath__"):
        return str(value.__fspath__())
    if attribute.type == ValueType.REFERENCE and hasattr(value, "tag") and getattr(value, "name", None):
        return str(value.name)
    if attribute.name == b"memory" and isinstance(value, int):
        return str(value)
    raise TypeError(f"{decode(attribute.name)!r} takes a string, not {value!r}")
