import csv
import datetime
import io
import json

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from w2vgui.core.errors import W2VError
from w2vgui.corpus.reading import AmbiguousColumn, read_corpus

HEADER = ["id", "date", "region", "answer", "link"]
ROWS = [
    ["r1", "2024-01-05", "North", "The bus was late, cold and full.", "https://example.org/1"],
    ["r2", "2024-02-11", "South", 'A driver said "mind the gap"; we did.', "https://example.org/2"],
    ["r3", "2024-03-20", "North", "Tickets cost more than they used to.", "https://example.org/3"],
]
WORDS = [
    "the bus was late cold and full",
    "a driver said mind the gap we did",
    "tickets cost more than they used to",
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
LAYOUTS = {
    "plain": [HEADER, *ROWS],
    "title": [["Transport survey"], [], HEADER, *ROWS],
    "padded title": [["Survey", "", "", "", ""], ["Exported", "2024-05-01", "", "", ""], HEADER, *ROWS],
    "empty rows": [[], HEADER, [""] * 5, ROWS[0], [], *ROWS[1:], [""] * 5],
    "no header": ROWS,
    "header again": [HEADER, ROWS[0], HEADER, *ROWS[1:]],
    "one column": [["answer"], *([row[3]] for row in ROWS)],
    "one column, title": [["Transport survey"], [], ["answer"], *([row[3]] for row in ROWS)],
    "one column, no header": [[row[3]] for row in ROWS],
    "two columns, title": [["Transport survey"], ["id", "answer"], *([row[0], row[3]] for row in ROWS)],
    "wide title": [["Riders", "spring survey"], ["id", "answer"], *([row[0], row[3]] for row in ROWS)],
    "qualtrics": [HEADER, ["Id", "Date", "Where?", "How was it?", "Link"], ['{"ImportId":"x"}'] * 5, *ROWS],
    "index": [["", "answer"], *([number, row[3]] for number, row in enumerate(ROWS))],
    "question": [["Region", "What did you think of the journey?"], *(row[2:4] for row in ROWS)],
    "labels, no header": [row[2:4] for row in ROWS],
}


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def as_xlsx(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("form", [",", ";", "\t", "xlsx"])
def test_only_the_text_column_is_read(read, passages, layout, form):
    rows = LAYOUTS[layout]
    corpus = read(as_xlsx(rows), "t.xlsx") if form == "xlsx" else read(as_csv(rows, form), "t.csv")
    assert passages(corpus) == WORDS
    assert corpus.document_count == 3


def test_excels_own_text_forms(read, passages):
    assert passages(read("sep=;\r\n" + as_csv([HEADER, *ROWS], ";"), "t.csv")) == WORDS
    assert passages(read(as_csv([HEADER, *ROWS], "\t").encode("utf-16"), "t.txt")) == WORDS


def test_other_columns_stay_with_each_document(read, passages):
    corpus = read(as_csv(LAYOUTS["title"]), "t.csv")
    assert corpus.columns == ["id", "date", "region", "link", "file", "folder"]
    assert corpus.document_name(1) == "t.csv, row 5"
    assert corpus.document_row(1)["region"] == "South"
    assert passages(corpus.where("Region", "North")) == [WORDS[0], WORDS[2]]


def test_numbers_and_dates_read_as_the_sheet_shows_them(read):
    rows = [["year", "day", "text"], [1999, datetime.datetime(2024, 1, 5), ROWS[0][3]]]
    corpus = read(as_xlsx(rows, [["total"], [3]]), "t.xlsx")
    assert (corpus.column("year"), corpus.column("day")) == (["1999"], ["2024-01-05"])
    assert [name for name, _ in corpus.skipped] == ["t.xlsx, Sheet1"]


def test_quoted_line_breaks_and_huge_cells(read):
    rows = [["id", "text"], [1, "First line here.\r\nSecond line, there."], [2, "long " * 40_000]]
    corpus = read(as_csv(rows), "t.csv")
    assert corpus.document_count == 2
    assert corpus.document_text(0) == "First line here.\nSecond line, there."
    assert corpus.vocabulary.count("long") == 40_000


def test_unquoted_files_lose_no_rows(read, passages):
    assert read('id\ttext\n1\t"Well he said to me\n2\tand then he went home\n', "t.tsv").document_count == 2
    lines = "text\nWe came, we saw, we left.\nIt rained all day.\nCold, wet and tired at last.\n"
    assert passages(read(lines, "t.csv"))[0] == "we came we saw we left"
    assert passages(
        read("id,text\n1,We came, we saw, we left\n2,It rained all day long\n3,And so to bed\n", "t.csv")
    )[0] == ("we came we saw we left")
    with pytest.raises(W2VError, match="quotation mark on line 2 is not closed"):
        read('id,text\n1,"Well he said to me\n2,and then he went home\n', "t.csv")


def test_a_forgiven_quote_does_not_hide_one_that_swallows_rows(read, passages):
    table = 'id,text\n1,"Well" he said to me\n2,"Then he\nwent home"\n3,"Oh" and so to bed\n'
    assert read(table, "t.csv").document_count == 3
    with pytest.raises(W2VError, match="quotation mark on line 6 is not closed"):
        read(table + '4,"It rained all day\n5,and all the next night\n', "t.csv")


def test_with_two_likely_columns_the_user_chooses(read, passages):
    table = as_csv([["id", "liked", "disliked"], [1, "the warm new seats", "the smell of wet dog"]])
    with pytest.raises(AmbiguousColumn, match=r"liked.*disliked.*--column") as caught:
        read(table, "t.csv")
    assert caught.value.columns == ["liked", "disliked"]
    assert passages(read(table, "t.csv", column=" LIKED")) == ["the warm new seats"]
    assert passages(read(table, "t.csv", column=["3", "liked"])) == [
        "the smell of wet dog",
        "the warm new seats",
    ]
    with pytest.raises(W2VError, match=r"no column 'loved'.*id, liked, disliked"):
        read(table, "t.csv", column="loved")


GAPS = [RECORDS[0], {"id": "r8", "answer": None}, {"id": "r9"}, {"answer": float("nan")}, *RECORDS[1:]]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.jsonl", "\n".join(map(json.dumps, GAPS)) + "\n\n"),
        ("t.json", "\n".join(map(json.dumps, GAPS))),
        ("t.json", json.dumps(GAPS, indent=2)),
        ("t.json", json.dumps({"count": 6, "data": [{"post": record} for record in GAPS]})),
        ("t.json", json.dumps([record.get("answer") for record in GAPS])),
        ("t.json", json.dumps({key: {n: row.get(key) for n, row in enumerate(GAPS)} for key in HEADER})),
        ("t", json.dumps(GAPS)),
    ],
    ids=range(7),
)
def test_json_counts_its_empty_records(read, passages, name, text):
    corpus = read(text, name)
    assert passages(corpus) == WORDS
    assert "Left out 3 empty records, with no text." in corpus.notes


def test_bad_json_is_located(read):
    with pytest.raises(W2VError, match=r"t\.jsonl: line 2 is not valid JSON"):
        read('{"text": "a b"}\n{"text": "c', "t.jsonl")


@pytest.mark.parametrize("depth", [150, 100_000])
def test_nesting_is_limited(read, depth):
    for name, text in [
        ("t.json", "[" * depth + '"a"' + "]" * depth),
        ("t.xml", "<a>" * depth + "</a>" * depth),
    ]:
        with pytest.raises(W2VError, match="nested more than 100"):
            read(text, name)


def test_parquet_and_xml_records(read, passages):
    file = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(RECORDS), file)
    xml = "".join(
        f"<row id='{row[0]}'><region>{row[2]}</region><answer>{row[3]}</answer></row>" for row in ROWS
    )
    for corpus in (read(file.getvalue(), "t.parquet"), read(f"<rows>{xml}</rows>", "t.xml")):
        assert passages(corpus) == WORDS
        assert corpus.column("region") == ["North", "South", "North"]


PIECES = [*',;\t"\n\r {}[]:<>/', "a b c d e", "text", "1", "null", '"k"', "<p>", "</p>", "sep=", "é"]


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.sampled_from(PIECES), max_size=25),
    st.sampled_from(["csv", "json", "xml", "html", "md", "txt"]),
)
def test_any_text_is_read_or_refused_for_a_reason_of_ours(read, pieces, suffix):
    try:
        read("".join(pieces), f"t.{suffix}", encoding="utf-8")
    except W2VError as error:
        assert "damaged" not in str(error)  # which would mean that a reader raised by accident


def test_tables_read_together_may_each_have_their_own_column(tmp_path, passages):
    for name, row in zip(("answer", "remark"), ROWS, strict=False):
        (tmp_path / f"{name}.csv").write_text(as_csv([["id", name], [row[0], row[3]]]), newline="")
    assert passages(read_corpus(tmp_path, column=["answer", "remark"])) == WORDS[:2]
    with pytest.raises(W2VError, match="no column 'remakr'"):
        read_corpus(tmp_path, column=["answer", "remakr"])
