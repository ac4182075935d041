import textwrap
import unicodedata

import pytest

from w2vgui.core.errors import Cancelled, W2VError
from w2vgui.corpus import documents, scanning
from w2vgui.corpus.reading import read_corpus, read_texts
from w2vgui.corpus.sources import source

CLEAN = "Zoë didn’t visit the café.\nShe was naïve, and her fiancé said “no” to the crème brûlée.\n"
WORDS = ["zoë didn't visit the café", "she was naïve and her fiancé said no to the crème brûlée"]
PARAGRAPHS = [
    "The ferry left the harbour at dawn with nine passengers and a goat, and nobody on the quay thought that "
    "it would be back before the weather turned. The captain, who had seen worse, lit his pipe and said "
    "nothing at all about the colour of the sky or the price of coal.",
    "By noon the island was in sight, low and green, with a white house at one end and a ruined tower at the "
    "other. The goat had eaten the timetable.",
]


@pytest.mark.parametrize(
    "saved",
    [
        *(
            CLEAN.encode(name)
            for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
        ),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        unicodedata.normalize("NFD", CLEAN),
    ],
    ids=range(9),
)
def test_however_it_was_saved_the_words_are_the_same(read, passages, saved):
    assert passages(read(saved)) == WORDS


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_the_first_accent_may_come_late(read, passages, encoding):
    saved = ("Plain words go here.\n" * 60_000 + CLEAN).encode(encoding)
    assert passages(read(saved))[-2:] == WORDS


def test_a_named_encoding_is_used_and_its_failures_are_counted(read, passages):
    assert passages(read("да нет".encode("koi8-r"), encoding="koi8-r")) == ["да нет"]
    assert "1 of its characters can't be read as utf-8" in read(b"caf\xe9 noir", encoding="utf-8").notes[0]
    with pytest.raises(W2VError, match="no encoding called 'base64'"):
        read("words", encoding="base64")


def test_all_of_one_long_line_is_used(read):
    corpus = read("alpha beta gamma " * 300_000 + "omega")
    assert dict(zip(corpus.vocabulary.words, corpus.vocabulary.counts, strict=True)) == {
        **dict.fromkeys(["alpha", "beta", "gamma"], 300_000),
        "omega": 1,
    }
    assert corpus.passage_text(corpus.tokens.passage_count - 1).endswith("gamma omega")


def test_a_long_line_without_spaces_is_cut_between_characters(read):
    corpus = read("猫" * 40_000)
    assert corpus.document_text(0).replace("\n", "") == "猫" * 40_000


@pytest.mark.parametrize("width", [40, 70, 100])
@pytest.mark.parametrize("gap", ["\n\n", "\n  \n", "\n\n\n\n"])
def test_context_runs_across_wraps(read, passages, width, gap):
    wrapped = gap.join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS)
    assert passages(read(wrapped)) == passages(read("\n".join(PARAGRAPHS)))


def test_the_size_of_a_block_makes_no_difference(read, monkeypatch):
    book = "\r\n\r\n".join(textwrap.fill(text, 70).replace("\n", "\r\n") for text in PARAGRAPHS * 30)
    whole = read(book)
    monkeypatch.setattr(source, "BLOCK_SIZE", 777)
    monkeypatch.setattr(documents, "BLOCK_SIZE", 777)
    assert (
        read(book).fingerprint == read_texts([("book", book)], name="book").fingerprint == whole.fingerprint
    )
    assert whole.tokens.passage_count == 60


@pytest.mark.parametrize(
    "lines",
    [
        ["The cat sat on the mat by the door.", "A dog lay on the rug near the fire.", "", "Nobody came."]
        * 9,
        ["just had the best coffee of my life", "why is the bus always late on mondays"] * 20,
    ],
)
def test_context_stops_at_the_end_of_a_sentence_or_post(read, lines):
    assert read("\n".join(lines)).tokens.passage_count == len([line for line in lines if line])


def test_the_user_can_say_what_a_line_end_means(read, passages):
    assert passages(read("a b\nc d\n\ne", line_ends="space")) == ["a b c d", "e"]
    wrapped = textwrap.fill(PARAGRAPHS[0], 50)
    assert read(wrapped, line_ends="break").tokens.passage_count == wrapped.count("\n") + 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("an inter-\nnational crisis", "an international crisis"),
        ("un dé-\r\n  jà vu", "un déjà vu"),
        ("a well-\nknown well is known", "a well known well is known"),
        ("some-\nthing is something, some thing", "something is something some thing"),
        ("hy\xadphen\xad\nation", "hyphenation"),
        ("the ﬁrst ﬂoor", "the first floor"),
        ("\x1b[1;31mred\x1b[0m a\x1b[32mler\x1b[mt", "red alert"),
        ("a\xa0b\u2009c\u3000d\u202fe\u200bf", "a b c d e f"),
    ],
)
def test_words_are_whole_and_plain(read, passages, text, words):
    assert passages(read(text)) == [words]


def test_a_text_that_breaks_only_at_its_own_hyphens_keeps_them(read):
    corpus = read("An ill-\nnatured man, ill and natured.\n" * 8 + "A water-\nplant.")
    assert corpus.vocabulary.count("ill") == 16 and "plant" in corpus.vocabulary


def test_wrapped_chinese_gets_no_space_inside_a_word(read, passages):
    assert passages(read("我们喜\n欢北京", line_ends="space")) == passages(read("我们喜欢北京"))


def test_gutenberg_boilerplate_is_left_out_and_mentioned(read, passages):
    book = (
        "The Project Gutenberg eBook of Goats\n\nFree for anyone.\n\n"
        "*** START OF THE PROJECT GUTENBERG EBOOK GOATS ***\n\nGoats climb.\n\n"
        "*** END OF THE PROJECT GUTENBERG EBOOK GOATS ***\n\nTerms; hear about new eBooks.\n"
    )
    corpus = read(f"Before.\n{book}Between.\n{book}")
    assert passages(corpus) == ["before", "goats climb", "between", "goats climb"]
    assert corpus.notes == ["Left out 56 words of Project Gutenberg's header and licence."]


@pytest.mark.parametrize("content", ["", " \n\n", "... !!!"])
def test_a_file_without_words_gets_a_message(read, content):
    with pytest.raises(W2VError, match=r"text\.txt.*0 words"):
        read(content)


def test_reading_reports_progress_and_can_be_cancelled(read):
    shares = []
    read("many words\n" * 200_000, phrases=True, progress=lambda _, share: shares.append(share))
    assert shares == sorted(shares) and shares[0] >= 0 and 0.8 < shares[-1] <= 1

    def cancel(stage, share):
        raise Cancelled

    with pytest.raises(Cancelled):
        read("some words", progress=cancel)


@pytest.mark.parametrize("limit", ["MAX_WORDS", "MAX_VOCABULARY"])
def test_past_a_limit_reading_is_refused(read, monkeypatch, limit):
    monkeypatch.setattr(scanning.limits, limit, 3)
    with pytest.raises(W2VError, match=r"text\.txt has .*limit"):
        read("one two three four")


def test_a_missing_file_is_named(tmp_path):
    causes = "no such file|the system cannot find the file|file not found"  # POSIX, Windows, Wine
    with pytest.raises(W2VError, match=rf"nothing\.txt: ({causes})"):
        read_corpus(tmp_path / "nothing.txt")
