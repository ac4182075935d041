import io
import zipfile

import docx
import pytest
from matplotlib.figure import Figure

from w2vgui.core.errors import W2VError


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return file.getvalue()


def pdf_of(lines, trailer=""):
    shown = " ".join(f"({line}) Tj T*" for line in lines)
    stream = f"BT /F 10 Tf 12 TL 40 700 Td {shown} ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>>>",
        f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
    ]
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def test_html_gives_its_visible_text(read, passages):
    page = """<!DOCTYPE html><html><head><title>Tab</title><style>p {color: red}</style></head><body>
        <script>var secret = "<p>no</p>";</script><!-- remark --><h1>Caf&eacute; &amp; bar</h1>
        <p>Un<b>believ</b>able<br>food,
        really<p hidden>unseen</p><ul><li>one<li>two</ul><table><tr><td>left<td>right</table>a<br><br>b"""
    expected = ["café bar", "unbelievable food really", "one", "two", "left", "right", "a", "b"]
    assert passages(read(page, "page.HTM")) == passages(read(page, "saved.txt")) == expected


def test_tags_that_are_never_closed_lose_nothing(read):
    assert read("<font>word " * 3000, "page.html").vocabulary.count("word") == 3000


def test_markdown(read, passages):
    text = (
        "---\ntitle: Hidden\n---\n# A *title*\n\nSee [the site](https://example.org)\nfor __more__.\n\n- item"
    )
    assert passages(read(text, "notes.md")) == ["a title", "see the site for more", "item"]


def test_tei(read, passages):
    text = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><title>Catalogue</title></teiHeader><text>
        <p>An <hi>old</hi> let<lb break="no"/>ter<lb/>home</p><s><w>Two</w><w>words</w></s></text></TEI>"""
    assert passages(read(text, "letter.xml")) == ["an old letter home", "two words"]


def test_xml_never_reads_another_file(read, tmp_path):
    (tmp_path / "secret").write_text("hunter")
    text = f'<!DOCTYPE a [<!ENTITY x SYSTEM "{(tmp_path / "secret").as_uri()}">]><a>word &x;</a>'
    with pytest.raises(W2VError, match="not valid XML"):
        read(text, "t.xml")


def test_word(read, passages):
    document, file = docx.Document(), io.BytesIO()
    paragraph = document.add_paragraph("One wo")
    paragraph.add_run("rd\tin two runs").bold = True
    document.add_table(1, 1).cell(0, 0).text = "A cell"
    document.save(file)
    assert passages(read(file.getvalue(), "essay.docx")) == ["one word in two runs", "a cell"]


def test_opendocument_text(read, passages):
    content = '<d xmlns:t="t"><t:h>Title</t:h><t:p>Two<t:s/>wo<t:span>rds</t:span></t:p></d>'
    file = zipped({"META-INF/manifest.xml": "<m/>", "content.xml": content})
    assert passages(read(file, "essay.odt")) == ["title", "two words"]


def test_epub_is_read_in_the_order_of_its_spine(read, passages):
    book = {
        "META-INF/container.xml": '<c><rootfile full-path="book/all.opf"/></c>',
        "book/all.opf": '<package><item id="a" href="a.xhtml"/><item id="z" href="z%20z.xhtml"/>'
        '<itemref idref="z"/><itemref idref="a"/></package>',
        "book/a.xhtml": "<html><head><title/></head><body><p>The end</p></body></html>",
        "book/z z.xhtml": '<?xml version="1.0" encoding="utf-8"?><html><body><p>The début</p></body></html>',
    }
    assert passages(read(zipped(book), "book.epub")) == ["the début", "the end"]
    book["META-INF/encryption.xml"] = '<e><CipherReference URI="book/a.xhtml"/></e>'
    with pytest.raises(W2VError, match="copy-protected"):
        read(zipped(book), "book.epub")


def test_pdf_lines_become_paragraphs(read, passages):
    lines = [
        "The ferry left the harbour with an inter-",
        "national crew and a goat that nobody had",
        "asked for.",
    ]
    assert passages(read(pdf_of([*lines, "It came back."]), "paper.pdf")) == [
        "the ferry left the harbour with an international crew and a goat that nobody had asked for",
        "it came back",
    ]


def picture(form):
    figure, file = Figure((1, 1)), io.BytesIO()
    figure.figimage([[0, 1], [1, 0]])
    figure.savefig(file, format=form)
    return file.getvalue()


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>/ID[<00><00>]"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("scan.pdf", picture("pdf"), "probably a scan"),
        ("locked.pdf", pdf_of(["secret"], LOCK), "password"),
        ("locked.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "password"),
        ("old.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "Save it as docx"),
        ("photo.txt", picture("png"), "an image"),
        ("program.txt", bytes(range(256)) * 20, "binary"),
        ("cut.pdf", pdf_of(["words"])[:60], "damaged or cut off"),
        ("cut.docx", zipped({"word/document.xml": "<a/>"})[:-30], "damaged or cut off"),
        ("fake.xlsx", b"not a workbook", "not really a .xlsx"),
    ],
    ids=range(9),
)
def test_the_message_names_the_file_and_the_cause(read, name, content, cause):
    with pytest.raises(W2VError, match=f"{name}: .*{cause}"):
        read(content, name)
