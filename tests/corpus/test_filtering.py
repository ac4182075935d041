"""Reading only the documents with some value in a column."""

import pytest

import w2vgui
from w2vgui.cli.main import main
from w2vgui.core.errors import W2VError

TABLE = """region,year,text
North,1999,the cold wind blew all night
south ,1999,a warm sun rose over us
north,2004,snow fell on the high hills
East,2004,write to jo@example.org for more news
"""


@pytest.fixture
def table(tmp_path):
    (tmp_path / "a.csv").write_text(TABLE)
    return tmp_path / "a.csv"


@pytest.mark.parametrize(
    ("where", "first_words"),
    [
        ("region=north", ["the", "snow"]),
        (["Region = North", "region=SOUTH"], ["the", "a", "snow"]),
        (["region=north", "year=2004"], ["snow"]),
        ("file=a.csv", ["the", "a", "snow", "write"]),
    ],
)
def test_values_of_a_column_are_alternatives_and_columns_must_all_match(table, where, first_words):
    corpus = w2vgui.read_corpus(table, where=where)
    assert [corpus.passage_words(p)[0] for p in range(corpus.document_count)] == first_words
    assert any(note.startswith(f"Kept {len(first_words)} of 4 documents") for note in corpus.notes)
    assert any("<email>" in note for note in corpus.notes) == ("write" in first_words)


@pytest.mark.parametrize(
    ("where", "message"),
    [
        (["region=north", "region=suoth"], "no document with region = suoth. It has: “North”"),
        (["region=east", "year=1999"], "no document with region = east and year = 1999"),
        ("place=north", "no column 'place'. It has: region, year"),
        ("north", "a column and a value"),
    ],
)
def test_a_filter_that_matches_nothing_says_why(table, where, message):
    with pytest.raises(W2VError, match=message):
        w2vgui.read_corpus(table, where=where)


def test_a_project_finds_its_filtered_corpus_again(table, tmp_path):
    output = str(tmp_path / "north.w2v")
    assert main(["train", str(table), "--where", "region=north", "--min-count", "1", "-o", output]) == 0
    model = w2vgui.load(output)
    assert "sun" not in model
    assert model.corpus.column("year") == ["1999", "2004"]


@pytest.mark.parametrize(
    ("where", "kept"),
    [
        ("year>=1945", "bcd"),
        ("year>1945", "d"),
        ("date>1945", "d"),
        ("date<=1945", "abc"),
        ("date<1945", "a"),
        ("date <= 1945-03", "ab"),
        (["date>1945-03-31", "date≤1945-12-31"], "c"),
        ("year!=1945", "ade"),
        (["year!=1945", "year!=1944"], "de"),
        ("age>65=yes", "ac"),
    ],
)
def test_ranges_take_in_the_whole_year_or_month_that_they_name(read, where, kept):
    rows = ["a,1944,31/12/1944,yes", "b,1945,31/03/1945,no", "c,1945,31/12/1945,yes", "d,1946,01/01/1946,no"]
    lines = [f"{row},some words of plain text" for row in [*rows, "e,,,no"]]
    corpus = read("\n".join(["id,year,date,age>65,text", *lines]), "t.csv", where=where)
    assert "".join(corpus.column("id")) == kept
