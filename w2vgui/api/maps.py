"""Pictures of a model. Each `save_` function writes PNG, SVG or CSV, by the suffix of its path."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from w2vgui.analysis.word_list import found_and_missing, split_words
from w2vgui.api.model import Model, needs_model
from w2vgui.core.errors import W2VError
from w2vgui.core.picture_paths import check_picture_path
from w2vgui.core.progress import Progress, silent
from w2vgui.maps.export import Map, save_picture
from w2vgui.maps.frames import Drawn, Frame
from w2vgui.maps.layout.methods import DEFAULT_WORDS, MAX_WORDS
from w2vgui.maps.views.axes import AxesPlot, plot_along
from w2vgui.maps.views.graph import neighbour_graph
from w2vgui.maps.views.heat import heat_map
from w2vgui.maps.views.words import COLOURINGS, Look, map_scene
from w2vgui.project.sections import LISTS, MAP
from w2vgui.vectors.query import ask

if TYPE_CHECKING:
    from w2vgui.analysis.stability import Stability

DRAWN_SECTIONS = (MAP.name, LISTS.name)  # the parts of a project that pictures use
Words = str | Iterable[str]  # a string is split at commas and line ends, or else at spaces


@needs_model
def map_points(
    model: Model,
    method: str = "live",
    top: int | None = None,
    *,
    words: Words = (),
    progress: Progress = silent,
) -> list[tuple[str, float, float]]:
    """(word, x, y) for the `top` most frequent words, of all or of `words`."""
    return list(Map(map_scene(frame_of(model, method, top, words, progress), Look())).rows)


@needs_model
def save_map(
    model: Model,
    path: str | Path,
    method: str = "live",
    top: int | None = None,
    *,
    words: Words = (),
    query: str = "",
    colour: str = "cluster",
    min_count: int = 0,
    rank: str = "careful",
    progress: Progress = silent,
) -> float | None:
    """Marks the answer to `query`, among words seen `min_count` times.

    Returns the share of neighbours kept, if there are over 11 words.
    """
    check_picture_path(path, model.inputs)
    lists = LISTS.content(model.project.sections) or {}
    if colour not in COLOURINGS:
        raise W2VError(f"The colouring (--colour) must be {' or '.join(COLOURINGS)}, not {colour!r}.")
    if colour == "similarity" and not query:
        raise W2VError("Colouring by similarity needs a word to be similar to (--query).")
    if colour == "lists" and not lists:
        raise W2VError("Colouring by lists needs a project with word lists, which are made in the window.")
    if min_count > 1 and not query:
        raise W2VError(
            "A minimum count narrows the answers to a query (--query) or a graph (--graph). "
            "For fewer dots, lower the number of words (--top)."
        )
    answer = ask(model.embedding, query, min_count=_usable(model, min_count), rank=rank) if query else None
    look = Look(colour, answer, lists, is_part=bool(words))
    frame = frame_of(model, method, top, words, progress)
    save_picture(Map(map_scene(frame, look)), path, model.inputs)
    return frame.kept


@needs_model
def axes(
    model: Model, x: str, y: str = "", *, words: Words = (), stability: "Stability | None" = None
) -> AxesPlot:
    """The cosine of each word with the expressions `x` and `y`; see the result's `.header` and `.rows`.

    With no `words`, it takes the frequent words that lie farthest out. `stability` adds intervals.
    """
    intervals = stability.axis_intervals if stability else None
    return plot_along(model.embedding, _listed(model, words), [x, y] if y else [x], intervals)


@needs_model
def save_axes(
    model: Model,
    path: str | Path,
    x: str,
    y: str = "",
    *,
    words: Words = (),
    stability: "Stability | None" = None,
) -> None:
    """Draws or tabulates what `axes` gives."""
    check_picture_path(path, model.inputs)
    save_picture(axes(model, x, y, words=words, stability=stability), path, model.inputs)


@needs_model
def save_graph(
    model: Model,
    path: str | Path,
    word: str,
    *,
    within: Words = (),
    min_count: int = 0,
    rank: str = "careful",
) -> None:
    """A word's neighbours and their neighbours, among the words of `within` seen `min_count` times."""
    listed = _listed(model, within) or None
    graph = neighbour_graph(
        model.embedding, word, within=listed, min_count=_usable(model, min_count), rank=rank
    )
    save_picture(graph, path, model.inputs)


@needs_model
def save_heat_map(model: Model, path: str | Path, words: Words, *, grouped: bool = True) -> None:
    """The cosine of each pair of `words`. If `grouped`, similar words are put side by side."""
    check_picture_path(path, model.inputs)
    save_picture(heat_map(model.embedding, _listed(model, words), grouped), path, model.inputs)


def _listed(model: Model, words: Words) -> list[str]:
    return split_words(words, model.embedding) if isinstance(words, str) else list(words)


def _usable(model: Model, min_count: int) -> int:
    if min_count > 1 and not model.embedding.vocabulary.has_counts:
        raise W2VError("These vectors came with no counts, so a minimum count can't be applied.")
    return min_count


def frame_of(model: Model, method: str, top: int | None, words: Words, progress: Progress) -> Frame:
    """A map that was saved from the window is used as it is, so that a figure matches what was seen."""
    if listed := _listed(model, words):
        found = found_and_missing(model.embedding, listed)[0]
        return Frame.made(
            Drawn.of(model.embedding, MAX_WORDS if top is None else top, found), method, progress
        )
    drawn = Drawn.of(model.embedding, DEFAULT_WORDS if top is None else top)
    saved = MAP.content(model.project.sections)
    return (saved and saved.settled_frame(drawn, method)) or Frame.made(drawn, method, progress)
