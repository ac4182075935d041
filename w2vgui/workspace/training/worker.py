"""Moved to base/training_worker.py."""

from w2vgui.workspace.base.training_worker import FULL_SPEED, PACED_SECONDS

__all__ = ["FULL_SPEED", "PACED_SECONDS"]
