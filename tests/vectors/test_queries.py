import math
import pickle

import numpy as np
import pytest

from w2vgui.core.errors import W2VError
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.lookup import UnknownWord, completions
from w2vgui.vectors.query import ask, terms_of, vector_of
from w2vgui.vectors.rare_words import HashedCounts

# The directions are royal, male, female and mail. The lengths differ, which no cosine may show.
ROWS = {
    "man": (900, [0, 2, 0, 0]),
    "woman": (800, [0, 0, 3, 0]),
    "king": (700, [4, 3, 0, 0]),
    "queen": (600, [8, 0, 6, 0]),
    "Paris": (500, [-1, 0, 0, 0]),
    "PARIS": (400, [-1, -1, 0, 0]),
    "e-mail": (300, [0, 0, 0, 1]),
    "c++": (200, [0, -3, 0, 4]),
    "new_york": (100, [-3, 0, 0, -4]),
    "2": (90, [0, 0, -1, 0]),
    "café": (80, [0, 0, -1, -1]),
    "void": (70, [0, 0, 0, 0]),
    "kingling": (5, [12, 5, 0, 0]),
}
RARE = Vocabulary(["usurper", "anti-king"], np.array([3, 1]))


def embedding(**more):
    counts, vectors = zip(*ROWS.values(), strict=True)
    return Embedding(Vocabulary(list(ROWS), np.array(counts)), np.array(vectors, np.float32), **more)


TOY = embedding(left_out=RARE)


def test_neighbours_are_ranked_by_cosine_without_the_word_itself():
    words, cosines = zip(*TOY.neighbours("king", 3), strict=True)
    assert words == ("kingling", "queen", "man")
    assert cosines == pytest.approx([63 / 65, 0.64, 0.6])
    assert len(TOY.neighbours("king", 1000)) == len(ROWS) - 1


@pytest.mark.parametrize(
    "text",
    [
        "king - man + woman",
        "king-man+woman",
        "KING − Man + woman",
        "woman + (king - man)",
        '"king" - “man” + woman',
        "man : king :: woman : ?",
        "man:king::woman",
        "? : woman :: king : man",
        "king : man :: ? : woman",
        "woman : ? :: man : king",
    ],
)
def test_ways_to_write_an_analogy(text):
    answer = ask(TOY, text, 1)
    # The sum of the unit vectors is (0.8, -0.4, 1, 0).
    assert answer.hits == [("queen", pytest.approx(1.24 / math.sqrt(1.8)))]
    assert answer.kind == "analogy"
    assert answer.analogy[0] == "man"


def test_an_analogy_says_where_its_own_words_would_have_ranked():
    ranks = {word: rank for word, rank, _ in ask(TOY, "king - man + woman", rank="cosine").ranks}
    # Dot products: queen 1.24, woman 1, kingling 0.58, king 0.4, c++ 0.24, then two at 0, PARIS -0.28, man.
    assert ranks == {"woman": 2, "king": 4, "man": 9}


def test_3cosmul():
    answer = ask(TOY, "king - man + woman", 20, method="mul")
    assert dict(answer.hits)["queen"] == pytest.approx(0.82 * 0.8 / (0.5 + 1e-6))
    assert answer.measure == "3CosMul"


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("2 * king - 0.5 man", {"king": 2, "man": -0.5}),
        ("(king + queen) / 2 - 3(man - woman)", {"king": 0.5, "queen": 0.5, "man": -3, "woman": 3}),
        ("king + king - -man", {"king": 2, "man": 1}),
        ("king * -2", {"king": -2}),
        ("e-mail - c++", {"e-mail": 1, "c++": -1}),
        ('"c++"+"e-mail"', {"c++": 1, "e-mail": 1}),
        ("New York + 2", {"new_york": 1, "2": 1}),
    ],
)
def test_weights_and_words_with_signs(text, terms):
    assert dict(terms_of(TOY, text)) == terms


def test_the_vector_of_a_sum_adds_unit_vectors():
    assert vector_of(TOY, "2 king - man") == pytest.approx([1.6, 0.2, 0, 0])


def test_two_words_give_cosine_angle_and_dot_product():
    assert ask(TOY, "king, man").similarity == pytest.approx((0.6, 53.130102, 6))


def test_odd_one_out():
    assert ask(TOY, "king, e-mail, queen, kingling").hits[0][0] == "e-mail"


def test_search_within_a_list_or_above_a_count():
    answer = ask(TOY, "king", within=["Woman", "man", "absent"])
    assert [word for word, _ in answer.hits] == ["man", "woman"]
    assert "1 of its 3" in answer.notes[0]
    assert ask(TOY, "king", 1, min_count=6).hits[0][0] == "queen"
    assert "No word is left" in ask(TOY, "king", min_count=10_000).notes[0]


@pytest.mark.parametrize(
    ("typed", "found"),
    [("PARIS", "PARIS"), ("paris", "Paris"), ("cafe\u0301", "café"), (" King ", "king")],
)
def test_the_exact_word_comes_first_and_then_the_commonest_in_another_case(typed, found):
    assert ask(TOY, typed).words == [found]


def test_imported_words_are_found_in_any_normal_form():
    words = Vocabulary(["Cafe\u0301", "don’t", "İzmir"], np.zeros(3, int))
    imported = Embedding(words, np.eye(3, dtype=np.float32))
    assert [imported.find(word) for word in ("café", "don't", "izmir", "cafe")] == [0, 1, 2, None]


@pytest.mark.parametrize("left_out", [RARE, HashedCounts.of(RARE)])
@pytest.mark.parametrize(
    ("word", "reason"), [("Usurper", "only 3 times"), ("anti-king", "only once"), ("zebra", "does not occur")]
)
def test_an_unknown_word_gets_its_reason(left_out, word, reason):
    with pytest.raises(UnknownWord, match=reason):
        ask(embedding(left_out=left_out), word)


def test_close_spellings_survive_the_trip_from_a_child_process():
    with pytest.raises(UnknownWord) as raised:
        ask(TOY, "king + qeuen")
    assert pickle.loads(pickle.dumps(raised.value)).suggestions == ["queen"]


def test_rare_words_and_caveats_are_pointed_out():
    assert "rests on rare words" in ask(TOY, "kingling").notes[0]
    assert "kingling” (seen 5 times)" in ask(TOY, "king").notes[0]
    assert ask(TOY, "Paris", 1).notes == []
    assert ask(embedding(caveat="Only some words."), "Paris", 1).notes == ["Only some words."]


def test_a_zero_vector_gives_no_nan():
    assert dict(TOY.neighbours("king", 20))["void"] == 0
    assert ask(TOY, "void, king").similarity == (0, 90, 0)
    assert np.isfinite([score for _, score in ask(TOY, "king + void", 20, method="mul").hits]).all()
    with pytest.raises(W2VError, match="zeros"):
        ask(TOY, "void")


def test_an_unseen_word_is_built_from_subwords():
    answer = ask(embedding(unseen=lambda word: np.array([0, 1, 0, 0], np.float32)), "Manly", 1)
    assert answer.hits == [("man", pytest.approx(1))]
    assert "subwords" in answer.notes[0]


def test_completions_are_in_order_of_frequency():
    assert completions(TOY.vocabulary, "Ki", 5) == ["king", "kingling"]
    assert completions(TOY.vocabulary, "", 99) == list(ROWS)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "empty"),
        ("king +", "needs a word"),
        ("(king", "closing parenthesis"),
        ('"king', "quotation mark"),
        ("king - king", "cancel out"),
        ("king / 0", "divides by zero"),
        ("1e999 * king", "at most"),
        ("king queen", "put \\+, - or a comma"),
        ("? : king :: woman : ?", "one question mark"),
        ("(" * 500 + "king" + ")" * 500, "inside one another"),
        ("king+" * 3000, "limit"),
    ],
    ids=range(11),
)
def test_a_bad_query_says_what_is_wrong(text, message):
    with pytest.raises(W2VError, match=message):
        ask(TOY, text)


@pytest.mark.parametrize("query", ["king-man", "woman + king-man", "king-man, queen"])
def test_an_unknown_hyphenated_word_is_not_taken_for_a_subtraction(query):
    with pytest.raises(W2VError, match="put spaces around the sign: king - man"):
        ask(TOY, query)
