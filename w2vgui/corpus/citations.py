"""Cites a document by who and when, as its own columns give them: "Truman, 1947"."""

import re
from collections import Counter
from collections.abc import Iterable

from w2vgui.core.spelling import plain_label
from w2vgui.core.wording import shortened
from w2vgui.corpus.documents import ORIGIN, Catalogue

# Titles, the best first.
_WHO = "author speaker president writer creator interviewee respondent participant name user title newspaper"
_WHEN = "year date published created time timestamp"
_JUDGED = 200  # documents
_LONGEST = 40
_NAME = re.compile(r"[^\W\d_][^\d/@_]{1,39}")
_DATE = re.compile(r"(?:\d\d?[-./ ]\w+[-./ ])?(?:1[4-9]|20)\d\d(?:[-./]\d\d?){0,2}(?=$|[T ]\d\d?:)")
_NOT_NAMES = {"true", "false", "yes", "no"}


class Citations:
    def __init__(self, catalogue: Catalogue) -> None:
        self._names = catalogue.names
        samples = _samples(catalogue)
        names = [title for title, cells in samples.items() if _are_names(cells)]
        who = _titled(samples, _WHO) or max(names, key=lambda title: len(set(samples[title])), default="")
        when = next(iter(date_columns(catalogue)), "")
        self._columns = [catalogue.columns[title] for title in dict.fromkeys((who, when)) if title]
        self._counts = Counter(zip(*self._columns, strict=True))

    def __getitem__(self, document: int) -> str:
        """Where several documents would be cited alike, each also gives its file or row."""
        name, cells = self._names[document], tuple(column[document] for column in self._columns)
        cited = ", ".join(shortened(" ".join(cell.split()), _LONGEST) for cell in cells if cell.strip())
        if not cited:
            return name
        return cited if self._counts[cells] == 1 else f"{cited} ({name.rpartition('/')[2]})"


def date_columns(catalogue: Catalogue) -> list[str]:
    """The titles of those that hold years or dates, the likeliest first."""
    samples = _samples(catalogue)
    dates = [title for title, cells in samples.items() if all(map(_DATE.match, cells))]
    likeliest = _titled(dates, _WHEN) or _titled(samples, "year date")
    return list(dict.fromkeys(filter(None, [likeliest, *dates])))


def _samples(catalogue: Catalogue) -> dict[str, list[str]]:
    step = 1 + len(catalogue.names) // _JUDGED
    return {
        title: sample
        for title, cells in catalogue.columns.items()
        if title not in ORIGIN and (sample := list(filter(None, cells[::step])))
    }


def _titled(titles: Iterable[str], wanted: str) -> str:
    """The title that is one of the words, or else ends with one, as user.name does."""
    plain = {title: plain_label(title) for title in titles}
    patterns = [form.format(word) for form in ("{}s?", r".*[ ._]{}") for word in wanted.split()]
    found = (title for pattern in patterns for title in plain if re.fullmatch(pattern, plain[title]))
    return next((title for title in found if not plain[title].startswith("file")), "")


def _are_names(cells: list[str]) -> bool:
    return len(set(cells)) > 1 and all(
        _NAME.fullmatch(cell) and not cell.islower() and cell.lower() not in _NOT_NAMES for cell in cells
    )
