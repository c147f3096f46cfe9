"""Time MuJoCo's mj_compile of one spec after changes of mass, to set beside `make bench`."""

import statistics
import sys
import time

import mujoco

ROUNDS = 20

spec = mujoco.MjSpec.from_file(sys.argv[1])
spec.compile()  # fills MuJoCo's own asset cache
seconds = []
for _ in range(ROUNDS):
    spec.bodies[-1].mass *= 1.01
    started = time.perf_counter()
    model = spec.compile()
    seconds.append(time.perf_counter() - started)
    del model
print(f"fastest {min(seconds) * 1e3:.1f} ms, median {statistics.median(seconds) * 1e3:.1f} ms")
