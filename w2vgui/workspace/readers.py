"""The slow half of opening. It runs on a job's thread, and so do its imports."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress
from w2vgui.project.project import Project

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

PASTED_NAME = "Pasted text"


def read_any(sources: list[str], progress: Progress) -> "Corpus | tuple[str, Project]":
    from w2vgui.project.opening import kind_of, open_model

    for path in map(Path, sources):
        progress("Looking at the files", 0.0)
        if path.is_file() and (kind := kind_of(path)) != "corpus":
            if len(sources) > 1:
                raise W2VError(f"{path} holds a model, not text. Open it on its own.")
            project = open_model(path, progress)
            project.embedding.prepare()
            return kind, project
    return read_files(sources, {}, progress)


def read_files(sources: list[str], choices: Mapping[str, Any], progress: Progress) -> "Corpus":
    from w2vgui.corpus.reading import read_corpus

    return read_corpus(*sources, progress=progress, **choices)


def read_pasted(text: str, choices: Mapping[str, Any], progress: Progress) -> "Corpus":
    from w2vgui.corpus.reading import read_texts

    return read_texts([(PASTED_NAME, text)], name=PASTED_NAME, progress=progress, **choices)
