"""A comparison of groups in words, tables and a chart."""

from collections.abc import Sequence

import numpy as np

from w2vgui.core.progress import Progress
from w2vgui.core.wording import in_a_series, number_of
from w2vgui.findings.comparison import Change, frequency_chart, frequency_table
from w2vgui.findings.contrast import Contrast, Difference, Ranking
from w2vgui.findings.differences import FEWEST_UNITS, SHUFFLES
from w2vgui.findings.finding import Chart, Column, Detail, Finding, Part, Question, Series, Table
from w2vgui.findings.groups import GroupComparison
from w2vgui.findings.jackknife import LEVEL
from w2vgui.findings.periods import dates_differ
from w2vgui.findings.quotes import quotes_at
from w2vgui.findings.units import BLOCKS, DOCUMENTS
from w2vgui.findings.uses import METHOD, REFERENCES

_EFFECT = Column(
    "distance",
    "Effect",
    ".4f",
    "The squared distance between the groups' mean uses, over the variance of all uses. 0 is the same use.",
)
_P = Column("p", "p", ".3f", "The share of shuffles in which the groups lie as far apart.")
_Q = Column("q", "q", ".3f", "The share of false discoveries to expect, if this word is taken as the last.")
_RANKED = (Column("word", "Word"), Column("change"), _EFFECT, *map(Column, Change._fields[3:6]), _P, _Q)
_CHOSEN = (
    Column("word", "Word"),
    _EFFECT,
    *(Column(end, end.title(), ".4f", "An end of the effect's 95% interval.") for end in ("low", "high")),
    _P,
    Column("first_count"),
    Column("second_count"),
)
_FALSE_DISCOVERIES = (
    "Storey, J. D. and Tibshirani, R. (2003). Statistical significance for genomewide studies. PNAS 100(16)."
)


def group_finding(
    comparison: GroupComparison,
    question: Question,
    words: Sequence[str],
    neighbours: int,
    drawn: int,
    progress: Progress,
) -> Finding:
    """About `words`, or else the ranking of all words, of which the first are `drawn`."""
    words = list(dict.fromkeys(map(comparison.spelling, words)))
    readings = {word: comparison.readings(word, neighbours) for word in words}
    uses = {
        word: [side.use(each.uses, each.nearest) for side, each in zip(comparison.sides, own, strict=True)]
        for word, own in readings.items()
    }
    remarks: dict[str, str] = {}
    tables: tuple[Table, ...]
    if not words:
        verdict = _ranking_verdict(comparison, comparison.rankings(progress))
        changes = comparison.changes(None)
        tables = (Table.of("Words that differ most", _RANKED, changes),)
        top = {comparison.difference(each.word): each.change > 0 for each in changes[:drawn]}
        chart = _chart(top, "q", f"The first {len(top)} of {len(changes):,} words. ")
    elif len(comparison.sides) == 2:
        tested = {word: [each.difference(word) for each in comparison.contrasts] for word in words}
        remarks = {word: _word_verdict(comparison, each) for word, each in tested.items()}
        verdict = _words_verdict(comparison, tested, remarks)
        others = [_other_p(each) for each in comparison.contrasts[1:]]
        rows = [
            (*first, *(each.uses for each in readings[word]), *(each.p for each in rest))
            for word, (first, *rest) in tested.items()
        ]
        tables = (Table.of("The chosen words", (*_CHOSEN, *others), rows), frequency_table(uses))
        chart = _chart({first: _differs(first) for first, *_ in tested.values()}, "p")
    else:
        verdict = f"A difference is tested between two groups, and there are {len(comparison.sides)}."
        tables, chart = (frequency_table(uses),), frequency_chart(uses)
    details = tuple(
        Detail(
            word,
            tuple(
                Part(
                    name,
                    each.uses,
                    tuple(dict(each.nearest)),
                    quotes_at(comparison.space.corpus, each.typical),
                )
                for name, each in zip(comparison.names, own, strict=True)
            ),
            "" if remarks.get(word, "") in verdict else remarks[word],
        )
        for word, own in readings.items()
    )
    is_tested = len(comparison.sides) == 2
    return Finding(
        "compare",
        comparison.title(words),
        question,
        verdict,
        tables,
        chart,
        details,
        notes=(*comparison.notes, *(_cautions(comparison, question) if is_tested else ())),
        method=f"{METHOD} {_method(comparison, not words)}" if is_tested else METHOD,
        references=REFERENCES if words else (*REFERENCES, _FALSE_DISCOVERIES),
    )


def _differs(difference: Difference) -> bool:
    return difference.p is not None and difference.p <= LEVEL


def _chart(differences: dict[Difference, bool], measure: str, which: str = "") -> Chart | None:
    if all(each.distance is None for each in differences):
        return None
    series = tuple(
        Series.of(
            name,
            *np.array([each[1:4] if found == kind else [None] * 3 for each, found in differences.items()]).T,
        )
        for kind, name in ((True, f"{measure} ≤ {LEVEL}"), (False, "Within chance"))
    )
    labels = tuple(each.word for each in differences)
    unmarked = " A word with no mark has too few uses." * any(each.p is None for each in differences)
    caption = f"{which}Bars are 95% intervals.{unmarked}"
    return Chart("estimates", series, labels, "Effect", reference=0, caption=caption)


def _other_p(contrast: Contrast) -> Column:
    return Column("other_p", f"p by {contrast.units.kind}", ".3f", f"When {_shuffling(contrast)}.")


def _shuffling(contrast: Contrast) -> str:
    units = contrast.units
    if units.kind in (DOCUMENTS, BLOCKS):
        return f"shuffling {len(units):,} {units.kind}"
    return f"shuffling each {units.kind} whole ({len(units):,} units)"


def _doubt(comparison: GroupComparison, found: Sequence[bool]) -> list[str]:
    """What to make of two tests that disagree. `found` has the outcome of each."""
    are_columns = [each.units.kind not in (DOCUMENTS, BLOCKS) for each in comparison.contrasts]
    if len(found) < 2 or not any(found) or found[are_columns.index(True)]:
        return []
    return [comparison.contrasts[are_columns.index(True)].units.doubt]


def _too_few_units(contrast: Contrast) -> str:
    first, second = np.bincount(contrast.units.groups, minlength=2)
    if min(first, second) >= FEWEST_UNITS:
        return ""
    return (
        f"With only {first:,} and {second:,} {contrast.units.in_words}, the groups can't be told from these."
    )


def _ranking_verdict(comparison: GroupComparison, rankings: list[Ranking]) -> str:
    sentences = []
    for contrast, ranking in zip(comparison.contrasts, rankings, strict=True):
        found, tested = ranking.found, len(ranking.ids)
        if not tested:
            sentences.append(_too_few_units(contrast) or f"No word can be tested: {_needed(contrast)}.")
            continue
        how_many = f"{found:,} of {tested:,} words {'differs' if found == 1 else 'differ'}"
        what = how_many if found else f"none of {tested:,} words differs"
        level = "" if sentences else f" by more than chance (q ≤ {LEVEL})"
        sentences.append(f"When {_shuffling(contrast)}, {what}{level}.")
        if placebos := ranking.placebos:
            most = f", with at most {number_of(max(placebos), 'word')}" if any(placebos) else ""
            reporting = np.count_nonzero(placebos) or "none"
            sentences.append(f"Of {number_of(len(placebos), 'placebo')}, {reporting} reported any{most}.")
    return " ".join([*sentences, *_doubt(comparison, [each.found > 0 for each in rankings])])


def _needed(contrast: Contrast) -> str:
    return f"each group needs {contrast.least} uses, in {FEWEST_UNITS} {contrast.units.in_words}"


def _word_verdict(comparison: GroupComparison, differences: list[Difference]) -> str:
    (word, distance, low, high, p), first = differences[0], comparison.contrasts[0]
    if p is None:
        return _too_few_units(first) or f"“{word}” has too few uses to compare: {_needed(first)}."
    says = "is used differently" if p <= LEVEL else "differs no more than chance explains"
    if p <= LEVEL and low is not None and low <= 0:  # the shuffles and the jackknife disagree
        says = "is a borderline case, since its interval covers zero"
    text = f"“{word}” {says}: effect {distance:z.4f} (95% interval {low:z.4f} to {high:z.4f}), "
    text += f"p = {p:.3f} when {_shuffling(first)}."
    for contrast, other in zip(comparison.contrasts[1:], differences[1:], strict=True):
        outcome = "it has too few uses" if other.p is None else f"p = {other.p:.3f}"
        text += f" {_too_few_units(contrast) or f'When {_shuffling(contrast)}, {outcome}.'}"
    return " ".join([text, *_doubt(comparison, list(map(_differs, differences)))])


def _words_verdict(
    comparison: GroupComparison, tested: dict[str, list[Difference]], remarks: dict[str, str]
) -> str:
    if len(tested) == 1:
        return "".join(remarks.values())
    sentences, outcomes = list[str](), list[bool]()
    for contrast, differences in zip(comparison.contrasts, zip(*tested.values(), strict=True), strict=True):
        found = [f"“{each.word}”" for each in differences if _differs(each)]
        subject = f"{in_a_series(found) or 'none of these words'} {'differ' if len(found) > 1 else 'differs'}"
        level = "" if sentences else f" by more than chance (p ≤ {LEVEL})"
        sentences.append(_too_few_units(contrast) or f"When {_shuffling(contrast)}, {subject}{level}.")
        outcomes.append(bool(found))
    sentences += _doubt(comparison, outcomes)
    if rare := [f"“{word}”" for word, each in tested.items() if each[0].p is None]:
        sentences.append(f"There are too few uses of {in_a_series(rare)}.")
    return " ".join([*sentences, "The p-values are not adjusted for the number of words."])


def _cautions(comparison: GroupComparison, question: Question) -> list[str]:
    units, notes = comparison.units, []
    if units.kind == BLOCKS:
        notes.append(
            "There are too few documents to shuffle, so long blocks of passages were. "
            "The result is about these texts alone, and not about others of their kind."
        )
    if left_out := len(units) - len(
        np.unique(units.of_stretch[comparison.contrasts[0].shuffled.of_stretch >= 0])
    ):
        notes.append(
            f"One group is so much larger that {left_out:,} of its {units.in_words} were not needed."
        )
    if not question["at"]:
        pair = {name: comparison.groups == side for side, name in enumerate(comparison.names)}
        notes += dates_differ(comparison.space.corpus, str(question["by"]), pair)
    return notes


def _method(comparison: GroupComparison, is_ranking: bool) -> str:
    contrast = comparison.contrasts[0]
    things, bundles = contrast.units.in_words, len(contrast.shuffled)
    joined = f", joined at random within each group into {bundles:,} bundles" * (
        bundles < len(contrast.units)
    )
    rates = (
        " False discovery rates (q) were estimated from the pooled scores of all words under all shuffles "
        "(after Storey and Tibshirani 2003)."
    )
    again = "".join(f" The test was repeated, {_shuffling(each)}." for each in comparison.contrasts[1:])
    return (
        f"The model was trained without regard to the groups ({comparison.summary}). The units were "
        f"{len(contrast.units):,} {things}{joined}. A word's uses were averaged in each unit, less that "
        "unit's mean use of all words, and a unit with n uses had the weight n / (1 + 0.1 (n − 1)). The "
        "effect is an unbiased estimate of the squared distance between the groups' weighted means, "
        "divided by the variance of all uses, with a 95% interval from a jackknife over the units. The "
        f"p-value compares the effect, divided by its noise, with {SHUFFLES} shuffles of the units between "
        f"the groups. A word was tested if each group used it {contrast.least} times, in at least "
        f"{FEWEST_UNITS} units.{rates * is_ranking}{again}"
    )
