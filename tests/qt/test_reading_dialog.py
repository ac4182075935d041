import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from w2vgui.qt.dialogs.reading.dialog import ReadingDialog
from w2vgui.qt.theme import theme


@pytest.fixture
def parent(qtbot):
    made = QWidget()
    qtbot.addWidget(made)
    return made


@pytest.fixture
def dialog(parent, workspace, settle, tmp_path):
    folder = tmp_path / "survey"
    folder.mkdir()
    rows = "".join(f"{n},North,The &lt;b&gt;bus&lt;/b&gt; to New York was late {n}\n" for n in range(12))
    (folder / "answers.csv").write_text(f"id,region,answer\n{rows}13,South,Tbe end of it all\n")
    (folder / "photo.jpg").write_bytes(b"\xff\xd8\xff")
    theme.apply("light")
    workspace.open_corpus([folder])
    settle(workspace)
    made = ReadingDialog(workspace, parent)
    made.show()
    return made


@pytest.fixture
def previewed(dialog, workspace, settle):
    def wait():
        dialog.try_choices()
        settle(workspace)
        return dialog.preview.corpus.vocabulary

    return wait


def test_it_shows_the_text_the_plot_and_what_was_skipped(dialog):
    assert "The <b>bus</b> to New York" in dialog.text.view.toPlainText()
    assert "13 documents" in dialog.counts.text()
    dialog.tabs.setCurrentWidget(dialog.frequencies)
    image = dialog.frequencies.plot.grab().toImage()
    colours = {
        image.pixelColor(x, y).name() for x in range(0, image.width(), 9) for y in range(image.height())
    }
    assert theme.colours.accent in colours
    dialog.tabs.setCurrentWidget(dialog.left_out)
    assert dialog.left_out.table.rows == [("survey/photo.jpg", "it is an image, not text")]


def test_options_are_previewed_and_take_effect_when_applied(dialog, workspace, qtbot, settle):
    dialog.options.switches["keep_case"].click()
    dialog.options.columns.item(2).setCheckState(Qt.CheckState.Checked)
    qtbot.waitUntil(lambda: workspace.poll() or "North" in dialog.preview.corpus.vocabulary)
    assert "North" not in workspace.corpus.vocabulary
    dialog.ok.click()
    settle(workspace)
    assert workspace.corpus.vocabulary.count("North") == 12


def test_a_filter_is_ticked_applied_and_lifted(dialog, previewed, workspace, qtbot, parent, settle):
    dialog.tabs.setCurrentWidget(dialog.filter)
    settle(workspace)
    values = dialog.filter.list
    assert dialog.filter.by.currentText() == "region" and dialog.filter.range.isHidden()
    assert values.item(0).text() == "North   ·   12 documents"
    qtbot.mouseClick(
        values.viewport(), Qt.MouseButton.LeftButton, pos=values.visualItemRect(values.item(1)).center()
    )
    assert "late" not in previewed()
    dialog.accept()
    settle(workspace)
    assert (workspace.corpus.settings.where, workspace.corpus.document_count) == (("region=South",), 1)
    again = ReadingDialog(workspace, parent)
    again.tabs.setCurrentWidget(again.filter)
    settle(workspace)
    assert (again.filter.list.count(), again.filter.list.ticked()) == (2, ("South",))
    again.filter.keep_all.click()
    again.accept()
    settle(workspace)
    assert workspace.corpus.document_count == 13


def test_a_phrase_is_struck_out_and_restored(dialog, previewed):
    dialog.tabs.setCurrentWidget(dialog.phrases)
    dialog.phrases.wanted.click()
    dialog.phrases.search.setText("new y")
    assert "new_york" in previewed()
    dialog.phrases.list.item(0).setCheckState(Qt.CheckState.Unchecked)
    assert "new_york" not in previewed()
    dialog.phrases.list.item(0).setCheckState(Qt.CheckState.Checked)
    assert "new_york" in previewed()


def test_a_suggested_spelling_is_merged(dialog, previewed):
    dialog.tabs.setCurrentWidget(dialog.spellings)
    previewed()
    dialog.spellings.table.select_row(0)
    dialog.spellings.merge_selected()
    assert previewed().count("the") == 13


def test_a_bad_option_is_explained_and_cannot_be_applied(dialog, previewed):
    dialog.spellings.editor.setPlainText("alone")
    assert "the" in previewed()
    assert "line 1" in dialog.status.text() and not dialog.ok.isEnabled()


def test_pasted_text_is_read_again(parent, workspace, settle):
    workspace.opening.paste("Chapter 12")
    settle(workspace)
    dialog = ReadingDialog(workspace, parent)
    dialog.options.switches["drop_numbers"].click()
    dialog.accept()
    settle(workspace)
    assert workspace.corpus.vocabulary.words == ["chapter"]
