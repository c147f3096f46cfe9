"""The commands as functions, diagnostics, and models without MuJoCo."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import modelc
import pytest
from samples import ARM, MODELS, SCENE, TETRAHEDRON, scene

BROKEN = '<mujoco>\n<worldbody><geom size="1" material="tin"/>\n<site tpye="box"/></worldbody></mujoco>'


def run(*arguments: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "modelc", *arguments, "--mujoco", modelc.Spec().release]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_an_error_has_every_diagnostic_and_prints_as_the_command_does() -> None:
    Path("broken.xml").write_text(BROKEN)
    with pytest.raises(ValueError) as caught:
        modelc.from_xml_path("broken.xml")
    error = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(error, modelc.ModelError)
    found = {(each.code, each.path, each.line, each.end_line) for each in error.diagnostics}
    assert found == {("unknown-name", "broken.xml", 2, 2), ("unknown-attribute", "broken.xml", 3, 3)}
    assert run("load", "broken.xml").stderr.startswith(str(error) + "\n")
    assert modelc.check("broken.xml") == list(error.diagnostics)


def test_a_warning_names_the_caller() -> None:
    with pytest.warns(modelc.ModelWarning, match="xml-repaired") as caught:
        modelc.from_xml_string("<mujoco model='a & b'/>")
    assert [each.filename for each in caught] == [__file__]


def test_check_warns_of_what_loads() -> None:
    assert {each.code for each in modelc.check(scene())} == {"unused-asset"}
    assert not modelc.check(SCENE, {"t.obj": TETRAHEDRON}, ignore=["unused-asset"])
    with pytest.raises(ValueError, match="no warning"):
        modelc.check(ARM, ignore=["nothing"])


def test_diff_takes_files_specs_and_models() -> None:
    spec = modelc.Spec.from_string(ARM)
    assert not modelc.diff(ARM, spec.compile())
    spec.geom("wheel").friction = [2]
    (change,) = modelc.diff(modelc.load(ARM), spec)
    assert (change.type, change.kind, change.name, change.attribute) == ("value", "geom", "wheel", "friction")
    assert str(change).startswith("geom 'wheel': friction 1 ")


def test_text_is_what_the_commands_write() -> None:
    Path("arm.xml").write_text(ARM)
    assert modelc.save("arm.xml") == run("save", "arm.xml").stdout
    assert modelc.tidy("arm.xml", "tidy.xml") == run("tidy", "arm.xml").stdout == Path("tidy.xml").read_text()
    assert modelc.format("arm.xml") == modelc.format(ARM) != ARM
    assert not modelc.diff(modelc.format(ARM, width=40), modelc.tidy(modelc.Spec.from_string(ARM)))


def test_files_are_written_but_never_over_an_input() -> None:
    Path("t.obj").write_bytes(TETRAHEDRON)
    Path("scene.xml").write_text(SCENE)
    os.mkdir("out")
    assert modelc.save("scene.xml", "out/saved.xml") == Path("out/saved.xml").read_text()
    modelc.bundle("scene.xml", "bundle")
    assert not modelc.diff("out/saved.xml", "bundle/model.xml")
    assert modelc.export("scene.xml", "scene.glb") == Path("scene.glb").read_bytes()
    assert modelc.export(ARM, key="home").startswith(b"glTF")
    assert modelc.export(ARM, key="home") != modelc.export(ARM)
    for write in (modelc.save, modelc.export, modelc.tidy):
        with pytest.raises(modelc.ModelError, match="overwrite"):
            write("scene.xml", "t.obj")
    with pytest.raises(ValueError, match="no keyframe"):
        modelc.export(ARM, key="away")


def test_a_model_has_its_arrays_for_any_release() -> None:
    with pytest.warns(modelc.ModelWarning, match="settotalmass"):  # which that release means to remove
        model = modelc.load(MODELS / "humanoid.xml", release="4.1")
    masses = modelc.load(ARM).body_mass  # it outlives its model
    assert masses.shape == (3,) and masses[1] == pytest.approx(0.0418879)
    assert model.release == "4.1.0" and model.body_pos.shape == (model.nbody, 3) and model.opt.gravity[2] == -9.81
    assert model.id2name("body", model.name2id("body", "left_foot")) == "left_foot"
    assert "geom_size" in dir(model) and not hasattr(model, "geom_solmix")
    with pytest.raises(ValueError, match="read-only"):
        masses[1] = 0
    model.to_file("humanoid.mjb")
    assert modelc.load("humanoid.mjb") == model == pickle.loads(pickle.dumps(model))
    with pytest.raises(ValueError, match="does not know"):
        modelc.load(ARM, release="2.1")


def test_without_mujoco_a_model_is_ours() -> None:
    program = f"import sys; sys.modules['mujoco'] = None; import modelc; print(modelc.from_xml_string({ARM!r}))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).startswith("<modelc.Model 'arm'")


def test_a_spec_writes_over_none_of_its_files() -> None:
    Path("t.obj").write_bytes(TETRAHEDRON)
    Path("part.xml").write_text('<mujoco><asset><mesh file="t.obj"/></asset></mujoco>')
    Path("whole.xml").write_text('<mujoco><include file="part.xml"/></mujoco>')
    modelc.from_xml_path("whole.xml")  # so that the mesh comes from the cache
    spec = modelc.Spec.from_file("whole.xml")
    for each in spec, spec.copy():
        for path in "part.xml", "t.obj":
            with pytest.raises(modelc.ModelError, match="overwrite"):
                each.to_file(path)
    with pytest.raises(modelc.ModelError, match="overwrite"):
        modelc.export(spec, "whole.xml")
    spec.to_file("whole.xml")
    assert "include" not in Path("whole.xml").read_text()
