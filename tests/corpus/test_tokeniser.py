import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from w2vgui.core.limits import MAX_WORD_LENGTH
from w2vgui.core.read_settings import ReadSettings
from w2vgui.core.spelling import fold
from w2vgui.corpus import compiled_scanner
from w2vgui.corpus.compiled_scanner import CompiledScanner
from w2vgui.corpus.scanning import Lexicon, PlainScanner
from w2vgui.corpus.words import PAUSE, PauseFinder, Tokeniser

AWKWARD = "abcIİßσΣé\u0301’'_-.,@:/19 \t\n\x00\xa0\xad\u200d\u200bकिี中文のﬁ<>"
texts = st.text(st.characters(codec="utf-8") | st.sampled_from(AWKWARD), max_size=60)


def words(text, **choices):
    return Tokeniser(ReadSettings(**choices)).words(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("don't don’t _very_ very İstanbul istanbul", "don't don't very very istanbul istanbul"),
        ("new_york 'quoted' well-known—yes", "new_york quoted well known yes"),
        ("3.14, 1,000 and 1939-1945.", "3.14 1,000 and 1939 1945"),
        ("हिन्दी भाषा। தமிழ் மொழி", "हिन्दी भाषा தமிழ் மொழி"),
        ("كَتَبَ، שָׁלוֹם", "كَتَبَ שָׁלוֹם"),
        ("می\u200cخواهم \u200fكتـــاب\u200e", "می\u200cخواهم كتاب"),
        ("Straße ΟΔΟΣ", "straße οδος"),
        ("我们喜欢北京。", "我们 喜欢 北京"),
        ("私は東京に行く", "私 は 東京 に 行く"),
        ("ฉันดื่มน้ำ", "ฉัน ดื่ม น้ำ"),
        ("(jo.b+x@mail.example.org) https://example.org/a?b=1, www.example.org.", "<email> <url> <url>"),
        ("call 555-123-4567 or 12345678 in 2024", "call <number> or <number> in 2024"),
        ("<b>bold</b> <email>", "b bold b <email>"),
        ("x" * 101, "<long>"),
    ],
)
def test_words_of(text, expected):
    assert words(text) == expected.split()


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        ({"keep_case": True}, "The Colour of 2 men <email>"),
        ({"drop_numbers": True}, "the colour of men <email>"),
        ({"placeholders": False}, "the colour of 2 men a@b.org"),
        ({"stop_words": "en", "keep_case": True}, "Colour 2 men <email>"),
        ({"drop_word": ("MEN", "<email>")}, "the colour of 2"),
        ({"merge": ("colour=color", "color=hue")}, "the hue of 2 men <email>"),
    ],
)
def test_options(choices, expected):
    assert words("The Colour of 2 men: a@b.org", **choices) == expected.split()


def test_stop_words_of_another_language():
    assert words("le fromage et la confiture", stop_words="fr") == ["fromage", "confiture"]


@given(texts, st.booleans())
def test_spans_are_in_order_and_hold_the_words(text, keep_case):
    tokeniser, reached = Tokeniser(ReadSettings(keep_case=keep_case, placeholders=False)), 0
    spans = list(tokeniser.spans(text))
    assert [word for word, _, _ in spans] == tokeniser.words(text)
    for word, start, end in spans:
        assert reached <= start < end <= len(text)
        written = "_".join(fold(text[start:end], keep_case).split())
        assert word in (written, f"{written}.")  # U.S is counted as U.S.
        reached = end


@given(texts)
def test_a_word_can_be_looked_up_as_it_is_listed(text):
    for word in words(text):
        assert fold(word) == word and word.split() == [word] and len(word) <= MAX_WORD_LENGTH


@given(
    st.from_regex(
        r"[\"'“‘«(\[.:—-]{0,2}(qu|l|U|www|in|Été|мир|19|x1)[\"'”’»)\],.;:!?—-]{0,3}", fullmatch=True
    ),
    st.sampled_from(["", "en", "fr", "de"]),
    st.sampled_from(["auto", "spaces"]),
)
def test_the_short_cut_past_punctuation_changes_nothing(chunk, language, split):
    tokeniser = Tokeniser(ReadSettings(split=split), language)
    expected = [word for word, _, _ in tokeniser.spans(chunk)]
    assert tokeniser.words(chunk) == expected
    marked = PauseFinder(tokeniser).words(chunk)
    assert [word for word in marked if word != PAUSE] == expected
    assert marked == PauseFinder(tokeniser).words(f" {chunk} ")  # which takes the long way


@given(texts, texts)
def test_a_space_separates(left, right):
    assert words(f"{left} {right}") == words(left) + words(right)


@given(st.text("aeéñÅöệ한글 .-", max_size=30))
def test_decomposed_accents_change_nothing(text):
    assert words(unicodedata.normalize("NFD", text)) == words(text)


@given(st.lists(st.lists(texts | st.text("ab ", max_size=40), min_size=1, max_size=6), max_size=4))
def test_the_compiled_scanner_agrees_with_the_plain_one(blocks):
    tokeniser, lexicons = Tokeniser(ReadSettings()), (Lexicon(), Lexicon())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compiled_scanner, "SLOTS", 1024)  # so that it collides, and starts afresh
        scanners = PlainScanner(tokeniser, lexicons[0]), CompiledScanner(tokeniser, lexicons[1])
        for lines in blocks * 2:
            plain, compiled = (scanner.scan("\n".join([*lines, ""]).encode()) for scanner in scanners)
            assert [part.tolist() for part in compiled] == [part.tolist() for part in plain]
    assert lexicons[0] == lexicons[1]
