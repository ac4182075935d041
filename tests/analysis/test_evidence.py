import csv
from collections import Counter
from math import exp, log2

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from w2vgui.analysis import evidence
from w2vgui.analysis.evidence.concordance import Pages
from w2vgui.analysis.evidence.uses import Uses
from w2vgui.analysis.examples import example_queries
from w2vgui.core.errors import W2VError
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.corpus.reading import read_corpus, read_texts
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.query import ask


def corpus_of(*documents, **choices):
    named = [(f"doc {i}", "\n\n".join(passages) + "\n") for i, passages in enumerate(documents, 1)]
    return read_texts(named, name="test", **choices)


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_passage_keeps_its_spelling_and_names_its_source():
    corpus = corpus_of(["No animals here."], ["First.", "“The  WHALE,” said Zoë; the whale!"])
    lines = evidence.passages(corpus, "Whale")
    assert [(line.before, line.word, line.after) for line in lines] == [
        ("“The ", "WHALE", ",” said Zoë; the whale!"),
        ("“The WHALE,” said Zoë; the ", "whale", "!"),
    ]
    assert {(line.source, line.document, line.passage) for line in lines} == {("doc 2", 1, 2)}


def test_a_long_passage_is_cut_around_the_word():
    corpus = corpus_of(["one two three four five six seven."])
    assert evidence.passages(corpus, "four", reach=1)[0].text == "… three four five …"
    assert evidence.passages(corpus, "two", reach=1)[0].text == "one two three …"


def test_passages_come_from_all_over_the_text(sample_corpus):
    assert {line.document for line in evidence.passages(sample_corpus, "king", 40)} == set(range(12))


@pytest.mark.parametrize(
    ("text", "word"), [("我们喜欢北京的天气。", "北京"), ("המלך והמלכה גרים בארמון.", "גרים")]
)
def test_words_are_marked_in_other_scripts(text, word):
    [line] = evidence.passages(corpus_of([text]), word)
    assert (line.word, line.text) == (word, text)


passages_of_words = st.lists(st.lists(st.sampled_from(["ant", "bee", "cow", "dog"]), min_size=1), min_size=1)


@given(passages_of_words, st.integers(1, 6))
def test_company_is_counted_within_the_window_and_the_passage(passages, window):
    word = passages[0][0]
    expected = Counter(
        other
        for words in passages
        for i in range(len(words))
        for j, other in enumerate(words)
        if words[i] == word and 0 < abs(i - j) <= window
    )
    corpus = corpus_of(*([" ".join(words)] for words in passages))
    counts = Uses.of(corpus, word).company(window)
    assert Counter(dict(zip(corpus.vocabulary.words, counts.tolist(), strict=True))) == expected


def test_shared_contexts_are_ranked_by_what_they_tell():
    sentences = ["the cat eats"] * 8 + ["the dog eats"] * 4 + ["the cat purrs"] * 8 + ["the stone lies"] * 20
    why = evidence.why(corpus_of(*([sentence] for sentence in sentences)), "cat", "dog", window=1)
    assert [context.word for context in why.contexts] == ["eats", "the"]
    eats = why.contexts[0]
    # "eats" is a tenth of the text, a quarter of the cat's company and half of the dog's.
    assert eats.counts == (8, 4)
    assert eats.lifts == pytest.approx((2.5, 5))
    assert eats.score == pytest.approx(min(log2(2.5) * 3, log2(5) * 2))
    [[cat], [dog]] = eats.examples
    assert (cat.text, cat.word, cat.text[slice(*cat.context_span)]) == ("the cat eats", "cat", "eats")
    assert dog.text == "the dog eats"


def test_words_with_nothing_in_common_say_so():
    why = evidence.why(corpus_of(["cat purrs", "cat purrs", "stone", "stone"]), "cat", "stone")
    assert not why.contexts
    assert "share no context" in why.notes[0]


def test_a_word_from_one_document_is_pointed_out(sample_corpus):
    assert "come from one document: Generated chapter 7" in evidence.usage(sample_corpus, "dragon").note
    assert not evidence.usage(sample_corpus, "king").note
    assert not evidence.usage(corpus_of(["cat cat cat cat"]), "cat").note
    assert "“dragon”" in evidence.why(sample_corpus, "king", "dragon").notes[0]


def test_predictions_come_from_the_output_vectors():
    corpus = corpus_of(["cat cat cat purrs", "barks"])
    vocabulary = Vocabulary(["cat", "purrs", "barks"], np.array([3, 1, 1]))
    inputs, outputs = np.array([[1.0, 2], [0, 0], [0, 0]]), np.array([[-1.0, 0], [1, 1], [0, 0]])
    assert evidence.predicted_contexts(vocabulary, inputs, outputs, 0, 2, corpus, 2) == [
        ("purrs", pytest.approx(1 / (1 + exp(-3))), 2),
        ("barks", pytest.approx(0.5), 0),
    ]


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "posts.csv"
    path.write_text(
        'body,source,year\n"=cat, dog and cat",Zoë,1900\nonly stones here,Bo,1901\n'
        '"a dog.\n\nNo more.",Al,1902\n',
        encoding="utf-8",
    )
    return path


def test_matches_are_counted_and_exported_with_their_rows(table, tmp_path):
    found = evidence.matches(read_corpus(table, column="body"), ["cat", "Dog", "emu"])
    assert found.summary == "4 uses in 2 passages, in 2 of 3 documents."
    assert found.notes == ["Not in the text: emu."]
    found.export(tmp_path / "out.csv")
    rows = read_csv(tmp_path / "out.csv")
    assert [
        (row["document"], row["uses"], row["text"], row["source_source"], row["year"]) for row in rows
    ] == [
        ("1", "3", "'=cat, dog and cat", "Zoë", "1900"),
        ("3", "1", "a dog.", "Al", "1902"),
    ]
    found.export(tmp_path / "out.csv", "documents")
    assert read_csv(tmp_path / "out.csv")[1]["text"] == "a dog.\nNo more."


def test_an_export_never_replaces_the_corpus(table):
    before = table.read_bytes()
    with pytest.raises(W2VError, match="one of the inputs"):
        evidence.matches(read_corpus(table, column="body"), "cat").export(table)
    assert table.read_bytes() == before


def test_pages_hold_the_whole_document_and_no_other(sample_corpus):
    pages, king = Pages(sample_corpus, 3), sample_corpus.vocabulary.index["king"]
    read = [passage for page in range(len(pages)) for passage in pages.read(page, [king])]
    assert len(pages) > 1
    assert "\n".join(passage.text for passage in read) == sample_corpus.document_text(3)
    assert {passage.text[start:end] for passage in read for start, end in passage.marks} == {"king"}
    first = evidence.matches(sample_corpus, "king").first_in(3)
    assert first == next(passage.number for passage in read if passage.marks)
    assert first in [passage.number for passage in pages.read(pages.page_of(first), [])]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda corpus: evidence.passages(corpus, "kingg"), "Close spellings: king"),
        (lambda corpus: evidence.passages(corpus, "king", 0), "at least 1"),
        (lambda corpus: evidence.why(corpus, "king", "King"), "two different words"),
        (lambda corpus: evidence.why(corpus, "king", "queen", window=0), "at least 1"),
        (lambda corpus: evidence.matches(corpus, []), "at least one word"),
        (lambda corpus: evidence.matches(corpus, ["zzz", "qqq"]), "zzz"),
    ],
)
def test_a_bad_request_is_explained(sample_corpus, call, message):
    with pytest.raises(W2VError, match=message):
        call(sample_corpus)


@given(st.lists(st.text('ab-+,:"<é猫1', min_size=1, max_size=6), min_size=1, max_size=12, unique=True))
def test_every_example_query_has_an_answer(words):
    vectors = np.random.default_rng(0).normal(size=(len(words), 5)).astype(np.float32)
    embedding = Embedding(Vocabulary(words, np.zeros(len(words), np.int64)), vectors)
    queries = example_queries(embedding)
    assert queries
    for query in queries:
        ask(embedding, query)


def test_an_analogy_is_offered_only_if_the_model_solves_it(sample_snapshot):
    embedding = sample_snapshot.embedding
    vectors = embedding.vectors.copy()
    vectors[embedding.id_of("queen")] *= -1
    assert "king - man + woman" not in example_queries(Embedding(embedding.vocabulary, vectors))


def test_the_examples_of_the_sample_show_each_kind_of_query(sample_snapshot):
    queries = example_queries(sample_snapshot.embedding)
    assert queries[0] == "king - man + woman"
    kinds = {ask(sample_snapshot.embedding, query).kind for query in queries}
    assert kinds == {"analogy", "word", "similarity", "odd"}
