"""Training, from Python."""

from pathlib import Path
from typing import Any

from w2vgui.api.model import Model
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, silent
from w2vgui.corpus.corpus import Corpus
from w2vgui.project.project import Project
from w2vgui.training.defaults import settings_for
from w2vgui.training.snapshot import Snapshot


def train(
    corpus: Corpus | str | Path, *, start: Model | None = None, progress: Progress = silent, **choices: Any
) -> Model:
    """Learns vectors. A setting that isn't given is chosen from the corpus. `start` is trained further."""
    from w2vgui.corpus.reading import read_corpus
    from w2vgui.training.trainer import train_to_end

    if not isinstance(corpus, Corpus):
        corpus = read_corpus(corpus, progress=progress)
    before = snapshot_of(start) if start is not None else None
    snapshot = train_to_end(
        corpus.tokens, settings_for(corpus.tokens, before, choices), progress, start=before
    )
    return Model(Project.trained(snapshot, corpus), corpus)


def snapshot_of(model: Model) -> Snapshot:
    if model.snapshot is None:
        raise W2VError(
            f"{model.path} holds no output vectors, so it can't be trained further. Use a project."
        )
    return model.snapshot
