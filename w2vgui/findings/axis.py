"""Whether two lists make a sound axis: do its pairs agree, and does it do more than tell documents apart?"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from w2vgui.analysis.evidence.uses import containing, document_edges
from w2vgui.analysis.word_list import note_on_missing
from w2vgui.core.arrays import Floats
from w2vgui.core.errors import W2VError
from w2vgui.core.wording import listed
from w2vgui.findings.concept import word_totals
from w2vgui.findings.finding import Cell, Chart, Column, Finding, Question, Series, Table
from w2vgui.findings.suggestions import needed_vectors
from w2vgui.findings.uses import UseSpace
from w2vgui.vectors.embedding import Embedding, unit_rows

# Any axis of topics has a share of up to about a half, since documents have topics.
MOSTLY = 0.6
_FREQUENT, _FEWEST_USES, _FEWEST_WORDS, _SAMPLE = 2000, 20, 30, 1_000_000
_STANDARD_ERRORS = 2
_COLUMNS = (
    Column("first", "Word"),
    Column("second", "Against"),
    Column("agreement", "Agreement", "+.2f", "The mean cosine of its difference with the other pairs'."),
)
_METHOD = (
    "Lists of one length were paired in order; otherwise each word of the longer was paired with the nearest "
    "of the shorter. Agreement was the mean cosine between the differences of two pairs that share no word. "
    f"The documents' share was the squared correlation, over up to {_FREQUENT:,} frequent words, between a "
    "word's cosine with the axis and the mean cosine of the documents that it occurs in."
)


class Separation(NamedTuple):
    share: float  # of the variance in words' positions that their documents foretell
    warning: str


def separation(space: UseSpace, direction: Floats) -> Separation | None:
    """None for a single document, or a text too small to tell."""
    corpus, edges = space.corpus, document_edges(space.corpus)
    cosines = np.vecdot(space.table[:-1], direction) / space.weights
    sums, weights = word_totals(space, np.column_stack([cosines * space.weights, space.weights]), edges).T
    leans = sums / np.maximum(weights, 1e-9)
    sample = np.arange(0, len(corpus.tokens), len(corpus.tokens) // _SAMPLE + 1)
    rows, size = space.rows[corpus.tokens.ids[sample]], len(space.table)
    uses, total = (np.bincount(rows, each, size)[:-1] for each in (None, leans[containing(edges, sample)]))
    frequent = np.flatnonzero(uses >= _FEWEST_USES)[:_FREQUENT]
    foretold = total[frequent] / uses[frequent]
    if len(frequent) < _FEWEST_WORDS or min(foretold.std(), cosines[frequent].std()) < 1e-6:
        return None
    share = float(max(np.corrcoef(foretold, cosines[frequent])[0, 1], 0) ** 2)
    if share < MOSTLY:
        return Separation(share, "")
    pulls = (leans - np.average(leans, weights=weights)) * weights
    high, low = corpus.citation(int(pulls.argmax())), corpus.citation(int(pulls.argmin()))
    return Separation(
        share,
        f"This axis mostly separates documents, such as {high} from {low}: where a word occurs accounts for "
        f"{share:.0%} of the variation along it. Train on texts that are more alike, or on one of them.",
    )


def axis_finding(
    embedding: Embedding,
    space: UseSpace | None,
    words: Sequence[str],
    against: Sequence[str],
    question: Question,
) -> Finding:
    first, second = needed_vectors(embedding, words), needed_vectors(embedding, against)
    direction = np.mean([*first.values()], axis=0) - np.mean([*second.values()], axis=0)
    if both := [word for word, vector in first.items() if any((vector == v).all() for v in second.values())]:
        raise W2VError(f"Both ends of the axis have {listed(both)}. Keep it at one of them.")
    pairs = _pairs(
        first, second, list(zip(words, against, strict=False)) if len(words) == len(against) else []
    )
    differences = unit_rows(np.array([first[a] - second[b] for a, b in pairs]))
    # Two pairs that share a word would agree through that word alone.
    are_apart = np.array([[a != c and b != d for c, d in pairs] for a, b in pairs])
    cosines, others = differences @ differences.T * are_apart, are_apart.sum(axis=1)
    agreements = np.where(others > 0, cosines.sum(axis=1) / np.maximum(others, 1), np.nan)
    names = [f"{a} – {b}" for a, b in pairs]
    verdict, summary = _verdict(names, agreements, int(others.sum()) // 2, embedding.dim)
    parted = separation(space, unit_rows(direction)) if space else None
    missing = [word for word in (*words, *against) if word not in first and word not in second]
    rows = ((*pair, agreement) for pair, agreement in zip(pairs, agreements, strict=True))
    series = Series.of("Agreement", agreements)
    return Finding(
        "check_axis",
        f"Axis of {listed(words, 2)} against {listed(against, 2)}",
        question,
        verdict,
        (Table.of("Pairs", _COLUMNS, rows),),
        Chart("estimates", (series,), tuple(names), "Agreement with the other pairs", reference=0),
        notes=tuple(filter(None, [parted and parted.warning, note_on_missing(missing)])),
        method=_METHOD,
        summary=summary | {"documents_share": parted.share if parted else None},
    )


def _pairs(
    first: dict[str, Floats], second: dict[str, Floats], in_order: list[tuple[str, str]]
) -> list[tuple[str, str]]:
    if pairs := [(a, b) for a, b in in_order if a in first and b in second]:
        return pairs
    if len(first) < len(second):
        return [(a, b) for b, a in _pairs(second, first, [])]
    return [(a, max(second, key=lambda b: float(second[b] @ vector))) for a, vector in first.items()]


def _verdict(names: list[str], agreements: Floats, comparisons: int, dim: int) -> tuple[str, dict[str, Cell]]:
    if not comparisons:
        advice = "It takes two pairs with no word in common to tell whether an axis is sound."
        return advice, {"agreement": None, "odd_pair": None}
    mean = float(np.nanmean(agreements))
    # Unrelated directions have cosines of about 1/√dim, or more, since words don't fill the space evenly.
    is_clear = mean > _STANDARD_ERRORS / np.sqrt(dim * min(comparisons, len(names)))
    standing = "They share a direction." if is_clear else "That is too little to trust the axis."
    verdict = f"The {len(names)} pairs agree by {mean:.2f}, where 1 is parallel and 0 unrelated. {standing}"
    if np.isfinite(agreements).sum() < 3:
        return verdict, {"agreement": mean, "odd_pair": None}
    odd = int(np.nanargmin(agreements))
    verdict += f" The odd pair is {names[odd]} ({agreements[odd]:.2f})."
    return verdict, {"agreement": mean, "odd_pair": names[odd]}
