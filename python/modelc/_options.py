"""What every call of the library is given: the release, the cache, and files in memory."""

import ctypes
import os
from collections.abc import Iterator, Mapping
from typing import TypeAlias

from . import _engine
from ._library import Options, Owned, decode, encode, lib

StrPath: TypeAlias = str | os.PathLike[str]

_URDF_LIKE_MUJOCO = 1
_cache_limit = 512 << 20
_cache = lib.cache_new(_cache_limit, None)  # lasts as long as the process
if not _cache:
    raise MemoryError
os.register_at_fork(after_in_child=lambda: lib.cache_after_fork(_cache))


def cache_size() -> int:
    """The bytes of finished meshes, textures and height fields that this process keeps."""
    return int(lib.cache_size(_cache))


def set_cache_limit(size: int) -> int:
    """Bound `cache_size()`, and return the bound before. The assets of models that are alive always stay."""
    global _cache_limit
    if size < 0:
        raise ValueError("the limit of the cache cannot be negative")
    before, _cache_limit = _cache_limit, size
    lib.cache_set_limit(_cache, min(size, 2**64 - 1))
    return before


class Assets(Mapping[str, bytes]):
    """Files in memory, which come before those on disk. They can be added and replaced."""

    # Environments pass the same files for every episode, and reading them is the only cost of passing them.
    _latest: "Assets | None" = None

    def __init__(self) -> None:
        self._contents: dict[str, bytes] = {}
        self._files = Owned(lib.memory_files_new(None), lib.memory_files_free)

    def __getitem__(self, name: str) -> bytes:
        return self._contents[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._contents)

    def __len__(self) -> int:
        return len(self._contents)

    def _add(self, name: str, contents: bytes | str) -> None:
        data = contents.encode() if isinstance(contents, str) else contents
        data = data if type(data) is bytes else bytes(memoryview(data))
        if not lib.memory_files_add(self._files, encode(name), data, len(data)):
            raise MemoryError
        self._contents[name] = data

    def _merge(self, other: "Assets") -> None:
        self._contents.update(other._contents)
        if not lib.memory_files_add_all(self._files, other._files):
            raise MemoryError

    def _update(self, files: Mapping[str, bytes | str]) -> None:
        known = files if isinstance(files, Assets) else Assets._latest
        if known is None or known._contents != files:
            known = Assets()
            for name, contents in files.items():
                known._add(name, contents)
            Assets._latest = known
        self._merge(known)


def choose_release(name: str | None, *, binary: bool = False) -> int:
    """The release of that name; by default the installed MuJoCo's, if need be only if it has a `binary`."""
    if name is not None:
        release = lib.release_parse(encode(name))
        if not lib.release_name(release):
            raise ValueError(f"modelc does not know MuJoCo {name!r}; `modelc releases` lists those that it does")
        return int(release)
    engine = _engine.installed()
    usable = engine and (not binary or lib.release_has_binary(engine.release))
    return engine.release if engine and usable else int(lib.release_default())


def release_name(release: int) -> str:
    return decode(lib.release_name(release))


class Settings:
    """An `mdl_options`, with all that it points to."""

    def __init__(
        self,
        release: int,
        assets: Mapping[str, bytes | str] | None = None,
        *,
        like_mujoco: bool = False,
        qhull: bool = False,
        inputs: Owned | None = None,
    ) -> None:
        self.release, self.like_mujoco, self.qhull = release, like_mujoco, qhull
        self.assets = Assets()
        if assets:
            self.assets._update(assets)
        self.inputs = inputs or Owned(lib.inputs_new(), lib.inputs_free)  # what was read, and may not be written over
        engine = _engine.installed()
        self._as_parameter_ = ctypes.pointer(
            Options(
                size=ctypes.sizeof(Options),
                plugins=engine.plugins if engine and engine.release == release else None,
                urdf_flags=_URDF_LIKE_MUJOCO if like_mujoco else 0,
                package_path=os.environb.get(b"ROS_PACKAGE_PATH"),
                prefix_path=os.environb.get(b"AMENT_PREFIX_PATH"),
                release=release,
                inputs=self.inputs._as_parameter_,
                cache=_cache,
                memory_files=self.assets._files._as_parameter_,
                qhull=bool(qhull),
            )
        )
