"""How much running text a string holds, in any script, and the count of what readers leave out."""

import re
from collections import Counter
from functools import lru_cache

from w2vgui.core.wording import number_of

PROSE_WORDS = 3.5  # in an average cell; names, places and categories have fewer

_JUDGED_CHARACTERS = 600
_NOT_PROSE = re.compile(r"(?<!\S)(?=\S*[\d@/_])[!-~]+")  # ids, dates, links and addresses
_UNSPACED_WORD = r"[\u0e00-\u0eff]{1,4}|[\u3040-\u9fff]{1,2}"  # by the script's usual length of word
_WORD = re.compile(rf"{_UNSPACED_WORD}|(?:[^\W\d_]|[^\x00-\xbf\s\u2000-\u3003])+")
_WORD_OR_NUMBER = re.compile(rf"{_UNSPACED_WORD}|\w[^\s\u0e00-\u0eff\u3040-\u9fff]*")


def prose_length(text: str) -> int:
    """About how many words it has."""
    start = text[:_JUDGED_CHARACTERS]
    return _word_count(start) * len(text) // max(len(start), 1)


def is_sentence(text: str) -> bool:
    """As opposed to a label or a list of names, whose words have capitals."""
    words = _words(text[:_JUDGED_CHARACTERS]) if prose_length(text) >= PROSE_WORDS else []
    return bool(words) and sum(not word.istitle() for word in words) >= 0.25 * len(words)


@lru_cache(4096)  # the search for a table's header asks about each cell a dozen times
def _word_count(text: str) -> int:
    return len(_words(text))


def _words(text: str) -> list[str]:
    return _WORD.findall(_NOT_PROSE.sub("", text))


class LeftOut(Counter[str]):
    """The words of a file that are not its author's prose, by reason. Every reader reports here."""

    def __call__(self, what: str, text: str) -> None:
        """`what` completes "Left out 12 words of"."""
        if count := _WORD_OR_NUMBER.subn("", text)[1]:
            self[what] += count

    def cut(self, what: str, pattern: re.Pattern[str], text: str) -> str:
        """The text without the pattern's matches, which are counted."""
        if not pattern.search(text):
            return text
        self(what, " ".join(match[0] for match in pattern.finditer(text)))
        return pattern.sub("", text)

    def notes(self) -> list[str]:
        return [f"Left out {number_of(count, 'word')} of {what}." for what, count in self.most_common()]
