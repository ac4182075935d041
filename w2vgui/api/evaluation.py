"""Benchmarks, from Python."""

from collections.abc import Iterable
from pathlib import Path

from w2vgui.analysis import evaluation
from w2vgui.analysis.evaluation import Benchmark, Score
from w2vgui.api.model import Model, needs_model
from w2vgui.core.progress import Progress, silent

Benchmarks = str | Path | Benchmark | Iterable[str | Path | Benchmark]


@needs_model
def evaluate(
    model: Model, benchmark: str | Path | Benchmark, *, encoding: str = "", progress: Progress = silent
) -> Score:
    """The model's score on an analogy or similarity file, or on one of `built_in_benchmarks()`."""
    [benchmark] = read_benchmarks(benchmark, encoding)
    return evaluation.evaluate(model.embedding, benchmark, progress)


def built_in_benchmarks() -> list[Benchmark]:
    """Small English analogy and similarity sets. They are model-labelled."""
    return list(evaluation.built_in())


def read_benchmarks(given: Benchmarks, encoding: str = "") -> list[Benchmark]:
    """One or several, each a file or read already."""
    several = [given] if isinstance(given, str | Path | Benchmark) else given
    return [
        each if isinstance(each, Benchmark) else evaluation.read_benchmark(each, encoding) for each in several
    ]
