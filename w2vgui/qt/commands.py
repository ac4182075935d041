"""What the File menu, the start screen and the sidebar do: ask the user, then call the workspace."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox, QWidget

from w2vgui.formats.writing import FORMATS
from w2vgui.qt.widgets import dialogs
from w2vgui.workspace.workspace import Workspace

_FILTERS = "All files (*);;Projects (*.w2v);;Vectors (*.bin *.vec *.txt *.gz *.npz)"


class Commands:
    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        self._workspace, self._window = workspace, window
        workspace.saving.ask = self._ask_to_save
        workspace.saving.conflicted.connect(self._ask_about_conflict)
        workspace.opening.column_needed.connect(self._ask_for_columns)
        workspace.opening.encoding_needed.connect(self._ask_for_encoding)

    def open_files(self) -> None:
        self._workspace.open(
            dialogs.ask_open_paths(self._window, "Open text, a project or vectors", _FILTERS)
        )

    def open_folder(self) -> None:
        if folder := dialogs.ask_folder(self._window, "Open a folder of documents"):
            self._workspace.open([folder])

    def paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        if data is None or not self.can_take(data):
            self._workspace.tell("There is no text or file on the clipboard. Copy some first.")
        else:
            self.taker(data)()

    @staticmethod
    def can_take(data: QMimeData) -> bool:
        """Links to the web are not fetched."""
        return any(url.isLocalFile() for url in data.urls()) if data.hasUrls() else bool(data.text().strip())

    def taker(self, data: QMimeData) -> Callable[[], None]:
        """A function that opens dropped or pasted files or text, even after Qt has freed `data`."""
        paths, text = [url.toLocalFile() for url in data.urls() if url.isLocalFile()], data.text()
        return lambda: self._workspace.open(paths) if paths else self._workspace.opening.paste(text)

    def reading_options(self) -> None:
        from w2vgui.qt.dialogs.reading.dialog import ReadingDialog

        ReadingDialog(self._workspace, self._window).open()

    def locate_files(self) -> None:
        if paths := dialogs.ask_open_paths(self._window, "Point to the corpus"):
            self._workspace.opening.find_corpus(paths)

    def locate_folder(self) -> None:
        if folder := dialogs.ask_folder(self._window, "Point to the corpus"):
            self._workspace.opening.find_corpus([folder])

    def train_on_more_text(self) -> None:
        if paths := dialogs.ask_open_paths(self._window, "Choose the text to train further on"):
            self._workspace.training.train_further_on(paths)

    def save(self, then: Callable[[], object] | None = None) -> None:
        if path := self._workspace.saving.path:
            self._workspace.saving.save(path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        kinds, inputs = {"w2vgui project": ".w2v"}, self._workspace.opening.files
        if path := dialogs.ask_save_path(self._window, "Save the project", self._stem, kinds, inputs):
            self._workspace.saving.save(path, then)

    def export_vectors(self) -> None:
        keys = {label: key for key, (label, _) in FORMATS.items()}
        kinds = dict(FORMATS.values())
        name, inputs = f"{self._stem}-vectors", self._workspace.inputs
        if chosen := dialogs.ask_save_path_and_kind(self._window, "Export the vectors", name, kinds, inputs):
            self._workspace.saving.export_vectors(chosen[0], keys[chosen[1]])

    def export_report(self) -> None:
        from w2vgui.qt.dialogs.report import export_report

        export_report(self._workspace, self._window)

    @property
    def _stem(self) -> str:
        return Path(self._workspace.name).stem

    def _ask_to_save(self, then: Callable[[], object]) -> None:
        is_training = not self._workspace.training.is_idle
        state = "is still training and has not been saved" if is_training else "has unsaved work"
        answer = dialogs.ask_to_save(self._window, f"“{self._workspace.name}” {state}. Save it first?")
        if answer == QMessageBox.StandardButton.Save:
            self.save(then)
        elif answer == QMessageBox.StandardButton.Discard:
            then()

    def _ask_about_conflict(self, path: Path, then: Callable[[], object] | None) -> None:
        answer = dialogs.ask_about_conflict(self._window, path)
        if answer == QMessageBox.ButtonRole.AcceptRole:
            self.save_as(then)
        elif answer == QMessageBox.ButtonRole.DestructiveRole:
            self._workspace.saving.save(path, then, force=True)

    def _ask_for_columns(self, error: Any, chosen: Callable[[tuple[str, ...]], object]) -> None:
        from w2vgui.qt.dialogs.reading.questions import ColumnDialog

        ColumnDialog(error.columns, chosen, self._window).open()

    def _ask_for_encoding(self, error: Any, chosen: Callable[[str], object]) -> None:
        from w2vgui.qt.dialogs.reading.questions import EncodingDialog

        EncodingDialog(error, chosen, self._window).open()
