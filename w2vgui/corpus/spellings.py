"""Spellings that the user wants counted as one, and the scanning errors that are likely to be among them."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from w2vgui.core.errors import W2VError
from w2vgui.core.files import read_text
from w2vgui.core.progress import Progress, silent
from w2vgui.core.vocabulary import Vocabulary

# What a scanner reads, and what was printed. The first is the long s of old books.
_MISREADINGS = [
    *(("f", "s"), ("rn", "m"), ("m", "rn"), ("cl", "d"), ("vv", "w"), ("li", "h"), ("ii", "u"), ("ii", "n")),
    *(("b", "h"), ("c", "e"), ("l", "i"), ("i", "l"), ("u", "n"), ("n", "u")),
    *(("1", "l"), ("1", "i"), ("0", "o"), ("5", "s")),
]
_TIMES_AS_COMMON = 10
_SEPARATOR = re.compile(r"\s*(?:->|→|=>|[=,;\s])\s*")


class Suggestion(NamedTuple):
    wrong: str
    right: str
    wrong_count: int
    right_count: int


def merged_spellings(
    pairs: Iterable[str], keep_case: bool, fold: Callable[[str, bool], str]
) -> dict[str, str]:
    """What each spelling is counted as. With a=b and b=c, both are counted as c."""
    sides = ([fold(side.strip(), keep_case) for side in pair.split("=")] for pair in pairs)
    direct = {wrong: right for wrong, right in sides if wrong != right}
    merged = {}
    for wrong, right in direct.items():
        passed = {wrong}
        while right in direct:
            if right in passed:
                raise W2VError(f"The merges (--merge) of {wrong!r} go round in a circle. Remove one of them.")
            passed.add(right)
            right = direct[right]
        merged[wrong] = right
    return merged


def parse_merges(text: str, name: str) -> tuple[str, ...]:
    """Two words a line, with =, a comma, a tab or a space between. Counts after them are ignored."""
    pairs = []
    for number, line in enumerate(text.splitlines(), 1):
        words = [word.strip('"') for word in _SEPARATOR.split(line.strip()) if word.strip('"')]
        if not words or line.lstrip().startswith("#"):
            continue
        if len(words) < 2 or not all(map(str.isdigit, words[2:])):
            raise W2VError(f"{name}, line {number}: expected two words, as in colour=color, not {line!r}.")
        pairs.append(f"{words[0]}={words[1]}")
    return tuple(pairs)


def read_merges(path: str | Path) -> tuple[str, ...]:
    return parse_merges(read_text(path), str(path))


def likely_scanning_errors(vocabulary: Vocabulary, progress: Progress = silent) -> list[Suggestion]:
    """Words that are one typical misreading away from a much commoner word. The likeliest come first."""
    counts = vocabulary.counts.tolist()
    common = {
        word: counts[i] for i, word in enumerate(vocabulary.words[: vocabulary.size_at(_TIMES_AS_COMMON)])
    }
    found = []
    for i, word in enumerate(vocabulary.words):
        if i % 1000 == 0:
            progress("Looking for scanning errors", i / len(counts))
        if len(word) >= 3 and not word.isdigit():
            count, right = max(((common.get(other, 0), other) for other in _readings(word)), default=(0, ""))
            if count >= _TIMES_AS_COMMON * counts[i]:
                found.append(Suggestion(word, right, counts[i], count))
    return sorted(found, key=lambda each: each.wrong_count / each.right_count)


def _readings(word: str) -> Iterator[str]:
    for seen, printed in _MISREADINGS:
        at = word.find(seen)
        if at >= 0:
            yield word.replace(seen, printed)
        while at >= 0:
            yield word[:at] + printed + word[at + len(seen) :]
            at = word.find(seen, at + 1)
