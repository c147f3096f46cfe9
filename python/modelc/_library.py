"""libmodel's structs and functions, as include/libmodel/ declares them."""

import ctypes
import os
from ctypes import POINTER, c_bool, c_char_p, c_double, c_int, c_int32, c_int64, c_size_t, c_ssize_t, c_uint32, c_uint64
from ctypes import c_void_p as pointer
from pathlib import Path
from typing import Any

NATIVE = Path(__file__).parent / "native"


class Options(ctypes.Structure):
    _fields_ = [
        ("size", c_size_t),
        ("allocator", pointer),
        ("files", pointer),
        ("threads", c_uint64),
        ("max_memory", c_uint64),
        ("max_file_size", c_uint64),
        ("max_depth", c_uint64),
        ("max_file_depth", c_uint64),
        ("max_includes", c_uint64),
        ("max_elements", c_uint64),
        ("max_asset_size", c_uint64),
        ("plugins", pointer),
        ("progress", pointer),
        ("root", c_char_p),
        ("urdf_flags", c_uint64),
        ("packages", pointer),
        ("package_path", c_char_p),
        ("prefix_path", c_char_p),
        ("observer", pointer),
        ("max_expansion", c_uint64),
        ("release", c_uint64),
        ("inputs", pointer),
        ("cache", pointer),
        ("memory_files", pointer),
        ("qhull", c_uint64),
    ]


class TidyOptions(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("path", c_char_p), ("digits", c_uint32), ("no_classes", c_bool)]


class Bytes(ctypes.Structure):
    _fields_ = [("data", pointer), ("size", c_size_t)]


class Place(ctypes.Structure):
    _fields_ = [
        ("path", c_char_p),
        ("text", c_char_p),
        ("line", c_uint32),
        ("column", c_uint32),
        ("mark_start", c_uint32),
        ("mark_length", c_uint32),
    ]


class Position(ctypes.Structure):
    _fields_ = [("line", c_uint32), ("column", c_uint32)]


class Note(ctypes.Structure):
    _fields_ = [("place", Place), ("message", c_char_p), ("next", pointer)]


class Diag(ctypes.Structure):
    _fields_ = [
        ("severity", c_int),
        ("code", c_char_p),
        ("message", c_char_p),
        ("hint", c_char_p),
        ("place", Place),
        ("notes", pointer),
    ]


class Array(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("data", pointer), ("rows", c_int64), ("columns", c_int64), ("type", c_int)]


class Change(ctypes.Structure):
    _fields_ = [
        ("type", c_int),
        ("derived", c_bool),
        ("text", c_char_p),
        ("kind", c_char_p),
        ("name", c_char_p),
        ("old_id", c_int32),
        ("new_id", c_int32),
        ("count", c_int32),
        ("attribute", c_char_p),
        ("old_value", c_char_p),
        ("new_value", c_char_p),
    ]


class TagInfo(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("description", c_char_p), ("kind", c_char_p)]


class AttributeInfo(ctypes.Structure):
    _fields_ = [
        ("name", c_char_p),
        ("description", c_char_p),
        ("refers_to", c_char_p),
        ("type", c_int),
        ("min_count", c_size_t),
        ("max_count", c_size_t),
        ("required", c_bool),
        ("readable", c_bool),
    ]


_options = POINTER(Options)
_tidy = POINTER(TidyOptions)

# The result, then the arguments. These calls can take long, so other threads run meanwhile.
_SLOW: dict[str, tuple[Any, ...]] = {
    "bytes_load": (pointer, c_char_p, _options, pointer),
    "bytes_save": (c_bool, pointer, c_char_p, _options, pointer),
    "check": (c_bool, c_char_p, _options, pointer),
    "check_memory": (c_bool, c_char_p, c_size_t, c_char_p, _options, pointer),
    "format": (pointer, c_char_p, c_size_t, c_char_p, c_size_t, _options, pointer),
    "memory_files_add": (c_bool, pointer, c_char_p, c_char_p, c_size_t),
    "model_diff": (pointer, pointer, pointer, c_double, _options, pointer),
    "model_export_glb": (pointer, pointer, c_int32, c_uint32, _options, pointer),
    "model_hash": (None, pointer, c_char_p),
    "model_load": (pointer, c_char_p, _options, pointer),
    "model_load_memory": (pointer, c_char_p, c_size_t, c_char_p, _options, pointer),
    "model_save_mjb": (c_bool, pointer, c_char_p, _options, pointer),
    "model_save_mjb_memory": (c_size_t, pointer, pointer, c_size_t),
    "shared_model_copy": (c_size_t, pointer, pointer, pointer),
    "shared_model_save_mjb_memory": (c_size_t, pointer, pointer, c_size_t),
    "spec_attach": (pointer, pointer, pointer, pointer, c_char_p, c_char_p, pointer),
    "spec_bundle_archive": (pointer, pointer, pointer),
    "spec_bundle_folder": (c_bool, pointer, c_char_p, pointer),
    "spec_clone": (pointer, pointer, _options, pointer),
    "spec_compile": (pointer, pointer, pointer),
    "spec_compile_shared": (pointer, pointer, pointer),
    "spec_expand": (c_bool, pointer, pointer),
    "spec_load": (pointer, c_char_p, _options, pointer),
    "spec_load_memory": (pointer, c_char_p, c_size_t, c_char_p, _options, pointer),
    "spec_save": (c_bool, pointer, c_char_p, pointer),
    "spec_save_memory": (pointer, pointer, c_char_p, pointer),
    "spec_tidy": (pointer, pointer, _tidy, pointer),
    "spec_use_angles": (c_bool, pointer, c_int, pointer),
    "tidied_save": (c_bool, pointer, _options, pointer),
    "tidy": (pointer, c_char_p, _tidy, _options, pointer),
    "tidy_memory": (pointer, c_char_p, c_size_t, c_char_p, _tidy, _options, pointer),
}

# These keep the GIL: getting it back from a busy thread would take far longer than they do.
_QUICK: dict[str, tuple[Any, ...]] = {
    "allocate_on_huge_pages": (pointer, c_size_t),
    "bytes_free": (None, pointer),
    "cache_after_fork": (None, pointer),
    "cache_new": (pointer, c_uint64, _options),
    "cache_set_limit": (None, pointer, c_uint64),
    "cache_size": (c_uint64, pointer),
    "diag_end": (Position, pointer),
    "diag_format": (c_size_t, pointer, c_bool, c_char_p, c_size_t),
    "diags_count": (c_size_t, pointer),
    "diags_free": (None, pointer),
    "diags_get": (pointer, pointer, c_size_t),
    "diags_ignore": (c_bool, pointer, c_char_p),
    "diags_new": (pointer,),
    "diff_count": (c_size_t, pointer),
    "diff_free": (None, pointer),
    "diff_get": (POINTER(Change), pointer, c_size_t),
    "element_first_child": (pointer, pointer),
    "element_list_kind": (c_size_t, pointer, c_char_p, pointer, c_size_t),
    "element_name": (c_char_p, pointer),
    "element_next_sibling": (pointer, pointer),
    "element_numbers": (c_ssize_t, pointer, c_char_p, pointer, c_size_t),
    "element_parent": (pointer, pointer),
    "element_tag": (pointer, pointer),
    "inputs_free": (None, pointer),
    "inputs_new": (pointer,),
    "memory_files_add_all": (c_bool, pointer, pointer),
    "memory_files_free": (None, pointer),
    "memory_files_new": (pointer, _options),
    "model_array": (Array, pointer, c_char_p),
    "model_array_at": (Array, pointer, c_size_t),
    "model_element_id": (c_int32, pointer, c_char_p, c_char_p),
    "model_element_name": (c_char_p, pointer, c_char_p, c_int32),
    "model_equal": (c_bool, pointer, pointer, c_char_p, c_size_t),
    "model_free": (None, pointer),
    "model_release": (c_uint32, pointer),
    "model_size": (c_int64, pointer, c_char_p),
    "model_size_name": (c_char_p, pointer, c_size_t),
    "note_end": (Position, pointer),
    "plugins_name": (c_char_p, pointer, c_size_t),
    "plugins_new": (pointer, _options),
    "plugins_set_order": (c_bool, pointer, pointer, c_size_t, pointer),
    "release_at": (c_uint32, c_size_t),
    "release_default": (c_uint32,),
    "release_has_binary": (c_bool, c_uint32),
    "release_name": (c_char_p, c_uint32),
    "release_parse": (c_uint32, c_char_p),
    "schema_attribute_in": (AttributeInfo, pointer, c_size_t, c_uint32),
    "schema_child_in": (pointer, pointer, c_size_t, c_uint32),
    "schema_default_in": (c_size_t, pointer, c_size_t, c_uint32, c_char_p, c_size_t),
    "schema_describe": (TagInfo, pointer),
    "schema_keyword_in": (c_char_p, pointer, c_size_t, c_size_t, c_uint32),
    "schema_root": (pointer,),
    "shared_model_array": (Array, pointer, c_char_p),
    "shared_model_array_at": (Array, pointer, c_size_t),
    "shared_model_fits": (c_bool, pointer, pointer),
    "shared_model_free": (None, pointer),
    "shared_model_size": (c_int64, pointer, c_char_p),
    "shared_model_size_name": (c_char_p, pointer, c_size_t),
    "spec_add": (pointer, pointer, pointer, c_char_p, pointer, pointer),
    "spec_contains": (c_bool, pointer, pointer),
    "spec_defaults": (pointer, pointer, pointer, c_char_p, pointer),
    "spec_delete_with_dependents": (c_bool, pointer, pointer, pointer),
    "spec_free": (None, pointer),
    "spec_get": (pointer, pointer, pointer, c_char_p, pointer),
    "spec_lookup": (pointer, pointer, c_char_p, c_char_p),
    "spec_new": (pointer, c_char_p, _options, pointer),
    "spec_root": (pointer, pointer),
    "spec_set": (c_bool, pointer, pointer, c_char_p, c_char_p, pointer),
    "spec_set_numbers": (c_bool, pointer, pointer, c_char_p, c_char_p, c_size_t, pointer),
    "tidied_asset_count": (c_size_t, pointer),
    "tidied_free": (None, pointer),
    "tidied_text": (pointer, pointer),
    "version": (c_char_p,),
}


class _Functions:
    """Each function under its name without `mdl_`."""

    def __init__(self, path: str) -> None:
        for library, table in ((ctypes.CDLL(path), _SLOW), (ctypes.PyDLL(path), _QUICK)):
            for name, (result, *arguments) in table.items():
                function = library["mdl_" + name]
                function.restype, function.argtypes = result, arguments
                setattr(self, name, function)


# The variable serves to run the package from a checkout.
lib: Any = _Functions(os.environ.get("MODELC_LIBRARY") or str(NATIVE / "libmodel.so"))


class Owned:
    """Something that the library made, and that `free` releases when Python lets go of it."""

    __slots__ = ("_as_parameter_", "_free")

    def __init__(self, address: int | None, free: Any) -> None:
        self._as_parameter_, self._free = pointer(address), free
        if not address:
            raise MemoryError

    @property
    def address(self) -> int:
        return self._as_parameter_.value or 0

    def __del__(self) -> None:
        self._free(self._as_parameter_)


def encode(text: str | os.PathLike[str]) -> bytes:
    """Text or a path for C, which would cut it short at a zero."""
    encoded = text.encode(errors="surrogateescape") if isinstance(text, str) else os.fsencode(text)
    if b"\0" in encoded:
        raise ValueError(f"{text!r} has a null character")
    return encoded


def decode(text: bytes | None) -> str:
    return text.decode(errors="surrogateescape") if text else ""


def read_bytes(address: int) -> bytes:
    view = Bytes.from_address(address)
    return bytes((ctypes.c_char * view.size).from_address(view.data))


def take_bytes(address: int) -> bytes:
    """The contents of an `mdl_bytes`, which is freed."""
    try:
        return read_bytes(address)
    finally:
        lib.bytes_free(address)
