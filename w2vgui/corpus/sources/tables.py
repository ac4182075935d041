"""From the rows of a table, in any format, to documents: which columns are the text."""

import html
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from w2vgui.core.spelling import plain_label
from w2vgui.core.wording import listed
from w2vgui.corpus.documents import Document
from w2vgui.corpus.sources.markup import MARKUP, visible_text, with_stray_tags_as_words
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
_JUDGED_CELLS = 200  # of a column, in each batch of rows
_MOST_LISTED_COLUMNS = 1000
_FEW_VALUES = 20
_PROSE_KEYS = re.compile(r"(?:^|\.)(?:text|body|title|subtitle|headline|heading)$", re.IGNORECASE)
_LABEL_TITLES = re.compile(r"(?:^|[._ ])(?:tags|keywords|labels|categories|authors?)$", re.IGNORECASE)


def documents_of_records(
    source: Source, records: Iterable[Record], table: str = "", asks: bool = True
) -> Iterator[Document]:
    """`table` names a sheet within the file. `asks` has the user choose between two likely columns."""
    choice = _Choice(source, f"{source.name}, {table}" if table else source.name, asks)
    records = iter(records)
    waiting: list[Record] = []  # a column may be empty, or absent, for any number of rows
    while batch := list(islice(records, SAMPLE_ROWS)):
        waiting += batch
        choice.consider(_by_column(batch))
        if choice.columns:
            yield from choice.documents(waiting)
            waiting = []
    if waiting:
        choice.settle(_by_column(waiting))
        yield from choice.documents(waiting)
    choice.report()


def _by_column(records: list[Record]) -> dict[str, list[str]]:
    cells: dict[str, list[str]] = defaultdict(list)
    for _, row in records:
        for column, cell in row.items():
            cells[column].append(cell)
    return cells


class _Choice:
    """The columns of one table that are read as text. Each batch of rows may add to them."""

    def __init__(self, source: Source, name: str, asks: bool) -> None:
        self._source, self._name, self._asks = source, name, asks
        self._seen: dict[str, None] = {}
        self._lesser: set[str] = set()  # such as a review's title, which is also kept to cite it by
        self.columns: dict[str, int] = {}  # each, and its place in a document's text

    def consider(self, cells: dict[str, list[str]]) -> None:
        has_own_keys = len(cells) > _MOST_LISTED_COLUMNS and max(map(len, cells.values())) > 1
        self._seen |= dict.fromkeys(c for c, values in cells.items() if len(values) > 1 or not has_own_keys)
        if self._source.settings.column:
            self._add(filter(None, _named_columns(self._source, [*self._seen, *cells]).values()))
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
        for column, values in _by_column(records).items():
            if column not in self.columns and prose_length(max(values, key=len)) >= _PROSE_WORDS:
                self._source.collector.leave_out("the other columns", "\n".join(values))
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
        note = f"Read the text from the column{'s' * (len(self.columns) > 1)} {names}; --column picks others."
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


def is_sentence(text: str) -> bool:
    """As opposed to a label or a list of names, whose words have capitals."""
    if prose_length(text) < _PROSE_WORDS:
        return False
    words = _WORD.findall(_NOT_PROSE.sub("", text[:_SAMPLE_CHARACTERS]))
    return sum(not word.istitle() for word in words) >= 0.25 * len(words)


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
    """Reviews and posts often come with the web page's tags, or with their line ends spelt out."""
    if "\\n" in cell and "\n" not in cell and not _OTHER_BACKSLASH.search(cell):
        cell = cell.replace("\\r", "").replace("\\n", "\n").replace("\\t", " ")
    if ("<" in cell or "&" in cell) and MARKUP.search(cell):
        source.collector.tally["tagged"] += 1
        if "<" not in cell:
            return html.unescape(cell)
        page = re.sub(r"\n\s*\n", "<p>", with_stray_tags_as_words(_NOT_A_TAG.sub("&lt;", cell)))
        return "".join(visible_text([page], source.collector.leave_out)).strip().replace("\n", "\n\n")
    return cell


def prose_length(cell: str) -> int:
    """About how many words a cell has, in any script."""
    start = cell[:_SAMPLE_CHARACTERS]
    return len(_WORD.findall(_NOT_PROSE.sub("", start))) * len(cell) // max(len(start), 1)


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
