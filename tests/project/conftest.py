import numpy as np
import pytest

from w2vgui.corpus.reading import read_corpus
from w2vgui.project.project import Project
from w2vgui.training.defaults import choose_settings
from w2vgui.training.snapshot import LossCurve, Snapshot, Status
from w2vgui.vectors.subwords import Subwords


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "work" / "texts" / "answers.csv"
    path.parent.mkdir(parents=True)
    rows = [f"Respondent{i},the cat sat on the warm mat" for i in range(5)]
    path.write_text("\n".join(["who,answer", *rows, "Respondent5,the secretive cat"]))
    return read_corpus(path, column="answer")


@pytest.fixture
def project(corpus):
    """Half trained, with made-up numbers."""
    rng = np.random.default_rng(0)
    size = corpus.vocabulary.size_at(2)
    inputs, outputs, pieces = rng.normal(size=(3, size, 4)).astype(np.float32)
    snapshot = Snapshot(
        corpus.vocabulary.part(0, size),
        inputs,
        outputs,
        choose_settings(corpus.tokens, dim=4, min_count=2),
        Status(step=5, steps=10, words=100, seconds=0.25),
        LossCurve(*np.array([[0, 1], [0.7, 0.6], [3.5, 2], [np.nan, 3]])),
        corpus.vocabulary.part(size),
        Subwords(["<ca", "cat"], pieces[:2]),
    )
    return Project.trained(snapshot, corpus)
