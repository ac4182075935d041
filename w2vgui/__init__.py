"""A desktop explorer for word2vec, and the same functions for Python."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Each name loads on first use, so that a query never waits for Numba or Qt.
_HOMES = {
    "Corpus": "corpus.corpus",
    "Model": "api.model",
    "W2VError": "core.errors",
    "compare": "api.experiments",
    "load": "api.model",
    "read_corpus": "corpus.reading",
    "stability": "api.experiments",
    "sweep": "api.experiments",
    "train": "api.training",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
