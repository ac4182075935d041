"""Drives the Map tab of the real window, and checks what it draws."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QWheelEvent
from PySide6.QtWidgets import QApplication

from w2vgui.core.colours import DARK, LIGHT
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.project.project import Project
from w2vgui.qt.theme import theme
from w2vgui.vectors.embedding import Embedding

LEFT, SHIFT = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def rest(qtbot, workspace, window, monkeypatch):
    """Waits until all is worked out and drawn. Motion is made instant."""
    for name in ("motion._DRIFT_SECONDS", "motion._ZOOM_SECONDS", "renderer._FADE_SECONDS"):
        monkeypatch.setattr(f"w2vgui.qt.panels.map.{name}", 1e-6)

    def is_at_rest():
        workspace.poll()
        canvas = window.tabs.map.view.canvas
        is_drawing = (
            canvas.isVisible()
            and hasattr(canvas, "motion")
            and (canvas._timer.isActive() or canvas._is_stale)
        )
        return workspace.jobs.idle and not is_drawing

    return lambda: qtbot.waitUntil(is_at_rest, timeout=120_000)


@pytest.fixture
def panel(window, trained_workspace, rest):
    window.tabs.map.view.state.choose(top=500)
    rest()
    return window.tabs.map


def pixels(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)[..., :3].astype(int)


def near(shades, colour, tolerance=12):
    return np.abs(shades - QColor(colour).getRgb()[:3]).max(axis=-1) <= tolerance


def place_of(canvas, word):
    x, y = canvas.motion.view.pixels(canvas.motion.points[canvas.scene.words.index(word)])
    return QPoint(int(x), int(y))


def middle(label):
    return QRectF(QPointF(*label.box[:2]), QPointF(*label.box[2:])).center().toPoint()


def scroll(canvas, at, notches):
    none, phase = Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(
        at, at, QPoint(), QPoint(0, 120 * notches), Qt.MouseButton.NoButton, none, phase, False
    )
    QApplication.sendEvent(canvas, event)


def drag(qtbot, canvas, path, modifier=Qt.KeyboardModifier.NoModifier):
    qtbot.mousePress(canvas, LEFT, modifier, QPoint(*path[0]))
    for point in path[1:]:
        qtbot.mouseMove(canvas, QPoint(*point))
    qtbot.mouseRelease(canvas, LEFT, modifier, QPoint(*path[-1]))


def test_dots_and_labels_are_drawn_in_both_themes(panel, rest):
    canvas = panel.view.canvas
    for mode, colours in (("light", LIGHT), ("dark", DARK)):
        theme.apply(mode)
        rest()
        shades = pixels(canvas)
        assert near(shades[2, 2], colours.surface)
        dots = np.array([shades[at.y(), at.x()] for at in (place_of(canvas, w) for w in canvas.scene.words)])
        assert (~near(dots, colours.surface, 45)).mean() > 0.5
        assert sum(near(shades, colour, 25).any() for colour in colours.categories) >= 6
        for left, top, right, bottom in (map(int, label.box) for label in canvas.labels):
            assert not near(shades[top:bottom, left:right], colours.surface, 70).all()
    boxes = [QRectF(QPointF(*it.box[:2]), QPointF(*it.box[2:])) for it in canvas.labels]
    assert len(boxes) > 20 and not any(a.intersects(b) for a, b in combinations(boxes, 2))
    assert f"keeps {panel.view.state.frame.kept:.0%}" in panel.view.caption.text()


def test_zooming_in_labels_more_of_a_region_and_dragging_pans(qtbot, panel, rest):
    canvas = panel.view.canvas
    before, king = {label.text for label in canvas.labels}, place_of(canvas, "king")
    scroll(canvas, king, 6)
    rest()
    after = {label.text for label in canvas.labels if label.style == "word"}
    assert len(after - before) > len(after & before)
    assert (place_of(canvas, "king") - king).manhattanLength() <= 10
    start = place_of(canvas, "king")
    drag(qtbot, canvas, [(100, 100), (120, 100), (140, 130)])
    assert (place_of(canvas, "king") - start - QPoint(40, 30)).manhattanLength() <= 2
    qtbot.keyClick(canvas, Qt.Key.Key_Home)
    rest()
    assert place_of(canvas, "king") == king


def test_hovering_shows_a_card_and_clicking_marks_the_neighbours(qtbot, panel, workspace, rest):
    canvas = panel.view.canvas
    label, plain = next(it for it in canvas.labels if it.style == "word"), pixels(canvas)
    qtbot.mouseMove(canvas, middle(label) + QPoint(1, 0))
    qtbot.mouseMove(canvas, middle(label))
    assert canvas.hovered.text == label.text and (pixels(canvas) != plain).any(axis=2).sum() > 500
    assert f"{workspace.embedding.vocabulary.count(label.text):,}" in canvas._describe(label.text)
    qtbot.mouseClick(canvas, LEFT, pos=middle(label))
    rest()
    hits = {word for word, _ in workspace.embedding.neighbours(label.text)}
    assert {canvas.scene.words[row] for row in canvas.scene.marks} == {label.text, *hits}
    assert near(pixels(canvas), LIGHT.accent_soft, 2).sum() > 1500 > near(plain, LIGHT.accent_soft, 2).sum()


def test_an_analogy_is_drawn_and_a_rare_word_is_placed(panel, workspace, rest):
    canvas = panel.view.canvas
    plain = near(pixels(canvas), LIGHT.accent).sum()
    workspace.selection.select("king - man + woman")
    rest()
    assert near(pixels(canvas), LIGHT.accent).sum() > plain + 500
    assert [it.text for it in canvas.labels if it.style == "answer"] == ["queen"]
    scroll(canvas, QPoint(3, 3), 8)
    rare = workspace.embedding.vocabulary.words[-1]
    workspace.selection.select_word(rare)
    rest()
    assert rare not in panel.view.state.words and canvas.rect().contains(place_of(canvas, rare))


def test_a_lasso_lists_keeps_and_lays_out_a_region(qtbot, panel, workspace, rest):
    view, canvas = panel.view, panel.view.canvas
    edge, bottom = canvas.width() // 2, canvas.height() - 1
    inside = [word for word in canvas.scene.words if place_of(canvas, word).x() < edge]
    drag(qtbot, canvas, [(1, 1), (edge, 1), (edge, bottom), (1, bottom)], SHIFT)
    assert view.region.isVisible() and [row[0] for row in view.region.table.rows] == inside
    view.region.name.setText("<b>west</b>")
    view.region.keep.click()
    assert workspace.lists.named == {"<b>west</b>": inside}
    whole = view.state.points
    view.region.alone.click()
    rest()
    assert canvas.scene.words == inside
    view.back.click()
    assert view.state.points is whole


def test_the_keyboard_reaches_words_and_clusters(qtbot, panel, workspace):
    canvas = panel.view.canvas
    for key in (Qt.Key.Key_Up, Qt.Key.Key_Left):
        qtbot.keyClick(canvas, key, SHIFT)
    target = canvas.hovered
    qtbot.keyClick(canvas, Qt.Key.Key_Return)
    assert panel.view.state.picked if target.is_group else workspace.selection.answer.words == [target.text]
    name = next(label for label in canvas.labels if label.style == "group")
    qtbot.mouseClick(canvas, LEFT, pos=middle(name))
    assert set(name.text.split(" · ")) <= set(panel.view.state.picked)
    qtbot.keyClick(canvas, Qt.Key.Key_Escape)
    assert not panel.view.region.isVisible()


def test_each_colouring_draws_differently(panel, workspace, rest):
    workspace.selection.select("king")
    workspace.lists.keep("kin", ["man", "woman"])
    pictures = set()
    for index in range(panel.view.colour.count()):
        panel.view.colour.setCurrentIndex(index)
        panel.view.colour.activated.emit(index)
        rest()
        pictures.add(pixels(panel.view.canvas).tobytes())
    assert len(pictures) == 4


def test_axes_plot_typed_words_and_explain_a_bad_axis(qtbot, panel, rest):
    view = panel.go_to("Axes")
    qtbot.keyClicks(view.source.typed, "king, queen, zzzz\r")
    rest()
    king, queen = place_of(view.canvas, "king"), place_of(view.canvas, "queen")
    assert king.x() < queen.x() and near(pixels(view.canvas)[queen.y(), queen.x()], LIGHT.category(0))
    assert "No vector for zzzz" in view.caption.text()
    qtbot.keyClicks(view.across, "qq\r")
    rest()
    assert "heqq" in view.body.empty.advice.text() and view.picture is None


def test_the_graph_follows_the_minimum_count(panel, workspace, rest):
    graph, count = panel.go_to("Graph"), workspace.latest.vocabulary.count
    workspace.selection.select("king")
    rest()
    least = sorted(map(count, graph.picture.words[1:]))[5] + 1
    workspace.selection.set_options(min_count=least)
    rest()
    assert min(map(count, graph.picture.words[1:])) >= least
    assert graph.picture.words[1:11] == list(dict(workspace.selection.answer.hits))


def test_the_graph_and_the_heat_map_follow_the_query(qtbot, panel, workspace, rest, tmp_path):
    graph = panel.go_to("Graph")
    assert graph.body.empty.isVisible()
    workspace.selection.select("king")
    rest()
    centre = place_of(graph.canvas, "king")
    assert near(pixels(graph.canvas)[centre.y(), centre.x()], LIGHT.text)
    heat = panel.go_to("Heat map")
    rest()
    words, corner = heat.picture.words, heat.canvas.box_of(0, 0).topLeft().toPoint()
    assert len(words) == 11 and near(pixels(heat.canvas)[corner.y() + 2, corner.x() + 2], LIGHT.category(0))
    qtbot.mouseClick(heat.canvas, LEFT, pos=heat.canvas.box_of(1, 0).center().toPoint())
    panel.save_view(tmp_path / "heat.csv")
    rest()
    assert workspace.selection.answer.words == words[:2] and heat.picture.words == words
    assert (tmp_path / "heat.csv").read_text().startswith(f"word,{words[0]}")


@pytest.mark.parametrize(
    "vectors", [[[1]], [[1, 0], [1, 0]], [[0, 0], [1, 1], [1, 2], [2, 1]], [[1], [2], [-1], [3]]]
)
def test_tiny_models_draw_in_every_view(window, workspace, rest, vectors):
    words = ["<s>", "猫", "שלום", "x" * 100][: len(vectors)]
    workspace.show_project(
        Project(Embedding(Vocabulary(words, np.zeros(len(words), int)), np.float32(vectors)))
    )
    for query in ('"<s>"', '猫 - "<s>" + שלום'):
        workspace.selection.select(query)
        for title in window.tabs.map.views:
            window.tabs.map.go_to(title)
            rest()
    assert len(window.tabs.map.views["All words"].canvas.labels) == len(words) and not workspace.messages


def test_dots_glide_to_a_new_layout(panel, workspace, settle, monkeypatch):
    monkeypatch.setattr("w2vgui.qt.panels.map.motion._DRIFT_SECONDS", 0.2)
    motion = panel.view.canvas.motion
    start = motion.points
    panel.view.state.choose(method="pca")
    settle(workspace)
    assert motion.advance()
    assert 0 < np.abs(motion.points - start).sum() < 0.5 * np.abs(motion.scene.points - start).sum()
