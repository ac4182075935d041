"""The map in view: it follows a training, remembers each moment, and is saved with the project."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from psygnal import Signal

from w2vgui.core.arrays import Floats, Ints
from w2vgui.maps.frames import Frame, Still
from w2vgui.maps.layout.methods import DEFAULT_WORDS
from w2vgui.maps.scene import Scene
from w2vgui.maps.sequence import Recipe, Track
from w2vgui.maps.views.words import COLOURINGS, Look, map_scene
from w2vgui.project.sections import MAP, SavedMap
from w2vgui.vectors.embedding import Embedding
from w2vgui.workspace.map.saving import layouts_of, track_of
from w2vgui.workspace.map.trails import PastCompany
from w2vgui.workspace.map.worker import MapWorker
from w2vgui.workspace.training.probes import Probes
from w2vgui.workspace.training.timeline import Timeline

if TYPE_CHECKING:
    from w2vgui.workspace.workspace import Workspace

_WIDEST_GAP = 0.15  # of a training; a moment between stills that are farther apart is laid out afresh
_QUICK_WORDS = 10_000  # a larger layout shows its progress and can be cancelled


class MapFrames:
    changed = Signal()

    def __init__(self, workspace: "Workspace") -> None:
        self._workspace = workspace
        self._timeline, self._probes = workspace.part(Timeline), workspace.part(Probes)
        self.worker = MapWorker(workspace, self.changed.emit)
        self.recipe = Recipe()
        self.frame: Frame | None = None
        self._tracks: dict[Recipe, Track] = {}
        self._past: Track | None = None  # lays out a moment that has no still
        self._moment: int | None = None
        workspace.model_replaced.connect(self._clear)
        workspace.embedding_changed.connect(self._follow_timeline)
        workspace.training.changed.connect(self._interrupt_tsne)

    @property
    def words(self) -> list[str]:
        return self.frame.drawn.words if self.frame else []

    @property
    def ids(self) -> Ints:
        """Of the drawn words, in `frame.drawn.embedding`."""
        return self.frame.drawn.ids if self.frame else np.zeros(0, np.int64)

    @property
    def points(self) -> Floats:
        return self.frame.points if self.frame else np.zeros((0, 2), np.float32)

    def choose(self, **recipe: Any) -> None:
        """Sets the `method`, the `top` number of words, or the `only` words to lay out."""
        self.recipe = replace(self.recipe, **recipe)
        self._tracks = {
            key: track for key, track in self._tracks.items() if key.only in (None, self.recipe.only)
        }
        self._timeline.draw(np.arange(self.recipe.top))
        self.worker.drop()
        self._past = None
        self._look_back()

    def poll(self) -> None:
        workspace = self._workspace
        if not self.worker.is_free or (workspace.latest is None and workspace.corpus is None):
            return
        if not self.worker.ready:
            self.worker.prepare()
            return
        for track, embedding in ((self._past, workspace.embedding), (self._track, workspace.latest)):
            if track and embedding is not None and not track.is_at(embedding, self._maturity(embedding)):
                self._advance(track, embedding)
                return

    @property
    def _track(self) -> Track:
        """t-SNE can't follow a training, so the live layout stands in for it until the end."""
        workspace, recipe = self._workspace, self.recipe
        if recipe.method == "tsne" and self._maturity(workspace.embedding) < 1:
            recipe = replace(recipe, method="live")
        return self._tracks.setdefault(recipe, Track(recipe))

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
        return 1.0 if snapshot is None or is_over else self._step(embedding) / snapshot.status.steps

    def _advance(self, track: Track, embedding: Embedding) -> None:
        step, maturity, like, recipe = (
            self._step(embedding),
            self._maturity(embedding),
            self.frame,
            track.recipe,
        )

        def done(frame: Frame | None) -> None:
            if frame is None:
                self.choose(only=None)
                return
            track.frame, track.maturity = frame, maturity
            main = self._tracks.get(recipe)
            is_worth_keeping = track is main or frame.settled
            if main and main.frame and is_worth_keeping and main.frame.drawn.words == frame.drawn.words:
                main.history.record(step, Still.of(frame, self._probes.words))
            if track is self._past or (track is self._track and self._workspace.moment is None):
                self.frame = frame
                self.changed.emit()
            self.poll()

        is_slow = (
            track.frame is None and len(recipe.only or range(min(recipe.top, len(embedding)))) > _QUICK_WORDS
        )
        title = "Running t-SNE" if recipe.method == "tsne" else "Laying out the map" if is_slow else None
        retreat = {"method": "live"} if recipe.method == "tsne" else {"top": DEFAULT_WORDS, "only": None}
        self.worker.start(
            title,
            lambda progress: track.next_frame(embedding, maturity, like, progress),
            done,
            lambda: self.choose(**retreat),
        )

    def _follow_timeline(self) -> None:
        moment = self._workspace.moment
        if moment != self._moment:
            self._moment = moment
            self._look_back()

    def _look_back(self) -> None:
        """Shows what is already known of the moment in view, and starts on the rest."""
        workspace, track = self._workspace, self._track
        embedding, snapshot, frame = workspace.embedding, workspace.snapshot, track.frame
        if workspace.moment is None or embedding is None or snapshot is None:
            self._past, self.frame = None, frame or self.frame
        else:
            still = track.history.at(workspace.moment, _WIDEST_GAP * snapshot.status.steps)
            drawn = track.recipe.drawn(embedding)
            if still and frame and drawn.words == frame.drawn.words:
                self._past, self.frame = None, still.frame(drawn, track.recipe.method)
            else:
                self._past = self._past or Track(track.recipe)
        self.changed.emit()
        self.poll()

    def _interrupt_tsne(self) -> None:
        if self.recipe.method == "tsne" and self._workspace.training.is_running:
            self.worker.drop()

    def _clear(self) -> None:
        self._tracks, self.frame, self._past, self._moment = {}, None, None, None
        self.recipe = replace(self.recipe, only=None)
        self.worker.drop()
        self.changed.emit()


class MapState(MapFrames):
    """`changed` fires for anything in `scene()`."""

    SECTION = MAP

    def __init__(self, workspace: "Workspace") -> None:
        super().__init__(workspace)
        self.colour_by = "cluster"
        self.picked: list[str] = []  # a lassoed region or a cluster
        self.axes: list[str] | None = None  # across and up, once the user has typed either
        self._company = PastCompany(workspace, self._announce)
        for signal in (workspace.selection.answered, workspace.lists.changed, self._probes.changed):
            signal.connect(self._announce)

    def scene(self) -> Scene | None:
        frame, workspace = self.frame, self._workspace
        if frame is None or not self.worker.ready:
            return None
        pinned, trails = self._probes.words, self._trails(frame)
        answer, lists = workspace.selection.answer, workspace.lists.named
        look = Look(self.colour_by, answer, lists, self.picked, pinned, trails, bool(self.recipe.only))
        return map_scene(frame, look)

    def choose(self, **recipe: Any) -> None:
        if recipe.keys() & {"top", "only"}:
            self.picked = []
        super().choose(**recipe)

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
        if self.frame:
            words = self.words
            self.pick([words[row] for row in self.frame.clusters.members(cluster).tolist()])

    def saved(self) -> SavedMap | None:
        if (latest := self._workspace.latest) is None:
            return None
        layouts = layouts_of(self._tracks.values(), latest)
        return SavedMap(self.recipe.method, self.recipe.top, self.colour_by, self.axes, layouts)

    def restore(self, saved: SavedMap | None) -> None:
        saved = saved or SavedMap(Recipe.method, Recipe.top, "cluster", None, [])
        latest = self._workspace.latest
        tracks = [] if latest is None else [track_of(layout, latest) for layout in saved.layouts]
        self._tracks = {track.recipe: track for track in tracks}
        self.colour_by = saved.colour if saved.colour in COLOURINGS else "cluster"
        self.axes = saved.axes
        self.choose(method=saved.method, top=saved.top)

    def _trails(self, frame: Frame) -> dict[str, Floats]:
        track, pinned, until = self._track, self._probes.words, self._step(self._workspace.embedding)
        if not (pinned and track.frame and track.frame.drawn.words == frame.drawn.words):
            return {}
        guesses = {} if self.recipe.only else self._company.places(pinned, frame.points)
        return {
            word: track.history.trail(word, frame.drawn.row_of(word), until, guesses.get(word, {}))
            for word in pinned
        }

    def _announce(self) -> None:
        self.changed.emit()

    def _clear(self) -> None:
        self.picked = []
        if self._workspace.training.is_idle:  # something else was opened; a new run keeps them
            self.axes = None
        super()._clear()
