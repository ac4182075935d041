"""The map in view: it follows a training, remembers each moment, and is saved with the project."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import numpy as np
from psygnal import Signal

from w2vgui.core.arrays import Floats
from w2vgui.maps.frames import Frame, LayoutChoice, Still
from w2vgui.maps.layout.methods import DEFAULT_WORDS
from w2vgui.maps.scene import Scene
from w2vgui.maps.sequence import FrameSequence, SavedMap
from w2vgui.maps.trails import PastNeighbours, past_neighbours
from w2vgui.maps.views.words import COLOURINGS, Look, map_scene
from w2vgui.project.sections import MAP
from w2vgui.vectors.embedding import Embedding
from w2vgui.workspace.map.worker import MapWorker
from w2vgui.workspace.training.moments import sampled
from w2vgui.workspace.training.probes import Probes
from w2vgui.workspace.training.timeline import Timeline
from w2vgui.workspace.workspace import Workspace

if TYPE_CHECKING:
    from w2vgui.maps.animation import Animator

_TRAILS_JOB = "trails"
_TRAIL_MOMENTS = 32
_NEARLY_MATURE = 0.999  # while the later runs of a blend join
_WIDEST_GAP = 0.15  # of a training; a moment between stills that are farther apart is laid out afresh
_QUICK_WORDS = 10_000  # a larger layout shows its progress and can be cancelled


class MapState:
    SECTION = MAP
    changed = Signal()  # anything in `scene()`

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._timeline, self._probes = workspace.part(Timeline), workspace.part(Probes)
        self.worker = workspace.part(MapWorker)
        self.choice = LayoutChoice()
        self.frame: Frame | None = None
        self.colour_by = "cluster"
        self.picked: list[str] = []  # a lassoed region or a cluster
        self.axes: list[str] | None = None  # across and up, once the user has typed either
        self._sequences: dict[LayoutChoice, FrameSequence] = {}
        self._animators: WeakKeyDictionary[FrameSequence, Animator] = WeakKeyDictionary()
        self._neighbours: dict[str, PastNeighbours] = {}  # of the pinned words
        self._neighbours_for: tuple[list[str], int] | None = None
        self._past: FrameSequence | None = None  # lays out a moment that has no still
        self._moment: int | None = None
        workspace.model_replaced.connect(self._clear)
        workspace.embedding_changed.connect(self._follow_timeline)
        workspace.training.changed.connect(self._interrupt_tsne)
        answered = workspace.selection.answered
        for signal in (answered, workspace.lists.changed, self._probes.changed, self.worker.changed):
            signal.connect(lambda: self.changed.emit())

    @property
    def words(self) -> list[str]:
        return self.frame.drawn.words if self.frame else []

    @property
    def points(self) -> Floats:
        return self.frame.points if self.frame else np.zeros((0, 2), np.float32)

    def scene(self) -> Scene | None:
        frame, workspace = self.frame, self._workspace
        if frame is None or not self.worker.ready:
            return None
        pinned, trails = self._probes.words, self._trails(frame)
        answer, lists = workspace.selection.answer, workspace.lists.named
        look = Look(self.colour_by, answer, lists, self.picked, pinned, trails, bool(self.choice.only))
        return map_scene(frame, look)

    def choose(self, **changes: Any) -> None:
        """Sets the `method`, the `top` number of words, or the `only` words to lay out."""
        if changes.keys() & {"top", "only"}:
            self.picked = []
        self.choice = replace(self.choice, **changes)
        self._sequences = {
            key: each for key, each in self._sequences.items() if key.only in (None, self.choice.only)
        }
        self._timeline.draw(np.arange(self.choice.top))
        self.worker.drop()
        self._past = None
        self._look_back()

    def colour(self, colour_by: str) -> None:
        self.colour_by = colour_by
        self.changed.emit()

    def set_axes(self, across: str, up: str) -> None:
        self.axes = [across, up]
        self._workspace.touch()

    def pick(self, words: list[str]) -> None:
        self.picked = words
        self.changed.emit()

    def pick_cluster(self, cluster: int) -> None:
        if frame := self.frame:
            self.pick([self.words[row] for row in frame.clusters.typical_first(cluster, frame.drawn.unit)])

    def saved(self) -> SavedMap | None:
        if (latest := self._workspace.latest) is None:
            return None
        whole = [each for each in self._sequences.values() if each.frame and not each.choice.only]
        copies = tuple(each.copy_for(latest, float(each.is_at(latest, 1))) for each in whole)
        return SavedMap(replace(self.choice, only=None), self.colour_by, self.axes, copies)

    def restore(self, saved: SavedMap | None) -> None:
        saved, latest = saved or SavedMap(), self._workspace.latest
        copies = [] if latest is None else [each.copy_for(latest, each.maturity) for each in saved.sequences]
        self._sequences = {each.choice: each for each in copies}
        self.colour_by = saved.colour if saved.colour in COLOURINGS else "cluster"
        self.axes = saved.axes
        self.choose(method=saved.choice.method, top=saved.choice.top)

    def poll(self) -> None:
        workspace = self._workspace
        if not self.worker.is_free or (workspace.latest is None and workspace.corpus is None):
            return
        if not self.worker.ready:
            self.worker.prepare()
            return
        for sequence, embedding in ((self._past, workspace.embedding), (self._sequence, workspace.latest)):
            if (
                sequence
                and embedding is not None
                and not sequence.is_at(embedding, self._maturity(embedding))
            ):
                frame, is_live = sequence.frame, workspace.training.is_running and sequence is not self._past
                if frame and is_live and not frame.settled:
                    # Halfway between two layouts it keeps the neighbours of neither, so it can't rest there.
                    self._advance(sequence, frame.drawn.embedding)
                elif self.worker.is_rested or (frame and frame.drawn.embedding is embedding):
                    self._advance(sequence, embedding)
                return

    @property
    def _sequence(self) -> FrameSequence:
        """t-SNE can't follow a training, so the live layout stands in for it until the end."""
        workspace, choice = self._workspace, self.choice
        if choice.method == "tsne" and self._maturity(workspace.embedding) < 1:
            choice = replace(choice, method="live")
        return self._sequences.setdefault(choice, FrameSequence(choice))

    def _step(self, embedding: Embedding | None) -> int:
        workspace = self._workspace
        if workspace.moment is not None and embedding is not workspace.latest:
            return workspace.moment
        return workspace.snapshot.status.step if workspace.snapshot else 0

    def _maturity(self, embedding: Embedding | None) -> float:
        workspace, snapshot = self._workspace, self._workspace.snapshot
        is_over = embedding is workspace.latest and (
            workspace.training.is_idle or workspace.training.is_preparing
        )
        if snapshot is None or is_over or (step := self._step(embedding)) == snapshot.status.steps:
            return 1.0
        return min(step / snapshot.status.run_steps, _NEARLY_MATURE)

    def _advance(self, sequence: FrameSequence, embedding: Embedding) -> None:
        from w2vgui.maps.animation import Animator  # only now that the worker has loaded Numba

        step, maturity, choice = self._step(embedding), self._maturity(embedding), sequence.choice
        animator = self._animators.setdefault(sequence, Animator(choice, sequence.frame or self.frame))

        def done(frame: Frame | None) -> None:
            if frame is None:
                self.choose(only=None)
                return
            sequence.frame, sequence.maturity = frame, maturity
            main = self._sequences.get(choice)
            if main and main.draws(frame.drawn) and (sequence is main or frame.settled):
                main.record(step, Still.of(frame, self._probes.words))
            if sequence is self._past or (sequence is self._sequence and self._workspace.moment is None):
                self.frame = frame
                self.changed.emit()
            self.poll()

        count = len(choice.only) if choice.only else min(choice.top, len(embedding))
        is_slow = sequence.frame is None and count > _QUICK_WORDS
        title = "Running t-SNE" if choice.method == "tsne" else "Laying out the map" if is_slow else None
        retreat = {"method": "live"} if choice.method == "tsne" else {"top": DEFAULT_WORDS, "only": None}
        self.worker.start(
            title, partial(animator.advance, embedding, maturity), done, lambda: self.choose(**retreat)
        )

    def _follow_timeline(self) -> None:
        moment = self._workspace.moment
        if moment != self._moment:
            self._moment = moment
            self._look_back()

    def _look_back(self) -> None:
        """Shows what is already known of the moment in view, and starts on the rest."""
        workspace, sequence = self._workspace, self._sequence
        embedding, snapshot = workspace.embedding, workspace.snapshot
        if workspace.moment is None or embedding is None or snapshot is None:
            self._past, self.frame = None, sequence.frame or self.frame
        else:
            still = sequence.still_at(workspace.moment, _WIDEST_GAP * snapshot.status.run_steps)
            drawn = sequence.choice.drawn(embedding)
            if still and sequence.draws(drawn):
                self._past, self.frame = None, still.frame(drawn, sequence.choice.method)
            else:
                self._past = self._past or FrameSequence(sequence.choice)
        self.changed.emit()
        self.poll()

    def _trails(self, frame: Frame) -> dict[str, Floats]:
        sequence, pinned, until = self._sequence, self._probes.words, self._step(self._workspace.embedding)
        if not (pinned and sequence.draws(frame.drawn)):
            return {}
        guesses = {}
        if not self.choice.only:
            self._find_neighbours(pinned, len(frame.points))
            guesses = {word: past.places(frame.points) for word, past in self._neighbours.items()}
        return {
            word: sequence.trail(word, frame.drawn.row_of(word), until, guesses.get(word, {}))
            for word in pinned
        }

    def _find_neighbours(self, words: list[str], drawn: int) -> None:
        """Starts the search, unless it was started for these words on a map of this size."""

        def done(found: dict[str, PastNeighbours]) -> None:
            self._neighbours = found
            self.changed.emit()

        latest = self._workspace.latest
        if latest is None or self._neighbours_for == (words, drawn):
            return
        self._neighbours, self._neighbours_for = {}, (words, drawn)
        ids = {word: latest.vocabulary.index[word] for word in words if word in latest.vocabulary}
        moments = [
            (each.step, each.ids, each.vectors) for each in sampled(self._timeline.past, _TRAIL_MOMENTS)
        ]
        work = partial(past_neighbours, ids, moments, min(drawn, DEFAULT_WORDS))
        self._workspace.jobs.start(_TRAILS_JOB, None, work, done)

    def _interrupt_tsne(self) -> None:
        if self.choice.method == "tsne" and self._workspace.training.is_running:
            self.worker.drop()

    def _clear(self) -> None:
        self._sequences, self.frame, self._past, self._moment = {}, None, None, None
        self.choice, self.picked = replace(self.choice, only=None), []
        if self._workspace.training.is_idle:  # something else was opened; a new run keeps them
            self.axes = None
        self._neighbours, self._neighbours_for = {}, None
        self._workspace.jobs.cancel(_TRAILS_JOB)
        self.worker.drop()
        self.changed.emit()
