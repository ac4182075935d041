"""The Runs tab."""

from w2vgui.qt.panels.runs.panel import RunsPanel

__all__ = ["RunsPanel"]
