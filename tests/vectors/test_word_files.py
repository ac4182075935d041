import numpy as np
import pytest

from w2vgui.analysis.word_list import read_words
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.vectors.embedding import Embedding

KNOWN = Embedding(Vocabulary(["new york", "term", "cat", "1,000"], np.ones(4, int)), np.eye(4, dtype="f"))


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.txt", "1,000\n2,500\n", ["1,000", "2,500"]),
        ("a.txt", "1914\t12\n1939\t7\n", ["1914", "1939"]),
        ("a.csv", "cat,12\n1939,7\n", ["cat", "1939"]),
        ("a.csv", "new york\nterm\ncat\n", ["new york", "term", "cat"]),
        ("a.csv", "cat,dog\nterm\nhen\n", ["cat", "dog", "term", "hen"]),
        ("a.csv", "My animals\nterm\ncat\n", ["cat"]),
        ("a.csv", "cat\nterm,count\nhen,3\n", ["hen"]),
    ],
)
def test_no_entry_of_a_list_is_taken_for_a_title_or_a_count(tmp_path, name, text, words):
    (tmp_path / name).write_text(text)
    assert read_words(tmp_path / name, KNOWN) == words
