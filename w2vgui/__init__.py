"""A desktop explorer for word2vec, and the same functions for Python."""

import importlib.util
import os
import sys

__version__ = "0.2.0"

# Numba needs MSVCP140.dll, which a fresh Windows lacks. Qt's binding carries a copy.
if sys.platform == "win32" and (_binding := importlib.util.find_spec("shiboken6")):
    os.add_dll_directory(_binding.submodule_search_locations[0])


def __getattr__(name):
    """Each name in __init__.pyi loads on first use, so that a query never waits for Numba or Qt.

    So does the loader, since a command can't answer Ctrl-C until this file has run.
    """
    import lazy_loader

    globals()["__getattr__"], _, globals()["__all__"] = lazy_loader.attach_stub(__name__, __file__)
    return getattr(sys.modules[__name__], name)


def __dir__():
    return list(sys.modules[__name__].__all__)
