"""The loss, the probes and the timeline, under the map."""

from w2vgui.qt.panels.curves.panel import CurvesPanel

__all__ = ["CurvesPanel"]
