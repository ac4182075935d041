import numpy as np
import pytest

from w2vgui.core.vocabulary import Vocabulary
from w2vgui.corpus import tokens


@pytest.mark.parametrize("block", [1, 3, 1000])
def test_passages_are_taken_whole_across_blocks(monkeypatch, block):
    monkeypatch.setattr(tokens, "_BLOCK_WORDS", block)
    vocabulary = Vocabulary(list("abcdefg"), np.ones(7, int))
    text = tokens.Tokens(vocabulary, np.arange(7, dtype=np.int32), np.array([0, 2, 2, 7]))
    taken = text.take(np.array([1, 2, 0, 0, 1]))
    assert taken.ids.tolist() == [2, 3, 4, 5, 6, 0, 1, 0, 1]
    assert taken.passage_starts.tolist() == [0, 0, 5, 7, 9, 9]
    assert len(text.take(np.zeros(0, int))) == 0
