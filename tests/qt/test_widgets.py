from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

from w2vgui.qt.widgets.dialogs import ask_save_path
from w2vgui.qt.widgets.labels import Label, tooltip
from w2vgui.qt.widgets.table import Column, Table


def test_markup_stays_text(qtbot):
    marked, plain = Label("<b>word</b>"), Label("word")
    assert marked.sizeHint().width() > 1.8 * plain.sizeHint().width()
    assert "&lt;s&gt;" in tooltip("<s>")


def test_a_table_sorts_copies_safely_and_reports_the_word(qtbot):
    table = Table("Words", [Column("Word", word=True), Column("Count", ",")])
    qtbot.addWidget(table)
    table.set_rows([("b", 1000), ("=1+1", 2)])
    table.sortByColumn(1, Qt.SortOrder.AscendingOrder)
    table.copy()
    assert QApplication.clipboard().text() == "Word\tCount\n'=1+1\t2\nb\t1,000"
    table.select_row(0)
    with qtbot.waitSignal(table.word_clicked) as clicked:
        qtbot.keyClick(table, Qt.Key.Key_Return)
    assert clicked.args == ["b"]


def test_an_input_is_refused_as_the_place_to_save(qtbot, monkeypatch, short_story):
    parent = QWidget()
    qtbot.addWidget(parent)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(short_story), ""))
    assert ask_save_path(parent, "Save", "name", {"Text": ".txt"}, [short_story]) is None
    assert "story.txt" in parent.findChild(QMessageBox).text()
