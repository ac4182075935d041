import pytest

import w2vgui
from w2vgui.corpus.splitting import split_documents, ways_to_split


@pytest.fixture
def letters(tmp_path):
    for name in ("anne/1850.txt", "anne/1899-12-31.txt", "ben/1900.txt", "ben/1950.txt", "ben/undated.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f"a letter called {name}")
    return w2vgui.read_corpus(tmp_path)


def sizes(parts):
    return {part.name: part.document_count for part in parts}


def test_by_folder_and_by_the_dates_in_file_names(letters):
    assert ways_to_split(letters) == ["file", "folder", "date"]
    assert sizes(w2vgui.split(letters, "folder")) == {"anne": 2, "ben": 3}
    assert list(sizes(w2vgui.split(letters, "date"))) == ["1850", "1899", "1900", "1950"]
    parts, notes = (
        w2vgui.split(letters, "date", ["1950", "1900"]),
        split_documents(letters, "date", [1900]).notes,
    )
    assert sizes(parts) == {"before 1900": 2, "1900 to before 1950": 1, "from 1950": 1}
    assert "1 of 5" in notes[0]


def test_by_a_column(tmp_path):
    rows = [("Whig", 9), ("Tory", 10), ("Whig", 100), ("", 10)]
    lines = [
        f"{party},{seat},we must speak at some length of thing {n}" for n, (party, seat) in enumerate(rows)
    ]
    (tmp_path / "t.csv").write_text("\n".join(["party,seat,text", *lines]))
    corpus = w2vgui.read_corpus(tmp_path / "t.csv", column="text")
    assert list(sizes(w2vgui.split(corpus, "Party", only=["Whig", "Tory"])).items()) == [
        ("Whig", 2),
        ("Tory", 1),
    ]
    assert list(sizes(w2vgui.split(corpus, "seat"))) == ["9", "10", "100"]
    assert sizes(w2vgui.split(corpus, "seat", at=10)) == {"before 10": 1, "from 10": 3}


@pytest.mark.parametrize(
    ("by", "options", "message"),
    [
        ("party", {}, "Choose from: file, folder, date"),
        ("folder", {"only": ["anne", "carl"]}, "no part called 'carl'"),
        ("folder", {"at": 1900}, "no dates or numbers"),
        ("date", {"at": "soon"}, "Can't cut at 'soon'"),
        ("date", {"at": 1700}, "nothing to compare, only: from 1700"),
    ],
)
def test_a_bad_split_says_why(letters, by, options, message):
    with pytest.raises(w2vgui.W2VError, match=message):
        w2vgui.split(letters, by, **options)


def test_dates_in_any_form_fall_on_their_side_and_case_makes_no_part(tmp_path):
    rows = [("15/11/2020", "Whig"), ("Aug 2020", "whig"), ("2020-9-1", "Whig"), ("01/05/2020", "Tory")]
    lines = [f"{day},{party},we must speak at some length of {party}" for day, party in rows]
    (tmp_path / "t.csv").write_text("\n".join(["date,party,text", *lines]))
    corpus = w2vgui.read_corpus(tmp_path / "t.csv", column="text")
    assert sizes(w2vgui.split(corpus, "date", at="2020-06-01")) == {
        "before 2020-06-01": 1,
        "from 2020-06-01": 3,
    }
    assert sizes(w2vgui.split(corpus, "party", only=["WHIG", "Tory"])) == {"Whig": 3, "Tory": 1}
