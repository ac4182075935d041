"""Corpora with tags on each word: CoNLL-U, vertical files and word/TAG. A sentence is a passage."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from w2vgui.corpus.documents import Document
from w2vgui.corpus.sources.source import Source, Unreadable

_Token = tuple[str, str, bool]  # as written, its lemma if known, and whether a space follows
_Sentence = tuple[dict[str, str], list[_Token]]  # with the columns of its document

# The commonest tags of the Penn, Brown, CLAWS, STTS, TreeTagger and Universal sets, and of named entities.
_TAG = re.compile(
    r"(?i)(?:N[NPE]|V[BVHDAM]|JJ|RB|PRP|PP|AT|DT|II|AJ|ADJ|ADV|PUN)[A-Z\d$]{0,3}|IN|CC|SENT|ART|APPR|[NVO]"
    r"|NOUN|VERB|PROPN|PRON|ADP|AUX|NOM|NAM|(?:DET|VER|PRO)(?::\w+)?|[BI]-[A-Z]+"
)
_STRUCTURE = re.compile(r"<(/?)([A-Za-z][\w.:-]*)((?:\s[^<>]*?)?)(/?)>|<[?!].*>")
_ATTRIBUTE = re.compile(r"""([\w.:-]+)=(["'])(.*?)\2""")
_DOCUMENT_TAGS = {"corpus", "file", "doc", "text", "article", "chapter", "speech", "sp", "u", "post"}
_PASSAGE_TAGS = {"s", "sentence", "p", "paragraph", "head", "l", *_DOCUMENT_TAGS}
_COMMENT = re.compile(
    r"# *(?:(newdoc)(?: id)?|meta::(\w+)|(speaker|author|date|year|genre)(?:_id)?) *(?:=(.*)|$)"
)
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_NO_LEMMA = {"", "_", "-", "--", "<unknown>", "@card@", "@ord@"}
_CLITIC = re.compile(r"(?i)n['’]t|['’](?:s|re|ve|ll|d|m)|[.,;:!?)]")
_JUDGED_CHARACTERS = 4000
_FEWEST_TOKENS = 4
_MOST_COLUMNS = 5  # between spaces
_LONGEST_UNSPACED = 8  # letters in a word


@dataclass(frozen=True)
class _Columns:
    separator: str | None
    word: int
    lemma: int | None
    width: int

    def token(self, cells: list[str]) -> _Token:
        word = cells[min(self.word, len(cells) - 1)]
        lemma = cells[self.lemma] if self.lemma is not None and self.lemma < len(cells) else ""
        return _BRACKETS.get(word, word), lemma, True


def _is_text(cell: str) -> bool:
    return " " in cell or (len(cell) > _LONGEST_UNSPACED and _is_unspaced(cell[0]))


def _is_unspaced(letter: str) -> bool:
    return letter >= "\u0e00" and letter.isalpha()  # from Thai on


def _columns_of(rows: list[list[str]], separator: str | None, is_marked: bool = False) -> _Columns | None:
    """None unless nearly all rows are one word and its tags. Sentences that are marked need no known tags."""
    if len(rows) < _FEWEST_TOKENS:
        return None
    width, count = Counter(map(len, rows)).most_common(1)[0]
    if count < 0.9 * len(rows) or (width < 2 and not is_marked):
        return None
    columns = list(zip(*(row for row in rows if len(row) == width), strict=True))
    word = next((at for at, cells in enumerate(columns) if sum(map(str.isdigit, cells)) < count / 2), None)
    if word is None or sum(map(_is_text, columns[word])) > 0.1 * count:
        return None
    others = range(word + 1, width)

    def is_tag(cell: str) -> bool:
        return bool(_TAG.fullmatch(cell)) and (separator is not None or cell.isupper())

    def likeness(at: int, letters: int | None) -> int:
        pairs = zip(columns[word], columns[at], strict=True)
        return sum(one[:letters].lower() == other[:letters].lower() for one, other in pairs)

    has_tags = any(sum(map(is_tag, columns[at])) >= 0.3 * count for at in others)
    # A table with a column of Y and N may have its text in another.
    if not is_marked and (not has_tags or any(sum(map(_is_text, cells)) > 0.1 * count for cells in columns)):
        return None
    # A lemma starts as its word does. A column of normalised spellings is closer still.
    alike = [at for at in others if likeness(at, 1) > 0.6 * count]
    return _Columns(separator, word, min(alike, key=lambda at: likeness(at, None), default=None), width)


def _vertical_columns(source: Source) -> _Columns | None:
    sample = source.opening[:_JUDGED_CHARACTERS]
    if "\t" not in sample and "<" not in sample and sample.count(" ") > _MOST_COLUMNS * sample.count("\n"):
        return None  # which spares most prose the rest
    lines = [line.strip() for line in sample.split("\n")]
    is_marked = any(
        line.startswith(("<s>", "<s ", "<sentence")) and _STRUCTURE.fullmatch(line) for line in lines
    )
    lines = [line for line in lines if line and not (line[0] == "<" and ">" in line and "\t" not in line)]
    separator = "\t" if is_marked or any("\t" in line for line in lines) else None
    return _columns_of([line.split(separator, 12) for line in lines], separator, is_marked)


def _inline_columns(source: Source) -> _Columns | None:
    sample = source.opening[: _JUDGED_CHARACTERS // 4]
    for separator in filter(sample.__contains__, "/_|"):
        tokens = sample.split()
        if sum(separator in token for token in tokens) > 0.9 * len(tokens):
            return _columns_of([token.split(separator) for token in tokens], separator)
    return None


def is_vertical(source: Source) -> bool:
    return not source.settings.column and _vertical_columns(source) is not None


def is_tagged(source: Source) -> bool:
    return _inline_columns(source) is not None


def read_vertical(source: Source) -> Iterator[Document]:
    return _documents(source, _vertical_sentences(source))


def read_conllu(source: Source) -> Iterator[Document]:
    return _documents(source, _conllu_sentences(source))


def read_tagged(source: Source) -> Iterator[Document]:
    columns = _inline_columns(source)
    assert columns
    fields: dict[str, str] = {}
    rows = (
        [each.rsplit(columns.separator, columns.width - 1) for each in line.split()]
        for line in source.lines()
    )
    return _documents(source, ((fields, list(map(columns.token, row))) for row in rows))


def _vertical_sentences(source: Source) -> Iterator[_Sentence]:
    columns = _vertical_columns(source)
    assert columns
    is_marked = bool(re.search(r"\n\n|<s(?:entence)?[ >]", source.opening.strip()))
    opened: dict[str, dict[str, str]] = {}
    fields: dict[str, str] = {}
    tokens: list[_Token] = []
    for line in map(str.strip, source.lines()):
        tag = _STRUCTURE.fullmatch(line) if line[:1] == "<" else None
        is_end = tag[2] in _PASSAGE_TAGS if tag else not line
        if tag and tag[2] == "g" and tokens:
            tokens[-1] = (*tokens[-1][:2], False)
        elif line and not tag and not line.startswith("-DOCSTART-"):
            tokens.append(columns.token(html.unescape(line).split(columns.separator)))
            is_end = not is_marked and tokens[-1][0] in (".", "!", "?", "。")
        if is_end:
            yield fields, tokens
            tokens = []
        if tag and tag[2] in _DOCUMENT_TAGS:
            opened[tag[2]] = {name: html.unescape(value) for name, _, value in _ATTRIBUTE.findall(tag[3])}
            fields = {name: value for attributes in opened.values() for name, value in attributes.items()}
    yield fields, tokens


def _conllu_sentences(source: Source) -> Iterator[_Sentence]:
    """A token of several words, such as French "du", is read as written, and has the lemmas of them all."""
    fields: dict[str, str] = {}
    tokens: list[_Token] = []
    last_part = 0
    for number, line in enumerate(source.lines(), 1):
        if line.startswith("#"):
            if found := _COMMENT.match(line):
                name, value = found[2] or found[3] or "id", (found[4] or "").strip()
                if found[1] or fields.get(name) != value:
                    fields = ({} if found[1] else fields) | {name: value}
        elif not line.strip():
            yield fields, tokens
            tokens, last_part = [], 0
        elif len(cells := line.split("\t")) < 3:
            raise Unreadable(f"line {number:,} is not a row of CoNLL-U, or is cut off")
        elif "-" in cells[0]:
            last_part = int(cells[0].partition("-")[2])
            tokens.append((cells[1], "", "SpaceAfter=No" not in cells[-1]))
        elif "." in cells[0]:  # a word that the annotator supplied
            continue
        elif last_part and int(cells[0]) <= last_part:
            written, lemma, is_spaced = tokens[-1]
            tokens[-1] = written, lemma if cells[2] == "_" else f"{lemma} {cells[2]}".strip(), is_spaced
        else:
            tokens.append((cells[1], cells[2], "SpaceAfter=No" not in cells[-1]))
    yield fields, tokens


def _documents(source: Source, sentences: Iterable[_Sentence]) -> Iterator[Document]:
    """A document lasts for as long as its sentences share one dictionary of columns."""
    fields: dict[str, str] = {}
    lines: list[str] = []
    number = 1

    def document() -> Document:
        name = f"{source.name}, {fields.get('id') or f'text {number}'}" if fields else source.name
        return Document(name, "\n".join(lines), fields, has_paragraphs=True)

    for columns, tokens in sentences:
        if tokens and columns is not fields:
            if lines:
                yield document()
                number += 1
            fields, lines = columns, []
        if tokens:
            lines.append(_written(tokens))
            source.collector.tally["tagged words"] += len(tokens)
            source.collector.lemmas.update(token[:2] for token in tokens if token[1] not in _NO_LEMMA)
    yield document()


def _written(tokens: list[_Token]) -> str:
    parts: list[str] = []
    gap = ""
    for word, _, is_spaced in tokens:
        if gap and len(word) <= 3 and _CLITIC.fullmatch(word):
            gap = ""
        parts += gap, word
        gap = " " if is_spaced or _is_unspaced(word[-1:]) else ""  # the file's own division is kept
    return "".join(parts)
