"""From a source to its corpus, its model and their vectors of uses, with which every finding starts."""

from collections.abc import Sequence
from copy import copy
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from w2vgui.api.model import Model
from w2vgui.api.training import train
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, silent
from w2vgui.corpus.corpus import Corpus
from w2vgui.findings.uses import UseSpace
from w2vgui.project.project import Project
from w2vgui.training.defaults import choose_settings
from w2vgui.vectors.embedding import Embedding

Several = str | Sequence[str]
Cuts = str | float | Sequence[str | float]

_spaces: WeakKeyDictionary[Embedding, UseSpace] = WeakKeyDictionary()


def several(given: Cuts) -> list[str]:
    """One or more, as a question keeps them."""
    return [str(each) for each in ([given] if isinstance(given, str | int | float) else given)]


def stand_in(source: Model | Corpus, **choices: Any) -> Model:
    """The model, or one with the words that training would give, so that a typo costs no training."""
    if isinstance(source, Model):
        return source
    vocabulary = source.vocabulary
    size = vocabulary.size_at(choose_settings(source.tokens, **choices).min_count)
    vectors = np.random.default_rng(0).standard_normal((size, 4), np.float32)
    return Model(Project(Embedding(vocabulary.part(0, size), vectors, vocabulary.part(size))), source)


def as_model(source: Model | Corpus, progress: Progress = silent, **choices: Any) -> Model:
    """A corpus is trained, with any settings in `choices`."""
    if not isinstance(source, Model):
        progress("Training", 0)
        return train(source, progress=progress, **choices)
    if choices:
        raise W2VError(
            f"{source.name or 'This model'} is already trained, so {', '.join(choices)} can't be set."
        )
    return source


def use_space(model: Model, progress: Progress = silent) -> UseSpace:
    """It is kept for as long as the model's vectors are, so the next question starts at once."""
    corpus, embedding = model.find_corpus(progress=progress), model.embedding
    space = _spaces.get(embedding)
    if space is None or space.corpus is not corpus:
        # A shallow copy, since an entry that held its own key would never be dropped.
        space = _spaces[embedding] = UseSpace(corpus, copy(embedding))
    return space
