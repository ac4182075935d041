from itertools import product

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMessageBox, QWidget

from w2vgui.qt.panels.query.documents import DocumentsDialog, show_documents
from w2vgui.qt.widgets.dialogs import ask_save_path
from w2vgui.qt.widgets.labels import Label, tooltip
from w2vgui.qt.widgets.table import Column, Table, Whole, column_widths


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
    assert QApplication.clipboard().text() == "Word\tCount\n'=1+1\t2\nb\t1000"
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


@pytest.fixture
def saved(window, workspace, settle, monkeypatch, tmp_path):
    def lines_of(table):
        path = tmp_path / "table.csv"
        if table.window() is not window:
            table.setParent(window)
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
        table.save_csv()
        settle(workspace)
        return path.read_text(encoding="utf-8-sig").splitlines()

    return lines_of


def test_copies_and_files_hold_plain_numbers_and_a_range_is_two_columns(saved):
    ends = Column("Range", "s", show=lambda cell: "{}–{}".format(*cell), exported=("Low", "High"))
    table = Table("Words", [Column("Word"), Column("Count", ","), Column("Stays", ".0%"), ends])
    table.set_rows([("a", np.int64(387620), np.float32(0.85), (-0.48, 0.57)), ('"b', 1, float("nan"), None)])
    shown = [table.model().index(0, column).data() for column in range(4)]
    assert shown == ["a", "387,620", "85%", "-0.48–0.57"]
    lines = ["Word,Count,Stays,Low,High", "a,387620,0.85,-0.48,0.57", '"""b",1,,,']
    assert saved(table) == lines
    table.sortByColumn(3, Qt.SortOrder.AscendingOrder)
    table.copy()
    assert QApplication.clipboard().text().replace("\t", ",").splitlines() == lines


def test_a_table_that_lists_some_rows_saves_all_in_its_order(saved):
    table, rows = Table("Numbers", [Column("N", ",")]), [(n,) for n in range(1200)]
    table.set_rows(rows[:10], whole=Whole(len(rows), lambda _: iter(rows)))
    table.sortByColumn(0, Qt.SortOrder.DescendingOrder)
    assert saved(table) == ["N", *map(str, reversed(range(1200)))]


def test_the_frequent_words_and_the_concordance_are_saved_whole(window, workspace, settle, saved, tmp_path):
    words = ["".join(letters) for letters in product("abcdefghijk", repeat=3)]
    (tmp_path / "text.txt").write_text("\n\n".join(f"The {word} went." for word in words))
    workspace.open_corpus([tmp_path / "text.txt"])
    settle(workspace)
    lines = saved(window.sidebar.frequent)
    assert (lines[0], len(lines)) == ("Word,Count", 1 + len(words) + 2)
    show_documents(workspace, ["the"], window)
    settle(workspace)
    lines = saved(window.findChild(DocumentsDialog).concordance)
    assert [line.split(",")[2].split()[0] for line in lines[1:]] == words
