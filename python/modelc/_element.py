"""What all elements can do. `elements` makes a class for each tag from these."""

import ctypes
import weakref
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from . import _values
from ._arrays import linked
from ._diagnostics import DeadElementError, call
from ._library import decode, encode, lib, take_bytes
from ._schema import ALIASES, Attribute, Tag, ValueType

if TYPE_CHECKING:
    from ._spec import Spec

_USUAL_COUNT = 16


class Element:
    """One element of a spec. It does not keep its spec alive."""

    __slots__ = ("_owner", "_address")
    _tag: ClassVar[Tag]

    def __init__(self, spec: "Spec", address: int) -> None:
        self._owner, self._address = weakref.ref(spec), address

    @property
    def spec(self) -> "Spec":
        """The spec that it belongs to."""
        spec = self._owner()
        if spec is None:
            raise DeadElementError(f"this <{self.tag}> has outlived its spec; keep the spec in a variable")
        return spec

    def _check(self, spec: "Spec") -> int:
        """Its address, if it is still in `spec`, which is locked."""
        if self.spec is not spec:
            raise ValueError(f"this <{self.tag}> belongs to another spec")
        if not lib.spec_contains(spec._spec, self._address):
            raise DeadElementError(
                f"this <{self.tag}> was deleted"
                + (", or dissolved when an attached model was expanded" if self.tag in ("frame", "replicate") else "")
            )
        return self._address

    def _place(self, spec: "Spec") -> int:
        """The address of the element that has its attributes."""
        return self._check(spec)

    @property
    def tag(self) -> str:
        """Its name in XML, such as "geom"."""
        return self._tag.name

    @property
    def parent(self) -> Any:
        """The element that holds it; None for the root."""
        spec = self.spec
        with spec._lock:
            return spec._wrap(lib.element_parent(self._check(spec)))

    @property
    def children(self) -> list[Any]:
        """The elements that it holds directly."""
        spec = self.spec
        with spec._lock:
            found, child = [], lib.element_first_child(self._check(spec))
            while child:
                found.append(spec._wrap(child))
                child = lib.element_next_sibling(child)
            return found

    def _child(self, tag: str) -> Any:
        return next((child for child in self.children if child.tag == tag), None)

    def find_all(self, kind: str) -> list[Any]:
        """Every element of a kind, such as "geom", at any depth inside it."""
        spec = self.spec
        with spec._lock:
            spec._expand()
            return spec._list(self._check(spec), kind)

    def add(self, tag: str, default: "Element | str | None" = None, /, **attributes: Any) -> Any:
        """Add a child, as `add_TAG` does. `default` is its class."""
        child = self._tag.children.get(tag)
        if child is None:
            raise ValueError(f"<{self.tag}> cannot hold <{tag}>, only {', '.join(self._tag.children) or 'nothing'}")
        default = attributes.pop("default", default)
        if default is not None:
            attributes["classname" if "classname" in child.attributes else "childclass"] = default
        texts: list[bytes | None] = []
        for name, value in attributes.items():
            attribute = child.attributes.get(name) or child.attributes.get(ALIASES.get(name, ""))
            if attribute is None:
                raise TypeError(_values.no_such_attribute(child, name, child.attributes))
            if value is not None:
                texts += attribute.name, encode(_values.text(attribute, value))
        pairs = (ctypes.c_char_p * (len(texts) + 1))(*texts)
        spec = self.spec
        with spec._lock:
            added = spec._wrap(call(lib.spec_add, spec._spec, self._check(spec), encode(tag), pairs))
        if isinstance(added, ClassDefaults):
            added._address = self._address
        return added

    def _prepare(self, spec: "Spec") -> int:
        # A keyframe's values count the joints of attached models too.
        if self.tag == "key":
            spec._expand()
        return self._place(spec)

    def _numbers(self, attribute: Attribute) -> NDArray[Any]:
        spec = self.spec
        with spec._lock:
            address = self._prepare(spec)
            values: NDArray[Any] = np.empty(attribute.max_count or _USUAL_COUNT)
            count = lib.element_numbers(address, attribute.name, values.ctypes.data, len(values))
            if count > len(values):
                values = np.empty(count)
                lib.element_numbers(address, attribute.name, values.ctypes.data, count)
            values = values[:count] if count >= 0 else np.array(self._text(attribute).split(), float)
        return values.astype(np.int32) if attribute.type == ValueType.INTEGER else values

    def _text(self, attribute: Attribute) -> str:
        spec = self.spec
        with spec._lock:
            return decode(take_bytes(call(lib.spec_get, spec._spec, self._place(spec), attribute.name)))

    def _get(self, attribute: Attribute) -> Any:
        if not attribute.readable:
            raise AttributeError(f"{decode(attribute.name)!r} is a shortcut that sets other attributes; read those")
        if not attribute.is_numeric:
            text = self._text(attribute)
            return text == "true" if attribute.is_bool else text
        values = self._numbers(attribute)
        if attribute.max_count and not len(values):
            return None
        if attribute.max_count == 1:
            return values.item()
        return linked(values, lambda: self._numbers(attribute), lambda changed: self._set(attribute, changed))

    def _set(self, attribute: Attribute, value: Any) -> None:
        spec = self.spec
        with spec._lock:
            place = spec._spec, self._prepare(spec), attribute.name
            if value is None:
                call(lib.spec_set, *place, None)
            elif attribute.type == ValueType.REAL and not isinstance(value, str):
                numbers = _values.numbers(attribute, value)
                call(lib.spec_set_numbers, *place, numbers.tobytes(), len(numbers))
            else:
                call(lib.spec_set, *place, encode(_values.text(attribute, value)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Element):
            return NotImplemented
        return self._address == other._address and self._owner is other._owner and type(self) is type(other)

    def __hash__(self) -> int:
        return hash(self._address)

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("an element cannot be copied or pickled alone; its spec can")

    def __repr__(self) -> str:
        try:
            spec = self.spec
            with spec._lock:
                name = decode(lib.element_name(self._check(spec)))
        except DeadElementError:
            return f"<dead {self.tag}>"
        return f"<{self.tag} {name!r}>" if name else f"<{self.tag}>"


class ClassDefaults(Element):
    """The defaults of a class for one kind. The library replaces them at times, so the address is the class's."""

    __slots__ = ()
    _kind: ClassVar[str]

    def _place(self, spec: "Spec") -> int:
        return int(call(lib.spec_defaults, spec._spec, self._check(spec), encode(self._kind)))

    @property
    def parent(self) -> Any:
        return self.spec._wrap(self._address)

    @property
    def children(self) -> list[Any]:
        return []


class Holder(Element):
    """The world, a body or a frame."""

    __slots__ = ()

    def _own(self, kind: str) -> list[Any]:
        spec = self.spec
        with spec._lock:
            spec._expand()
            found, waiting = [], self.children[::-1]
            while waiting:
                child = waiting.pop()
                if child._tag.kind == kind:
                    found.append(child)
                if child.tag == "frame":
                    waiting += child.children[::-1]
            return found


def _inertial_property(name: str, description: str) -> Any:
    def get(self: "WithInertial") -> Any:
        return getattr(self.inertial, name) if self.inertial else None

    def put(self: "WithInertial", value: Any) -> None:
        if not self.inertial:
            raise AttributeError("this body gets its inertia from its geoms; change those, or call add_inertial()")
        setattr(self.inertial, name, value)

    return property(get, put, doc=description + " None if the body has no <inertial>.")


class WithInertial(Holder):
    """MjSpec has the values of <inertial> on the body itself."""

    __slots__ = ()

    @property
    def inertial(self) -> Any:
        """Its <inertial>, or None."""
        return self._child("inertial")

    mass = _inertial_property("mass", "Its mass.")
    ipos = _inertial_property("pos", "Its centre of mass.")
    iquat = _inertial_property("quat", "The orientation of its principal axes.")
    inertia = _inertial_property("diaginertia", "Its principal moments.")


def _constant(*values: float) -> NDArray[np.float64]:
    return np.frombuffer(np.array(values, float).tobytes())


class World(WithInertial):
    """<worldbody> has no attributes, but it is the first of a spec's bodies, and answers as they do."""

    __slots__ = ()
    name: ClassVar = "world"
    mocap: ClassVar = False
    pos: ClassVar = _constant(0, 0, 0)
    quat: ClassVar = _constant(1, 0, 0, 0)
