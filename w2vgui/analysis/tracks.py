"""One quantity followed through a training."""

from dataclasses import dataclass, field
from typing import Any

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
        """A value that is measured again replaces the earlier one."""
        if self.epochs and self.epochs[-1] == epoch:
            self.values[-1] = value
        else:
            self.epochs.append(epoch)
            self.values.append(value)

    def at(self, epoch: float) -> float | None:
        """The last value that was measured by then."""
        return next(
            (v for e, v in zip(self.epochs[::-1], self.values[::-1], strict=True) if e <= epoch), None
        )

    def copy(self) -> "Track":
        return Track(self.name, self.measure, [*self.epochs], [*self.values], self.partial)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Track":
        """The reverse of `dataclasses.asdict`. Damaged data raises KeyError, TypeError or ValueError."""
        epochs, values = [float(x) for x in data["epochs"]], [float(x) for x in data["values"]]
        if data["measure"] not in MEASURES or len(epochs) != len(values):
            raise ValueError("not a curve")
        return cls(str(data["name"]), data["measure"], epochs, values, int(data["partial"]))
