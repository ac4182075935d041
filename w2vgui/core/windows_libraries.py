"""Leads Windows to the DLLs that our dependencies need. On other systems, these functions do nothing."""

import os
import sys
from contextlib import suppress
from importlib.util import find_spec

_SEARCH_ONLY_SYSTEM32 = 0x800


def offer_cpp_runtime() -> None:
    """Numba needs MSVCP140.dll, which a fresh Windows lacks. Qt's binding carries a copy."""
    if sys.platform == "win32" and (binding := find_spec("shiboken6")):
        for folder in binding.submodule_search_locations or ():
            os.add_dll_directory(folder)


def load_system_icu() -> None:
    """Before Qt loads. Under Anaconda it would find another icuuc.dll, which lacks the names it imports."""
    if sys.platform == "win32":
        import ctypes

        with suppress(OSError):  # then Qt may need none, or will say what is missing
            ctypes.WinDLL("icuuc.dll", winmode=_SEARCH_ONLY_SYSTEM32)
