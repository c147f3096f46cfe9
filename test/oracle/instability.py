"""Simulate random arms in MuJoCo, to see that `unstable` and `stiff-solref` say what happens.

Usage: instability MODELC [COUNT]
"""

import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import mujoco
import numpy as np

NUDGE = 1e-7
STEPS = 400


def scale(low: float, high: float) -> float:
    return float(10 ** random.uniform(low, high)) if random.random() < 0.6 else 0


def draw_arm() -> str:
    count = random.randint(1, 3)
    bodies = servos = ""
    for i in range(count):
        axis, kind = random.choice(["1 0 0", "0 1 0", "0 1 1"]), random.choice(["hinge", "hinge", "slide"])
        bodies += f"""<body pos='0 0 .2'><geom size='.05' pos='0 0 .1' contype='0'/><joint name='j{i}' type='{kind}'
            axis='{axis}' stiffness='{scale(0, 4.5)}' damping='{scale(-2, 1.5)}' armature='{scale(-4, -2)}'/>"""
        servos += f"<position joint='j{i}' kp='{scale(0, 4)}' kv='{scale(-2, 1)}' gear='{random.choice([1, 2])}'/>"
    integrator = random.choice(["Euler", "RK4", "implicit", "implicitfast"])
    return f"""<mujoco><option gravity='0 0 0' integrator='{integrator}'>
        <flag autoreset='disable' eulerdamp='{random.choice(["enable", "enable", "disable"])}'/></option>
        <worldbody>{bodies}{"</body>" * count}</worldbody><actuator>{servos}</actuator>
        <tendon><fixed stiffness='{scale(0, 4.5)}' damping='{scale(-3, 1) * random.randint(0, 1)}'>
        <joint joint='j0' coef='1'/><joint joint='j{count - 1}' coef='.5'/></fixed></tendon></mujoco>"""


def grows(xml: str) -> bool:
    model = mujoco.MjModel.from_xml_string(xml)
    data = mujoco.MjData(model)
    data.qvel = NUDGE * np.linspace(1, 2, model.nv)
    for _ in range(STEPS):
        mujoco.mj_step(model, data)
        if not np.abs(data.qvel).max() < 1e5 * NUDGE:
            return True
    return False


def weld(time_constant: float, refsafe: str) -> str:
    return f"""<mujoco><option gravity='0 0 0'><flag refsafe='{refsafe}'/></option>
        <worldbody><body name='b'><freejoint/><geom size='.1'/></body></worldbody>
        <equality><weld body1='b' solref='{time_constant} 1'/></equality></mujoco>"""


def first_acceleration(xml: str) -> float:
    model = mujoco.MjModel.from_xml_string(xml)
    data = mujoco.MjData(model)
    data.qpos[0] = 0.01
    mujoco.mj_forward(model, data)
    return float(data.qacc[0])


def main(folder: Path) -> bool:
    random.seed(1)
    for i in range(int(sys.argv[2]) if sys.argv[2:] else 1000):
        (folder / f"{i}.xml").write_text(draw_arm())
    checked = subprocess.run([sys.argv[1], "check", "--json", folder], capture_output=True, check=True)
    tally: Counter[tuple[bool, bool]] = Counter()
    for model in json.loads(checked.stdout)["models"]:
        warned = any(diagnostic["code"] == "unstable" for diagnostic in model["diagnostics"])
        tally[warned, grows(Path(model["path"]).read_text())] += 1
    print(f"warned: {tally[True, True]} diverge, {tally[True, False]} hold")
    print(f"not warned: {tally[False, True]} diverge, {tally[False, False]} hold")
    raised = first_acceleration(weld(1e-3, "enable")) == first_acceleration(weld(4e-3, "enable"))
    diverges = grows(weld(1e-3, "disable")) and not grows(weld(4e-3, "disable"))
    print(f"a short solref is raised to two steps: {raised}; without refsafe it diverges: {diverges}")
    return raised and diverges and tally[True, True] > 0 and not tally[True, False]


with tempfile.TemporaryDirectory() as scratch:
    sys.exit(0 if main(Path(scratch)) else 1)
