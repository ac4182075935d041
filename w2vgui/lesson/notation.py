"""Numbers, vectors and sentences as a student types and reads them."""

import re
import unicodedata
from collections.abc import Iterable

import numpy as np
import regex

from w2vgui.core.arrays import Floats
from w2vgui.core.errors import W2VError
from w2vgui.core.spelling import fold

# Everything here is recomputed at each keystroke, so the examples stay small.
MAX_EXAMPLE_WORDS = 300
MAX_NUMBER = 1e6
# A name such as "new v =" or "∂L/∂v =", or the mark of a transpose.
_DECORATION = regex.compile(r"[\p{L}∂∇][\w∂∇/'′₀-₉ ]{0,20}[=≈]|\^ ?\{?[Tt⊤]\}?|[ᵀ⊤]|(?<=[)\]])[T'′]")
_FRACTION = re.compile(r"(?<![\d.])[¼-¾⅐-⅞](?!\d)")  # “1½” is refused, not misread
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def read_vector(text: str, what: str) -> Floats:
    """The numbers in "1, 0", "(0.5 −2)", "1 / 3" or "v = [1, -1]^T"."""
    items = re.findall(r"[^\s,;()\[\]]+", _plain(text))
    try:
        values = [
            float(top) / float(bottom if bar else 1) for top, bar, bottom in (i.partition("/") for i in items)
        ]
    except (ValueError, ZeroDivisionError):
        raise W2VError(f"{what} must be numbers such as 0.5, -1, not {text[:40]!r}.") from None
    return checked_vector(values, what)


def _plain(text: str) -> str:
    """Without names and transposes, and with one way to write a minus and a fraction."""
    text = _DECORATION.sub(" ", re.sub(r"[^\S\n]+", " ", text))
    text = _FRACTION.sub(lambda found: str(unicodedata.numeric(found[0])), text).replace("⁄", "/")
    text = re.sub(r"(?<![\d.] )(?<![\d.])- ", "-", regex.sub(r"[\p{Pd}−]", "-", text))
    return re.sub(" ?/ ?", "/", text)


def checked_vector(values: Iterable[float], what: str) -> Floats:
    try:
        vector = np.array(list(values), float)
    except (TypeError, ValueError, OverflowError):
        vector = np.zeros(0)
    if vector.ndim != 1 or not vector.size:
        raise W2VError(f"{what} must be one or more numbers, such as 0.5, -1.")
    if not (np.abs(vector) <= MAX_NUMBER).all():
        raise W2VError(f"{what} must be numbers between -{MAX_NUMBER:,.0f} and {MAX_NUMBER:,.0f}.")
    return vector


def split_vectors(text: str) -> list[str]:
    """Each vector in its own brackets, or else on its own line or between semicolons."""
    text = _plain(text)
    parts = re.split(r"[)\]]" if re.search(r"[)\]].*[(\[]", text, re.S) else r"[;\n)\]]", text)
    return [part for part in parts if part.strip(" \n,;")]


def read_points(text: str, fewest: int = 2, most: int = 50) -> Floats:
    points = [read_vector(part, "A point") for part in split_vectors(text)]
    if not fewest <= len(points) <= most or any(len(point) != 2 for point in points):
        raise W2VError(f"The example needs from {fewest} to {most} points, each of two numbers.")
    return np.array(points)


def write_points(points: Floats) -> str:
    return "; ".join(f"{x:g},{y:g}" for x, y in np.round(points, 2))


def read_sentences(text: str) -> list[list[str]]:
    """The words of each line that has any."""
    lines = [regex.findall(r"\w+(?:['’]\w+)*", line) for line in text.splitlines()]
    if sum(map(len, lines)) > MAX_EXAMPLE_WORDS:
        raise W2VError(f"An example holds at most {MAX_EXAMPLE_WORDS} words. Open a longer text as a corpus.")
    return [[fold(word) for word in line] for line in lines if line]


def number(value: float, places: int = 4) -> str:
    """Rounded, with a true minus sign, and no zeros at the end."""
    text = f"{value:.{places}f}" if abs(value) < 1e7 else f"{value:.3g}"
    if "." in text and "e" not in text:
        text = text.rstrip("0").rstrip(".")
    return "0" if text == "-0" else text.replace("-", "−")


def factor(value: float, places: int = 4) -> str:
    """A number that follows an operator."""
    text = number(value, places)
    return f"({text})" if text.startswith("−") else text


def small(value: float) -> str:
    """Three significant figures, for a probability that may be tiny."""
    digits, _, power = f"{value:.3g}".partition("e")
    if not power:
        return digits
    return f"{digits} × 10" + str(int(power)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def vector(values: Floats, places: int = 4, most: int = 4) -> str:
    shown = [number(value, places) for value in values[:most]]
    return "(" + ", ".join(shown + ["…"] * (len(values) > most)) + ")"


def subscript(letter: str, index: int) -> str:
    return letter + str(index).translate(_SUBSCRIPTS)
