"""The Compare tab."""

from w2vgui.qt.panels.compare.panel import ComparePanel

__all__ = ["ComparePanel"]
