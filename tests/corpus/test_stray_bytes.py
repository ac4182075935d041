import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

import w2vgui
from w2vgui.analysis.evaluation.benchmark import read_benchmark
from w2vgui.core.files import read_text
from w2vgui.core.spelling import UnclearEncoding
from w2vgui.corpus.reading import read_corpus

RUSSIAN = "Паром вышел из гавани на рассвете, и никто не ждал его обратно.\n"
ENGLISH = "I don’t think that the ferry will be back before the weather turns.\n"
FRENCH = "Le café est très chaud, et ce café là est à côté.\n"
TEXTS = [RUSSIAN, ENGLISH, FRENCH, "我们喜欢北京的秋天。\n", "ฉันดื่มน้ำทุกวัน\n"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(TEXTS), st.sampled_from([1, 3, 40]), st.floats(0, 1), st.integers(0x80, 0xFF))
def test_a_stray_byte_anywhere_is_refused_by_name(read, text, repeats, share, byte):
    data = text.encode() * repeats
    at = int(share * len(data))
    assume(text is not ENGLISH or repeats > 3)  # with so few other letters, it may as well be cp1252
    with pytest.raises(UnclearEncoding, match=r"text\.txt as UTF-8: it has a stray byte.*--encoding"):
        read(data[:at] + bytes([byte]) + data[at:])


@pytest.mark.parametrize("name", ["text.txt", "text.csv", "text.html", "text.md"])
@pytest.mark.parametrize("ending", [b"don\x92t\n", "да".encode()[:-1]])
def test_so_is_one_at_the_end_of_a_large_file(read, name, ending):
    with pytest.raises(UnclearEncoding, match=r"stray byte, 0x(92|D0)"):
        read(RUSSIAN.encode() * 4000 + ending, name)


def test_naming_utf8_reads_past_it(read, passages):
    assert passages(read(RUSSIAN.encode() + b"\xff", encoding="utf-8")) == passages(read(RUSSIAN))


def test_a_folder_loses_no_file_to_its_encoding(tmp_path):
    (tmp_path / "a.txt").write_text(RUSSIAN, "utf-8")
    (tmp_path / "b.txt").write_text(FRENCH, "cp1252")
    assert {"паром", "côté"} <= set(read_corpus(tmp_path).vocabulary.words)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(RUSSIAN, "cp1251"), (RUSSIAN, "koi8_r"), (ENGLISH, "cp1252"), (TEXTS[3], "gbk"), (TEXTS[4], "cp874")],
)
def test_an_older_encoding_is_not_taken_for_damage(read, passages, text, encoding):
    assert passages(read((text * 20).encode(encoding))) == passages(read(text * 20))


def test_a_declared_encoding_needs_no_option(read):
    page = f'<html><meta charset="iso-8859-1"><p>{FRENCH}</p>'
    assert "côté" in read(page.encode("latin-1"), "page.html").vocabulary


@pytest.mark.parametrize("reader", [read_text, read_benchmark])
def test_lists_and_benchmarks_are_refused_too(tmp_path, reader):
    path = tmp_path / "pairs.txt"
    path.write_bytes("кот пёс 7\nдом сад 3\n".encode() + b"a\xa0 b 1\n")
    with pytest.raises(UnclearEncoding, match=r"pairs\.txt.*0xA0"):
        reader(path)


@pytest.mark.parametrize("place", range(3))
def test_in_a_vector_file_it_spoils_no_other_word(tmp_path, place):
    words = ["кот".encode(), "don’t".encode()]
    words.insert(place, b"won\x92t")
    (tmp_path / "v.txt").write_bytes(b"".join(word + b" 0.5 0.25\n" for word in words))
    assert set(w2vgui.load(tmp_path / "v.txt").words) == {"кот", "don’t", "won\\x92t"}
