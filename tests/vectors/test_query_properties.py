from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from w2vgui.core.errors import W2VError
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.parser import quoted
from w2vgui.vectors.query import ask, terms_of


def embedding_of(words):
    vectors = np.random.default_rng(0).normal(size=(len(words), 8)).astype(np.float32)
    return Embedding(Vocabulary(words, np.arange(len(words), 0, -1)), vectors)


WORDS = ["a", "b", "c", "e-mail", "c++", "2", "?", '"', "-"]
EMBEDDING = embedding_of(WORDS)


def scaled(weights, factor):
    return {word: weight * factor for word, weight in weights.items()}


def joined(left, sign, right):
    others = scaled(right[1], -1 if sign == "-" else 1)
    weights = {word: left[1].get(word, 0) + others.get(word, 0) for word in left[1] | others}
    return f"{left[0]} {sign} ({right[0]})", weights


# Each is the text of an expression, and the weights that it must come to.
expressions = st.recursive(
    st.sampled_from(WORDS).map(lambda word: (quoted(word), {word: 1.0})),
    lambda inner: st.one_of(
        st.builds(joined, inner, st.sampled_from("+-"), inner),
        st.builds(lambda k, e: (f"{k} * ({e[0]})", scaled(e[1], k)), st.sampled_from([0.5, 2, -3]), inner),
        st.builds(lambda e: (f"({e[0]}) / 4", scaled(e[1], 0.25)), inner),
    ),
    max_leaves=8,
)


@given(expressions)
def test_an_expression_comes_to_its_weights(expression):
    text, weights = expression
    assert dict(terms_of(EMBEDDING, text)) == pytest.approx(weights)


@given(st.lists(st.text(min_size=1), min_size=2, max_size=2, unique=True))
def test_any_word_can_be_asked_for_in_quotes(words):
    embedding = embedding_of(words)
    first, second = map(quoted, words)
    assert ask(embedding, first).words == words[:1]
    assert terms_of(embedding, f"{first} - {second}") == [(words[0], 1), (words[1], -1)]


PIECES = [*WORDS, *'+-*/(),:?"“\\ .\n', "::", " + ", "0", "1e-400", "1e-40", "1e6", "9e99", "\ud800", "٣"]


@pytest.mark.filterwarnings("error")
@settings(max_examples=1000)
@given(
    st.lists(st.sampled_from(PIECES), max_size=10).map("".join) | st.text(), st.sampled_from(["add", "mul"])
)
def test_any_text_gets_an_answer_or_a_message(text, method):
    with suppress(W2VError):
        answer = ask(EMBEDDING, text, method=method)
        assert np.isfinite([score for _, score in answer.hits]).all()
