"""A model that can be edited, compiled and saved."""

import ctypes
import functools
import os
import threading
from collections.abc import Callable, Mapping
from typing import Any

from . import _engine, _mjmodel, elements
from ._diagnostics import ModelError, call
from ._element import Element
from ._library import Owned, decode, encode, lib, take_bytes
from ._model import Model
from ._options import Assets, Settings, StrPath, choose_release, release_name
from ._schema import KINDS, TAGS

Files = Mapping[str, bytes] | Mapping[str, str] | Mapping[str, bytes | str]

_AS_WRITTEN, _IN_DEGREES, _IN_RADIANS = 1, 2, 3  # mdl_angle_choice

# The errors that MuJoCo may not share.
BEYOND_MODELC = {
    "plugin": "this model needs a plugin's code",
    "unsupported": "this model uses a feature that modelc lacks",
    "release": "modelc cannot compile this model for the installed MuJoCo",
}

STRING_NAME = "<string>"


def fall_back(engine: _engine.Engine, error: ModelError, compile_in_mujoco: Callable[[], Any]) -> Any:
    """Let MuJoCo try a model that may be beyond modelc. If it is just wrong, our diagnostics say more."""
    codes = [diagnostic.code for diagnostic in error.diagnostics if diagnostic.code in BEYOND_MODELC]
    if not codes:
        raise error
    try:
        model = compile_in_mujoco()
    except ValueError as refusal:
        raise error from refusal
    engine.warn_of_fallback(BEYOND_MODELC[codes[0]])
    return model


def _tag_name(choice: Any) -> str:
    """Also from a member of MuJoCo's enums, such as `mjSENS_TOUCH`."""
    return choice if isinstance(choice, str) else str(choice.name).partition("_")[2].lower()


class Spec(elements.SpecMembers):
    """A model as MJCF describes it. Its names follow `mujoco.MjSpec`, and its attributes are MJCF's.

    `Spec()` is empty, and seeks its files from `folder`. A spec is for the installed MuJoCo unless `release` names
    another. With `qhull`, convex hulls have MuJoCo's order, which is slower. Threads may share one, and then take
    turns.
    """

    __slots__ = ("_spec", "_settings", "_path", "_lock", "_has_attachments", "__weakref__")

    def __init__(
        self, *, folder: StrPath = ".", assets: Files | None = None, release: str | None = None, qhull: bool = False
    ) -> None:
        settings = Settings(choose_release(release), assets, like_mujoco=True, qhull=qhull)
        spec = call(lib.spec_new, encode(folder), settings, free=lib.spec_free)
        self._start(spec, settings, os.path.join(folder, STRING_NAME))

    def _start(self, spec: Owned, settings: Settings, path: StrPath) -> "Spec":
        self._spec, self._settings, self._path = spec, settings, os.path.join(os.getcwd(), path)
        self._lock = threading.RLock()
        self._has_attachments = False  # that are not expanded yet
        return self

    @classmethod
    def _load(cls, path: StrPath, contents: bytes | None, settings: Settings) -> "Spec":
        """In canonical form, so with radians."""
        if contents is None:
            spec = call(lib.spec_load, encode(path), settings, free=lib.spec_free)
        else:
            spec = call(lib.spec_load_memory, contents, len(contents), encode(path), settings, free=lib.spec_free)
        return cls.__new__(cls)._start(spec, settings, path)

    def _use_angles(self, unit: int) -> "Spec":
        call(lib.spec_use_angles, self._spec, unit)
        return self

    @classmethod
    def from_file(
        cls, path: StrPath, assets: Files | None = None, *, release: str | None = None, qhull: bool = False
    ) -> "Spec":
        """Load an MJCF, URDF or MJZ file. `assets` has files by name, which come before those on disk."""
        settings = Settings(choose_release(release), assets, like_mujoco=True, qhull=qhull)
        return cls._load(path, None, settings)._use_angles(_AS_WRITTEN)

    @classmethod
    def from_string(
        cls,
        xml: str | bytes,
        assets: Files | None = None,
        *,
        folder: StrPath = "",
        release: str | None = None,
        qhull: bool = False,
    ) -> "Spec":
        """The same from text, whose other files are sought from `folder`."""
        settings = Settings(choose_release(release), assets, like_mujoco=True, qhull=qhull)
        contents = xml.encode() if isinstance(xml, str) else xml
        return cls._load(os.path.join(folder, STRING_NAME), contents, settings)._use_angles(_AS_WRITTEN)

    # Elements.

    def _wrap(self, address: int | None) -> Any:
        if not address:
            return None
        return elements._class_of(TAGS[lib.element_tag(address)])(self, address)

    def _expand(self) -> None:
        """Attached models stay macros until something is asked about them, so that many cost one pass."""
        if self._has_attachments:
            call(lib.spec_expand, self._spec)
            self._has_attachments = False

    def _list(self, top: int, kind: str) -> list[Any]:
        if kind not in KINDS and kind != "class":
            raise ValueError(f"there is no kind {kind!r}, only {', '.join(KINDS)} and class")
        count = lib.element_list_kind(top, encode(kind), None, 0)
        addresses = (ctypes.c_void_p * count)()
        lib.element_list_kind(top, encode(kind), addresses, count)
        return [self._wrap(address) for address in addresses]

    def find(self, kind: str, name: str) -> Any:
        """The element of a kind with this name, or None. `spec.body(name)` and its like call it."""
        with self._lock:
            if not lib.spec_lookup(self._spec, encode(kind), encode(name)):
                self._expand()
            return self._wrap(lib.spec_lookup(self._spec, encode(kind), encode(name)))

    @property
    def root(self) -> "elements.Mujoco":
        """The <mujoco> element, whose children are the sections."""
        root: elements.Mujoco = self._wrap(lib.spec_root(self._spec))
        return root

    @property
    def modelname(self) -> str:
        return self.root.model

    @modelname.setter
    def modelname(self, name: str) -> None:
        self.root.model = name

    @property
    def stat(self) -> "elements.Statistic":
        return self.statistic

    @property
    def release(self) -> str:
        """The release of MuJoCo whose MJCF it is."""
        return release_name(self._settings.release)

    @property
    def assets(self) -> Assets:
        """Its files in memory."""
        return self._settings.assets

    def add_file(self, name: str, contents: bytes | str) -> None:
        """Add a file to `assets`, or replace one."""
        with self._lock:
            self.assets._add(name, contents)

    @property
    def defaults(self) -> "list[elements.Default]":
        """All classes, the outermost first."""
        return self.root.find_all("class")

    def find_default(self, name: str) -> "elements.Default | Any":
        """The class with this name, or None."""
        return self.find("class", name)

    def add_default(self, name: str, parent: "elements.Default | None" = None) -> "elements.Default":
        """Add a class inside `parent`, or inside the outermost."""
        added: elements.Default = (parent or self.default).add("default", classname=name)
        return added

    def add_actuator(self, default: Any = None, *, type: Any = "general", **attributes: Any) -> "elements.General":
        """`type` is the tag, such as "position"."""
        added: elements.General = self.root.actuator.add(_tag_name(type), default, **attributes)
        return added

    def add_sensor(self, *, type: Any, **attributes: Any) -> Any:
        """`type` is the tag, such as "jointpos"."""
        return self.root.sensor.add(_tag_name(type), **attributes)

    def add_equality(self, default: Any = None, *, type: Any, **attributes: Any) -> Any:
        """`type` is the tag, such as "weld"."""
        return self.root.equality.add(_tag_name(type), default, **attributes)

    def add_tendon(self, default: Any = None, *, type: str = "spatial", **attributes: Any) -> Any:
        """`type` is the tag: "spatial" or "fixed"."""
        return self.root.tendon.add(type, default, **attributes)

    def delete(self, element: Element) -> None:
        """Remove an element with all that it holds, and the actuators, sensors and so on that refer to those."""
        with self._lock:
            if element.tag != "frame":  # which may hold the attachment that cannot be expanded
                element._check(self)
                self._expand()
            call(lib.spec_delete_with_dependents, self._spec, element._place(self))

    def attach(
        self,
        child: "Spec",
        prefix: str = "",
        *,
        site: Element | str | None = None,
        frame: Element | str | None = None,
        body: Element | str | None = None,
    ) -> "elements.Frame":
        """Put a copy of `child`, as it is now, at a site or in a frame; by default in the world.

        `prefix` goes before each of its names. With `body`, only that body of the child is copied, with what it holds.
        Returns the frame that holds the copy.
        """
        if site is not None and frame is not None:
            raise TypeError("give either a site or a frame to attach to")
        first, second = sorted((self, child), key=id)
        with first._lock, second._lock:
            clash = next((name for name, data in child.assets.items() if self.assets.get(name, data) != data), None)
            if clash:
                raise ValueError(f"both specs have a file {clash!r} in their assets, with different contents")
            parent = (
                self._require("site", site) if site is not None else self._require("frame", frame or self.worldbody)
            )
            top = None if body is None else encode(child._require("body", body).name)
            is_new = parent.tag in ("worldbody", "body")
            parent = parent.add("frame") if is_new else parent
            try:
                attached = call(lib.spec_attach, self._spec, parent._check(self), child._spec, top, encode(prefix))
            except ModelError:
                if is_new:
                    self.delete(parent)
                raise
            self.assets._merge(child.assets)
            self._has_attachments = True
            holder: elements.Frame = self._wrap(lib.element_parent(attached))
            return holder

    def _require(self, kind: str, wanted: Element | str) -> Any:
        found = self.find(kind, wanted) if isinstance(wanted, str) else wanted
        if found is None:
            raise ValueError(f"there is no {kind} named {wanted!r}")
        found._check(self)
        return found

    def expand(self) -> None:
        """Replace macros such as <replicate> by what they make, so that it can be looked up and edited."""
        with self._lock:
            self._has_attachments = True
            self._expand()

    # Output.

    def compile(self, *, into: Any = None) -> Any:
        """A `mujoco.MjModel`; a `modelc.Model` if the spec's release of MuJoCo is not installed.

        `into` is written over and returned if no size and no name has changed. Otherwise it is left as it is, and the
        result is a new model.
        """
        engine = _engine.installed()
        if engine is None or engine.release != self._settings.release:
            return self._compile_alone()
        compile_in_mujoco = functools.partial(self._compile_in_mujoco, engine)
        if not engine.opens_binaries:
            engine.warn_of_fallback(f"modelc cannot compile for MuJoCo {engine.version}")
            return compile_in_mujoco()
        try:
            return self._compile_for(engine, into, compile_in_mujoco)
        except ModelError as error:
            return fall_back(engine, error, compile_in_mujoco)

    def _compile_for(self, engine: _engine.Engine, into: Any, compile_in_mujoco: Callable[[], Any]) -> Any:
        if into is not None and not isinstance(into, engine.mujoco.MjModel):
            raise TypeError(f"`into` must be a mujoco.MjModel, not {type(into).__name__}")
        with self._lock:
            shared = call(lib.spec_compile_shared, self._spec, free=lib.shared_model_free)
        if not _mjmodel.has_its_plugins(engine, shared):
            engine.warn_of_fallback(BEYOND_MODELC["plugin"])
            return compile_in_mujoco()
        return _mjmodel.deliver(engine, shared, into)

    def _compile_alone(self) -> Model:
        with self._lock:
            return Model(call(lib.spec_compile, self._spec, free=lib.model_free))

    def _compile_in_mujoco(self, engine: _engine.Engine) -> Any:
        return engine.mujoco.MjModel.from_xml_string(self.to_xml(folder=os.getcwd()), dict(self.assets))

    def to_xml(self, *, folder: StrPath | None = None) -> str:
        """Canonical XML, whose paths work from `folder`; by default from the spec's own."""
        with self._lock:
            return decode(
                take_bytes(call(lib.spec_save_memory, self._spec, None if folder is None else encode(folder)))
            )

    def to_file(self, path: StrPath) -> None:
        """Write canonical XML. A failure leaves an older file whole."""
        with self._lock:
            call(lib.spec_save, self._spec, encode(path))

    def copy(self) -> "Spec":
        """An independent spec with the same elements."""
        with self._lock:
            old = self._settings
            settings = Settings(
                old.release, self.assets, like_mujoco=old.like_mujoco, qhull=old.qhull, inputs=old.inputs
            )
            try:
                spec = call(lib.spec_clone, self._spec, settings, free=lib.spec_free)
            except ModelError:  # its files are in an archive
                restore, state = self.__reduce__()
                return restore(*state)
            copy = type(self).__new__(type(self))._start(spec, settings, self._path)
            copy._has_attachments = self._has_attachments
            return copy

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Spec":
        return self.copy()

    def __reduce__(self) -> tuple[Callable[..., "Spec"], tuple[Any, ...]]:
        with self._lock:
            try:
                contents = self.to_xml().encode(errors="surrogateescape")
            except ModelError as error:
                if all(diagnostic.code != "unsavable" for diagnostic in error.diagnostics):
                    raise
                contents = take_bytes(call(lib.spec_bundle_archive, self._spec))
            angles = self.compiler.angle, self.compiler.eulerseq
            qhull = self._settings.qhull
            return self._restore, (self._path, contents, dict(self.assets), self.release, *angles, qhull)

    @classmethod
    def _restore(
        cls, path: str, contents: bytes, assets: Files, release: str, angle: str, eulerseq: str, qhull: bool
    ) -> "Spec":
        spec = cls._load(path, contents, Settings(choose_release(release), assets, like_mujoco=True, qhull=qhull))
        spec._use_angles(_IN_DEGREES if angle == "degree" else _IN_RADIANS).compiler.eulerseq = eulerseq
        return spec

    def __repr__(self) -> str:
        return f"<modelc.Spec {self.modelname!r} for MuJoCo {self.release}>"
