"""From a shared model to a `mujoco.MjModel`: a new one, or one that is written over."""

import contextlib
import ctypes
import itertools
import mmap
import operator
import weakref
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._engine import Engine
from ._library import Owned, decode, lib
from ._model import DTYPES, is_setting, size_in_bytes
from ._schema import python_name

_HUGE_PAGE_SIZE = 2 << 20


def _contents(shared: Owned, name: bytes) -> bytes:
    array = lib.shared_model_array(shared, name)
    return ctypes.string_at(array.data, size_in_bytes(array))


class _Targets:
    """Where one `MjModel` keeps each setting and array. It holds no reference to that model."""

    def __init__(self, model: Any, shared: Owned) -> None:
        self.are_complete = True
        # Python has its own copy of the names and other texts, which cannot be changed.
        self._texts: dict[bytes, bytes] = {}
        # A number has no address, so it is written here and then assigned.
        self._numbers: dict[str, list[tuple[str, np.ndarray[Any, Any]]]] = {}
        addresses = []
        self._last_color = 0  # its address
        for index in itertools.count():
            array = lib.shared_model_array_at(shared, index)
            if not array.name:
                break
            addresses.append(self._locate(model, array))
        self._addresses = (ctypes.c_void_p * len(addresses))(*addresses)

    def _locate(self, model: Any, array: Any) -> int | None:
        name = decode(array.name)
        path = ".".join(map(python_name, name.split(".")))
        try:
            member = operator.attrgetter(path)(model)
        except AttributeError:
            member = None
        if isinstance(member, np.ndarray) and member.nbytes == size_in_bytes(array) and member.flags.c_contiguous:
            self._last_color = member.ctypes.data if name.startswith("vis.rgba.") else 0
            return int(member.ctypes.data)
        if name.startswith("vis.rgba.") and self._last_color:
            # The bindings give some colours as empty arrays. The struct holds nothing else, so each follows the last.
            self._last_color += size_in_bytes(array)
            return self._last_color
        if isinstance(member, bytes):
            self._texts[array.name] = member
        elif member is not None and is_setting(name) and array.columns == 1:
            group, _, attribute = path.rpartition(".")
            number = np.zeros((), DTYPES[array.type])
            self._numbers.setdefault(group, []).append((attribute, number))
            return int(number.ctypes.data)
        elif size_in_bytes(array):
            self.are_complete = False
        return None

    def accept(self, shared: Owned) -> bool:
        return self.are_complete and all(_contents(shared, name) == text for name, text in self._texts.items())

    def write(self, model: Any, shared: Owned, previous: Owned | None) -> None:
        lib.shared_model_copy(shared, previous, self._addresses)
        for group, numbers in self._numbers.items():
            owner = operator.attrgetter(group)(model) if group else model
            for attribute, number in numbers:
                setattr(owner, attribute, number.item())


@dataclass
class _Record:
    shared: Owned | None  # what the model holds; None while that is not known
    targets: _Targets | None = None


_records: "weakref.WeakKeyDictionary[Any, _Record]" = weakref.WeakKeyDictionary()


def _has_sizes(model: Any, shared: Owned) -> bool:
    names = itertools.takewhile(bool, (lib.shared_model_size_name(shared, index) for index in itertools.count()))
    return all(getattr(model, decode(name), None) == lib.shared_model_size(shared, name) for name in names)


def _update(model: Any, shared: Owned) -> bool:
    record = _records.get(model) or _Record(None)
    if not (lib.shared_model_fits(shared, record.shared) if record.shared else _has_sizes(model, shared)):
        return False
    record.targets = record.targets or _Targets(model, shared)
    if not record.targets.accept(shared):
        return False
    previous, record.shared = record.shared, None  # an interrupt leaves it half written
    record.targets.write(model, shared, previous)
    record.shared = shared
    _records[model] = record
    return True


def _create(engine: Engine, shared: Owned) -> Any:
    size = lib.shared_model_save_mjb_memory(shared, None, 0)
    # Linux aligns a mapping to huge pages if its size is a multiple of theirs.
    room = size + -size % _HUGE_PAGE_SIZE if size > _HUGE_PAGE_SIZE // 4 else size
    with mmap.mmap(-1, room, flags=mmap.MAP_PRIVATE) as binary:
        with contextlib.suppress(AttributeError, OSError):  # on a system that has no huge pages
            binary.madvise(mmap.MADV_HUGEPAGE)
        lib.shared_model_save_mjb_memory(shared, ctypes.addressof(ctypes.c_char.from_buffer(binary)), size)
        model = engine.open_binary(binary, size)
    _records[model] = _Record(shared)
    return model


def has_its_plugins(engine: Engine, shared: Owned) -> bool:
    slots = np.frombuffer(_contents(shared, b"plugin"), np.int32)
    return not slots.size or bool(slots.max() < engine.plugin_count)


def deliver(engine: Engine, shared: Owned, into: Any) -> Any:
    """`into` with the contents of `shared` if it can take them, or else a new model."""
    model = into if into is not None and _update(into, shared) else _create(engine, shared)
    if hasattr(model, "flg_adhesion"):  # which some binaries lack
        model.flg_adhesion = bool(model.geom_adhesion.any() or model.pair_adhesion.any())
    return model
