import numpy as np
import pytest

import w2vgui
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.findings.units import BLOCKS, DOCUMENTS, units_of
from w2vgui.findings.uses import UseSpace
from w2vgui.vectors.embedding import Embedding, unit_rows


@pytest.fixture(scope="module")
def space():
    """The model's words are in another order than the text's, and "mud" has no vector."""
    corpus = w2vgui.read_texts(["river bank mud fish\nbank", "loan bank cash", "cash loan bank loan"])
    words = ["fish", "cash", "unused", "loan", "bank", "river"]
    vectors = np.diag(np.arange(1, 7, dtype=np.float32))
    return UseSpace(corpus, Embedding(Vocabulary(words, np.zeros(6, int)), vectors))


def weighted(space, *words, nearness=1):
    shares = np.array([space.corpus.vocabulary.count(word) for word in words]) / len(space.corpus.tokens)
    return unit_rows(nearness * (3e-3 / (3e-3 + shares)) @ space.embedding.units_of(words))


def test_a_use_is_the_words_around_it_in_its_own_passage(space):
    river, alone, money, _ = space.vectors(space.positions("Bank"))
    assert river == pytest.approx(weighted(space, "river", "fish", nearness=np.array([1, 1 / 2])), abs=1e-6)
    assert money == pytest.approx(weighted(space, "loan", "cash"), abs=1e-6)
    assert not alone.any()
    assert space.vectors(space.positions("bank"), window=1)[0] == pytest.approx(weighted(space, "river"))


def test_a_passages_total_holds_all_its_words(space):
    starts = space.corpus.tokens.passage_starts
    total = space.totals(space.table, starts[:-1], starts[1:])[2]
    assert unit_rows(total) == pytest.approx(weighted(space, "loan", "bank", "cash"), abs=1e-6)


def test_nearest_words_and_typical_passages_describe_a_set_of_uses(space):
    uses = space.positions("bank")
    assert {word for word, _ in space.nearest_words(uses[2:], 2)} == {"loan", "cash"}
    assert {line.document for line in space.passages_at(space.typical_uses(uses, 2))} == {1, 2}


def test_a_heading_is_no_typical_passage(space):
    sentence = "loan cash loan cash river bank cash loan cash loan cash loan"
    corpus = w2vgui.read_texts(["bank cash", sentence, "bank cash", "river fish " * 40])
    headed = UseSpace(corpus, space.embedding)
    assert [line.text for line in headed.passages_at(headed.typical_uses(headed.positions("bank"), 1))] == [
        sentence
    ]


def test_units_are_documents_unless_a_group_has_few():
    corpus = w2vgui.read_texts([f"a b c d{i} e f g h i j\n" * 40 for i in range(14)])
    halves = units_of(corpus, np.array([0] * 6 + [-1] + [1] * 7))
    assert (halves.kind, len(halves), halves.at(np.array([0, 2400])).tolist()) == (DOCUMENTS, 13, [0, -1])
    blocks = units_of(corpus, np.array([0] * 4 + [1] * 10))
    assert blocks.kind == BLOCKS
    assert np.bincount(blocks.groups, blocks.lengths).tolist() == [1600, 4000]
    assert np.ptp(blocks.lengths) <= 10


@pytest.mark.parametrize(("language", "shown"), [("de", {"geld", "the"}), ("en", {"geld", "und"})])
def test_the_function_words_that_are_hidden_are_those_of_the_texts_language(language, shown):
    corpus = w2vgui.read_texts(["geld und bank the"], language=language)
    space = UseSpace(corpus, Embedding(corpus.vocabulary, np.eye(4, dtype=np.float32)))
    assert set(dict(space.nearest_words(space.positions("bank"), against=np.zeros(4)))) == shown
