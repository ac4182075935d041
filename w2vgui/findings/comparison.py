"""What every comparison offers, whether of groups in one text or of ready-made vectors."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from w2vgui.analysis.evidence.concordance import Passage
from w2vgui.core.errors import W2VError
from w2vgui.core.wording import listed
from w2vgui.findings.finding import Chart, Column, Finding, Series, Table
from w2vgui.vectors.embedding import Scored

NEIGHBOURS = 10
DRAWN = 20  # words of a ranking


class Side(NamedTuple):
    """Sizes are None for vectors that came without them."""

    name: str
    documents: int | None
    words: int | None

    def use(self, count: int | None, neighbours: Scored, passages: Sequence[Passage] = ()) -> "Use":
        rate = 1e6 * count / self.words if count is not None and self.words else None
        return Use(*self, count, rate, neighbours, passages)


class Use(NamedTuple):
    """A word on one side."""

    side: str
    documents: int | None
    words: int | None
    occurrences: int | None
    per_million: float | None
    neighbours: Scored  # empty if the word is too rare there
    passages: Sequence[Passage]  # the most typical first


class Change(NamedTuple):
    word: str
    change: float  # distance - baseline
    distance: float
    baseline: float  # the most that chance explains; with no text, what equally frequent words reach
    first_count: int | None
    second_count: int | None
    p: float | None = None
    q: float | None = None


class Comparison(ABC):
    """Two or more groups, periods or models, in order. Only two can be ranked."""

    finding: Finding  # the answer to the question that was asked

    def __init__(self, sides: Sequence[Side], notes: Sequence[str] = ()) -> None:
        self.sides, self.notes = tuple(sides), list(notes)

    def __repr__(self) -> str:
        return f"Comparison({self.summary})"

    @property
    def names(self) -> list[str]:
        return [side.name for side in self.sides]

    @property
    def summary(self) -> str:
        return "; ".join(
            side.name
            + (f": {side.words:,} words" if side.words else "")
            + (f" in {side.documents:,} documents" if (side.documents or 0) > 1 else "")
            for side in self.sides
        )

    @property
    def verdict(self) -> str:
        return self.finding.verdict

    def changes(self, n: int | None = 20) -> list[Change]:
        """The first n words of the ranking. With 0 or None, all of them."""
        if (n or 0) < 0:
            raise W2VError(f"The number of words must be 0, for all, or more, not {n}.")
        check_two_sides(self.names)
        return self._changes()[: n or None]

    def follow(self, word: str, n: int = NEIGHBOURS, min_count: int = 0) -> list[Use]:
        """The word on each side, with its n nearest words among those seen `min_count` times."""
        if n < 1:
            raise W2VError(f"The number of neighbours must be at least 1, not {n}.")
        return self._follow(word, n, min_count)

    @abstractmethod
    def _changes(self) -> list[Change]: ...

    @abstractmethod
    def _follow(self, word: str, n: int, min_count: int) -> list[Use]: ...

    def title(self, words: Sequence[str]) -> str:
        sides = " and ".join(self.names) if len(self.sides) == 2 else f"{self.names[0]} … {self.names[-1]}"
        return f"{listed(words, 5)}: {sides}" if words else sides


def check_two_sides(names: Sequence[str]) -> None:
    if len(names) != 2:
        raise W2VError(
            f"A ranking or a test needs two sides, not {len(names)} ({listed(names)}). "
            "Choose two, or name words to follow through all of them."
        )


def frequency_table(uses: dict[str, list[Use]]) -> Table:
    columns = [
        Column("word", "Word"),
        Column("side", "Side"),
        Column("documents"),
        Column("words"),
        Column("occurrences", "Uses", ","),
        Column("per_million", "Per million", ",.1f"),
        Column("neighbours"),
    ]
    rows = (
        (word, *use[:5], " ".join(near for near, _ in use.neighbours))
        for word, each in uses.items()
        for use in each
    )
    return Table.of("Uses on each side", columns, rows)


def frequency_chart(uses: dict[str, list[Use]]) -> Chart | None:
    """None if some vectors came without counts."""
    first = next(iter(uses.values()))
    if any(use.per_million is None for use in first):
        return None
    series = tuple(Series.of(word, (use.per_million for use in each)) for word, each in uses.items())
    return Chart("lines", series, tuple(use.side for use in first), "per million words")
