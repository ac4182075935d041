"""Which language a text is in, and what the languages are called."""

import re
from functools import cache

import numpy as np
import pycld2

from w2vgui.core.arrays import Ints
from w2vgui.core.errors import W2VError
from w2vgui.core.read_settings import AUTO, NONE
from w2vgui.corpus.store import TextStore

_PIECES, _PIECE_BYTES = 64, 400
_ISO_CODES = {"iw": "he", "jw": "jv", "zh-Hant": "zh"}  # where the detector has codes of its own


@cache
def language_names() -> dict[str, str]:
    """By code, in the order of the names."""
    known = set(pycld2.DETECTED_LANGUAGES) - {"ChineseT"}
    return {
        _ISO_CODES.get(code, code): name.replace("_", " ").title()
        for name, code in sorted(pycld2.LANGUAGES, key=lambda pair: pair[0].upper())
        if name in known and not name.startswith("X_")
    }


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
    words = " ".join(store.text(start, min(end, start + _PIECE_BYTES)) for start, end in pieces).split()
    # The detector refuses a text with a control character in it.
    is_clear, _, found = pycld2.detect(" ".join(filter(str.isprintable, words)), isPlainText=True)
    code = _ISO_CODES.get(found[0][1], found[0][1])
    return code if is_clear and code in language_names() else ""
