"""Hold mdl_model_penetrations against MuJoCo's contacts, at qpos0 and every keyframe.

Usage: penetrations path/to/libmodel.so MODEL...
"""

import ctypes
import sys
from collections import Counter

import plugins  # noqa: F401

# isort: split
import mujoco

THRESHOLD = 1e-3  # of `modelc check`
SLACK = 1e-5  # by which a depth may differ, and so lie on the other side of the threshold

Depths = dict[tuple[int, int], float]


class Penetration(ctypes.Structure):
    _fields_ = (("ids", ctypes.c_int32 * 5), ("depth", ctypes.c_double))


class Handle(ctypes.c_void_p):
    pass


library = ctypes.CDLL(sys.argv[1])
library.mdl_model_load.restype = library.mdl_model_penetrations.restype = Handle
library.mdl_model_save_mjb_memory.restype = library.mdl_penetrations_count.restype = ctypes.c_size_t
library.mdl_penetrations_get.restype = ctypes.POINTER(Penetration)


def open_in_mujoco(handle: Handle) -> mujoco.MjModel:
    size = library.mdl_model_save_mjb_memory(handle, None, ctypes.c_size_t(0))
    binary = ctypes.create_string_buffer(size)
    library.mdl_model_save_mjb_memory(handle, binary, ctypes.c_size_t(size))
    return mujoco.MjModel.from_binary_path("model.mjb", {"model.mjb": binary.raw})


def our_depths(handle: Handle, key: int) -> Depths:
    found = library.mdl_model_penetrations(handle, key, None, ctypes.c_double(0), None, None)
    count = library.mdl_penetrations_count(found)
    pairs = (library.mdl_penetrations_get(found, ctypes.c_size_t(i)).contents for i in range(count))
    depths = {(pair.ids[0], pair.ids[1]): pair.depth for pair in pairs}
    library.mdl_penetrations_free(found)
    return depths


def their_depths(model: mujoco.MjModel, data: mujoco.MjData, key: int) -> Depths:
    if key >= 0:
        mujoco.mj_resetDataKeyframe(model, data, key)
    for step in (mujoco.mj_kinematics, mujoco.mj_comPos, mujoco.mj_flex, mujoco.mj_collision):
        step(model, data)
    depths: Depths = {}
    for geoms, distance in zip(data.contact.geom, data.contact.dist, strict=True):
        low, high = sorted(map(int, geoms))
        if low >= 0 and int(mujoco.mjtGeom.mjGEOM_SDF) not in model.geom_type[[low, high]]:
            depths[low, high] = max(depths.get((low, high), 0), -distance)
    return depths


def verdict(ours: float, theirs: float) -> str:
    if abs(ours - theirs) <= SLACK:
        return "same depth"
    return "other depth" if min(ours, theirs) > THRESHOLD else "missed" if theirs > ours else "extra"


def compare(path: str, handle: Handle, tally: Counter[str]) -> None:
    model = open_in_mujoco(handle)
    data = mujoco.MjData(model)
    for key in range(-1, model.nkey):
        tally["poses"] += 1
        ours, theirs = our_depths(handle, key), their_depths(model, data, key)
        for pair in sorted(ours.keys() | theirs.keys()):
            depths = ours.get(pair, 0), theirs.get(pair, 0)
            if max(depths) > THRESHOLD:
                tally[verdict(*depths)] += 1
                if verdict(*depths) != "same depth":
                    types = "-".join(mujoco.mjtGeom(model.geom_type[geom]).name[7:] for geom in pair)
                    print(path, key, pair, types, verdict(*depths), *(f"{depth:.6f}" for depth in depths))


def main() -> bool:
    tally: Counter[str] = Counter()
    for path in sys.argv[2:]:
        if handle := library.mdl_model_load(path.encode(), None, None):
            tally["models"] += 1
            compare(path, handle, tally)
            library.mdl_model_free(handle)
    print(dict(tally))
    return tally["models"] > 0 and not tally["missed"] and not tally["extra"]


sys.exit(0 if main() else 1)
