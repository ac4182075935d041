"""The frames of one layout through a training, and all that a project keeps of the map."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.maps.frames import Drawn, Frame, LayoutChoice, Still
from w2vgui.vectors.embedding import Embedding

_BUDGET = 24_000_000  # bytes of stills
MOST_STILLS = 240
_WIDE_GAP = 0.04  # of the steps
_SMOOTHING = np.array([1, 2, 3, 4, 3, 2, 1]) / 16


@dataclass(eq=False)
class FrameSequence:
    choice: LayoutChoice
    frame: Frame | None = None  # the latest
    maturity: float = 0.0  # the share of the training that the frame's vectors have had
    stills: dict[int, Still] = field(default_factory=dict)  # by training step

    def is_at(self, embedding: Embedding, maturity: float) -> bool:
        frame = self.frame
        return bool(
            frame and frame.settled and frame.drawn.embedding is embedding and self.maturity == maturity
        )

    def draws(self, drawn: Drawn) -> bool:
        return self.frame is not None and self.frame.drawn.words == drawn.words

    def copy_for(self, embedding: Embedding, maturity: float) -> "FrameSequence":
        """The same points over other vectors of the same words. Later frames leave the copy as it is."""
        frame = self.frame and replace(self.frame, drawn=self.choice.drawn(embedding), settled=True)
        return FrameSequence(self.choice, frame, maturity, dict(self.stills))

    def record(self, step: int, still: Still) -> None:
        """Past the budget, the still that leaves the smallest gap goes."""
        self.stills[step] = still
        size = still.points.nbytes + still.clusters.labels.nbytes
        if len(self.stills) > max(3, min(MOST_STILLS, _BUDGET // size)):
            steps = np.sort(list(self.stills))
            del self.stills[int(steps[1 + np.argmin(steps[2:] - steps[:-2])])]

    def still_at(self, step: int, widest_gap: float) -> Still | None:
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


@dataclass(frozen=True, eq=False)
class SavedMap:
    choice: LayoutChoice = field(default_factory=LayoutChoice)
    colour: str = "cluster"
    axes: list[str] | None = None
    sequences: tuple[FrameSequence, ...] = ()

    def settled_frame(self, drawn: Drawn, method: str) -> Frame | None:
        """The finished map of these words, if there is one."""
        for each in self.sequences:
            if each.maturity == 1 and each.choice.method == method and each.draws(drawn):
                return each.frame
        return None
