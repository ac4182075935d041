"""A project keeps its text when the readers change, and takes no other text for it."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import w2vgui
from w2vgui.corpus import reading
from w2vgui.corpus.digests import FileDigests
from w2vgui.corpus.sources import gathering
from w2vgui.corpus.sources.source import NotText
from w2vgui.corpus.words import Tokeniser
from w2vgui.workspace.base.training_worker import FULL_SPEED

VERSION_1 = Path(__file__).with_name("version-1.w2v")


def prose(seed, lines=600):
    ranks = np.random.default_rng(seed).zipf(1.3, (lines, 10)) % 5000
    return "".join(" ".join(f"w{rank}" for rank in line) + " king\n\n" for line in ranks)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "texts").mkdir()
    for seed, name in enumerate("ab"):
        (tmp_path / "texts" / f"{name}.txt").write_text(prose(seed))
    return tmp_path / "texts"


@pytest.fixture
def saved(tmp_path):
    """Trains on a source and saves the project. With `old`, it has no digests, as in version 0.1.0."""

    def save(source, old=False, **choices):
        model = w2vgui.train(source, epochs=1, dim=4, **choices)
        link = replace(model.project.corpus, digests=FileDigests()) if old else model.project.corpus
        w2vgui.Model(replace(model.project, corpus=link)).save(tmp_path / "model.w2v")
        return tmp_path / "model.w2v"

    return save


@pytest.fixture
def change_reader(monkeypatch):
    """From then on the commonest words are dropped, which moves every other word's id."""

    def changed(settings, *language):
        return Tokeniser(replace(settings, drop_word=("w1", "the")), *language)

    return lambda: monkeypatch.setattr(reading, "Tokeniser", changed)


def check_evidence_and_training(model):
    assert model.corpus.vocabulary.index["king"] != model.embedding.vocabulary.index["king"]
    assert "reads a little differently" in model.corpus.notes[0]
    assert w2vgui.usage(model, "king").count == model.embedding.vocabulary.count("king")
    assert len(w2vgui.passages(model, "king", 3)) == 3
    further = w2vgui.train(model.corpus, start=model, epochs=1)
    assert all(
        further.embedding.vocabulary.count(word) == model.embedding.vocabulary.count(word)
        for word in model.words
    )


@pytest.mark.parametrize("old", [False, True])
def test_a_changed_reader_still_gives_passages_and_training(folder, saved, change_reader, old):
    path = saved(folder, old)
    change_reader()
    model = w2vgui.load(path)
    model.find_corpus(folder.rename(folder.with_name("renamed")))
    check_evidence_and_training(model)


def test_so_it_does_for_a_project_of_the_first_release(change_reader):
    change_reader()
    check_evidence_and_training(w2vgui.load(VERSION_1))


def test_so_it_does_for_a_sample(saved, change_reader):
    path = saved("sample:grammar")
    change_reader()
    check_evidence_and_training(w2vgui.load(path))


def test_so_it_does_for_pasted_text_that_is_pointed_to(folder, saved, change_reader):
    model = w2vgui.load(saved(w2vgui.read_texts(prose(0))))
    assert model.find_corpus(folder / "a.txt").fingerprint == model.project.corpus.fingerprint
    change_reader()
    with pytest.raises(w2vgui.W2VError, match="not the text"):
        model.find_corpus(folder / "b.txt")
    model.find_corpus(folder / "a.txt")
    check_evidence_and_training(model)


@pytest.mark.parametrize("old", [False, True])
@pytest.mark.parametrize("trained_further", [False, True])
def test_another_text_of_the_same_length_and_kind_is_refused(
    folder, saved, change_reader, old, trained_further
):
    start = w2vgui.train(folder / "b.txt", epochs=1, dim=4) if trained_further else None
    model = w2vgui.load(saved(folder / "a.txt", old, start=start))
    change_reader()
    assert model.find_corpus().sources == (str(folder / "a.txt"),)
    with pytest.raises(w2vgui.W2VError, match="not the text"):
        model.find_corpus(folder / "b.txt")


def test_the_same_words_in_another_encoding_are_the_same_text(folder, saved):
    path = saved(folder)
    (folder / "a.txt").write_text(prose(0), "utf-16", newline="\r\n")
    assert not any("differently" in note for note in w2vgui.load(path).corpus.notes)


def test_a_renamed_file_is_found_unasked(folder, saved):
    path = saved(folder / "a.txt")
    renamed = (folder / "a.txt").rename(folder / "c.txt")
    assert w2vgui.load(path).corpus.sources == (str(renamed),)


@pytest.mark.parametrize(
    "change",
    [
        lambda folder: (folder / "c.txt").write_text("One more line."),
        lambda folder: shutil.copy(folder / "a.txt", folder / "c.txt"),
        lambda folder: (folder / "b.txt").unlink(),
        lambda folder: (folder / "b.txt").write_text(prose(1).replace("king", "kong", 1)),
    ],
    ids=["added", "copied", "removed", "edited"],
)
def test_a_changed_folder_is_refused(folder, saved, change):
    path = saved(folder)
    change(folder)
    with pytest.raises(w2vgui.W2VError, match="has changed"):
        w2vgui.load(path).find_corpus()


@pytest.mark.parametrize("skipped_first", [False, True])
def test_a_reader_may_take_up_or_leave_a_file_of_the_folder(folder, saved, monkeypatch, skipped_first):
    def skipping(name):
        if name == "b.txt":
            raise NotText("it is of an unknown kind")

    checks = [skipping, gathering.check_name][:: 1 if skipped_first else -1]
    monkeypatch.setattr(gathering, "check_name", checks[0])
    path = saved(folder)
    monkeypatch.setattr(gathering, "check_name", checks[1])
    assert w2vgui.load(path).corpus.document_count == 1 + skipped_first


def test_the_window_trains_a_stopped_model_further_if_its_text_reads_differently(
    folder, saved, change_reader, workspace, settle
):
    model = w2vgui.load(saved(folder, old=True))
    stopped = replace(model.snapshot, status=replace(model.snapshot.status, step=1))
    w2vgui.Model(replace(model.project, snapshot=stopped)).save(model.path)
    change_reader()
    replaced = []
    workspace.training.set_speed(FULL_SPEED)
    workspace.open([model.path])
    settle(workspace)
    workspace.model_replaced.connect(lambda: replaced.append(True))
    workspace.training.carry_on()
    settle(workspace)
    assert workspace.snapshot.status.finished and workspace.snapshot.status.continued and replaced
    assert ["trained further instead" in message for message in workspace.messages] == [True]


@pytest.mark.parametrize("command", [("passages", "king"), ("why", "king", "w2")])
def test_a_command_says_once_that_the_text_reads_differently(folder, saved, change_reader, cli, command):
    arguments = command[0], saved(folder, old=True), *command[1:]
    assert "differently" not in cli(*arguments).err
    change_reader()
    outcome = cli(*arguments)
    assert outcome.code == 0 and outcome.err.count("reads a little differently") == 1
