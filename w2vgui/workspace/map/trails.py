"""Trails for the part of a training that a map did not watch, as after a change of method or size."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.progress import Progress
from w2vgui.maps.layout.methods import DEFAULT_WORDS, among, closest
from w2vgui.vectors.embedding import unit_rows
from w2vgui.workspace.training.moments import Moment, sampled
from w2vgui.workspace.training.timeline import Timeline

if TYPE_CHECKING:
    from w2vgui.workspace.workspace import Workspace

_JOB = "trails"
_MOMENTS = 32
_Company = tuple[Ints, Ints, Floats]  # steps, and for each the ids and cosines of a word's neighbours


class PastCompany:
    """Puts a word, for each moment of the timeline, where its neighbours of that moment are drawn now."""

    def __init__(self, workspace: "Workspace", found: Callable[[], object]) -> None:
        self._workspace, self._found = workspace, found
        self._asked: tuple[object, ...] = ()
        self._company: dict[str, _Company] = {}
        workspace.model_replaced.connect(self._clear)

    def places(self, words: list[str], points: Floats) -> dict[str, dict[int, Floats]]:
        """By step, on a map of the most frequent words. Empty until `found` is called."""
        if self._asked != (asked := (words, len(points))):
            self._look_up(words, len(points))
            self._asked = asked
        return {
            word: dict(zip(steps.tolist(), among(points[ids], cosines), strict=True))
            for word, (steps, ids, cosines) in self._company.items()
        }

    def _look_up(self, words: list[str], drawn: int) -> None:
        def done(company: dict[str, _Company]) -> None:
            self._company = company
            self._found()

        self._clear()
        workspace, past = self._workspace, self._workspace.part(Timeline).past
        if words and past and workspace.latest is not None:
            index = workspace.latest.vocabulary.index
            ids = {word: index[word] for word in words if word in index}
            work = partial(_company_of, ids, sampled(past, _MOMENTS), min(drawn, DEFAULT_WORDS))
            workspace.jobs.start(_JOB, None, work, done)

    def _clear(self) -> None:
        self._workspace.jobs.cancel(_JOB)
        self._asked, self._company = (), {}


def _company_of(ids: dict[str, int], past: list[Moment], top: int, progress: Progress) -> dict[str, _Company]:
    found: dict[str, list[tuple[int, Ints, Floats]]] = {}
    for moment in past:
        progress("", 0)
        unit = unit_rows(moment.vectors[moment.ids < top].astype(np.float32))
        for word, word_id in ids.items():
            others = np.flatnonzero(moment.ids[: len(unit)] != word_id)
            if len(others) >= 10 and len(vector := moment.vectors[moment.ids == word_id]):
                (rows,), (cosines,) = closest((unit_rows(vector.astype(np.float32)) @ unit.T)[:, others])
                found.setdefault(word, []).append((moment.step, moment.ids[others[rows]], cosines))
    columns = {word: [np.array(each) for each in zip(*rows, strict=True)] for word, rows in found.items()}
    return {word: (steps, near, cosines) for word, (steps, near, cosines) in columns.items()}
