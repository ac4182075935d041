"""Moved to base/training.py."""

from w2vgui.workspace.base.training import Training, TrainingState

__all__ = ["Training", "TrainingState"]
