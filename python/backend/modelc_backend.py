"""The build backend that pip calls (PEP 517). It runs the C project's own build, and needs no other package.

MODELC_BUILD names a build folder that is configured already. MODELC_LICENCES names a folder of further licence texts.
"""

import base64
import hashlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from io import BytesIO
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VERSION = re.findall(r"AC_INIT\(\[modelc\], \[(.+?)\]", (ROOT / "configure.ac").read_text())[0]
NAME = f"modelc-{VERSION}"
METADATA = (
    f"""Metadata-Version: 2.1
Name: modelc
Version: {VERSION}
Summary: A fast compiler, editor and checker for MuJoCo's models
License: Apache-2.0
Requires-Python: >=3.10
Requires-Dist: numpy>=1.22
Provides-Extra: mujoco
Requires-Dist: mujoco; extra == "mujoco"
Description-Content-Type: text/markdown

""".encode()
    + (ROOT / "docs/python.md").read_bytes()
)


def _make(folder: Path, target: str) -> None:
    if not (folder / "Makefile").exists():
        try:
            if not (ROOT / "configure").exists():
                subprocess.run([ROOT / "autogen.sh"], cwd=ROOT, check=True)
            subprocess.run([ROOT / "configure"], cwd=folder, env={"CFLAGS": "-O2", **os.environ}, check=True)
        except subprocess.CalledProcessError:
            sys.exit("modelc needs a C compiler, autotools and the libraries that docs/building.md lists")
    subprocess.run(["make", "--silent", f"--jobs={os.cpu_count() or 1}", target], cwd=folder, check=True)


def _stripped(path: Path) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copy(path, folder)
        subprocess.run(["strip", "-x", copy], check=True)
        return Path(copy).read_bytes()


def _package(build: Path) -> dict[str, bytes]:
    _make(build, "python-parts")
    library = build / ".libs" / ("libmodel.dylib" if sys.platform == "darwin" else "libmodel.so")
    source = ROOT / "python"
    stubs = subprocess.check_output(
        [sys.executable, "-B", source / "backend/stubs.py"], env={**os.environ, "MODELC_LIBRARY": str(library)}
    )
    texts = [source / "modelc_command.py", source / "modelc/py.typed", *sorted(source.glob("modelc/*.py"))]
    return {
        **{str(path.relative_to(source)): path.read_bytes() for path in texts},
        "modelc/elements.pyi": stubs,
        "modelc/native/libmodel.so": _stripped(library),
        "modelc/native/modelc": _stripped(build / "modelc"),
    }


def _dist_info(tag: str) -> dict[str, bytes]:
    others = os.environ.get("MODELC_LICENCES")
    licences = [ROOT / "LICENSE", ROOT / "NOTICE", *(sorted(Path(others).iterdir()) if others else ())]
    files = {
        "METADATA": METADATA,
        "WHEEL": f"Wheel-Version: 1.0\nGenerator: modelc\nRoot-Is-Purelib: false\nTag: {tag}\n".encode(),
        "entry_points.txt": b"[console_scripts]\nmodelc = modelc_command:main\n",
        **{f"licenses/{path.name}": path.read_bytes() for path in licences},
    }
    return {f"{NAME}.dist-info/{name}": contents for name, contents in files.items()}


def _record_line(name: str, contents: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(contents)}\n"


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    # It calls the library through ctypes, so it serves every Python.
    tag = "py3-none-" + re.sub("[-.]", "_", sysconfig.get_platform())
    with tempfile.TemporaryDirectory() as scratch:
        files = _package(ROOT / os.environ.get("MODELC_BUILD", scratch)) | _dist_info(tag)
    record = f"{NAME}.dist-info/RECORD"
    files[record] = ("".join(map(_record_line, files, files.values())) + f"{record},,\n").encode()
    wheel = Path(wheel_directory, f"{NAME}-{tag}.whl")
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, contents in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if "/native/" in name else 0o100644) << 16
            archive.writestr(entry, contents, zipfile.ZIP_DEFLATED)
    return wheel.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    """The C project's distribution, which has the package too."""
    sdist = Path(sdist_directory, f"{NAME}.tar.gz")
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(sdist, "w:gz") as archive:
        _make(Path(scratch), "distdir")
        archive.add(Path(scratch, NAME), NAME)
        entry = tarfile.TarInfo(f"{NAME}/PKG-INFO")
        entry.size = len(METADATA)
        archive.addfile(entry, BytesIO(METADATA))
    return sdist.name
