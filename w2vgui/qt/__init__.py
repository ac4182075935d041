"""The window. No other package imports Qt."""

import os

# Otherwise pyqtgraph takes whichever binding it finds first.
os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
