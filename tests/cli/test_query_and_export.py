import json
import subprocess
import sys

import pytest

import w2vgui


@pytest.fixture
def vectors(tmp_path):
    path = tmp_path / "vectors.txt"
    path.write_text("5 3\nman 0 2 0\nwoman 0 0 3\nking 4 3 0\nqueen 8 0 6\n=sum -1 0 0\n")
    return path


def test_answers_are_rows_and_remarks_stay_out_of_them(cli, vectors):
    assert cli("query", vectors, "king", "-n", 2).rows == [["queen", "0.6400"], ["man", "0.6000"]]
    outcome = cli("query", vectors, "king - man + woman", "-n", 1)
    assert outcome.rows == [["queen", "0.9242"]]
    assert "woman 2" in outcome.err
    assert cli("query", vectors, "king", "-", "man", "+", "woman", "-n", 1).rows == outcome.rows


def test_json(cli, vectors):
    hits = json.loads(cli("query", vectors, "king", "-n", 1, "--json").out)
    assert hits == [{"word": "queen", "score": pytest.approx(0.64)}]
    assert json.loads(cli("query", vectors, "king, man", "--json").out)[0]["dot"] == 6


def test_neighbours_within_a_list_as_csv(cli, vectors, tmp_path):
    words, out = tmp_path / "list.txt", tmp_path / "out.csv"
    words.write_text("Man\r\n\r\n=sum\r\n", encoding="utf-16")
    assert cli("query", vectors, "king", "--within", words, "-o", out).code == 0
    assert out.read_text().splitlines() == ["word,cosine", "man,0.6", "'=sum,-0.8"]
    assert "inputs" in cli("query", vectors, "king", "--within", words, "-o", words).err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["kign"], "Close spellings: king"), (["king", "-n", 0], "at least 1"), (["king +"], "needs a word")],
)
def test_a_failure_is_one_message(cli, vectors, arguments, message):
    outcome = cli("query", vectors, *arguments)
    assert (outcome.code, outcome.out) == (1, "")
    assert message in outcome.err


def test_export(cli, vectors, tmp_path):
    assert cli("export", vectors, tmp_path / "out", "--format", "glove").code == 0
    assert (tmp_path / "out").read_text().startswith("man 0.0 2.0 0.0\n")
    assert "inputs" in cli("export", vectors, vectors).err
    assert "no folder" in cli("export", vectors, tmp_path / "absent" / "out").err


def test_a_query_of_a_project_loads_nothing_heavy(vectors, tmp_path):
    w2vgui.load(vectors).save(tmp_path / "model.w2v")
    script = "import sys; from w2vgui.cli.main import main; assert not main(); print(*sys.modules)"
    command = [sys.executable, "-c", script, "query", tmp_path / "model.w2v", "king"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert not {"numba", "sklearn", "scipy", "PySide6", "matplotlib", "pyarrow", "chardet"} & set(loaded)
    assert not {"regex", "w2vgui.corpus.corpus", "w2vgui.maps"} & set(loaded)
