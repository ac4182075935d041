import warnings

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QColor, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QScrollBar,
    QWidget,
)

from w2vgui.core.colours import DARK, LIGHT
from w2vgui.qt.theme import theme
from w2vgui.qt.widgets import dialogs
from w2vgui.qt.window import MainWindow
from w2vgui.workspace.workspace import Workspace

Answer = QMessageBox.StandardButton
TABS = ("Map", "Lesson", "Evaluate", "Compare", "Runs")


@pytest.fixture
def wait(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=240_000)


@pytest.fixture
def opened(window, wait, short_story):
    window.workspace.open([short_story])
    wait(lambda: window.workspace.corpus)
    return window


def drop(window, data):
    details = (
        Qt.DropAction.CopyAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    with warnings.catch_warnings(action="ignore"):  # only the newest Qt takes a QPointF here
        entering = QDragEnterEvent(QPoint(300, 300), *details)
    entering.ignore()
    window.dragEnterEvent(entering)
    if entering.isAccepted():
        window.dropEvent(QDropEvent(QPointF(300, 300), *details))
    return entering.isAccepted()


def test_drop_train_pause_skip_click_and_save(window, qtbot, wait, short_story, monkeypatch):
    workspace, controls = window.workspace, window.sidebar.training
    assert window.start_screen.isVisible() and not window.sidebar.isVisible()
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(short_story)])
    drop(window, data)
    wait(window.sidebar.isVisible)
    assert window.sidebar.facts.counts.text().startswith("4,000 words, 12 different")
    assert window.sidebar.frequent.rows[0] == ("the", 1600)

    controls.main.click()
    wait(lambda: controls.main.text() == "Pause")
    controls.main.click()
    assert (workspace.training.state, controls.main.text()) == ("paused", "Resume")
    controls.skip.click()
    wait(lambda: controls.main.text() == "Train again")
    window.status.refresh()
    assert window.status.summary.text().startswith("Trained in")

    table = window.sidebar.frequent
    qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(10, 10))
    assert workspace.selection.answer.words == ["the"]

    assert window.isWindowModified()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(short_story.with_suffix("")), ""))
    window.commands.save()
    wait(lambda: window.windowTitle().startswith("story.w2v"))
    assert window.recent.entries == [[str(short_story.with_suffix(".w2v"))], [str(short_story)]]


def test_text_can_be_pasted_but_a_link_is_not_fetched(window, wait):
    link = QMimeData()
    link.setUrls([QUrl("about:blank")])
    assert not drop(window, link)
    QApplication.clipboard().setText("one two two")
    window.commands.paste()
    wait(lambda: window.sidebar.frequent.rows == [("two", 2), ("one", 1)])


def test_a_table_with_two_texts_asks_for_the_column(window, wait, tmp_path):
    path = tmp_path / "survey.csv"
    rows = (f"the tea in cup {i} was very good,the cake on plate {i} was too dry\n" for i in range(30))
    path.write_text("liked,disliked\n" + "".join(rows))
    window.workspace.open([path])
    wait(lambda: window.findChild(QDialog))
    dialog = window.findChild(QDialog)
    dialog.list.findItems("disliked", Qt.MatchFlag.MatchExactly)[0].setCheckState(Qt.CheckState.Checked)
    dialog.ok.click()
    wait(lambda: window.workspace.corpus)
    assert "cake" in window.workspace.corpus.vocabulary and "tea" not in window.workspace.corpus.vocabulary


def test_settings_show_the_automatic_choice_and_refuse_a_bad_value(opened, qtbot):
    workspace, settings = opened.workspace, opened.sidebar.settings
    dim, rate = settings.form.fields["dim"].editor, settings.form.fields["lr"].editor
    assert dim.placeholderText() == f"{workspace.settings.dim} (auto)"
    qtbot.keyClicks(rate, "0.105")
    assert workspace.settings.lr == 0.105
    qtbot.keyClicks(dim, "0")
    opened.sidebar.training.main.click()
    assert workspace.training.state == "idle"
    assert "Dimension" in opened.findChild(QMessageBox).text()


@pytest.mark.parametrize("answer", [Answer.Cancel, Answer.Discard, Answer.Save])
def test_closing_during_training_asks_first(opened, wait, monkeypatch, tmp_path, answer):
    monkeypatch.setattr(dialogs, "ask_to_save", lambda *_: answer)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "kept.w2v"), ""))
    opened.workspace.training.start()
    wait(lambda: opened.workspace.snapshot)
    opened.close()
    if answer == Answer.Cancel:
        assert opened.isVisible() and opened.workspace.training.state == "running"
    else:
        wait(opened.isHidden)
        assert opened.workspace.training.state == "idle"
    assert (tmp_path / "kept.w2v").exists() == (answer == Answer.Save)


def test_the_layout_is_remembered(opened, qtbot):
    opened.pane_switches[1].trigger()
    opened.resize(opened.width(), 600)
    opened.close()
    again = MainWindow(Workspace())
    qtbot.addWidget(again, before_close_func=lambda _: again.shut_down())
    assert again.height() == 600
    assert [switch.isChecked() for switch in again.pane_switches] == [True, False]


def test_a_word_list_is_typed_renamed_and_deleted(window, trained_workspace):
    panel = window.sidebar.lists
    dialog = panel.edit()
    dialog.words.setPlainText("King, queen\nxyzzy, king")
    assert "xyzzy" in dialog.note.text()
    dialog.accept()
    dialog = panel.edit("List")
    dialog.name.setText("Royals")
    dialog.accept()
    assert trained_workspace.lists.named == {"Royals": ["king", "queen", "xyzzy"]}
    panel.table.select_row(0)
    panel.delete_selected()
    assert trained_workspace.lists.named == {}


def test_each_theme_is_really_painted(window):
    for mode, colours in (("dark", DARK), ("light", LIGHT)):
        theme.apply(mode)
        assert window.grab().toImage().pixelColor(4, 300) == QColor(colours.window)


def test_every_tab_fits_a_laptop_names_its_controls_and_keeps_its_shortcuts_apart(
    window, trained_workspace, qapp
):
    for title in TABS:
        window.tabs.go_to(title)
        qapp.processEvents()
        assert window.minimumSizeHint().width() <= 1280 and window.minimumSizeHint().height() <= 680, title
    kinds = (QAbstractButton, QAbstractItemView, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit)
    unnamed = [
        (type(widget).__name__, type(widget.parent()).__name__)
        for widget in window.findChildren(QWidget)
        if isinstance(widget, kinds)
        and not isinstance(widget, QHeaderView | QScrollBar)
        and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and widget.window() is window
        and not widget.isHidden()
        and not isinstance(widget.parent(), kinds)
        and not (widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text()))
    ]
    assert unnamed == []
    actions = [
        a for a in window.findChildren(QAction) if a.shortcutContext() == Qt.ShortcutContext.WindowShortcut
    ]
    keys = [key.toString() for action in actions for key in action.shortcuts()]
    assert sorted(keys) == sorted(set(keys))


@pytest.mark.parametrize("title", TABS)
def test_the_tab_key_goes_round_every_button(window, trained_workspace, qtbot, title):
    trained_workspace.selection.select("king")
    window.tabs.go_to(title)
    with qtbot.waitActive(window):
        window.activateWindow()
    window.tabs.tabBar().setFocus()
    reached = set()
    while (focused := QApplication.focusWidget()) not in reached:
        reached.add(focused)
        qtbot.keyClick(focused, Qt.Key.Key_Tab)
    buttons = window.findChildren(QPushButton) + window.findChildren(QComboBox)
    assert [each for each in buttons if each.isVisible() and each.isEnabled() and each not in reached] == []
    assert focused is window.tabs.tabBar()


def test_the_tabs_stay_put_when_the_lesson_hides_the_panes(window, trained_workspace, qtbot):
    bar, places = window.tabs.tabBar(), []
    for title in ("Map", "Lesson", "Map"):
        window.tabs.go_to(title)
        qtbot.wait(30)
        places.append(bar.mapTo(window, QPoint()).x())
    assert min(places) > 200 and max(places) - min(places) <= 4
