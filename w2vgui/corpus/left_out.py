"""The count of what a file holds that is not its author's prose. Every reader reports here."""

import re
from collections import Counter

from w2vgui.core.wording import number_of

# An unspaced script is counted by its usual length of word.
_WORD = re.compile(r"[\u0e00-\u0eff]{1,4}|[\u3040-\u9fff]{1,2}|\w[^\s\u0e00-\u0eff\u3040-\u9fff]*")


class LeftOut:
    def __init__(self) -> None:
        self.words: Counter[str] = Counter()

    def __call__(self, what: str, text: str) -> None:
        """`what` completes "Left out 12 words of"."""
        if count := _WORD.subn("", text)[1]:
            self.words[what] += count

    def notes(self) -> list[str]:
        return [f"Left out {number_of(count, 'word')} of {what}." for what, count in self.words.most_common()]
