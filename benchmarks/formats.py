"""Reading each labelled format at its usual size and ten times that, beside the same words as plain text."""

import io
import json
import sys
import tempfile
import textwrap
import zipfile
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from common import Row, figure, main, timed

from w2vgui.corpus.reading import read_corpus

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

SENTENCE_WORDS = 16
Writer = Callable[[list[str]], str | bytes]


def each(template: str, sentences: int = 1, start: str = "", end: str = "", spelt: Callable = str) -> Writer:
    """Fills the template with a few sentences at a time."""

    def write(lines: list[str]) -> str:
        texts = (spelt(" ".join(lines[at : at + sentences])) for at in range(0, len(lines), sentences))
        parts = (
            template.format(
                text=text, who=f"Speaker {'ABC'[n % 3]}", time=f"{n // 3600}:{n // 60 % 60:02}:{n % 60:02}"
            )
            for n, text in enumerate(texts)
        )
        return start + "".join(parts) + end

    return write


def by_word(template: str, spelt: Callable = str) -> Callable[[str], str]:
    return lambda text: "".join(template.format(n, spelt(word)) for n, word in enumerate(text.split(), 1))


def docx(write: Writer) -> Writer:
    def zipped(lines: list[str]) -> bytes:
        body = "".join(f"<p><t>{escape(line)}</t></p>" for line in write(lines).split("\n"))
        with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("word/document.xml", f"<document>{body}</document>")
        return file.getvalue()

    return zipped


NEXIS = each(
    "Flood\nDaily\nMay 1, 2020\nCopyright 2020\nLength: 640 words\nBody\n{text}\nEnd of Document\n", 40
)
MAIL = (
    "From a@example.org Mon May  3 10:00:00 2021\nFrom: {who} <a@example.org>\nSubject: Flood\n\n{text}\n\n"
)
TWEET = '{{"id_str": "1", "created_at": "Mon May 03 10:00:00 +0000 2021", "text": {text}}}\n'
POSTS = each('{{"author": "{who}", "body": {text}}}\n', 3, spelt=json.dumps)
SPEECH = "<sp><speaker>{who}</speaker><l>{text}</l></sp>"
ALTO_WORDS = by_word("<String CONTENT={1}/>", quoteattr)
CONLLU_ROW = "{0}\t{1}\t{1}\tNOUN" + "\t_" * 6 + "\n"
ALTO_LINE = "<TextBlock><TextLine>{text}</TextLine></TextBlock>"
# A file's name, the words in a usual one, and what writes it.
FORMATS: dict[str, tuple[str, int, Writer]] = {
    "Plain text": ("a.txt", 100_000, each("{text}\n")),
    "Zoom VTT": ("a.vtt", 10_000, each("{time}.000 --> {time}.900\n{who}: {text}\n\n", start="WEBVTT\n\n")),
    "Teams docx": ("a.docx", 10_000, docx(each("{who}   {time}\n{text}\n", 2))),
    "WhatsApp": ("a.txt", 100_000, each("23/05/2021, 18:00 - {who}: {text}\n")),
    "Nexis docx": ("a.docx", 100_000, docx(NEXIS)),
    "Nexis RTF": ("a.rtf", 100_000, lambda lines: "{\\rtf1 " + NEXIS(lines).replace("\n", "\\par\n") + "}"),
    "mbox": ("a.mbox", 100_000, each(MAIL, 10, spelt=textwrap.fill)),
    "TEI play": ("a.xml", 25_000, each(SPEECH, 1, "<TEI>", "</TEI>")),
    "ALTO": ("a.xml", 10_000, each(ALTO_LINE, 1, "<alto>", "</alto>", ALTO_WORDS)),
    "CoNLL-U": ("a.conllu", 100_000, each("{text}\n", spelt=by_word(CONLLU_ROW))),
    "Vertical": ("a.vrt", 100_000, each("<s>\n{text}</s>\n", spelt=by_word("{1}\tNN\t{1}\n"))),
    "word/TAG": ("a.txt", 100_000, each("{text}\n", spelt=by_word("{1}/NN "))),
    "fastText": ("a.txt", 100_000, each("__label__a {text}\n", 3)),
    "Aozora's marks": ("a.txt", 100_000, each("{text}《かな》［＃注］\n")),
    "Tweets": ("a.jsonl", 100_000, each(TWEET, spelt=json.dumps)),
    "Zstandard": ("a.zst", 100_000, lambda lines: zstd.compress(POSTS(lines).encode())),
}  # fmt: skip


def rows(args) -> Iterator[Row]:
    with args.corpus.open(encoding="utf-8") as file:
        words = list(filter(str.isalpha, file.read(10_000_000).split()))
    endless = cycle(words)
    lines = [" ".join(islice(endless, SENTENCE_WORDS)) + "." for _ in range(1_000_000 // SENTENCE_WORDS)]
    with tempfile.TemporaryDirectory() as folder:

        def seconds(name: str, count: int, write: Writer) -> float:
            content = write(lines[: count // SENTENCE_WORDS])
            (path := Path(folder, name)).write_bytes(
                content.encode() if isinstance(content, str) else content
            )
            taken, corpus = timed(read_corpus, path)
            assert 0.99 * count < len(corpus.tokens) < 1.01 * count, f"{name}: {len(corpus.tokens):,} words"
            return taken

        seconds("a.txt", 1_000_000, each("{text}\n"))  # loads the compiled scanner
        for title in args.formats:
            name, count, write = FORMATS[title]
            seconds(name, 1600, write)  # loads its libraries
            usual, tenfold = seconds(name, count, write), seconds(name, 10 * count, write)
            yield Row(
                f"Read {count:,} words of {title}", usual, note=f"{figure(tenfold)} s at ten times that"
            )


def configure(parser) -> None:
    parser.add_argument("--formats", nargs="*", choices=FORMATS, default=list(FORMATS))


if __name__ == "__main__":
    main(rows, configure)
