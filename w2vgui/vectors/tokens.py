"""Splits a query into words and signs."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from w2vgui.core.errors import W2VError

NUMBER = re.compile(r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_PIECE = re.compile(
    r"""
    ["“”](?P<quoted>(?:\\.|[^"“”\\])*)["“”]
    | (?P<sign>::|[(),:?*×])
    | (?P<run>[^\s(),:?*×"“”]+)
    | (?P<stray>\S)
    """,
    re.VERBOSE | re.DOTALL,
)
# These signs also occur inside words, such as e-mail, c++ and and/or.
_INNER_SIGN = re.compile(r"([-+/−–])")
_HYPHENATED = re.compile(r"[^-+/−–]+(?:-[^-+/−–]+)+")
_PLAIN_SIGNS = {"−": "-", "–": "-", "×": "*"}


class Token(NamedTuple):
    kind: str  # "word", "quoted", "number" (which may be a word too), "end", or the sign itself
    text: str


def tokens(text: str, is_word: Callable[[str], bool]) -> Iterator[Token]:
    for piece in _PIECE.finditer(text):
        if piece.lastgroup == "stray":
            raise W2VError("The query opens a quotation mark and doesn't close it.")
        if piece.lastgroup == "quoted":
            yield Token("quoted", re.sub(r"\\(.)", r"\1", piece["quoted"], flags=re.DOTALL))
        elif piece.lastgroup == "sign":
            yield _sign(piece[0])
        else:
            yield from _run(piece[0], is_word, before_times=text[piece.end() :].lstrip().startswith("*"))
    yield Token("end", "")


def _run(run: str, is_word: Callable[[str], bool], before_times: bool) -> Iterator[Token]:
    """Text with no space in it stays whole if it is a word; otherwise it is split at its signs.

    Hyphens alone are refused, since nobody means well - known by well-known.
    """
    parts = [part for part in _INNER_SIGN.split(run) if part]
    is_signed_number = len(parts) == 2 and bool(NUMBER.fullmatch(parts[1]))
    if NUMBER.fullmatch(run):
        yield Token("number", run)
    elif _INNER_SIGN.sub("", run) and not (is_signed_number and before_times) and is_word(run):
        yield Token("word", run)
    elif _HYPHENATED.fullmatch(run) and not (NUMBER.fullmatch(parts[0]) or before_times):
        raise W2VError(
            f"“{run}” is not in the vocabulary. To subtract, put spaces around the sign: {' '.join(parts)}"
        )
    else:
        for part in parts:
            kind = "number" if NUMBER.fullmatch(part) else "word"
            yield _sign(part) if _INNER_SIGN.fullmatch(part) else Token(kind, part)


def _sign(text: str) -> Token:
    return Token(_PLAIN_SIGNS.get(text, text), text)


def quoted(word: str) -> str:
    """`word` as it must be typed to stand for itself in any query."""
    if re.fullmatch(r'[^\s(),:?*×"“”]+', word) and not (_INNER_SIGN.search(word) or NUMBER.fullmatch(word)):
        return word
    return '"' + re.sub(r'(["“”\\])', r"\\\1", word) + '"'
