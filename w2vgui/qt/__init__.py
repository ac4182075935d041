"""The window. No other package imports Qt."""

import os

from w2vgui.core.windows_libraries import load_system_icu

# Otherwise pyqtgraph takes whichever binding it finds first.
os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
load_system_icu()
