import csv
import errno
import os
from pathlib import Path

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


def refusing_to_replace(monkeypatch, times):
    """As Windows does while another program has the file open."""
    refusals, replace = iter(range(times)), Path.replace

    def refuse(draft, target):
        if next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(draft, target)

    monkeypatch.setattr(Path, "replace", refuse)


def test_a_file_that_is_held_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    refusing_to_replace(monkeypatch, 2)
    with atomic_write(tmp_path / "model") as file:
        file.write(b"new")
    assert (tmp_path / "model").read_bytes() == b"new"


def test_a_file_that_stays_open_elsewhere_is_kept_and_named(tmp_path, monkeypatch):
    path = tmp_path / "words.csv"
    path.write_text("old")
    refusing_to_replace(monkeypatch, 100)
    with pytest.raises(W2VError, match=r"words\.csv: it is open in another program"):
        write_csv(path, ["word"], [])
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_drive_without_permissions_can_be_written_to(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr("shutil.copymode", refuse)
    (path := tmp_path / "model").write_text("old")
    with atomic_write(path) as file:
        file.write(b"new")
    assert path.read_text() == "new"


def test_a_negative_number_that_was_read_as_text_stays_a_number(tmp_path):
    write_csv(tmp_path / "out.csv", ["x"], [["-5"], ["-0.25"], ["-5+A1"]])
    assert (tmp_path / "out.csv").read_text().split() == ["x", "-5", "-0.25", "'-5+A1"]


@pytest.mark.skipif(os.name != "nt", reason="other systems allow these names")
@pytest.mark.parametrize("name", ["aux.csv", "NUL", "why?.csv", "at 10:30.csv", "a|b.csv"])
def test_a_name_that_windows_bars_is_refused_before_the_work(tmp_path, name):
    with pytest.raises(W2VError, match="Windows doesn't allow this name"):
        check_output(tmp_path / name)
    check_output(tmp_path / "auxiliary.csv")
