"""What a query gives back."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from w2vgui.core.vocabulary import Vocabulary
from w2vgui.vectors.embedding import Scored


class Rank(NamedTuple):
    """Where one of the query's own words would have stood, had none of them been left out."""

    word: str
    rank: int  # 1 is the top
    score: float


class Similarity(NamedTuple):
    cosine: float
    angle: float  # degrees
    dot: float  # of the vectors at their own lengths


@dataclass(frozen=True)
class Answer:
    kind: Literal["word", "analogy", "expression", "similarity", "odd"]
    terms: Scored  # the query's words, as the vocabulary spells them, with their weights
    # Best first. For "similarity", the second word and its cosine with the first.
    # For "odd", each word and its cosine with the mean of all, the odd one first.
    hits: Scored
    ranks: list[Rank] = field(default_factory=list)  # for "analogy" and "expression"
    notes: list[str] = field(default_factory=list)
    similarity: Similarity | None = None
    method: str = "add"  # with "mul" the scores are 3CosMul's, which can pass 1; otherwise cosines
    rank: str = "cosine"  # "careful" if the hits were ranked with care; otherwise they follow their scores

    @property
    def words(self) -> list[str]:
        return [word for word, _ in self.terms]

    @property
    def analogy(self) -> tuple[str, str, str] | None:
        """(a, b, c), if the query asks what is to c as b is to a."""
        if self.kind != "analogy":
            return None
        a, b, c = (word for word, _ in sorted(self.terms, key=lambda term: term[1]))
        return a, b, c

    @property
    def measure(self) -> str:
        """What the scores of `hits` are."""
        return "3CosMul" if self.method == "mul" else "cosine"

    @property
    def order(self) -> str:
        """Why the cosines don't simply fall from the first hit to the last, or nothing."""
        return "Ranked with care: a rarer word needs a higher cosine." if self.rank == "careful" else ""

    @property
    def details(self) -> list[str]:
        """What it says besides its hits, in sentences."""
        if self.similarity:
            return [f"Angle {self.similarity.angle:.1f}°; dot product {self.similarity.dot:.4f}."]
        if self.kind == "odd":
            return [f"The odd one out is “{self.hits[0][0]}”. Each cosine is with the mean of all the words."]
        ranks = ", ".join(f"{word} {rank:,} ({score:.4f})" for word, rank, score in self.ranks)
        own = ranks and f"The query's own words are left out. They would have ranked: {ranks}."
        return [sentence for sentence in (self.order, own) if sentence]

    def table(self, vocabulary: Vocabulary) -> tuple[list[str], list[list[Any]]]:
        """The header and rows of a spreadsheet of the hits, with their counts if these are known."""
        width = 3 if vocabulary.has_counts else 2
        rows = [[word, round(score, 6), vocabulary.count(word)][:width] for word, score in self.hits]
        return ["word", self.measure, "count"][:width], rows
