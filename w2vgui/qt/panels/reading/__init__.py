"""The preview of what was read, with the options that change it."""

from w2vgui.qt.panels.reading.dialog import ReadingDialog

__all__ = ["ReadingDialog"]
