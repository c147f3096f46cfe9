"""Compile, edit, check and convert MuJoCo models.

model = modelc.from_xml_path("scene.xml")  # a mujoco.MjModel

spec = modelc.Spec.from_file("scene.xml")
spec.body("pelvis").pos = [0, 0, 0.8]
model = spec.compile(into=model)
"""

from . import elements
from ._diagnostics import DeadElementError, Diagnostic, FallbackWarning, ModelError, ModelWarning, Note
from ._element import Element
from ._library import decode, lib
from ._model import Model
from ._options import cache_size, set_cache_limit
from ._spec import Spec
from ._tools import Change, bundle, check, diff, export, format, from_xml_path, from_xml_string, load, save, tidy

__version__ = decode(lib.version())
del decode, lib

__all__ = [
    "Change",
    "DeadElementError",
    "Diagnostic",
    "Element",
    "FallbackWarning",
    "Model",
    "ModelError",
    "ModelWarning",
    "Note",
    "Spec",
    "bundle",
    "cache_size",
    "check",
    "diff",
    "elements",
    "export",
    "format",
    "from_xml_path",
    "from_xml_string",
    "load",
    "save",
    "set_cache_limit",
    "tidy",
]

# So that tracebacks say `modelc.ModelError`.
for _public in (DeadElementError, FallbackWarning, ModelError, ModelWarning):
    _public.__module__ = __name__
