"""Questions, messages, file choosers, and the base of every other dialog."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QMessageBox, QWidget

from w2vgui.core.errors import W2VError
from w2vgui.core.files import check_output
from w2vgui.core.picture_paths import FIGURES
from w2vgui.core.progress import Progress
from w2vgui.core.project_signs import PROJECT_SUFFIX
from w2vgui.core.wording import without_flags
from w2vgui.qt.widgets.labels import set_role
from w2vgui.workspace.workspace import Workspace

_Button = QMessageBox.StandardButton
_SUFFIX = re.compile(r"\.[A-Za-z][A-Za-z0-9]{1,9}")  # “draft v1.2” and “Dr. Jekyll” have none


class Dialog(QDialog):
    """It is deleted once it is closed."""

    def __init__(self, parent: QWidget | None, title: str, width: int, height: int) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.resize(width, height)

    def ok_and_cancel(self, ok_text: str) -> QDialogButtonBox:
        """The two buttons in the platform's order. The one that accepts is `ok`."""
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.ok = buttons.addButton(ok_text, QDialogButtonBox.ButtonRole.AcceptRole)
        set_role(self.ok, "primary")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        return buttons


def show_message(parent: QWidget, text: str) -> None:
    """Returns at once; the box stays until it is dismissed."""
    box = _box(parent, QMessageBox.Icon.Warning, text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


@contextmanager
def telling_errors(workspace: Workspace) -> Iterator[None]:
    """A failure that the user can put right ends the block, and is shown as a message."""
    try:
        yield
    except W2VError as error:
        workspace.tell(str(error))


def ask_to_save(parent: QWidget, text: str) -> QMessageBox.StandardButton:
    """Save, Discard or Cancel."""
    return _ask(parent, text, _Button.Save | _Button.Discard | _Button.Cancel, _Button.Save)


def ask_about_conflict(parent: QWidget, path: Path) -> QMessageBox.ButtonRole:
    """AcceptRole to save under another name, DestructiveRole to replace the file, or RejectRole."""
    text = f"Another program has changed “{path.name}” since it was opened or last saved here."
    box = _box(parent, QMessageBox.Icon.Warning, text)
    box.setInformativeText("Save under another name to keep both versions. Replacing it loses those changes.")
    box.setStandardButtons(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(box.addButton("Save As…", QMessageBox.ButtonRole.AcceptRole))
    box.addButton("Replace", QMessageBox.ButtonRole.DestructiveRole)
    box.exec()
    answer = box.buttonRole(box.clickedButton())
    box.deleteLater()
    return answer


def ask_save_path(
    parent: QWidget, title: str, name: str, kinds: Mapping[str, str], inputs: Iterable[str | Path] = ()
) -> Path | None:
    """A path that can be written and is none of `inputs` (pass `workspace.inputs`).

    `kinds` maps a description to its suffix, such as {"PNG image": ".png"}. `name` has no suffix.
    """
    chosen = ask_save_path_and_kind(parent, title, name, kinds, inputs)
    return chosen[0] if chosen else None


def ask_save_path_and_kind(
    parent: QWidget, title: str, name: str, kinds: Mapping[str, str], inputs: Iterable[str | Path] = ()
) -> tuple[Path, str] | None:
    filters = {f"{kind} (*{suffix})": kind for kind, suffix in kinds.items()}
    suggestion = _last_folder() / "".join(c if c.isalnum() or c in " -_" else "_" for c in name)
    text, used = QFileDialog.getSaveFileName(parent, title, str(suggestion), ";;".join(filters))
    if not text:
        return None
    path, kind = Path(text), filters.get(used, next(iter(kinds)))
    try:
        if not _SUFFIX.fullmatch(path.suffix):
            path = path.with_name(path.name + kinds[kind])
            # The chooser only asked about the name as it was typed, without the suffix.
            question = f"{path.name} already exists. Replace it?"
            if path.exists() and _ask(parent, question, _Button.Yes | _Button.No) != _Button.Yes:
                return None
        check_output(path, inputs, project=kinds[kind] == PROJECT_SUFFIX)
    except W2VError as error:
        show_message(parent, str(error))
        return None
    _remember_folder(path)
    return path, kind


def export_figure(parent: QWidget, workspace: Workspace, name: str, draw: Callable[[], Any]) -> None:
    """`draw` returns a matplotlib figure, and runs on a thread."""
    inputs = workspace.inputs

    def work(path: Path, progress: Progress) -> None:
        from w2vgui.core.figures import save_figure  # matplotlib is slow to import

        save_figure(draw(), path, inputs)

    if path := ask_save_path(parent, "Save the figure", name, FIGURES, inputs):
        workspace.saving.write(path, partial(work, path))


def ask_open_paths(parent: QWidget, title: str, filters: str = "All files (*)") -> list[Path]:
    paths = list(map(Path, QFileDialog.getOpenFileNames(parent, title, str(_last_folder()), filters)[0]))
    if paths:
        _remember_folder(paths[0])
    return paths


def ask_folder(parent: QWidget, title: str) -> Path | None:
    text = QFileDialog.getExistingDirectory(parent, title, str(_last_folder()))
    if text:
        _remember_folder(Path(text))
    return Path(text) if text else None


def _ask(parent: QWidget, text: str, buttons: _Button, default: _Button = _Button.NoButton) -> _Button:
    box = _box(parent, QMessageBox.Icon.Question, text)
    box.setStandardButtons(buttons)
    box.setDefaultButton(default)
    answer = _Button(box.exec())
    box.deleteLater()
    return answer


def _box(parent: QWidget, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "w2vgui", without_flags(text), QMessageBox.StandardButton.Ok, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


def _last_folder() -> Path:
    return Path(str(QSettings().value("folder", Path.home())))


def _remember_folder(path: Path) -> None:
    QSettings().setValue("folder", str(path.parent))
