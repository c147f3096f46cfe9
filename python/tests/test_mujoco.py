"""Models for the MuJoCo that is installed."""

import copy
import ctypes
import ctypes.util
import errno
import io
import os
import pickle
import tempfile
import warnings
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import modelc
import numpy as np
import pytest
from modelc import _engine
from modelc._library import lib
from samples import ARM, MODELS, SCENE, TETRAHEDRON, assert_fresh, scene

pytestmark = pytest.mark.usefixtures("mujoco")


def rollout(mujoco: Any, model: Any) -> Any:
    data = mujoco.MjData(model)
    data.ctrl[:] = 0.1
    mujoco.mj_step(model, data, nstep=50)
    return data.qpos


def test_a_model_moves_as_mujocos_own(mujoco: Any) -> None:
    path = str(MODELS / "humanoid.xml")
    model = modelc.from_xml_path(path)
    assert type(model) is mujoco.MjModel and model.body("left_foot").id > 0
    assert rollout(mujoco, model) == pytest.approx(rollout(mujoco, mujoco.MjModel.from_xml_path(path)), abs=1e-8)


def test_mujocos_allocator_is_left_as_it_was(mujoco: Any) -> None:
    xml = '<mujoco><asset><texture name="t" type="2d" builtin="flat" width="1500" height="1500"/></asset></mujoco>'
    hook = ctypes.c_void_p.in_dll(ctypes.CDLL(mujoco._structs.__file__), "mju_user_malloc")
    assert np.array_equal(modelc.from_xml_string(xml).tex_data, mujoco.MjModel.from_xml_string(xml).tex_data)
    assert hook.value is None

    sizes = []
    aligned_alloc = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_size_t, ctypes.c_size_t)(
        ("aligned_alloc", ctypes.CDLL(None))
    )

    def allocate(size: int) -> Any:
        sizes.append(size)
        return aligned_alloc(64, size + -size % 64)

    callback = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_size_t)(allocate)
    theirs = hook.value = ctypes.cast(callback, ctypes.c_void_p).value
    try:
        assert modelc.from_xml_string(xml).ntexdata <= max(sizes)
        assert hook.value == theirs
    finally:
        hook.value = None


def test_a_program_may_keep_the_huge_page_allocator(mujoco: Any) -> None:
    hook = ctypes.c_void_p.in_dll(ctypes.CDLL(mujoco._structs.__file__), "mju_user_malloc")
    theirs = hook.value = ctypes.cast(lib.allocate_on_huge_pages, ctypes.c_void_p).value
    try:
        modelc.from_xml_string("<mujoco/>")
        assert hook.value == theirs
    finally:
        hook.value = None


def test_a_build_without_allocator_hooks_opens_binaries(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(_engine.installed(), "_native", ctypes.CDLL(ctypes.util.find_library("m")))
    assert modelc.from_xml_string("<mujoco/>").nbody == 1


def test_a_full_disk_is_reported_as_such(monkeypatch: pytest.MonkeyPatch) -> None:
    class FullFile(io.BytesIO):
        def write(self, _contents: Any) -> int:
            raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr(_engine, "_LARGEST_BUFFER", 0)
    monkeypatch.setattr(tempfile, "NamedTemporaryFile", lambda **_: FullFile())
    with pytest.raises(OSError, match="full"):
        modelc.from_xml_string("<mujoco/>")


def test_assets_come_before_files() -> None:
    Path("parts").mkdir()
    Path("parts/t.obj").write_text("not a mesh")
    xml = '<mujoco><compiler meshdir="parts"/><include file="common/scene.xml"/></mujoco>'
    assert modelc.from_xml_string(xml, {"t.obj": TETRAHEDRON, "./common/scene.xml": SCENE.encode()}).nmeshvert == 4


def test_into_is_written_over_and_equals_a_fresh_compile() -> None:
    spec, random = scene(), np.random.default_rng(1)
    model = spec.compile()
    for step in range(12):
        spec.body("rock").pos = random.normal(size=3)
        spec.option.timestep = random.uniform(0.001, 0.01)
        if step % 2:
            spec.mesh("t").scale = random.uniform(1, 2, 3)
        if step % 3:
            spec.texture("floor").rgb1 = random.uniform(size=3)
            spec.hfield("hill").elevation = random.uniform(size=4)
        model.geom_friction[:], model.opt.iterations, model.vis.map.znear, model.opt.wind[0] = 9, 3, 1, 2
        assert spec.compile(into=model) is model
        assert_fresh(model, spec)


def test_unchanged_assets_are_not_touched_even_by_another_spec() -> None:
    model = scene().compile()
    model.tex_data[0] = model.mesh_vert[0, 0] = model.hfield_data[0] = 77
    moved = SCENE.replace('"rock">', '"rock" pos="1 2 3">')
    assert modelc.from_xml_string(moved, {"t.obj": bytearray(TETRAHEDRON).decode()}, into=model) is model
    assert model.body_pos[1].tolist() == [1, 2, 3]
    assert model.tex_data[0] == model.mesh_vert[0, 0] == model.hfield_data[0] == 77


def test_other_sizes_or_names_give_a_new_model() -> None:
    spec = scene()
    model = spec.compile()
    before = modelc.load(model)
    spec.body("rock").name = "sock"
    renamed = spec.compile(into=model)
    spec.worldbody.add_site()
    grown = spec.compile(into=renamed)
    assert modelc.load(model) == before and renamed.body("sock").id == 1 and (renamed.nsite, grown.nsite) == (0, 1)


def test_into_takes_a_model_from_elsewhere(mujoco: Any) -> None:
    spec = scene()
    model = copy.copy(spec.compile())
    model.tex_data[:] = 0
    assert spec.compile(into=model) is model
    assert_fresh(model, spec)
    assert spec.compile(into=mujoco.MjModel.from_xml_string(ARM)).nmesh == 1
    with pytest.raises(TypeError, match="MjModel"):
        spec.compile(into="model")


def test_mujocos_enums_stand_for_keywords(mujoco: Any) -> None:
    spec = modelc.Spec()
    spec.worldbody.add_body().add_geom(type=mujoco.mjtGeom.mjGEOM_BOX, size=[1, 1, 1])
    spec.option.integrator = mujoco.mjtIntegrator.mjINT_RK4
    assert (spec.geoms[0].type, spec.option.integrator) == ("box", "RK4")


def test_plugins_get_the_slots_of_this_process(mujoco: Any) -> None:
    xml = """<mujoco><extension><plugin plugin="mujoco.pid"/></extension>
      <worldbody><body><joint name="j"/><geom size="1"/></body></worldbody>
      <actuator><plugin joint="j" plugin="mujoco.pid"><config key="kp" value="400"/></plugin></actuator></mujoco>"""
    ours, theirs = modelc.from_xml_string(xml), mujoco.MjModel.from_xml_string(xml)
    assert ours.plugin.tolist() == theirs.plugin.tolist()
    assert rollout(mujoco, ours) == pytest.approx(rollout(mujoco, theirs))


def test_a_plugin_that_modelc_lacks_is_left_to_mujoco(mujoco: Any, monkeypatch: pytest.MonkeyPatch) -> None:
    xml = """<mujoco><extension><plugin plugin="acme.glue"/></extension>
      <worldbody><body><plugin plugin="acme.glue"/></body></worldbody></mujoco>"""
    with pytest.raises(modelc.ModelError, match="acme.glue"):  # MuJoCo has no such plugin either
        modelc.from_xml_string(xml)
    monkeypatch.setattr(mujoco.MjModel, "from_xml_string", lambda text, assets: text)
    with pytest.warns(modelc.FallbackWarning, match="plugin"):
        assert modelc.from_xml_string(xml) == xml
    assert "acme.glue" in modelc.Spec.from_string(xml).compile()


def test_an_unknown_release_is_left_to_mujoco_with_one_warning(mujoco: Any, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(mujoco, "__version__", mujoco.__version__ + "9")
    release = modelc.Spec().release
    if release.rpartition(".")[0] != mujoco.__version__.rpartition(".")[0] or not release.endswith(".0"):
        pytest.skip("the nearest known release has another dialect")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert modelc.from_xml_string(SCENE, {"t.obj": TETRAHEDRON}).nmesh == 1
        spec = scene()
        spec.body("rock").pos = [1, 2, 3]
        assert spec.compile().body_pos[1].tolist() == [1, 2, 3]
    assert [each.category for each in caught] == [modelc.FallbackWarning]


def test_the_cache_keeps_to_its_limit() -> None:
    limit = modelc.set_cache_limit(100_000)
    try:
        spec = scene()
        for step in range(40):
            spec.texture("floor").rgb1 = [step / 40, 0, 0]
            spec.compile()
        assert 50_000 < modelc.cache_size() <= 100_000
    finally:
        modelc.set_cache_limit(limit)


def test_other_threads_run_during_a_compile() -> None:
    """A compile that reads a pipe ends only if this thread gets to write to it."""
    os.mkfifo("pipe.xml")
    with ThreadPoolExecutor(1) as pool:
        model = pool.submit(modelc.from_xml_path, "pipe.xml")
        with open("pipe.xml", "w") as pipe:
            pipe.write(ARM)
        assert model.result().nq == 2


def test_threads_may_share_a_spec_and_the_cache() -> None:
    shared = scene()

    def episode(step: int) -> bool:
        own = shared.copy()
        own.mesh("t").scale = [1 + step % 3] * 3
        shared.body("rock").pos = [step, 0, 0]
        return bool(own.compile().mesh_scale[0, 0] == 1 + step % 3 and shared.compile().nmesh == 1)

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(episode, range(60)))


def test_a_forked_child_goes_on_compiling() -> None:
    spec = scene()
    model = spec.compile()
    child = os.fork()
    if child == 0:
        try:
            spec.mesh("t").scale = [2, 2, 2]
            os._exit(0 if spec.compile(into=model).mesh_scale[0, 0] == 2 else 1)
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0


@pytest.fixture
def small_pages() -> Iterator[None]:
    """Linux may turn a page that is already in use into a huge one at any time, which would pass for growth."""
    set_thp_disable, prctl = 41, ctypes.CDLL(None).prctl
    rest = [ctypes.c_ulong(0)] * 3
    prctl(set_thp_disable, ctypes.c_ulong(1), *rest)
    yield
    prctl(set_thp_disable, ctypes.c_ulong(0), *rest)


@pytest.mark.usefixtures("small_pages")
@pytest.mark.skipif(not Path("/proc/self/statm").exists(), reason="it reads Linux's figure for resident memory")
def test_ten_thousand_episodes_do_not_grow_the_process() -> None:
    spec = scene()
    body, key, model = spec.body("rock"), spec.add_key(), spec.compile()
    resident = []
    for step in range(11_000):
        body.euler, key.qpos = [0, 0, step], [step, 0, 0, 1, 0, 0, 0]
        model = spec.compile(into=model)
        if step % 20 == 0:
            scene().copy().compile()
        if step in (1000, 10_999):
            resident.append(int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE"))
    assert resident[1] - resident[0] < 500_000


ENVIRONMENTS = ["Ant", "HalfCheetah", "Hopper", "Humanoid", "HumanoidStandup", "InvertedDoublePendulum"]
ENVIRONMENTS += ["InvertedPendulum", "Pusher", "Reacher", "Swimmer", "Walker2d"]


@pytest.mark.filterwarnings("ignore::modelc.ModelWarning")
@pytest.mark.parametrize("name", ENVIRONMENTS)
def test_gymnasium_gives_the_same_rollouts(name: str, mujoco: Any, monkeypatch: pytest.MonkeyPatch) -> None:
    """Each step starts from the same state, since contacts would magnify the last bits of a constant without end."""
    gymnasium = pytest.importorskip("gymnasium")
    theirs = gymnasium.make(f"{name}-v5").unwrapped
    monkeypatch.setattr(mujoco.MjModel, "from_xml_path", modelc.from_xml_path)
    ours = gymnasium.make(f"{name}-v5").unwrapped
    assert ours.model in modelc._mjmodel._records
    assert ours.reset(seed=1)[0] == pytest.approx(theirs.reset(seed=1)[0], abs=1e-12)
    theirs.action_space.seed(1)
    for _ in range(100):
        for state in ("qpos", "qvel", "qacc_warmstart"):
            getattr(ours.data, state)[:] = getattr(theirs.data, state)
        action = theirs.action_space.sample()
        (seen, reward, *_), (expected, expected_reward, *_) = ours.step(action), theirs.step(action)
        assert [*seen, reward] == pytest.approx([*expected, expected_reward], rel=1e-7, abs=1e-7)


def test_qhull_gives_a_hull_mujocos_order(mujoco: Any) -> None:
    xml = """<mujoco><asset><mesh name="m" vertex="1 0 0 -1 0 0 0 2 0 0 -2 0 0 0 3 0 0 -3"
        face="0 2 4 2 1 4 1 3 4 3 0 4 2 0 5 1 2 5 3 1 5 0 3 5"/></asset>
        <worldbody><geom type="mesh" mesh="m"/></worldbody></mujoco>"""
    graph = mujoco.MjModel.from_xml_string(xml).mesh_graph.tolist()
    assert modelc.from_xml_string(xml).mesh_graph.tolist() != graph
    assert modelc.from_xml_string(xml, qhull=True).mesh_graph.tolist() == graph
    spec = modelc.Spec.from_string(xml, qhull=True)
    for each in spec, spec.copy(), pickle.loads(pickle.dumps(spec)):
        assert each.compile().mesh_graph.tolist() == graph
