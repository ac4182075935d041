"""Controls for reading settings, each with the setting's own label and help."""

from collections.abc import Mapping

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from w2vgui.core.fields import describe
from w2vgui.core.read_settings import ReadSettings
from w2vgui.qt.widgets.controls import picker
from w2vgui.qt.widgets.labels import Label, tooltip

SETTINGS = describe(ReadSettings)


def described(editor: QWidget, name: str) -> Label:
    """Gives `editor` the help of a setting, and returns its caption."""
    setting = SETTINGS[name]
    editor.setAccessibleName(setting.label)
    editor.setToolTip(tooltip(f"{setting.help}\n{setting.flag}"))
    return Label(setting.label)


def switch(name: str, settings: ReadSettings) -> QCheckBox:
    box = QCheckBox(SETTINGS[name].label)
    box.setChecked(getattr(settings, name))
    described(box, name)
    return box


def choice(options: Mapping[str, str], value: str) -> QComboBox:
    """`options` maps each value to what is shown for it."""
    box = picker("")
    for option, text in {**options, value: options.get(value, value)}.items():
        box.addItem(text, option)
    box.setCurrentIndex(box.findData(value))
    return box
