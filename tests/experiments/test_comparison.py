import numpy as np
import pytest
from scipy.linalg import orthogonal_procrustes
from scipy.stats import ortho_group

import w2vgui
from w2vgui.analysis.alignment import aligned, aligned_distances
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.experiments.comparison import compare_vectors
from w2vgui.experiments.sides import Side
from w2vgui.experiments.significance import Shift, chance_limits
from w2vgui.vectors.embedding import Embedding

SWAPS = {"matrix": "random", "axis": "distribution", "returns": "number"}
SWAPS |= {second: first for first, second in SWAPS.items()}


@pytest.fixture(scope="module")
def halves(passages_of_docstrings):
    order = np.random.default_rng(0).permutation(len(passages_of_docstrings))
    return [[passages_of_docstrings[p] for p in np.sort(half)] for half in np.array_split(order, 2)]


def test_swapped_words_come_out_on_top(halves, as_corpus):
    swapped = [[SWAPS.get(word, word) for word in passage] for passage in halves[1]]
    comparison = w2vgui.compare(as_corpus(halves[0]), as_corpus(swapped), controls=5)
    top = comparison.changes(len(SWAPS))
    assert {change.word for change in top} == set(SWAPS)
    assert all(change.change > 0.2 for change in top)
    assert top[0].first_count == sum(passage.count(top[0].word) for passage in halves[0])


def test_random_halves_show_next_to_nothing(halves, as_corpus):
    comparison = w2vgui.compare(*map(as_corpus, halves), controls=5)
    assert len(comparison.words) > 1000
    assert comparison.beyond_chance <= 5
    assert comparison.changes(1)[0].change < 0.2
    assert "shuffled passages" in comparison.verdict


def test_random_halves_of_the_documents_do_too(docstrings):
    """Words crowd into a few documents, so shuffling single passages would call many of them changed."""
    order = np.random.default_rng(1).permutation(docstrings.document_count)
    comparison = w2vgui.compare(*map(docstrings.select, np.array_split(order, 2)), controls=5)
    assert comparison.shuffled == "documents"
    assert comparison.beyond_chance <= 8


def noisy_shift(rng, counts):
    noise = 1 / np.sqrt(counts.min(axis=0))
    return Shift(noise * (2 + 0.3 * rng.standard_normal(counts.shape[1])), counts)


def test_about_one_word_passes_by_chance():
    rng = np.random.default_rng(0)
    counts = np.tile(10 + 20_000 // np.arange(1, 2001), (2, 1))
    passed = []
    for _ in range(30):
        real, *controls = (noisy_shift(rng, counts) for _ in range(11))
        passed.append(np.sum(real.distances > chance_limits(real, controls)))
    assert 0.4 < np.mean(passed) < 2


def test_being_rare_on_one_side_is_no_change_of_use():
    rng = np.random.default_rng(0)
    even = np.tile(10 + 20_000 // np.arange(1, 2001), (2, 1))
    uneven = even.copy()
    uneven[0, 100:150], uneven[1, 100:150] = 20, 2 * even[1, 100:150] - 20
    real = noisy_shift(rng, uneven)
    limits = chance_limits(real, [noisy_shift(rng, even) for _ in range(10)])
    assert np.sum((real.distances > limits)[100:150]) <= 5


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
    first = Side("a", Embedding(Vocabulary(words, np.zeros(300, int)), vectors))
    second = Side("b", Embedding(Vocabulary(exchanged, np.zeros(300, int)), -vectors))
    comparison = compare_vectors(first, second)
    assert {change.word for change in comparison.changes(2)} == {"w5", "w9"}
    assert "no control" in comparison.verdict
    assert comparison.beyond_chance is None
    with pytest.raises(w2vgui.W2VError, match="a came with no counts"):
        compare_vectors(first, second, min_count=5)


def test_sides_with_nothing_in_common_are_refused(as_corpus):
    with pytest.raises(w2vgui.W2VError, match="x and y have too few words in common"):
        w2vgui.compare(as_corpus([[*"abcd"]] * 50, "x"), as_corpus([[*"efgh"]] * 50, "y"))


def test_a_word_is_followed_through_periods_even_a_tiny_one(halves, as_corpus):
    texts = [halves[0][:1500], [["the", "matrix"]], halves[1][:3000]]
    uses = w2vgui.periods([as_corpus(text) for text in texts]).follow("Matrix", 5)
    assert [use.words for use in uses] == [sum(map(len, text)) for text in texts]
    assert [use.occurrences for use in uses] == [sum(p.count("matrix") for p in text) for text in texts]
    assert uses[1].per_million == 500_000
    assert [len(use.neighbours) for use in uses] == [5, 0, 5]
