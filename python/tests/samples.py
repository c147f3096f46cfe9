"""Models that several tests use."""

from pathlib import Path
from typing import Any

import modelc

MODELS = Path(__file__).parents[2] / "models"

TETRAHEDRON = b"v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"

ARM = """<mujoco model="arm">
  <default><geom size="0.1"/><default class="soft"><geom density="10"/></default></default>
  <worldbody>
    <body name="upper" pos="0 0 1">
      <joint name="shoulder" range="-45 90"/><geom name="upper" class="soft"/><site name="tip" pos="1 0 0"/>
    </body>
    <body name="wheel"><joint name="axle"/><geom name="wheel"/></body>
  </worldbody>
  <actuator><motor name="shoulder" joint="shoulder"/><motor name="axle" joint="axle"/></actuator>
  <keyframe><key name="home" qpos="0.5 2" ctrl="3 4"/></keyframe>
</mujoco>"""

SCENE = """<mujoco>
  <asset>
    <mesh file="t.obj"/>
    <texture name="floor" type="2d" builtin="checker" width="64" height="64"/>
    <hfield name="hill" nrow="2" ncol="2" size="1 1 1 1" elevation="0 1 2 3"/>
  </asset>
  <worldbody><body name="rock"><freejoint/><geom name="rock" type="mesh" mesh="t"/></body></worldbody>
</mujoco>"""


def scene() -> modelc.Spec:
    return modelc.Spec.from_string(SCENE, {"t.obj": TETRAHEDRON})


def assert_fresh(model: Any, spec: modelc.Spec) -> None:
    """The model has the very bytes that compiling the spec anew gives."""
    assert modelc.load(model).to_bytes() == modelc.load(spec.copy().compile()).to_bytes()
