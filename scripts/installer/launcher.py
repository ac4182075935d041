"""Starts an installed w2vgui. It is shipped as the module w2vgui_launcher."""

import ctypes
import os
import sys

# Anaconda and other programs set these for their own copies of our libraries.
_FOREIGN = ("CONDA", "PYTHON", "PYQTGRAPH_", "QT_PLUGIN_PATH", "QT_QPA_PLATFORM_PLUGIN_PATH", "MPLBACKEND")


def main() -> int:
    for name in [name for name in os.environ if name.startswith(_FOREIGN)]:
        del os.environ[name]
    ctypes.windll.kernel32.SetDllDirectoryW("")  # no library comes from the folder of an opened file
    # The shortcut has the same name, so the taskbar shows and pins w2vgui, and not Python.
    ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("w2vgui.w2vgui")
    from w2vgui.cli.main import main

    return main()


if __name__ == "__main__":
    sys.exit(main())
