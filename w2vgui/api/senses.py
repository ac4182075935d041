"""The senses of a word."""

from collections.abc import Sequence

import numpy as np

from w2vgui.analysis.evidence.uses import containing, document_edges, word_id
from w2vgui.api.model import Source, corpus_of, opened
from w2vgui.api.uses import Cuts, Several, as_model, several, use_space
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, silent
from w2vgui.corpus.filters import are_matching
from w2vgui.findings.finding import Finding, Question
from w2vgui.findings.periods import grouped
from w2vgui.findings.sense_finding import Asked, sense_finding
from w2vgui.findings.senses import MOST_SENSES

_MOST_USES = 500_000  # each is a row of the finding


def senses(
    source: Source,
    word: str,
    *,
    k: int | None = None,
    names: Sequence[str] = (),
    by: str = "",
    at: Cuts = (),
    where: Several = (),
    progress: Progress = silent,
) -> Finding:
    """The uses of `word` in `k` groups, or the suggested number. "serve, served" takes two forms together.

    `names` are for the groups, the largest first; those with one name are joined. They are counted by the
    column `by`, whose periods start `at` these values. `where` keeps only some documents.
    """
    if k is not None and k not in range(1, MOST_SENSES + 1):
        raise W2VError(f"The number of senses must be from 1 to {MOST_SENSES}, not {k}.")
    source = opened(source, progress)
    corpus = corpus_of(source, progress)
    forms = list(dict.fromkeys(word_id(corpus, form.strip()) for form in word.split(",") if form.strip()))
    if not forms:
        raise W2VError("Give a word whose senses are to be found.")
    word = ", ".join(corpus.vocabulary.words[form] for form in forms)
    cuts, conditions = several(at), several(where)
    names = [" ".join(name.split()) for name in several(names)]
    kept = are_matching(corpus, conditions)
    uses = np.flatnonzero(np.isin(corpus.tokens.ids, forms, kind="sort"))
    uses = uses[kept[containing(document_edges(corpus), uses)]]
    if len(uses) > _MOST_USES:
        raise W2VError(f"“{word}” has over {_MOST_USES:,} uses. Keep only some documents, with a filter.")
    if cuts and not by:
        raise W2VError("To cut the counts into periods, choose the column to count by.")
    asked = Asked(word, k, names, grouped(corpus, by, cuts, conditions) if by else None)
    model = as_model(source, progress)
    question: Question = {"word": word, "k": k, "names": [*names], "by": by, "at": [*cuts]}
    question["where"] = [*conditions]
    return model.findings.add(sense_finding(use_space(model, progress), uses, asked, question, progress))
