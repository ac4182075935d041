import numpy as np
import pytest

from w2vgui.workspace.base.training_worker import FULL_SPEED


@pytest.fixture
def saved(workspace, settle, short_story, tmp_path):
    """The path of a project with one word list, which is still open."""
    workspace.training.set_speed(FULL_SPEED)
    workspace.opening.open([short_story], workspace.training.start)
    settle(workspace)
    workspace.lists.keep("<b>royal</b>", ["queen", "king", "queen"])
    assert workspace.saving.unsaved
    workspace.saving.save(tmp_path / "story.w2v")
    settle(workspace)
    assert not workspace.saving.unsaved
    return tmp_path / "story.w2v"


def test_a_project_comes_back_with_its_lists_and_corpus(workspace, settle, saved):
    vectors = workspace.latest.vectors
    workspace.lists.remove("<b>royal</b>")
    workspace.opening.close()
    assert (workspace.latest, workspace.corpus, workspace.name) == (None, None, "")
    workspace.open([saved])
    settle(workspace)
    assert np.array_equal(workspace.latest.vectors, vectors)
    assert workspace.lists.named == {"<b>royal</b>": ["queen", "king"]}
    assert len(workspace.corpus.tokens) == 4000
    assert not workspace.saving.unsaved


def test_train_again_uses_the_settings_of_the_opened_project(workspace, settle, saved):
    workspace.set_choices({"dim": 9})
    workspace.training.start()
    settle(workspace)
    workspace.saving.save(saved)
    settle(workspace)
    workspace.set_choices({})
    workspace.open([saved])
    settle(workspace)
    assert workspace.choices == {"dim": 9}


def test_the_user_can_point_to_a_moved_corpus(workspace, settle, saved, short_story, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    moved = short_story.rename(tmp_path / "elsewhere" / "renamed.txt")
    workspace.open([saved])
    settle(workspace)
    workspace.selection.select("king")
    assert workspace.corpus is None and "story.txt" in workspace.opening.lost
    assert workspace.selection.answer and not workspace.messages
    wrong = tmp_path / "wrong.txt"
    wrong.write_text("Some other text altogether.")
    workspace.opening.find_corpus([wrong])
    settle(workspace)
    assert workspace.corpus is None and len(workspace.messages) == 1
    workspace.opening.find_corpus([moved])
    settle(workspace)
    assert workspace.link.sources == (str(moved),)
    assert workspace.saving.unsaved


@pytest.mark.parametrize("content", [None, b"", bytes(range(256)) * 20], ids=["missing", "empty", "binary"])
def test_a_bad_file_is_named_and_nothing_is_lost(
    trained_workspace, settle, tmp_path, sample_snapshot, content
):
    path = tmp_path / "bad.txt"
    if content is not None:
        path.write_bytes(content)
    trained_workspace.open([path])
    settle(trained_workspace)
    assert "bad.txt" in trained_workspace.messages[0]
    assert trained_workspace.snapshot is sample_snapshot
    assert trained_workspace.saving.unsaved


def test_nothing_is_written_over_an_input(workspace, settle, saved, short_story):
    before = short_story.read_bytes(), saved.read_bytes()
    workspace.saving.save(short_story)
    workspace.saving.export_vectors(saved, "glove")
    settle(workspace)
    assert (short_story.read_bytes(), saved.read_bytes()) == before
    assert len(workspace.messages) == 2


def test_exported_vectors_open_in_the_explorer(workspace, settle, saved, tmp_path):
    neighbours = workspace.latest.neighbours("king", rank="cosine")  # the file holds no counts
    workspace.saving.export_vectors(tmp_path / "vectors.bin", "word2vec-binary")
    settle(workspace)
    workspace.open([tmp_path / "vectors.bin"])
    settle(workspace)
    assert (workspace.snapshot, workspace.corpus, workspace.name) == (None, None, "vectors.bin")
    assert workspace.latest.neighbours("king") == neighbours
    assert workspace.inputs == [tmp_path / "vectors.bin"]


def test_unsaved_work_stays_unless_the_user_agrees(trained_workspace, settle, short_story, sample_snapshot):
    questions = []
    trained_workspace.saving.ask = questions.append
    trained_workspace.open([short_story])
    trained_workspace.opening.paste("some words")
    trained_workspace.opening.close()
    settle(trained_workspace)
    assert len(questions) == 3 and trained_workspace.snapshot is sample_snapshot
    questions[0]()
    settle(trained_workspace)
    assert (trained_workspace.snapshot, trained_workspace.name) == (None, "story.txt")


def test_pasted_text_can_be_read_again(workspace, settle):
    workspace.opening.paste("Alpha beta. Alpha gamma.")
    settle(workspace)
    assert workspace.corpus.vocabulary.count("alpha") == 2
    workspace.open_corpus([], keep_case=True)
    settle(workspace)
    assert workspace.corpus.vocabulary.count("Alpha") == 2
