"""Compare two compiled models value by value."""

import re
from collections.abc import Iterator

import mujoco
import numpy as np

# A compiler may lay these out as it likes; behaviour.py checks that they work.
FREE = re.compile(
    r"bvh_|oct_|.*_bvh(adr|num)$|mesh_(oct|graph|poly|extrema)|paths$|.*_pathadr$"
    r"|n(bvh|oct|meshgraph|meshpoly|polygonmax|meshdegmax|paths|buffer)|signature$"
)
RELATIVE = 1e-5
# MuJoCo finds these by simulating, to its own loose tolerance.
RELATIVE_BY_FIELD = {"actuator_lengthrange": 2e-3}
# An error is relative to the largest value of its row, or of the whole array for these.
WHOLE_ARRAY = re.compile(r"mesh_(vert|normal)$|flex_(vert|node|stiffness|bending)|efm0_L$|hfield_data$")
# Below this size a value counts as zero. Masses and inertias of small parts are tiny and real.
FLOOR, MASS_FLOOR = 1e-3, 1e-12
MASSES = re.compile(r"body_(mass|subtreemass|inertia)$|dof_M0$")
WITH_DATA = [
    int(kind) for kind in (mujoco.mjtGeom.mjGEOM_MESH, mujoco.mjtGeom.mjGEOM_HFIELD, mujoco.mjtGeom.mjGEOM_SDF)
]


def inertial_frames(model: mujoco.MjModel) -> np.ndarray:
    """Each body's principal axes; or its scaled tensor where equal moments leave the axes to rounding."""
    frames = np.zeros((len(model.body_iquat), 9))
    for frame, quat, moments in zip(frames, model.body_iquat, model.body_inertia, strict=True):
        mujoco.mju_quat2Mat(frame, quat)
        if moments.any() and np.diff(np.sort(moments)).min() < 1e-6 * moments.max():
            axes = frame.reshape(3, 3)
            frame[:] = (axes * moments @ axes.T).ravel() / moments.max()
    return frames


def values(struct: object, prefix: str = "") -> Iterator[tuple[str, np.ndarray]]:
    for name in dir(struct):
        value = None if name.startswith("_") else getattr(struct, name)
        if value is None or callable(value) or FREE.match(name):
            continue
        if name == "geom_dataid":  # a fitted primitive remembers its mesh, to no effect
            value = np.where(np.isin(struct.geom_type, WITH_DATA), value, -1)
        elif name == "body_iquat":
            name, value = "body_iquat as a matrix ", inertial_frames(struct)
        if isinstance(value, bytes):
            yield prefix + name, np.frombuffer(value, np.uint8)
        elif isinstance(value, (np.ndarray, int, float)):
            yield prefix + name, np.atleast_1d(value)
        else:
            yield from values(value, f"{prefix}{name}.")


def mismatches(name: str, got: np.ndarray, want: np.ndarray) -> np.ndarray:
    if want.dtype.kind != "f":
        return got != want
    size = np.abs(np.nan_to_num(want, posinf=0, neginf=0))
    if WHOLE_ARRAY.match(name):
        size = size.max()
    elif want.ndim > 1:
        size = size.max(axis=-1, keepdims=True)
    floor = MASS_FLOOR if MASSES.match(name) else FLOOR
    allowed = RELATIVE_BY_FIELD.get(name, RELATIVE) * np.maximum(size, floor)
    with np.errstate(invalid="ignore"):
        close = np.abs(got - want) <= allowed
    return ~(close | (got == want) | (np.isnan(got) & np.isnan(want)))


def differences(got: mujoco.MjModel, want: mujoco.MjModel) -> list[str]:
    """One line for each field that differs, with its first wrong value; sizes come first."""
    lines = []
    for (name, a), (_, b) in zip(values(got), values(want), strict=True):
        if a.shape != b.shape:
            lines.append(f"{name}: shape {a.shape}, expected {b.shape}")
        elif a.tobytes() != b.tobytes() and (wrong := mismatches(name, a, b)).any():
            at = tuple(int(i) for i in np.argwhere(wrong)[0])
            lines.append(f"{name}{list(at)}: {a[at]}, expected {b[at]} ({wrong.sum()} of {b.size} differ)")
    return sorted(lines, key=lambda line: not re.match(r"n[A-Za-z]*\[", line))
