"""From words to documents: building a concept, scoring texts for it, and searching by meaning."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from w2vgui.analysis.evidence import Passage
from w2vgui.analysis.word_list import split_words
from w2vgui.api.findings import table_with_text
from w2vgui.api.model import Model, Source, corpus_of, needs_model, opened
from w2vgui.api.uses import Cuts, Several, as_model, several, stand_in, use_space
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, silent
from w2vgui.corpus.filters import documents_matching
from w2vgui.findings.axis import axis_finding, separation
from w2vgui.findings.concept import Entries, concept_of, meaning_of
from w2vgui.findings.finding import Cell, Finding, Question
from w2vgui.findings.periods import grouped
from w2vgui.findings.score_finding import Scores
from w2vgui.findings.search import search_finding
from w2vgui.findings.showing import passages_of
from w2vgui.findings.suggestions import suggestions
from w2vgui.findings.uses import UseSpace
from w2vgui.vectors.embedding import unit_rows
from w2vgui.vectors.query import vector_of


@dataclass(frozen=True, eq=False)
class Quoted:
    """Rows that each have a passage. They are a step on the way, so the model does not keep `finding`."""

    model: Model
    finding: Finding

    def __repr__(self) -> str:
        return f"<{self.finding.name}: {len(self)} rows of {', '.join(self.finding.table.keys)}>"

    def __iter__(self) -> Iterator[dict[str, Cell]]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.finding.table.rows)

    @cached_property
    def rows(self) -> list[dict[str, Cell]]:
        """With their text, as `pandas.DataFrame` takes them."""
        return list(table_with_text(self.model, self.finding.table).records())

    @cached_property
    def passages(self) -> list[Passage]:
        """One for each row, or none if the model has no text."""
        quotes = self.finding.table.quotes
        return list(filter(None, passages_of(self.model.corpus, quotes))) if quotes else []


@needs_model
def suggest(
    model: Model, words: Entries, *, reject: Entries = (), n: int = 20, progress: Progress = silent
) -> Quoted:
    """The n best words to add to a list. Call it again with those that you accept, and those you `reject`."""
    _check_number(n, "suggestions")
    words, reject = _entries(model, words), _entries(model, reject)
    question: Question = {"words": [*words], "reject": [*reject], "n": n}
    return Quoted(
        model, suggestions(model.embedding, _any_space(model, progress), words, reject, n, question)
    )


@needs_model
def check_axis(model: Model, words: Entries, against: Entries, *, progress: Progress = silent) -> Finding:
    """How well the pairs of two lists agree, the odd pair, and whether it mostly separates documents."""
    words, against = _entries(model, words), _entries(model, against)
    question: Question = {"words": [*words], "against": [*against]}
    space = _any_space(model, progress)
    return model.findings.add(axis_finding(model.embedding, space, words, against, question))


def axis_warnings(model: Model, axes: Sequence[str], progress: Progress = silent) -> list[str]:
    """For those of these expressions that mostly separate documents."""
    if (space := _any_space(model, progress)) is None or space.corpus.document_count < 2:
        return []
    found = {axis: separation(space, unit_rows(vector_of(model.embedding, axis))) for axis in axes}
    return [f"{axis}: {parted.warning}" for axis, parted in found.items() if parted and parted.warning]


def score(
    source: Source,
    query: Entries,
    *,
    against: Entries = (),
    by: str = "",
    at: Cuts = (),
    unit: str | None = None,
    where: Several = (),
    passages: bool = False,
    progress: Progress = silent,
) -> Finding:
    """A row for each document, or passage, with its score for a query or a list. `against` is another pole.

    With `by`, the mean of each group or period, and the agreement with that column if it holds ratings.
    Documents that share a value of the column `unit` count as one. `where` keeps only some documents.
    """
    source = opened(source, progress)
    corpus = corpus_of(source, progress)
    cuts, conditions = several(at), several(where)
    if not by and (unit or cuts):
        raise W2VError("Units and cuts apply to groups. Choose a column to group the scores by.")
    if unit:
        corpus.column(unit)
    documents = documents_matching(corpus, conditions)
    groups = grouped(corpus, by, cuts, conditions) if by else None
    query, against = (each if isinstance(each, str) else list(each) for each in (query, against))
    if not isinstance(source, Model):
        concept_of(use_space(stand_in(source)), query, against)
    model = as_model(source, progress)  # only now, so that a mistake in the question costs no training
    space = use_space(model, progress)
    progress("Scoring", 0)
    scores = Scores(space, concept_of(space, query, against), documents)
    progress("Scoring", 0.5)
    question: Question = {
        key: each if isinstance(each, str) else [*each]
        for key, each in (("query", query), ("against", against))
    }
    question |= {"by": by, "at": [*cuts], "unit": unit or None, "where": [*conditions]}
    question["passages"] = passages
    return model.findings.add(scores.finding(question, groups, unit or None, passages))


def search(
    source: Source,
    text: str,
    n: int = 10,
    *,
    where: Several = (),
    progress: Progress = silent,
) -> Quoted:
    """The n passages nearest in meaning to a query or a sentence, whether or not they hold its words."""
    _check_number(n, "passages")
    source, conditions = opened(source, progress), several(where)
    documents = documents_matching(corpus_of(source, progress), conditions)
    if not isinstance(source, Model):  # so that a mistake in the text costs no training
        meaning_of(use_space(stand_in(source)), text)
    model = as_model(source, progress)
    space = use_space(model, progress)
    question: Question = {"text": text, "n": n, "where": [*conditions]}
    return Quoted(model, search_finding(space, meaning_of(space, text), n, documents, question))


def _entries(model: Model, words: Entries) -> list[str]:
    return list(dict.fromkeys(split_words(words, model.embedding) if isinstance(words, str) else words))


def _any_space(model: Model, progress: Progress) -> UseSpace | None:
    """None where the text is not at hand, as with imported vectors."""
    try:
        return use_space(model, progress)
    except W2VError:
        return None


def _check_number(n: int, things: str) -> None:
    if n < 1:
        raise W2VError(f"The number of {things} must be at least 1, not {n}.")
