"""Cuts what w2vgui never loads from a staged Python. `scripts/package windows --check` tests the cuts."""

import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

import pefile

# Windows 10 has its own C runtime.
_UNUSED_BY_PYTHON = """
    Library Scripts Tools bin etc include libs share *.pdb LICENSE_PYTHON.txt api-ms-*.dll ucrtbase.dll
    DLLs/*.ico DLLs/*test* DLLs/xx* DLLs/_msi.pyd DLLs/_sqlite3.pyd DLLs/_tkinter.pyd DLLs/winsound.pyd
    Lib/curses Lib/distutils Lib/ensurepip Lib/idlelib Lib/lib2to3 Lib/msilib Lib/pydoc_data Lib/sqlite3
    Lib/test Lib/*/test Lib/tkinter Lib/turtle* Lib/venv Lib/**/__pycache__
"""
# The speeches are read without the pandas that their package asks for. The runtime beside python.exe
# serves Qt too.
_UNUSED_PACKAGES = """
    bin share .lock *.whl pandas pandas.libs pandas-* pypdfium2_cli mpl_toolkits/axisartist
    **/tests **/include lxml/includes numpy/_core/lib numpy/random/_examples
    pyqtgraph/examples pyqtgraph/opengl
    matplotlib/mpl-data/sample_data matplotlib/mpl-data/images matplotlib/backends/web_backend
    sklearn/datasets/data/*.* sklearn/datasets/images/*.jpg lxml/objectify.* lxml/isoschematron
    PIL/_avif.* PIL/_webp.* PIL/_imagingft.* PIL/_imagingcms.* PIL/_imagingtk.*
    icu4py/messageformat.* shiboken6/msvcp* shiboken6/vc*
"""
_UNUSED_ENDINGS = {".a", ".c", ".cpp", ".h", ".hpp", ".lib", ".pxd", ".pxi", ".pyx", ".tp"}
# pyqtgraph imports the last three.
_QT_MODULES = ("Core", "Gui", "Widgets", "Svg", "OpenGL", "OpenGLWidgets", "Test")
_QT_PLUGINS = ("qwindows", "qoffscreen", "qmodernwindowsstyle", "qsvg", "qsvgicon")
_LOCALES = ("root", "en")  # for the names of languages
# Never imported. Their sources stay, since they are the text of sample:docstrings.
_ONLY_READ = """
    numpy/distutils scipy/datasets scipy/fftpack scipy/io scipy/odr scipy/signal
    sklearn/cluster sklearn/compose sklearn/cross_decomposition sklearn/datasets sklearn/ensemble
    sklearn/feature_extraction sklearn/feature_selection sklearn/gaussian_process sklearn/impute
    sklearn/inspection sklearn/mixture sklearn/neural_network sklearn/semi_supervised
"""


def prune(runtime: Path) -> None:
    site = runtime / "Lib" / "site-packages"
    remove(_matching(runtime, _UNUSED_BY_PYTHON))
    remove(_matching(site, _UNUSED_PACKAGES))
    remove(path for path in site.rglob("*") if path.suffix in _UNUSED_ENDINGS)
    # lazy_loader reads the stub of a package.
    remove(path for path in site.rglob("*.pyi") if path.name != "__init__.pyi")
    remove(path for path in site.glob("babel/locale-data/*.dat") if path.stem not in _LOCALES)
    remove(path for folder in only_read(site) for path in _files(folder) if path.suffix != ".py")
    remove(path for path in _files(site / "PySide6") if not _is_used_by_qt(path))
    remove(_unlinked_libraries(runtime, [runtime, runtime / "DLLs", site / "PySide6", site / "shiboken6"]))


def only_read(site: Path) -> list[Path]:
    return list(_matching(site, _ONLY_READ))


def remove(paths: Iterable[Path]) -> None:
    for path in list(paths):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def _matching(folder: Path, patterns: str) -> Iterator[Path]:
    for pattern in patterns.split():
        yield from folder.glob(pattern)


def _files(folder: Path) -> Iterator[Path]:
    return (path for path in folder.rglob("*") if path.is_file())


def _is_used_by_qt(path: Path) -> bool:
    if path.parent.name == "support":
        return path.suffix == ".py"
    if path.parent.name != "PySide6":
        return path.stem in _QT_PLUGINS
    if path.suffix == ".pyd":
        return path.stem.removeprefix("Qt") in _QT_MODULES
    return path.suffix == ".py" or path.name.startswith(("Qt6", "pyside6"))


def _unlinked_libraries(runtime: Path, folders: list[Path]) -> list[Path]:
    """The DLLs in `folders` that no other binary needs, directly or through one another."""
    spare = [path for folder in folders for path in folder.glob("*.dll")]
    waiting = [
        path for path in _files(runtime) if path.suffix in (".dll", ".exe", ".pyd") and path not in spare
    ]
    while waiting:
        names = _linked_names(waiting.pop())
        waiting += [path for path in spare if path.name.lower() in names]
        spare = [path for path in spare if path.name.lower() not in names]
    return spare


def _linked_names(binary: Path) -> set[str]:
    tables = ("IMPORT", "DELAY_IMPORT")
    with pefile.PE(binary, fast_load=True) as image:
        wanted = [pefile.DIRECTORY_ENTRY[f"IMAGE_DIRECTORY_ENTRY_{table}"] for table in tables]
        image.parse_data_directories(wanted, import_dllnames_only=True)
        entries = [entry for table in tables for entry in getattr(image, f"DIRECTORY_ENTRY_{table}", [])]
        return {entry.dll.decode().lower() for entry in entries}
