"""Trains a model for each of several corpora, all in the same way."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, silent
from w2vgui.core.train_settings import TrainSettings
from w2vgui.corpus.tokens import Tokens
from w2vgui.experiments.executor import memory_of_run, own_run, run_each, trained
from w2vgui.experiments.sides import FEW_WORDS, Side, Sides
from w2vgui.training.defaults import choose_settings
from w2vgui.training.snapshot import Snapshot
from w2vgui.vectors.embedding import Embedding

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

_FEWEST_EPOCHS = 6


def common_settings(corpora: Sequence["Corpus"], *, to_rank: bool = False, **choices: Any) -> TrainSettings:
    """The same for every side, so that a difference comes from the text. They suit the middle-sized one."""
    by_size = sorted((corpus.tokens for corpus in corpora), key=len)
    settings = replace(choose_settings(by_size[(len(by_size) - 1) // 2], **choices), held_out=0.0)
    if to_rank and choices.get("epochs") is None:
        # A small text is overfitted in the later epochs, and that noise hides real changes.
        settings = replace(
            settings, epochs=max(min(settings.epochs, _FEWEST_EPOCHS), (settings.epochs + 1) // 2)
        )
    return own_run(settings, 0)


def train_sides(
    corpora: Sequence["Corpus"],
    settings: TrainSettings,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Sides:
    """A model of its own for each corpus."""
    texts = [corpus.tokens for corpus in corpora]
    embeddings = dict(
        run_each(
            _train_side,
            texts,
            [(position, own_run(settings, position)) for position in range(len(texts))],
            stage="Training each part",
            memory=memory_of_run(max(texts, key=len), settings),
            scheduler=scheduler,
            progress=progress,
        )
    )
    return Sides(tuple(Side.of(corpus, embeddings[position]) for position, corpus in enumerate(corpora)))


def _train_side(texts: list[Tokens], task: tuple[int, TrainSettings], progress: Progress) -> Embedding:
    """A text too small to train keeps its counts, so that one thin period doesn't spoil the rest."""
    position, settings = task
    tokens = texts[position]
    try:
        return final_vectors(trained(tokens, settings, progress))
    except W2VError:
        if len(tokens) >= FEW_WORDS:
            raise
        return Embedding(tokens.vocabulary.part(0, 0), np.zeros((0, 1), np.float32), tokens.vocabulary)


def final_vectors(snapshot: Snapshot) -> Embedding:
    """Without the builder of unseen words, which would keep the whole snapshot alive."""
    return replace(snapshot.embedding, unseen=None)
