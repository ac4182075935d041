"""From what a person types to a word of the vocabulary."""

import fnmatch
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from weakref import WeakKeyDictionary

from w2vgui.core.errors import W2VError
from w2vgui.core.spelling import fold
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.vectors.rare_words import RareWords

WILDCARD = "*"
_SUGGESTIONS = 5


class UnknownWord(W2VError):
    """A word with no vector. `reason` is a sentence; `suggestions` are close spellings that have one."""

    def __init__(self, word: str, reason: str, suggestions: Sequence[str] = ()) -> None:
        super().__init__(word, reason, suggestions)
        self.word, self.reason, self.suggestions = word, reason, list(suggestions)

    def __str__(self) -> str:
        close = f" Close spellings: {', '.join(self.suggestions)}." if self.suggestions else ""
        return self.reason + close


def look_up(vocabulary: Vocabulary, word: str) -> int | None:
    """The id of the exact word, else of its folded spelling or its lemma, in any case."""
    index = vocabulary.index
    if word in index:
        return index[word]
    joined = "_".join(word.split())
    for spelling in (joined, fold(joined, keep_case=True)):
        if spelling in index:
            return index[spelling]
    for spelling in _meant_by(vocabulary, word):
        if spelling in index:
            return index[spelling]
        if in_other_cases := spellings_of(vocabulary).by_folded.get(fold(spelling)):
            return in_other_cases[0]
    return None


def _meant_by(vocabulary: Vocabulary, word: str) -> Iterator[str]:
    joined = "_".join(word.split())
    yield from (vocabulary.forms.folded(joined), fold(joined))
    yield from vocabulary.forms.meant_by(word)


def ids_for(vocabulary: Vocabulary, entry: str) -> list[int]:
    """The word of a list, or all that it stands for if it has wildcards, as `tax*` does."""
    if (found := look_up(vocabulary, entry)) is not None:
        return [found]
    if WILDCARD not in entry:
        return []
    pattern = fold("_".join(entry.split()))
    fits = re.compile(fnmatch.translate(re.sub(r"[?[]", r"[\g<0>]", pattern))).match
    longest, words = max(pattern.split(WILDCARD), key=len), map(str.lower, vocabulary.words)
    return [i for i, word in enumerate(words) if longest in word and fits(word)]


def completions(vocabulary: Vocabulary, prefix: str, n: int) -> list[str]:
    """The n most frequent words that start with `prefix`, in any case."""
    return [vocabulary.words[i] for i in islice(spellings_of(vocabulary).starting(prefix), n)]


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def times_left_out(left_out: RareWords | None, word: str) -> int:
    return (left_out.count(word) or left_out.count(fold(word))) if left_out else 0


def unknown(vocabulary: Vocabulary, left_out: RareWords | None, word: str) -> UnknownWord:
    counts = (times_left_out(left_out, spelling) for spelling in (word, *vocabulary.forms.meant_by(word)))
    if count := next(filter(None, counts), 0):
        reason = f"“{word}” was seen only {times(count)}, too few to get a vector (see the minimum count)."
    elif " " in word:
        reason = f"“{word}” is not in the vocabulary. Between separate words, put +, - or a comma."
    elif vocabulary.has_counts:
        reason = f"“{word}” is not in the vocabulary: it does not occur in the text as it was read."
    else:
        reason = f"“{word}” is not in the vocabulary of these vectors."
    return UnknownWord(word, reason, _close_spellings(vocabulary, word))


def _close_spellings(vocabulary: Vocabulary, word: str) -> list[str]:
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    edits = 1 if len(word) < 5 else 2
    close = extract(fold(word), vocabulary.words, scorer=OSA.distance, score_cutoff=edits, limit=_SUGGESTIONS)
    return [spelling for spelling, _, _ in close]


class Spellings:
    """Finds words by their start, or in another case."""

    def __init__(self, words: list[str]) -> None:
        # Imported words may be in any case and normal form. Most are their own folded spelling.
        self.by_folded: dict[str, list[int]] = {}  # the ids of the others, commonest first
        for i, word in enumerate(words):
            if not (word.isascii() and word.islower()) and (folded := fold(word)) != word:
                self.by_folded.setdefault(folded, []).append(i)
        # One string, a word a line, is made far sooner than a sorted index and keeps the frequency order.
        self._lines = "\n" + "\n".join(words).lower()
        self._size = len(words)

    def starting(self, prefix: str) -> Iterator[int]:
        line, position = -1, 0
        while (found := self._lines.find("\n" + prefix.lower(), position)) >= 0:
            line += self._lines.count("\n", position, found + 1)
            if line >= self._size:
                return
            yield line
            position = found + 1


# The snapshots of a run share their vocabulary, and so share this too.
_spellings: WeakKeyDictionary[Vocabulary, Spellings] = WeakKeyDictionary()


def spellings_of(vocabulary: Vocabulary) -> Spellings:
    if vocabulary not in _spellings:
        _spellings[vocabulary] = Spellings(vocabulary.words)
    return _spellings[vocabulary]
