"""From bytes to text, and from a word as it was written to its one normal form."""

import io
import re
import unicodedata

from w2vgui.core.errors import W2VError

# Soft hyphens, direction marks, variation selectors and the Arabic stretching stroke change only the look.
_INVISIBLE = [0xAD, 0x34F, 0x61C, 0x640, 0x200E, 0x200F, 0x2060, 0xFEFF, *range(0x202A, 0x202F)]
_INVISIBLE += [*range(0x2066, 0x206A), *range(0xFE00, 0xFE10)]
_PLAIN = dict.fromkeys(_INVISIBLE, "") | dict.fromkeys(map(ord, "’‘ʼ´`′"), "'")

# Hardly any file is in these, yet a short Western text with one accent can look as if it were.
_UNLIKELY = ["hp-roman8", "cp775", "cp720", "mac-latin2", "mac-turkish", "mac-iceland"]
_UNLIKELY += [f"iso8859-{number}" for number in (3, 4, 10, 14, 16)]
_UNLIKELY += [f"cp{number}" for number in (737, 855, 856, 857, 860, 861, 862, 863, 864, 865, 869)]

COLOUR_CODE = re.compile(rb"\x1b(?:\[[0-?]*[ -/]*[@-~]|\(B(?=\x1b\[))")


def fold(word: str, keep_case: bool = False) -> str:
    """The spelling under which a word is counted and looked up."""
    if word.isascii():
        return (word if keep_case else word.lower()).replace("`", "'")
    word = unicodedata.normalize("NFKC", word.translate(_PLAIN)).translate(_PLAIN)
    if not keep_case:
        word = word.lower().replace("i\u0307", "i")  # İ leaves its dot behind
    # NFKC takes the Thai and Lao vowel "am" apart, and nobody types it so.
    word = unicodedata.normalize("NFC", word)
    return word.replace("\u0e4d\u0e32", "\u0e33").replace("\u0ecd\u0eb2", "\u0eb3")


def plain_label(label: str) -> str:
    """A column's title or a category, whatever its case and spacing."""
    return " ".join(fold(label).split())


def encoding_of(data: bytes) -> str | None:
    """None if the bytes are not text."""
    import chardet

    data = COLOUR_CODE.sub(b"", data)
    return chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True, exclude_encodings=_UNLIKELY)[
        "encoding"
    ]


def check_encoding(encoding: str) -> None:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)
    except (LookupError, ValueError) as error:
        raise W2VError(f"There is no encoding called {encoding!r}. Try utf-8, utf-16 or cp1252.") from error


def decode(data: bytes, encoding: str = "") -> str:
    """Without `encoding`, it is detected. A byte that makes no sense becomes U+FFFD."""
    return data.decode(encoding or encoding_of(data) or "utf-8", "replace").removeprefix("\ufeff")
