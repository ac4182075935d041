"""Words placed along a direction that other words define, such as `she - he`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from w2vgui.analysis.word_list import found_and_missing
from w2vgui.core.arrays import Floats
from w2vgui.maps.scene import Groups, Scene
from w2vgui.vectors.embedding import Embedding, unit_rows
from w2vgui.vectors.query import candidates, terms_of, vector_of

# Gives the low and high ends of each word's position on an axis, as `Stability.axis_intervals` does.
Intervals = Callable[[Sequence[str], str], tuple[Floats, Floats]]
_CONTRASTS = [
    ("she", "he"),
    ("rich", "poor"),
    ("young", "old"),
    ("good", "bad"),
    ("true", "false"),
    ("are", "is"),
]


def positions(embedding: Embedding, words: Sequence[str], axis: str) -> Floats:
    """Each word's cosine with the expression `axis`: above 0 for the words added, below for the others."""
    return embedding.units_of(words) @ unit_rows(vector_of(embedding, axis))


@dataclass(frozen=True, eq=False)
class AxesPlot:
    """Words along one axis or two. Arrays have a row for each word and a column for each axis."""

    words: list[str]
    axes: list[str]
    titles: list[str]
    values: Floats
    intervals: tuple[Floats, Floats] | None
    missing: list[str]  # asked for, but without a vector

    @property
    def header(self) -> list[str]:
        ends = [f"{axis} ({end})" for end in ("low", "high") for axis in self.axes] if self.intervals else []
        return ["word", *self.axes, *ends]

    @property
    def rows(self) -> list[tuple[str | float, ...]]:
        numbers = np.hstack([self.values, *(self.intervals or ())]).astype(np.float64).round(6).tolist()
        return [(word, *row) for word, row in zip(self.words, numbers, strict=True)]

    @property
    def scene(self) -> Scene:
        """With one axis, the words stand one above the other in its order."""
        heights = self.values[:, :1].argsort(axis=0, kind="stable").argsort(axis=0).astype(np.float32)

        def on_plane(values: Floats) -> Floats:
            return np.hstack([np.where(np.isnan(values), self.values, values), heights])[:, :2]

        return Scene(
            self.words,
            on_plane(self.values),
            Groups(np.zeros(len(self.words), np.int64)),
            axes=(self.titles[0], "".join(self.titles[1:])),
            intervals=self.intervals and (on_plane(self.intervals[0]), on_plane(self.intervals[1])),
            stretch=np.inf,
            caption="Each word’s cosine with the axis."
            + " Bars are 90% intervals, from runs on halves of the text." * bool(self.intervals),
        )


def plot_along(
    embedding: Embedding,
    words: Sequence[str],
    axes: Sequence[str],
    intervals: Intervals | None = None,
    min_count: int = 0,
) -> AxesPlot:
    """With no `words`, it takes the frequent words that lie farthest out, none rarer than `min_count`."""
    titles = [_title(embedding, axis) for axis in axes]
    found, missing = found_and_missing(embedding, words or _outermost(embedding, axes, min_count))
    values = np.column_stack([positions(embedding, found, axis) for axis in axes])
    ends = np.stack([intervals(found, axis) for axis in axes], axis=-1) if intervals else None
    return AxesPlot(found, list(axes), titles, values, None if ends is None else (ends[0], ends[1]), missing)


def example_axes(embedding: Embedding) -> tuple[str, str]:
    """Two axes to start from, either of which is empty if the vocabulary lacks the words."""
    known = [f"{a} - {b}" for a, b in _CONTRASTS if a in embedding.vocabulary and b in embedding.vocabulary]
    first, second, *_ = *known, "", ""
    return first, second


def _outermost(
    embedding: Embedding, axes: Sequence[str], min_count: int, among: int = 2000, each_end: int = 8
) -> list[str]:
    allowed = candidates(embedding, None, min_count)[0]
    ids = (np.arange(len(embedding)) if allowed is None else np.flatnonzero(allowed))[:among]
    words = [embedding.vocabulary.words[i] for i in ids.tolist()]
    unit = unit_rows(embedding.vectors[ids])
    orders = [np.argsort(unit @ vector_of(embedding, axis))[::-1] for axis in axes]
    return [words[i] for order in orders for i in (*order[:each_end], *order[-each_end:])]


def _title(embedding: Embedding, axis: str) -> str:
    terms = terms_of(embedding, axis)
    below, above = (", ".join(word for word, weight in terms if weight * sign > 0) for sign in (-1, 1))
    # The invisible marks keep right-to-left words from swapping the two ends.
    return "\u200e" + "      ".join(
        filter(None, [below and f"← {below}\u200e", above and f"{above}\u200e →"])
    )
