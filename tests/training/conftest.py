from collections import Counter

import numpy as np
import pytest

from w2vgui.core.vocabulary import Vocabulary
from w2vgui.corpus.tokens import Tokens


def _tokens_of(passages):
    words, counts = zip(*Counter(word for passage in passages for word in passage).most_common(), strict=True)
    vocabulary = Vocabulary([str(word) for word in words], np.array(counts))
    ids = np.array([vocabulary.index[str(word)] for passage in passages for word in passage], np.int32)
    return Tokens(vocabulary, ids, np.cumsum([0, *map(len, passages)]))


@pytest.fixture(scope="session")
def tokens_of():
    """Tokens from a list of passages, each a list of words."""
    return _tokens_of


@pytest.fixture(scope="session")
def topics():
    """Ten topics of twenty words. A passage keeps to one topic, and a word's name starts with its topic."""
    random = np.random.default_rng(0)
    return _tokens_of([[f"{i % 10}-{word}" for word in random.integers(20, size=12)] for i in range(2500)])
