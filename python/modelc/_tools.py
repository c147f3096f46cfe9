"""Loading in one step, and the commands of `modelc` as functions."""

import ctypes
import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np

from . import _engine
from ._diagnostics import Diagnostic, ModelError, call, new_list, read_list
from ._library import Owned, TidyOptions, decode, encode, lib, read_bytes, take_bytes
from ._model import Model, from_binary
from ._options import Settings, StrPath, choose_release
from ._spec import STRING_NAME, Files, Spec, fall_back

# A path, the text of a model, or the contents of a file.
Source: TypeAlias = StrPath | bytes

_REFERENCE_POSE = -1
_GROUP_COUNT = 6


def _compile(path: StrPath, xml: str | bytes | None, assets: Files | None, into: Any, qhull: bool) -> Any:
    engine = _engine.installed()
    settings = Settings(choose_release(None), assets, like_mujoco=True, qhull=qhull)
    contents = xml.encode() if isinstance(xml, str) else xml
    if engine is None:
        return Spec._load(path, contents, settings).compile()

    def compile_in_mujoco() -> Any:
        loader = engine.mujoco.MjModel
        files = dict(settings.assets)
        return loader.from_xml_path(os.fspath(path), files) if xml is None else loader.from_xml_string(xml, files)

    if not engine.opens_binaries:
        engine.warn_of_fallback(f"modelc cannot compile for MuJoCo {engine.version}")
        return compile_in_mujoco()
    try:
        return Spec._load(path, contents, settings)._compile_for(engine, into, compile_in_mujoco)
    except ModelError as error:
        return fall_back(engine, error, compile_in_mujoco)


def from_xml_path(filename: StrPath, assets: Files | None = None, *, into: Any = None, qhull: bool = False) -> Any:
    """As `mujoco.MjModel.from_xml_path`; without MuJoCo, a `modelc.Model`. `into` and `qhull` are as in `Spec`."""
    return _compile(filename, None, assets, into, qhull)


def from_xml_string(xml: str | bytes, assets: Files | None = None, *, into: Any = None, qhull: bool = False) -> Any:
    """As `mujoco.MjModel.from_xml_string`; without MuJoCo, a `modelc.Model`. `into` and `qhull` are as in `Spec`."""
    return _compile(STRING_NAME, xml, assets, into, qhull)


def _split(source: Source) -> tuple[StrPath, bytes | None]:
    """The path, and the contents if they are not to be read from there."""
    if isinstance(source, str) and re.match(r"[\s\ufeff]*<", source):
        return STRING_NAME, source.encode()
    return (STRING_NAME, source) if isinstance(source, bytes) else (source, None)


def _either(source: Source, from_path: Callable[..., Any], from_memory: Callable[..., Any]) -> tuple[Any, ...]:
    """The function for this source, and its first arguments."""
    path, contents = _split(source)
    return (from_path, encode(path)) if contents is None else (from_memory, contents, len(contents), encode(path))


def _spec(source: Source | Spec, assets: Files | None, release: str | None) -> Spec:
    if isinstance(source, Spec):
        _refuse_settings(assets, release)
        return source
    return Spec._load(*_split(source), Settings(choose_release(release), assets))


def _refuse_settings(assets: Files | None, release: str | None) -> None:
    if assets is not None or release is not None:
        raise TypeError("a spec or a model has its own assets and release")


def _model(source: Any, assets: Files | None, release: str | None) -> tuple[Model, Settings | None]:
    """With the settings that know which files were read."""
    if isinstance(source, str | bytes | os.PathLike):
        # A binary says itself which release it is for.
        settings = Settings(choose_release(release, binary=True), assets)
        loading = _either(source, lib.model_load, lib.model_load_memory)
        return Model(call(*loading, settings, free=lib.model_free)), settings
    _refuse_settings(assets, release)
    if isinstance(source, Spec | Model):
        return (source._compile_alone(), source._settings) if isinstance(source, Spec) else (source, None)
    engine = _engine.installed()
    if engine is None or not isinstance(source, engine.mujoco.MjModel):
        raise TypeError(f"a model cannot be made from {type(source).__name__}")
    binary = np.empty(engine.mujoco.mj_sizeModel(source), np.uint8)
    engine.mujoco.mj_saveModel(source, None, binary)
    return from_binary(binary.tobytes(), engine.release), None


def load(source: Source | Spec | Any, assets: Files | None = None, *, release: str | None = None) -> Model:
    """The arrays of an MJCF, URDF, MJZ or MJB file, a spec or an `MjModel`, for any release and without MuJoCo."""
    return _model(source, assets, release)[0]


def check(
    source: Source | Spec, assets: Files | None = None, *, release: str | None = None, ignore: Iterable[str] = ()
) -> list[Diagnostic]:
    """Every error, and warnings of what loads but is probably wrong. `ignore` has codes of warnings."""
    diags = new_list()
    for code in [ignore] if isinstance(ignore, str) else ignore:
        if not lib.diags_ignore(diags, encode(code)):
            raise ValueError(f"no warning has the code {code!r}")
    if isinstance(source, Spec):
        _refuse_settings(assets, release)
        try:
            xml = source.to_xml().encode(errors="surrogateescape")
        except ModelError as error:
            return list(error.diagnostics)
        label = os.path.join(os.path.dirname(source._path), "<saved>")
        with source._lock:
            lib.check_memory(xml, len(xml), encode(label), source._settings, diags)
    else:
        function, *arguments = _either(source, lib.check, lib.check_memory)
        function(*arguments, Settings(choose_release(release), assets), diags)
    return read_list(diags)


@dataclass(frozen=True)
class Change:
    """One difference between two models. It prints as the command prints it."""

    type: Literal["value", "added", "removed", "renumbered"]
    derived: bool  # it follows from other changes
    kind: str
    name: str
    old_id: int  # -1 for an added element or a section
    new_id: int
    count: int  # of elements that were renumbered alike
    attribute: str | None
    old_value: str | None
    new_value: str | None
    text: str

    def __str__(self) -> str:
        return self.text


def _change(change: Any) -> Change:
    types: Any = ("value", "added", "removed", "renumbered")
    values = (None if text is None else decode(text) for text in (change.attribute, change.old_value, change.new_value))
    attribute, old_value, new_value = values
    names = decode(change.kind), decode(change.name)
    ids = change.old_id, change.new_id, change.count
    return Change(
        types[change.type - 1], change.derived, *names, *ids, attribute, old_value, new_value, decode(change.text)
    )


def diff(old: Any, new: Any, *, tolerance: float = 1e-9, release: str | None = None) -> list[Change]:
    """What differs physically between two things that `load` takes; the derived changes come last."""
    models = [
        load(each, release=release if isinstance(each, str | bytes | os.PathLike) else None) for each in (old, new)
    ]
    changes = call(lib.model_diff, models[0]._model, models[1]._model, tolerance, None, free=lib.diff_free)
    return [_change(lib.diff_get(changes, index).contents) for index in range(lib.diff_count(changes))]


def save(
    source: Source | Spec, path: StrPath | None = None, *, assets: Files | None = None, release: str | None = None
) -> str:
    """Canonical XML, which is also written to `path` if there is one."""
    spec = _spec(source, assets, release)
    if path is None:
        return spec.to_xml()
    spec.to_file(path)
    return spec.to_xml(folder=os.path.dirname(path) or ".")


def format(source: Source, *, width: int = 120) -> str:
    """A source file laid out afresh, with its comments and spellings. No file is changed."""
    if width < 1:
        raise ValueError("the width must be positive")
    path, contents = _split(source)
    if contents is None:
        contents = take_bytes(call(lib.bytes_load, encode(path), None))
    return decode(take_bytes(call(lib.format, contents, len(contents), encode(path), width, None)))


def bundle(source: Source | Spec, path: StrPath, *, assets: Files | None = None, release: str | None = None) -> None:
    """Write a model with just its assets: as an archive if `path` ends in .mjz, and else into a new or empty folder."""
    spec = _spec(source, assets, release)
    with spec._lock:
        if os.fspath(path).lower().endswith((".mjz", ".zip")):
            archive = call(lib.spec_bundle_archive, spec._spec, free=lib.bytes_free)
            call(lib.bytes_save, archive, encode(path), spec._settings)
        else:
            call(lib.spec_bundle_folder, spec._spec, encode(path))


def export(
    source: Any,
    path: StrPath | None = None,
    *,
    key: str | int | None = None,
    groups: Iterable[int] = (0, 1, 2),
    assets: Files | None = None,
) -> bytes:
    """A GLB file of anything that `load` takes, in the pose of a keyframe. It is also written to `path`."""
    model, settings = _model(source, assets, None)
    index = model.name2id("key", key) if isinstance(key, str) else _REFERENCE_POSE if key is None else key
    if key is not None and not 0 <= index < model.nkey:
        raise ValueError(f"the model has no keyframe {key!r}")
    shown = set(groups)
    if not shown <= set(range(_GROUP_COUNT)):
        raise ValueError(f"groups go from 0 to {_GROUP_COUNT - 1}")
    mask = sum(1 << group for group in shown)
    glb: Owned = call(lib.model_export_glb, model._model, index, mask, settings, free=lib.bytes_free)
    if path is not None:
        call(lib.bytes_save, glb, encode(path), settings)
    return read_bytes(glb.address)


def tidy(
    source: Source | Spec,
    path: StrPath | None = None,
    *,
    digits: int | None = None,
    classes: bool = True,
    assets: Files | None = None,
    release: str | None = None,
) -> str:
    """MJCF for people, which is also written to `path`, with the assets of an MJB or MJZ beside it."""
    if digits is not None and not 1 <= digits <= 17:
        raise ValueError("digits go from 1 to 17")
    how = TidyOptions(ctypes.sizeof(TidyOptions), None if path is None else encode(path), digits or 0, not classes)
    if isinstance(source, Spec):
        _refuse_settings(assets, release)
        settings = source._settings
        with source._lock:
            tidied = call(lib.spec_tidy, source._spec, how, free=lib.tidied_free)
    else:
        settings = Settings(choose_release(release), assets)
        tidied = call(*_either(source, lib.tidy, lib.tidy_memory), how, settings, free=lib.tidied_free)
    if path is not None:
        call(lib.tidied_save, tidied, settings)
    elif lib.tidied_asset_count(tidied):
        raise ValueError("this model's assets are inside it, so they need a path to be written beside")
    return decode(read_bytes(lib.tidied_text(tidied)))
