"""Runs this checkout on x64 Linux as a Windows program (Wine) or as an ARM Linux program (QEMU).

scripts/emulate windows|arm [ARGUMENTS of python]
scripts/emulate windows -m pytest tests/core

Each system is set up on first use, in build/emulate or in the folder that W2VGUI_EMULATE names.
"""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import wine
from staging import (
    PYTHON_VERSION,
    ROOT,
    install_conda_packages,
    install_wheels,
    require,
    stage_windows_python,
)

EXTRAS = ["dev"]
# Debian's packages of the C library, and of what Qt loads to run offscreen.
ARM_LIBRARIES = (
    "libc6 libglib2.0-0 libpcre2-8-0 libgl1 libglvnd0 libglx0 libegl1 libx11-6 libxcb1 libxau6 libxdmcp6 "
    "libbsd0 libmd0 libfontconfig1 libfreetype6 libpng16-16 libbrotli1 libxkbcommon0 libdbus-1-3 "
    "libsystemd0 libcap2 libgcrypt20 libgpg-error0 liblz4-1"
)
# Windows's clock ticks 64 times a second, and Wine's all the time. Dask waits until it has read the same
# time five times over, which under Wine is for ever.
COARSE_CLOCK = """\
import functools, time
time.time = functools.partial(lambda exact: int(exact() * 64) / 64, time.time)
"""


def set_up_windows(folder: Path) -> None:
    wine.make_prefix(folder / "wine")
    stage_windows_python(folder / "python", EXTRAS)
    (folder / "python/Lib/site-packages/sitecustomize.py").write_text(COARSE_CLOCK)


def run_windows(folder: Path, arguments: list[str]) -> int:
    variables = {
        "PYTHONPATH": wine.windows_path(ROOT),
        "PYTHONPYCACHEPREFIX": r"C:\bytecode",
        "NUMBA_CACHE_DIR": r"C:\numba",
    }
    return wine.run(folder / "wine", [folder / "python" / "python.exe", *arguments], variables)


def set_up_arm(folder: Path) -> None:
    require("qemu-aarch64", "apt-get", "dpkg")
    python, libraries = folder / "python", folder / "libraries"
    install_conda_packages(python, "linux-aarch64", f"python={PYTHON_VERSION}")
    install_wheels(python / f"lib/python{PYTHON_VERSION}/site-packages", "aarch64-manylinux_2_36", EXTRAS)
    _unpack_arm_libraries(libraries, folder / "apt")

    # As sys.executable, this also starts child processes, so the kernel needs no binfmt_misc.
    qemu = [
        "qemu-aarch64",
        "-cpu",
        "neoverse-n1",
        "-L",
        str(libraries),
        "-E",
        f"LD_LIBRARY_PATH={python}/lib",
    ]
    launcher = python / "bin" / "emulated"
    launcher.write_text(
        f'#!/bin/sh\nexec {shlex.join(qemu)} -0 "$0" "${{0%/*}}/python{PYTHON_VERSION}" "$@"\n'
    )
    launcher.chmod(0o755)


def _unpack_arm_libraries(target: Path, scratch: Path) -> None:
    """The machine's own apt state is left alone."""
    for name in ("lists", "archives"):
        (scratch / name / "partial").mkdir(parents=True, exist_ok=True)
    options = {
        "APT::Architecture": "arm64",
        "APT::Architectures": "arm64",
        "Dir::Cache": scratch,
        "Dir::State::lists": scratch / "lists",
        "Dir::State::status": os.devnull,
    }
    apt = ["apt-get", "-qq", *(f"-o{name}={value}" for name, value in options.items())]
    subprocess.run([*apt, "update"], check=True)
    subprocess.run([*apt, "download", *ARM_LIBRARIES.split()], cwd=scratch, check=True)
    for package in scratch.glob("*.deb"):
        subprocess.run(["dpkg", "--extract", package, target], check=True)
    shutil.rmtree(scratch)


def run_arm(folder: Path, arguments: list[str]) -> int:
    variables = {
        "PYTHONPATH": str(ROOT),
        "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
        "PYTHONDONTWRITEBYTECODE": "",
        "NUMBA_CACHE_DIR": str(folder / "numba"),
        "QT_QPA_PLATFORM": "offscreen",
        **{f"XDG_{kind}_HOME": str(folder / kind.lower()) for kind in ("DATA", "CONFIG", "CACHE")},
    }
    return subprocess.call([folder / "python/bin/emulated", *arguments], env={**os.environ, **variables})


SYSTEMS = {"windows": (set_up_windows, run_windows), "arm": (set_up_arm, run_arm)}


def main(system: str, *arguments: str) -> int:
    set_up, run = SYSTEMS[system]
    folder = Path(os.environ.get("W2VGUI_EMULATE") or ROOT / "build" / "emulate").resolve() / system
    stamp = folder / "ready"
    if not stamp.exists():
        print(f"Setting up {folder}. Delete it to set up afresh.", file=sys.stderr)
        folder.mkdir(parents=True, exist_ok=True)
        set_up(folder)
        stamp.touch()
    return run(folder, list(arguments))


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in SYSTEMS:
        sys.exit(__doc__)
    try:
        sys.exit(main(*sys.argv[1:]))
    except subprocess.CalledProcessError:
        sys.exit("Setting up failed; the reason is above.")
    except KeyboardInterrupt:
        sys.exit(130)
