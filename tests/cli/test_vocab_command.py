import json
import os
import subprocess
import sys


def test_words_and_counts(cli, tmp_path):
    (tmp_path / "t.txt").write_text("b a a c a c")
    assert cli("vocab", tmp_path / "t.txt").rows == [["a", "3"], ["c", "2"], ["b", "1"]]
    listed = cli("vocab", tmp_path / "t.txt", "--min-count", 3, "--json")
    assert json.loads(listed.out) == [{"word": "a", "count": 3}]
    refused = cli("vocab", tmp_path / "t.txt", "--min-count", 9)
    assert refused.code == 1 and all(part in refused.err for part in ("6 words", "3 times", "--min-count"))


def test_suggested_merges_can_be_fed_back(cli, tmp_path):
    (tmp_path / "t.txt").write_text("the " * 20 + "tbe")
    (tmp_path / "merges").write_text(cli("vocab", tmp_path / "t.txt", "--suggest-merges").out)
    assert cli("vocab", tmp_path / "t.txt", "--merge-list", tmp_path / "merges").rows == [["the", "21"]]


def test_phrases_are_listed(cli, tmp_path):
    (tmp_path / "t.txt").write_text("in New York\n" * 5)
    assert cli("vocab", tmp_path / "t.txt", "--list-phrases").rows == [["new_york", "5", "1.0000"]]


def test_an_awkward_path_and_standard_input_in_an_ascii_locale(tmp_path):
    path = tmp_path / "Zoë's NOVEL.TXT"
    path.write_bytes("café café".encode())
    code = "from w2vgui.cli.main import main; import sys; main(); assert 'numba' not in sys.modules"
    done = subprocess.run(
        [sys.executable, "-c", code, "vocab", path, "-"],
        input="the naïve café".encode(),
        capture_output=True,
        check=True,
        env={**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
    )
    assert done.stdout.decode().split() == ["café", "3", "the", "1", "naïve", "1"]
    assert "Zoë's NOVEL.TXT" in done.stderr.decode()
