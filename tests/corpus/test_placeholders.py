import pytest
from hypothesis import given
from hypothesis import strategies as st

from w2vgui.corpus import scanning
from w2vgui.corpus.reading import read_texts
from w2vgui.corpus.spaced_numbers import closed_up, closed_up_block

PRIVATE = {
    "<email>": ["jo.b@example.org", "jo123456@mail.example.cn", "ｊｏ＠ｅｘａｍｐｌｅ．ｊｐ"],
    "<url>": ["https://example.org/a?b=1", "www.example.org"],
    "<number>": [
        *("(555) 867-5309", "1 (555) 867-5309", "555 867 5309", "555-867-5309", "13800138001"),
        *("(555) 867 2017", "555-867-2017", "+1 555 867 2017"),
        *("+44 20 7946 0958", "+44 (0)20 7946 0958", "0044 20 7946 0958", "020 7946 0958", "(020) 7946 0958"),
        *("+33 6 12 34 56 78", "06 12 34 56 78", "+7 (495) 123-45-67", "+1 555\xa0867\xa05309"),
        *("138 0013 8001", "０３－１２３４－５６７８", "081 234 5678"),
        *("4111 1111 1111 1111", "5500-0055-5555-5559", "3782 822463 10005"),
    ],
}
SURROUNDINGS = [
    *(("Write to ", ", please."), ("Пишите: ", " завтра"), ("请联系", "谢谢"), ("连络：", "。谢谢")),
    *(("連絡はユーザー", "までお願いします"), ("ติดต่อที่", "ขอบคุณ"), ("연락처는", "입니다")),
]
private = st.sampled_from([(text, kind) for kind, texts in PRIVATE.items() for text in texts])


def read_one(text, **choices):
    return read_texts([("text", text)], name="text", **choices)


@pytest.mark.parametrize(("before", "after"), SURROUNDINGS)
def test_what_is_private_becomes_one_placeholder_in_any_script(before, after):
    for kind, texts in PRIVATE.items():
        expected = read_one(f"{before} {kind} {after}").passage_words(0)
        for text in texts:
            corpus = read_one(before + text + after)
            assert corpus.passage_words(0) == expected, text
            start, end = corpus.word_spans(0)[expected.index(kind)]
            assert corpus.passage_text(0)[start:end] == text


@given(st.lists(st.tuples(private, st.sampled_from(SURROUNDINGS)), min_size=1, max_size=4))
def test_several_in_a_line_leave_no_digit_or_address(cases):
    corpus = read_one("".join(before + text + after for (text, _), (before, after) in cases))
    words = corpus.passage_words(0)
    assert [word for word in words if word.startswith("<")] == [kind for (_, kind), _ in cases]
    assert not any("example" in word or any(map(str.isdigit, word)) for word in words)
    assert len(corpus.word_spans(0)) == len(words)


@given(
    st.text("0123456789") | st.just("4"),
    st.sampled_from(["(2##) 3##-###7", "+44 2# #### ####", "4##7 #### #### ####"]),
)
def test_any_digits_in_a_known_shape(digits, shape):
    number = shape.replace("#", "{}").format(*digits.ljust(16, "3"))
    assert read_one(f"call {number} now").passage_words(0) == ["call", "<number>", "now"]


@given(st.lists(st.integers(1000, 2099), min_size=1, max_size=8), st.sampled_from([" ", ", ", "-", "–"]))
def test_years_are_never_hidden(years, gap):
    assert read_one(gap.join(map(str, years))).passage_words(0) == list(map(str, years))


@pytest.mark.parametrize(
    "text",
    [
        *("1 2 3 4 5 6 7 8 9 10 11 12", "250 500 1000", "2500 5000 7500 9000", "01 02 03 04 05 06 07 08"),
        *("10 000 000 000", "400,000 lbs. 60,000 lbs. 150,000", "(1990) 1234-1256", "+1.25 1.33 2.45 3.55"),
        *("3412 5521 6617 7714 8123 9051", "pages 101-119 203-240", "(3) 1914-1918 1939-45"),
        *("a population of 387 879 2017 it", "from 1 333 800 1980 to", "357 is 0000 0011 0101 0111 the"),
    ],
)
def test_ordinary_numbers_stay(text):
    assert "<number>" not in read_one(text).vocabulary


@given(
    st.lists(st.sampled_from([*"019 ab+()-.\né中\xa0", "555 ", "7946 ", "020 ", "+44 ", "5309"]), max_size=30)
)
def test_a_block_is_closed_up_as_its_lines_are(parts):
    text = "".join(parts) + "\n"
    closed = closed_up_block(text.encode())
    assert closed.decode() == "\n".join(map(closed_up, text.split("\n")))
    assert len(closed) == len(text.encode())


def test_the_compiled_scanner_hides_them_too(monkeypatch):
    monkeypatch.setattr(scanning, "COMPILED_FROM_BYTES", 0)
    assert read_one("ring (555) 867-5309 now").passage_words(0) == ["ring", "<number>", "now"]


def test_a_long_line_is_not_cut_inside_a_number():
    assert set(read_one("ring +44 20 7946 0958 " * 5000).vocabulary.words) == {"ring", "<number>"}


def test_without_placeholders_the_digits_stay():
    assert read_one("(555) 867-5309", placeholders=False).passage_words(0) == ["555", "867", "5309"]
