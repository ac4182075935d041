from pathlib import Path

import numpy as np
import pytest
from gensim.models import KeyedVectors
from gensim.test.utils import datapath

from w2vgui.analysis.evaluation import Benchmark, Pair, Question, built_in, evaluate, read_benchmark, scoring
from w2vgui.core.errors import Cancelled
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.vectors.embedding import Embedding


def embedding_of(words, vectors):
    return Embedding(Vocabulary(list(words), np.zeros(len(words), np.int64)), np.array(vectors, np.float32))


def keyed(embedding):
    vectors = KeyedVectors(embedding.dim)
    vectors.add_vectors(embedding.vocabulary.words, embedding.vectors)
    return vectors


@pytest.fixture(scope="module")
def noisy_model():
    """Gets some of Google's analogies right, lacks some words, and has some in two cases."""
    random = np.random.default_rng(1)
    vectors, offsets = {}, {}
    for section, a, b, c, d in read_benchmark(datapath("questions-words.txt")).questions:
        offset = offsets.setdefault(section, random.normal(size=24))
        for left, right in ((a, b), (c, d)):
            base = vectors.setdefault(left, random.normal(size=24))
            vectors.setdefault(right, base + offset + 0.6 * random.normal(size=24))
    for word in list(vectors)[::9]:
        vectors[word.swapcase()] = vectors[word] + 0.2 * random.normal(size=24)
    for name in ("wordsim353.tsv", "simlex999.txt"):
        for pair in read_benchmark(datapath(name)).pairs[::2]:
            base = vectors.setdefault(pair.first, random.normal(size=24))
            vectors.setdefault(pair.second, base * pair.rating / 8 + random.normal(size=24))
    words = random.permutation(list(vectors)).tolist()
    return embedding_of(words, [vectors[word] for word in words])


def test_analogies_equal_gensim_section_by_section(noisy_model, monkeypatch):
    monkeypatch.setattr(scoring, "ANALOGY_WORDS", 1400)
    path = datapath("questions-words.txt")
    accuracy, sections = keyed(noisy_model).evaluate_word_analogies(path, restrict_vocab=1400)
    score = evaluate(noisy_model, read_benchmark(path))
    assert 0.1 < score.score < 0.9
    assert score.score == pytest.approx(accuracy)
    assert 0 < score.answered < score.total == 19544
    assert [(s.name, s.answered, round(s.score * s.answered)) for s in score.sections] == [
        (s["section"], len(s["correct"]) + len(s["incorrect"]), len(s["correct"])) for s in sections[:-1]
    ]
    assert [tuple(word.upper() for word in m[1:5]) for m in score.mistakes] == sections[-1]["incorrect"]


@pytest.mark.parametrize(("name", "total"), [("wordsim353.tsv", 353), ("simlex999.txt", 999)])
def test_similarity_equals_gensim(noisy_model, name, total):
    pearson, spearman, missing = keyed(noisy_model).evaluate_word_pairs(datapath(name))
    score = evaluate(noisy_model, read_benchmark(datapath(name)))
    assert score.total == total
    assert score.score == pytest.approx(spearman[0], abs=1e-4)
    assert score.pearson == pytest.approx(pearson[0], abs=1e-6)
    assert score.share_answered == pytest.approx(1 - missing / 100)


def test_a_mistake_names_the_word_that_was_given():
    model = embedding_of(["a", "b", "c", "d", "e"], [[1, 0], [0, 1], [1, 0.1], [0, 2], [-1, -1]])
    questions = (Question("s", *"abcd"), Question("s", *"abce"), Question("t", *"abcz"))
    score = evaluate(model, Benchmark("mine", questions))
    assert (score.score, score.answered, score.total) == (0.5, 2, 3)
    assert score.mistakes == [("s", "a", "b", "c", "e", "d")]
    assert score.sections == [("s", 0.5, 2, 2), ("t", None, 0, 1)]


def test_the_worst_placed_pair_comes_first():
    model = embedding_of("abcde", [[1, 0], [1, 0.1], [1, 1], [0, 1], [-1, 0]])
    pairs = tuple(Pair("", "a", word, rating) for word, rating in zip("bcde", [3, 2, 1, 9], strict=True))
    worst = evaluate(model, Benchmark("mine", pairs=pairs)).mistakes[0]
    assert (worst.second, worst.cosine, worst.rank_by_rating, worst.rank_by_cosine) == ("e", -1, 1, 4)


@pytest.mark.filterwarnings("error")
def test_a_model_that_knows_no_word_has_no_score():
    for benchmark in built_in():
        score = evaluate(embedding_of(["xq", "zq"], [[1, 0], [0, 0]]), benchmark)
        assert (score.score, score.answered, score.mistakes) == (None, 0, [])


def test_built_in_sets_are_whole_and_say_who_labelled_them():
    assert [(b.kind, len(b), b.skipped_lines) for b in built_in()] == [
        ("analogy", 416, ()),
        ("similarity", 100, ()),
    ]
    for benchmark in built_in():
        assert "model-labelled" in benchmark.name
        assert "model-labelled" in Path(benchmark.source).read_text().splitlines()[0]


def test_evaluation_can_be_cancelled(noisy_model):
    def cancel(stage, share):
        raise Cancelled

    with pytest.raises(Cancelled):
        evaluate(noisy_model, built_in()[0], cancel)
