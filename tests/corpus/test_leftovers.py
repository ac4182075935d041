"""What comes with a text and is no part of it: tags, times, running heads, copies and our own results."""

import csv
import io
import json
import random
import textwrap
import zipfile

import pytest

import w2vgui
from w2vgui.corpus.sources.paged import without_running_heads

SENTENCES = [f"the {animal} ran over the hill" for animal in ("fox", "hare", "deer", "goat")]


def table(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()


def book(seed):
    words = ["the"] * 20 + [a + b for a in "bcdfg" for b in ("an", "et", "il", "op", "ux")]
    chance = random.Random(seed)
    return [" ".join(chance.choices(words, k=60)) + "." for _ in range(20)]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("I don&#39;t <i>like</i> it<br /><br />at all", ["i don't like it", "at all"]),
        ("salt &amp; pepper &gt; sugar", ["salt pepper sugar"]),
        ("<p>one part</p><p>and another</p>", ["one part", "and another"]),
        ("if x <y then use the <b> tag", ["if x y then use the b tag"]),
        ("when x<y and z>1<br>it holds", ["when x y and z 1 it holds"]),
        (r"good food\n\nnice staff", ["good food", "nice staff"]),
        (r"saved in C:\notes today", ["saved in c notes today"]),
    ],
)
def test_a_cell_gives_the_text_that_its_writer_saw(read, passages, cell, expected):
    corpus = read(table([["id", "review"], [1, cell], *enumerate(SENTENCES, 2)]), "reviews.csv")
    assert passages(corpus) == [*expected, *SENTENCES]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("table.txt", table([["id", "text"], *enumerate(SENTENCES)])),
        ("table.txt", table([["id", "text"], *enumerate(SENTENCES)], delimiter=";")),
        ("split.json", json.dumps({"columns": ["id", "text"], "data": [*enumerate(SENTENCES)]})),
        ("part.txt", "".join(f'<p class="x">{line}</p>\n' for line in SENTENCES)),
        ("wiki_00", "".join(f'<doc id="1" url="u" title="T">\n{line}\n</doc>\n' for line in SENTENCES)),
        (
            "film.srt",
            "".join(
                f"1\n00:00:01,000 --> 00:00:02,000\n<i>{line[:3]}</i>\n\n"
                f"2\n00:00:02,000 --> 00:00:03,000\n{line[4:]}.\n\n"
                for line in SENTENCES
            ),
        ),
        (
            "talk.vtt",
            "WEBVTT\n\nNOTE not spoken\n\n"
            + "".join(f"00:01.000 --> 00:02.000 align:start\n<v Ann>{line}.\n\n" for line in SENTENCES),
        ),
    ],
)
def test_only_the_text_is_read(read, passages, name, content):
    assert passages(read(content, name)) == SENTENCES


def test_prose_with_even_commas_is_no_table(read):
    lines = ["red,green,blue", *["We went home, and slept well all night, as ever."] * 4]
    assert len(read("\n".join(lines)).tokens) == 3 + 4 * 10


def test_an_opendocument_spreadsheet_is_a_table(read, passages):
    rows = "".join(
        "<table:table-row>"
        + "".join(
            f'<table:table-cell office:value-type="string"><text:p>{cell}</text:p></table:table-cell>'
            for cell in row
        )
        + "</table:table-row>"
        for row in [["id", "text"], *enumerate(SENTENCES)]
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="A">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    assert passages(read(data.getvalue(), "survey.ods")) == SENTENCES


def test_indented_paragraphs_need_no_blank_lines(read, passages):
    paragraphs = [f"{text[:99]}. {text[99:160]}. {text[160:]}" for text in book(1)]
    wrapped = "\n".join(textwrap.fill(text, 60, initial_indent="    ") for text in paragraphs)
    assert passages(read(wrapped, "a.txt")) == passages(read("\n".join(paragraphs), "b.txt"))


def test_running_heads_go_and_the_text_stays():
    bodies = ["\n".join(textwrap.wrap(text, 50)) for text in book(1)[:8]]
    pages = [
        f"{f'{n} A LONG TALE' if n % 2 else f'Its author {n}'}\n{body}\nPage {n} of 8"
        for n, body in enumerate(bodies, 1)
    ]
    kept, heads = without_running_heads(pages)
    assert (kept, len(heads)) == (bodies, 16)
    assert without_running_heads(bodies) == (bodies, [])


def test_a_book_in_two_formats_is_noticed_and_can_be_dropped(tmp_path):
    (tmp_path / "a.htm").write_text("<html><h1>With a preface</h1><p>" + "<p>".join(book(1)))
    (tmp_path / "a.txt").write_text("\n".join(book(1)))
    (tmp_path / "b.txt").write_text("\n".join(book(1)[:10] + book(2)[:10]))
    corpus = w2vgui.read_corpus(tmp_path)
    assert corpus.document_count == 3
    assert corpus.notes[0].startswith(f"{tmp_path.name}/a.txt repeats {tmp_path.name}/a.htm, so")
    assert w2vgui.read_corpus(tmp_path, drop_duplicates=True).column("file") == ["a.htm", "b.txt"]


def test_results_saved_in_the_corpus_folder_leave_the_corpus_as_it_was(tmp_path):
    (tmp_path / "a.txt").write_text("\n".join(book(1)))
    model = w2vgui.train(w2vgui.read_corpus(tmp_path), epochs=1)
    for number, format in enumerate(("word2vec-text", "glove", "word2vec-binary")):
        model.export(tmp_path / f"vectors{number}.{'bin' if 'binary' in format else 'txt'}", format)
    for name in ("v.csv", "v.tsv", "v.npz", "v.txt.gz"):
        model.export(tmp_path / name)
    for name in ("map.svg", "map.csv"):
        w2vgui.save_map(model, tmp_path / name, method="pca")
    w2vgui.save_report(model, tmp_path / "report.html", runs=0)
    assert set(w2vgui.read_corpus(tmp_path).column("file")) == {"a.txt"}


def test_a_list_of_the_folders_books_is_no_text(tmp_path, passages):
    (tmp_path / "a.txt").write_text("\n".join(SENTENCES))
    (tmp_path / "metadata.csv").write_text("title,author,year\nEmma,Jane Austen,1815\nKim,R. Kipling,1901\n")
    corpus = w2vgui.read_corpus(tmp_path)
    assert passages(corpus) == SENTENCES
    assert "no running text" in corpus.skipped[0][1]


def test_a_guessed_encoding_is_shown_with_a_word(read):
    corpus = read("Le café est très chaud, et ce café là est à côté.".encode("cp1252"), "a.txt")
    assert "which gives “café” in a.txt" in corpus.notes[0]
