"""The grammar of a query.

query   = sum | sum ":" sum "::" sum ":" "?" | word ("," word)+
sum     = product (("+" | "-") product)*
product = ("+" | "-")* [number ["*"]] (word | "(" sum ")") (("*" | "/") number)*
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from w2vgui.core.errors import W2VError
from w2vgui.core.limits import MAX_NESTING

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
_ACROSS_A_SIGN = re.compile(r'[^\W\d]+[:*"“”][^\W\d]+')  # as in lehrer:innen and Hebrew acronyms
_HYPHENATED = re.compile(r"[^-+/−–]+(?:-[^-+/−–]+)+")
_PLAIN_SIGNS = {"−": "-", "–": "-", "×": "*"}

MAX_QUERY_LENGTH = 10_000
MAX_WEIGHT = 1e6

Terms = list[tuple[str, float]]


class Token(NamedTuple):
    kind: str  # "word", "quoted", "number" (which may be a word too), "end", or the sign itself
    text: str


def tokens(text: str, is_word: Callable[[str], bool]) -> Iterator[Token]:
    position = 0
    while piece := _PIECE.search(text, position):
        if (whole := _ACROSS_A_SIGN.match(text, piece.start())) and is_word(whole[0]):
            position = whole.end()
            yield Token("word", whole[0])
            continue
        position = piece.end()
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


@dataclass(frozen=True)
class Query:
    terms: Terms
    is_list: bool = False  # words between commas, to be compared and not added


def parse(text: str, is_word: Callable[[str], bool]) -> Query:
    """`is_word` decides whether text such as e-mail is one word or a subtraction."""
    if len(text) > MAX_QUERY_LENGTH:
        raise W2VError(f"The query has {len(text):,} characters; the limit is {MAX_QUERY_LENGTH:,}.")
    if not text.strip():
        raise W2VError("The query is empty. Type a word, or a sum such as king - man + woman.")
    return _Parser(list(tokens(text, is_word))).query()


def _scaled(terms: Terms, factor: float) -> Terms:
    scaled = [(word, weight * factor) for word, weight in terms]
    if not all(abs(weight) <= MAX_WEIGHT for _, weight in scaled):
        raise W2VError(f"A weight in a query can be at most {MAX_WEIGHT:,.0f}.")
    return scaled


class _Parser:
    def __init__(self, all_tokens: list[Token]) -> None:
        self.tokens, self.position = all_tokens, 0

    def query(self) -> Query:
        if any(token.kind == "::" for token in self.tokens):
            query = Query(self._analogy())
        elif any(token.kind == "," for token in self.tokens):
            query = Query(self._list(), is_list=True)
        else:
            query = Query(self._sum(0))
        self._expect("end", "a comma between words" if query.is_list else "+ or -")
        return query

    def _analogy(self) -> Terms:
        """a : b :: c : d means a + d = b + c, so the question mark can stand for any of the four."""
        parts = []
        for separator in (":", "::", ":", ""):
            is_blank = self._take("?") or (not separator and self._peek() == "end")
            parts.append([] if is_blank else self._sum(0))
            if separator and not (len(parts) == 3 and self._peek() == "end"):
                self._expect(separator, f"“{separator}” (as in man : king :: woman : ?)")
        if parts.count([]) != 1:
            raise W2VError("An analogy needs three words and one question mark: man : king :: woman : ?")
        blank = parts.index([])
        first, second = (1, 2) if blank in (0, 3) else (0, 3)
        return parts[first] + _scaled(parts[3 - blank], -1) + parts[second]

    def _list(self) -> Terms:
        words = [self._word()]
        while self._take(",") and self._peek() != "end":
            words.append(self._word())
        return [(word, 1.0) for word in words]

    def _sum(self, depth: int) -> Terms:
        if depth > MAX_NESTING:
            raise W2VError(f"The query has more than {MAX_NESTING} parentheses inside one another.")
        terms = self._product(depth)
        while self._peek() in ("+", "-"):
            terms += self._product(depth)
        return terms

    def _product(self, depth: int) -> Terms:
        factor = 1.0
        while sign := self._take("+", "-"):
            factor *= -1 if sign.kind == "-" else 1
        if self._peek() == "number" and self._peek(1) in ("*", "(", "word", "quoted"):
            factor *= self._number()
            self._take("*")
        if self._take("("):
            terms = self._sum(depth + 1)
            self._expect(")", "a closing parenthesis")
        else:
            terms = [(self._word(), 1.0)]
        while sign := self._take("*", "/"):
            number = self._number()
            if sign.kind == "/" and not number:
                raise W2VError("The query divides by zero.")
            factor *= number if sign.kind == "*" else 1 / number
        return _scaled(terms, factor)

    def _number(self) -> float:
        sign = -1 if self._take("-") else 1
        return sign * float(self._expect("number", "a number").text)

    def _word(self) -> str:
        """Words side by side name one phrase, such as new york."""
        if token := self._take("quoted"):
            return token.text
        words = [(self._take("number") or self._expect("word", "a word")).text]
        while token := self._take("word", "number"):
            words.append(token.text)
        return " ".join(words)

    def _peek(self, ahead: int = 0) -> str:
        return self.tokens[self.position + ahead].kind

    def _take(self, *kinds: str) -> Token | None:
        if self._peek() not in kinds:
            return None
        self.position += 1
        return self.tokens[self.position - 1]

    def _expect(self, kind: str, wanted: str) -> Token:
        if token := self._take(kind):
            return token
        if self._peek() == "end":
            raise W2VError(f"The query ends where it needs {wanted}.")
        found = self.tokens[self.position].text
        raise W2VError(f'The query has “{found}” where it needs {wanted}. Put a word with signs in "quotes".')
