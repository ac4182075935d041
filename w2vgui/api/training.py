"""Training, from Python."""

import warnings
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from w2vgui.api.model import Model
from w2vgui.core.errors import W2VError
from w2vgui.core.fields import checked_choices, describe
from w2vgui.core.progress import Progress, silent
from w2vgui.core.read_settings import ReadSettings
from w2vgui.corpus.corpus import Corpus
from w2vgui.project.project import CorpusLink, Project, reading_like
from w2vgui.training.defaults import settings_for
from w2vgui.training.rate_check import rate_warning
from w2vgui.training.snapshot import Snapshot


def train(
    corpus: Corpus | str | Path, *, start: Model | None = None, progress: Progress = silent, **choices: Any
) -> Model:
    """Learns vectors. A setting that isn't given is chosen from the corpus.

    `start` is trained further, on the text read with its options. `choices` may hold reading options too.
    """
    from w2vgui.training.trainer import train_to_end

    before, link = (None, None) if start is None else (snapshot_of(start), start.project.corpus)
    reading = {name: choices.pop(name) for name in describe(ReadSettings) if name in choices}
    corpus = _read_like(link, corpus, checked_choices(ReadSettings, reading), progress)
    snapshot = train_to_end(
        corpus.tokens, settings_for(corpus.tokens, before, choices), progress, start=before
    )
    if warning := rate_warning(corpus.tokens, snapshot):
        warnings.warn(warning, stacklevel=2)
    return Model(Project.trained(snapshot, corpus), corpus)


def _read_like(
    link: CorpusLink | None, text: Corpus | str | Path, choices: dict[str, Any], progress: Progress
) -> Corpus:
    """A Corpus is read again if it lacks an option of the model's that wasn't overruled when it was read."""
    from w2vgui.corpus.reading import read_corpus

    if not isinstance(text, Corpus):
        return read_corpus(text, progress=progress, **reading_like(link, choices))
    if not text.sources:
        if choices:
            raise W2VError(f"{text.name} can't be read again. Give {next(iter(choices))} where it is read.")
        return text
    own = {name: value for name, value in asdict(text.settings).items() if name in text.chosen}
    wanted = reading_like(link, own | choices)
    if replace(text.settings, **wanted) == text.settings:
        return text
    return read_corpus(text.sources, progress=progress, **wanted)


def snapshot_of(model: Model) -> Snapshot:
    if model.snapshot is None:
        raise W2VError(
            f"{model.path} holds no output vectors, so it can't be trained further. Use a project."
        )
    return model.snapshot
