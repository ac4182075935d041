import math
import random
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from w2vgui.core.errors import W2VError
from w2vgui.corpus import phrases, tokens
from w2vgui.corpus.reading import read_texts
from w2vgui.corpus.spellings import likely_scanning_errors, parse_merges

draw = random.Random(1)
FILLER = [f"w{letter}{other}" for letter in "abcdefgh" for other in "xyz"]
LINES = [
    " ".join([*draw.choices(FILLER, k=5), name, *draw.choices(FILLER, k=3)])
    for name in ["New York Times", "New York", "ice cream", "of the"] * 20
]


def read_all(*texts, **choices):
    return read_texts([(f"text {n}", text) for n, text in enumerate(texts)], name="texts", **choices)


def test_phrases_are_scored_by_normalised_pmi():
    corpus = read_all("\n".join(LINES), phrases=True, phrase_threshold=0.7)
    assert [(phrase.word, phrase.together) for phrase in corpus.phrases] == [
        ("new_york", 40),
        ("ice_cream", 20),
    ]
    assert corpus.vocabulary.count("new_york") == 40 and "york" not in corpus.vocabulary
    longer = read_all("\n".join(LINES), phrases=True, phrase_threshold=0.7, phrase_passes=2)
    words = sum(len(line.split()) for line in LINES) - 60
    score = next(phrase.score for phrase in longer.phrases if phrase.word == "new_york_times")
    assert score == pytest.approx(math.log(20 * words / (40 * 20)) / -math.log(20 / words))


def test_a_phrase_can_be_struck_out():
    corpus = read_all("\n".join(LINES), phrases=True, not_phrase=["Ice Cream"])
    assert "ice_cream" not in corpus.vocabulary and "new_york" in corpus.vocabulary


def test_a_phrase_never_crosses_a_passage():
    assert not read_all("ice\ncream\n" * 20, phrases=True).phrases


@given(st.lists(st.lists(st.sampled_from(["p", "q", "r", "x", "the", "7"]), min_size=1), min_size=1))
def test_joining_keeps_every_word_in_its_place(lines):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tokens, "STRETCH", 7)
        patch.setattr(phrases, "WORDS_PER_ROUND", 10)
        text = "\n".join(map(" ".join, lines))
        corpus = read_all(text, phrases=True, phrase_threshold=0, phrase_min_count=2, line_ends="break")
    pairs = Counter("_".join(pair) for line in lines for pair in pairwise(line))
    assert all(phrase.together == pairs[phrase.word] >= 2 for phrase in corpus.phrases)
    for passage, line in enumerate(lines):
        words, shown = corpus.passage_words(passage), corpus.passage_text(passage)
        assert "_".join(words) == "_".join(line)
        assert [shown[start:end].replace(" ", "_") for start, end in corpus.word_spans(passage)] == words


def test_spans_follow_dropped_and_merged_words():
    corpus = read_all("“The Colour of naïve 𠮷 art”", stop_words="en", merge="colour=color")
    text = corpus.passage_text(0)
    assert [text[start:end] for start, end in corpus.word_spans(0)] == ["Colour", "naïve", "𠮷", "art"]


def test_a_selection_has_its_own_vocabulary(passages):
    corpus = read_all("a a b", "...", "c\nc d")
    part = corpus.select([2, 1], "part")
    assert (passages(part), part.vocabulary.words, part.document_starts.tolist()) == (
        ["c", "c d"],
        ["c", "d"],
        [0, 2, 2],
    )
    assert (part.document_name(0), part.document_text(0)) == ("text 2", "c\nc d")
    assert part.fingerprint != corpus.fingerprint


def test_duplicate_documents(passages):
    corpus = read_all("Buy now!", "Hello.", "buy  NOW", drop_duplicates=True)
    assert passages(corpus) == ["buy now", "hello"]
    assert corpus.notes == ["Left out 1 duplicate document."]


def test_repeated_lines(passages):
    mails = [f"{word}\nSent from my phone" for word in ("one", "two", "three")]
    corpus = read_all(*mails, "echo\necho\necho", drop_repeated_lines=True)
    assert passages(corpus) == ["one", "two", "three", "echo", "echo", "echo"]
    assert corpus.document_text(1) == "two" and "Sent from my phone" in corpus.notes[0]


def test_scanning_errors_are_suggested():
    corpus = read_all("the morning house " * 30 + "tbe moming houfe horse")
    found = {(each.wrong, each.right) for each in likely_scanning_errors(corpus.vocabulary)}
    assert found == {("tbe", "the"), ("moming", "morning"), ("houfe", "house")}


def test_merge_lists():
    assert parse_merges('# ours\na=b\n\n"c","d"\ne\tf\t3\t40\ng -> h', "list") == ("a=b", "c=d", "e=f", "g=h")
    with pytest.raises(W2VError, match="list, line 2"):
        parse_merges("a=b\nalone", "list")
    with pytest.raises(W2VError, match="circle"):
        read_all("a", merge=["a=b", "b=a"])
