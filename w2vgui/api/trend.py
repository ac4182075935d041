"""How the uses of words move through time."""

from w2vgui.analysis.evidence.uses import word_id
from w2vgui.api.model import Source, corpus_of, opened
from w2vgui.api.uses import Cuts, Several, as_model, several, stand_in, use_space
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, silent
from w2vgui.corpus.filters import are_matching
from w2vgui.findings.drift import Drift
from w2vgui.findings.finding import Finding, Question
from w2vgui.findings.periods import periods_of
from w2vgui.findings.trend import trend_finding
from w2vgui.findings.units import units_of
from w2vgui.vectors.embedding import unit_rows
from w2vgui.vectors.query import vector_of


def trend(
    source: Source,
    words: Several,
    *,
    by: str = "",
    at: Cuts = (),
    toward: str = "",
    unit: str | None = None,
    where: Several = (),
    progress: Progress = silent,
) -> Finding:
    """Each word's position in each period: along the query `toward`, or else as distance from its first.

    `by` is a column of dates or numbers, and periods start `at` its values; both are otherwise found.
    Documents that share a value of the column `unit` count as one. `where` keeps only some documents.
    """
    source = opened(source, progress)
    corpus = corpus_of(source, progress)
    asked = [word_id(corpus, word) for word in several(words)]
    if not asked:
        raise W2VError("Give at least one word to follow.")
    ids = {corpus.vocabulary.words[number]: number for number in asked}
    cuts, conditions = several(at), several(where)
    periods = periods_of(corpus, by, cuts, are_matching(corpus, conditions))
    units = units_of(corpus, periods.of_document, unit or None)
    if toward := toward.strip():
        vector_of(stand_in(source).embedding, toward)
    model = as_model(source, progress)  # only now, so that a mistake in the question costs no training
    direction = unit_rows(vector_of(model.embedding, toward)) if toward else None
    drift = Drift(use_space(model, progress), units, direction, asked)
    question: Question = {"words": [*ids], "by": periods.column, "at": [*cuts], "toward": toward}
    question |= {"unit": unit or None, "where": [*conditions]}
    return model.findings.add(trend_finding(drift, periods, ids, question, progress))
