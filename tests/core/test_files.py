import csv
import errno

import pytest

from w2vgui.core.errors import W2VError
from w2vgui.core.files import atomic_write, check_output, write_csv


def test_a_full_disk_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "model"
    path.write_text("old")
    with pytest.raises(W2VError, match="no space"), atomic_write(path) as file:
        file.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_an_input_is_refused_under_any_name(tmp_path):
    source = tmp_path / "novel.txt"
    source.write_text("text")
    (tmp_path / "alias.txt").hardlink_to(source)
    with pytest.raises(W2VError, match="one of the inputs"):
        check_output(tmp_path / "alias.txt", [source])


@pytest.mark.parametrize(("name", "cause"), [(".", "is a folder"), ("missing/out", "no folder")])
def test_a_bad_path_names_its_cause(tmp_path, name, cause):
    with pytest.raises(W2VError, match=cause):
        check_output(tmp_path / name)


def test_a_spreadsheet_shows_words_as_text_and_numbers_as_numbers(tmp_path):
    write_csv(tmp_path / "out.csv", ["word", "x"], [("=1+1", -0.5), ("café", 1), ("@me", 2)])
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [["word", "x"], ["'=1+1", "-0.5"], ["café", "1"], ["'@me", "2"]]
