import numpy as np
import pytest
from PySide6.QtCore import Qt

from w2vgui.corpus.reading import read_texts
from w2vgui.qt.theme import theme
from w2vgui.workspace.experiments.runs import Runs
from w2vgui.workspace.experiments.stability import StabilityCheck


@pytest.fixture(scope="module")
def dated(sample_corpus):
    """In the last of three years, `king` and `of` have changed places."""
    documents = []
    for position, year in enumerate((1800, 1900, 2000)):
        swaps = {"king": "of", "of": "king"} if year == 2000 else {}
        passages = map(sample_corpus.passage_words, range(position, sample_corpus.tokens.passage_count, 9))
        lines = (" ".join(swaps.get(word, word) for word in words) for words in passages)
        documents.append((f"{year}.txt", "\n\n".join(lines)))
    return read_texts(documents, name="dated")


def has_colour(widget, colour):
    image = widget.grab().toImage()
    pixels = np.frombuffer(image.constBits(), np.uint32)
    return bool(np.any(pixels & 0xFFFFFF == int(colour[1:], 16)))


def test_stability_fills_in_and_goes_with_the_model(trained_workspace, settle):
    check, seen = trained_workspace.part(StabilityCheck), []
    check.changed.connect(lambda: seen.append(check.result and check.result.runs))
    check.start(3)
    settle(trained_workspace)
    assert (seen, check.running) == ([None, 1, 2, 3, 3], False)
    check.start(500)
    trained_workspace.show_model(None, trained_workspace.corpus)
    settle(trained_workspace)
    assert (check.result, check.running, trained_workspace.messages) == (None, False, [])


def test_a_sweep_is_listed_plotted_opened_and_saved(window, workspace, dated, settle, qtbot, tmp_path):
    workspace.show_model(None, dated)
    workspace.set_choices({"epochs": 2, "blend": 1})
    panel, runs = window.tabs.go_to("Runs"), workspace.part(Runs)
    panel.form.lines[0].values.setText("8, x")
    assert not panel.form.start.isEnabled()
    assert "whole number" in panel.form.problem.text()
    panel.form.lines[0].values.setText("8, 16")
    assert panel.form.start.text() == "Sweep 4 runs"
    panel.form.start.click()
    settle(workspace)
    assert sorted(row[1:3] for row in panel.table.rows) == [[8, 2], [8, 5], [16, 2], [16, 5]]
    assert {row[-2][0] for row in panel.table.rows} == {"A", "B"}  # unlike losses carry their group
    assert panel.effects.measure.findText("loss") == -1
    assert has_colour(panel.effects.plot, theme.colours.category(1))
    assert len(panel.curves.plot.listDataItems()) == 8

    panel.table.select_row(3)
    qtbot.mouseClick(panel.open, Qt.MouseButton.LeftButton)
    assert workspace.snapshot is runs.runs[3].snapshot
    before = runs.table.records()
    workspace.saving.save(tmp_path / "sweep.w2v")
    settle(workspace)
    workspace.opening.close()
    assert runs.runs == []
    workspace.open([tmp_path / "sweep.w2v"])
    settle(workspace)
    assert runs.table.records() == before
    assert [runs.is_open(run) for run in runs.runs] == [False, False, False, True]
    assert workspace.messages == []


def test_each_training_is_kept_and_scored(window, workspace, dated, settle):
    workspace.show_model(None, dated)
    for dim in (8, 16):
        workspace.set_choices({"dim": dim, "epochs": 1, "blend": 1})
        workspace.training.start()
        workspace.training.skip_to_end()
        settle(workspace, lambda: workspace.training.state == "idle")
    panel = window.tabs.go_to("Runs")
    settle(workspace)
    assert [row[:2] for row in panel.table.rows] == [["Run 1", 8], ["Run 2 ●", 16]]
    assert all(run.scores for run in workspace.part(Runs).runs)
    panel.table.select_row(0)
    panel.remove.click()
    assert len(panel.table.rows) == 1
