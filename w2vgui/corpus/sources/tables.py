"""From the cells of a table, in any format, to documents: where it starts, and which columns are text."""

import datetime
import html
import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any

from w2vgui.core.limits import MAX_NESTING
from w2vgui.core.spelling import plain_label
from w2vgui.core.wording import listed
from w2vgui.corpus.documents import Document
from w2vgui.corpus.prose import PROSE_WORDS, is_sentence, prose_length
from w2vgui.corpus.sources.markup import MARKUP, visible_text, with_stray_tags_as_words
from w2vgui.corpus.sources.source import TOO_DEEP, AmbiguousColumn, Source, Unreadable, no_column

Record = tuple[str, dict[str, str]]  # where it is, such as "row 7", and its cells by column
_Row = tuple[int, list[str]]  # its number, as a spreadsheet shows it, and its cells

_BATCH_ROWS = 5000
_TEXT_TITLES = re.compile(r"text|body|content|comment|message|answer|response|review|sentence|tweet|post")
_OTHER_BACKSLASH = re.compile(r"\\[^nrt\"']|\b[A-Z]:\\")  # as in a path or a formula
_NOT_A_TAG = re.compile(r"<(?!/?[a-zA-Z]\w*(?:\s[^<>]*=[^<>]*)?\s*/?>|!--)")  # as in "x<y and z>1"
_MISSING = {
    "",
    "NA",
    "N/A",
    "n/a",
    "#N/A",
    "NaN",
    "nan",
    "NULL",
    "null",
    "None",
    "\\N",
    "[deleted]",
    "[removed]",
}
_LINK = re.compile(r"\[([^\[\]\n]+)\]\((?:https?://|/)(?:[^()\s]|\([^()\s]*\))+\)")
_TWICE_ESCAPED = re.compile(r"&amp;(?=#x200B;|nbsp;)")  # Reddit's empty paragraphs
_ORANGE_TYPES = {"discrete", "continuous", "string", "time", "text", "d", "c", "s", "t", ""}
_ORANGE_FLAG = re.compile(r"class|meta|ignore|weight|[cmiw]|\S+=\S+")
_RIVAL_SHARE = 0.25
_JUDGED_CELLS = 200  # of a column, in each batch of rows
_MOST_LISTED_COLUMNS = 1000
_FEW_VALUES = 20
_PROSE_KEYS = re.compile(r"(?:^|\.)(?:text|body|title|subtitle|headline|heading)$", re.IGNORECASE)
_LABEL_TITLES = re.compile(r"(?:^|[._ ])(?:tags|keywords|labels|categories|authors?)$", re.IGNORECASE)
_HEADER_SAMPLE = 200  # rows
_MOST_TITLE_ROWS = 12
_SURE = 3  # votes: a title over numbers, and one over prose
_DIGITS = re.compile(r"\d+")


def documents_of_records(
    source: Source, records: Iterable[Record], table: str = "", asks: bool = True, text_column: str = ""
) -> Iterator[Document]:
    """`table` names a sheet within the file. `asks` has the user choose between two likely columns.

    `text_column` is for a format that says where its text is.
    """
    choice = _Choice(source, f"{source.name}, {table}" if table else source.name, asks, text_column)
    records = iter(records)
    waiting: list[Record] = []  # a column may be empty, or absent, for any number of rows
    while batch := list(islice(records, _BATCH_ROWS)):
        waiting += batch
        choice.consider(by_column(batch))
        if choice.columns:
            yield from choice.documents(waiting)
            waiting = []
    if waiting:
        choice.settle(by_column(waiting))
        yield from choice.documents(waiting)
    choice.report()


def documents_of_grid(source: Source, grid: Iterable[list[str]], table: str = "") -> Iterator[Document]:
    """For rows of cells, among which the header has yet to be found."""
    return documents_of_records(source, records_of_grid(source, grid), table)


def by_column(records: list[Record]) -> dict[str, list[str]]:
    cells: dict[str, list[str]] = defaultdict(list)
    for _, row in records:
        for column, cell in row.items():
            cells[column].append(cell)
    return cells


class _Choice:
    """The columns of one table that are read as text. Each batch of rows may add to them."""

    def __init__(self, source: Source, name: str, asks: bool, text_column: str) -> None:
        self._source, self._name, self._asks, self._text_column = source, name, asks, text_column
        self._seen: dict[str, None] = {}
        self._lesser: set[str] = set()  # such as a review's title, which is also kept to cite it by
        self.columns: dict[str, int] = {}  # each, and its place in a document's text

    def consider(self, cells: dict[str, list[str]]) -> None:
        has_own_keys = len(cells) > _MOST_LISTED_COLUMNS and max(map(len, cells.values())) > 1
        self._seen |= dict.fromkeys(c for c, values in cells.items() if len(values) > 1 or not has_own_keys)
        if self._source.settings.column:
            self._add(filter(None, _named_columns(self._source, [*self._seen, *cells]).values()))
            return
        if self._text_column:
            self._add([self._text_column])
            return
        others = [column for column in cells if column not in self.columns]
        prose = {column for column in others if _is_prose(column, cells[column])}
        main = set()
        if prose and not self.columns and self._asks:
            main = {_text_column(self._name, cells, is_among_others=False)}
        elif prose and not self.columns:
            main = {max(sorted(prose), key=lambda column: sum(map(len, cells[column])))}
        if not self._asks and (prose or self.columns):
            prose.update(filter(_PROSE_KEYS.search, others))
        self._lesser |= prose - main
        self._add(column for column in others if column in prose or column in main)

    def settle(self, cells: dict[str, list[str]]) -> None:
        """No row had running text, or a column that was named."""
        if named := _named_columns(self._source, list(cells)):
            raise Unreadable(no_column(next(iter(named)), self._seen))
        self._add([_text_column(self._name, cells, is_among_others="/" in self._source.name)])

    def documents(self, records: list[Record]) -> Iterator[Document]:
        for column, values in by_column(records).items():
            if column not in self.columns and prose_length(max(values, key=len)) >= PROSE_WORDS:
                self._source.leave_out("the other columns", "\n".join(values))
        for place, row in records:
            texts = []
            for column in sorted(filter(self.columns.__contains__, row), key=self.columns.__getitem__):
                text = (row[column] if column in self._lesser else row.pop(column)).strip()
                if text not in _MISSING:
                    texts.append(_plain(text, self._source))
            yield Document(f"{self._name}, {place}", "\n\n".join(texts), row)

    def report(self) -> None:
        collector, columns = self._source.collector, [*self._seen, *(self.columns.keys() - self._seen)]
        for name, found in _named_columns(self._source, columns).items() if columns else ():
            (collector.found_columns if found else collector.missing_columns).add(name)
        seen = collector.table_columns
        seen.update({column: seen.get(column, False) or column in self.columns for column in columns})
        names = listed([f"“{column}”" for column in self.columns])
        note = f"Read the text from the column{'s' * (len(self.columns) > 1)} {names}; "
        note += "you can choose other text columns (--column)."
        if len(columns) > 1 and not self._source.settings.column and note not in collector.notes:
            collector.notes.append(note)

    def _add(self, columns: Iterable[str]) -> None:
        for column in columns:
            self.columns.setdefault(column, len(self.columns))


def has_text(source: Source, cells: dict[str, str]) -> bool:
    """Whether a record has a column that was named or, if none was, any prose."""
    if source.settings.column:
        return any(_named_columns(source, list(cells)).values())
    return any(_is_prose(column, [cell]) for column, cell in cells.items())


def has_running_text(records: list[Record]) -> bool:
    columns = by_column(records).items()
    return any(_TEXT_TITLES.search(title.lower()) or _is_prose(title, cells) for title, cells in columns)


def _is_prose(column: str, values: list[str]) -> bool:
    """Whether most of it is sentences, and it is no category or question that rows repeat."""
    distinct = [value for value in dict.fromkeys(values) if value not in _MISSING]
    if _LABEL_TITLES.search(column) or not distinct:
        return False
    is_repeated = len(distinct) <= _FEW_VALUES and sum(v not in _MISSING for v in values) > 2 * len(distinct)
    if is_repeated and not _TEXT_TITLES.fullmatch(column.lower()):
        return False
    judged = distinct[:: 1 + len(distinct) // _JUDGED_CELLS]
    return 2 * sum(map(len, filter(is_sentence, judged))) > sum(map(len, judged))


def _plain(cell: str, source: Source) -> str:
    """Reviews and posts often come with HTML's tags, Markdown's links, or their line ends spelt out."""
    if "\\n" in cell and "\n" not in cell and not _OTHER_BACKSLASH.search(cell):
        cell = cell.replace("\\r", "").replace("\\n", "\n").replace("\\t", " ")
    if "](" in cell:
        cell = _LINK.sub(r"\1", cell)
    if ("<" in cell or "&" in cell) and MARKUP.search(cell):
        source.collector.tally["tagged"] += 1
        cell = _TWICE_ESCAPED.sub("&", cell)
        if "<" not in cell:
            return html.unescape(cell)
        page = re.sub(r"\n\s*\n", "<p>", with_stray_tags_as_words(_NOT_A_TAG.sub("&lt;", cell)))
        return "".join(visible_text([page], source.leave_out)).strip().replace("\n", "\n\n")
    return cell


def _named_columns(source: Source, columns: list[str]) -> dict[str, str | None]:
    """By the name that the user gave. Of tables that are read together, each may have only some."""
    if not (wanted := source.settings.column):
        return {}
    known = {str(number): column for number, column in enumerate(dict.fromkeys(columns), 1)}
    known |= {plain_label(column): column for column in columns} | {column: column for column in columns}
    names = [part for name in wanted for part in ([name] if plain_label(name) in known else name.split(","))]
    return {name: known.get(name) or known.get(plain_label(name)) for name in names}


def _text_column(name: str, cells: dict[str, list[str]], is_among_others: bool) -> str:
    # A category or a question that every row repeats is counted once.
    lengths = {
        column: [prose_length(cell) for cell in set(values) - _MISSING] for column, values in cells.items()
    }
    amounts = {column: sum(words) for column, words in lengths.items() if sum(words)}
    if not amounts:
        raise Unreadable(f"none of its columns has words in it. It has: {', '.join(cells)}")
    prose = [column for column in amounts if amounts[column] >= PROSE_WORDS * len(lengths[column])]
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
            "Choose one or more text columns (--column NAME, once for each).",
            likely,
        )
    return likely[0]


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, float) and (value.is_integer() or math.isnan(value)):
        return "" if math.isnan(value) else str(int(value))  # a spreadsheet holds the year 1999 as 1999.0
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)


def flattened(record: Any, decode: Callable[[str, bytes], str] | None = None) -> dict[str, str]:
    """{"user": {"name": ...}} gives the column user.name. What is not an object gives the column text."""
    cells: dict[str, list[str]] = {}
    for key, value in record.items() if isinstance(record, dict) else [("text", record)]:
        _collect(key, value, cells, decode, 1)
    return {column: values[0] if len(values) == 1 else _joined(values) for column, values in cells.items()}


def _collect(column: str, value: Any, cells: dict[str, list[str]], decode: Any, depth: int) -> None:
    if depth > MAX_NESTING:
        raise Unreadable(TOO_DEEP)
    if isinstance(value, str):
        cells.setdefault(column, []).append(value)
    elif isinstance(value, dict):
        for key, inner in value.items():
            _collect(f"{column}.{key}", inner, cells, decode, depth + 1)
    elif isinstance(value, list):
        for inner in value:
            _collect(column, inner, cells, decode, depth + 1)
    else:
        text = decode(column, value) if decode and isinstance(value, bytes) else as_text(value)
        cells.setdefault(column, []).append(text)


def _joined(values: list[str]) -> str:
    """A list of single words is a sentence that was split already; any other is a list of paragraphs."""
    return ("\n\n" if any(" " in value for value in values) else " ").join(values)


def records_of_grid(source: Source, grid: Iterable[list[str]]) -> Iterator[Record]:
    rows = ((number, cells) for number, cells in enumerate(grid, 1) if any(map(str.strip, cells)))
    sample = [(number, [cell.strip() for cell in cells]) for number, cells in islice(rows, _HEADER_SAMPLE)]
    if not sample:
        return
    if len(sample) > 2 and sample[2][1][0].startswith('{"ImportId"'):
        # Qualtrics puts the questions and its own ids under the header.
        source.leave_out("a survey's questions", " ".join(sample[1][1]))
        del sample[1:3]
    for _ in range(_orange_rows(sample)):
        source.leave_out("columns' types and flags", " ".join(sample.pop(1)[1]))
    start, has_header = _table_start(sample, {plain_label(name) for name in source.settings.column})
    for _, cells in sample[:start]:
        source.leave_out("titles above tables", " ".join(cells))
    header = sample[start][1] if has_header else []
    body = [cells for _, cells in sample[start + has_header :]]
    width = max(len(header), min(map(len, body), default=0)) if header else max(map(len, body))
    titles = _distinct_titles(header, width)
    prose = max(range(width), key=lambda i: sum(prose_length(cells[i]) for cells in body if i < len(cells)))
    for number, cells in chain(sample[start + has_header :], rows):
        if any(cells[width:]):  # the text has commas, and nobody quoted it
            end = prose + len(cells) - width + 1
            cells[prose:end] = [", ".join(cells[prose:end])]
            source.collector.tally["overfull"] += 1
        if cells != header:  # files that were joined end to end repeat it
            yield f"row {number}", dict(zip(titles, cells, strict=False))


def _orange_rows(rows: list[_Row]) -> int:
    """How many rows under the header give the columns' types and flags, as Orange writes them."""
    if len(rows) < 3 or not {"string", "s", "text"} & set(rows[1][1]):
        return 0
    gap = rows[2][0] - rows[1][0]  # a row of flags that is empty has been passed over
    has_flags = gap == 1 and all(map(_ORANGE_FLAG.fullmatch, " ".join(rows[2][1]).split()))
    # In place of a type, a column of categories may list them.
    if has_flags or (gap == 2 and len(rows[1][1]) > 1 and set(rows[1][1]) <= _ORANGE_TYPES):
        return 1 + has_flags
    return 0


def _distinct_titles(header: list[str], width: int) -> list[str]:
    titles: dict[str, None] = {}
    for number, cell in enumerate(header + [""] * (width - len(header)), 1):
        title = " ".join(cell.split()) or f"column {number}"
        titles[f"{title} ({number})" if title in titles else title] = None
    return list(titles)


def _table_start(rows: list[_Row], named: set[str]) -> tuple[int, bool]:
    """The table's first row, and whether that holds the column titles."""
    filled = [sum(map(bool, cells)) for _, cells in rows]
    top = range(min(_MOST_TITLE_ROWS, len(rows)))
    for at in top:
        if any(plain_label(cell) in named and not cell.isdigit() for cell in rows[at][1]):
            return at, True
    width = max(filled)
    lower = filled[len(rows) // 2 :]
    usual = Counter(lower).most_common(1)[0][0]
    # A title fills a cell or two. A header fills as many as a row does, though its corner may be empty.
    wide = [
        at for at in top if filled[at] + (not rows[at][1][0] and filled[at] == width - 1) > usual / 2
    ] or [0]
    first = wide[0]
    has_empty_corner = filled[first] == width - 1 and not rows[first][1][0]
    for at in wide[1:]:  # a title with a comma in it can be as wide as the table
        is_wider = filled[at] > max(filled[:at]) and not has_empty_corner
        is_terse = at == first + 1 and all(cell.isidentifier() for cell in rows[at][1])
        votes = _header_votes(rows, at)
        if (votes > 0 and (is_wider or _is_set_apart(rows, at))) or (votes >= _SURE and is_terse):
            return at, True
    if _header_votes(rows, first) > 0:
        return first, True
    is_title = first and all(prose_length(cells[0]) for _, cells in rows[:first])
    return first if is_title else 0, False


def _is_set_apart(rows: list[_Row], at: int) -> bool:
    """Whether an empty row lies between this one and the few above it, and none below it."""
    before, own, *after = (number for number, _ in rows[at - 1 : at + 2])
    return at <= 3 and own > before + 1 and after == [own + 1]


def _header_votes(rows: list[_Row], at: int) -> float:
    first = rows[at][1]
    body = [cells for _, cells in rows[at + 1 :] if cells != first]
    if not body:
        return float(at == 0 and all(prose_length(cell) <= 3 for cell in first))
    columns = ([cells[i] for cells in body if i < len(cells) and cells[i]] for i in range(len(first)))
    return sum(_vote(cell, below) for cell, below in zip(first, columns, strict=True) if cell and below)


def _vote(cell: str, below: list[str]) -> float:
    """Above zero if a cell is unlike those below it, as a title is."""
    if cell in below:
        return -2
    lengths = [prose_length(value) for value in below]
    coded = sum(
        length < 2 and bool(_DIGITS.search(value)) for value, length in zip(below, lengths, strict=True)
    )
    if coded > 0.8 * len(below):  # ids, dates, amounts or links
        shapes = {_DIGITS.sub("9", value) for value in below}
        is_like = _DIGITS.sub("9", cell) in shapes or (len(shapes) > 3 and len(_DIGITS.findall(cell)) > 1)
        return -2 if is_like else 2
    if sorted(lengths)[len(lengths) // 2] > 3:
        is_label = prose_length(cell) <= 3 and not cell.endswith((".", "!", "。"))
        is_question = cell.endswith("?") and sum(value.endswith("?") for value in below) < 0.1 * len(below)
        return 1 if is_label or is_question else -1
    return 0.25
