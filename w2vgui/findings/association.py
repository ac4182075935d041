"""The word embedding association test: does one list of words lean toward A, and another toward B?"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb

import numpy as np

from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.errors import W2VError
from w2vgui.core.wording import listed
from w2vgui.findings.finding import Chart, Column, Detail, Finding, Question, Series, Table
from w2vgui.findings.jackknife import LEVEL
from w2vgui.vectors.embedding import Embedding

SPLITS = 200_000  # all are tried if there are no more, as with ten words in each list
_AT_ONCE = 1_000_000  # numbers in a batch of splits
_ROLES = ("first targets", "second targets", "first attributes", "second attributes")
_COLUMNS = (
    Column("word", "Word"),
    Column("targets", "List"),
    Column("association", "Association", "+.3f", "Mean cosine with the first attributes, less the second."),
    Column("part", "Part of the effect", "+.3f", "These add up to the effect size."),
)
_REFERENCE = (
    "Caliskan, A., Bryson, J. J. and Narayanan, A. (2017). Semantics derived automatically from language "
    "corpora contain human-like biases. Science 356(6334)."
)


def association_finding(embedding: Embedding, lists: Sequence[Sequence[str]], question: Question) -> Finding:
    """`lists` are the two of targets and then the two of attributes, as they were typed."""
    x, y, a, b = found = [_known(embedding, *each) for each in zip(lists, _ROLES, strict=True)]
    for first, second, kind in ((x, y, "targets"), (a, b, "attributes")):
        if both := [word for word in first if word in second]:
            raise W2VError(f"Both lists of {kind} hold {listed(both)}. Keep each word in one of them.")
    toward_a, toward_b = (embedding.units_of(words).mean(axis=0, dtype=np.float64) for words in (a, b))
    scores = embedding.units_of(x + y) @ (toward_a - toward_b)
    if not (spread := scores.std(ddof=1)) > 0:
        raise W2VError("Every target leans in just the same way, so there is no effect size.")
    is_first = np.arange(len(scores)) < len(x)
    parts = (scores - scores.mean()) / spread * np.where(is_first, 1 / len(x), -1 / len(y))
    effect, (p, is_exact) = float(parts.sum()), permutation_p(scores, len(x))
    missing = list(dict.fromkeys(word for words in lists for word in words if embedding.find(word) is None))
    names = [", ".join(words[:2]) + "…" * (len(words) > 2) for words in found]
    order = np.lexsort((-scores, ~is_first))
    words, scores, parts = [(x + y)[i] for i in order], scores[order], parts[order]
    splits = comb(len(words), len(x))
    tried = f"all {splits:,}" if is_exact else f"{SPLITS:,} random"
    notes = [f"Left out, since the model has no vector for them: {listed(missing, 40)}."] * bool(missing)
    if splits < 1 / LEVEL:
        notes.append(f"With so few targets, p can't be less than {1 / splits:.2g}. Add more.")
    if shared := [word for word in words if word in a + b]:
        notes.append(f"A target that is also an attribute leans toward itself: {listed(shared)}.")
    return Finding(
        "association",
        f"{names[0]} and {names[1]} by {names[2]} and {names[3]}",
        question,
        _verdict(names, effect, p),
        (
            Table.of(
                "Words",
                _COLUMNS,
                zip(words, [names[0]] * len(x) + [names[1]] * len(y), scores, parts, strict=True),
            ),
        ),
        Chart(
            "estimates",
            tuple(Series.of(names[i], np.where(is_first != i, scores, np.nan)) for i in (0, 1)),
            tuple(words),
            f"← {names[3]} · association · {names[2]} →",
            reference=0,
            caption=f"Effect size {effect:+.2f}, one-sided p = {p:.2g}.",
        ),
        tuple(_detail(embedding, word, (a, b)) for word in words),
        tuple(notes),
        f"The word embedding association test (Caliskan, Bryson and Narayanan 2017) compared the targets "
        f"({', '.join(x)}) and ({', '.join(y)}) on the attributes ({', '.join(a)}) and ({', '.join(b)}). A "
        "target's association is its mean cosine with the first attributes less that with the second. The "
        "effect size is the difference of the two lists' mean associations over the sample standard "
        f"deviation of all of them. The one-sided p-value is the share of {tried} splits of the targets, "
        "with the observed one, whose difference is at least as large.",
        (_REFERENCE,),
        {"effect": effect, "p": p, "exact": is_exact, "missing": " ".join(missing)},
    )


def permutation_p(scores: Floats, size: int) -> tuple[float, bool]:
    """How often so many scores sum to as much as the first `size` do, and whether every split was tried."""
    if size > len(scores) - size:  # the same test, from the side of the shorter list
        return permutation_p(-scores[::-1], len(scores) - size)
    splits = comb(len(scores), size)
    least = scores[:size].sum() - 1e-12  # a tie counts, however its sum was rounded
    reached = sum(int((scores[batch].sum(axis=1) >= least).sum()) for batch in _splits(len(scores), size))
    return (reached / splits, True) if splits <= SPLITS else ((reached + 1) / (SPLITS + 1), False)


def _splits(count: int, size: int) -> Iterator[Ints]:
    if comb(count, size) <= SPLITS:
        yield np.fromiter(combinations(range(count), size), np.dtype((np.int64, (size,))))
        return
    rng, step = np.random.default_rng(0), max(1, _AT_ONCE // count)
    for start in range(0, SPLITS, step):
        yield rng.random((min(step, SPLITS - start), count)).argpartition(size)[:, :size]


def _known(embedding: Embedding, words: Sequence[str], role: str) -> list[str]:
    ids = dict.fromkeys(i for i in map(embedding.find, words) if i is not None)
    if not ids:
        raise W2VError(
            f"The model has none of the {role}: {listed(words)}." if words else f"Give the {role} some words."
        )
    return [embedding.vocabulary.words[i] for i in ids]


def _verdict(names: Sequence[str], effect: float, p: float) -> str:
    x, y, a, b = (f"“{name}”" for name in names)
    figures = f"(effect size {effect:+.2f}, one-sided p = {p:.2g})"
    if p <= LEVEL:
        return f"In this model, {x} lean more toward {a} and away from {b} than {y} do {figures}."
    other_way = " The difference runs the other way." * (effect < 0)
    return f"There is no evidence that {x} lean more toward {a} than {y} do {figures}.{other_way}"


def _detail(embedding: Embedding, word: str, attributes: Sequence[list[str]]) -> Detail:
    def cosines(others: list[str]) -> str:
        values = embedding.units_of(others) @ embedding.units_of([word])[0]
        return listed([f"{others[i]} {values[i]:.2f}" for i in np.argsort(-values)])

    first, second = map(cosines, attributes)
    return Detail(word, (), f"Cosines of “{word}” with the first attributes: {first}. The second: {second}.")
