"""Time a modelc beside MuJoCo 3.12, whole process against whole process, taking turns."""

import argparse
import math
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from engines import WASM, Engine, Refused
from scenes import SCENES

Cost = tuple[float, float]  # seconds, peak MiB


def cost(tool: str, verb: str, model: Path, work: Path) -> Cost:
    out, peak = work / ("out.mjb" if verb == "load" else "out.xml"), work / "peak"
    command = [tool, verb, str(model), "-o", str(out)]
    out.unlink(missing_ok=True)
    started = time.perf_counter()
    done = subprocess.run(["/usr/bin/time", "-f", "%M", "-o", peak, *command], cwd=work, capture_output=True)
    seconds = time.perf_counter() - started
    if done.returncode or not out.exists():
        print(f"{model.name}: refused: {done.stderr.decode(errors='replace')[:100].strip()}")
        return math.nan, math.nan
    return seconds, int(peak.read_text()) / 1024


def medians(jobs: list[tuple[str, Path]], verb: str, work: Path, runs: int) -> list[Cost]:
    rounds = [[cost(tool, verb, model, work) for tool, model in jobs] for _ in range(runs)]
    return [
        (statistics.median(s for s, _ in job), statistics.median(m for _, m in job))
        for job in zip(*rounds, strict=True)
    ]


def scene(name: str, times: int, work: Path) -> Path:
    make, size = SCENES[name]
    path = work / f"{name}-x{times}.xml"
    path.write_text(make(size * times))
    return path


def wasm_seconds(release: str, verb: str, model: Path, work: Path) -> float:
    """The best of three runs in one process, since the first also compiles the WebAssembly."""
    engine, times = Engine(release, wasm=True), []
    for _ in range(3):
        time.sleep(1)  # MuJoCo would take assets from its cache while their times agree to the second
        started = time.perf_counter()
        engine.ask(verb, model, work / "out")
        times.append(time.perf_counter() - started)
    engine.stop()
    return min(times)


def estimate(args: argparse.Namespace, model: Path, native: float, work: Path) -> float:
    """MuJoCo's native time in a release that runs here only as WebAssembly. Start-up is taken to be unchanged."""
    empty = work / "empty.xml"
    empty.write_text("<mujoco/>")
    start_up = medians([(os.environ["PEER"], empty)], args.verb, work, args.runs)[0][0]
    if model.parent == work:  # a generated scene, which asks for more memory than WebAssembly has
        model.write_text(model.read_text().replace('memory="2G"', 'memory="500M"'))
    new, old = (wasm_seconds(release, args.verb, model, work) for release in (args.estimate, "3.12.0"))
    return start_up + (native - start_up) * new / old


def race(args: argparse.Namespace, work: Path) -> None:
    sets = {"given": args.models} if args.models else {}
    for path in args.list:
        sets[path.stem] = [path.resolve().parent / line for line in path.read_text().splitlines()]
    if args.scenes or not sets:
        sets["large"] = [scene(name, 1, work) for name in args.scenes or SCENES]
    summary = []
    print(f"{args.verb:44}{'modelc ms':>11}{'MuJoCo ms':>11}{'faster':>8}{'modelc MiB':>12}{'MuJoCo MiB':>12}")
    for kind in sets:
        ratios = []
        for model in sets[kind]:
            ours, theirs = medians([(args.modelc, model), (os.environ["PEER"], model)], args.verb, work, args.runs)
            if args.estimate:
                try:
                    theirs = estimate(args, model, theirs[0], work), math.nan
                except Refused:
                    print(f"{model.name}: left out, since {args.estimate} refuses it")
                    continue
            ratios.append(theirs[0] / ours[0])
            name = "/".join(model.parts[-1 if kind == "large" else -2 :])[-38:]
            times = f"{ours[0] * 1e3:11.1f}{theirs[0] * 1e3:11.1f}{ratios[-1]:7.1f}x"
            print(f"{kind:6}{name:38}{times}{ours[1]:12.0f}{theirs[1]:12.0f}", flush=True)
        whole = not any(map(math.isnan, ratios))
        figures = f"{statistics.geometric_mean(ratios):.1f}x (least {min(ratios):.1f}x)" if whole else "incomplete"
        summary.append(f"{kind} {figures}")
    print(", ".join(summary))


def growth(args: argparse.Namespace, work: Path) -> None:
    worst = [0.0, 0.0]
    for name in args.scenes or SCENES:
        jobs = [(args.modelc, scene(name, times, work)) for times in (1, 10)]
        usual, tenfold = medians(jobs, args.verb, work, args.runs)
        factors = [
            math.inf if math.isnan(big / small) else big / small for big, small in zip(tenfold, usual, strict=True)
        ]
        worst = [max(pair) for pair in zip(worst, factors, strict=True)]
        print(
            f"{name:10}{usual[0]:8.3f} s ->{tenfold[0]:8.3f} s{usual[1]:8.0f} MiB ->{tenfold[1]:7.0f} MiB", flush=True
        )
    print(f"at ten times the size: time {worst[0]:.1f}x, memory {worst[1]:.1f}x")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="race", description=__doc__)
    parser.add_argument("modelc", type=os.path.abspath, help="the modelc executable")
    parser.add_argument("models", nargs="*", type=lambda path: Path(path).resolve(), help="models to time")
    parser.add_argument("--scenes", type=lambda names: names.split(","), help=f"generated ones: {','.join(SCENES)}")
    parser.add_argument("--verb", choices=("load", "save"), default="load")
    parser.add_argument("--list", type=Path, action="append", default=[], help="a file that names a set of models")
    parser.add_argument("--estimate", choices=WASM, help="scale MuJoCo's times as this release's WebAssembly does")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--growth", action="store_true", help="time the generated scenes at 1x and 10x size instead")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        (growth if options.growth else race)(options, Path(folder))
