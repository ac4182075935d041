"""Sets up a private environment in the checkout, then starts the demo or the checks. Needs only Python.

python scripts/bootstrap.py run [ARGUMENTS of w2vgui]
python scripts/bootstrap.py test [ARGUMENTS of pytest]
"""

import ctypes
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")

# What Qt loads on Linux, and the Debian package of each. Its wheels for Windows and macOS need nothing.
QT_LIBRARIES = {
    "libdbus-1.so.3": "libdbus-1-3",
    "libEGL.so.1": "libegl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def main(task: str, *arguments: str) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("w2vgui needs Python 3.11 or later.")
    if sys.platform == "linux":
        install_system_packages([package for name, package in QT_LIBRARIES.items() if not can_load(name)])
    install("[dev]" if task == "test" else "")
    if task == "run":
        return subprocess.call([PROGRAMS / "w2vgui", *(arguments or ["demo"])])
    checks = [
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["mypy"],
        ["lint-imports"],
        ["pytest", *arguments],
    ]
    failed = [name for name, *rest in checks if subprocess.call([PROGRAMS / name, *rest], cwd=ROOT)]
    if failed:
        print("Failed:", ", ".join(failed), file=sys.stderr)
    return int(bool(failed))


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_system_packages(packages: list[str]) -> None:
    if not packages:
        return
    print("Installing system packages:", *packages, flush=True)
    root = [] if os.geteuid() == 0 else ["sudo"]
    apt = [*root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if all(map(shutil.which, [*root, "apt-get"])):
        subprocess.call([*apt, "update"])
        if subprocess.call([*apt, "install", "-y", *packages], stdout=subprocess.DEVNULL) == 0:
            return
    print("They could not be installed. If the window doesn't open, install them yourself.", file=sys.stderr)


def install(extras: str) -> None:
    """Does nothing if this list of dependencies was installed here before."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()[:16]
    stamp = ENVIRONMENT / f"installed-{digest}{extras}"
    if stamp.exists():
        return
    print(f"Installing into {ENVIRONMENT}. This takes a minute or two, once.", flush=True)
    create = [sys.executable, "-m", "venv", ENVIRONMENT]
    if subprocess.call(create):
        if sys.platform == "linux":
            install_system_packages(["python3-venv"])  # Debian leaves it out of Python
        subprocess.check_call(create)
    pip = [PROGRAMS / "python", "-m", "pip", "--disable-pip-version-check", "--quiet"]
    subprocess.check_call([*pip, "install", "--editable", f".{extras}"], cwd=ROOT)
    stamp.touch()


if __name__ == "__main__":
    if sys.argv[1:2] not in (["run"], ["test"]):
        sys.exit(__doc__)
    try:
        sys.exit(main(*sys.argv[1:]))
    except subprocess.CalledProcessError:
        sys.exit("Setting up failed; the reason is above.")
    except KeyboardInterrupt:
        sys.exit(130)
