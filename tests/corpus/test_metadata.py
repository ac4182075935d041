"""The table that goes with the files, and the citations that its columns give."""

import shutil

import pytest

import w2vgui
from w2vgui.cli.main import main
from w2vgui.core.errors import W2VError
from w2vgui.report.methods import repeat_command

TEXTS = {"Alpha.txt": "the cold wind blew", "beta.txt": "a warm sun rose", "007.txt": "snow fell on hills"}
TABLE = "id,speaker,year,\nalpha,Truman,1947,\nBETA.TXT,Nixon,1970.0,\n7,Ford,1975,\n"
YEARS = ["1975", "1947", "1970"]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "talks" / "texts").mkdir(parents=True)
    for name, text in TEXTS.items():
        (tmp_path / "talks" / "texts" / name).write_text(text)
    (tmp_path / "talks" / "about.csv").write_text(TABLE)
    return tmp_path / "talks"


@pytest.mark.parametrize("packing", ["", "zip", "gztar", "beside"])
def test_a_table_among_the_files_is_joined_by_name_in_any_spelling(folder, packing):
    source = folder
    if packing == "beside":
        shutil.make_archive(folder / "texts", "zip", folder / "texts")
        shutil.rmtree(folder / "texts")
    elif packing:
        source = shutil.make_archive(folder, packing, folder)
    corpus = w2vgui.read_corpus(source)
    assert (corpus.columns, corpus.column("year")) == (["id", "speaker", "year", "file", "folder"], YEARS)
    assert not corpus.skipped
    assert w2vgui.passages(corpus, "wind")[0].source == "Truman, 1947"


def test_a_workbook_is_joined_from_the_sheet_that_fits(folder):
    book = pytest.importorskip("openpyxl").Workbook()
    book.active.append(["Notes on this collection"])
    sheet = book.create_sheet("list")
    for row in [["File", "Year"], ["alpha", 1947], ["C:\\talks\\beta.docx", 1970], [7, 1975]]:
        sheet.append(row)
    book.save(folder / "about.xlsx")
    (folder / "about.csv").unlink()
    assert w2vgui.read_corpus(folder).column("year") == YEARS
    assert w2vgui.read_corpus(folder / "texts", metadata=folder / "about.xlsx").column("year") == YEARS


def test_what_does_not_match_is_named(folder):
    (folder / "about.csv").write_text(
        "id,speaker,year\nalpha,Ann,1947\nalpha,Ann,1948\nbeta,Bo,1970\nzeta,Cy,1\n"
    )
    corpus = w2vgui.read_corpus(folder)
    assert (corpus.column("speaker"), corpus.column("year")) == (["", "Ann", "Bo"], ["", "", "1970"])
    notes = " ".join(corpus.notes)
    assert "no row for 1 file: texts/007.txt" in notes
    assert "1 of its rows: zeta" in notes
    assert "left empty: texts/Alpha.txt" in notes


def test_its_prose_is_not_part_of_the_text_unless_asked_for(folder):
    rows = [f"{name},this is a long summary of {name} in plain words" for name in ("alpha", "beta")]
    (folder / "about.csv").write_text("\n".join(["id,summary", *rows]))
    assert "summary" not in w2vgui.read_corpus(folder).vocabulary.words
    for choice in ({"metadata": "none"}, {"column": "summary"}):
        assert "summary" in w2vgui.read_corpus(folder, **choice).vocabulary.words


def test_a_table_of_texts_is_read_though_it_names_recordings_or_a_stray_file(folder):
    for number in range(9):
        (folder / f"{number}.wav").write_bytes(b"RIFF....WAVE")
    rows = [f"{number},{number}.wav,so she told us story number {number} again" for number in range(9)]
    (folder / "about.csv").write_text("\n".join(["id,recording,transcript", *rows]))
    assert w2vgui.read_corpus(folder).vocabulary.count("story") == 9


def test_each_folder_may_have_its_own_table(tmp_path):
    for year in ("1900", "2000"):
        (tmp_path / year).mkdir()
        (tmp_path / year / "a.txt").write_text("some words here")
        (tmp_path / year / "b.txt").write_text("more words there")
        (tmp_path / year / "list.csv").write_text(f"file,year\na,{year}\nb,{year}\n")
    assert w2vgui.read_corpus(tmp_path).column("year") == ["1900", "1900", "2000", "2000"]


@pytest.mark.parametrize(("content", "message"), [("a,b\nx,1\n", "none of its columns"), ("", "no rows")])
def test_a_chosen_table_that_cannot_be_used_says_why(folder, content, message):
    (folder / "other.csv").write_text(content)
    with pytest.raises(W2VError, match=message):
        w2vgui.read_corpus(folder, metadata=folder / "other.csv")


@pytest.mark.parametrize("is_chosen", [False, True])
def test_the_table_is_guarded_and_may_be_edited_or_lost(folder, tmp_path, is_chosen):
    table, project = folder / "about.csv", str(tmp_path / "talks.w2v")
    flags = ["--metadata", str(table := table.rename(tmp_path / "about.csv"))] if is_chosen else []
    assert main(["train", str(folder), *flags, "--min-count", "1", "--epochs", "1", "-o", project]) == 0
    table.write_text(edited := TABLE.replace("1947", "1948"))
    assert main(["export", project, "-o", str(table)]) == 1
    assert main(["passages", str(folder), "wind", *flags, "-o", str(table)]) == 1
    assert table.read_text() == edited
    model = w2vgui.load(project)
    assert model.corpus.citation(1) == "Truman, 1948"
    assert str(tmp_path) not in repeat_command(model.snapshot, model.project.corpus)
    table.unlink()
    assert w2vgui.load(project).corpus.citation(1) == "talks/texts/Alpha.txt"


@pytest.mark.parametrize(
    ("header", "rows", "cited"),
    [
        ("Redner,Jahr", ["Adenauer,1950", "Brandt,1970"], "Adenauer, 1950"),
        ("party,author,date", ["Whig,ann,1850-02-03", "Tory,bo,1851-01-01"], "ann, 1850-02-03"),
        ("region,year", ["North,1999", "North,1999", "South,1999"], "North, 1999 (t.csv, row 2)"),
        ("rating,stars", ["pos,5", "neg,1"], "t.csv, row 2"),
    ],
)
def test_a_row_is_cited_by_who_and_when(read, header, rows, cited):
    lines = [f"{row},it was the story that we knew as number {i}" for i, row in enumerate(rows)]
    assert read("\n".join([f"{header},text", *lines]), "t.csv").citation(0) == cited
