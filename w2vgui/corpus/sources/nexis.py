"""News exports from Nexis Uni and classic LexisNexis. An article is a document of headline and body."""

import re
from collections.abc import Iterator

from w2vgui.corpus.documents import Document
from w2vgui.corpus.sources.source import Source
from w2vgui.corpus.sources.written_dates import date_in

_COUNTER = re.compile(
    r"(?m)^[ \t]*(?:(?:FOCUS - )?\d+ of \d+ DOCUMENTS?|Do[ck]ument[oe]? \d+ (?:von|de|van|di|of) \d+) *$"
)
_END = re.compile(r"(?mi)^[ \t]*(?:End of Document|Ende des Dokuments|Fin du document|Einde van document) *$")
_BODY = re.compile(r"(?m)^(?:Body|Textkörper|Corps) *$")
_COVER = re.compile(r"(?m)^Client/Matter:.*\s+Search Terms:")
_LENGTH = re.compile(r"(?mi)^(?:Length|Länge|Longueur|Lengte):\s+\d+ \w+")
_COPYRIGHT = re.compile(r"(?i)Copyright\b|©|All Rights Reserved")
_HEAD_FIELDS = "BYLINE|SECTION|LENGTH|DATELINE|HIGHLIGHT|AUTOR|RUBRIK|LÄNGE|AUTEUR|RUBRIQUE|LONGUEUR|LENGTE"
_TAIL_FIELDS = (
    r"LOAD-DATE|LANGUAGE|PUBLICATION-TYPE|GRAPHIC|SPRACHE|LANGUE|DATE-CHARGEMENT|UPDATE(?=: \d+\. )"
)
_HEAD_FIELD, _TAIL_FIELD = re.compile(f"(?:{_HEAD_FIELDS}): "), re.compile(f"(?:{_TAIL_FIELDS}): ")
_FIELD = re.compile(f"(?i)({_HEAD_FIELDS}|LANGUAGE|PUBLICATION-TYPE): (.*)")
_AFTER_BODY = re.compile(r"(?:Classification|Graphic|Klassifizierung|Grafik)$|Load-Date:\s")
_COLUMNS = {"byline": "author", "autor": "author", "auteur": "author", "rubrik": "section"}
_LABELS = "articles' labels, captions and copyright"
_TOP = 6000  # characters, within which the first article starts
_DATE_WORDS = 12


def is_export(source: Source) -> bool:
    top = source.opening[:_TOP]
    if "Client/Matter:" in top and _COVER.search(top):
        return True
    has_length = any(word in top for word in ("words", "Wörter", "mots", "woorden")) and _LENGTH.search(top)
    if not has_length and "Copyright" not in top:
        return False
    if _BODY.search(top):
        return bool(has_length or _END.search(source.opening))
    return bool(has_length and _COUNTER.search(top))


def read_export(source: Source) -> Iterator[Document]:
    text = source.text()
    if is_classic := bool(_COUNTER.search(text, 0, _TOP)):
        cover, *articles = _COUNTER.split(text)
        source.leave_out(_LABELS, cover)
    else:
        articles = _END.split(text)
    source.leave_out(_LABELS, " ".join((_COUNTER if is_classic else _END).findall(text)))
    for number, article in enumerate(filter(str.strip, articles), 1):
        source.report(number / len(articles))
        labels, headline, body = (_classic_parts if is_classic else _uni_parts)(article)
        source.leave_out(_LABELS, "\n".join(labels))
        headline = [line for line in headline if line != "No Headline In Original"]
        fields = _columns(labels) | {"title": " ".join(headline)}
        lines = "\n".join([*headline, *body])
        yield Document(f"{source.name}, article {number}", lines, fields, has_paragraphs=True)


def _pieces(text: str, gap: str) -> list[str]:
    return [" ".join(piece.split()) for piece in re.split(gap, text) if piece.strip()]


def _is_date(line: str) -> bool:
    return len(line.split()) <= _DATE_WORDS and ": " not in line and bool(date_in(line))


def _uni_parts(article: str) -> tuple[list[str], list[str], list[str]]:
    """Labels, headline and body. It runs: headline, paper, date, copyright, fields, Body, text, fields."""
    if not (mark := _BODY.search(article)):
        lines = _pieces(article, "\n")
        return (
            (lines, [], []) if _COVER.search(article) else ([], [], lines)
        )  # the list of hits may come alone
    head, body = _pieces(article[: mark.start()], "\n"), _pieces(article[mark.end() :], "\n")
    end = next((at for at, line in enumerate(body) if _AFTER_BODY.match(line)), len(body))
    dated = [at for at, line in enumerate(head) if at and _is_date(line)]
    paper = dated[-1] - 1 if dated else 1
    start = max(paper - 1, 0) if _COVER.search(article) else 0  # the cover page lists the search's hits
    return [*head[paper:], mark[0], *body[end:], *head[:start]], head[start:paper], body[:end]


def _classic_parts(article: str) -> tuple[list[str], list[str], list[str]]:
    """It runs: paper, date, headline, FIELDS, text, FIELDS, copyright. Its lines are wrapped."""
    blocks = _pieces(article, r"\n\s*\n")
    end = next((at for at, block in enumerate(blocks) if _TAIL_FIELD.match(block)), len(blocks))
    first = start = next((at for at in range(end) if _HEAD_FIELD.match(blocks[at])), min(3, end))
    while start < end and _HEAD_FIELD.match(blocks[start]):
        start += 1
    if end == len(blocks) > start and _COPYRIGHT.match(blocks[-1]):
        end -= 1
    title = next((at + 1 for at in range(first) if _is_date(blocks[at])), min(2, first))
    return [*blocks[:title], *blocks[first:start], *blocks[end:]], blocks[title:first], blocks[start:end]


def _columns(labels: list[str]) -> dict[str, str]:
    """The labels start with the paper and the date."""
    columns = {"paper": "".join(labels[:1]), "date": next(filter(None, map(date_in, labels[1:])), "")}
    for label in labels:
        if field := _FIELD.match(label):
            name = field[1].lower()
            columns.setdefault(_COLUMNS.get(name, name), field[2])
    return columns
