import threading
from itertools import count

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication

import w2vgui
from w2vgui.core.errors import W2VError
from w2vgui.qt import faults
from w2vgui.qt.faults import FaultDialog, FaultReporter
from w2vgui.qt.widgets import dialogs
from w2vgui.qt.widgets.controls import action, timer

pytestmark = pytest.mark.qt_no_exception_capture


@pytest.fixture
def reporter(window):
    made = FaultReporter(window)
    with made.catching():
        yield made


def fail(*_):
    raise ValueError("<b>not bold</b>")


class Panic(BaseException):
    pass


def panic(_):
    raise Panic("<b>not bold</b>")


SOURCES = {
    "slot": lambda window: action(window, "Fail", fail).trigger(),
    "timer": lambda window: QTimer.singleShot(0, window, fail),
    "job": lambda window: window.workspace.jobs.start("a", "A", fail, print),
    "job's callback": lambda window: window.workspace.jobs.start("a", "A", str, fail),
    "panic in a job": lambda window: window.workspace.jobs.start("a", "A", panic, print),
    "thread": lambda window: threading.Thread(target=fail).start(),
}


@pytest.mark.parametrize("source", SOURCES)
def test_a_fault_is_shown_with_details_to_copy(source, window, reporter, qtbot):
    SOURCES[source](window)
    qtbot.waitUntil(lambda: reporter.dialog is not None)
    reporter.dialog.copy.click()
    copied = QGuiApplication.clipboard().text()
    for part in (f"w2vgui {w2vgui.__version__}, Python 3", "numba ", "test_faults.py", "<b>not bold</b>"):
        assert part in copied
    assert not reporter.dialog.save.isVisible()
    assert not window.workspace.jobs.titled


def test_a_fault_on_every_tick_opens_one_dialog_and_the_work_is_saved(
    trained_workspace, window, reporter, qtbot, monkeypatch, tmp_path
):
    ticks, path = count(), tmp_path / "kept.w2v"
    monkeypatch.setattr(trained_workspace.training, "poll", lambda: {}[next(ticks)])
    monkeypatch.setattr(dialogs, "ask_save_path", lambda *_: path)
    qtbot.waitUntil(lambda: next(ticks) > 20 and reporter.dialog is not None)
    QTimer.singleShot(0, window, fail)
    qtbot.waitUntil(lambda: "not bold" in reporter.dialog.details.toPlainText())
    [dialog] = window.findChildren(FaultDialog)
    assert dialog.details.toPlainText().count("KeyError") == 1

    dialog.save.click()
    qtbot.waitUntil(lambda: not trained_workspace.saving.unsaved, timeout=60_000)
    assert reporter.dialog is None
    assert (w2vgui.load(path).embedding.vectors == trained_workspace.latest.vectors).all()


def test_trying_again_gets_a_line_in_the_status_bar(window, reporter, qtbot, monkeypatch):
    monkeypatch.setattr(faults, "_RETRY_SECONDS", 0)
    failing = action(window, "Fail", fail)
    failing.trigger()
    qtbot.waitUntil(lambda: reporter.dialog is not None)
    reporter.dialog.close()
    failing.trigger()
    qtbot.waitUntil(lambda: "That step failed" in window.status.summary.text())
    assert reporter.dialog is None


def test_a_refusal_on_every_tick_is_told_once(window, reporter, qtbot, monkeypatch):
    monkeypatch.setattr(faults, "_RETRY_SECONDS", 600)
    ticks = []

    def refuse():
        ticks.append(None)
        raise W2VError("The disk is full.")

    ticker = timer(window, 1, refuse)
    ticker.start()
    qtbot.waitUntil(lambda: len(ticks) > 10)
    ticker.stop()
    assert (window.workspace.messages, reporter.dialog) == (["The disk is full."], None)
