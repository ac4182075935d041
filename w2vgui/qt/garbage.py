"""Python's cycle collector, run only on the window's thread.

Left to itself it runs on whichever thread allocates, and a Qt object destroyed on a worker can crash.
"""

import gc
import sys

from PySide6.QtCore import QObject, QTimer

_INTERVAL_MS = 100
_TICKS_BETWEEN_FULL = 30


class GarbageCollector(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._ticks = self._modules = 0
        gc.disable()
        gc.freeze()
        timer = QTimer(self, interval=_INTERVAL_MS)
        timer.timeout.connect(self._collect)
        timer.start()

    def _collect(self) -> None:
        self._ticks += 1
        if len(sys.modules) != self._modules:
            # What an import makes lives for ever, and looking through it all would stall the window.
            self._modules = len(sys.modules)
            gc.collect()
            gc.freeze()
        elif self._ticks % _TICKS_BETWEEN_FULL == 0:
            gc.collect()
        elif gc.get_count()[0] > gc.get_threshold()[0]:
            gc.collect(0)
