"""Marker sentences are planted in every format. Prose must be read once, and the rest must be counted."""

import csv
import io
import json
import random
import re
import zipfile

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest

from tests.corpus.test_document_formats import pdf_of, zipped
from w2vgui.corpus.gutenberg import without_boilerplate
from w2vgui.corpus.prose import LeftOut
from w2vgui.corpus.reading import read_corpus

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"
START, END = (f"*** {edge} OF THE PROJECT GUTENBERG EBOOK GOATS ***" for edge in ("START", "END"))
FILLERS = ["we", "walked", "home", "by", "the", "old", "river", "and", "slept", "well"]


class Planter:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.kept, self.dropped, self.dropped_words = [], [], 0

    def _sentence(self, markers):
        markers.append("zq" + "".join(self.chance.choices("abcdefghijklm", k=9)))
        return " ".join([*self.chance.choices(FILLERS, k=self.chance.randint(4, 9)), markers[-1]]) + "."

    def prose(self):
        return self._sentence(self.kept)

    def other(self):
        sentence = self._sentence(self.dropped)
        self.dropped_words += len(sentence.split())
        return sentence

    def several(self, make):
        return [make() for _ in range(self.chance.randint(2, 6))]

    def mixed(self, *parts, gap="\n\n"):
        """In any order. P stands for prose, and X for what is not."""
        text = gap.join(self.chance.sample(parts * 2, 2 * len(parts)))
        return self.fill(text)

    def fill(self, text):
        return re.sub(r"\b[PX]\b", lambda mark: self.prose() if mark[0] == "P" else self.other(), text)

    def records(self):
        return self.several(lambda: {"id": self.chance.randrange(999), "text": self.prose()})


def gutenberg(p):
    book = f"The Project Gutenberg eBook of X\n\n{START}\n\nP\n\n{END}"
    licence = "\n\nUpdated editions will replace X\n\nProject Gutenberg-tm"
    return p.mixed(
        "P We thank Project Gutenberg. P",
        f"{book}\n\nP",
        f"{book}{licence}\n\nP",
        f"{book}\n\nP{licence} X Hear about new eBooks.\n\nP",
    ).replace("We thank Project Gutenberg.", p.chance.choice(["", "End of Project Gutenberg talk."]))


def markdown(p):
    tag = p.chance.choice(["script", "style", "title", "textarea", "iframe", "svg", "template", "plaintext"])
    return p.fill("---\ntitle: X\n---\n") + p.mixed(
        f"P Use the <{tag}> tag. P",
        f"<{tag}> is a tag. P",
        "<script> opens it. P\n\nP Close it with `</script>`.",
        f"<div>\nP <{tag}> P\n</div>",
        "<noscript>\nX\n</noscript>",
        "| a | b |\n|---|---|\n| P | P | P |",
        "![X](goat.png) P",
        "```\nP\n```",
        "> - P",
    )


def web_page(p):
    parts = ["<p>P", "<script>X</script>", "<script src='a'/>P", "<div hidden>X</div>", "<!-- X -->"]
    return p.fill("<html><title>X</title><body>") + p.mixed(*parts) + p.fill("</body></html> P")


def captions(p):
    def timing():
        gap, fraction = p.chance.choice([" ", "\t", "", "  "]), p.chance.choice([",000", ".50", ",5", ""])
        return f"00:00:01{fraction}{gap}-->{gap}00:00:02{fraction}"

    cues = [f"{timing()}\nP", f"7\n{timing()}\n<i>P</i>\n\nP", f"{timing()}\n1 < 2 P 3 > 2"]
    return p.mixed(*cues, gap=p.chance.choice(["\n", "\n\n"]))


def word(p, space):
    def part(text):
        return f'<w:document xmlns:w="{space}">{text}</w:document>'

    line = "<w:p><w:r><w:t>{}</w:t></w:r></w:p>".format
    deleted = "<w:p><w:del><w:r><w:delText>X</w:delText></w:r></w:del></w:p>"
    members = {"document": p.mixed(line("P"), f"<w:tbl><w:tc>{line('P')}</w:tc></w:tbl>", deleted)}
    members |= {name: p.fill(line("P")) for name in ("footnotes", "endnotes", "diagrams/data1")}
    members |= {name: p.fill(line("X")) for name in ("header1", "footer2", "comments")}
    files = {f"word/{name}.xml": part(text) for name, text in members.items()}
    links = '<r><link Type="office/aFChunk" Target="/word/more.html"/></r>'
    return zipped(files | {"word/_rels/document.xml.rels": links, "word/more.html": p.fill("<p>P")})


def opendocument(p):
    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "text")
    )
    body = p.mixed("<text:h>P</text:h>", "<text:p>P<office:annotation>X</office:annotation> P</text:p>")
    styles = p.fill("<d><master-page><p>X</p></master-page></d>")
    return zipped(
        {"META-INF/manifest.xml": "<m/>", "content.xml": f"<d {spaces}>{body}</d>", "styles.xml": styles}
    )


def epub(p):
    page = 'media-type="application/xhtml+xml"'
    package = (
        f'<package><item id="a" href="a" {page}/><item id="notes" href="notes" {page}/>'
        f'<item id="nav" href="nav" properties="nav" {page}/><itemref idref="a"/></package>'
    )
    pages = {"a": web_page(p), "notes": p.fill("<p>P"), "nav": p.fill("<p>X")}
    return zipped({"META-INF/container.xml": '<c><rootfile full-path="opf"/></c>', "opf": package, **pages})


def reviews(p):
    """The second column has too little text to rival the first."""
    return [
        {
            "id": n,
            "review": p.fill("P P P <br>the <script> tag P"),
            "afterthought": "" if n % 4 else p.prose(),
        }
        for n in range(p.chance.randint(6, 12))
    ]


def delimited(p):
    text = io.StringIO()
    writer = csv.DictWriter(text, ["id", "review", "afterthought"], delimiter=p.chance.choice(",;\t"))
    writer.writeheader()
    writer.writerows(reviews(p))
    return text.getvalue()


def workbook(p):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [[p.other()], [], ["id", "review", "afterthought"], *([*row.values()] for row in reviews(p))]:
        book.active.append(row)
    hidden = book.create_sheet()
    hidden.append([p.other()])
    hidden.sheet_state = "hidden"
    book.save(file)
    return file.getvalue()


def parquet(p):
    file = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(reviews(p)), file)
    return file.getvalue()


def any_json(p, depth=0):
    shapes = [
        p.records,
        lambda: p.several(p.prose),
        lambda: {"title": p.prose(), "authors": [{"name": "Ann Lee"}, {"name": "Bo Wu"}], "body": p.prose()},
        lambda: {f"id{n}": record for n, record in enumerate(p.records())},
        lambda: {"columns": ["a", "b"], "data": p.several(lambda: [p.prose(), p.prose()])},
        lambda: {"train": any_json(p, depth + 1), "test": any_json(p, depth + 1)},
        lambda: {"about": p.prose(), "count": 3, "data": any_json(p, depth + 1)},
        lambda: p.several(lambda: any_json(p, depth + 1)),
    ]
    return p.chance.choice(shapes[:5] if depth > 2 else shapes[5 * (depth == 0) :])()


def xml_records(p):
    late = "<row id='2'><a>P</a><a>P <b>P</b></a></row><row id='3'>P <a note='P'>P</a></row>"
    return p.fill("<rows>" + "<row id='1'><a>P</a><b>P</b></row>" * 101 + late + "</rows>")


FORMATS = {
    "plain.txt": lambda p: p.mixed("P", "P\nP", "  P P"),
    "books.txt": gutenberg,
    "notes.md": markdown,
    "page.html": web_page,
    "film.srt": captions,
    "talk.vtt": lambda p: p.fill("WEBVTT\n\nNOTE X\n\n") + captions(p),
    "essay.docx": lambda p: word(p, WORD),
    "macros.docm": lambda p: word(p, WORD),
    "strict.docx": lambda p: word(p, STRICT),
    "essay.odt": opendocument,
    "book.epub": epub,
    "paper.pdf": lambda p: pdf_of(p.several(p.prose)),
    "play.xml": lambda p: "<TEI>{}</TEI>".format(
        p.mixed("<teiHeader>X</teiHeader>", "<script>P</script>", "<p>&eacute; P</p>", "<turn said='P'/>")
    ),
    "rows.xml": xml_records,
    "wiki_00": lambda p: p.mixed('<doc id="1" title="T">\nP\nP\n</doc>'),
    "reviews.csv": delimited,
    "reviews.xlsx": workbook,
    "reviews.parquet": parquet,
    "any.json": lambda p: json.dumps(any_json(p), indent=p.chance.choice([None, 1])),
    "any.jsonl": lambda p: "\n".join(map(json.dumps, p.several(lambda: any_json(p, 2)))),
}


def annotated(p, row, end):
    sentences = (enumerate(sentence.split(), 1) for sentence in p.several(p.prose))
    return "".join("".join(row.format(*word) for word in words) + end for words in sentences)


def tweets(p):
    return p.mixed('{"id_str": "1", "text": "P", "user": {"description": "X"}}', gap="\n")


def alto(p):
    block = '<TextBlock><TextLine><String CONTENT="{}"/></TextLine></TextBlock>'.format
    return "<alto>{}</alto>".format(p.mixed(block("P"), f"<TopMargin>{block('X')}</TopMargin>"))


MAIL = "From a@example.org Mon May  3 10:00:00 2021\nFrom: a@example.org\nSubject: X\n"
ARTICLE = "P\nDaily\nMay 1, 2020\nCopyright X\nLength: 9 words\nBody\nP\nP\nLoad-Date: X\nEnd of Document"
FORMATS |= {
    "edition.xml": lambda p: "<TEI>{}</TEI>".format(
        p.mixed(
            "<p>P<note>X</note> <choice><sic>X</sic><corr>P</corr></choice> <del>X</del><fw>X</fw></p>",
            "<sp><speaker>X</speaker><l>P</l><stage>X</stage></sp>",
        )
    ),
    "scan.xml": alto,
    "essay.rtf": lambda p: r"{\rtf1 " + p.mixed(r"P\par ", r"{\header X}", r"P{\footnote P}\par ") + "}",
    "treebank.conllu": lambda p: annotated(p, "{0}\t{1}\t{1}\tNOUN\t_\t_\t0\troot\t_\t_\n", "\n"),
    "corpus.vrt": lambda p: annotated(p, "{1}\tNN\t{1}\n", "\n"),
    "brown.txt": lambda p: annotated(p, "{1}/nn ", "\n"),
    "tweets.jsonl": tweets,
}
# These also leave out fixed words that were not planted: marks, keys, times and names.
WITH_LABELS = {
    "zoom.vtt": lambda p: p.mixed(*(f"00:01.000 --> 00:02.000\n{cue}" for cue in ("Ada: P", "Bo: P\nP"))),
    "teams.txt": lambda p: p.mixed("Ada   0:03\nP", "Bo   0:03\nP\nP"),
    "chat.txt": lambda p: p.mixed(*(f"3/5/21, 18:00 - {m}" for m in ("Ada: P\nP", "Bo: <X>", "X")), gap="\n"),
    "nexis.txt": lambda p: p.mixed(ARTICLE),
    "inbox.mbox": lambda p: p.mixed(f"{MAIL}\nP\n> X\nP\n-- \nX", f"{MAIL}Content-Type: text/html\n\n<p>P"),
    "labels.txt": lambda p: p.mixed("__label__a P", "P __label__b", gap="\n"),
    "aozora.txt": lambda p: p.mixed("P［＃ X ］", "P《 X 》"),
}
FORMATS |= WITH_LABELS


@pytest.mark.parametrize("name", FORMATS)
def test_prose_is_read_and_the_rest_is_counted(read, name):
    for seed in range(40 if ".json" in name else 8):
        planter = Planter(seed)
        corpus = read(FORMATS[name](planter), name)
        counts = dict(zip(corpus.vocabulary.words, corpus.vocabulary.counts.tolist(), strict=True))
        assert {w: n for w, n in counts.items() if w.startswith("zq")} == dict.fromkeys(planter.kept, 1), seed
        counted = sum(map(int, re.findall(r"Left out (\d+) words? of", " ".join(corpus.notes))))
        if name in ("books.txt", "notes.md", "talk.vtt", "any.json", "any.jsonl", *WITH_LABELS):
            assert counted >= planter.dropped_words, seed
        else:
            assert counted == planter.dropped_words, seed


def test_a_licence_is_found_wherever_the_blocks_are_cut():
    licence = "Updated editions will replace it.\n\nProject Gutenberg terms.\n\nHear about new eBooks."
    text = f"Before\n\nThe Project Gutenberg eBook\n\n{START}\n\nGoats\n\n{END}\n\n{licence}\n\nAfter"
    lines = text.encode().splitlines(keepends=True)
    for cut in range(len(lines)):
        blocks = [b"".join(lines[:cut]), b"".join(lines[cut:])]
        assert b"".join(without_boilerplate(blocks, LeftOut())).split() == [b"Before", b"Goats", b"After"]


def test_each_list_of_a_json_file_can_be_chosen(read, passages):
    lists = {"train": [{"text": "one goat ran up a hill"}], "test": [{"text": "two goats ran down it"}]}
    corpus = read(json.dumps(lists), "t.json", where="list=test")
    assert (passages(corpus), corpus.document_name(0)) == (
        ["two goats ran down it"],
        "t.json, test, record 1",
    )


def test_an_article_is_one_document_that_keeps_its_authors(read, passages):
    authors = [{"name": "Ann Marie Lee"}, {"name": "Bo Wu"}]
    corpus = read(
        json.dumps({"title": "On Goats", "authors": authors, "body": "They climb all day."}), "t.json"
    )
    assert passages(corpus) == ["on goats", "they climb all day"]
    assert corpus.column("authors.name") == ["Ann Marie Lee\n\nBo Wu"]
    assert "Left out 5 words of the other columns." in corpus.notes


@pytest.mark.parametrize("early", [{"text": "we walked home by the river"}, {"id": 1}, {"city": "Oslo"}])
def test_a_key_may_first_appear_late(read, passages, early):
    text = "\n".join(map(json.dumps, [early] * 5001 + [{"reply": "a goat came in at last"}]))
    assert passages(read(text, "t.jsonl", column="reply")) == ["a goat came in at last"]
    assert passages(read(text, "t.jsonl")) == [early.get("text")] * 5001 * ("text" in early) + [
        "a goat came in at last"
    ]


def test_keys_of_their_own_share_a_column(read):
    records = ({"text": f"we walked home on day {n}", "likes": {f"user{n}": 1}} for n in range(2000))
    corpus = read("\n".join(map(json.dumps, records)), "t.jsonl")
    assert corpus.columns == ["likes.*", "file", "folder"]
    assert corpus.document_row(17)["likes.*"] == "likes.user17: 1"


def test_xml_entities(read, passages):
    text = '<!DOCTYPE a SYSTEM "a.dtd" [<!ENTITY pi "pie">]><a>caf&eacute; &pi; <![CDATA[&eacute;]]></a>'
    assert passages(read(text, "t.xml")) == ["café pie eacute"]


def test_only_rolling_captions_lose_their_repeats(read, passages):
    def film(*cues):
        return read("".join(f"00:00:01,000 --> 00:00:02,000\n{cue}\n\n" for cue in cues), "t.srt")

    assert passages(film("No.", "No.")) == ["no", "no"]
    assert passages(film("we came", "we came\nand saw", "and saw")) == ["we came and saw"]


def test_a_damaged_file_adds_nothing_to_the_count(read):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("a.txt", "goats climb")
        archive.writestr(
            "b.docx", zipped({"word/document.xml": "<a><del>gone</del></a>", "word/header1.xml": "<"})
        )
    assert read(file.getvalue(), "t.zip").notes == []


def test_the_title_of_a_link_or_picture_is_counted_as_left_out(tmp_path):
    text = 'See [the mill](a "an old mill") and ![](b "a wheel").\n\n[Then][c].\n\n[c]: c "later on"\n'
    (tmp_path / "a.md").write_text(text)
    corpus = read_corpus(tmp_path / "a.md")
    assert len(corpus.tokens) == 5
    assert "Left out 7 words of links' titles and other tooltips." in corpus.notes
