"""Whether two lists of words lean toward two others."""

from collections.abc import Sequence

from w2vgui.api.model import Model, needs_model
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, silent
from w2vgui.findings.association import association_finding
from w2vgui.findings.finding import Finding, Question

_MOST_WORDS = 1000  # in a list


@needs_model
def association(
    model: Model,
    targets: Sequence[str | Sequence[str]],
    attributes: Sequence[str | Sequence[str]],
    *,
    progress: Progress = silent,
) -> Finding:
    """The word embedding association test. Its `summary` has "effect", "p", "exact" and "missing".

    `targets` and `attributes` are two lists each. A list may be a string, with spaces or commas in it.
    """
    if any(isinstance(pair, str) or len(pair) != 2 for pair in (targets, attributes)):
        raise W2VError("An association test needs two lists of targets and two lists of attributes.")
    lists = [
        words.replace(",", " ").split() if isinstance(words, str) else list(words)
        for words in (*targets, *attributes)
    ]
    if max(map(len, lists)) > _MOST_WORDS:
        raise W2VError(f"A list of an association test may hold at most {_MOST_WORDS:,} words.")
    progress("Testing the association", 0)
    typed = [" ".join("_".join(word.split()) for word in words) for words in lists]
    question: Question = {"targets": [*typed[:2]], "attributes": [*typed[2:]]}
    return model.findings.add(association_finding(model.embedding, lists, question))
