import math

import numpy as np
import pytest

import w2vgui
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.corpus.reading import read_texts
from w2vgui.experiments.stability import Stability, resampled_runs
from w2vgui.experiments.units import pooled, units_of
from w2vgui.training.defaults import choose_settings
from w2vgui.vectors.embedding import Embedding


@pytest.fixture(scope="module")
def text(passages_of_docstrings):
    return passages_of_docstrings[::3]


def test_a_planted_pair_is_stable(text, as_corpus):
    coin = np.random.default_rng(0)
    planted = [["zork" if w == "matrix" and coin.random() < 0.5 else w for w in words] for words in text]
    result = w2vgui.stability(as_corpus(planted), 10)
    best = result.neighbours("zork")[0]
    assert (best.word, best.share, best.shaky) == ("matrix", 1.0, False)
    assert 0.4 < best.low < best.high < 1


def test_neighbours_in_shuffled_text_are_not(text, as_corpus):
    words = iter(np.random.default_rng(0).permutation([word for passage in text for word in passage]))
    model = w2vgui.train(as_corpus([[next(words) for _ in passage] for passage in text]), threads=1)
    result = w2vgui.stability(model, 10)
    rows = [row for word in model.words[:600:10] for row in result.of_query(word, model.neighbours(word))]
    assert np.mean([row.shaky for row in rows]) > 0.97
    assert np.mean([row.share for row in rows]) < 0.15


def test_results_fill_in_with_the_whole_vocabulary_and_repeat(sample_corpus):
    settings = choose_settings(sample_corpus.tokens, epochs=1)
    results = list(resampled_runs(sample_corpus, settings, 3))
    assert [result.runs for result in results] == [1, 2, 3]
    assert results[0].summary.startswith("1 of 3 runs")
    first, second, _ = results[-1].embeddings
    assert len(first) == sample_corpus.vocabulary.size_at(settings.min_count)
    assert not np.array_equal(first.vectors, second.vectors)
    *_, again = resampled_runs(sample_corpus, settings, 3)
    assert np.array_equal(again.embeddings[1].vectors, second.vectors)


def test_a_word_that_was_not_drawn_counts_against_its_neighbours(text, as_corpus):
    result = w2vgui.stability(as_corpus([*text[:500], ["zork", "grue"] * 20]), 12, epochs=5)
    drawn = sum(bool(embedding.vector("zork").any()) for embedding in result.embeddings)
    assert 0 < drawn < 12
    assert result.of_query("zork", ["grue"])[0].share == drawn / 12


@pytest.fixture
def turning(sample_snapshot):
    """In five runs `b` stands 0, 20, 40, 60 and 180 degrees from `a`. Ten fillers stand at 90."""
    vocabulary = Vocabulary(["a", "b", *"cdefghijkl"], np.full(12, 100))

    def run(degrees):
        angles = np.radians([0, degrees, *[90] * 10])
        return Embedding(vocabulary, np.stack([np.cos(angles), np.sin(angles)], 1).astype(np.float32))

    return Stability(tuple(map(run, (0, 20, 40, 60, 180))), 5, "passages", sample_snapshot.settings)


def test_shares_and_intervals_by_hand(turning):
    known, unknown = turning.of_query("a", [("b", 0.9), ("zork", 0.1)])
    assert (known.share, known.shaky) == (0.8, False)
    assert known.low == pytest.approx(0.8 * -1 + 0.2 * 0.5, abs=1e-6)
    assert known.high == pytest.approx(0.2 * math.cos(math.radians(20)) + 0.8, abs=1e-6)
    assert (unknown.share, unknown.shaky, math.isnan(unknown.low)) == (0, True, True)


def test_axis_intervals_by_hand(turning):
    low, high = turning.axis_intervals(["a", "c", "b"], "a - c")
    assert low[:2] == pytest.approx([0.5**0.5, -(0.5**0.5)]) == high[:2]
    assert low[2] < 0 < high[2]
    assert np.isnan(turning.axis_intervals(["a"], "zork - c")).all()


@pytest.mark.parametrize(("query", "method"), [("a, b", "add"), ("a, c, d", "add"), ("a + c - d", "mul")])
def test_every_kind_of_query_has_intervals(turning, query, method):
    hits = w2vgui.vectors.query.ask(turning.embeddings[1], query, 3, method=method).hits
    assert all(row.low <= row.high for row in turning.of_query(query, hits, method=method))


def test_the_unit_is_the_largest_that_there_is_enough_of():
    line = "one two three four five six seven eight"
    cases = {
        "documents": [(str(n), line) for n in range(30)],
        "passages": [("book", "\n\n".join([line] * 100)), *((str(n), line) for n in range(30))],
        "pieces of passages": [("run-on", " ".join([line] * 100))],
    }
    for kind, documents in cases.items():
        assert units_of(read_texts(documents, name=kind))[0].kind == kind
    with pytest.raises(w2vgui.W2VError, match="tiny has only 8 words"):
        units_of(read_texts([("tiny", line)], name="tiny"))


def test_pooling_keeps_every_word_in_place(as_corpus):
    texts = [[["a", "b", "b"]] * 30, [["c", "a"]] * 40]
    units = pooled(units_of(*map(as_corpus, texts)))
    words = [units.tokens.vocabulary.words[i] for i in units.take(np.array([0, 30, 69])).ids]
    assert "".join(words) == "abbcaca"
