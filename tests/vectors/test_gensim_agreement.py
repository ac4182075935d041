"""gensim's answers, on the vector files that come with gensim."""

import numpy as np
import pytest
from gensim.models import KeyedVectors
from gensim.test.utils import datapath

from w2vgui.formats.reading import read_vectors
from w2vgui.vectors.parser import quoted
from w2vgui.vectors.query import ask

FILES = {
    "euclidean_vectors.bin": {"binary": True},
    "word2vec_pre_kv_c": {},
    "test_glove.txt": {"no_header": True},
    "lee_fasttext.vec": {},
    "pang_lee_polarity_fasttext.vec": {"encoding": "cp1252"},
}


@pytest.fixture(scope="module", params=FILES)
def both(request):
    path = datapath(request.param)
    return read_vectors(path), KeyedVectors.load_word2vec_format(path, **FILES[request.param])


def triples(theirs):
    rng = np.random.default_rng(0)
    return [[theirs.index_to_key[i] for i in rng.choice(len(theirs), 3, replace=False)] for _ in range(10)]


def assert_same(ours, theirs, every_score):
    """Words may change places only where their scores are equal but for rounding."""
    assert [score for _, score in ours] == pytest.approx([score for _, score in theirs], rel=1e-4, abs=1e-5)
    assert dict(ours) == pytest.approx({word: every_score[word] for word, _ in ours}, rel=1e-4, abs=1e-5)


def test_the_same_words_and_numbers(both):
    ours, theirs = both
    assert ours.vocabulary.words == theirs.index_to_key
    assert np.array_equal(ours.vectors, theirs.vectors)


def test_neighbours_and_similarity(both):
    ours, theirs = both
    for a, b, _ in triples(theirs):
        expected = theirs.most_similar(a, topn=50)
        assert_same(ours.neighbours(a), expected[:10], dict(expected))
        assert ours.similarity(a, b) == pytest.approx(theirs.similarity(a, b), abs=1e-5)


@pytest.mark.filterwarnings("ignore:Call to deprecated")
@pytest.mark.parametrize(("method", "name"), [("add", "most_similar"), ("mul", "most_similar_cosmul")])
def test_analogies(both, method, name):
    ours, theirs = both
    for a, b, c in triples(theirs):
        expected = getattr(theirs, name)(positive=[b, c], negative=[a], topn=50)
        answer = ask(ours, f"{quoted(a)} : {quoted(b)} :: {quoted(c)} : ?", method=method)
        assert_same(answer.hits, expected[:10], dict(expected))
        if method == "add":
            assert_same(ours.analogy(a, b, c), expected[:10], dict(expected))


def test_odd_one_out(both):
    ours, theirs = both
    for words in triples(theirs):
        assert ask(ours, ", ".join(map(quoted, words))).hits[0][0] == theirs.doesnt_match(words)
