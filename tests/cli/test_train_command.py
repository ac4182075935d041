import json
import signal

import numpy as np
import pytest

import w2vgui
from w2vgui.training.trainer import _Trainer


@pytest.fixture
def text(tmp_path):
    path = tmp_path / "text.txt"
    words = np.random.default_rng(0).choice([a + b for a in "bcdfg" for b in "aeiou"], (3000, 10))
    path.write_text("\n".join(map(" ".join, words)))
    return path


def test_the_command_and_python_give_the_same_model(cli, text, tmp_path):
    summary = json.loads(
        cli("train", text, "-o", tmp_path / "m.w2v", "--blend", 2, "--dim", 9, "--epochs", 2, "--json").out
    )
    assert (summary["words"], summary["vocabulary"], summary["held_out_words"]) == (30_000, 25, 280)
    assert summary["words_per_second"] * summary["train_seconds"] == pytest.approx(2 * (29_720 + 30_000))
    model = w2vgui.train(w2vgui.read_corpus(text), blend=2, dim=9, epochs=2)
    assert np.array_equal(model.vectors, w2vgui.load(tmp_path / "m.w2v").vectors)


def test_after_ctrl_c_the_same_command_carries_on(cli, text, tmp_path, monkeypatch):
    def interrupted(run, advance=_Trainer.advance):
        advance(run)
        if run.status().step == 60 and run.status().held_out_words:  # only the first run holds any out
            signal.raise_signal(signal.SIGINT)

    command = "train", text, "-o", tmp_path / "m.w2v", "--epochs", 2
    monkeypatch.setattr(_Trainer, "advance", interrupted)
    assert cli(*command).code == 130
    assert "Carrying on" in cli(*command).err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["m.w2v", "text.txt"]
    monkeypatch.undo()
    assert np.array_equal(w2vgui.load(tmp_path / "m.w2v").vectors, w2vgui.train(text, epochs=2).vectors)


@pytest.mark.parametrize(
    ("content", "flags", "cause"),
    [
        (b"", [], "in.txt"),
        (None, [], "in.txt"),
        (bytes(range(256)) * 9, [], "in.txt"),
        (b"a b", ["--dim", "0"], "--dim"),
        (b"a b", ["--lr", "nan"], "--lr"),
        (b"a b", ["--min-count", "7"], "--min-count"),
        (b"a b", ["--subwords", "--rule", "lecture", "--model", "cbow"], "Subwords"),
    ],
)
def test_bad_input_gets_one_message(cli, tmp_path, content, flags, cause):
    if content is not None:
        (tmp_path / "in.txt").write_bytes(content)
    outcome = cli("train", tmp_path / "in.txt", "-o", tmp_path / "m.w2v", *flags)
    assert (outcome.code, outcome.err.count("\n")) == (1, 1)
    assert cause in outcome.err
    assert not list(tmp_path.glob("*.w2v"))


def test_the_corpus_is_never_overwritten(cli, text):
    before = text.read_bytes()
    assert "is not a project" in cli("train", text.parent, "-o", text).err
    assert "one of the inputs" in cli("train", text, "-o", text).err
    assert text.read_bytes() == before


def test_a_rate_that_learns_nothing_is_named_by_the_command_and_by_python(cli, text, tmp_path):
    assert "--lr" in cli("train", text, "-o", tmp_path / "m.w2v", "--lr", 1e-6, "--epochs", 2).err
    with pytest.warns(UserWarning, match="try the automatic 0.05"):
        w2vgui.train(text, lr=1e-6, epochs=2)
