"""The query pane: a question, its answers, and the evidence for them."""

from w2vgui.qt.panels.query.panel import QueryPanel

__all__ = ["QueryPanel"]
