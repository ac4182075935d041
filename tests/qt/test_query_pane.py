import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QInputDialog

from w2vgui.analysis.stability import Replicates, Stability, directions
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.corpus.reading import read_texts
from w2vgui.project.project import Project
from w2vgui.qt.panels.query import documents
from w2vgui.qt.panels.query.entry import offers_for
from w2vgui.qt.panels.query.panel import QueryPanel
from w2vgui.qt.panels.query.reader import Reader
from w2vgui.qt.theme import theme
from w2vgui.vectors.embedding import Embedding
from w2vgui.workspace.experiments.stability import StabilityCheck
from w2vgui.workspace.training.probes import Probes

LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key


@pytest.fixture
def pane(qtbot, trained_workspace, settle):
    theme.apply("light")
    made = QueryPanel(trained_workspace)
    qtbot.addWidget(made)
    made.resize(320, 660)
    made.show()
    qtbot.waitExposed(made)
    settle(trained_workspace)
    return made


@pytest.fixture
def ask(qtbot, pane, workspace, settle):
    def type_and_enter(text):
        pane.entry.clear()
        qtbot.keyClicks(pane.entry, text)
        qtbot.keyClick(pane.entry, Key.Key_Return)
        settle(workspace)

    return type_and_enter


def words(pane):
    return [row[0] for row in pane.answers.hits.rows]


def click_row(qtbot, table, row):
    qtbot.mouseClick(table.viewport(), LEFT, pos=table.visualRect(table.model().index(row, 0)).center())


def test_an_example_gives_an_analogy_with_counts_and_ranks(qtbot, pane, sample_corpus):
    qtbot.mouseClick(pane.prompts.offers[0], LEFT)
    assert pane.entry.text() == "king - man + woman"
    assert pane.answers.headline.text() == "man is to king as woman is to queen"
    assert pane.answers.hits.rows[0][:2] == ("queen", sample_corpus.vocabulary.count("queen"))
    assert "king\xa0#" in pane.answers.ranks.text()
    assert pane.minimumSizeHint().width() <= 320


def test_cosines_are_drawn_as_bars(pane, ask):
    ask("king - man + woman")
    hits = pane.answers.hits
    image = hits.viewport().grab().toImage()

    def filled(row):
        cell = hits.visualRect(hits.model().index(row, 2))
        pixels = [image.pixelColor(x, cell.top() + 4) for x in range(cell.left(), cell.right())]
        return np.mean([pixel.blue() > pixel.red() + 20 for pixel in pixels])

    assert [filled(0), filled(3)] == pytest.approx([hits.rows[0][2], hits.rows[3][2]], abs=0.1)


def test_a_click_follows_a_neighbour_and_back_and_forward_work(qtbot, pane, ask):
    ask("paris")
    neighbour = words(pane)[1]
    click_row(qtbot, pane.answers.hits, 1)
    assert pane.entry.text() == neighbour
    assert not pane.forward.isEnabled()
    qtbot.mouseClick(pane.back, LEFT)
    assert (pane.entry.text(), words(pane)[1]) == ("paris", neighbour)
    qtbot.mouseClick(pane.forward, LEFT)
    assert pane.entry.text() == neighbour


def test_words_are_completed_inside_an_expression(qtbot, pane, workspace):
    entry = pane.entry
    qtbot.keyClicks(entry, "king - wom")
    assert entry.offers.stringList() == ["woman"]
    qtbot.keyClick(entry.popup, Key.Key_Tab)
    assert (entry.text(), workspace.selection.query) == ("king - woman", "")
    qtbot.keyClicks(entry, " + princ")
    qtbot.keyClick(entry.popup, Key.Key_Down)
    chosen = entry.offers.stringList()[0]
    qtbot.keyClick(entry.popup, Key.Key_Return)
    assert workspace.selection.query == entry.text() == f"king - woman + {chosen}"


def test_enter_asks_for_what_was_typed_and_not_a_longer_word(qtbot, pane, workspace):
    qtbot.keyClicks(pane.entry, "prin")
    qtbot.keyClick(pane.entry.popup, Key.Key_Return)
    assert workspace.selection.query == "prin"
    assert not pane.entry.popup.isVisible()


@pytest.mark.parametrize(
    ("typed", "offers"),
    [("e-m", (0, ["e-mail"])), ("king-m", (5, ["man"])), ('a + "c+', (5, ["c++"])), ("man -", (4, []))],
)
def test_a_sign_may_be_part_of_the_word_to_complete(typed, offers):
    assert offers_for(Vocabulary(["man", "e-mail", "c++", "-ish"], np.zeros(4, int)), typed) == offers


def test_an_unknown_word_is_explained_and_corrected_in_place(qtbot, pane, ask):
    ask("king - man + womann")
    assert "does not occur" in pane.prompts.reason.text()
    qtbot.mouseClick(pane.prompts.offers[0], LEFT)
    assert (pane.entry.text(), words(pane)[0]) == ("king - man + woman", "queen")


def test_rare_words_are_flagged_and_still_have_passages(pane, ask, sample_snapshot):
    ask(sample_snapshot.vocabulary.words[-1])
    assert "rests on rare words" in pane.answers.notes.text()
    ask(sample_snapshot.left_out.words[0])
    assert "seen only" in pane.prompts.reason.text()
    assert f"curious {sample_snapshot.left_out.words[0]}" in pane.evidence.text.toPlainText()


def test_a_note_has_room_as_soon_as_it_is_shown(pane, ask, sample_snapshot):
    ask("king")
    QApplication.processEvents()
    ask(" + ".join(sample_snapshot.vocabulary.words[-2:]))
    notes = pane.answers.notes
    assert notes.height() >= notes.heightForWidth(notes.width()) > 2 * notes.fontMetrics().height()


def test_similarity_and_odd_one_out(pane, ask):
    ask("king, queen")
    assert all(part in pane.answers.headline.text() for part in ("Cosine", "angle", "dot product"))
    ask("paris, rome, violin, berlin")
    assert pane.answers.headline.text() == "The odd one out is “violin”"


def test_options_narrow_the_search_and_show_in_the_title(pane, ask, workspace):
    ask("king - man + woman")
    options = pane.options
    options.count.setValue(3)
    options.method.setCurrentIndex(1)
    assert (len(words(pane)), workspace.selection.answer.method) == (3, "mul")
    workspace.lists.keep("odds", ["violin", "the"])
    options.within.setCurrentIndex(1)
    assert set(words(pane)) == {"violin", "the"}
    options.min_count.setValue(5000)
    assert words(pane) == ["the"]
    assert options.header.text() == "Options: 3CosMul, count ≥ 5,000, within odds"
    workspace.lists.remove("odds")
    assert len(words(pane)) == 3


def test_pinning_and_keeping(qtbot, pane, ask, workspace, monkeypatch):
    ask("paris")
    qtbot.mouseClick(pane.answers.pin, LEFT)
    assert (workspace.part(Probes).pinned, pane.answers.pin.text()) == (["paris"], "Unpin")
    qtbot.mouseClick(pane.answers.pin, LEFT)
    assert workspace.part(Probes).pinned == []
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("places", True))
    workspace.lists.keep("places", ["home"])
    qtbot.mouseClick(pane.answers.keep, LEFT)
    assert workspace.lists.named["places"] == ["home", "paris", *words(pane)]


def test_one_click_marks_the_shaky_neighbours(qtbot, pane, ask, workspace, settle):
    ask("king - man + woman")
    pane.options.count.setValue(40)
    check = workspace.part(StabilityCheck)
    qtbot.mouseClick(pane.answers.stability, LEFT)
    settle(workspace, lambda: check.result and check.result.runs >= 2)
    qtbot.mouseClick(pane.answers.stability, LEFT)
    settle(workspace)
    hits = pane.answers.hits
    assert (hits.rows[0][0], hits.rows[0][3]) == ("queen", 1.0)
    assert hits.shaky == {row[0] for row in hits.rows if row[3] < 0.5} != set()
    assert f"{len(hits.shaky)} of 40 shaky" in pane.answers.verdict.text()
    assert not hits.horizontalScrollBar().maximum()


def test_a_stable_neighbour_that_the_model_missed_is_named(pane, ask, workspace, settle):
    pane.options.count.setValue(1)
    ask("violin")
    check = workspace.part(StabilityCheck)
    model, vectors = workspace.latest, workspace.latest.vectors.copy()
    vectors[model.id_of("queen")] = model.vector("violin")
    check.result = Stability(model, Replicates((directions(vectors),) * 2, (), 2, "passages"))
    check.changed.emit()
    settle(workspace)
    assert "Stable, but not listed: queen\xa0100%" in pane.answers.verdict.text()


def test_the_pane_answers_while_the_model_trains(qtbot, pane, workspace, settle):
    workspace.training.start()
    settle(workspace, lambda: workspace.training.state == "running" and workspace.embedding)
    workspace.selection.select("king")
    first = pane.answers.hits.rows
    qtbot.keyClicks(pane.entry, " - m")
    settle(
        workspace, lambda: pane.answers.hits.rows != first and "occurs" in pane.evidence.text.toPlainText()
    )
    assert pane.entry.text() == "king - m"
    assert not pane.answers.stability.isEnabled()


def test_clicking_a_passage_opens_its_document_there(qtbot, pane, ask):
    ask("dragon")
    view = pane.evidence.text
    assert "come from one document" in view.toPlainText()
    QApplication.processEvents()
    spot = next(QPoint(30, y) for y in range(view.height()) if view.anchorAt(QPoint(30, y)))
    qtbot.mouseClick(view.viewport(), LEFT, pos=spot + QPoint(0, 4))
    reader = pane.findChild(Reader)
    assert reader.windowTitle() == "Generated chapter 7"
    assert "dragon" in reader.text.toPlainText()
    page = reader.text.toPlainText()
    reader.page.stepUp()
    assert reader.text.toPlainText() != page


def test_why_follows_the_best_answer_or_a_typed_word(qtbot, pane, ask, workspace, settle):
    ask("paris")
    evidence = pane.evidence
    evidence.tabs.setCurrentIndex(1)
    settle(workspace)
    assert evidence.other.currentText() == words(pane)[0]
    evidence.other.lineEdit().selectAll()
    qtbot.keyClicks(evidence.other, "french")
    qtbot.keyClick(evidence.other, Key.Key_Return)
    settle(workspace)
    assert all(part in evidence.text.toPlainText() for part in ("croissants", "Paris", "French", "× chance"))
    evidence.tabs.setCurrentIndex(2)
    settle(workspace)
    assert {"seine", "croissants", "louvre"} <= {row[0] for row in evidence.predicted.rows if row[1]}


def test_matches_of_a_list_are_counted_and_exported(pane, workspace, settle, monkeypatch, tmp_path):
    documents.show_documents(workspace, ["dragon", "ogre"], pane)
    settle(workspace)
    dialog = pane.findChild(documents.DocumentsDialog)
    assert [row[0] for row in dialog.documents.rows] == ["Generated chapter 7"]
    assert {row[1] for row in dialog.concordance.rows} == {"dragon", "ogre"}
    monkeypatch.setattr(documents, "ask_save_path", lambda *_: tmp_path / "out.csv")
    dialog.export("passages")
    settle(workspace)
    assert len((tmp_path / "out.csv").read_text().splitlines()) == 1 + len(dialog.concordance.rows)
    dialog.documents.row_clicked.emit(0)
    assert "fiery" in dialog.findChild(Reader).text.toPlainText()


def test_the_concordance_gives_its_room_to_the_text_and_groups_are_counted(pane, workspace, settle, tmp_path):
    table = tmp_path / "survey.csv"
    rows = ["North,the bus was late and the bus was full", "north,the train came on time", "South,we walked"]
    table.write_text("\n".join(["region,answer", *rows]))
    workspace.open_corpus([table])
    settle(workspace)
    documents.show_documents(workspace, ["bus"], pane)
    settle(workspace)
    dialog = pane.findChild(documents.DocumentsDialog)
    before, word, after, _ = map(dialog.concordance.columnWidth, range(4))
    assert abs(before - after) <= 1 and before > 4 * word
    assert dialog.groups.rows == [
        ("region", "North", 2, 1, 0.5, 2, pytest.approx(2e6 / 14)),
        ("region", "South", 1, 0, 0.0, 0, 0.0),
    ]


def test_passages_start_at_their_first_line_and_rare_answers_can_be_hidden(pane, ask, sample_corpus):
    ask("sextant")
    assert pane.evidence.text.verticalScrollBar().value() == 0
    assert min(row[1] for row in pane.answers.hits.rows) < 20
    pane.answers.hide_rare.click()
    assert min(row[1] for row in pane.answers.hits.rows) >= 20
    assert pane.answers.hide_rare.isHidden() and "count ≥ 20" in pane.options.header.text()


def test_markup_in_the_text_stays_text_even_before_training(pane, ask, workspace):
    text = "Write cat <b>bold</b> &amp; <img src=x>."
    workspace.show_model(None, read_texts([("<i>notes</i>", text)], name="notes"))
    ask("cat")
    assert text in pane.evidence.text.toPlainText()
    assert "<i>notes</i>" in pane.evidence.text.toPlainText()


def test_imported_vectors_answer_without_counts_or_text(pane, ask, workspace):
    vocabulary = Vocabulary(["<s>", "a&b", "cat"], np.zeros(3, np.int64))
    workspace.show_project(Project(Embedding(vocabulary, np.eye(3, dtype=np.float32) + 1)))
    ask("cat")
    assert [len(row) for row in pane.answers.hits.rows] == [2, 2]
    assert "needs the text" in pane.evidence.text.toPlainText()
    assert not pane.answers.stability.isEnabled()


def test_the_contexts_keep_to_the_minimum_count(pane, ask, workspace, settle):
    ask("paris")
    pane.evidence.tabs.setCurrentIndex(2)
    settle(workspace)
    count, table = workspace.latest.vocabulary.count, pane.evidence.predicted
    least = min(count(row[0]) for row in table.rows) + 1
    pane.options.min_count.setValue(least)
    settle(workspace)
    assert min(count(row[0]) for row in table.rows) >= least
