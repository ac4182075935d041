"""Checkpoints and `--from`, in the command and in Python."""

import signal
import threading

import numpy as np
import pytest

import w2vgui
from w2vgui.project import checkpoint
from w2vgui.training.trainer import _Trainer


@pytest.fixture(autouse=True)
def texts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    syllables = [a + b for a in "bcdfG" for b in "aeiou"]
    for seed, name in enumerate(["old.txt", "new.txt"]):
        words = np.random.default_rng(seed).choice(syllables, (3000, 10))
        (tmp_path / name).write_text("\n\n".join(map(" ".join, words)))


@pytest.fixture
def interrupt(cli, monkeypatch):
    """Runs `train` and presses Ctrl-C part of the way."""

    def advance(run, usual=_Trainer.advance):
        usual(run)
        # Only in a blend's first run, since a second Ctrl-C would not wait for the checkpoint.
        if run.status().step == 20 and threading.current_thread() is threading.main_thread():
            signal.raise_signal(signal.SIGINT)

    def run(*arguments):
        with monkeypatch.context() as patch:
            patch.setattr(_Trainer, "advance", advance)
            outcome = cli("train", *arguments)
        assert outcome.code == 130
        return outcome

    return run


def count(model, word):
    return model.embedding.vocabulary.count(word)


@pytest.mark.parametrize(("start", "is_resumed"), [("a.w2v", True), ("b.w2v", False)])
def test_a_checkpoint_serves_only_the_run_from_its_own_model(cli, interrupt, start, is_resumed):
    w2vgui.train("old.txt", epochs=1).save("a.w2v")
    w2vgui.train("old.txt", epochs=3).save("b.w2v")
    command = "new.txt", "-o", "m.w2v", "--epochs", 2, "--from"
    interrupt(*command, "a.w2v")
    assert ("Carrying on" in cli("train", *command, start).err) == is_resumed
    whole = w2vgui.train("new.txt", start=w2vgui.load(start), epochs=2)
    assert np.array_equal(w2vgui.load("m.w2v").vectors, whole.vectors)


def test_a_checkpoint_is_resumed_by_name_but_not_on_another_text_of_its_length(cli, interrupt):
    interrupt("old.txt", "-o", "m.w2v", "--epochs", 2)
    stopped = w2vgui.load("m.checkpoint.w2v")
    assert w2vgui.train("new.txt", start=stopped).snapshot.status.continued
    cli("train", "new.txt", "-o", "other.w2v", "--from", "m.checkpoint.w2v")
    assert w2vgui.load("other.w2v").snapshot.status.continued
    assert "Carrying on" in cli("train", "old.txt", "-o", "m.w2v", "--from", "m.checkpoint.w2v").err
    whole = w2vgui.train("old.txt", epochs=2).vectors
    assert np.array_equal(w2vgui.load("m.w2v").vectors, whole)
    assert np.array_equal(w2vgui.train("old.txt", start=stopped).vectors, whole)


def test_more_text_is_read_as_the_model_s_was_unless_overruled(cli):
    cli("train", "old.txt", "-o", "a.w2v", "--epochs", 1, "--keep-case", "--drop-word", "ba")
    start = w2vgui.load("a.w2v")

    def by_command(*flags):
        assert cli("train", "new.txt", "--from", "a.w2v", "-o", "m.w2v", "--epochs", 1, *flags).code == 0
        return w2vgui.load("m.w2v")

    def by_python(text, **choices):
        return w2vgui.train(text, start=start, epochs=1, **choices)

    for model in (by_command(), by_python("new.txt"), by_python(w2vgui.read_corpus("new.txt"))):
        assert sorted(model.words) == sorted(start.words)
    for model in (
        by_command("--no-keep-case"),
        by_python("new.txt", keep_case=False),
        by_python(w2vgui.read_corpus("new.txt", keep_case=False)),
    ):
        assert "ga" in model.words and "ba" not in model.words
    assert "ba" in by_command("--drop-word", "").words


def test_a_text_is_counted_once():
    old, new = (w2vgui.read_corpus(name).vocabulary.count("ba") for name in ("old.txt", "new.txt"))
    first = w2vgui.train("old.txt", epochs=1)
    both = w2vgui.train(w2vgui.read_corpus("old.txt", "new.txt"), start=first, epochs=1)
    w2vgui.train("new.txt", start=first, epochs=1).save("second.w2v")
    second = w2vgui.load("second.w2v")
    again = [w2vgui.train(name, start=second, epochs=1) for name in ("old.txt", "new.txt")]
    assert [count(model, "ba") for model in (both, second, *again)] == [old + new] * 4


@pytest.mark.parametrize("is_one_file", [False, True])
@pytest.mark.parametrize("first_lines", [3000, 5])
def test_text_that_two_corpora_share_is_counted_once(tmp_path, monkeypatch, is_one_file, first_lines):
    monkeypatch.setattr("w2vgui.corpus.tokens.STRETCH", 1001)
    shared = (tmp_path / "new.txt").read_text().replace("\n\n", "\n\nba be\n\n", 7)
    first = "\n\n".join((tmp_path / "old.txt").read_text().split("\n\n")[:first_lines])
    texts = {"a": first, "b": shared, "c": "ba bo cu da a dragon\n\n" * 40}

    def read(names):
        parts = [texts[name] for name in names]
        return w2vgui.read_texts("\n\n".join(parts) if is_one_file else parts)

    w2vgui.train(read("ab"), epochs=1, min_count=1).save("ab.w2v")
    second = w2vgui.train(read("bc"), start=w2vgui.load("ab.w2v"), epochs=1)
    third = w2vgui.train(read("ca"), start=second, epochs=1)
    whole = read("abc").vocabulary
    for model in (second, third):
        assert [count(model, word) for word in whole.words] == whole.counts.tolist()


def test_a_guess_at_a_short_passage_cannot_be_checked_against_a_project():
    rows = [f"{name} was treated for {illness}" for name in "abcdefgh" for illness in ("flu", "gout")]
    w2vgui.train(w2vgui.read_texts(rows), epochs=1).save("ward.w2v")
    kept = set(w2vgui.load("ward.w2v").snapshot.origin.checksums.tolist())

    def is_confirmed(guess):
        return bool(kept.intersection(w2vgui.read_texts(guess).tokens.checksums.tolist()))

    assert is_confirmed(rows[3:9]) and not is_confirmed(rows[3:8])
    # Two excerpts of one text differ by the same two rows as two of another, but their checksums don't.
    first, second = (w2vgui.read_texts([rows[0], *rows[at : at + 5], rows[1]]).tokens for at in (2, 9))
    assert np.diff(first.excerpts()[2]).tolist() != np.diff(second.excerpts()[2]).tolist()


def test_a_part_of_the_model_s_text_is_not_counted_again_but_a_short_new_text_is(tmp_path):
    (tmp_path / "part.txt").write_text("ba be unicorn\n\n" + "ba be\n\n" * 9)
    (tmp_path / "short.txt").write_text("ba be dragon\n\n" + "ba be\n\n" * 9)
    start = w2vgui.train(w2vgui.read_corpus("old.txt", "part.txt"), epochs=1)
    after = [count(w2vgui.train(name, start=start, sample=0), "ba") for name in ("part.txt", "short.txt")]
    assert after == [count(start, "ba"), count(start, "ba") + 10]


def test_a_checkpoint_that_cannot_be_written_does_not_end_the_training(cli, interrupt, tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoint, "INTERVAL_SECONDS", 0.0)
    (tmp_path / "m.checkpoint.w2v").mkdir()
    command = "old.txt", "-o", "m.w2v", "--epochs", 2
    assert "Run the same command again" not in interrupt(*command).err
    outcome = cli("train", *command)
    assert (outcome.code, outcome.err.count("checkpoint could not be saved")) == (0, 1)
    assert np.array_equal(w2vgui.load("m.w2v").vectors, w2vgui.train("old.txt", epochs=2).vectors)
    assert (tmp_path / "m.checkpoint.w2v").is_dir()


# A blend's runs train side by side, so its share can leap to that of the next run to join.
@pytest.mark.parametrize(("blend", "share"), [(1, r"3\d%"), (4, r"([234]\d|50)%")])
def test_python_carries_on_from_its_checkpoint_after_ctrl_c(tmp_path, blend, share):
    def press_ctrl_c(stage, share):
        if stage == "Training" and share > 0.3:
            signal.raise_signal(signal.SIGINT)

    with pytest.warns(UserWarning, match="Saved c.w2v"), pytest.raises(KeyboardInterrupt):
        w2vgui.train("old.txt", epochs=2, blend=blend, checkpoint="c.w2v", progress=press_ctrl_c)
    with pytest.warns(UserWarning, match=f"Carrying on from c.w2v, at {share}"):
        model = w2vgui.train("old.txt", epochs=2, blend=blend, checkpoint="c.w2v")
    assert np.array_equal(model.vectors, w2vgui.train("old.txt", epochs=2, blend=blend).vectors)
    assert not (tmp_path / "c.w2v").exists()


@pytest.mark.parametrize("path", ["old.txt", "new.txt", "a.w2v"])
def test_a_checkpoint_takes_the_place_of_no_input_or_other_file(path, tmp_path):
    w2vgui.train("old.txt", epochs=1).save("a.w2v")
    before = (tmp_path / path).read_bytes()
    with pytest.raises(w2vgui.W2VError, match="Can't write"):
        w2vgui.train("old.txt", start=w2vgui.load("a.w2v"), checkpoint=path)
    assert (tmp_path / path).read_bytes() == before
