"""What the Help menu opens."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QMessageBox, QWidget

from w2vgui import __version__
from w2vgui.qt.widgets.controls import column
from w2vgui.qt.widgets.table import Column, Table


def show_manual(window: QWidget, page: str) -> None:
    from w2vgui.qt.manual import Manual

    (window.findChild(Manual) or Manual(window)).show_page(page)


def show_shortcuts(window: QWidget) -> None:
    """Read from the actions themselves, so that the list is always true."""
    table = Table("Keyboard shortcuts", [Column("Command"), Column("Keys")])
    native = QKeySequence.SequenceFormat.NativeText
    actions = [each for each in window.findChildren(QAction) if not each.shortcut().isEmpty()]
    table.set_rows(sorted({(each.iconText(), each.shortcut().toString(native)) for each in actions}))
    dialog = QDialog(window)
    dialog.setWindowTitle("Keyboard shortcuts")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setLayout(column(table, margin=12))
    dialog.resize(480, 560)
    dialog.show()


def show_about(window: QWidget) -> None:
    QMessageBox.about(
        window,
        "About w2vgui",
        f"<h3>w2vgui {__version__}</h3>"
        "<p>A desktop explorer for word2vec: open a corpus, watch it learn, click the words.</p>"
        "<p>Free software under the MIT licence. It uses Qt, through PySide6, under the LGPL.</p>",
    )
