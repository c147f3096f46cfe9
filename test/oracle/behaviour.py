"""Check that MuJoCo behaves the same with two compiled models."""

from collections.abc import Iterator

import mujoco
import numpy as np

PROBES = 200  # rays, and geom pairs, for each model
POSES = (0.001, 0.05, 0.4)  # how far each probed pose is from qpos0
CONVEX = range(int(mujoco.mjtGeom.mjGEOM_SPHERE), int(mujoco.mjtGeom.mjGEOM_MESH) + 1)


def posed(model: mujoco.MjModel, spread: float) -> mujoco.MjData:
    rng = np.random.default_rng(1)
    data = mujoco.MjData(model)
    if model.nflex:
        spread *= 0.002  # a flex tears long before a joint does
    mujoco.mj_integratePos(model, data.qpos, rng.normal(0, spread, model.nv), 1)
    data.qvel[:] = rng.normal(0, spread, model.nv)
    data.ctrl[:] = rng.normal(0, spread, model.nu)
    data.act[:] = rng.uniform(0, spread, model.na)
    return data


def apart(got: np.ndarray, want: np.ndarray) -> bool:
    if got.shape != want.shape:
        return True
    got, want = np.nan_to_num(got), np.nan_to_num(want)
    return bool(want.size) and np.abs(got - want).max() > 1e-4 * max(np.abs(want).max(), 1e-4)


def response(model: mujoco.MjModel, spread: float) -> dict[str, np.ndarray]:
    """What the solver is given; its answer would magnify rounding in stiff models.

    Contacts are off: where on a flat face they land depends on the order of hull vertices.
    """
    flags = model.opt.disableflags
    model.opt.disableflags |= int(mujoco.mjtDisableBit.mjDSBL_CONTACT)
    data = posed(model, spread)
    mujoco.mj_forward(model, data)
    model.opt.disableflags = flags
    momentum, pull = np.zeros(model.nv), np.zeros(model.nv)
    mujoco.mj_mulM(model, data, momentum, data.qvel)
    if int(mujoco.mjtEq.mjEQ_FLEXSTRAIN) not in model.eq_type:  # rounding picks its eigenvectors
        mujoco.mj_mulJacTVec(model, data, pull, data.efc_D * data.efc_aref)
    names = "xpos", "ten_length", "qfrc_actuator", "qfrc_passive", "qfrc_bias"
    return {name: getattr(data, name).copy() for name in names} | {"momentum": momentum, "constraint pull": pull}


def dynamics(got: mujoco.MjModel, want: mujoco.MjModel, spread: float) -> Iterator[str]:
    ours, theirs = response(got, spread), response(want, spread)
    return (f"{name} differs at spread {spread}" for name in theirs if apart(ours[name], theirs[name]))


def depths(data: mujoco.MjData) -> dict[tuple[int, ...], float]:
    """For each touching pair of geoms or flexes, how far inside its margin the deepest contact is."""
    deepest: dict[tuple[int, ...], float] = {}
    found = data.contact
    for geom, flex, depth in zip(
        found.geom.tolist(), found.flex.tolist(), found.includemargin - found.dist, strict=True
    ):
        pair = (*sorted(geom), *sorted(flex))
        deepest[pair] = max(deepest.get(pair, 0), depth)
    return deepest


def geometry(got: mujoco.MjModel, want: mujoco.MjModel, spread: float) -> Iterator[str]:
    a, b = posed(got, spread), posed(want, spread)
    for model, data in (got, a), (want, b):
        for stage in mujoco.mj_kinematics, mujoco.mj_comPos, mujoco.mj_flex, mujoco.mj_collision:
            stage(model, data)
    slack = 1e-3 * want.stat.meansize
    ours, theirs = depths(a), depths(b)
    for pair in ours.keys() ^ theirs.keys():
        if ours.get(pair, 0) + theirs.get(pair, 0) > slack:
            yield f"contact (geoms, flexes) {pair} is {'extra' if pair in ours else 'missing'} at spread {spread}"
    if spread != POSES[-1] or not want.ngeom:
        return

    rng = np.random.default_rng(2)
    hit = np.zeros(1, np.int32)
    for geom in rng.integers(want.ngeom, size=PROBES):
        ray = rng.normal(size=3)
        start = b.geom_xpos[geom] + (rng.normal(0, 0.2, 3) - 2 * ray) * max(want.geom_rbound[geom], 0.01)
        ours, theirs = (mujoco.mj_ray(m, d, start, ray, None, True, -1, hit) for m, d in ((got, a), (want, b)))
        if abs(ours - theirs) > slack + 1e-3 * abs(theirs):
            yield f"a ray at geom {geom} ends at {ours}, expected {theirs}"
    jitter = rng.normal(0, 0.05 * want.stat.meansize, b.geom_xpos.shape)  # MuJoCo misjudges aligned hulls
    a.geom_xpos[:] += jitter
    b.geom_xpos[:] += jitter
    convex = np.flatnonzero(np.isin(want.geom_type, CONVEX))
    for one, two in rng.choice(convex, size=(PROBES, 2)) if len(convex) else ():
        ours, theirs = (mujoco.mj_geomDistance(m, d, one, two, 1e3, None) for m, d in ((got, a), (want, b)))
        if min(ours, theirs) > 0 and abs(ours - theirs) > slack + 1e-3 * theirs:
            yield f"geoms {one} and {two} are {ours} apart, expected {theirs}"


def leaves(model: mujoco.MjModel, kind: str, index: int) -> list[int]:
    start, count = getattr(model, f"{kind}_bvhadr")[index], getattr(model, f"{kind}_bvhnum")[index]
    ids = model.bvh_nodeid[start : start + count]
    return np.sort(ids[ids >= 0]).tolist()


def hull_normals(model: mujoco.MjModel, mesh: int) -> np.ndarray:
    """In the frame of the mesh's file."""
    frame = np.zeros(9)
    mujoco.mju_quat2Mat(frame, model.mesh_quat[mesh])
    return model.mesh_polynormal[model.mesh_polyadr[mesh] :][: model.mesh_polynum[mesh]] @ frame.reshape(3, 3).T


def structures(got: mujoco.MjModel, want: mujoco.MjModel) -> Iterator[str]:
    """MuJoCo falls back to slower or coarser collisions without these, so probing would miss their absence."""
    for kind in "body", "mesh", "flex":
        for index in range(getattr(want, f"n{kind}")):
            if leaves(got, kind, index) != leaves(want, kind, index):
                yield f"the bounding-volume tree of {kind} {index} has other leaves"
    for name, present in ("mesh_graphadr", 0), ("mesh_octadr", 0), ("mesh_polynum", 1):
        for mesh in np.flatnonzero((getattr(want, name) >= present) & (getattr(got, name) < present)):
            yield f"mesh {mesh} lacks {name}"
    for mesh in np.flatnonzero((want.mesh_graphadr >= 0) & (want.mesh_polynum > 0) & (got.mesh_polynum > 0)):
        ours, theirs = hull_normals(got, mesh), hull_normals(want, mesh)
        sample = theirs[:: 1 + len(theirs) // PROBES]
        if np.median((sample @ ours.T).max(axis=1)) < 0.999 or not 0.5 < len(ours) / len(theirs) < 2:
            yield f"the hull of mesh {mesh} has other polygons"


def differences(got: mujoco.MjModel, want: mujoco.MjModel) -> list[str]:
    for size in "nq", "nv", "nu", "na", "nbody", "ngeom", "nmesh", "nflex", "ntendon", "nactuator":
        if getattr(got, size) != getattr(want, size):
            return [f"{size} is {getattr(got, size)}, expected {getattr(want, size)}"]
    got.actuator_lengthrange[:] = want.actuator_lengthrange  # found by simulation; fields.py bounds it
    lines = list(structures(got, want))
    for spread in POSES:
        lines += [*dynamics(got, want, spread), *geometry(got, want, spread)]
    return lines
