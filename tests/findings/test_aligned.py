import numpy as np
import pytest
from scipy.linalg import orthogonal_procrustes
from scipy.stats import ortho_group

import w2vgui
from w2vgui.analysis.alignment import aligned, aligned_distances
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.project.project import Project
from w2vgui.vectors.embedding import Embedding


def imported(words, vectors):
    return w2vgui.Model(Project(Embedding(Vocabulary(words, np.zeros(len(words), int)), vectors)))


def test_alignment_undoes_a_rotation_and_agrees_with_scipy():
    rng = np.random.default_rng(0)
    vectors = rng.standard_normal((60, 8))
    turned = vectors @ ortho_group.rvs(8, random_state=0)
    assert aligned_distances(vectors, np.pad(3 * turned, [(0, 0), (0, 4)])).max() < 1e-6
    first, second = aligned(vectors, turned + rng.standard_normal((60, 8)))
    assert orthogonal_procrustes(first, second)[0] == pytest.approx(np.eye(8), abs=1e-6)


def test_vectors_alone_say_that_they_have_no_control():
    vectors = np.random.default_rng(0).standard_normal((300, 10)).astype(np.float32)
    words = [f"w{n}" for n in range(300)]
    exchanged = [{"w5": "w9", "w9": "w5"}.get(word, word) for word in words]
    first, second = imported(words, vectors), imported(exchanged, -vectors)
    comparison = w2vgui.compare(first, second)
    assert {(change.word, change.p) for change in comparison.changes(2)} == {("w5", None), ("w9", None)}
    assert "no control" in comparison.verdict
    assert comparison.follow("w5")[0].neighbours == first.neighbours("w5")
    with pytest.raises(w2vgui.W2VError, match="model 1 came with no counts"):
        w2vgui.compare(first, second, min_count=5)
    with pytest.raises(w2vgui.W2VError, match="too few words in common"):
        w2vgui.compare(first, imported([word.upper() for word in words], vectors))
