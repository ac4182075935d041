"""Tells which columns of a benchmark hold its words, its ratings and its sections."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from w2vgui.core.wording import listed

NUMBER = re.compile(r"[-+−]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,2})?")
PART_OF_SPEECH = r"[nvjars]|noun|verb|adj|adv|adjective|adverb|propn|(nn|vb|jj|rb)[a-z]?"

_SAMPLED_ROWS = 200  # enough to tell what each column holds
_TITLE_ROWS = 20
# Headings are matched in lower case, with spaces for their punctuation.
_WORD = re.compile(
    r"(word|w|term|item|concept|lemma|wort|mot|palabra) ?([1-4a-d]|one|two|three|four)|(first|second) word"
    r"|[a-d]( ?([12*']|star|prime))?|[vxy][1-4]|(source|target) ?[12]"
)
_ANSWER = re.compile(r"(expected|answer|target|solution|correct|gold)( word| answer)?")
_SECTION = re.compile(r"(type|category|section|relation|group|class|subcategory)( name)?")
_MEAN = re.compile(r"\b(mean|avg|average)\b")
_RATING = re.compile(r"\b(sim|score|rating|related|human|gold|judg|mean\b|avg\b|average\b)")
_NO_RATING = re.compile(
    r"\b(id|idx|index|row|line|no|nr|num|number|unnamed|rank|count|freq\w*|year|length|sd|std\w*|var|variance"
    r"|deviation|error|distance)\b|^(n|pair|item|)$"
)


class Unclear(Exception):
    """The rows are a table of words, but no benchmark. The message says why, as a clause."""


class Columns(NamedTuple):
    words: list[int]  # two or four
    rating: int | None
    section: int | None
    width: int
    start: int  # the first row after the header


def find_columns(rows: list[list[str]], in_sections: bool) -> Columns | None:
    """The header decides. Without one, what the columns hold does."""
    sample = rows[:: 1 + len(rows) // _SAMPLED_ROWS]
    words, numbers = _kinds(sample)
    if len(words) < 2:
        return None
    width = _usual_width(sample)
    start, header = _header(rows, words, numbers, in_sections)
    body = rows[start:]
    names = dict(enumerate(map(_plain, header)))
    section = next((column for column in words if _SECTION.fullmatch(names.get(column, ""))), None)
    named = _named_words(names, words)
    if len(named) in (2, 4):
        words = named
    else:
        words = [column for column in words if column != section]
        words, label = _unnamed_words(body, words, len(named) == 3 or not numbers)
        section = label if section is None else section
    ratings = _named_ratings(names, numbers) if header else _unnamed_ratings(body, words, numbers)
    if len(words) == 4 and (len(named) >= 3 or not ratings):
        return Columns(words, None, section, max(width, len(header)), start)
    if not ratings:
        if not (header or numbers):
            return None
        raise Unclear("it has neither a column of ratings nor four columns of words")
    if len(ratings) > 1:
        shown = listed([header[column] if header else column + 1 for column in ratings], 5)
        raise Unclear(f"its ratings could be in any of the columns {shown}. Head the right one “rating”")
    if len(words) > 3:
        raise Unclear("it has numbers and over three columns of words. Head the words word1, word2 and so on")
    return Columns(words[:2], ratings[0], None, len(header) or width, start)


def is_header(cells: list[str]) -> bool:
    """Whether two cells name columns of words beyond doubt, as plain letters don't."""
    return sum(bool(_WORD.fullmatch(_plain(cell))) for cell in cells if not cell.isalpha()) > 1


def _plain(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|[*']", heading.lower()))


def _usual_width(rows: list[list[str]]) -> int:
    return Counter(map(len, rows[:_SAMPLED_ROWS])).most_common(1)[0][0] if rows else 0


def _kinds(rows: list[list[str]]) -> tuple[list[int], list[int]]:
    """The columns that mostly hold words, and those that mostly hold numbers."""
    values = [(column, cell) for cells in rows for column, cell in enumerate(cells) if cell]
    filled = Counter(column for column, _ in values)
    numeric = Counter(column for column, cell in values if NUMBER.fullmatch(cell))
    used = sorted(column for column, count in filled.items() if 2 * count >= len(rows))
    numbers = [column for column in used if 2 * numeric[column] >= filled[column]]
    return [column for column in used if column not in numbers], numbers


def _header(
    rows: list[list[str]], words: list[int], numbers: list[int], in_sections: bool
) -> tuple[int, list[str]]:
    """The row after the header, and the header's cells; 0 and none if there is no header."""
    width = max(words + numbers) + 1
    usual = _usual_width(rows)
    for after, cells in enumerate(rows[:_TITLE_ROWS], 1):
        filled = [cell for cell in cells if cell]
        if len(filled) > 2 and filled == [str(number) for number in range(len(filled))]:
            return after, []  # as pandas heads a table that has no names
        if len(cells) == width - 1 and 0 in numbers:
            cells = ["", *cells]  # R leaves out the heading of its row numbers
        if len(cells) < width or any(cells[usual:]):
            continue
        names = dict(enumerate(map(_plain, cells)))
        named = _named_words(names, words)
        headings = [names[column] for column in numbers if not NUMBER.fullmatch(cells[column])]
        if numbers and not headings:
            break
        if numbers:
            is_known = any(name and (_RATING.search(name) or _NO_RATING.search(name)) for name in headings)
            fits = is_known or len(named) >= 2
        else:  # inside a section, `a b c d` is a question about letters
            are_letters = all(len(cell) == 1 for cell in filled)
            fits = is_header(cells) or (len(named) > 2 and not (are_letters and in_sections))
        if fits:
            return after, cells
    return 0, []


def _named_words(names: dict[int, str], words: list[int]) -> list[int]:
    """In the order of their names if those are numbered alike, as in word2, word1; the answer comes last."""
    named = [column for column in words if _WORD.fullmatch(names.get(column, ""))]
    if len({names[column][:-1] for column in named}) == 1:
        named.sort(key=names.__getitem__)
    answers = [column for column in words if _ANSWER.fullmatch(names.get(column, ""))]
    return named + answers[:1] if len(named) == 3 else named


def _unnamed_words(rows: list[list[str]], words: list[int], are_four: bool) -> tuple[list[int], int | None]:
    """Without the columns of tags and labels; and the column that labels the sections, if any."""
    if len(words) == 2 or (len(words) == 4 and are_four):
        return words, None
    values = {column: set(_cells_of(rows, column)) for column in words}
    tags = [c for c in words if all(re.fullmatch(PART_OF_SPEECH, cell, re.I) for cell in values[c])]
    if len(words) - len(tags) >= 2:
        words = [column for column in words if column not in tags]
    sizes = [len(values[column]) for column in words]
    if len(words) == 5 and sizes[0] != sizes[-1] and min(sizes[0], sizes[-1]) == min(sizes):
        return (words[1:], words[0]) if sizes[0] < sizes[-1] else (words[:-1], words[-1])
    if len(words) == 3 and 3 * sizes[0] <= min(sizes[1:]):
        return words[1:], words[0]
    return words, None


def _cells_of(rows: list[list[str]], column: int) -> list[str]:
    """Of the rows that are whole, which a title is not."""
    usual = _usual_width(rows)
    return [cells[column] for cells in rows if len(cells) == usual > column and cells[column]]


def _named_ratings(names: dict[int, str], numbers: list[int]) -> list[int]:
    possible = [column for column in numbers if not _NO_RATING.search(names[column])]
    ratings = [column for column in possible if _RATING.search(names[column])]
    ratings = [column for column in ratings if _MEAN.search(names[column])] or ratings
    if not ratings:
        return possible
    # Such as rating1 and rating2, which are each one person's.
    stems = {column: names[column].rstrip("0123456789 ") for column in ratings}
    return [column for column in ratings if stems[column] == stems[ratings[0]]]


def _unnamed_ratings(rows: list[list[str]], words: list[int], numbers: list[int]) -> list[int]:
    """Any numbers before the words, and the first after them: the rest are its spread, or single votes."""
    possible = [c for c in numbers if not _are_row_numbers(_cells_of(rows, c), is_leading=c < words[0])]
    after = [column for column in possible if column > words[1]]
    return [column for column in possible if column < words[0]] + after[:1]


def _are_row_numbers(cells: list[str], is_leading: bool) -> bool:
    """They may start again in each section, or have been sorted or thinned with their rows."""
    numbers = [cell.rstrip(".") for cell in cells if NUMBER.fullmatch(cell)]
    if not all(cell.isdecimal() and len(cell) < 20 for cell in numbers):
        return False
    values = list(map(int, numbers))
    steps = [after - before for before, after in pairwise(values)]
    is_counting = steps.count(1) >= 0.75 * len(steps)
    are_distinct = len(set(values)) == len(values)
    if is_leading:
        return is_counting or (are_distinct and (len(values) > 10 or values == sorted(values)))
    return len(values) > 10 and (is_counting or (are_distinct and max(values) <= len(values)))
