"""The vectors of uses of a model and its corpus, from which every finding starts."""

from collections.abc import Sequence
from copy import copy
from typing import Any
from weakref import WeakKeyDictionary

from w2vgui.api.model import Model
from w2vgui.api.training import train
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, silent
from w2vgui.corpus.corpus import Corpus
from w2vgui.findings.uses import UseSpace
from w2vgui.vectors.embedding import Embedding

Several = str | Sequence[str]
Cuts = str | float | Sequence[str | float]

_spaces: WeakKeyDictionary[Embedding, UseSpace] = WeakKeyDictionary()


def several(given: Cuts) -> list[str]:
    """One or more, as a question keeps them."""
    return [str(each) for each in ([given] if isinstance(given, str | int | float) else given)]


def corpus_of(source: Model | Corpus, progress: Progress = silent) -> Corpus:
    return source.find_corpus(progress=progress) if isinstance(source, Model) else source


def as_model(source: Model | Corpus, progress: Progress = silent, **choices: Any) -> Model:
    """A corpus is trained, with any settings in `choices`."""
    if not isinstance(source, Model):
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
