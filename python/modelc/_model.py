"""A compiled model that needs no MuJoCo."""

import ctypes
import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np

from . import _library
from ._diagnostics import call
from ._library import Owned, decode, encode, lib
from ._options import Settings, StrPath, release_name
from ._schema import python_name

# By mdl_scalar.
DTYPES = dict(enumerate(map(np.dtype, ("f8", "f4", "i4", "i8", "u1", "?", "S1")), start=1))


def size_in_bytes(array: _library.Array) -> int:
    return int(array.rows * array.columns * DTYPES[array.type].itemsize)


def is_setting(name: str) -> bool:
    return "." in name or name.startswith("flg_")


class _Group:
    """Settings such as `model.opt` and `model.vis.map`."""

    def __init__(self, model: "Model", prefix: str) -> None:
        self._model, self._prefix = model, prefix

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._model._member(self._prefix + name.rstrip("_"))

    def __dir__(self) -> list[str]:
        inside = (name.removeprefix(self._prefix) for name in self._model._names() if name.startswith(self._prefix))
        return sorted({python_name(name.partition(".")[0]) for name in inside})


class Model:
    """The sizes, settings and arrays of `mujoco.MjModel`, under the same names. It cannot be changed."""

    __slots__ = ("_model", "_members")

    def __init__(self, model: Owned) -> None:
        self._model = model
        self._members: dict[str, Any] = {}

    @property
    def release(self) -> str:
        """The release of MuJoCo that it is for."""
        return release_name(lib.model_release(self._model))

    def name2id(self, kind: str, name: str) -> int:
        """The id of an element, such as `("body", "pelvis")`; -1 if there is none."""
        return int(lib.model_element_id(self._model, encode(kind), encode(name)))

    def id2name(self, kind: str, index: int) -> str | None:
        """Empty for an element without a name, and None if there is no such element."""
        name = lib.model_element_name(self._model, encode(kind), index)
        return None if name is None else decode(name)

    def to_bytes(self) -> bytes:
        """The contents of its MJB file."""
        buffer = ctypes.create_string_buffer(lib.model_save_mjb_memory(self._model, None, 0))
        lib.model_save_mjb_memory(self._model, buffer, len(buffer))
        return buffer.raw

    def to_file(self, path: StrPath) -> None:
        """Write its MJB file. A failure leaves an older file whole."""
        call(lib.model_save_mjb, self._model, encode(path), None)

    def sha256(self) -> str:
        """The hash of its MJB file."""
        text = ctypes.create_string_buffer(65)
        lib.model_hash(self._model, text)
        return text.value.decode()

    def _size_names(self) -> Iterator[str]:
        return map(decode, itertools.takewhile(bool, (lib.model_size_name(self._model, i) for i in itertools.count())))

    def _names(self) -> Iterator[str]:
        arrays = (lib.model_array_at(self._model, index).name for index in itertools.count())
        return map(decode, itertools.takewhile(bool, arrays))

    def _view(self, name: str, array: _library.Array) -> Any:
        memory: Any = (ctypes.c_char * size_in_bytes(array)).from_address(array.data)
        memory.owner = self._model
        if DTYPES[array.type].kind == "S":
            return memory.raw
        values = np.frombuffer(memoryview(memory).toreadonly(), DTYPES[array.type])
        if is_setting(name):
            return values if array.columns > 1 else values.item()
        # These have a column for each of something, even if there is just one.
        is_table = array.columns != 1 or name.endswith("_user") or (name.startswith("key_") and name != "key_time")
        return values.reshape(array.rows, array.columns) if is_table else values

    def _member(self, name: str) -> Any:
        if name not in self._members:
            array = lib.model_array(self._model, encode(name))
            if array.name:
                self._members[name] = self._view(name, array)
            elif name in self._size_names():
                self._members[name] = lib.model_size(self._model, encode(name))
            elif any(other.startswith(name + ".") for other in self._names()):
                return _Group(self, name + ".")
            else:
                raise AttributeError(f"a model for MuJoCo {self.release} has no {name!r}")
        return self._members[name]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._member(name)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._size_names(), *(name.partition(".")[0] for name in self._names())})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Model) and bool(lib.model_equal(self._model, other._model, None, 0))

    def __reduce__(self) -> tuple[Any, ...]:
        return from_binary, (self.to_bytes(), lib.model_release(self._model))

    def __repr__(self) -> str:
        name = decode(self.names.partition(b"\0")[0])
        return f"<modelc.Model {name!r} for MuJoCo {self.release}>"


def from_binary(binary: bytes, release: int) -> Model:
    return Model(call(lib.model_load_memory, binary, len(binary), b"", Settings(release), free=lib.model_free))
