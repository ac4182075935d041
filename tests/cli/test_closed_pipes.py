"""A reader that leaves early is no failure, and no other failure passes for one."""

import errno
import os
import subprocess
import sys

import pytest

from w2vgui.cli.output import StandardStream


def test_a_command_finishes_its_work_when_nobody_reads(tmp_path):
    (tmp_path / "a.txt").write_text("the cat saw a fox by the mill\n" * 200)
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-u", "-m", "w2vgui", "train", tmp_path / "a.txt", "-o", tmp_path / "a.w2v"]
    code = subprocess.run([*command, "--epochs", "1"], stdout=writing, stderr=writing).returncode
    os.close(writing)
    assert code == 0
    assert (tmp_path / "a.w2v").exists()


@pytest.mark.parametrize("number", [errno.EINVAL, errno.EPIPE])
def test_the_same_errors_from_elsewhere_are_failures(cli, monkeypatch, number):
    def fail(args):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr("w2vgui.cli.quiz.run", fail)
    outcome = cli("quiz")
    assert outcome.code == 1
    assert os.strerror(number) in outcome.err


def test_an_invalid_write_means_a_closed_reader_only_on_a_pipe(tmp_path):
    class Refusing:
        def __init__(self, file):
            self.fileno = file.fileno

        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        assert StandardStream(Refusing(pipe)).write("word") == 4
    with (tmp_path / "out").open("w") as file, pytest.raises(OSError, match="Invalid"):
        StandardStream(Refusing(file)).write("word")
