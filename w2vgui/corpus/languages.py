"""Which language a text is in, and what the languages are called."""

import re
from collections import Counter
from functools import cache

import numpy as np

from w2vgui.core.arrays import Ints
from w2vgui.core.errors import W2VError
from w2vgui.core.read_settings import AUTO, NONE
from w2vgui.core.spelling import fold
from w2vgui.corpus.stop_words import ENGLISH
from w2vgui.corpus.store import TextStore

_PIECES, _PIECE_BYTES = 64, 400
_LEAST_SHARE = 0.08  # of the words. Prose has two to five times as many function words


@cache
def language_names() -> dict[str, str]:
    """By code, in the order of the names."""
    from babel import Locale

    named = sorted(Locale("en").languages.items(), key=lambda pair: pair[1])
    return {code: name for code, name in named if len(code) == 2}


def chosen_language(choice: str) -> str | None:
    """The code for a choice such as fr, fr-CA or French. It is "" for no language, and None to detect it."""
    wanted = choice.strip().lower()
    if wanted in (AUTO, NONE, ""):
        return "" if wanted == NONE else None
    for code, name in language_names().items():
        if wanted == name.lower() or re.split("[-_]", wanted)[0] == code:
            return code
    raise W2VError(
        f"There is no language (--language) called {choice!r}. Give a code or a name, such as fr or French, "
        f"or {AUTO} or {NONE}."
    )


def detected_language(store: TextStore, passages: Ints | None = None) -> str:
    """From pieces spread through the text, or through the `passages` at these places. "" if it is unclear."""
    if passages is None:
        starts = np.arange(0, store.size, max(_PIECE_BYTES, store.size // _PIECES))
        passages = np.column_stack([starts, starts + _PIECE_BYTES])
    pieces = passages[:: max(1, len(passages) // _PIECES)].tolist()
    return _by_function_words(
        " ".join(store.text(start, min(end, start + _PIECE_BYTES)) for start, end in pieces)
    )


def _by_function_words(text: str) -> str:
    """Each word votes for the languages that list it.

    Of the libraries for this, pycld2 has no wheels for Intel Macs or Python 3.14, py3langid takes longer to
    load than a novel takes to read, and chardet takes Hindi for Thai.
    """
    import stopwordsiso
    from icu4py.breakers import WordBreaker

    words = Counter(fold(word) for word in WordBreaker(text, "en") if word[0].isalpha())
    found = {
        code: words.keys() & (ENGLISH if code == "en" else stopwordsiso.stopwords(code))
        for code in sorted(stopwordsiso.langs())
    }
    lists_with = Counter(word for own in found.values() for word in own)
    # By the root of its count, so that one word which a text repeats can't decide.
    votes = Counter({code: sum(words[w] ** 0.5 / lists_with[w] for w in own) for code, own in found.items()})
    (code, most), (_, next_most) = votes.most_common(2)
    is_clear = most > next_most and sum(map(words.__getitem__, found[code])) >= _LEAST_SHARE * words.total()
    return code if is_clear else ""
