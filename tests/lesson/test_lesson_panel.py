from dataclasses import fields

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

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
        demo = lesson.go_to(page.key)
        demo.window().repaint()
        qtbot.wait(20)
        settle(workspace)
        qtbot.wait(1)
        assert demo.problem.isHidden() and lesson.view.prose.formulas
        assert all(has_colour(formula, theme.colours.text, 80) for formula in lesson.view.prose.formulas)
        texts = [
            field.name
            for field in fields(demo.example)
            if field.type is str and field.name not in ("rule", "of")
        ]
        for name in texts:
            for odd in ("", "word", "<b>a</b> & 日本語 a a", "many " * 400, "1e6, -1e6", "0,0; 0,0"):
                demo.edit(**{name: odd})
                demo.grab()
            lesson.reset()
        assert demo.problem.isHidden() and not lesson.reset_button.isEnabled()
    assert not workspace.messages


def test_typing_fills_the_pairs_and_reset_undoes_it(lesson, qtbot):
    demo = lesson.go_to("company")
    box = demo.editors.widgets["text"]
    box.clear()
    assert "at least two words" in demo.problem.text()
    qtbot.keyClicks(box, "Red wine")
    assert demo.pairs.rows == [("red", "wine"), ("wine", "red")]
    qtbot.mouseClick(lesson.reset_button, LEFT)
    assert box.toPlainText().startswith("we ate") and len(demo.pairs.rows) == 64


def test_dragging_a_tip_by_mouse_and_by_keys(lesson, qtbot):
    demo = lesson.go_to("dot")
    qtbot.wait(1)
    diagram = demo.diagram
    assert has_colour(diagram, theme.colours.category(2))
    start, end = (diagram.pixel_of(np.array(point)).toPoint() for point in ((0.5, 1), (-0.5, 2)))
    qtbot.mousePress(diagram.viewport(), LEFT, pos=start)
    qtbot.mouseMove(diagram.viewport(), end)
    qtbot.mouseRelease(diagram.viewport(), LEFT, pos=end)
    assert demo.verdict.text() == "u·v = 0,  a right angle"
    qtbot.keyClick(diagram, Qt.Key.Key_Left)
    assert demo.verdict.text().startswith("u·v = −0.2,  negative")


def test_a_high_rate_runs_away_and_fit_finds_the_curve(lesson):
    demo = lesson.go_to("regression")
    demo.edit(rate=1.5, steps=100)
    assert "overshoot" in demo.working.text() and demo.grab()
    demo = lesson.go_to("logistic")
    demo.fit_button.click()
    assert 2 < -demo.example.intercept / demo.example.slope < 3


def test_step_back_and_play(lesson, qtbot):
    demo = lesson.go_to("step")
    first = demo.view.table.rows
    demo.forward.click()
    assert demo.view.table.rows != first
    demo.back.click()
    assert demo.view.table.rows == first and "lecture rule" in demo.view.rule.text()
    demo.player.click()
    qtbot.waitUntil(lambda: demo.example.step > 2)
    lesson.go_to("dot")
    assert not demo.player.is_playing


def test_both_rules_train_on_the_open_corpus_and_leave_its_model(lesson, trained_workspace, settle):
    workspace, demo = trained_workspace, lesson.go_to("rules")
    mine = workspace.snapshot
    workspace.set_choices({"epochs": 1, "dim": 16})
    demo.train.button.click()
    settle(workspace)
    starts = [frames[-1].curve.loss[0] for frames in demo.training.runs]
    assert starts == pytest.approx([1.386, 4.159], abs=0.02)
    assert all(len(table.rows) == 10 for table in demo.neighbours) and workspace.snapshot is mine
    assert [row[:2] for row in demo.trials.rows] == [("Lecture rule", 1), ("word2vec rule", 1)]
    demo.edit(word="quen")
    assert "queen" in demo.note.text() and not demo.neighbours[0].rows
    demo.edit(word="", sample=False)
    assert "Train again" in demo.note.text()
    demo.train.button.click()
    demo.train.button.click()
    assert not demo.training.running and demo.train.button.text() == "Train both"


def test_the_parallelogram_opens_in_the_explorer(lesson, window, workspace, settle, qtbot):
    demo = lesson.go_to("movement")
    demo.train.button.click()
    settle(workspace)
    assert demo.table.rows[0][0] == "queen" and demo.percent.value() == 100
    demo.percent.selectAll()
    qtbot.keyClicks(demo.percent, "40\r")
    assert demo.training.runs[0][demo.moment.value()].status.share == pytest.approx(0.4, abs=0.02)
    demo.percent.stepDown()
    assert demo.training.runs[0][demo.moment.value()].status.share < 0.39
    demo.explore.click()
    settle(workspace, lambda: workspace.selection.answer)
    assert window.tabs.current_title == "Map" and workspace.selection.answer.hits[0][0] == "queen"


def test_a_real_step_while_paused_leaves_the_run_as_it_would_be(lesson, workspace, settle, sample_snapshot):
    demo, training = lesson.go_to("real"), workspace.training
    workspace.set_choices({"blend": 1, "threads": 1})
    demo.sample.click()
    settle(workspace, lambda: training.state == "running")
    demo.steer.click()
    demo.edit(word="queen")
    settle(workspace, lambda: "(queen, " in demo.view.story.text())
    assert training.state == "paused" and "word2vec rule" in demo.view.rule.text()
    demo.edit(word="quen")
    settle(workspace, lambda: "queen" in demo.pages.empty.advice.text())
    training.skip_to_end()
    settle(workspace, lambda: training.state == "idle")
    assert np.array_equal(workspace.snapshot.inputs, sample_snapshot.inputs)


def test_the_quiz_marks_and_counts(lesson, qtbot):
    demo = lesson.go_to("quiz")
    qtbot.keyClicks(demo.answer, "{:.3f}, {:.3f}\r".format(*demo.current.answer))
    assert demo.comment.text().startswith("Correct") and "lecture rule" in demo.comment.text()
    demo.next_problem()
    assert not demo.answer.text()
    demo.reveal()
    assert "Answer:" in demo.solution.text() and demo.score.text().startswith("1 of 2")


def test_a_saved_example_opens_like_any_file(window, workspace, settle, tmp_path):
    save_example(OwnStep(rule="word2vec"), tmp_path / "homework.w2vlesson")
    workspace.open([tmp_path / "homework.w2vlesson"])
    settle(workspace)
    assert window.tabs.current_title == "Lesson"
    assert (
        "(1.045771, −0.031123)   (word2vec rule)" in window.tabs.panel("Lesson").view.demo.view.story.text()
    )


def test_a_presentation_turns_pages_and_gives_the_panel_back(lesson, window, qtbot):
    usual = lesson.fontMetrics().height()
    qtbot.waitUntil(window.isActiveWindow)
    stage = lesson.present()
    qtbot.waitUntil(stage.isActiveWindow)
    qtbot.wait(20)
    assert stage.isFullScreen() and lesson.fontMetrics().height() > usual
    assert lesson.view.prose.isVisible() and lesson.view.demo.isVisible()
    box = lesson.view.demo.editors.widgets["text"]
    box.setFocus()
    qtbot.keyClick(box, Qt.Key.Key_Space)
    assert box.toPlainText().startswith(" ")
    lesson.view.demo.editors.widgets["window"].setFocus()
    for key, page in (
        (Qt.Key.Key_Space, "bayes"),
        (Qt.Key.Key_Right, "prediction"),
        (Qt.Key.Key_PageUp, "bayes"),
    ):
        before = lesson.page
        for _ in range(9):  # a long text scrolls first
            if lesson.page is before:
                qtbot.keyClick(stage.focusWidget(), key)
        assert lesson.page.key == page
    qtbot.keyClick(stage, Qt.Key.Key_Escape)
    assert lesson.window() is window and lesson.isVisible() and lesson.fontMetrics().height() == usual


def test_the_map_can_be_presented(window, trained_workspace):
    panel = window.tabs.map
    window.tabs.present()
    assert panel.window().isFullScreen()
    board, curve = panel.board, trained_workspace.snapshot.curve
    board.query.setText("king - man + woman")
    board.query.returnPressed.emit()
    assert board.answers[0][0].text() == trained_workspace.selection.answer.hits[0][0]
    assert "epoch" in board.epoch.text().lower() and f"{curve.loss[-1]:.3f}" in board.loss.text()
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


def test_a_slider_takes_a_typed_value(lesson, qtbot):
    demo = lesson.go_to("logistic")
    box = demo.editors.widgets["intercept"].parent().findChild(QLineEdit)
    for text in ("-11 / 4", "99", "many"):
        box.selectAll()
        qtbot.keyClicks(box, text + "\r")
        assert demo.example.intercept == -2.75 and box.text() == "−2.75"
        assert demo.problem.text() == ("" if "/" in text else "b must be a number from -30 to 30.")


def test_check_my_work_marks_the_students_answer(lesson, qtbot):
    demo = lesson.go_to("check")
    qtbot.keyClicks(demo.editors.widgets["answer"], "v = [1.046, -0.031]^T")
    assert "forgot the 1/k" in demo.comment.text()
    demo.edit(rule="word2vec")
    assert demo.comment.text().startswith("Correct")


def test_a_figure_is_exported_as_its_name_says(lesson, workspace, tmp_path, monkeypatch):
    lesson.go_to("dot")
    for name in ("a.png", "a.svg", "a.pdf"):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, name=name: (str(tmp_path / name), ""))
        lesson.file_menu.actions()[1].trigger()
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert all(part in (tmp_path / "a.svg").read_text("utf-8") for part in ("u·v", "<clipPath"))
    assert not (tmp_path / "a.pdf").exists() and ".png or .svg" in workspace.messages.pop()


def test_the_keys_scroll_a_chapters_text(lesson, qtbot):
    lesson.go_to("logistic")
    qtbot.wait(20)
    prose = lesson.view.prose
    area = prose.parent().parent().parent().parent()
    assert area.focusPolicy() & Qt.FocusPolicy.TabFocus
    top = prose.mapTo(lesson, prose.rect().topLeft()).y()
    qtbot.keyClick(area, Qt.Key.Key_PageDown)
    assert prose.mapTo(lesson, prose.rect().topLeft()).y() < top


@pytest.mark.parametrize("key", ["step", "check"])
def test_a_steps_drawing_keeps_its_width_on_a_projector(lesson, qtbot, key):
    view = lesson.go_to(key).view
    stage = lesson.present()
    stage.showNormal()
    stage.resize(1024, 768)
    qtbot.waitUntil(lambda: view.table.geometry().bottom() < view.diagram.y(), timeout=60_000)
    assert view.diagram.width() > 0.45 * view.width() and view.width() < 700
    stage.close()
    lesson.window().resize(1600, 720)
    qtbot.waitUntil(lambda: view.table.x() > view.diagram.geometry().right(), timeout=60_000)
    assert view.table.width() > 300
