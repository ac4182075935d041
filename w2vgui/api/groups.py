"""Groups of documents, corpora or models, compared."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from w2vgui.analysis.evidence.uses import word_id
from w2vgui.api.model import Model, Source, corpus_of, opened
from w2vgui.api.uses import Cuts, Several, as_model, several, use_space
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, part_of, silent
from w2vgui.corpus.corpus import Corpus
from w2vgui.corpus.joining import joined
from w2vgui.corpus.splitting import split_documents
from w2vgui.findings.aligned import AlignedComparison
from w2vgui.findings.comparison import DRAWN, NEIGHBOURS, Comparison, Side, check_two_sides
from w2vgui.findings.differences import SHUFFLES
from w2vgui.findings.finding import Question
from w2vgui.findings.group_finding import group_finding
from w2vgui.findings.groups import GroupComparison
from w2vgui.findings.units import units_of

CONTROLS = 10


def compare(
    first: Source,
    second: "Source | None" = None,
    *,
    by: str | None = None,
    at: Cuts = (),
    only: Several = (),
    where: Several = (),
    words: Several = (),
    unit: str | None = None,
    controls: int = CONTROLS,
    neighbours: int = NEIGHBOURS,
    scheduler: str | None = None,
    progress: Progress = silent,
    **choices: Any,
) -> Comparison:
    """Tests `words`, or else ranks all words, between two corpora or the groups that `by` makes of one.

    `unit` is a column, such as the speaker, whose documents are shuffled together. `controls` placebos are
    run beside a ranking. Corpora share one model, trained here with `choices`, so `scheduler` is not used.
    Two models are aligned instead, and have no test.
    """
    asked = Asked(
        by or None,
        several(at),
        several(only),
        several(where),
        several(words),
        unit or None,
        controls,
        neighbours,
    )
    parts = [opened(part, progress) for part in (first, second) if part is not None]
    return answer(parts, asked, progress, **choices)[0]


def periods(
    parts: Sequence[Source],
    *,
    scheduler: str | None = None,
    progress: Progress = silent,
    **choices: Any,
) -> Comparison:
    """Several corpora, which share one model, or several models. `.follow(word)` goes through them."""
    return _sides([opened(part, progress) for part in parts], Asked(), progress, choices, is_ranked=False)[0]


def split(corpus: Source, by: str, at: Cuts = (), only: Several = ()) -> list[Corpus]:
    """The corpus's parts by a column, "file", "folder" or "date", cut into periods `at` dates or numbers."""
    corpus = corpus_of(corpus)
    names, groups, _ = split_documents(corpus, by, several(at), several(only))
    return [corpus.select(np.flatnonzero(groups == group), name) for group, name in enumerate(names)]


@dataclass(frozen=True)
class Asked:
    """The arguments of `compare` that make its question."""

    by: str | None = None
    at: Sequence[str] = ()
    only: Sequence[str] = ()
    where: Sequence[str] = ()
    words: Sequence[str] = ()
    unit: str | None = None
    controls: int = CONTROLS
    neighbours: int = NEIGHBOURS

    def __post_init__(self) -> None:
        if not 0 <= self.controls <= SHUFFLES:
            raise W2VError(f"The number of controls must be from 0 to {SHUFFLES}, not {self.controls}.")
        if self.neighbours < 1:
            raise W2VError(f"The number of neighbours must be at least 1, not {self.neighbours}.")


def answer(
    parts: Sequence[Model | Corpus], asked: Asked, progress: Progress, drawn: int = DRAWN, **choices: Any
) -> tuple[Comparison, Model]:
    """The comparison of any number of parts, and the model that now keeps its finding."""
    trained = 0 if isinstance(parts[0], Model) else 0.85
    comparison, model = _sides(
        parts, asked, part_of(progress, 0, trained), choices, is_ranked=not asked.words
    )
    question: Question = vars(asked) | {key: choices[key] for key in choices.keys() & {"min_count"}}
    if isinstance(comparison, GroupComparison):
        finding = group_finding(
            comparison, question, asked.words, asked.neighbours, drawn, part_of(progress, trained, 1)
        )
    else:
        question["second"] = [*comparison.names[1:]]
        finding = comparison.answer(question, asked.words, asked.neighbours, drawn)
    comparison.finding = model.findings.add(finding)
    comparison.notes = list(finding.notes)
    return comparison, model


def _sides(
    parts: Sequence[Model | Corpus],
    asked: Asked,
    progress: Progress,
    choices: dict[str, Any],
    *,
    is_ranked: bool,
) -> tuple[GroupComparison | AlignedComparison, Model]:
    models = [part for part in parts if isinstance(part, Model)]
    corpora = [part for part in parts if isinstance(part, Corpus)]
    min_count = choices.get("min_count")
    if models:  # a minimum count still chooses the words that are ranked
        choices = {key: value for key, value in choices.items() if key != "min_count"}
    if (
        (len(parts) == 1) != bool(asked.by)
        or not parts
        or (not asked.by and (asked.at or asked.only or asked.where))
    ):
        raise W2VError("Give two models or two corpora, or one corpus and a column to split it by.")
    if asked.by:
        source = parts[0]
        corpus = corpus_of(source, progress)
        names, groups, notes = split_documents(corpus, asked.by, asked.at, asked.only, asked.where)
    elif len(corpora) == len(parts):
        source = corpus = joined(corpora)
        names, notes = [part.name for part in corpora], []
        groups = np.repeat(np.arange(len(parts)), [part.document_count for part in corpora])
    elif len(models) == len(parts):
        return _aligned(models, asked, min_count), as_model(models[0], **choices)
    else:
        raise W2VError("Compare models with models, or corpora with corpora.")
    # All that can be wrong with the question is found before any training.
    if is_ranked:
        check_two_sides(names)
    for word in asked.words:
        word_id(corpus, word)
    units = units_of(corpus, groups, asked.unit)
    model = as_model(source, progress, **choices)
    comparison = GroupComparison(use_space(model), names, groups, units, min_count or 0, asked.controls)
    comparison.notes += notes
    return comparison, model


def _aligned(models: Sequence[Model], asked: Asked, min_count: int | None) -> AlignedComparison:
    if asked.unit:
        raise W2VError("Two models are compared by their vectors alone, so there are no units to shuffle.")
    sides = [
        Side(
            model.name or f"model {number}",
            None,
            model.project.corpus.words if model.project.corpus else None,
        )
        for number, model in enumerate(models, 1)
    ]
    return AlignedComparison(sides, [model.embedding for model in models], min_count)
