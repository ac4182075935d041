import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from w2vgui.analysis.probes import Probe
from w2vgui.core.errors import W2VError
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.maps.views.graph import neighbour_graph
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.query import ask
from w2vgui.vectors.ranking import discounted, is_one_slip

# Each word's count, and its cosine with "whale".
ROWS = {
    "whale": (900, 1.0),
    "ship": (800, 0.55),
    "fish": (300, 0.6),
    "sea": (200, 0.3),
    "cachalot": (5, 0.95),
    "gudgeon": (5, 0.7),
    "whael": (5, 0.65),
}
CAREFUL = ["cachalot", "whael", "fish", "ship", "gudgeon", "sea"]
BY_COSINE = ["cachalot", "gudgeon", "whael", "fish", "ship", "sea"]


def toy(with_counts=True):
    counts, cosines = map(np.array, zip(*ROWS.values(), strict=True))
    vectors = np.column_stack([cosines, np.diag(np.sqrt(1 - cosines**2))]).astype(np.float32)
    return Embedding(Vocabulary(list(ROWS), counts * with_counts), vectors)


@pytest.mark.parametrize(
    ("with_counts", "rank", "order"),
    [(True, "careful", CAREFUL), (True, "cosine", BY_COSINE), (False, "careful", BY_COSINE)],
)
def test_every_view_has_the_same_order_and_true_cosines(with_counts, rank, order):
    embedding = toy(with_counts)
    answer = ask(embedding, "whale", rank=rank)
    assert answer.hits == [(word, pytest.approx(ROWS[word][1])) for word in order]
    assert bool(answer.details) == (order == CAREFUL)
    assert embedding.neighbours("Whale", rank=rank) == answer.hits
    assert neighbour_graph(embedding, "whale", rank=rank).words[1:] == order
    places = [Probe.of(embedding, f"whale = {word}", rank=rank).read(embedding).value for word in order]
    assert places == [1, 2, 3, 4, 5, 6]


def test_3cosmul_keeps_the_order_of_its_scores():
    answer = ask(toy(), "whale + sea", method="mul")
    assert [word for word, _ in answer.hits] == BY_COSINE[:-1]


def test_an_unknown_ranking_is_refused():
    with pytest.raises(W2VError, match="careful or cosine"):
        ask(toy(), "whale", rank="best")


@given(st.integers(0, 1000), st.integers(1, 3000), st.integers(1, 400))
def test_the_best_few_are_those_of_a_full_sort(seed, size, n):
    rng = np.random.default_rng(seed)
    counts, scores = np.sort(rng.zipf(1.5, size))[::-1], rng.uniform(-1, 1, size).astype(np.float32)
    scores[rng.random(size) < rng.random()] = -np.inf
    order = np.argsort(-discounted(scores, counts), kind="stable")[: np.isfinite(scores).sum()][:n]
    ranking = Embedding(Vocabulary([""] * size, counts), np.ones((size, 1))).ranking(scores, [])
    assert ranking.best(n).tolist() == order.tolist()
    assert [ranking.place(i) for i in order[:3]] == [1, 2, 3][: len(order)]


@given(st.text("abc", min_size=4, max_size=5), st.text("abc", max_size=6))
def test_a_slip_is_one_edit(a, b):
    assert is_one_slip(a, b) == (OSA.distance(a, b) <= 1)
