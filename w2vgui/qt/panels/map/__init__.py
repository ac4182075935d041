"""The Map tab: all the words, words along axes, a neighbour graph and a heat map."""

from w2vgui.qt.panels.map.panel import MapPanel

__all__ = ["MapPanel"]
