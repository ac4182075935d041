"""The keys, the manual, and what a newcomer is shown."""

import ast
import re
from pathlib import Path

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QLabel, QMessageBox, QWidget

import w2vgui
from w2vgui.core.resources import DOCS
from w2vgui.core.wording import without_flags
from w2vgui.maps.viewport import within
from w2vgui.qt import help
from w2vgui.qt.manual import Manual, as_html
from w2vgui.qt.panels.map.map_view import MapView
from w2vgui.qt.panels.query.panel import QueryPanel

PACKAGE = Path(w2vgui.__file__).parent
FLAG = re.compile(r"(?<![\w-])--[a-z]")


@pytest.fixture
def wait(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=240_000)


def sentences_in(path):
    """Every string of a module that has a space, but for docstrings. An f-string's values are marked."""
    tree = ast.parse(path.read_text("utf-8"))
    nodes = list(ast.walk(tree))
    skipped = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        if isinstance(node, ast.JoinedStr):
            skipped.update(node.values)
            parts = (
                part.value
                if isinstance(part, ast.Constant)
                else ("--flag" if ast.unparse(part.value).endswith(".flag") else "…")
                for part in node.values
            )
            yield "".join(parts)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in skipped:
            yield node.value


def test_no_message_of_the_product_shows_the_window_a_flag():
    """The methods paragraph and the Lesson write out whole commands, on purpose."""
    paths = [path for path in PACKAGE.rglob("*.py") if path.parent.name != "cli" and path.stem != "methods"]
    paths.append(PACKAGE / "maps" / "layout" / "methods.py")
    texts = [text for path in paths for text in sentences_in(path) if " " in text and FLAG.search(text)]
    assert len(texts) > 20
    assert not [text for text in texts if FLAG.search(without_flags(text)) and not text.startswith("w2vgui ")]


def test_a_refused_training_names_the_control(window, wait, tmp_path):
    (tmp_path / "few.txt").write_text("one two three four")
    window.workspace.opening.open([tmp_path / "few.txt"])
    wait(lambda: window.workspace.corpus)
    with pytest.raises(w2vgui.W2VError, match="--min-count") as raised:
        w2vgui.train(window.workspace.corpus, min_count=50)
    window.workspace.tell(str(raised.value))
    box = window.findChild(QMessageBox)
    assert box.text().endswith("Lower the minimum count or add more text.")
    box.accept()
    shown = [each.toolTip() for each in window.findChildren(QWidget)]
    assert not list(filter(FLAG.search, shown + [each.text() for each in window.findChildren(QLabel)]))


def test_enter_opens_a_start_card(window, qtbot):
    with qtbot.waitSignal(window.start_screen.lesson_requested):
        qtbot.keyClick(window.start_screen.lesson, Qt.Key.Key_Return)


def test_find_selects_the_old_query_and_down_enters_the_answers(trained_workspace, window, qtbot, wait):
    selection, pane = trained_workspace.selection, window.query
    selection.select("king")
    wait(lambda: selection.answer)
    window.focus_query()
    pane.entry.deselect()
    window.focus_query()
    assert pane.entry.selectedText() == "king"
    first = selection.answer.hits[0][0]
    qtbot.keyClick(pane.entry, Qt.Key.Key_Down)
    assert window.focusWidget() is pane.answers.hits
    assert selection.query == "king"
    qtbot.keyClick(pane.answers.hits, Qt.Key.Key_Return)
    assert selection.query == first


def test_warnings_leave_ten_answers_their_room(trained_workspace, qtbot, wait):
    qtbot.addWidget(pane := QueryPanel(trained_workspace))
    pane.resize(320, 560)
    pane.show()
    trained_workspace.selection.select("king - man + woman")
    wait(lambda: trained_workspace.selection.answer)
    pane.answers.notes.say("A long warning. " * 40)
    qtbot.wait(20)
    hits = pane.answers.hits
    assert hits.rowViewportPosition(9) + hits.rowHeight(9) <= hits.viewport().height()


def test_an_analogy_is_framed_until_the_next_query(trained_workspace, window, wait):
    box = window.findChild(MapView).plot.box
    trained_workspace.selection.select("king - man + woman")
    wait(lambda: box.shown and box.shown.arrows and box.aim)
    corners = box.aim.pixels(box.shown.points[[row for arrow in box.shown.arrows for row in arrow]])
    assert within(corners, box.aim.size).all()
    assert ((corners.max(axis=0) - corners.min(axis=0)) / box.aim.size).max() > 0.35
    trained_workspace.selection.select("violin")
    wait(lambda: not box.shown.arrows)
    assert box.aim is None


def test_the_manual_follows_links_and_goes_back(window):
    help.show_manual(window, "glossary.md")
    manual = window.findChild(Manual)
    assert "Cosine" in manual.page.toPlainText()
    manual.page.anchorClicked.emit(QUrl("window.md#keyboard"))
    assert manual.contents.currentItem().text() == "The window"
    assert "⌘" in manual.page.toPlainText()
    assert manual.page.verticalScrollBar().value() > 0
    manual.back.click()
    assert manual.page.toPlainText().startswith("Glossary")
    manual.close()


def test_every_link_of_the_manual_stays_within_what_is_shipped():
    pages = {path.name: as_html(path.read_text("utf-8")) for path in DOCS.glob("*.md")}
    for name, html in pages.items():
        for target, anchor in re.findall(r'(?:href|src)="(?!https?:)([^"#]*)#?([^"]*)"', html):
            assert (DOCS / (target or name)) in DOCS.iterdir(), (name, target)
            assert not anchor or f'id="{anchor}"' in pages[target or name], (name, anchor)
