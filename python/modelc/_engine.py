"""The MuJoCo that is installed: its release, its plugins, and opening a binary in it."""

import contextlib
import ctypes
import functools
import importlib
import itertools
import mmap
import re
import sys
import tempfile
from collections.abc import Iterator
from typing import Any

from ._diagnostics import FallbackWarning, call, warn
from ._library import lib

_LARGEST_BUFFER = 2**31 - 1  # whose size is an int


class Engine:
    def __init__(self, version: str) -> None:
        self.mujoco: Any = sys.modules["mujoco"]
        self.version = version
        numbers = re.match(r"\d+\.\d+\.\d+", version)
        exact = lib.release_parse(numbers[0].encode()) if numbers else 0
        known = list(itertools.takewhile(bool, map(lib.release_at, itertools.count())))
        # The dialect in which specs are read and written for it.
        self.release: int = max((release for release in known if release <= exact), default=known[0])
        self.opens_binaries = self.release == exact and bool(lib.release_has_binary(exact))
        self._warned: set[str] = set()
        # A name is sought in a module's dependencies too, so this finds the library that the module uses.
        self._native = ctypes.CDLL(self.mujoco._structs.__file__)
        self.plugins, self.plugin_count = self._find_plugins()

    def _find_plugins(self) -> tuple[int, int]:
        """A binary names plugins by the order in which this process has loaded them."""
        at_slot = self._native.mjp_getPluginAtSlot
        at_slot.restype = ctypes.POINTER(ctypes.c_char_p)  # the name is its first member
        loaded = [at_slot(slot)[0] for slot in range(self._native.mjp_pluginCount())]
        known = set(itertools.takewhile(bool, (lib.plugins_name(None, slot) for slot in itertools.count())))
        names = (ctypes.c_char_p * len(loaded))(*(name if name in known else b"-" for name in loaded))
        plugins = lib.plugins_new(None)  # lasts as long as the process
        if not plugins:
            raise MemoryError
        call(lib.plugins_set_order, plugins, names, len(names))
        return plugins, len(loaded)

    def warn_of_fallback(self, reason: str) -> None:
        if reason not in self._warned:
            self._warned.add(reason)
            warn(FallbackWarning(f"{reason}, so MuJoCo's own compiler is used"))

    def _hook(self, name: str) -> ctypes.c_void_p | None:
        """One of MuJoCo's function pointers, if this build exports it."""
        return ctypes.c_void_p.in_dll(self._native, name) if hasattr(self._native, name) else None

    @contextlib.contextmanager
    def _huge_pages(self) -> Iterator[None]:
        """Faulting in ordinary pages is most of the time that MuJoCo takes to open a large binary.

        Its `free` can release these blocks, so they may outlive the hook, and other threads may get some too.
        """
        ours = ctypes.cast(lib.allocate_on_huge_pages, ctypes.c_void_p).value
        allocate, free = self._hook("mju_user_malloc"), self._hook("mju_user_free")
        if allocate is None or free is None or allocate.value or free.value:
            yield
            return
        try:
            allocate.value = ours
            yield
        finally:
            if allocate.value == ours:
                allocate.value = None

    def open_binary(self, binary: mmap.mmap, size: int) -> Any:
        """An `MjModel` from the first `size` bytes."""
        with self._huge_pages():
            return self._open_binary(binary, size)

    def _open_binary(self, binary: mmap.mmap, size: int) -> Any:
        """MuJoCo's Python functions copy a binary once or twice before they open it."""
        load = getattr(self._native, "mj_loadModelBuffer", None)
        if load and hasattr(self.mujoco.MjModel, "_from_model_ptr") and size <= _LARGEST_BUFFER:
            load.restype = ctypes.c_void_p
            address = load((ctypes.c_char * size).from_buffer(binary), ctypes.c_int64(size))
            if address:
                return self.mujoco.MjModel._from_model_ptr(address)
        # A view that a traceback kept alive would stop the caller from closing `binary`.
        with tempfile.NamedTemporaryFile(suffix=".mjb") as file, memoryview(binary)[:size] as contents:
            file.write(contents)
            file.flush()
            return self.mujoco.MjModel.from_binary_path(file.name)


_engine_of = functools.cache(Engine)


@functools.cache
def _try_import() -> None:
    try:
        importlib.import_module("mujoco")
    except ModuleNotFoundError as error:
        if error.name != "mujoco":
            raise


def installed() -> Engine | None:
    """None without MuJoCo. It is imported only now, since that takes longer than most calls."""
    _try_import()
    version = getattr(sys.modules.get("mujoco"), "__version__", None)
    return _engine_of(version) if version else None
