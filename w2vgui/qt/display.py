"""Whether a window can be shown. Qt aborts the process when it can't, so this asks first."""

import ctypes
import os
import sys
from importlib.util import find_spec
from pathlib import Path


def display_problem() -> str:
    """Why there can be no window, or nothing."""
    if sys.platform in ("win32", "darwin") or os.environ.get("QT_QPA_PLATFORM", "xcb") != "xcb":
        return ""
    if os.environ.get("WAYLAND_DISPLAY"):
        return ""
    if not os.environ.get("DISPLAY"):
        return "there is no display"
    try:
        if not _x_server_answers():
            return f"the display {os.environ['DISPLAY']} does not answer"
        if plugin := _x_plugin():
            ctypes.CDLL(str(plugin))
    except OSError as error:
        return f"a system library that Qt needs is missing ({error})"
    return ""


def _x_server_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: an X server resets itself when its last client goes, and would turn Qt away meanwhile.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))


def _x_plugin() -> Path | None:
    spec = find_spec("PySide6")
    folder = Path(spec.origin).parent if spec and spec.origin else None
    return next(folder.glob("Qt/plugins/platforms/libqxcb.so"), None) if folder else None
