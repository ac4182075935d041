"""What a reader should know before trusting an answer."""

import re
from collections.abc import Iterator

from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.lookup import times

# Below about this many uses, a word's neighbours change much from one training to the next.
RARE_COUNT = 20
_LEADING_HITS = 3


def notes_on(embedding: Embedding, text: str, inputs: list[str], hits: list[str]) -> Iterator[str]:
    vocabulary = embedding.vocabulary
    if embedding.caveat:
        yield embedding.caveat
    if re.fullmatch(r"\w+-\w+", text.strip()) and len(inputs) == 2:
        yield f"“{text.strip()}” has no vector of its own, so it was read as {' minus '.join(inputs)}."
    for word in inputs:
        if word not in vocabulary:
            yield f"“{word}” is not in the vocabulary; its vector was built from its subwords."
        elif not embedding.vector(word).any():
            yield f"“{word}” has a vector of zeros, which is near nothing."
    if vocabulary.has_counts:
        if rare := _rare(embedding, inputs):
            yield f"This answer rests on rare words, so treat it with care: {rare}."
        if rare := _rare(embedding, [word for word in hits[:_LEADING_HITS] if word not in inputs]):
            yield f"Rare words among the best answers may be there by chance: {rare}."


def _rare(embedding: Embedding, words: list[str]) -> str:
    counts = {word: embedding.vocabulary.count(word) for word in words}
    return ", ".join(f"“{word}” (seen {times(n)})" for word, n in counts.items() if 0 < n < RARE_COUNT)
