"""The things that are compared, and one word's use in each of them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from w2vgui.core.errors import W2VError
from w2vgui.project.project import Project
from w2vgui.vectors.embedding import Embedding, Scored
from w2vgui.vectors.lookup import UnknownWord, times_left_out
from w2vgui.vectors.query import candidates

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

# Below this, neighbours are mostly noise.
FEW_WORDS = 30_000


class Use(NamedTuple):
    """A word on one side. Sizes and counts are None for vectors that came without them."""

    side: str
    documents: int | None
    words: int | None
    occurrences: int | None
    per_million: float | None
    neighbours: Scored  # empty if the word was too rare there to get a vector


@dataclass(frozen=True, eq=False)
class Side:
    name: str
    embedding: Embedding
    words: int | None = None  # the length of its text
    documents: int | None = None

    @classmethod
    def of(cls, corpus: "Corpus", embedding: Embedding) -> "Side":
        return cls(corpus.name, embedding, len(corpus.tokens), corpus.document_count)

    @classmethod
    def of_project(cls, project: Project, name: str) -> "Side":
        return cls(name, project.embedding, project.corpus.words if project.corpus else None)

    @property
    def size(self) -> str:
        if self.words is None:
            return f"{len(self.embedding):,} vectors"
        documents = f" in {self.documents:,} documents" if (self.documents or 0) > 1 else ""
        return f"{self.words:,} words{documents}"

    def count(self, word: str) -> int | None:
        embedding = self.embedding
        if len(embedding) and not embedding.vocabulary.has_counts:
            return None
        found = embedding.find(word)
        return (
            times_left_out(embedding.left_out, word)
            if found is None
            else int(embedding.vocabulary.counts[found])
        )

    def use_of(self, word: str, n: int, min_count: int = 0) -> Use:
        count = self.count(word)
        rate = 1e6 * count / self.words if count is not None and self.words else None
        allowed = candidates(self.embedding, None, min_count)[0]
        neighbours = [] if self.embedding.find(word) is None else self.embedding.neighbours(word, n, allowed)
        return Use(self.name, self.documents, self.words, count, rate, neighbours)


@dataclass(frozen=True, eq=False)
class Sides:
    """Two or more corpora, periods or models, in order."""

    sides: tuple[Side, ...]

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.summary})"

    @property
    def summary(self) -> str:
        return "; ".join(f"{side.name}: {side.size}" for side in self.sides)

    @property
    def notes(self) -> list[str]:
        small = [side.name for side in self.sides if side.words is not None and side.words < FEW_WORDS]
        return (
            [f"Under {FEW_WORDS:,} words, so its neighbours are mostly noise: {', '.join(small)}."]
            if small
            else []
        )

    def follow(self, word: str, n: int = 10, min_count: int = 0) -> list[Use]:
        """The word's frequency and its n nearest neighbours on each side, seen `min_count` times there."""
        if n < 1:
            raise W2VError(f"The number of neighbours must be at least 1, not {n}.")
        uses = [side.use_of(word, n, min_count) for side in self.sides]
        if not any(use.occurrences or use.neighbours for use in uses):
            try:
                max((side.embedding for side in self.sides), key=len).id_of(word)
            except UnknownWord as error:
                raise UnknownWord(word, f"“{word}” is on none of the sides.", error.suggestions) from None
        return uses
