"""One quantity followed through a training."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field

# Each measure has a chart of its own, under this title.
MEASURES = {"loss": "Loss per pair", "cosine": "Cosine", "rank": "Rank", "score": "Benchmark score"}


@dataclass(eq=False)
class Track:
    name: str
    measure: str  # one of MEASURES
    epochs: list[float] = field(default_factory=list)
    values: list[float] = field(default_factory=list)
    partial: int = 0  # this many leading values were found among the timeline's words, not among all

    def add(self, epoch: float, value: float) -> None:
        """Replaces any later values, which a training that ran away has taken back."""
        keep = bisect_left(self.epochs, epoch)
        self.epochs[keep:], self.values[keep:] = [epoch], [value]

    def at(self, epoch: float) -> float | None:
        """The last value that was measured by then."""
        count = bisect_right(self.epochs, epoch)
        return self.values[count - 1] if count else None

    def copy(self) -> "Track":
        return Track(self.name, self.measure, [*self.epochs], [*self.values], self.partial)
