"""Sets up a private environment in the checkout, then starts the demo or the checks. Needs only Python.

python scripts/bootstrap.py run [ARGUMENTS of w2vgui]
python scripts/bootstrap.py test [ARGUMENTS of pytest]
"""

from __future__ import annotations

import ctypes
import hashlib
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PIP = [PROGRAMS / "python", "-m", "pip", "--disable-pip-version-check", "--quiet"]
COMPILE = "from w2vgui.api.compiling import compile_ahead; compile_ahead()"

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
        return run([newer_python(), __file__, task, *arguments])
    if sys.platform == "linux" and (task == "test" or os.geteuid() == 0 or has_display()):
        install_system_packages([package for name, package in QT_LIBRARIES.items() if not can_load(name)])
    install("[dev]" if task == "test" else "[speeches]")
    if sys.platform == "darwin":
        # iCloud Drive flags all that is in a dotted folder as hidden. Python then skips its .pth files,
        # and Qt its plugins.
        subprocess.call(["chflags", "-R", "nohidden", ENVIRONMENT])
    if task == "run":
        return run([PROGRAMS / "w2vgui", *(arguments or ["demo"])])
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


def run(command: list[str | Path]) -> int:
    """Ctrl-C is left to the program, which may have a checkpoint to save."""
    signal.signal(signal.SIGINT, lambda *_: None)
    code = subprocess.call(command)
    if not 0 <= code < 256:  # a signal, or one of Windows's status codes
        print(f"w2vgui ended abruptly, with code {code if code < 0 else hex(code)}.", file=sys.stderr)
        return 1
    return code


def newer_python() -> str:
    """The `python3` of macOS is too old, but another may be installed beside it."""
    for minor in range(11, 20):
        found = shutil.which(f"python3.{minor}")
        if found and subprocess.call([found, "-c", ""], stderr=subprocess.DEVNULL) == 0:
            return found
    sys.exit("w2vgui needs Python 3.11 or later. Install it from https://www.python.org/downloads/")


def has_display() -> bool:
    return any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))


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
    if stamp.exists() or (ENVIRONMENT / f"installed-{digest}[dev]").exists():
        return
    print(f"Installing into {ENVIRONMENT}. This takes a minute or two, once.", flush=True)
    link_checkout()  # one that an earlier set-up left may keep this Python from starting
    create = [sys.executable, "-m", "venv", ENVIRONMENT]
    if subprocess.call(create):
        if sys.platform == "linux":
            install_system_packages(["python3-venv"])  # Debian leaves it out of Python
        if subprocess.call(create):
            sys.exit(f"Can't make an environment in {ENVIRONMENT}.")
    if not install_checkout(extras):
        sys.exit(why_not_installed())
    # Some systems, such as Windows on ARM, have no wheel of pyarrow. Only Parquet files need it.
    if extras != "[dev]" and not install_checkout("[parquet]", "--only-binary", "pyarrow", quietly=True):
        print("pyarrow could not be installed here, so Parquet files can't be read.", file=sys.stderr)
    print("Compiling for this processor.", flush=True)
    # If this fails, each kernel is still compiled when it is first needed.
    subprocess.call([PROGRAMS / "python", "-c", COMPILE], cwd=ROOT)
    stamp.touch()


def install_checkout(extras: str, *options: str, quietly: bool = False) -> bool:
    # An older release with a wheel for this system is better than a newer one that needs a compiler.
    command = [*PIP, "install", "--prefer-binary", *options, "--editable", f".{extras}"]
    code = subprocess.call(command, cwd=ROOT, stderr=subprocess.DEVNULL if quietly else None)
    link_checkout()
    return code == 0


def link_checkout() -> None:
    """Makes the environment's link to the checkout relative, and so ASCII.

    pip's names the whole path in UTF-8, which Python 3.11 reads in Windows's code page: under a user
    called José it finds nothing, and under Ángel it fails to start.
    """
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(ENVIRONMENT)}))
    for link in packages.glob("*w2vgui.pth"):
        link.write_text(os.path.relpath(ROOT, packages), encoding="ascii")


def why_not_installed() -> str:
    """pip says "No matching distribution" both without a network and without a wheel."""
    probe = [*PIP, "install", "--dry-run", "--ignore-installed", "--retries", "0", "pip"]
    if subprocess.call(probe, stderr=subprocess.DEVNULL):
        return "pip can't reach its package index. Check the network, and run this again."
    system = sysconfig.get_platform()
    version = ".".join(map(str, sys.version_info[:2]))
    other = "Python 3.13, or the x64 build of Python" if system == "win-arm64" else "a 64-bit Python 3.13"
    return (
        "The network works, but a dependency could not be installed; pip's reason is above. "
        f"If it has no build for Python {version} on {system}, delete {ENVIRONMENT} and use {other}."
    )


if __name__ == "__main__":
    if sys.argv[1:2] not in (["run"], ["test"]):
        sys.exit(__doc__)
    sys.stdout.reconfigure(errors="replace")  # a log's code page may lack letters of the checkout's path
    try:
        sys.exit(main(*sys.argv[1:]))
    except subprocess.CalledProcessError:
        sys.exit("Setting up failed; the reason is above.")
    except KeyboardInterrupt:
        sys.exit(130)
