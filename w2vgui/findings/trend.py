"""How words' uses move through time, as a finding: the table, the chart, the verdict and what to read."""

from collections.abc import Iterator, Mapping

import numpy as np

from w2vgui.core.arrays import Ints
from w2vgui.core.progress import Progress, part_of
from w2vgui.core.wording import in_a_series, listed, number_of
from w2vgui.findings.differences import FEWEST_UNITS, FEWEST_USES
from w2vgui.findings.drift import PEERS, Course, Drift
from w2vgui.findings.finding import Chart, Column, Detail, Finding, Part, Question, Series, Table, numbers
from w2vgui.findings.periods import Periods
from w2vgui.findings.quotes import quotes_at
from w2vgui.findings.units import BLOCKS
from w2vgui.findings.uses import METHOD, REFERENCES

_NEAREST, _CANDIDATES = 8, 60
_ATTESTED = 3  # uses of a nearest word in the period itself
_ENOUGH = f"{FEWEST_USES} uses in {FEWEST_UNITS}"
_BAND_TIP = "Nine in ten words of like frequency stay between these, from the same start"
_COLUMNS = (
    Column("word", "Word"),
    Column("period", "Period"),
    Column("uses", "Uses", ","),
    Column("position", "Position", ".3f"),
    Column("low", "Low", ".3f", "Of the 95% interval"),
    Column("high", "High", ".3f", "Of the 95% interval"),
    Column("band_low", "Band low", ".3f", _BAND_TIP),
    Column("band_high", "Band high", ".3f", _BAND_TIP),
    Column("standing", "Against the band", tip="Where the whole interval lies"),
)
_STANDINGS = {1: "above", -1: "below", 0: "overlaps"}


def trend_finding(
    drift: Drift, periods: Periods, words: Mapping[str, int], question: Question, progress: Progress
) -> Finding:
    """`words` maps each word to its id in the corpus."""
    toward, units, shares = question["toward"], drift.units.in_words, np.linspace(0, 0.8, len(words) + 1)
    courses = {
        word: drift.course(number, part_of(progress, *shares[i : i + 2]))
        for i, (word, number) in enumerate(words.items())
    }
    verdicts = {
        word: _verdict(word, each, periods.names, bool(toward), units) for word, each in courses.items()
    }
    parts = zip(*_readings(drift, periods, words, part_of(progress, 0.8, 1)), strict=True)
    drawn = {word: course for word, course in courses.items() if course.start is not None}
    chart = Chart(
        "lines",
        tuple(Series.of(word, each.position, each.low, each.high) for word, each in drawn.items()),
        tuple(periods.names),
        measure=f"Toward {toward}" if toward else "Distance from first period",
        across=periods.column,
        x=numbers(periods.middles),
        behind=tuple(Series.of("Words of like frequency", *each.band[[1, 0, 2]]) for each in drawn.values()),
        reference=None if toward else 0,
        caption=f"Coloured bands are 95% intervals, from a jackknife over {units}. "
        "Nine in ten words of like frequency stay within the grey band, from the same start.",
    )
    return Finding(
        "trend",
        f"{listed(list(words), 6)} by {periods.column}" + f", toward {toward}" * bool(toward),
        question,
        "".join(verdicts.values()) if len(words) == 1 else _summary(courses, verdicts, bool(toward)),
        (Table.of("Periods", _COLUMNS, _rows(courses, periods.names)),),
        chart if drawn else None,
        tuple(
            Detail(word, own, verdicts[word] if len(words) > 1 and len(_judged(courses[word])) else "")
            for word, own in zip(words, parts, strict=True)
        ),
        (*_notes(courses, periods, units), *periods.notes),
        _method(periods, toward, units),
        REFERENCES,
    )


def _rows(courses: Mapping[str, Course], names: list[str]) -> Iterator[list[object]]:
    for word, each in courses.items():
        for period, name in enumerate(names):
            figures = (each.uses, each.position, each.low, each.high, each.band[0], each.band[-1])
            is_judged = period != each.start and np.isfinite(each.band[0, period])
            standing = _STANDINGS[each.standing[period]] if is_judged else None
            yield [word, name, *(values[period] for values in figures), standing]


def _judged(course: Course) -> Ints:
    """The periods after its first in which it could be set against other words."""
    periods = np.flatnonzero(np.isfinite(course.outdone))
    return periods[periods != course.start]


def _summary(courses: Mapping[str, Course], verdicts: Mapping[str, str], has_query: bool) -> str:
    """Of several words, each of which has its own verdict beside its passages."""
    judged = {f"“{word}”": each for word, each in courses.items() if len(_judged(each))}
    sentences = []
    if judged and not has_query:
        changed = [word for word, each in judged.items() if each.low[_judged(each)[-1]] > 0]
        clearly = f"the use of {in_a_series(changed) or 'none of these words'} has clearly changed"
        sentences.append(f"From the first period to the last, {clearly}.")
    way = " toward the query" * has_query
    clear = [
        f"{in_a_series(found)} moved clearly {how}{way}"
        for sign, how in ((1, "farther"), (-1, "less far"))
        if (found := [word for word, each in judged.items() if (each.standing == sign).any()])
    ]
    if clear:
        sentences.append(f"In one period or more, {' and '.join(clear)} than words of like frequency did.")
    elif judged:
        sentences.append(f"None moved clearly more or less{way} than words of like frequency did.")
    return " ".join([*sentences, *(verdicts[word] for word in courses if f"“{word}”" not in judged)])


def _verdict(word: str, course: Course, names: list[str], has_query: bool, units: str) -> str:
    if course.start is None:
        uses = number_of(int(course.uses.sum()), "use")
        return f"“{word}” has too few uses to follow ({uses}): two periods each need {_ENOUGH} {units}."
    start = course.start
    if not len(judged := _judged(course)):
        return f"“{word}” can't be judged, since too few words of like frequency can be followed beside it."
    last = judged[-1]
    position, low, high = (f"{values[last]:z.2f}" for values in (course.position, course.low, course.high))
    changed = "clearly changed" if course.low[last] > 0 else "did not clearly change"
    moved = f"{changed}: it moved by {position} (95% interval {low} to {high}), farther"
    if has_query:
        moved = f"went from {course.position[start]:.3f} to {course.position[last]:.3f}"
        moved += ", farther toward the query"
    clear = [
        f"{_STANDINGS[sign]} their band in {_runs(periods, names)}"
        for sign in (1, -1)
        if len(periods := np.flatnonzero(course.standing == sign))
    ]
    if clear:
        standing = f"lies clearly {', and '.join(clear)}"
    elif course.band[0, last] <= course.position[last] <= course.band[-1, last]:
        standing = "ends within their band, so it does not stand out from them"
    else:
        standing = "ends outside their band, but its interval reaches into it"
    return (
        f"From its first period ({names[start]}) to its last ({names[last]}), “{word}” {moved} than "
        f"{course.outdone[last]:.0%} of words of like frequency. It {standing}."
    )


def _runs(periods: Ints, names: list[str]) -> str:
    runs = np.split(periods, np.flatnonzero(np.diff(periods) > 1) + 1)
    return " and ".join(
        names[run[0]] if len(run) == 1 else f"the periods “{names[run[0]]}” to “{names[run[-1]]}”"
        for run in runs
    )


def _readings(
    drift: Drift, periods: Periods, words: Mapping[str, int], progress: Progress
) -> Iterator[list[Part]]:
    """By period. A word's uses are set against the period's own style, and described in its own words."""
    space, corpus = drift.space, drift.space.corpus
    for period, name in enumerate(periods.names):
        progress("Finding nearest words and passages", period / len(periods.names))
        text = drift.units.positions(period)
        ids, style = corpus.tokens.ids[text], drift.styles.table[period]
        counts, parts = np.bincount(ids, minlength=len(corpus.vocabulary)), []
        for number in words.values():
            uses = text[ids == number]
            near = space.nearest_words(uses, _CANDIDATES, against=style) if len(uses) >= FEWEST_USES else []
            nearest = [word for word, _ in near if counts[corpus.vocabulary.index[word]] >= _ATTESTED]
            quotes = quotes_at(corpus, space.typical_uses(uses, against=style))
            parts.append(Part(name, len(uses), tuple(nearest[:_NEAREST]), quotes))
        yield parts


def _notes(courses: Mapping[str, Course], periods: Periods, units: str) -> Iterator[str]:
    for word, course in courses.items():
        if course.start is not None and len(thin := np.flatnonzero(np.isnan(course.position))):
            yield f"“{word}” has no position in {_runs(thin, periods.names)}, which takes {_ENOUGH} {units}."
    if units == BLOCKS:
        yield (
            f"A period has few documents, so the intervals come from {BLOCKS}, "
            "and the result is about these texts alone."
        )


def _method(periods: Periods, toward: object, units: str) -> str:
    position = (
        f"A word's position in a period was the mean cosine of its uses with the direction “{toward}”."
        if toward
        else "With a and b a word's mean use in a period and in its first with enough uses, each less the "
        "mean use of any word there, its position was |a − b|² / (|a|² + |b|² + 0.01). Products of a unit "
        "with itself were left out of each square, so that noise adds nothing to it."
    )
    return (
        f"{METHOD} By {periods.column}, the documents fell into {len(periods.names)} periods "
        f"({', '.join(periods.names)}). The units were {units}, weighted so that none counts as more than "
        f"ten uses, and a period needed {_ENOUGH} units. {position} The 95% intervals come from a jackknife "
        f"over units. The same change was measured for the {PEERS} words nearest in frequency, and a word "
        "was said to stand clear of them where its whole interval lay outside their 5th to 95th "
        "percentiles" + ", widened by the uncertainty of its own start" * bool(toward) + "."
    )
