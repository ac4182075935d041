import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="only Windows has DLLs")


def run_python(code, *arguments):
    checkout = Path(__file__).parents[1]
    done = subprocess.run([sys.executable, "-c", code, *arguments], cwd=checkout, capture_output=True)
    assert done.returncode == 0, done.stderr


def test_the_cpp_runtime_is_found_where_python_has_none():
    """The search leaves out Python's own folder, where conda puts a copy."""
    added_folders_and_system32 = 0xC00
    run_python(f"import ctypes, w2vgui; ctypes.WinDLL('msvcp140.dll', winmode={added_folders_and_system32})")


def test_qt_passes_over_the_icu_of_anaconda(tmp_path):
    shutil.copy(Path(sys.base_prefix, "python3.dll"), tmp_path / "icuuc.dll")
    run_python(
        "import os, sys; os.add_dll_directory(sys.argv[1]); import w2vgui.qt\n"
        "from PySide6.QtCore import QStringDecoder; assert 'UTF-8' in QStringDecoder.availableCodecs()",
        tmp_path,
    )
