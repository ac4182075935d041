"""The map's tracks as the layouts that a project keeps, and back."""

from collections.abc import Iterable

import numpy as np

from w2vgui.maps.frames import Drawn, Frame, Still
from w2vgui.maps.sequence import Recipe, Track
from w2vgui.project.project import Project
from w2vgui.project.sections import MAP, SavedLayout
from w2vgui.vectors.embedding import Embedding


def layouts_of(tracks: Iterable[Track], latest: Embedding) -> list[SavedLayout]:
    return [
        SavedLayout(
            track.recipe.method,
            track.recipe.top,
            track.is_at(latest, 1.0),
            Still.of(track.frame, precision=np.float32),
            dict(track.history.stills),
        )
        for track in tracks
        if track.frame and not track.recipe.only
    ]


def track_of(layout: SavedLayout, latest: Embedding) -> Track:
    recipe = Recipe(layout.method, layout.top)
    track = Track(recipe, layout.last.frame(recipe.drawn(latest), recipe.method), float(layout.settled))
    track.history.stills = dict(layout.past)
    return track


def saved_frame(project: Project, drawn: Drawn, method: str) -> Frame | None:
    """The settled map of these words, if the project holds one."""
    saved = MAP.content(project.sections)
    for layout in saved.layouts if saved else ():
        frame = track_of(layout, project.embedding).frame
        if frame and layout.settled and (frame.method, frame.drawn.words) == (method, drawn.words):
            return frame
    return None
