"""`train -o` replaces what was there when it began, and nothing that came later."""

import json
from pathlib import Path

import pytest

import w2vgui
from w2vgui.cli import train

PROJECT = (Path(__file__).parents[1] / "project" / "version-1.w2v").read_bytes()


@pytest.mark.parametrize(
    ("before", "during"),
    [(None, PROJECT), (b"", PROJECT), (PROJECT, b"notes"), (PROJECT, None)],
    ids=range(4),
)
def test_a_file_written_during_the_training_is_kept(cli, tmp_path, monkeypatch, before, during):
    text, output, run = tmp_path / "text.txt", tmp_path / "X.w2v", train.run_unwatched
    text.write_text("the cat sat on the warm mat\n" * 50)
    (tmp_path / "X.1.w2v").write_bytes(PROJECT)
    if before is not None:
        output.write_bytes(before)

    def disturbed(*arguments):
        if during:
            output.write_bytes(during)
        return run(*arguments)

    monkeypatch.setattr(train, "run_unwatched", disturbed)
    outcome = cli("train", text, "-o", output, "--epochs", 1, "--json")
    saved = Path(json.loads(outcome.out)["output"])
    assert "mat" in w2vgui.load(saved) and saved.name == ("X.2.w2v" if during else "X.w2v")
    assert ("Another program" in outcome.err) == bool(during)
    assert not during or output.read_bytes() == during
