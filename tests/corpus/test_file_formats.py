import io
import json

import pyarrow
import pyarrow.parquet
import pytest

from w2vgui.core.spelling import UnclearEncoding
from w2vgui.corpus.delimiters import delimiter_of, looks_like_table
from w2vgui.corpus.documents import Document
from w2vgui.corpus.sources import file_formats
from w2vgui.corpus.sources.file_formats import FORMATS, Format

FIRST, SECOND = "we walked home by the river", "they slept well in the barn"


def test_the_table_names_each_format_once_and_refers_only_to_its_own_rows():
    names = [row.name for row in FORMATS]
    endings = [ending for row in FORMATS for ending in row.endings.split()]
    assert len(set(names)) == len(names)
    assert len(set(endings)) == len(endings)
    assert {name for row in FORMATS for name in row.within.split()} <= {"file", "paragraphs", *names}


@pytest.mark.parametrize(("name", "text"), [("a.txt", "MINUTES"), ("a.xml", "<minutes>MINUTES</minutes>")])
def test_one_row_adds_a_format_that_is_known_by_its_content(read, passages, monkeypatch, name, text):
    def reader(source):
        yield Document(source.name, FIRST)

    row = Format("minutes", reader, lambda source: "MINUTES" in source.opening, "text xml")
    monkeypatch.setattr(file_formats, "FORMATS", (*FORMATS, row))
    assert passages(read(text, name)) == [FIRST]
    assert passages(read(text.lower(), name)) == ["minutes"]
    assert FIRST not in passages(read(text, name, read_as="text"))


@pytest.mark.parametrize("mark", "\t;,|")
def test_a_table_is_told_from_prose(mark):
    table = "".join(f"{key}{mark}{text}\n" for key, text in [("id", "text"), *enumerate([FIRST, SECOND] * 3)])
    assert delimiter_of(table) == mark
    assert looks_like_table(table)
    assert not looks_like_table("Well, then\n" + f"{FIRST}, and {SECOND}\n" * 6)


@pytest.mark.parametrize(
    "template",
    [
        '{{"id": 1, "text": {0}, "text": {1}}}',
        '{{"text": {0}, "text": {1}, "text": {0}}}\n{{"text": ""}}\n',
        '{{"data": [{{"text": {0}}}], "data": [{{"text": {1}}}]}}',
        '{{"a": {{"text": {0}}}, "a": {{"text": {1}}}}}',
    ],
)
def test_a_repeated_json_key_keeps_each_of_its_texts(read, passages, template):
    assert passages(read(template.format(json.dumps(FIRST), json.dumps(SECOND)), "a.json")) == [FIRST, SECOND]


def parquet(**columns):
    file = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.table(columns), file)
    return file.getvalue()


def test_a_stray_byte_in_parquet_text_is_refused_until_an_encoding_is_named(read, passages):
    data = parquet(text=[b"we walked to the caf\xe9 by the river"])
    with pytest.raises(UnclearEncoding, match="0xE9"):
        read(data, "a.parquet")
    assert passages(read(data, "a.parquet", encoding="cp1252")) == ["we walked to the café by the river"]
    assert any("can't be read as utf-8" in note for note in read(data, "a.parquet", encoding="utf-8").notes)


def test_bytes_beside_parquet_text_are_noted_and_stop_nothing(read, passages):
    corpus = read(parquet(text=[FIRST.encode()], digest=[b"\xff\x00\x91"]), "a.parquet")
    assert passages(corpus) == [FIRST]
    assert any("“digest”" in note for note in corpus.notes)
