"""A desktop explorer for word2vec, and the same functions for Python."""

import importlib.util
import os
import sys

import lazy_loader

__version__ = "0.1.0"

# Numba needs MSVCP140.dll, which a fresh Windows lacks. Qt's binding carries a copy.
if sys.platform == "win32" and (_binding := importlib.util.find_spec("shiboken6")):
    os.add_dll_directory(_binding.submodule_search_locations[0])

# Each name in __init__.pyi loads on first use, so that a query never waits for Numba or Qt.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
