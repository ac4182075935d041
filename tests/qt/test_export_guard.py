"""No action of the window writes over a project or an input."""

import shutil

from PySide6.QtWidgets import QFileDialog, QMessageBox

import w2vgui
from w2vgui.qt.widgets import dialogs
from w2vgui.workspace.files.reading_preview import ReadingPreview
from w2vgui.workspace.training.evaluation import Evaluation


def test_every_export_is_refused_before_it_starts(window, workspace, settle, monkeypatch, short_story):
    folder, told = short_story.parent, []
    project, renamed, pairs, merges = map(folder.joinpath, ("a.w2v", "b.csv", "pairs.txt", "merges.txt"))
    w2vgui.train(short_story, epochs=1).save(project)
    shutil.copy(project, renamed)
    pairs.write_text("king\tqueen\t8.5\nking\tfish\t1.5\nman\twoman\t6.5\ngold\twine\t0.5\n")
    merges.write_text("kyng king\n")
    workspace.open([project])
    settle(workspace, lambda: workspace.corpus is not None)
    workspace.part(Evaluation).add_files([pairs])
    settle(workspace, lambda: len(workspace.part(Evaluation).files) == 1)
    assert ReadingPreview(workspace, workspace.corpus).load_merges([merges]) == ["kyng=king"]
    workspace.lists.keep("royal", ["king", "queen"])
    monkeypatch.setattr(dialogs, "show_message", lambda _, text: told.append(text))
    monkeypatch.setattr(QMessageBox, "exec", lambda _: QMessageBox.StandardButton.Yes)
    exports = [window.commands.export_vectors, window.sidebar.lists.export_action.trigger]
    window.tabs.curves.redraw()
    exports.append(window.tabs.curves.export_actions[0].trigger)
    before = {path: path.read_bytes() for path in folder.iterdir()}

    def refusal(action, path):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
        action()
        assert not workspace.saving.is_writing
        return told.pop()

    for export in exports:
        assert "it is a project" in refusal(export, renamed)
        for source in (project, short_story, pairs, merges):
            assert "one of the inputs" in refusal(export, source)
    assert before == {path: path.read_bytes() for path in folder.iterdir()}
    (notes := folder / "notes.w2v").write_text("another tool's model")
    assert "is not a project" in refusal(window.commands.save_as, notes)
