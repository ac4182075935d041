"""A desktop explorer for word2vec, and the same functions for Python."""

import lazy_loader

__version__ = "0.1.0"

# Each name in __init__.pyi loads on first use, so that a query never waits for Numba or Qt.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
