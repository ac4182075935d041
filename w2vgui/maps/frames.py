"""One state of the map: its words, their points and their clusters."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, part_of, silent
from w2vgui.maps.clusters import Clusters, find_clusters
from w2vgui.maps.layout.geometry import place
from w2vgui.maps.layout.methods import DEFAULT_WORDS, MAX_WORDS, METHODS, project
from w2vgui.vectors.embedding import Embedding, unit_rows

SHAPELESS = 0.12  # a live layout that keeps less than this is still a cloud
_KEPT_SAMPLE = 2000  # words, which measure the share kept to about half a point


@dataclass(frozen=True, eq=False)
class Drawn:
    """The words on a map, with their vectors at one moment."""

    embedding: Embedding
    ids: Ints  # ascending, and so most frequent first

    @classmethod
    def of(cls, embedding: Embedding, top: int, words: Sequence[str] | None = None) -> "Drawn":
        """The `top` most frequent words, of all or of `words`."""
        if not 1 <= top <= MAX_WORDS:
            raise W2VError(f"The number of words (--top) must be from 1 to {MAX_WORDS:,}, not {top:,}.")
        if words is None:
            return cls(embedding, np.arange(min(top, len(embedding))))
        found = {embedding.find(word) for word in words} - {None}
        return cls(embedding, np.sort(np.array(list(found), np.int64))[:top])

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def words(self) -> list[str]:
        words = self.embedding.vocabulary.words
        is_prefix = not len(self) or self.ids[-1] == len(self) - 1
        return words[: len(self)] if is_prefix else [words[i] for i in self.ids.tolist()]

    @cached_property
    def unit(self) -> Floats:
        return unit_rows(self.embedding.vectors[self.ids].astype(np.float32, copy=False))

    def row_of(self, word: str) -> int | None:
        word_id = self.embedding.vocabulary.index.get(word, -1)
        row = int(np.searchsorted(self.ids, word_id))
        return row if row < len(self) and self.ids[row] == word_id else None

    def rows_of(self, words: Sequence[str]) -> Ints:
        """The rows of those that are drawn, ascending."""
        index = self.embedding.vocabulary.index
        return np.flatnonzero(np.isin(self.ids, [index.get(word, -1) for word in words]))


@dataclass(frozen=True)
class LayoutChoice:
    """Which words are laid out, and how."""

    method: str = "live"
    top: int = DEFAULT_WORDS
    only: tuple[str, ...] | None = None  # words that are laid out alone

    def drawn(self, embedding: Embedding) -> Drawn:
        return Drawn.of(embedding, MAX_WORDS if self.only else self.top, self.only)


@dataclass(frozen=True, eq=False)
class Frame:
    drawn: Drawn
    method: str
    points: Floats
    clusters: Clusters
    kept: float | None = None  # the share of each word's 10 nearest neighbours that are nearest here too
    settled: bool = True

    @classmethod
    def at(cls, drawn: Drawn, method: str, points: Floats, previous: Clusters | None = None) -> "Frame":
        """Finished points, with their clusters and the share that they keep."""
        from w2vgui.maps.layout.neighbours import share_kept

        clusters = find_clusters(drawn.words, drawn.unit, None if method == "pca" else points, previous)
        return cls(drawn, method, points, clusters, share_kept(drawn.unit, points, sample=_KEPT_SAMPLE))

    @classmethod
    def made(cls, drawn: Drawn, method: str, progress: Progress = silent) -> "Frame":
        return cls.at(drawn, method, project(drawn.unit, method, part_of(progress, 0, 0.95)))

    def guests(self, words: Iterable[str]) -> dict[str, Floats]:
        """Where those of `words` belong that have a vector and are not drawn."""
        absent, vectors = [word for word in words if self.drawn.row_of(word) is None], {}
        for word in absent:
            if word not in self._placed:
                with suppress(W2VError):
                    vectors[word] = self.drawn.embedding.vector(word)
        if vectors:
            points = place(np.array(list(vectors.values())), self.drawn.unit, self.points)
            self._placed.update(zip(vectors, points, strict=True))
        return {word: self._placed[word] for word in absent if word in self._placed}

    @cached_property
    def _placed(self) -> dict[str, Floats]:
        return {}

    @property
    def caption(self) -> str:
        text = f"{METHODS[self.method]} of {len(self.drawn):,} word{'s' * (len(self.drawn) != 1)}."
        if self.kept is None:
            return text
        return f"{text} It keeps {self.kept:.0%} of each word’s 10 nearest neighbours."


@dataclass(frozen=True, eq=False)
class Still:
    """A frame without its vectors."""

    points: Floats
    clusters: Clusters
    kept: float | None
    guests: Mapping[str, Floats]  # where pinned words outside the drawn set were placed

    @classmethod
    def of(cls, frame: Frame, pinned: Iterable[str] = ()) -> "Still":
        clusters = Clusters(frame.clusters.labels.astype(np.int8), frame.clusters.central)
        return cls(frame.points.astype(np.float16), clusters, frame.kept, frame.guests(pinned))

    def frame(self, drawn: Drawn, method: str) -> Frame:
        return Frame(drawn, method, self.points.astype(np.float32), self.clusters, self.kept)
