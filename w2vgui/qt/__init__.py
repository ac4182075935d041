"""The window. No other package imports Qt."""

import os
import sys
from contextlib import suppress

# Otherwise pyqtgraph takes whichever binding it finds first.
os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"

# Under Anaconda, Qt would find another icuuc.dll than Windows's, which lacks the names that it imports.
if sys.platform == "win32":
    import ctypes

    _SEARCH_ONLY_SYSTEM32 = 0x800
    with suppress(OSError):  # then Qt may need none, or will say what is missing
        ctypes.WinDLL("icuuc.dll", winmode=_SEARCH_ONLY_SYSTEM32)
