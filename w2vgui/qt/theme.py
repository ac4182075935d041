"""Light and dark. Widgets that draw for themselves read `theme.colours` and redraw on `theme.changed`."""

from dataclasses import asdict
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QPalette, QPixmapCache
from PySide6.QtWidgets import QApplication

from w2vgui.core.colours import DARK, LIGHT, Colours
from w2vgui.core.resources import RESOURCES

MODES = {"system": Qt.ColorScheme.Unknown, "light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}


class Theme(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.colours = LIGHT
        self.mode = ""

    def apply(self, mode: str = "system") -> None:
        """Styles the whole application. `mode` is one of MODES."""
        hints = QGuiApplication.styleHints()
        is_first = not self.mode
        if is_first:
            QApplication.setStyle("Fusion")
            hints.colorSchemeChanged.connect(self._follow_system)
        self.mode = mode
        hints.setColorScheme(MODES[mode])  # for the title bar and the system's dialogs
        if is_first or self._wanted() is not self.colours:
            self._paint()

    def _wanted(self) -> Colours:
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        return DARK if self.mode == "dark" or (self.mode == "system" and system_is_dark) else LIGHT

    def _follow_system(self) -> None:
        if self._wanted() is not self.colours:
            self._paint()

    def _paint(self) -> None:
        self.colours = self._wanted()
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.setStyleSheet("")  # replacing one sheet by another directly is four times as slow
        application.setPalette(_palette(self.colours))
        QPixmapCache.clear()  # it holds disabled icons as they were greyed for the other theme
        sheet = Template((RESOURCES / "style.qss").read_text(encoding="utf-8"))
        base = application.font().pointSizeF()
        sizes = {"title_size": f"{base * 1.8:.1f}pt", "heading_size": f"{base * 1.15:.1f}pt"}
        icons = (RESOURCES / "icons").as_posix()
        application.setStyleSheet(sheet.substitute(asdict(self.colours), icons=icons, **sizes))
        self.changed.emit()


def _palette(colours: Colours) -> QPalette:
    role = QPalette.ColorRole
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)
    palette = QPalette(QColor(colours.raised), QColor(colours.window))
    for colour, roles in (
        (colours.text, texts),
        (colours.surface, (role.Base, role.ToolTipBase)),
        (colours.window, (role.AlternateBase,)),
        (colours.accent, (role.Accent, role.Link, role.LinkVisited)),
        (colours.accent_soft, (role.Highlight,)),
        (colours.muted, (role.PlaceholderText,)),
        (colours.border, (role.Mid,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.faint))
    return palette


theme = Theme()
