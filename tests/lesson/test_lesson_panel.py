from dataclasses import fields

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from w2vgui.lesson.examples import save_example
from w2vgui.lesson.pages import PAGES
from w2vgui.lesson.worked import OwnStep
from w2vgui.qt.theme import theme

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def lesson(window):
    return window.tabs.go_to("Lesson")


def has_colour(widget: QWidget, colour: str, reach: int = 40) -> bool:
    image = widget.grab().toImage()
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(-1, 4)[:, 2::-1].astype(int)
    return bool((np.abs(pixels - list(bytes.fromhex(colour[1:]))).max(axis=1) < reach).any())


def test_every_page_draws_and_survives_odd_text(lesson, workspace, settle, qtbot):
    for page in PAGES:
        figure = lesson.go_to(page.key)
        figure.window().repaint()
        qtbot.wait(20)
        settle(workspace)
        qtbot.wait(1)
        assert figure.problem.isHidden() and lesson.view.prose.formulas
        assert all(has_colour(formula, theme.colours.text, 80) for formula in lesson.view.prose.formulas)
        texts = [field.name for field in fields(figure.example) if field.type is str and field.name != "rule"]
        for name in texts:
            for odd in ("", "word", "<b>a</b> & 日本語 a a", "many " * 400, "1e6, -1e6", "0,0; 0,0"):
                figure.edit(**{name: odd})
                figure.grab()
            lesson.reset()
        assert figure.problem.isHidden() and not lesson.reset_button.isEnabled()
    assert not workspace.messages


def test_typing_fills_the_pairs_and_reset_undoes_it(lesson, qtbot):
    figure = lesson.go_to("company")
    box = figure.editors.widgets["text"]
    box.clear()
    assert "at least two words" in figure.problem.text()
    qtbot.keyClicks(box, "Red wine")
    assert figure.pairs.rows == [("red", "wine"), ("wine", "red")]
    qtbot.mouseClick(lesson.reset_button, LEFT)
    assert box.toPlainText().startswith("we ate") and len(figure.pairs.rows) == 64


def test_dragging_a_tip_by_mouse_and_by_keys(lesson, qtbot):
    figure = lesson.go_to("dot")
    qtbot.wait(1)
    canvas = figure.canvas
    assert has_colour(canvas, theme.colours.category(2))
    start, end = (canvas.pixel_of(np.array(point)).toPoint() for point in ((1, 1.5), (-0.5, 2)))
    qtbot.mousePress(canvas.viewport(), LEFT, pos=start)
    qtbot.mouseMove(canvas.viewport(), end)
    qtbot.mouseRelease(canvas.viewport(), LEFT, pos=end)
    assert figure.verdict.text() == "u·v = 0,  a right angle"
    qtbot.keyClick(canvas, Qt.Key.Key_Left)
    assert figure.verdict.text().startswith("u·v = −0.2,  negative")


def test_a_high_rate_runs_away_and_fit_finds_the_curve(lesson):
    figure = lesson.go_to("regression")
    figure.edit(rate=1.5, steps=100)
    assert "overshoot" in figure.working.text() and figure.grab()
    figure = lesson.go_to("logistic")
    figure.fit_button.click()
    assert 2 < -figure.example.intercept / figure.example.slope < 3


def test_step_back_and_play(lesson, qtbot):
    figure = lesson.go_to("step")
    first = figure.view.table.rows
    figure.forward.click()
    assert figure.view.table.rows != first
    figure.back.click()
    assert figure.view.table.rows == first and "lecture rule" in figure.view.rule.text()
    figure.player.click()
    qtbot.waitUntil(lambda: figure.example.step > 2)
    lesson.go_to("dot")
    assert not figure.player.is_playing


def test_both_rules_train_on_the_open_corpus_and_leave_its_model(lesson, trained_workspace, settle):
    workspace, figure = trained_workspace, lesson.go_to("rules")
    mine = workspace.snapshot
    workspace.set_choices({"epochs": 1, "dim": 16})
    figure.train.button.click()
    settle(workspace)
    starts = [frames[-1].curve.loss[0] for frames in figure.training.runs]
    assert starts == pytest.approx([1.386, 4.159], abs=0.02)
    assert all(len(side.table.rows) == 10 for side in figure.sides) and workspace.snapshot is mine
    assert "analogies" in figure.sides[1].title.text()
    figure.edit(word="quen")
    assert "queen" in figure.note.text() and not figure.sides[0].table.rows
    figure.edit(word="", sample=False)
    assert "Train again" in figure.note.text()
    figure.train.button.click()
    figure.train.button.click()
    assert not figure.training.running and figure.train.button.text() == "Train both"


def test_the_parallelogram_opens_in_the_explorer(lesson, window, workspace, settle):
    figure = lesson.go_to("movement")
    figure.train.button.click()
    settle(workspace)
    assert figure.table.rows[0][0] == "queen"
    figure.explore.click()
    settle(workspace, lambda: workspace.selection.answer)
    assert window.tabs.current_title == "Map" and workspace.selection.answer.hits[0][0] == "queen"


def test_a_real_step_while_paused_leaves_the_run_as_it_would_be(lesson, workspace, settle, sample_snapshot):
    figure, training = lesson.go_to("real"), workspace.training
    workspace.set_choices({"threads": 1})
    figure.sample.click()
    settle(workspace, lambda: training.state == "running")
    figure.steer.click()
    figure.edit(word="queen")
    settle(workspace, lambda: "(queen, " in figure.view.story.text())
    assert training.state == "paused" and "word2vec rule" in figure.view.rule.text()
    figure.edit(word="quen")
    settle(workspace, lambda: "queen" in figure.pages.empty.advice.text())
    training.skip_to_end()
    settle(workspace, lambda: training.state == "idle")
    assert np.array_equal(workspace.snapshot.inputs, sample_snapshot.inputs)


def test_the_quiz_marks_and_counts(lesson, qtbot):
    figure = lesson.go_to("quiz")
    qtbot.keyClicks(figure.answer, "{:.3f}, {:.3f}\r".format(*figure.current.answer))
    assert figure.comment.text().startswith("Correct") and "lecture rule" in figure.comment.text()
    figure.next_problem()
    assert not figure.answer.text()
    figure.reveal()
    assert "Answer:" in figure.solution.text() and figure.score.text().startswith("1 of 2")


def test_a_saved_example_opens_like_any_file(window, workspace, settle, tmp_path):
    save_example(OwnStep(rule="word2vec"), tmp_path / "homework.w2vlesson")
    workspace.open([tmp_path / "homework.w2vlesson"])
    settle(workspace)
    assert window.tabs.current_title == "Lesson"
    assert (
        "(1.045771, −0.031123)   (word2vec rule)" in window.tabs.panel("Lesson").view.figure.view.story.text()
    )


def test_a_presentation_turns_pages_and_gives_the_panel_back(lesson, window, qtbot):
    usual = lesson.fontMetrics().height()
    qtbot.waitUntil(window.isActiveWindow)
    stage = lesson.present()
    qtbot.waitUntil(stage.isActiveWindow)
    qtbot.wait(20)
    assert stage.isFullScreen() and lesson.fontMetrics().height() > usual
    qtbot.keyClick(stage, Qt.Key.Key_PageDown)
    qtbot.wait(20)
    qtbot.keyClick(lesson.view.figure.editors.widgets["text"], Qt.Key.Key_PageDown)
    qtbot.wait(20)
    assert (lesson.page.key, lesson.view.slide) == ("bayes", "text")
    qtbot.keyClick(stage, Qt.Key.Key_PageUp)
    assert (lesson.page.key, lesson.view.slide) == ("company", "figure")
    qtbot.keyClick(stage, Qt.Key.Key_Escape)
    assert lesson.window() is window and lesson.isVisible() and lesson.fontMetrics().height() == usual


def test_the_map_can_be_presented(window, trained_workspace):
    panel = window.tabs.map
    window.tabs.present()
    assert panel.window().isFullScreen()
    panel.window().close()
    assert window.tabs.splitter.indexOf(panel) == 0 and panel.isVisible()


def test_an_edited_example_is_there_next_time_until_it_is_reset(lesson, window, workspace, qtbot):
    def reopened():
        made = type(lesson)(workspace)
        qtbot.addWidget(made)
        return made.go_to("check").example

    lesson.go_to("check").edit(v="3, 4")
    window.hide()
    assert reopened().v == "3, 4"
    window.show()
    lesson.reset()
    window.hide()
    assert reopened() == OwnStep()
