"""One way of mapping a model, with its latest frame and its past."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from w2vgui.core.progress import Progress
from w2vgui.maps.frames import Drawn, Frame, History
from w2vgui.maps.layout.methods import DEFAULT_WORDS, MAX_WORDS
from w2vgui.vectors.embedding import Embedding

if TYPE_CHECKING:
    from w2vgui.maps.layout.tracker import Tracker


@dataclass(frozen=True)
class Recipe:
    method: str = "live"
    top: int = DEFAULT_WORDS
    only: tuple[str, ...] | None = None  # words that are laid out alone

    def drawn(self, embedding: Embedding) -> Drawn:
        return Drawn.of(embedding, MAX_WORDS if self.only else self.top, self.only)


@dataclass(eq=False)
class Track:
    recipe: Recipe
    frame: Frame | None = None
    maturity: float = 0.0  # of the frame's vectors
    history: History = field(default_factory=History)
    _tracker: "Tracker | None" = None

    def is_at(self, embedding: Embedding, maturity: float) -> bool:
        frame = self.frame
        return bool(
            frame and frame.settled and frame.drawn.embedding is embedding and self.maturity == maturity
        )

    def next_frame(
        self, embedding: Embedding, maturity: float, like: Frame | None, progress: Progress
    ) -> Frame | None:
        """For a worker thread. A first frame will resemble `like`. None if there are no words to draw."""
        from w2vgui.maps.layout.tracker import Tracker

        frame = self.frame
        drawn = frame.drawn if frame and frame.drawn.embedding is embedding else self.recipe.drawn(embedding)
        self._tracker = self._tracker or Tracker(self.recipe.method, frame or like)
        return self._tracker.advance(drawn, maturity, progress) if len(drawn) else None
