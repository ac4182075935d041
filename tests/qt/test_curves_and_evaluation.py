import lxml.html
import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage

from w2vgui.analysis.probes import Track
from w2vgui.core.colours import LIGHT
from w2vgui.qt.dialogs.report import ReportDialog, export_report
from w2vgui.training.trainer import train
from w2vgui.workspace.base.training import TrainingState
from w2vgui.workspace.training.evaluation import Evaluation
from w2vgui.workspace.training.probes import Probes


@pytest.fixture
def watched(window, workspace, sample_corpus, sample_snapshot):
    first, *rest = train(sample_corpus.tokens, sample_snapshot.settings, lambda status: status.step % 40 == 0)
    workspace.show_model(first, sample_corpus)
    for frame in rest:
        workspace.show_snapshot(frame)
    return window.tabs.curves


def pixels_near(widget, colour):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(-1, 4).astype(int)
    return int((np.abs(pixels - QColor(colour).getRgb()).max(axis=1) < 60).sum())


def test_the_losses_are_drawn_and_named(watched, workspace, qtbot):
    watched.redraw()
    qtbot.waitUntil(lambda: pixels_near(watched.charts["loss"], LIGHT.category(0)) > 100)
    assert all(pixels_near(watched.charts["loss"], LIGHT.category(i)) > 20 for i in range(4))
    curve = workspace.snapshot.curve
    assert [watched.legend.item(row).text() for row in range(watched.legend.count())] == [
        f"training loss  {curve.true_part[-1] + curve.noise_part[-1]:.3f}",
        f"held-out loss  {curve.held_out[-1]:.3f}",
        f"true-pair part  {curve.true_part[-1]:.3f}",
        f"noise part  {curve.noise_part[-1]:.3f}",
    ]


def test_the_keyboard_and_the_chart_move_through_the_timeline(watched, workspace, qtbot):
    watched.redraw()
    qtbot.keyClick(watched.bar.slider, Qt.Key.Key_Home)
    qtbot.keyClick(watched.bar.slider, Qt.Key.Key_Right)
    assert workspace.moment == 40
    qtbot.mouseClick(watched.bar.latest, Qt.MouseButton.LeftButton)
    assert workspace.moment is None
    qtbot.waitUntil(lambda: watched.charts["loss"].width() > 300)
    qtbot.mouseClick(watched.charts["loss"].viewport(), Qt.MouseButton.LeftButton)
    assert 0.25 < workspace.moment / workspace.snapshot.status.steps < 0.75


def test_a_probe_gets_a_chart_until_it_is_deleted(watched, workspace, qtbot):
    workspace.part(Probes).pin("king - man + woman = queen")
    qtbot.waitUntil(lambda: "rank" in watched.charts and watched.charts["rank"].isVisible())
    watched.legend.setCurrentRow(watched.legend.count() - 1)
    qtbot.keyClick(watched.legend, Qt.Key.Key_Return)
    assert workspace.selection.query == "king - man + woman"
    qtbot.keyClick(watched.legend, Qt.Key.Key_Delete)
    qtbot.waitUntil(lambda: not watched.charts["rank"].isVisible())


def test_own_files_are_scored_and_mistakes_can_be_asked(window, trained_workspace, qtbot, tmp_path):
    (tmp_path / "mine.txt").write_text(": a\nman king woman queen\n: b\nman king woman man\nx y z zzzz\n")
    (tmp_path / "prose.txt").write_text("It was a dark and stormy night.")
    panel, evaluation = window.tabs.go_to("Evaluate"), trained_workspace.part(Evaluation)
    qtbot.waitUntil(lambda: len(evaluation.scores) == 2)
    evaluation.add_files([tmp_path / "prose.txt", tmp_path / "mine.txt"])
    qtbot.waitUntil(lambda: len(evaluation.scores) == 3)
    assert "prose.txt is not a benchmark" in trained_workspace.messages[0]
    assert panel.table.rows[-1] == ("mine.txt", 0.5, 2 / 3, 3)
    assert panel.details.mistakes.rows == [("man", "king", "woman", "man", "queen")]
    panel.details.mistakes.row_clicked.emit(0)
    assert trained_workspace.selection.answer.hits[0][0] == "queen"
    panel.details.sections.row_clicked.emit(1)
    assert not panel.details.mistakes.rows
    panel.live.click()
    qtbot.waitUntil(lambda: evaluation.track.values == [0.5])
    qtbot.keyClick(panel.table, Qt.Key.Key_Up)
    assert panel.summary.text().startswith("Spearman")
    panel.remove.click()
    assert [row[0] for row in panel.table.rows][1:] == ["mine.txt"]


def test_the_report_dialog(window, trained_workspace, qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr("w2vgui.qt.dialogs.report.ask_save_path", lambda *_: tmp_path / "r.html")
    trained_workspace.selection.select("king")
    export_report(trained_workspace, window)
    dialog = window.findChild(ReportDialog)
    assert (dialog.queries.toPlainText(), dialog.passages.isChecked()) == ("king", False)
    monkeypatch.setattr("w2vgui.workspace.files.reporting.RUNS", 2)
    dialog.stability.setChecked(True)
    dialog.queries.setPlainText("zzzz")
    dialog.accept()
    assert "zzzz" in dialog.problem.text()
    dialog.queries.setPlainText("king\n\nking - man + woman")
    dialog.accept()
    qtbot.waitUntil((tmp_path / "r.html").exists, timeout=120_000)
    page = lxml.html.parse(tmp_path / "r.html")
    assert page.xpath("//h3/bdi/text()") == ["king", "king - man + woman"]
    assert "2 runs on random halves" in page.getroot().text_content()


def test_the_charts_give_up_their_room_when_a_training_ends(watched, window, workspace, qtbot):
    watched.redraw()
    qtbot.waitUntil(lambda: watched.charts["loss"].height() > 80)
    height = window.tabs.map.height()
    for state in (TrainingState.RUNNING, TrainingState.IDLE):
        workspace.training.state = state
        workspace.training.changed.emit()
    qtbot.waitUntil(lambda: window.tabs.map.height() > height + 100)
    assert watched.bar.slider.isVisible() and not watched.charts["loss"].isVisible()
    qtbot.mouseClick(watched.switch, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: abs(window.tabs.map.height() - height) < 20)
    assert watched.charts["loss"].viewRange()[1][1] > workspace.snapshot.curve.loss[0]


def test_a_followed_benchmark_is_drawn_in_the_evaluate_tab(window, trained_workspace, qtbot):
    panel = window.tabs.go_to("Evaluate")
    trained_workspace.part(Evaluation).restore(Track("Analogies", "score", [0.0, 1.0], [0.1, 0.6]))
    qtbot.waitUntil(lambda: panel.chart.isVisible() and pixels_near(panel.chart, LIGHT.category(0)) > 50)
