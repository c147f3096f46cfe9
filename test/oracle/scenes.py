"""Large generated models. Each function takes a size and returns MJCF text, the same on every call."""

import math
import random
from collections.abc import Callable


def numbers(rng: random.Random, count: int, low: float = -1, high: float = 1) -> str:
    return " ".join(f"{rng.uniform(low, high):.6g}" for _ in range(count))


def document(world: str, before: str = "", after: str = "") -> str:
    return f"<mujoco>\n{before}<worldbody>\n{world}</worldbody>\n{after}</mujoco>\n"


def clutter(size: int) -> str:
    """Unnamed static geoms: the cost of reading and writing alone."""
    rng = random.Random(1)
    return document(
        "".join(
            f'<geom type="box" size="{numbers(rng, 3, 0.01, 0.1)}" pos="{numbers(rng, 3, -50, 50)}"'
            f' euler="{numbers(rng, 3, -90, 90)}" rgba="{numbers(rng, 3, 0, 1)} 1"/>\n'
            for _ in range(size)
        )
    )


def arms(size: int) -> str:
    """Named six-joint arms, each with a class, servos, sensors and a tendon."""
    rng = random.Random(2)
    classes = world = servos = sensors = tendons = ""
    for arm in range(size):
        links = [f"a{arm}_{link}" for link in range(6)]
        classes += f'<default class="c{arm}"><joint damping="{numbers(rng, 1, 0, 1)}" range="-90 90"/></default>\n'
        world += (
            f'<body childclass="c{arm}" pos="{arm % 50} {arm // 50} 0">\n'
            + "".join(
                f'<body name="{link}" pos="0 0 .1"><joint name="{link}" axis="{numbers(rng, 3)}"/><site name="{link}"/>'
                f'<geom name="{link}" type="capsule" size=".02" fromto="0 0 0 {numbers(rng, 2, 0, 0.02)} .1"/>\n'
                for link in links
            )
            + "</body>" * 7
            + "\n"
        )
        servos += "".join(f'<position name="{link}" joint="{link}" kp="50"/>\n' for link in links)
        sensors += "".join(f'<jointpos name="{link}" joint="{link}"/>\n' for link in links)
        tendons += f'<spatial><site site="{links[0]}"/><site site="{links[-1]}"/></spatial>\n'
    rest = f"<tendon>{tendons}</tendon><actuator>{servos}</actuator><sensor>{sensors}</sensor>"
    return document(world, f'<size memory="2G"/><default>{classes}</default>\n', rest)


def boxes(size: int) -> str:
    """Free bodies made by replicate."""
    body = '<body name="b"><freejoint/><geom type="box" size=".1 .2 .3"/></body>'
    row = f'<replicate count="{size // 20}" offset="1 0 0" sep="_">{body}</replicate>'
    return document(f'<replicate count="20" offset="0 1 0" sep="-">{row}</replicate>\n', '<size memory="2G"/>')


def rock(size: int) -> str:
    """One inline mesh with about this many vertices, which needs a hull."""
    rng, side = random.Random(3), math.isqrt(size)
    vertices, faces = [], []
    for row in range(side):
        for column in range(side):
            polar, around, radius = (math.pi * (row + 0.5) / side, math.tau * column / side, rng.uniform(0.9, 1))
            point = (math.sin(polar) * math.cos(around), 2 * math.sin(polar) * math.sin(around), 3 * math.cos(polar))
            vertices += [f"{radius * x:.6g}" for x in point]
            here, beside = row * side + column, row * side + (column + 1) % side
            if row + 1 < side:
                faces += [here, here + side, beside, beside, here + side, beside + side]
    mesh = f'<asset><mesh name="m" vertex="{" ".join(vertices)}" face="{" ".join(map(str, faces))}"/></asset>\n'
    return document('<body><freejoint/><geom type="mesh" mesh="m"/></body>\n', mesh)


def cloth(size: int) -> str:
    """A flexcomp grid with about this many vertices."""
    side = math.isqrt(size)
    grid = f'<flexcomp name="f" type="grid" dim="2" count="{side} {side} 1" spacing=".02 .02 .02" radius=".001">'
    return document(f'{grid}<edge equality="true"/></flexcomp>\n', '<size memory="2G"/><option solver="CG"/>')


# Each scene with its usual size.
SCENES: dict[str, tuple[Callable[[int], str], int]] = {
    "clutter": (clutter, 5000),
    "arms": (arms, 100),
    "boxes": (boxes, 400),
    "rock": (rock, 40000),
    "cloth": (cloth, 900),
}
