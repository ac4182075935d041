"""What a map looked like at each step of a training, for replays and trails."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from w2vgui.analysis.clusters import Clusters
from w2vgui.analysis.maps.frame import Drawn, Frame
from w2vgui.core.arrays import Floats

BUDGET = 24_000_000  # bytes
MOST_STILLS = 240
_WIDE_GAP = 0.04  # of the steps
_SMOOTHING = np.array([1, 2, 3, 4, 3, 2, 1]) / 16


@dataclass(frozen=True, eq=False)
class Still:
    """A frame without its vectors."""

    points: Floats
    clusters: Clusters
    kept: float | None
    guests: Mapping[str, Floats]  # where pinned words outside the drawn set were placed

    @classmethod
    def of(cls, frame: Frame, pinned: Iterable[str] = (), precision: type = np.float16) -> "Still":
        clusters = Clusters(frame.clusters.labels.astype(np.int8), frame.clusters.central)
        return cls(frame.points.astype(precision), clusters, frame.kept, frame.guests(pinned))

    def frame(self, drawn: Drawn, method: str) -> Frame:
        return Frame(drawn, method, self.points.astype(np.float32), self.clusters, self.kept)


class History:
    """Stills of one set of words."""

    def __init__(self) -> None:
        self.stills: dict[int, Still] = {}

    def record(self, step: int, still: Still) -> None:
        """Past the budget, the still that leaves the smallest gap goes."""
        self.stills[step] = still
        size = still.points.nbytes + still.clusters.labels.nbytes
        if len(self.stills) > max(3, min(MOST_STILLS, BUDGET // size)):
            steps = np.sort(list(self.stills))
            del self.stills[int(steps[1 + np.argmin(steps[2:] - steps[:-2])])]

    def at(self, step: int, widest_gap: float) -> Still | None:
        """The still of that step, or a blend of the two around it if they are close enough."""
        before = max((each for each in self.stills if each <= step), default=None)
        after = min((each for each in self.stills if each >= step), default=None)
        if before is None or after is None or after - before > widest_gap:
            return None
        first, last = self.stills[before], self.stills[after]
        share = (step - before) / max(after - before, 1)
        points = (1 - share) * first.points.astype(np.float32) + share * last.points.astype(np.float32)
        return Still(points, first.clusters, first.kept, first.guests)

    def trail(self, word: str, row: int | None, until: int, guesses: Mapping[int, Floats]) -> Floats:
        """A word's places before a step, oldest first, smoothed. `guesses`, by step, fill the wide gaps."""
        seen = {step: s.guests.get(word) if row is None else s.points[row] for step, s in self.stills.items()}
        places = {step: place for step, place in seen.items() if place is not None}
        steps, gap = np.array(list(places)), _WIDE_GAP * max(self.stills, default=0)
        places |= {step: place for step, place in guesses.items() if (np.abs(steps - step) > gap).all()}
        path = np.array([places[step] for step in sorted(places) if step < until], np.float32).reshape(-1, 2)
        if not len(path):
            return path
        padded = np.pad(path, ((len(_SMOOTHING) // 2,) * 2, (0, 0)), "edge")
        return np.column_stack([np.convolve(column, _SMOOTHING, "valid") for column in padded.T])
