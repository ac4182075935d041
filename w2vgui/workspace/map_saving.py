"""The map's section of a project: for each track, its last frame and then its history."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np

from w2vgui.analysis.clusters import MOST_CLUSTERS, Clusters
from w2vgui.analysis.maps.frame import Drawn, Frame
from w2vgui.analysis.maps.history import Still
from w2vgui.core.errors import W2VError
from w2vgui.project.project import Project, Section
from w2vgui.projection.methods import METHODS
from w2vgui.vectors.embedding import Embedding
from w2vgui.workspace.map_track import Recipe, Track

SECTION = "map"


def as_section(choices: dict[str, Any], tracks: Iterable[Track], latest: Embedding) -> Section:
    entries: list[dict[str, Any]] = []
    arrays = {}
    for track in tracks:
        if track.frame is None or track.recipe.only:
            continue
        last = Still.of(track.frame, precision=np.float32)
        stills: list[tuple[int | None, Still]] = [(None, last), *track.history.stills.items()]
        number = len(entries)
        arrays[f"points{number}"] = last.points
        arrays[f"past{number}"] = np.array(
            [still.points for still in track.history.stills.values()], np.float16
        )
        arrays[f"clusters{number}"] = np.array([still.clusters.labels for _, still in stills], np.int8)
        entries.append(
            {
                "method": track.recipe.method,
                "top": track.recipe.top,
                "settled": track.is_at(latest, 1.0),
                "stills": [_described(step, still) for step, still in stills],
            }
        )
    return Section({**choices, "tracks": entries}, arrays)


def tracks_in(section: Section, latest: Embedding) -> list[Track]:
    """Raises one of Python's own errors if the section is damaged."""
    tracks = []
    for number, entry in enumerate(section.data["tracks"]):
        recipe = checked_recipe(entry)
        drawn = recipe.drawn(latest)
        points = [section.arrays[f"points{number}"], *section.arrays[f"past{number}"]]
        parts = zip(entry["stills"], points, section.arrays[f"clusters{number}"], strict=True)
        last, *past = (_still(*part, len(drawn)) for part in parts)
        track = Track(recipe, last.frame(drawn, recipe.method), maturity=float(entry["settled"] is True))
        track.history.stills = {
            int(each["step"]): still for each, still in zip(entry["stills"][1:], past, strict=True)
        }
        tracks.append(track)
    return tracks


def checked_recipe(data: dict[str, Any]) -> Recipe:
    if data["method"] not in METHODS:
        raise ValueError("an unknown method")
    return Recipe(data["method"], int(data["top"]))


def saved_frame(project: Project, drawn: Drawn, method: str) -> Frame | None:
    """The settled map of these words, if the project holds a sound one."""
    with suppress(W2VError, LookupError, TypeError, ValueError, AttributeError):
        for track in tracks_in(project.sections[SECTION], project.embedding):
            frame = track.frame
            if frame and track.maturity == 1 and (frame.method, frame.drawn.words) == (method, drawn.words):
                return frame
    return None


def _described(step: int | None, still: Still) -> dict[str, Any]:
    guests = {word: point.tolist() for word, point in still.guests.items()}
    return {"step": step, "kept": still.kept, "names": still.clusters.central, "guests": guests}


def _still(data: dict[str, Any], points: Any, labels: Any, count: int) -> Still:
    """The kernels trust their input, so every number is checked."""
    names = [[int(row) for row in rows] for rows in data["names"]]
    guests = {word: np.array(point, np.float32).reshape(2) for word, point in data["guests"].items()}
    if not (
        (points.shape, labels.shape, labels.dtype.kind) == ((count, 2), (count,), "i")
        and all(np.abs(each.astype(np.float32)).max() < 1e4 for each in (points, *guests.values()))
        and 0 <= labels.min() <= labels.max() < len(names) <= MOST_CLUSTERS
        and all(0 <= row < count for rows in names for row in rows)
    ):
        raise ValueError("the map belongs to other vectors")
    return Still(
        points, Clusters(labels, names), None if data["kept"] is None else float(data["kept"]), guests
    )
