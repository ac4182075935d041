import pytest

import w2vgui
from w2vgui.analysis.word_list import found_and_missing, split_words
from w2vgui.core.read_settings import ReadSettings
from w2vgui.corpus.joining import joined
from w2vgui.corpus.words import Tokeniser
from w2vgui.project.versions import saved_settings
from w2vgui.report.methods import methods_paragraph
from w2vgui.vectors.parser import parse

FRENCH = "L'eau monte et l’eau descend.\nUn verre d'eau, une eau claire.\nIl dit qu'il est là aujourd'hui.\n"
ENGLISH = "The U.S. and the U.K. sent a Ph.D. to AT&T, e.g. for R&D in C++ and C# on COVID-19 and IL-6.\n"
TURKISH = "Işık yandı. Bu ışık IŞIK gibi.\n"
GERMAN = "Die Lehrer:innen und Schüler*innen warten auf der Straße.\n"


def written(corpus, passage):
    return [corpus.passage_text(passage)[start:end] for start, end in corpus.word_spans(passage)]


def trained(corpus):
    return w2vgui.train(corpus, min_count=1, dim=8, epochs=1, sample=0, blend=1)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            "en",
            "U.S. U.S U.S.A U.S.'s U.S.-led U.S.Army e.g., PhD Ph.D",
            "u.s. u.s. u.s.a. u.s.'s u.s. led u.s. army e.g. phd ph.d.",
        ),
        (
            "en",
            "AT&T's S&P C++, C++17 C#. COVID‑19 post-Covid-19 SARS-CoV-2",
            "at&t's s&p c++ c++17 c# covid-19 post covid-19 sars-cov-2",
        ),
        (
            "en",
            "so did I. end.Start you&me mid-1990s 9-to-5 page#2 a+b",
            "so did i end start you me mid 1990s 9 to 5 page 2 a b",
        ),
        ("en", "tel-555-123-4567 a.b.c@example.org l'eau log:in", "tel <number> <email> l'eau log in"),
        (
            "fr",
            "L’eau jusqu'à l'U.E. aujourd'hui quelqu'un N'Djamena",
            "l' eau jusqu' à l' u.e. aujourd'hui quelqu'un n'djamena",
        ),
        ("it", "dell'isola un'altra", "dell' isola un' altra"),
        ("de", "Lehrer:innen Lehrer*in Ort:Berlin", "lehrer:innen lehrer*in ort berlin"),
        ("tr", "IŞIK İstanbul II", "ışık istanbul ii"),
        ("he", 'צה"ל צה״ל ה"ממשלה" ג׳ורג', "צה״ל צה״ל ה ממשלה ג'ורג"),
        ("zh", "人类家庭的目的", "人类 家庭 的 目的"),
    ],
)
def test_words_of_a_language(language, text, expected):
    assert Tokeniser(ReadSettings(), language).words(text) == expected.split()


@pytest.mark.parametrize(
    ("text", "language"),
    [(FRENCH, "fr"), (ENGLISH, "en"), (TURKISH, "tr"), (GERMAN, "de"), ("1 2 \x85\x7f", "")],
)
def test_the_language_is_detected(read, text, language):
    assert read(text, encoding="utf-8").language == language


def test_a_chosen_language_overrules(read):
    assert read(FRENCH).vocabulary.count("eau") == 4
    assert read(FRENCH, language="English").vocabulary.count("eau") == 1
    assert read(FRENCH, language="none").language_in_words == "Language: not known"
    with pytest.raises(w2vgui.W2VError, match="no language"):
        read(FRENCH, language="elvish")


def test_the_language_is_that_of_the_documents_that_are_kept(read):
    rows = [f"en\t{ENGLISH}"] * 20 + ["fr\t" + FRENCH.replace("\n", " ")]
    assert read("".join(["lang\ttext\n", *rows]), "t.tsv", where="lang=fr").vocabulary.count("eau") == 4


def test_stop_words_follow_the_language(read, passages):
    assert passages(read(FRENCH, stop_words="auto"))[0] == "eau monte eau descend"


def test_prepared_text_is_split_at_spaces_but_keeps_its_placeholders(read, passages):
    corpus = read("奥巴马 在\u3000区块链 well-known :-) (jo@example.org)", split="spaces")
    assert passages(corpus) == ["奥巴马 在 区块链 well-known :-) <email>"]


@pytest.mark.parametrize(
    ("between", "joins"), [(" ", True), ("-", True), (". ", False), (" - ", False), (' "', False)]
)
def test_phrases_do_not_cross_punctuation(read, between, joins):
    lines = (f"{n % 2}\tIt ended, in a{n} winter{between}farmers walked{n} to b{n}.\n" for n in range(14))
    corpus = read("".join(["half\ttext\n", *lines]), "t.tsv", phrases=True, where="half=1")
    assert ("winter_farmers" in corpus.vocabulary) == joins
    assert [written(corpus, p)[0] for p in range(7)] == ["It"] * 7


def test_any_form_finds_its_lemma_in_a_project_without_its_corpus(read, tmp_path):
    corpus = read("Les chevaux buvaient l'eau. Le cheval boit aussi les eaux de Paris.", lemmas=True)
    assert [corpus.vocabulary.count(word) for word in ("cheval", "boire", "eau", "paris")] == [2, 2, 2, 1]
    assert written(corpus, 0)[:5] == ["Les", "chevaux", "buvaient", "l'", "eau"]
    model = trained(corpus)
    assert "counted as its lemma" in methods_paragraph(model.project, None)
    model.save(tmp_path / "model.w2v")
    (tmp_path / "text.txt").unlink()
    embedding = w2vgui.load(tmp_path / "model.w2v").embedding
    assert found_and_missing(embedding, ["Chevaux", "boiront", "l'eau", "chats"]) == (
        ["cheval", "boire", "eau"],
        ["chats"],
    )


def test_a_file_s_own_lemmas_come_first(read, passages):
    rows = [("They", "they"), ("saw", "saw"), ("mice", "_"), ("blorps", "blorp")]
    text = "".join(f"{n}\t{form}\t{lemma}" + "\t_" * 7 + "\n" for n, (form, lemma) in enumerate(rows, 1))
    assert passages(read(text, "t.conllu", lemmas=True, language="en")) == ["they saw mouse blorp"]


def test_lemmas_need_a_dictionary(read):
    with pytest.raises(w2vgui.W2VError, match="no dictionary of Thai"):
        read("ฉันดื่มน้ำและกาแฟ", lemmas=True)


@pytest.mark.parametrize(
    ("text", "language", "typed", "words"),
    [
        (ENGLISH, "en", "U.S. U.K AT&T C++ C# COVID-19", "u.s. u.k. at&t c++ c# covid-19"),
        (GERMAN, "de", "Lehrer:innen Schüler*innen", "lehrer:innen schüler*innen"),
        (TURKISH, "tr", "IŞIK YANDI", "ışık yandı"),
        ('דובר צה"ל אמר', "he", 'צה"ל אמר', "צה״ל אמר"),
    ],
)
def test_words_are_found_as_they_are_typed(read, text, language, typed, words):
    embedding = trained(read(text, language=language)).embedding
    query = parse(" + ".join(typed.split()), lambda word: embedding.find(word) is not None)
    for asked in ([word for word, _ in query.terms], split_words(typed, embedding)):
        assert found_and_missing(embedding, asked) == (words.split(), [])


def test_joined_corpora_keep_each_its_own_rules(read):
    both = joined([read(FRENCH), read(ENGLISH + "l'eau and so on")])
    assert written(both, 0)[:2] == ["L'", "eau"]
    assert written(both, both.tokens.passage_count - 1)[-4] == "l'eau"


def test_settings_from_the_first_version_split_as_it_did():
    tokeniser = Tokeniser(saved_settings(ReadSettings, {}), "fr")
    assert tokeniser.words("l'eau U.S. COVID-19") == ["l'eau", "u", "s", "covid", "19"]


MAIL = "From: ann@example.org\nContent-Type: text/plain; charset=iso-8859-1\n{}\nthe café was flooded\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.eml", MAIL.format("").encode("utf-16")),
        ("a.eml", MAIL.format(" ").encode("latin-1")),
        (
            "a.mbox",
            ("From ann Mon Jan  4 10:00:00 2021\n" + MAIL.format(" \t"))
            .replace("\n", "\r\n")
            .encode("utf-16"),
        ),
        ("a.rtf", r"{\rtf1\ansi the caf\'e9 was flooded}".encode("utf-16")),
    ],
)
def test_mail_and_rtf_as_an_editor_saves_them(read, passages, name, content):
    assert passages(read(content, name)) == ["the café was flooded"]
