import os
from dataclasses import dataclass

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def rows(self):
        return [line.split("\t") for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys):
    """Runs `w2vgui ARGUMENTS...` in this process."""
    from w2vgui.cli.main import main

    def run(*arguments):
        capsys.readouterr()
        code = main([str(argument) for argument in arguments])
        return Outcome(code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def sample_corpus():
    from w2vgui.corpus.samples import read_sample

    return read_sample("grammar")


@pytest.fixture(scope="session")
def sample_snapshot(sample_corpus):
    from w2vgui.training.defaults import choose_settings
    from w2vgui.training.trainer import train_to_end

    tokens = sample_corpus.tokens
    return train_to_end(tokens, choose_settings(tokens, threads=1))
