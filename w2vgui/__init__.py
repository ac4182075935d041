"""A desktop explorer for word2vec, and the same functions for Python."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Each name loads on first use, so that a query never waits for Numba or Qt.
_HOMES = {
    "Corpus": "corpus.corpus",
    "Model": "api.model",
    "W2VError": "core.errors",
    "built_in_benchmarks": "api.evaluation",
    "axes": "api.maps",
    "compare": "api.experiments",
    "evaluate": "api.evaluation",
    "load": "api.model",
    "map_points": "api.maps",
    "matches": "api.evidence",
    "passages": "api.evidence",
    "predicted_contexts": "api.evidence",
    "quiz": "lesson.quiz.sets",
    "model_of": "api.experiments",
    "periods": "api.experiments",
    "read_corpus": "corpus.reading",
    "read_texts": "api.texts",
    "runs_of": "api.experiments",
    "split": "api.experiments",
    "save_curves": "api.report",
    "save_report": "api.report",
    "save_axes": "api.maps",
    "save_graph": "api.maps",
    "save_heat_map": "api.maps",
    "save_map": "api.maps",
    "stability": "api.experiments",
    "step": "lesson.worked",
    "sweep": "api.experiments",
    "train": "api.training",
    "usage": "api.evidence",
    "why": "api.evidence",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
