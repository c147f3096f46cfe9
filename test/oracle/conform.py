"""Hold a modelc against MuJoCo 3.12 on a set of models. docs/testing.md describes the checks."""

import argparse
import multiprocessing
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from multiprocessing.connection import Connection
from pathlib import Path
from xml.etree.ElementTree import ParseError

import behaviour
import fields
import form
import mujoco

CHECKS = ("loads", "behaves", "fields", "exact", "canonical", "portable")
SECONDS = 120  # for all checks of one model

Result = dict[str, list[str]]  # for each check, its faults


class Refused(Exception):
    pass


def run(tool: str, verb: str, source: Path, out: Path) -> bytes:
    """Run `tool verb source -o out` and return what it wrote."""
    flags = ["--like-mujoco"] if source.suffix.lower() == ".urdf" else []
    done = subprocess.run([tool, verb, source, "-o", out, *flags], capture_output=True, timeout=SECONDS)
    if done.returncode or not Path(out).exists():
        said = done.stderr.decode(errors="replace").strip().splitlines()
        why = next((line for line in said if "error" in line), said[0] if said else "")
        raise Refused(f"{Path(tool).name} {verb} {Path(source).name}: exit {done.returncode}: {why}")
    return Path(out).read_bytes()


def compiled(tool: str, source: Path, out: Path) -> mujoco.MjModel:
    run(tool, "load", source, out)
    warnings: list[str] = []
    mujoco.set_mju_user_warning(warnings.append)
    try:
        return mujoco.MjModel.from_binary_path(str(out))
    except ValueError as error:
        raise Refused(f"MuJoCo cannot open the binary: {warnings or error}") from None


def check(modelc: str, source: Path, work: Path, out: Connection) -> None:
    """Send each check's faults as soon as they are known, so that a crash loses only the rest."""
    os.chdir(work)
    peer, saved, padded = os.environ["PEER"], work / "saved.xml", work / "padded.xml"
    want = compiled(peer, source, work / "want.mjb")
    got = cache(lambda: compiled(modelc, source, work / "got.mjb"))
    text = cache(lambda: run(modelc, "save", source, saved))

    def loads() -> list[str]:
        got()
        return []

    def exact() -> list[str]:
        got(), text()
        same = run(modelc, "load", saved, work / "reloaded.mjb") == (work / "got.mjb").read_bytes()
        return [] if same else ["the saved model reloads to other bytes"]

    def canonical() -> list[str]:
        faults = list(form.faults(text()))
        padded.write_bytes(form.padded(text()))
        if run(modelc, "save", saved, work / "again.xml") != text():
            faults.append("a second save differs")
        elif run(modelc, "save", padded, work / "again.xml") != text():
            faults.append("the save changes when defaults are spelled out and attributes reordered")
        return faults

    def portable() -> list[str]:
        text()
        return fields.differences(compiled(peer, saved, work / "theirs.mjb"), want)

    steps: dict[str, Callable[[], list[str]]] = {
        "loads": loads,
        "fields": lambda: fields.differences(got(), want),
        "exact": exact,
        "canonical": canonical,
        "portable": portable,
        "behaves": lambda: behaviour.differences(got(), want),
    }
    for name, step in steps.items():
        try:
            out.send((name, step()))
        except (Refused, ParseError, mujoco.FatalError) as why:
            out.send((name, [str(why)]))


def isolated(modelc: str, source: Path) -> Result:
    """A wrong binary can crash MuJoCo, so each model gets a process of its own."""
    context = multiprocessing.get_context("forkserver")
    with tempfile.TemporaryDirectory() as work:
        reader, writer = context.Pipe(duplex=False)
        child = context.Process(target=check, args=(modelc, source.resolve(), Path(work), writer))
        child.start()
        writer.close()
        result: Result = {}
        try:
            while reader.poll(SECONDS):
                name, faults = reader.recv()
                result[name] = faults
            child.kill()
        except EOFError:
            pass
        child.join()
    return {name: result.get(name, [f"crashed or timed out (exit {child.exitcode})"]) for name in CHECKS}


def selection(args: argparse.Namespace) -> list[tuple[str, Path]]:
    if args.models or not args.manifest:
        return [("given", path) for path in args.models]
    rows = [line.split("\t") for line in args.manifest.read_text().splitlines()]
    wanted = args.group.split(",") if args.group else None
    return [(group, args.manifest.parent / path) for group, path in rows if not wanted or group in wanted]


def main() -> int:
    parser = argparse.ArgumentParser(prog="conform", description=__doc__)
    parser.add_argument("modelc", help="the modelc executable")
    parser.add_argument("models", nargs="*", type=Path, help="models to check, instead of a manifest")
    parser.add_argument("--manifest", type=Path, help="a file with a line `group<TAB>path` for each model")
    parser.add_argument("--group", help="only these groups of the manifest, separated by commas")
    parser.add_argument("--lines", type=int, default=2, help="faults to print for each failed check")
    args = parser.parse_args()
    models = selection(args)
    if not models:
        parser.error("no model selected: name some, or give --manifest")

    multiprocessing.set_forkserver_preload(["plugins", "fields", "behaviour", "numpy.ma", "numpy.random", "__main__"])
    modelc = os.path.abspath(args.modelc)
    total, passed = Counter[str](), Counter[tuple[str, str]]()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for (group, path), result in zip(models, pool.map(lambda row: isolated(modelc, row[1]), models), strict=True):
            printed: set[str] = set()
            for name, faults in result.items():
                for fault in faults[: args.lines]:
                    if fault not in printed:
                        print(f"{os.path.relpath(path)}: {name}: {fault}", flush=True)
                    printed.add(fault)
                passed.update([] if faults else [(group, name), ("all", name)])
            total.update((group, "all"))

    print(f"\n{'group':10}{'models':>10}" + "".join(f"{name:>10}" for name in CHECKS))
    for group in sorted(total.keys() - {"all"}):
        print(f"{group:10}{total[group]:10}" + "".join(f"{passed[group, name]:10}" for name in CHECKS))
    print(f"of {total['all']}: " + ", ".join(f"{name} {passed['all', name]}" for name in CHECKS))
    return int(any(passed["all", name] < total["all"] for name in CHECKS))


if __name__ == "__main__":
    sys.exit(main())
