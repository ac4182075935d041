"""The panel's way to `Detail`."""

from w2vgui.workspace.map.worker import Detail

__all__ = ["Detail"]
