"""The left side of the window: what was read, the training, its settings and the word lists."""

from w2vgui.qt.panels.corpus.sidebar import Sidebar

__all__ = ["Sidebar"]
