"""From the rows of a table, in any format, to documents: which columns are the text."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from w2vgui.core.spelling import plain_label
from w2vgui.core.wording import listed
from w2vgui.corpus.documents import Document
from w2vgui.corpus.sources.markup import MARKUP, visible_text
from w2vgui.corpus.sources.source import AmbiguousColumn, Source, Unreadable, no_column

Record = tuple[str, dict[str, str]]  # where it is, such as "row 7", and its cells by column

SAMPLE_ROWS = 5000
_SAMPLE_CHARACTERS = 600
_NOT_PROSE = re.compile(r"(?<!\S)(?=\S*[\d@/_])[!-~]+")  # ids, dates, links and addresses
_WORD = re.compile(r"[\u0e00-\u0eff]{1,4}|[\u3040-\u9fff]{1,2}|(?:[^\W\d_]|[^\x00-\xbf\s\u2000-\u3003])+")
_TEXT_TITLES = re.compile(r"text|body|content|comment|message|answer|response|review|sentence|tweet|post")
_OTHER_BACKSLASH = re.compile(r"\\[^nrt\"']|\b[A-Z]:\\")  # as in a path or a formula
_NOT_A_TAG = re.compile(r"<(?!/?[a-zA-Z]\w*(?:\s[^<>]*=[^<>]*)?\s*/?>|!--)")  # as in "x<y and z>1"
_MISSING = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None", "\\N"}
_PROSE_WORDS = 3.5  # in an average cell; names, places and categories have fewer
_RIVAL_SHARE = 0.25


def documents_of_records(source: Source, records: Iterable[Record], table: str = "") -> Iterator[Document]:
    """`table` names a sheet within the file."""
    name = f"{source.name}, {table}" if table else source.name
    records = iter(records)
    sample = list(islice(records, SAMPLE_ROWS))
    if not sample:
        return
    cells: dict[str, list[str]] = {}
    for _, row in sample:
        for column, cell in row.items():
            cells.setdefault(column, []).append(cell)
    seen = source.collector.table_columns
    if source.settings.column:
        chosen = _named_columns(source, list(cells))
    else:
        chosen = [_text_column(name, cells, is_among_others="/" in source.name)]
        note = f"Read the text from the column “{chosen[0]}”; --column picks others."
        if len(cells) > 1 and note not in source.collector.notes:
            source.collector.notes.append(note)
    seen.update({column: seen.get(column, False) or column in chosen for column in cells})
    for place, row in chain(sample, records):
        texts = [text for column in chosen if (text := row.pop(column, "").strip()) not in _MISSING]
        yield Document(f"{name}, {place}", "\n\n".join(_plain(text, source) for text in texts), row)


def _plain(cell: str, source: Source) -> str:
    """Reviews and posts often come with the web page's tags, or with their line ends spelt out."""
    if "\\n" in cell and "\n" not in cell and not _OTHER_BACKSLASH.search(cell):
        cell = cell.replace("\\r", "").replace("\\n", "\n").replace("\\t", " ")
    if ("<" in cell or "&" in cell) and MARKUP.search(cell):
        source.collector.tally["tagged"] += 1
        if "<" not in cell:
            return html.unescape(cell)
        page = re.sub(r"\n\s*\n", "<p>", _NOT_A_TAG.sub("&lt;", cell))
        return "".join(visible_text([page])).strip().replace("\n", "\n\n")
    return cell


def prose_length(cell: str) -> int:
    """About how many words a cell has, in any script."""
    start = cell[:_SAMPLE_CHARACTERS]
    return len(_WORD.findall(_NOT_PROSE.sub("", start))) * len(cell) // max(len(start), 1)


def _named_columns(source: Source, columns: list[str]) -> list[str]:
    """Of tables that are read together, each may have only some of the columns."""
    wanted = source.settings.column
    known = {str(number): column for number, column in enumerate(columns, 1)}
    known |= {plain_label(column): column for column in columns} | {column: column for column in columns}
    names = [part for name in wanted for part in ([name] if plain_label(name) in known else name.split(","))]
    found = {name: known.get(name) or known.get(plain_label(name)) for name in names}
    if not any(found.values()):
        raise Unreadable(no_column(names[0], columns))
    for name, column in found.items():
        (source.collector.found_columns if column else source.collector.missing_columns).add(name)
    return list(dict.fromkeys(filter(None, found.values())))


def _text_column(name: str, cells: dict[str, list[str]], is_among_others: bool) -> str:
    # A category or a question that every row repeats is counted once.
    lengths = {
        column: [prose_length(cell) for cell in set(values) - _MISSING] for column, values in cells.items()
    }
    amounts = {column: sum(words) for column, words in lengths.items() if sum(words)}
    if not amounts:
        raise Unreadable(f"none of its columns has words in it. It has: {', '.join(cells)}")
    prose = [column for column in amounts if amounts[column] >= _PROSE_WORDS * len(lengths[column])]
    titled = [column for column in amounts if _TEXT_TITLES.search(column.lower())]
    if is_among_others and len(cells) > 1 and not (prose or titled):  # such as a list of the folder's books
        raise Unreadable(
            f"it is a table with no running text. To read it, choose a column: {listed(list(cells))}"
        )
    candidates = prose or titled or list(amounts)
    most = max(amounts[column] for column in candidates)
    likely = [column for column in candidates if amounts[column] >= _RIVAL_SHARE * most]
    if len(likely) > 1:
        names = " and ".join(f"“{column}”" for column in likely)
        raise AmbiguousColumn(
            f"{name} has more than one column that could be the text: {names}. "
            "Choose with --column NAME; give it again to read several.",
            likely,
        )
    return likely[0]
