"""What the window shows before anything is open."""

from w2vgui.qt.panels.start.screen import StartScreen

__all__ = ["StartScreen"]
