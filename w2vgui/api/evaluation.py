"""Benchmarks, from Python."""

from pathlib import Path

from w2vgui.analysis import evaluation
from w2vgui.analysis.evaluation import Benchmark, Score
from w2vgui.api.model import Model
from w2vgui.core.progress import Progress, silent


def evaluate(
    model: Model, benchmark: str | Path | Benchmark, *, encoding: str = "", progress: Progress = silent
) -> Score:
    """The model's score on an analogy or similarity file, or on one of `built_in_benchmarks()`."""
    if not isinstance(benchmark, Benchmark):
        benchmark = evaluation.read_benchmark(benchmark, encoding)
    return evaluation.evaluate(model.embedding, benchmark, progress)


def built_in_benchmarks() -> list[Benchmark]:
    """Small English analogy and similarity sets. They are model-labelled."""
    return list(evaluation.built_in())
