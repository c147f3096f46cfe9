"""Specs and their elements. None of this needs MuJoCo."""

import copy
import pickle
from collections.abc import Callable
from pathlib import Path

import modelc
import numpy as np
import pytest
from samples import ARM, MODELS, TETRAHEDRON, scene


@pytest.fixture
def arm() -> modelc.Spec:
    return modelc.Spec.from_string(ARM)


def test_attributes_have_the_types_of_the_schema(arm: modelc.Spec) -> None:
    geom = arm.geom("upper")
    assert isinstance(geom, modelc.elements.Geom)
    assert (geom.type, geom.density, geom.condim, geom.classname, geom.material) == ("sphere", 10.0, 3, "soft", "")
    assert geom.mass is None and geom.fromto is None and len(geom.user) == 0
    assert arm.body("upper").mocap is False
    geom.type, geom.size, geom.contype, geom.user = "box", (1, 2, 3), 1_000_000, np.arange(40)
    geom.rgba = "1 0 0 0.5"
    arm.option.flag.gravity = False
    arm.visual.global_.fovy = 30
    model = modelc.load(arm)
    assert model.geom_size[0].tolist() == [1, 2, 3] and model.geom_contype[0] == 1_000_000
    assert geom.user.tolist() == model.geom_user[0].tolist() == list(range(40))
    assert model.geom_rgba[0, 3] == 0.5 and model.opt.disableflags and model.vis.global_.fovy == 30
    geom.density = None
    assert geom.density == 10


def test_every_attribute_of_every_sample_can_be_read() -> None:
    count = 0
    for name in ("sensors", "tendons", "equalities", "flex_plain", "textures_files", "custom", "settings"):
        spec = modelc.Spec.from_file(MODELS / f"{name}.xml", release="3.12")
        waiting: list[modelc.Element] = [spec.root]
        for element in waiting:
            waiting += element.children
            for attribute, info in element._tag.attributes.items():
                count += info.readable and getattr(element, attribute) is not None
    assert count > 2000


def test_a_wrong_edit_raises_and_changes_nothing(arm: modelc.Spec) -> None:
    before, geom = arm.to_xml(), arm.geom("upper")
    with pytest.raises(modelc.ModelError, match="bad-keyword"):
        geom.type = "cube"
    with pytest.raises(modelc.ModelError, match="wrong-count"):
        geom.pos = [1, 2, 3, 4]
    with pytest.raises(modelc.ModelError, match="bad-number"):
        geom.condim = 1.5
    with pytest.raises(TypeError, match="takes numbers"):
        geom.pos = ["a", "b", "c"]
    with pytest.raises(ValueError, match="null"):
        geom.name = "a\0b"
    with pytest.raises(AttributeError):
        geom.frictoin = 1  # type: ignore[attr-defined]
    with pytest.raises(TypeError, match="did you mean 'size'"):
        arm.worldbody.add_geom(sise=1)  # type: ignore[call-arg]
    with pytest.raises(ValueError, match="another spec"):
        modelc.Spec().delete(geom)
    assert arm.to_xml() == before


def test_a_change_to_an_array_reaches_the_spec_or_raises(arm: modelc.Spec) -> None:
    body = arm.body("upper")
    body.pos[0] = 5
    body.pos += 1
    body.pos[1:] *= 2
    assert body.pos.tolist() == [6, 2, 4]
    held = body.pos
    body.pos = [7, 8, 9]
    held[::-1][0] = 0
    np.add.at(held, [0], 1)
    assert body.pos.tolist() == held.tolist() == [8, 8, 0]
    others: list[Callable[[], object]] = [held.sort, lambda: np.copyto(held, 0), lambda: np.asarray(held).fill(0)]
    for change in others:
        with pytest.raises(ValueError, match="read-only"):
            change()
    with pytest.raises(modelc.ModelError):
        body.quat[:] = 0
    assert body.quat.tolist() == [1, 0, 0, 0]
    for own in (held.copy(), held + 1, np.array(held), copy.deepcopy(held), pickle.loads(pickle.dumps(held))):
        own[0] = -1
    assert body.pos.tolist() == [8, 8, 0]


def test_angles_are_in_the_unit_of_the_file(arm: modelc.Spec) -> None:
    assert arm.joint("shoulder").range.tolist() == [-45, 90]
    assert modelc.load(arm) == modelc.load(ARM)
    arm.body("upper").euler = [0, 0, 180]
    for spec in (arm, arm.copy(), pickle.loads(pickle.dumps(arm))):
        assert spec.compiler.angle == "degree"
        assert modelc.load(spec).body_quat[1] == pytest.approx([0, 0, 0, 1])


def test_a_built_spec_equals_its_file() -> None:
    spec = modelc.Spec()
    spec.modelname = "arm"
    spec.default.geom.size = [0.1]
    soft = spec.add_default("soft")
    soft.geom.density = 10
    upper = spec.worldbody.add_body(name="upper", pos=[0, 0, 1])
    shoulder = upper.add_joint(name="shoulder", range=[-45, 90])
    upper.add_geom(soft, name="upper")
    upper.add_site(name="tip", pos=[1, 0, 0])
    wheel = spec.worldbody.add_body(name="wheel")
    wheel.add_joint(name="axle")
    wheel.add_geom(name="wheel")
    spec.add_actuator(type="motor", name="shoulder", joint=shoulder)
    spec.add_actuator(type="motor", name="axle", joint="axle")
    spec.add_key(name="home", qpos=[0.5, 2], ctrl=[3, 4])
    assert modelc.load(spec) == modelc.load(ARM)
    assert [body.name for body in spec.bodies] == ["world", "upper", "wheel"]
    assert upper.geoms == [spec.geom("upper")] and upper.geoms[0].parent == upper
    assert spec.body("nothing") is None


def test_a_class_passes_its_changes_on(arm: modelc.Spec) -> None:
    assert [each.name for each in arm.defaults] == ["main", "soft"]
    arm.default.geom.density = 20
    arm.default.geom.friction[0] = 3
    assert [(geom.density, geom.friction[0]) for geom in arm.geoms] == [(10, 3), (20, 3)]


def test_keyframes_follow_attaching_and_deleting(arm: modelc.Spec) -> None:
    arm.attach(modelc.Spec.from_string(ARM), "r/", site="tip")
    assert arm.key("home").qpos.tolist() == [0.5, 0, 0, 2]
    assert arm.key("r/home").ctrl.tolist() == [0, 0, 3, 4]
    assert arm.body("r/upper").pos.tolist() == [1, 0, 1]
    arm.delete(arm.body("r/upper"))
    arm.key("home").qpos[1] = 7
    model = modelc.load(arm)
    assert model.key_qpos.tolist() == [[0.5, 7, 2], [0, 2, 0]]
    assert [each.name for each in arm.actuators] == ["shoulder", "axle", "r/axle"]


def test_an_attached_spec_brings_its_files_and_its_name(tmp_path: Path) -> None:
    spec = modelc.Spec()
    frames = [spec.worldbody.add_frame(pos=[x, 0, 0]) for x in (1, 2)]
    for index, frame in enumerate(frames):
        spec.attach(scene(), f"{index}/", frame=frame)
        assert spec.body(f"{index}/rock").pos[0] == index + 1
    assert modelc.load(spec).nmesh == 2
    (tmp_path / "hand.xml").write_text('<mujoco>\n<worldbody><geom size="1" material="tin"/></worldbody></mujoco>')
    spec.attach(modelc.Spec.from_file("hand.xml"), "h/")
    with pytest.raises(modelc.ModelError, match="^hand.xml:2:"):
        spec.compile()


def test_an_attachment_that_cannot_be_expanded_can_be_deleted(arm: modelc.Spec) -> None:
    frame = arm.attach(arm)
    with pytest.raises(modelc.ModelError, match="duplicate-name"):
        _ = arm.bodies
    arm.delete(frame)
    assert modelc.load(arm) == modelc.load(ARM)


def test_a_dead_element_raises() -> None:
    spec = modelc.Spec.from_string(ARM)
    geom, body, motor = spec.geom("upper"), spec.body("wheel"), spec.actuator("shoulder")
    pos = body.pos
    spec.delete(spec.body("upper"))
    uses: list[Callable[[], object]] = [lambda: geom.size, lambda: motor.name, lambda: spec.delete(geom)]
    for use in uses:
        with pytest.raises(modelc.DeadElementError, match="deleted"):
            use()
    spec = modelc.Spec()
    uses = [lambda: body.pos, body.add_geom, lambda: pos.fill(1)]
    for use in uses:
        with pytest.raises(modelc.DeadElementError, match="outlived"):
            use()


def test_copies_are_independent(tmp_path: Path) -> None:
    modelc.bundle(scene(), "scene.mjz")
    for spec in (scene(), modelc.Spec.from_file("scene.mjz")):
        spec.body("rock").pos = [1, 2, 3]
        for other in (spec.copy(), copy.copy(spec), copy.deepcopy(spec), pickle.loads(pickle.dumps(spec))):
            assert not modelc.diff(spec, other)
            other.body("rock").pos = [0, 0, 0]
        assert spec.body("rock").pos.tolist() == [1, 2, 3]


def test_a_file_in_memory_can_be_replaced() -> None:
    spec = scene()
    mass = modelc.load(spec).body_mass[1]
    spec.add_file("t.obj", TETRAHEDRON.replace(b"0 0 1", b"0 0 2"))
    assert modelc.load(spec).body_mass[1] == pytest.approx(2 * mass, rel=1e-5)
    assert modelc.load(scene()).body_mass[1] == mass
