"""From bytes to text, and from a word as it was written to its one normal form."""

import io
import re
import unicodedata
from collections.abc import Sequence

from w2vgui.core.errors import W2VError

# Soft hyphens, direction marks, variation selectors and the Arabic stretching stroke change only the look.
_INVISIBLE = [0xAD, 0x34F, 0x61C, 0x640, 0x200E, 0x200F, 0x2060, 0xFEFF, *range(0x202A, 0x202F)]
_INVISIBLE += [*range(0x2066, 0x206A), *range(0xFE00, 0xFE10)]
_PLAIN = dict.fromkeys(_INVISIBLE, "") | dict.fromkeys(map(ord, "’‘ʼ´`′"), "'") | {0x2010: "-"}

_NEARBY_BYTES = 4000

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


class UnclearEncoding(W2VError):
    """A file is not UTF-8, and only its owner can tell whether it is damaged or in an older encoding."""

    def __init__(self, name: str, error: UnicodeDecodeError) -> None:
        data, at = error.object, error.start
        place = " ".join(data[max(0, at - 30) : at + 30].decode(error.encoding, "replace").split())
        where = "at its end" if error.reason == "unexpected end of data" else f"in “{place}”"
        self.cause = (
            f"Can't read {name} as {error.encoding.upper()}: it has a stray byte, 0x{data[at]:02X}, "
            f"{where}. It is damaged or cut short there, or is in an older encoding."
        )
        super().__init__(
            f"{self.cause} Save it again as UTF-8, or choose the encoding (--encoding): "
            "utf-8 reads past the damage, and cp1252 is Western Windows."
        )
        nearby = data[max(0, at - _NEARBY_BYTES) : at + _NEARBY_BYTES].split()
        self.sample = b" ".join(word for word in nearby if not word.isascii())  # to try encodings on


def guess_encoding(data: bytes, among: Sequence[str] | None = None) -> str | None:
    """None if the bytes are not text."""
    import chardet

    data = COLOUR_CODE.sub(b"", data)
    guess = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        prefer_superset=True,
        include_encodings=among,
        exclude_encodings=_UNLIKELY,
    )
    return guess["encoding"]


def codec_of(data: bytes, encoding: str) -> tuple[str | None, str]:
    """The arguments of `bytes.decode` for a choice of encoding. The first is None if `data` is not text."""
    if encoding:
        return encoding, "replace"
    found = guess_encoding(data)
    return ("utf-8", "strict") if found and _is_mostly_utf8(data) else (found, "replace")


def _is_mostly_utf8(data: bytes) -> bool:
    """One stray byte makes every detector name an older encoding, so such a file is refused, not garbled."""
    text = data.decode("utf-8", "replace")
    return 0 < len(text) - len(text.encode("ascii", "ignore")) >= 2 * text.count("\ufffd")


def check_encoding(encoding: str) -> None:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)
    except (LookupError, ValueError) as error:
        raise W2VError(f"There is no encoding called {encoding!r}. Try utf-8, utf-16 or cp1252.") from error


def decode(data: bytes, encoding: str = "", name: str = "the text") -> str:
    """Without `encoding`, it is detected. With it, a byte that makes no sense becomes U+FFFD."""
    codec, errors = codec_of(data, encoding)
    try:
        return data.decode(codec or "utf-8", errors).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise UnclearEncoding(name, error) from error
