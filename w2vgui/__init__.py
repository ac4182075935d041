"""A desktop explorer for word2vec, and the same functions for Python."""

import lazy_loader

from w2vgui.core.windows_libraries import offer_cpp_runtime

__version__ = "0.1.0"

offer_cpp_runtime()

# Each name in __init__.pyi loads on first use, so that a query never waits for Numba or Qt.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
