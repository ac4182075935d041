"""Builds the Windows installer into dist/, on x64 Linux. It works in build/package."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from staging import PYTHON_VERSION, ROOT, install_conda_packages, require

WORK = ROOT / "build" / "package"
TOOLS = WORK / "tools"
# The same Python as is shipped, since it compiles the bytecode.
TOOL_PACKAGES = (f"python={PYTHON_VERSION}", "uv", "distlib", "pefile", "pillow", "resvg")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/package", description=__doc__)
    parser.add_argument("system", choices=["windows"])
    parser.add_argument("--quick", action="store_true", help="compress less, for a trial")
    parser.add_argument(
        "--check", action="store_true", help="build nothing: try dist/'s installer under Wine"
    )
    parser.add_argument("--text", type=Path, help="a text for the check to train on, in place of a speech")
    args = parser.parse_args()
    require("micromamba", *(("wine", "Xvfb", "xdotool") if args.check else ("makensis",)))
    if Path(sys.prefix) != TOOLS:
        restart_with_tools()
    from installer import build, check

    if args.check:
        check.check_installer(build.installer_path(), WORK / "check", args.text)
    else:
        build.build_installer(WORK / "app", quick=args.quick)


def restart_with_tools() -> None:
    stamp = TOOLS / " ".join(TOOL_PACKAGES)
    if not stamp.exists():
        print("Fetching the build tools.", flush=True)
        install_conda_packages(TOOLS, "linux-64", *TOOL_PACKAGES)
        stamp.touch()
    python = TOOLS / "bin" / "python"
    path = f"{TOOLS / 'bin'}{os.pathsep}{os.environ['PATH']}"
    os.execve(python, [python, "-E", "-s", "-u", *sys.argv], {**os.environ, "PATH": path})


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"{Path(error.cmd[0]).name} failed; the reason is above.")
    except KeyboardInterrupt:
        sys.exit(130)
