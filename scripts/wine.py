"""A Wine prefix that passes for a fresh Windows 10. Needs Wine 8 or later, binutils and micromamba."""

import os
import re
import shutil
import struct
import subprocess
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from staging import install_conda_packages, require

_ICU_VERSION = 78
_COLOUR_FUNCTIONS = "OpenColorProfileW CloseColorProfile GetColorProfileFromHandle WcsCreateIccProfile"
_SWITCHED_OFF = "mscoree,mshtml,winemenubuilder.exe,winedbg.exe"
# Wine has its own copies of these. A fresh Windows has none, so a program must bring them.
_VISUAL_CPP = "msvcp140,msvcp140_1,msvcp140_2,vcruntime140,vcruntime140_1,vcomp140,concrt140"


def environment(prefix: Path) -> dict[str, str]:
    """For any Wine command. It leaves out the variables that are meant for this machine's Python."""
    return {
        **{name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "XDG_"))},
        "LC_ALL": "C.UTF-8",  # file names in UTF-8 outside, and code page 1252 inside
        "WINEPREFIX": str(prefix.resolve()),
        "WINEDEBUG": os.environ.get("WINEDEBUG", "-all"),
        "WINEDLLOVERRIDES": f"{_SWITCHED_OFF}=;{_VISUAL_CPP}=n;ucrtbase,mscms=n,b",
    }


def windows_path(path: Path) -> str:
    return "Z:" + str(path.resolve()).replace("/", "\\")


def run(prefix: Path, command: Sequence[str | Path], variables: Mapping[str, str] | None = None) -> int:
    """Returns the exit code. Output comes through a pipe, since Python under Wine can't write to a file."""
    with subprocess.Popen(
        ["wine", *command],
        env={**environment(prefix), **(variables or {})},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as program:
        output = subprocess.Popen(["cat"], stdin=program.stdout)
        program.wait()
        with suppress(subprocess.TimeoutExpired):  # Wine's services outlive it, and keep the pipe open
            output.wait(1)
        output.terminate()
    return program.returncode


def make_prefix(prefix: Path) -> None:
    """Replaces `prefix` with a clean one."""
    require("wine", "wineserver", "as", "ld", "objcopy", "objdump")
    shutil.rmtree(prefix, ignore_errors=True)
    prefix.mkdir(parents=True)
    headless = {**environment(prefix), "DISPLAY": ""}
    for command in (
        ["wine", "wineboot", "--init"],
        ["wine", "winecfg", "-v", "win10"],
        *(_font_command(name) for name in ("MessageFont", "MenuFont", "StatusFont", "IconFont")),
        ["wineserver", "-w"],
    ):
        subprocess.run(command, env=headless, check=True)
    with tempfile.TemporaryDirectory() as scratch:
        _add_missing_parts(prefix.resolve() / "drive_c" / "windows" / "system32", Path(scratch))


def _font_command(name: str) -> list[str]:
    """Sets one of the system's fonts to a stand-in for Windows's Segoe UI, at its 9 points."""
    pixels, weight = 12, 400
    font = struct.pack("<i12xi8x64s", -pixels, weight, "Liberation Sans".encode("utf-16-le"))  # a LOGFONTW
    key = r"HKCU\Control Panel\Desktop\WindowMetrics"
    return ["wine", "reg", "add", key, "/f", "/v", name, "/t", "REG_BINARY", "/d", font.hex()]


def _add_missing_parts(system: Path, scratch: Path) -> None:
    """The parts of Windows 10 that Wine 8 lacks."""
    packages = scratch / "packages"
    install_conda_packages(packages, "win-64", "--no-deps", "ucrt", f"icu={_ICU_VERSION}")
    shutil.copy(packages / "ucrtbase.dll", system)  # Wine's C runtime lacks functions that NumPy calls
    # Wheels written in Rust ask for random numbers, and Qt for the colour profile of each screen.
    _link(system / "bcryptprimitives.dll", ["ProcessPrng=advapi32.SystemFunction036"], scratch)
    _link(system / "mscms.dll", [f"{name}=zero" for name in _COLOUR_FUNCTIONS.split()], scratch)

    # Qt's core calls Windows's ICU, whose names carry no version.
    icu = f"icuuc{_ICU_VERSION}"
    for name in (icu, f"icudt{_ICU_VERSION}"):
        shutil.copy(packages / "Library" / "bin" / f"{name}.dll", system)
    listing = subprocess.check_output(["objdump", "-p", system / f"{icu}.dll"], text=True)
    converters = sorted(set(re.findall(rf"\b(ucnv_\w+)_{_ICU_VERSION}\b", listing, re.IGNORECASE)))
    _link(system / "icuuc.dll", [f"{name}={icu}.{name}_{_ICU_VERSION}" for name in converters], scratch)


def _link(library: Path, exports: Iterable[str], scratch: Path) -> None:
    """A DLL whose functions are another's, or `zero`, which returns 0."""
    (scratch / "zero.s").write_text(".globl zero\nzero: xor %eax, %eax\nret\n")
    (scratch / "exports.def").write_text("\n".join(["EXPORTS", *exports, ""]))
    for command in (
        ["as", "-o", "zero.o", "zero.s"],
        ["objcopy", "-O", "pe-x86-64", "zero.o"],
        ["ld", "-m", "i386pep", "--shared", "-e", "0", "-o", str(library), "zero.o", "exports.def"],
    ):
        subprocess.run(command, cwd=scratch, check=True)
