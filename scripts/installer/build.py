"""Lays out the installed program, and packs it with NSIS."""

import io
import py_compile
import re
import shutil
import subprocess
import sys
import warnings
import zipfile
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

from PIL import Image
from staging import PYTHON_VERSION, ROOT, stage_windows_python

from installer.licences import Component, wheel_component, write_licences
from installer.pruning import only_read, prune, remove

HERE = Path(__file__).parent
VERSION = re.findall(r'__version__ = "(.+)"', (ROOT / "w2vgui" / "__init__.py").read_text("utf-8"))[0]
_PYTHON = "python" + PYTHON_VERSION.replace(".", "")
_ICON_SIZES = (16, 20, 24, 32, 40, 48, 64, 256)


def installer_path() -> Path:
    return ROOT / "dist" / f"w2vgui-{VERSION}-windows-x64-setup.exe"


def build_installer(app: Path, *, quick: bool) -> None:
    lay_out(app)
    pack(app, quick=quick)


def lay_out(app: Path) -> None:
    runtime = app / "runtime"
    site = runtime / "Lib" / "site-packages"
    remove([app])
    print("Fetching Python and the libraries for Windows.")
    stage_windows_python(runtime, ["speeches"])
    install = ["uv", "pip", "install", "--quiet", "--python", sys.executable, "--link-mode", "copy"]
    subprocess.run(
        [*install, "--no-deps", "--reinstall-package", "w2vgui", "--target", site, ROOT], check=True
    )
    shutil.copy(HERE / "launcher.py", site / "w2vgui_launcher.py")
    shutil.copy(HERE / "user_path.py", runtime)

    print("Leaving out what is not used, and compiling the rest.")
    prune(runtime)
    nsis = Component("NSIS", "3", "Zlib, CPL-1.0", [Path("/usr/share/doc/nsis/copyright")])
    write_licences(runtime, app / "licences", [nsis, wheel_component(distribution("distlib"))])
    # The other records name this machine's folders, and where each package came from.
    remove(
        [runtime / "conda-meta", *(path for path in site.glob("*.dist-info/*") if path.name != "METADATA")]
    )
    _compile(runtime)
    # With this file, Python ignores its variables, the registry, the user's packages and the current folder.
    (runtime / f"{_PYTHON}._pth").write_text(f"{_PYTHON}.zip\nDLLs\nLib\\site-packages\n")
    _write_command(app / "command" / "w2vgui.exe")
    _write_icon(app / "w2vgui.ico")
    _refuse_local_paths(app)


def pack(app: Path, *, quick: bool) -> None:
    print("Compressing.")
    contents, installer = sorted(path for path in app.rglob("*") if path.is_file()), installer_path()
    listing, partial = app.parent / "files.nsh", app.parent / installer.name
    listing.write_text(_file_macros([path.relative_to(app) for path in contents]), "utf-8")
    _write_side_picture(app.parent / "side.bmp")
    size = sum(path.stat().st_size for path in contents)
    values = {
        "APP": app,
        "LISTING": listing,
        "OUTPUT": partial,
        "VERSION": VERSION,
        "KILOBYTES": size // 1024,
    }
    values |= {"PYTHON": _PYTHON, "COMPRESSOR": "zlib" if quick else "lzma"}
    defines = [f"-D{name}={value}" for name, value in values.items()]
    subprocess.run(
        ["makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, HERE / "setup.nsi"], check=True
    )
    installer.parent.mkdir(exist_ok=True)
    shutil.move(partial, installer)
    print(f"{installer}: {installer.stat().st_size / 1e6:.0f} MB.", end=" ")
    print(f"It installs {size / 1e6:.0f} MB in {len(contents):,} files.")


def _compile(runtime: Path) -> None:
    """The standard library becomes one archive of bytecode. Packages keep their sources, for Numba."""
    library, site = runtime / "Lib", runtime / "Lib" / "site-packages"
    unused = set(only_read(site))
    with zipfile.ZipFile(runtime / f"{_PYTHON}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for source in sorted(library.rglob("*.py")):
            if unused.isdisjoint(source.parents):
                name = source.relative_to(library)
                with warnings.catch_warnings(action="ignore"):
                    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH  # whatever date a file is given
                    compiled = py_compile.compile(source, dfile=name, doraise=True, invalidation_mode=mode)
                if site not in source.parents:
                    archive.write(compiled, name.with_suffix(".pyc"))
    remove(path for path in library.iterdir() if path != site)


def _write_command(path: Path) -> None:
    """As pip makes a command: distlib's launcher, the Python to start, and a zipped script."""
    path.parent.mkdir()
    script = io.BytesIO()
    with zipfile.ZipFile(script, "w") as archive:
        archive.write(HERE / "launcher.py", "__main__.py")
    python = b"#!<launcher_dir>\\..\\runtime\\python.exe -I\r\n"
    path.write_bytes(files("distlib").joinpath("t64.exe").read_bytes() + python + script.getvalue())


def _icon(size: int) -> Image.Image:
    command = ["resvg", "--width", str(size), ROOT / "resources" / "icons" / "w2vgui.svg", "-c"]
    return Image.open(io.BytesIO(subprocess.check_output(command)))


def _write_side_picture(path: Path) -> None:
    """For the installer's last page, at twice its size for fine screens."""
    picture, icon = Image.new("RGB", (328, 628), "#dfe9fa"), _icon(192)
    picture.paste(icon, (68, 80), icon)
    picture.save(path)


def _write_icon(path: Path) -> None:
    *smaller, largest = pictures = [_icon(size) for size in _ICON_SIZES]
    largest.save(path, sizes=[picture.size for picture in pictures], append_images=smaller)


def _refuse_local_paths(app: Path) -> None:
    for path in app.rglob("*"):
        if path.is_file() and bytes(ROOT / "build") in path.read_bytes():
            sys.exit(f"{path} names the folder that it was built in.")


def _file_macros(paths: list[Path]) -> str:
    """The uninstaller names each file, and removes a folder only if it is empty: the user's files stay."""

    def installed(path: Path) -> str:
        return "\\".join(["$INSTDIR", *(part.replace("$", "$$") for part in path.parts)])

    paths = [path for path in paths if path.parts[1:]]  # setup.nsi sees to the top folder
    adding = []
    for folder in dict.fromkeys(path.parent for path in paths):
        adding.append(f'SetOutPath "{installed(folder)}"')
        adding += [f'File "${{APP}}/{path}"' for path in paths if path.parent == folder]
    # Python may add bytecode of its own beside any source.
    bytecode = sorted({path.parent / "__pycache__" / "*.pyc" for path in paths if path.suffix == ".py"})
    paths = [path for path in paths if path.parent.name != "__pycache__"] + bytecode
    folders = sorted({folder for path in paths for folder in path.parents[:-1]}, reverse=True)
    removing = [f'Delete "{installed(path)}"' for path in paths]
    removing += [f'RMDir "{installed(folder)}"' for folder in folders]
    return "\n".join(
        ["!macro AddFiles", *adding, "!macroend", "!macro RemoveFiles", *removing, "!macroend\n"]
    )
