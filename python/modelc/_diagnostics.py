"""Errors and warnings: as data, as exceptions, and through `warnings`."""

import ctypes
import os
import sys
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

from . import _library
from ._library import Owned, decode, lib

_ERROR = 2


@dataclass(frozen=True)
class Place:
    """Where something is written. Lines and columns count from 1, and 0 means the file as a whole."""

    path: str | None
    line: int
    column: int
    end_line: int
    end_column: int


@dataclass(frozen=True)
class Note(Place):
    """A related place, such as an earlier definition."""

    message: str


@dataclass(frozen=True)
class Diagnostic(Place):
    """One error or warning. It prints as the command prints it."""

    severity: Literal["error", "warning"]
    code: str
    message: str
    hint: str | None
    notes: tuple[Note, ...]
    text: str

    def __str__(self) -> str:
        return self.text


class ModelError(ValueError):
    """A model or an edit was refused. `diagnostics` has every reason, and the warnings too."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class ModelWarning(UserWarning):
    """A model loads, but something in it deserves a look."""

    def __init__(self, diagnostic: Diagnostic | str) -> None:
        self.diagnostic = diagnostic if isinstance(diagnostic, Diagnostic) else None
        super().__init__(diagnostic)


class FallbackWarning(UserWarning):
    """MuJoCo's own compiler does the work, since modelc cannot."""


class DeadElementError(ReferenceError, ValueError):
    """An element was used after it was deleted, or after its spec was gone."""


def warn(warning: Warning) -> None:
    """Warn in the name of the first caller outside this package."""
    level, frame, package = 1, sys._getframe(), os.path.dirname(__file__) + os.sep
    while frame.f_back and frame.f_code.co_filename.startswith(package):
        level, frame = level + 1, frame.f_back
    warnings.warn(warning, stacklevel=level)


def _place(place: _library.Place, end: _library.Position) -> tuple[str | None, int, int, int, int]:
    return decode(place.path) or None, place.line, place.column, end.line, end.column


def _diagnostic(address: int) -> Diagnostic:
    diag = _library.Diag.from_address(address)
    notes, link = [], diag.notes
    while link:
        note = _library.Note.from_address(link)
        notes.append(Note(*_place(note.place, lib.note_end(link)), decode(note.message)))
        link = note.next
    text = ctypes.create_string_buffer(lib.diag_format(address, False, None, 0) + 1)
    lib.diag_format(address, False, text, len(text))
    return Diagnostic(
        *_place(diag.place, lib.diag_end(address)),
        severity="error" if diag.severity == _ERROR else "warning",
        code=decode(diag.code),
        message=decode(diag.message),
        hint=decode(diag.hint) or None,
        notes=tuple(notes),
        text=text.value.decode(errors="replace").rstrip("\n"),
    )


def new_list() -> Owned:
    return Owned(lib.diags_new(), lib.diags_free)


def read_list(diags: Owned) -> list[Diagnostic]:
    return [_diagnostic(lib.diags_get(diags, index)) for index in range(lib.diags_count(diags))]


def call(function: Callable[..., Any], *arguments: object, free: Callable[[int], None] | None = None) -> Any:
    """Call a function whose last argument is a list of diagnostics, and raise or warn.

    With `free`, the result is `Owned` before a warning that is an error can lose it.
    """
    diags = new_list()
    result = function(*arguments, diags)
    if not result:
        raise ModelError(read_list(diags))
    if free:
        result = Owned(result, free)
    for diagnostic in read_list(diags):
        warn(ModelWarning(diagnostic))
    return result
