import pytest


@pytest.fixture(scope="session")
def docstrings():
    """Real English."""
    from w2vgui.corpus.reading import read_corpus

    return read_corpus("sample:docstrings")


@pytest.fixture(scope="session")
def passages_of_docstrings(docstrings):
    return [docstrings.passage_words(p) for p in range(docstrings.tokens.passage_count)]


@pytest.fixture(scope="session")
def as_corpus():
    """One document, with a line for each list of words."""
    from w2vgui.corpus.reading import read_texts

    def read(passages, name="text"):
        return read_texts([(name, "\n\n".join(map(" ".join, passages)))], name=name)

    return read
