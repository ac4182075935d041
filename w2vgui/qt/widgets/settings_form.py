"""A form made from a settings dataclass. A field left alone shows the automatic value."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from w2vgui.core.errors import W2VError
from w2vgui.core.fields import Setting, describe
from w2vgui.qt.widgets.controls import Fold, column, holder, row
from w2vgui.qt.widgets.labels import Label, set_role, tooltip

_LONGEST_VALUE = "word2vec (auto)"
_FRAME_WIDTH = 38  # of a drop-down list's border, padding and arrow


class SettingsForm(QWidget):
    changed = Signal()

    def __init__(self, settings_type: type) -> None:
        super().__init__()
        self.fields = {name: _Field(setting) for name, setting in describe(settings_type).items()}
        for field in self.fields.values():
            field.changed.connect(self.changed)
        layout = column(*(f for f in self.fields.values() if not f.setting.advanced), spacing=10)
        if advanced := [field for field in self.fields.values() if field.setting.advanced]:
            layout.addWidget(Fold("Advanced", holder(column(*advanced, spacing=10))))
        self.setLayout(layout)

    def choices(self) -> dict[str, Any]:
        """What the user has set, checked. Raises W2VError for a value out of range."""
        return {name: value for name, field in self.fields.items() if (value := field.value()) is not None}

    def set_choices(self, choices: Mapping[str, Any]) -> None:
        """Every other field goes back to automatic."""
        with QSignalBlocker(self):
            for name, field in self.fields.items():
                field.set_value(choices.get(name))
        self.changed.emit()

    def show_automatic(self, settings: object | None) -> None:
        """Shows the values of `settings` in the fields that are left alone."""
        for name, field in self.fields.items():
            if field.is_automatic:
                field.show_automatic(getattr(settings, name, field.setting.default))


class _Field(QWidget):
    changed = Signal()

    def __init__(self, setting: Setting) -> None:
        super().__init__()
        self.setting = setting
        self._options: tuple[Any, ...] = (None, *((True, False) if setting.kind is bool else setting.choices))
        self.editor: QComboBox | QLineEdit
        if len(self._options) > 1:
            self.editor = _Choice()
            self.editor.addItems([_written(option) for option in self._options])
            self.editor.currentIndexChanged.connect(self._edited)
        else:
            self.editor = QLineEdit()
            self.editor.textChanged.connect(self._edited)
        self.editor.setFixedWidth(self.fontMetrics().horizontalAdvance(_LONGEST_VALUE) + _FRAME_WIDTH)
        self.editor.setAccessibleName(setting.label)
        self.editor.setAccessibleDescription(setting.help)
        self.setToolTip(tooltip(f"{setting.help}\nAllowed: {setting.allowed}"))
        self.note = Label(role="muted", wrap=True)
        self.setLayout(column(row(Label(setting.label, wrap=True), self.editor), self.note, spacing=2))
        self.note.say(setting.help)
        self.show_automatic(setting.default)

    @property
    def is_automatic(self) -> bool:
        if isinstance(self.editor, QComboBox):
            return self.editor.currentIndex() == 0
        return not self.editor.text().strip()

    def value(self) -> Any:
        if isinstance(self.editor, QComboBox):
            return self._options[self.editor.currentIndex()]
        return None if self.is_automatic else self.setting.parsed(self.editor.text().strip())

    def set_value(self, value: Any) -> None:
        if isinstance(self.editor, QComboBox):
            self.editor.setCurrentIndex(self._options.index(value))
        else:
            self.editor.setText(_written(value))

    def show_automatic(self, value: Any) -> None:
        text = f"{_written(value)} (auto)" if _written(value) else "automatic"
        if isinstance(self.editor, QComboBox):
            self.editor.setItemText(0, text)
        else:
            self.editor.setPlaceholderText(text)

    def _edited(self) -> None:
        problem = ""
        try:
            self.value()
        except W2VError:
            problem = f"Must be {self.setting.allowed}."
        self.note.say(problem or self.setting.help)
        set_role(self.note, "error" if problem else "muted")
        set_role(self.editor, "error" if problem else "")
        self.changed.emit()


class _Choice(QComboBox):
    """Scrolling past it must not change a setting."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def _written(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.10g}"
    return "" if value is None else str(value)
