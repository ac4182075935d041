"""The Lesson tab."""

from w2vgui.qt.panels.lesson.panel import LessonPanel

__all__ = ["LessonPanel"]
