"""Words for a concept: near those that were accepted, and away from those that were rejected."""

from collections.abc import Sequence

import numpy as np

from w2vgui.analysis.word_list import note_on_missing
from w2vgui.core.arrays import Floats
from w2vgui.core.errors import W2VError
from w2vgui.core.wording import listed, number_of
from w2vgui.findings.finding import Column, Finding, Question, Table
from w2vgui.findings.quotes import quotes_at
from w2vgui.findings.showing import QUOTED
from w2vgui.findings.uses import UseSpace
from w2vgui.vectors.embedding import Embedding, unit_rows
from w2vgui.vectors.lookup import ids_for, unknown

# The weight of the rejected words' mean, of which the first few get only a part.
_REPULSION, _FIRST_FEW = 0.5, 2
_COLUMNS = (
    Column("suggestion", "Suggestion"),
    Column("cosine", "Cosine", ".2f"),
    Column("count", "Count", ","),
)
_METHOD = (
    "Words were ranked by their cosine with the mean unit vector of the accepted words, less up to "
    f"{_REPULSION} of that of the rejected. Where counts were known, a rarer word needed a higher cosine."
)


def entry_vectors(embedding: Embedding, entries: Sequence[str]) -> dict[str, Floats]:
    """A unit vector for each entry that has one. A wildcard's commoner words count for more."""
    vocabulary, vectors = embedding.vocabulary, {}
    for entry in entries:
        if ids := ids_for(vocabulary, entry):
            weights = vocabulary.counts[ids] if vocabulary.has_counts else None
            mean = np.average(unit_rows(embedding.vectors[ids]), axis=0, weights=weights)
            vectors[entry] = unit_rows(mean).astype(np.float32)
    return vectors


def needed_vectors(embedding: Embedding, entries: Sequence[str]) -> dict[str, Floats]:
    if not entries:
        raise W2VError("Give at least one word to start from.")
    if not (vectors := entry_vectors(embedding, entries)):
        raise unknown(embedding.vocabulary, embedding.left_out, entries[0])
    return vectors


def suggestions(
    embedding: Embedding,
    space: UseSpace | None,
    words: list[str],
    rejected: list[str],
    n: int,
    question: Question,
) -> Finding:
    """With the text, each has a passage that is typical of it, whether or not that suits the concept."""
    vocabulary, accepted = embedding.vocabulary, needed_vectors(embedding, words)
    away = list(entry_vectors(embedding, [word for word in rejected if word not in words]).values())
    direction = np.mean([*accepted.values()], axis=0) - _REPULSION * sum(away) / (len(away) + _FIRST_FEW)
    cosines = embedding.cosines(direction)
    ranking = embedding.ranking(cosines, [])
    ranking.merits[[i for entry in (*words, *rejected) for i in ids_for(vocabulary, entry)]] = -np.inf
    ids = ranking.best(n).tolist()
    found = [vocabulary.words[i] for i in ids]
    counts = [vocabulary.counts[i] if vocabulary.has_counts else None for i in ids]
    rows = list(zip(found, cosines[ids], counts, strict=True))
    table = Table.of("Suggestions", _COLUMNS, rows)
    if space and all(word in space.corpus.vocabulary for word in found):
        quotes = quotes_at(space.corpus, (space.typical_uses(space.positions(word), 1)[0] for word in found))
        quoted = ((*row, quote.source, None, None, None) for row, quote in zip(rows, quotes, strict=True))
        table = Table.of("Suggestions", (*_COLUMNS, Column("source", "Source"), *QUOTED), quoted, quotes)
    missing = [word for word in words if word not in accepted]
    return Finding(
        "suggest",
        f"Words like {listed(words, 3)}",
        question,
        f"{number_of(len(found), 'suggestion')} to add to {listed(words, 6)}.",
        (table,),
        notes=(note_on_missing(missing),) if missing else (),
        method=_METHOD,
    )
