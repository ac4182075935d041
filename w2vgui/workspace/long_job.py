"""Bases for the parts that work something out in one long job. All but `work` runs on the window's thread."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from psygnal import Signal

from w2vgui.core.progress import Progress
from w2vgui.workspace.base.parts import Saved
from w2vgui.workspace.workspace import Workspace

Result = TypeVar("Result")


class LongJob:
    changed = Signal()  # the job started or ended, or what it has found changed

    def __init__(self, workspace: Workspace, key: str) -> None:
        self._workspace, self._key = workspace, key

    @property
    def running(self) -> bool:
        return self._workspace.jobs.running(self._key)

    def cancel(self) -> None:
        """Keeps what has been found so far."""
        self._workspace.jobs.cancel(self._key)

    def _stream(
        self, title: str, work: Callable[[Progress], Iterable[Any]], each: Callable[[Any], object]
    ) -> None:
        self._workspace.jobs.stream(self._key, title, work, each, self.changed.emit)
        self.changed.emit()


class ModelResult(LongJob, Generic[Result]):
    """One result about the open model, dropped with it. Give a subclass a `SECTION`, and it is saved too."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, type(self).__qualname__)
        self.result: Result | None = None
        workspace.model_replaced.connect(self.clear)

    def find(self, title: str, work: Callable[[Progress], Iterable[Result]]) -> None:
        """Each result that `work` yields replaces the last, and must never change afterwards."""
        self.result = None
        self._stream(title, work, self._found)

    def clear(self) -> None:
        self.restore(None)

    def saved(self) -> Result | None:
        return self.result

    def restore(self, result: Result | None) -> None:
        has_changed, self.result = result is not self.result, result
        self.cancel()
        if has_changed:
            self.changed.emit()

    def _found(self, result: Result) -> None:
        self.result = result
        if isinstance(self, Saved):
            self._workspace.touch()
        self.changed.emit()
