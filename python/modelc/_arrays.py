"""Arrays that pass their changes on to the attribute that they were read from."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass
class _Link:
    values: NDArray[Any]  # the memory of the array and all its views
    read: Callable[[], NDArray[Any]]
    write: Callable[[NDArray[Any]], None]


class LinkedArray(np.ndarray[Any, Any]):
    """NumPy sees it as read-only, so a change either goes through the methods here or raises."""

    _link: _Link | None

    def __array_finalize__(self, origin: Any) -> None:
        # A view is read-only like its origin, and a copy is the caller's own.
        link = getattr(origin, "_link", None)
        self._link = link if link and np.may_share_memory(self.view(np.ndarray), link.values) else None

    def _change(self, change: Callable[[NDArray[Any]], object]) -> None:
        link = self._link
        if link is None:
            change(self.view(np.ndarray))
            return
        # The attribute may have been set since, and its other values must stay.
        current = link.read()
        if current.shape != link.values.shape:
            raise ValueError("the attribute has had another length since this array was read; read it again")
        link.values[...] = current
        offset = self.ctypes.data - link.values.ctypes.data
        try:
            change(np.ndarray(self.shape, self.dtype, link.values.data, offset, self.strides))
            link.write(link.values)
        except BaseException:
            link.values[...] = current
            raise

    def __setitem__(self, key: Any, value: Any) -> None:
        value = _plain(value).copy() if isinstance(value, LinkedArray) else value
        self._change(lambda array: array.__setitem__(key, value))

    def fill(self, value: Any) -> None:
        self[...] = value

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        function = getattr(ufunc, method)
        outputs = options.pop("out", ())
        if method == "at" and isinstance(inputs[0], LinkedArray):
            return inputs[0]._change(lambda array: function(array, *map(_plain, inputs[1:])))
        if len(outputs) == 1 and isinstance(outputs[0], LinkedArray):
            outputs[0]._change(lambda array: function(*map(_plain, inputs), out=array, **options))
            return outputs[0]
        if outputs:
            options["out"] = tuple(map(_plain, outputs))
        return function(*map(_plain, inputs), **options)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return np.array(self).__reduce_ex__(protocol)

    def __repr__(self) -> str:
        return repr(self.view(np.ndarray))


def _plain(value: Any) -> Any:
    return value.view(np.ndarray) if isinstance(value, LinkedArray) else value


def linked(
    values: NDArray[Any], read: Callable[[], NDArray[Any]], write: Callable[[NDArray[Any]], None]
) -> LinkedArray:
    # Over a read-only buffer, the flag `writeable` cannot be turned on again.
    array = np.frombuffer(values.data.toreadonly(), values.dtype).view(LinkedArray)
    array._link = _Link(values, read, write)
    return array
