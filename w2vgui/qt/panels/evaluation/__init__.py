"""Benchmark scores, by section, with the mistakes."""

from w2vgui.qt.panels.evaluation.panel import EvaluationPanel

__all__ = ["EvaluationPanel"]
