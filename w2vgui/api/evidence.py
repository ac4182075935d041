"""The evidence for a model's answers. A Corpus will do in place of a Model, except for predictions."""

from collections.abc import Iterable

from w2vgui.analysis import evidence
from w2vgui.analysis.evidence import Matches, Passage, Prediction, Usage, Why
from w2vgui.analysis.evidence.contexts import DEFAULT_WINDOW
from w2vgui.api.model import Model, Source, corpus_of, opened
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, silent
from w2vgui.corpus.corpus import Corpus


def usage(source: Source, word: str) -> Usage:
    """How often `word` occurs, in how many documents, and whether one of them has nearly all its uses."""
    return evidence.usage(corpus_of(source), word)


def passages(source: Source, word: str, n: int = 20) -> list[Passage]:
    """n uses of a word, phrase or wildcard, spread evenly over the text, each with its source."""
    return matches(source, word).concordance(n)


def matches(
    source: Source, words: str | Iterable[str], *, min_count: int = 1, where: str | Iterable[str] = ()
) -> Matches:
    """The documents and passages that hold any of these words, phrases or wildcards, to count or export."""
    source = opened(source)
    return evidence.matches(
        corpus_of(source), words, source.inputs if isinstance(source, Model) else (), min_count, where
    )


def why(
    source: Source,
    a: str,
    b: str,
    n: int = 10,
    *,
    examples: int = 1,
    window: int | None = None,
    min_count: int | None = None,
    progress: Progress = silent,
) -> Why:
    """The n most telling contexts that two words share. The window and minimum count are the model's."""
    source = opened(source, progress)
    settings = source.snapshot.settings if isinstance(source, Model) and source.snapshot else None
    if window is None:
        window = settings.window if settings else DEFAULT_WINDOW
    if min_count is None:
        min_count = settings.min_count if settings else 1
    return evidence.why(
        corpus_of(source), a, b, n, window=window, min_count=min_count, examples=examples, progress=progress
    )


def predicted_contexts(
    model: Model | Corpus, word: str, n: int = 10, *, min_count: int = 0
) -> list[Prediction]:
    """The n contexts that the model most expects around `word`. It works without the text too."""
    snapshot = model.snapshot if isinstance(model, Model) else None
    if snapshot is None:
        raise W2VError("Predicting contexts needs output vectors, which only a model trained here has.")
    word_id = snapshot.embedding.id_of(word)
    try:
        corpus = corpus_of(model)
    except W2VError:
        corpus = None
    arrays = snapshot.vocabulary, snapshot.inputs, snapshot.outputs
    return evidence.predicted_contexts(*arrays, word_id, n, corpus, snapshot.settings.window, min_count)
