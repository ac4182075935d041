"""Scores vectors on analogy and similarity benchmarks."""

from w2vgui.analysis.evaluation.benchmark import Benchmark, Pair, Question, built_in, read_benchmark
from w2vgui.analysis.evaluation.scoring import Score, SectionScore, evaluate

__all__ = ["Benchmark", "Pair", "Question", "Score", "SectionScore", "built_in", "evaluate", "read_benchmark"]
