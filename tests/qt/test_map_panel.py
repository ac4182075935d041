"""Drives the Map tab of the real window, and checks what it draws."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QWheelEvent
from PySide6.QtWidgets import QApplication

from w2vgui.core.colours import DARK, LIGHT
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.maps.scene import Groups, Scene
from w2vgui.project.project import Project
from w2vgui.qt.panels.map.panel import VIEWS
from w2vgui.qt.theme import theme
from w2vgui.qt.widgets.controls import holder, row
from w2vgui.qt.widgets.scene.plot import ScenePlot
from w2vgui.vectors.embedding import Embedding

LEFT, SHIFT = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def rest(qtbot, workspace, window, monkeypatch):
    """Waits until all is worked out and drawn. Motion is made instant."""
    for name in ("view_box._DRIFT_SECONDS", "view_box._ZOOM_SECONDS", "renderer._FADE_SECONDS"):
        monkeypatch.setattr(f"w2vgui.qt.widgets.scene.{name}", 1e-6)

    def is_at_rest():
        workspace.poll()
        plot = window.tabs.map.view.plot
        is_drawing = plot.isVisible() and hasattr(plot, "box") and (plot._timer.isActive() or plot._is_stale)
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


def place_of(plot, word):
    x, y = plot.box.pixels[plot.box.shown.words.index(word)] + plot.box.scenePos().toTuple()
    return QPoint(int(x), int(y))


def middle(label):
    return QRectF(QPointF(*label.box[:2]), QPointF(*label.box[2:])).center().toPoint()


def scroll(plot, at, notches):
    none, phase = Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(
        at,
        plot.mapToGlobal(at),
        QPoint(),
        QPoint(0, 120 * notches),
        Qt.MouseButton.NoButton,
        none,
        phase,
        False,
    )
    QApplication.sendEvent(plot.viewport(), event)


def drag(qtbot, plot, path, modifier=Qt.KeyboardModifier.NoModifier):
    qtbot.mousePress(plot.viewport(), LEFT, modifier, QPoint(*path[0]))
    for point in path[1:]:
        qtbot.wait(15)  # pyqtgraph takes 100 moves a second
        qtbot.mouseMove(plot.viewport(), QPoint(*point))
    qtbot.mouseRelease(plot.viewport(), LEFT, modifier, QPoint(*path[-1]))


def test_dots_and_labels_are_drawn_in_both_themes(panel, rest):
    plot = panel.view.plot
    for mode, colours in (("light", LIGHT), ("dark", DARK)):
        theme.apply(mode)
        rest()
        shades = pixels(plot)
        assert near(shades[2, 2], colours.surface)
        dots = np.array([shades[at.y(), at.x()] for at in (place_of(plot, w) for w in plot.box.shown.words)])
        assert (~near(dots, colours.surface, 45)).mean() > 0.5
        assert sum(near(shades, colour, 25).any() for colour in colours.categories) >= 6
        for left, top, right, bottom in (map(int, label.box) for label in plot.drawn.labels):
            assert not near(shades[top:bottom, left:right], colours.surface, 70).all()
    boxes = [QRectF(QPointF(*it.box[:2]), QPointF(*it.box[2:])) for it in plot.drawn.labels]
    assert len(boxes) > 20 and not any(a.intersects(b) for a, b in combinations(boxes, 2))
    assert f"keeps {panel.view.state.frame.kept:.0%}" in panel.view.caption.text()


def test_zooming_in_labels_more_of_a_region_and_dragging_pans(qtbot, panel, rest):
    plot = panel.view.plot
    before, king = {label.text for label in plot.drawn.labels}, place_of(plot, "king")
    scroll(plot, king, 6)
    rest()
    after = {label.text for label in plot.drawn.labels if label.style == "word"}
    assert len(after - before) > len(after & before)
    assert (place_of(plot, "king") - king).manhattanLength() <= 10
    start = place_of(plot, "king")
    drag(qtbot, plot, [(100, 100), (120, 100), (140, 130)])
    assert (place_of(plot, "king") - start - QPoint(40, 30)).manhattanLength() <= 2
    qtbot.keyClick(plot, Qt.Key.Key_Home)
    rest()
    assert place_of(plot, "king") == king


def test_hovering_shows_a_card_and_clicking_marks_the_neighbours(qtbot, panel, workspace, rest):
    plot = panel.view.plot
    label, plain = next(it for it in plot.drawn.labels if it.style == "word"), pixels(plot)
    qtbot.mouseMove(plot.viewport(), middle(label) + QPoint(1, 0))
    qtbot.mouseMove(plot.viewport(), middle(label))
    assert plot.hovered.text == label.text and (pixels(plot) != plain).any(axis=2).sum() > 500
    assert f"{workspace.embedding.vocabulary.count(label.text):,}" in plot._describe(label.row, label.text)
    qtbot.mouseClick(plot.viewport(), LEFT, pos=middle(label))
    rest()
    hits = {word for word, _ in workspace.embedding.neighbours(label.text)}
    assert {plot.box.shown.words[row] for row in plot.box.shown.marks} == {label.text, *hits}
    assert near(pixels(plot), LIGHT.accent_soft, 2).sum() > 1500 > near(plain, LIGHT.accent_soft, 2).sum()


def test_an_analogy_is_drawn_and_a_rare_word_is_placed(panel, workspace, rest):
    plot = panel.view.plot
    plain = near(pixels(plot), LIGHT.accent).sum()
    workspace.selection.select("king - man + woman")
    rest()
    assert near(pixels(plot), LIGHT.accent).sum() > plain + 500
    assert [it.text for it in plot.drawn.labels if it.style == "answer"] == ["queen"]
    scroll(plot, QPoint(3, 3), 8)
    rare = workspace.embedding.vocabulary.words[-1]
    workspace.selection.select_word(rare)
    rest()
    assert rare not in panel.view.state.words and plot.rect().contains(place_of(plot, rare))


def test_a_lasso_lists_keeps_and_lays_out_a_region(qtbot, panel, workspace, rest):
    view, plot = panel.view, panel.view.plot
    edge, bottom = plot.width() // 2, plot.height() - 1
    inside = [word for word in plot.box.shown.words if place_of(plot, word).x() < edge]
    drag(qtbot, plot, [(1, 1), (edge, 1), (edge, bottom), (1, bottom)], SHIFT)
    assert view.region.isVisible() and [row[0] for row in view.region.table.rows] == inside
    view.region.name.setText("<b>west</b>")
    view.region.keep.click()
    assert workspace.lists.named == {"<b>west</b>": inside}
    whole = view.state.points
    view.region.alone.click()
    rest()
    assert plot.box.shown.words == inside
    view.back.click()
    assert view.state.points is whole


def test_the_keyboard_reaches_words_and_clusters(qtbot, panel, workspace, rest):
    plot = panel.view.plot
    for key in (Qt.Key.Key_Up, Qt.Key.Key_Left):
        qtbot.keyClick(plot, key, SHIFT)
    target = plot.hovered
    qtbot.keyClick(plot, Qt.Key.Key_Return)
    assert panel.view.state.picked if target.is_group else workspace.selection.answer.words == [target.text]
    rest()
    name = next(label for label in plot.drawn.labels if label.style == "group")
    qtbot.mouseClick(plot.viewport(), LEFT, pos=middle(name))
    assert set(name.text.split(" · ")) <= set(panel.view.state.picked)
    qtbot.keyClick(plot, Qt.Key.Key_Escape)
    assert not panel.view.region.isVisible()


def test_each_colouring_draws_differently(panel, workspace, rest):
    workspace.selection.select("king")
    workspace.lists.keep("kin", ["man", "woman"])
    pictures = set()
    for index in range(panel.view.colour.count()):
        panel.view.colour.setCurrentIndex(index)
        panel.view.colour.activated.emit(index)
        rest()
        pictures.add(pixels(panel.view.plot).tobytes())
    assert len(pictures) == 4


def test_axes_plot_typed_words_and_explain_a_bad_axis(qtbot, panel, rest):
    view = panel.go_to("Axes")
    qtbot.keyClicks(view.source.typed, "king, queen, zzzz\r")
    rest()
    king, queen = place_of(view.plot, "king"), place_of(view.plot, "queen")
    assert king.x() < queen.x() and near(pixels(view.plot)[queen.y(), queen.x()], LIGHT.category(0))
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
    centre = place_of(graph.plot, "king")
    assert near(pixels(graph.plot)[centre.y(), centre.x()], LIGHT.text)
    heat = panel.go_to("Heat map")
    rest()
    words, corner = heat.picture.words, heat.plot.box_of(0, 0).topLeft().toPoint()
    assert len(words) == 11 and near(pixels(heat.plot)[corner.y() + 2, corner.x() + 2], LIGHT.category(0))
    qtbot.mouseClick(heat.plot.viewport(), LEFT, pos=heat.plot.box_of(1, 0).center().toPoint())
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
        for title in VIEWS:
            window.tabs.map.go_to(title)
            rest()
    assert len(window.tabs.map.views["All words"].plot.drawn.labels) == len(words) and not workspace.messages


def test_dots_glide_to_a_new_layout(panel, workspace, settle, monkeypatch):
    monkeypatch.setattr("w2vgui.qt.widgets.scene.view_box._DRIFT_SECONDS", 0.2)
    motion = panel.view.plot.box
    start = motion.points
    panel.view.state.choose(method="pca")
    settle(workspace)
    assert motion.advance()
    assert 0 < np.abs(motion.points - start).sum() < 0.5 * np.abs(motion.shown.points - start).sum()


def test_presenting_magnifies_the_map_and_clicks_still_land(qtbot, panel, workspace, rest):
    plot = panel.view.plot
    panel.set_presenting(True)
    rest()
    assert plot.box.view.size[0] == pytest.approx(plot.width() / 1.5, abs=1)
    label = next(it for it in plot.drawn.labels if it.style == "word")
    qtbot.mouseClick(plot.viewport(), LEFT, pos=middle(label) * 1.5)
    rest()
    assert workspace.selection.answer.words == [label.text]


def test_a_scene_plot_tells_apart_points_with_one_name(qtbot):
    plot = ScenePlot("Uses", lambda *_: "")
    panel = holder(row(plot))
    qtbot.addWidget(panel)
    plot.show_scene(Scene(["bank"] * 3, np.float32([[0, 0], [1, 1], [2, 0]]), Groups(np.zeros(3, int))))
    panel.show()
    qtbot.waitUntil(lambda: plot.drawn is not None, timeout=120_000)
    with qtbot.waitSignal(plot.point_clicked) as click:
        qtbot.mouseClick(plot.viewport(), LEFT, pos=QPointF(*plot.box.pixels[2].tolist()).toPoint())
    assert click.args == [2, "bank"]
