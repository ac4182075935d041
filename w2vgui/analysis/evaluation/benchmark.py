"""A set of questions with their right answers."""

from dataclasses import dataclass
from typing import NamedTuple

from w2vgui.core.wording import listed


class Question(NamedTuple):
    """`a` is to `b` as `c` is to `expected`."""

    section: str
    a: str
    b: str
    c: str
    expected: str


class Pair(NamedTuple):
    section: str
    first: str
    second: str
    rating: float


@dataclass(frozen=True, eq=False)
class Benchmark:
    """Holds questions or pairs, never both."""

    name: str
    questions: tuple[Question, ...] = ()
    pairs: tuple[Pair, ...] = ()
    source: str = ""  # the file that it was read from
    skipped_lines: tuple[int, ...] = ()

    def __len__(self) -> int:
        return len(self.questions) + len(self.pairs)

    @property
    def kind(self) -> str:
        return "analogy" if self.questions else "similarity"

    @property
    def measure(self) -> str:
        return "accuracy" if self.questions else "Spearman correlation"

    @property
    def warning(self) -> str:
        """Which lines of the file were left out, or nothing."""
        if not self.skipped_lines:
            return ""
        wanted = "four words" if self.questions else "two words and a score"
        return f"{self.name}: left out line {listed(self.skipped_lines, 5)}, for want of {wanted}."
