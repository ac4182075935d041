from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMessageBox, QWidget

from w2vgui.qt.widgets.column_widths import column_widths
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


def test_a_name_with_a_full_stop_still_gets_its_suffix(qtbot, monkeypatch, tmp_path):
    for typed, saved in (
        ("draft v1.2", "draft v1.2.png"),
        ("Dr. Jekyll", "Dr. Jekyll.png"),
        ("a.svg", "a.svg"),
    ):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, name=typed: (str(tmp_path / name), ""))
        assert ask_save_path(None, "Save", "name", {"PNG": ".png", "SVG": ".svg"}) == tmp_path / saved


def test_a_table_in_a_dialog_is_not_saved_over_the_corpus(
    window, workspace, settle, monkeypatch, short_story
):
    workspace.open_corpus([short_story])
    settle(workspace)
    text, table = short_story.read_text(), Table("Words", [Column("Word")])
    table.setParent(QDialog(window))
    table.set_rows([("cat",)])
    for path in (short_story, short_story.with_name("out.csv")):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, path=path: (str(path), ""))
        table.save_csv()
        settle(workspace)
    assert short_story.read_text() == text
    assert path.read_text(encoding="utf-8-sig").split() == ["Word", "cat"]


def test_columns_close_up_before_the_table_scrolls():
    columns = [Column("Word"), Column("Count", ","), Column("Cosine", ".3f", bar=True)]
    assert column_widths(columns, [200, 30, 40], 300) == [None, 50, 96]
    assert column_widths(columns, [200, 30, 40], 170) == [None, 44, 54]
    assert column_widths(columns, [200, 30, 40], 100) == [64, 44, 54]
