"""Lays out, on Linux, another system's Python with the project's dependencies. Needs micromamba and uv."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Later Pythons call functions that Wine 8 lacks, in platform.machine() and os.getppid().
PYTHON_VERSION = "3.11"
CONDA_LICENCES = "conda-meta/licences"  # within an environment, a folder for each package
_DEBIAN_PACKAGES = {"makensis": "nsis", "wine": "wine", "Xvfb": "xvfb", "xdotool": "xdotool"}


def require(*programs: str) -> None:
    if missing := [name for name in programs if not shutil.which(name)]:
        packages = " ".join(_DEBIAN_PACKAGES[name] for name in missing if name in _DEBIAN_PACKAGES)
        advice = f" On Debian or Ubuntu, run: apt install {packages}" if packages else ""
        sys.exit(f"This needs programs that are not on the PATH: {', '.join(missing)}.{advice}")


def install_conda_packages(folder: Path, platform: str, *arguments: str) -> None:
    """Replaces `folder` with conda-forge's packages for a platform such as win-64."""
    require("micromamba")
    shutil.rmtree(folder, ignore_errors=True)
    with tempfile.TemporaryDirectory() as cache:
        create = ["micromamba", "create", "--yes", "--quiet", "--always-copy", "--root-prefix", cache]
        source = ["--platform", platform, "--override-channels", "--channel", "conda-forge"]
        subprocess.run([*create, "--prefix", folder, *source, *arguments], check=True)
        for path in (folder / "conda-meta").glob("*.json"):
            record = json.loads(path.read_bytes())
            if (licences := Path(record["extracted_package_dir"], "info", "licenses")).is_dir():
                shutil.copytree(licences, folder / CONDA_LICENCES / record["name"])


def install_wheels(
    site_packages: Path, platform: str, extras: Sequence[str] = (), packages: Sequence[str] = ()
) -> None:
    """`packages`, or else w2vgui's dependencies without w2vgui itself. `platform` is as uv names it."""
    require("uv")
    install = ["uv", "pip", "install", "--quiet", "--link-mode", "copy", "--python", sys.executable]
    system = ["--python-version", PYTHON_VERSION, "--python-platform", platform, "--only-binary", ":all:"]
    wanted = ["--requirements", ROOT / "pyproject.toml", *(f"--extra={name}" for name in extras)]
    subprocess.run([*install, *system, "--target", site_packages, *(packages or wanted)], check=True)


def stage_windows_python(folder: Path, extras: Sequence[str] = ()) -> Path:
    """Replaces `folder` with a Python for x64 Windows that can be moved, and returns its python.exe."""
    install_conda_packages(folder, "win-64", f"python={PYTHON_VERSION}")
    shutil.rmtree(folder / "lib", ignore_errors=True)  # pip, laid out for Linux, would hide Lib
    # Beside the modules that load them, these need no activation and no PATH.
    for library in (folder / "Library" / "bin").glob("*.dll"):
        if not (folder / library.name).exists():
            library.replace(folder / "DLLs" / library.name)
    install_wheels(folder / "Lib" / "site-packages", "x86_64-pc-windows-msvc", extras)
    return folder / "python.exe"
