"""The chosen queries of a report, each with its stability and, on request, its passages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import isnan
from typing import TYPE_CHECKING, Any, NamedTuple

from w2vgui.analysis.evidence import Passage, passages
from w2vgui.analysis.stability import MOST_BLENDED, Stability, WordStability
from w2vgui.core.errors import W2VError
from w2vgui.project.project import Project
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.query import METHODS, Answer, ask

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

PASSAGES = 3  # for each word of a query

# Words times epochs times blended runs. Up to this, a stability check takes under a minute.
_QUICK_TRAINING = 50_000_000


class Hit(NamedTuple):
    word: str
    score: float
    uses: int
    stability: WordStability | None

    @property
    def interval(self) -> str:
        steady = self.stability
        return "" if steady is None or isnan(steady.low) else f"{steady.low:.2f} to {steady.high:.2f}"


@dataclass(frozen=True)
class Answered:
    query: str
    measure: str
    hits: list[Hit]
    remarks: list[str]
    passages: list[Passage] = field(default_factory=list)


def answered(
    embedding: Embedding,
    query: str,
    options: Mapping[str, Any],
    stability: Stability | None,
    quoted_corpus: "Corpus | None",
) -> Answered:
    """`options` are those of `ask`. Passages are drawn only from a `quoted_corpus`."""
    answer = ask(embedding, query, **options)
    rows = stability.of_query(query, answer.hits, **options) if stability else [None] * len(answer.hits)
    hits = [
        Hit(word, score, embedding.vocabulary.count(word), row)
        for (word, score), row in zip(answer.hits, rows, strict=True)
    ]
    quotes = (
        [line for word in answer.words for line in _passages(quoted_corpus, word)] if quoted_corpus else []
    )
    measure = METHODS["mul"] if answer.method == "mul" else "Cosine"
    return Answered(query, measure, hits, [*_remarks(answer, options), *answer.notes], quotes)


def _passages(corpus: "Corpus", word: str) -> list[Passage]:
    try:
        return passages(corpus, word, PASSAGES)
    except W2VError:  # its vector came from subwords, or from an earlier corpus
        return []


def _remarks(answer: Answer, options: Mapping[str, Any]) -> list[str]:
    remarks = answer.details
    if answer.similarity or answer.kind == "odd":
        return remarks
    if (within := options.get("within")) is not None:
        remarks.append(f"Only a list of {len(within):,} words was searched.")
    if (least := options.get("min_count", 0)) > 1:
        remarks.append(f"Only words seen at least {least:,} times were searched.")
    return remarks


def is_quick_to_check(project: Project) -> bool:
    link, snapshot = project.corpus, project.snapshot
    if not (link and snapshot):
        return False
    settings = snapshot.settings
    return link.words * settings.epochs * min(settings.blend, MOST_BLENDED) <= _QUICK_TRAINING


def check_queries(embedding: Embedding, queries: Sequence[str], **options: Any) -> None:
    """Refuses a query that has no answer, before any time is spent on the report."""
    for query in queries:
        try:
            ask(embedding, query, **options)
        except W2VError as error:
            raise W2VError(f"The report can't answer “{query}”. {error}") from error
