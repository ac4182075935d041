"""The scene of a map: its colours, and the marks of a query."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from w2vgui.core.arrays import Floats, Ints
from w2vgui.maps.frames import SHAPELESS, Frame
from w2vgui.maps.scene import FEW_WORDS, NO_GROUP, Colouring, Groups, Parallelogram, Role, Scale, Scene
from w2vgui.vectors.answer import Answer
from w2vgui.vectors.embedding import Embedding, unit_rows
from w2vgui.vectors.lookup import ids_for

COLOURINGS = {"cluster": "Cluster", "frequency": "Frequency", "similarity": "Similarity", "lists": "My lists"}
_MOST_HITS = 20  # marked on the map
_STRETCH = 1.75


@dataclass(frozen=True)
class Look:
    """What is shown on top of the points."""

    colour_by: str = "cluster"
    answer: Answer | None = None
    lists: Mapping[str, Sequence[str]] = field(default_factory=dict)
    picked: Sequence[str] = ()  # a region or a cluster
    pinned: Sequence[str] = ()
    trails: Mapping[str, Floats] = field(default_factory=dict)
    is_part: bool = False  # a map of chosen words, on which others would have no true place


def map_scene(frame: Frame, look: Look) -> Scene:
    roles, links, arrows = _marks(look.answer)
    roles |= {word: "pinned" for word in look.pinned if word not in roles}
    rows = {word: row for word in roles if (row := frame.drawn.row_of(word)) is not None}
    guests = frame.guests(
        word for word, role in roles.items() if not look.is_part or role in ("chosen", "answer")
    )
    rows |= {word: len(frame.drawn) + i for i, word in enumerate(guests)}
    colouring, front = _colouring(frame, look)
    return Scene(
        [*frame.drawn.words, *guests],
        np.vstack([frame.points, *guests.values()]),
        colouring.followed_by(len(guests)),
        marks={rows[word]: role for word, role in roles.items() if word in rows},
        links=[(rows[a], rows[b], strength) for a, b, strength in links if a in rows and b in rows],
        arrows=[(rows[a], rows[b]) for a, b in arrows if a in rows and b in rows],
        analogy=_parallelogram(frame.drawn.embedding, [word for pair in arrows for word in pair]),
        guests=[rows[word] for word in guests],
        trails={rows[word]: trail for word, trail in look.trails.items() if word in rows and len(trail)},
        front=frame.drawn.rows_of(look.picked) if look.picked else front,
        stretch=1 if frame.method == "pca" else _STRETCH,
        caption=frame.caption,
    )


def _marks(
    answer: Answer | None,
) -> tuple[dict[str, Role], list[tuple[str, str, float]], list[tuple[str, str]]]:
    if answer is None:
        return {}, [], []
    roles: dict[str, Role] = dict.fromkeys(answer.words, "chosen")
    hits = answer.hits[:_MOST_HITS]
    if not hits:
        return roles, [], []
    best = hits[0][0]
    if answer.analogy:
        a, b, c = answer.analogy
        return roles | {best: "answer"}, [], [(a, b), (c, best)]
    if answer.kind == "odd":
        return roles | {best: "answer"}, [], []
    roles |= {word: "near" for word, _ in hits if word not in roles}
    if answer.kind == "expression":
        return roles | {best: "answer"}, [], []
    return roles, [(answer.words[0], word, max(score, 0)) for word, score in hits], []


def _parallelogram(embedding: Embedding, words: list[str]) -> Parallelogram | None:
    if not words or any(embedding.find(word) is None for word in words):
        return None
    units = embedding.units_of(words)
    basis, sides = np.linalg.qr((units[1:3] - units[0]).T)
    if len(sides) < 2:  # vectors of one dimension span no plane
        return None
    return Parallelogram(words, (units - units[0]) @ basis * np.sign(sides.diagonal()))


def _colouring(frame: Frame, look: Look) -> tuple[Colouring, Ints | None]:
    """The colours, and the rows that they single out."""
    drawn = frame.drawn
    if look.colour_by == "cluster":
        names = frame.clusters.names(drawn.words)
        is_cloud = frame.method == "live" and (frame.kept or 0) < SHAPELESS
        is_named = len(drawn) > FEW_WORDS and any(names) and not is_cloud
        return Groups(frame.clusters.labels, names if is_named else (), named_in_place=True), None
    if look.colour_by == "frequency":
        return _by_frequency(frame), None
    labels = np.full(len(drawn), NO_GROUP)
    if look.colour_by == "lists":
        for group, words in reversed(list(enumerate(look.lists.values()))):
            ids = [i for entry in words for i in ids_for(drawn.embedding.vocabulary, entry)]
            labels[np.isin(drawn.ids, ids)] = group
        return Groups(labels, list(look.lists)), np.flatnonzero(labels != NO_GROUP) if look.lists else None
    answer = look.answer
    if answer is None or any(drawn.embedding.find(word) is None for word in answer.words):
        return Groups(labels), None
    cosines = np.einsum("wd,d->w", drawn.unit, unit_rows(drawn.embedding.combined(answer.terms)))
    # The query's own words would take up the top of the scale, and leave the rest one colour.
    others = np.delete(cosines, drawn.rows_of(answer.words))
    low, high = (float(np.median(others)), float(others.max())) if len(others) else (0, 1)
    title = f"Cosine with {answer.words[0] if answer.kind == 'word' else 'the query'}"
    return Scale((cosines - low) / (high - low or 1), title, f"≤ {low:.2f}", f"{high:.2f}"), None


def _by_frequency(frame: Frame) -> Scale:
    vocabulary, ids = frame.drawn.embedding.vocabulary, frame.drawn.ids
    if vocabulary.has_counts:
        counts = np.maximum(vocabulary.counts[ids], 1)
        # A few very common words would take up most of the scale.
        low, high = int(counts.min()), int(np.quantile(counts, 0.99))
        levels = np.log(counts / low) / (np.log(high / low) or 1)
        return Scale(levels, "Count", f"{low:,}", f"≥ {high:,}")
    return Scale(1 - ids / max(ids[-1], 1), "Place in the file", f"{ids[-1] + 1:,}", f"{ids[0] + 1:,}")
