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
from w2vgui.qt.panels.curves.chart import EpochAxis
from w2vgui.qt.panels.map.map_view import MapView
from w2vgui.qt.panels.query.panel import QueryPanel
from w2vgui.qt.panels.query.reader import TextView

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


def test_no_page_of_the_manual_shows_raw_tex():
    assert not [
        path.name for path in DOCS.glob("*.md") if re.search(r"\\(frac|sigma|cdot)", path.read_text("utf-8"))
    ]


def test_the_start_screen_offers_the_tour_and_only_the_tabs_that_can_work(window, workspace, sample_corpus):
    def offered():
        tabs = window.tabs
        return [tabs.tabText(index) for index in range(tabs.count()) if tabs.isTabVisible(index)]

    assert offered() == ["Start", "Lesson"]
    window.start_screen.tour.click()
    manual = window.findChild(Manual)
    assert manual.page.toPlainText().startswith("A five-minute tour")
    manual.close()
    assert window.tabs.go_to("Runs").isVisible() and offered() == ["Start", "Lesson", "Runs"]
    workspace.show_model(None, sample_corpus)
    assert offered() == ["Map", "Lesson", "Evaluate", "Compare", "Runs"]


def test_the_window_fits_a_small_laptop_at_150_percent(window, trained_workspace, wait):
    window.resize(1366 * 2 // 3, 720)
    panel, bar = window.tabs.map, window.tabs.curves.bar
    for title in ("Axes", "Graph", "Heat map", "All words"):
        parts = panel.go_to(title).controls, panel.tabs, bar.latest
        wait(lambda parts=parts: all(part.width() >= part.minimumSizeHint().width() for part in parts))
        assert window.width() == 910
    form = window.tabs.go_to("Compare")
    wait(lambda: form.width() > 550)
    assert window.width() == 910 and not window.sidebar.isVisible()
    assert form.kind.width() >= form.kind.sizeHint().width()
    window.resize(1400, 720)
    wait(window.sidebar.isVisible)


def test_tab_goes_through_the_panes_from_left_to_right(window, trained_workspace, qtbot):
    qtbot.waitUntil(window.isActiveWindow)
    panel, train = window.tabs.map, window.sidebar.training.main
    wanted = [window.tabs.tabBar(), panel.tabs, panel.view.method, panel.save, window.query.entry]
    train.setFocus()
    visited = []
    while len(visited) < 60 and train not in visited:
        qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Tab)
        visited.append(window.focusWidget())
    assert [widget for widget in visited if widget in wanted] == wanted and train in visited
    qtbot.keyClick(train, Qt.Key.Key_Backtab)
    assert window.focusWidget() is visited[-2]


def test_the_speed_is_shown_only_while_it_matters(window, trained_workspace):
    controls = window.sidebar.training
    assert not controls.speed.isVisible() and not controls.skip.isVisible()
    trained_workspace.training.set_speed(4.0)
    assert controls.speed.isVisible() and not controls.skip.isVisible()


def test_no_automatic_setting_is_cut_short(window, trained_workspace):
    settings = window.sidebar.settings
    settings.fold.set_open(True)
    for name in ("model", "rule"):
        box = settings.form.fields[name].editor
        assert box.width() >= box.fontMetrics().horizontalAdvance(box.currentText()) + 34


def test_a_blends_curves_count_runs_and_a_single_runs_count_epochs(qapp):
    axis = EpochAxis()
    assert axis.tickStrings([0, 5, 10], 1, 5) == ["0", "epoch 5", "10"]
    axis.count_runs(48, 16)
    assert axis._tickLevels[0] == [(16, "run 1"), (32, "2"), (48, "3")]
    axis.count_runs(16, 16)
    assert axis._tickLevels is None


def test_a_short_window_holds_the_curves_and_a_training_leaves_them_folded(window, trained_workspace, wait):
    curves, training = window.tabs.curves, trained_workspace.training
    curves.switch.setChecked(True)
    wait(lambda: curves.charts and curves.legend.isVisible())
    wait(lambda: window.resize(910, 440) or window.height() == 440)  # 768 pixels, less task bar and title
    curves.switch.setChecked(False)
    training.start()
    assert not curves.switch.isChecked()
    training.abandon()
    curves.switch.setChecked(True)
    window.resize(910, 720)
    wait(curves.legend.isVisible)


def test_tab_passes_the_passages_and_the_arrows_go_through_them(window, trained_workspace, qtbot, wait):
    qtbot.waitUntil(window.isActiveWindow)
    trained_workspace.selection.select("king")
    text, chosen = window.query.findChild(TextView), []
    wait(lambda: "occurs" in text.toPlainText())
    text.chosen.disconnect()
    text.chosen.connect(chosen.append)
    text.setFocus()
    for key in (*[Qt.Key.Key_Right] * 3, Qt.Key.Key_Left, Qt.Key.Key_Return):
        qtbot.keyClick(window.focusWidget(), key)
    assert chosen == [1]
    qtbot.keyClick(text, Qt.Key.Key_Tab)
    assert window.focusWidget() is not text
