"""The map as the user has set it up: its points, colours and marks. It is saved with the project."""

from typing import TYPE_CHECKING, Any

from w2vgui.analysis.maps.frame import Frame
from w2vgui.analysis.maps.scenes import COLOURINGS, Look, map_scene
from w2vgui.core.arrays import Floats
from w2vgui.project.sections import MAP, SavedMap
from w2vgui.projection.scene import Scene
from w2vgui.workspace.map_frames import MapFrames
from w2vgui.workspace.map_saving import layouts_of, track_of
from w2vgui.workspace.map_track import Recipe
from w2vgui.workspace.map_trails import PastCompany

if TYPE_CHECKING:
    from w2vgui.workspace.workspace import Workspace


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
        if self._workspace.training.state == "idle":  # something else was opened; a new run keeps them
            self.axes = None
        super()._clear()
