import pytest

from w2vgui.corpus.reading import read_corpus


@pytest.fixture
def read(tmp_path):
    """`read(content, name, **choices)` saves text or bytes as a file and reads it."""

    def save_and_read(content, name="text.txt", **choices):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_corpus(path, **choices)

    return save_and_read


@pytest.fixture
def passages():
    """`passages(corpus)` is each passage as its words with spaces between."""
    return lambda corpus: [" ".join(corpus.passage_words(p)) for p in range(corpus.tokens.passage_count)]
