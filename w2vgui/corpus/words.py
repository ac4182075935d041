"""The tokeniser: where the words of a text are, in any script, and what each is counted as."""

import re
from collections.abc import Iterator
from functools import cache

import regex

from w2vgui.core.limits import MAX_WORD_LENGTH
from w2vgui.core.read_settings import ReadSettings
from w2vgui.core.spelling import fold
from w2vgui.corpus.spaced_numbers import closed_up, closed_up_block
from w2vgui.corpus.spellings import merged_spellings
from w2vgui.corpus.stop_words import stop_words

Span = tuple[str, int, int]  # a word, and where it starts and ends

TOO_LONG = "<long>"
# What lies between ASCII spaces and control codes. No word crosses a chunk, so each is tokenised only once.
CHUNK = re.compile(r"[^\x00-\x20]+")

_LETTER = r"[\p{L}\p{Nd}\p{Nl}--ʼ\u0640]"
_RUN = rf"{_LETTER}[{_LETTER}\p{{M}}]*+"
# Apostrophes and the like join letters; a point or comma joins digits; invisible marks join anything.
_JOINT = (
    r"_|(?<=[\p{L}\p{M}\d])['’‘ʼ´`′＇·״](?=\p{L})|(?<=\d)[.,](?=\d)"
    r"|[\p{Cf}\u0640--\u200b][\p{Cf}\p{M}\u0640--\u200b]*+"
)
_WORD = rf"{_RUN}(?:(?:{_JOINT}){_RUN})*+"
_UNSPACED_SCRIPTS = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
# Korean has spaces, but none before a particle.
_CLOSE_SET = rf"[{_UNSPACED_SCRIPTS}\p{{Hangul}}ー]"
_SPACED = rf"[[\p{{L}}\p{{M}}\d]--{_CLOSE_SET}]"
_IN_NUMBER = r"[\-.()\xa0\u202f‐‑−－ー（）]"
_YEARS = r"(?:(?:1\d|20)\d\d[\-.()]{1,2}){1,9}(?:(?:1\d|20)?\d\d)(?![\-.()]{0,2}\d)"
_PRIVATE = rf"""(?P<url>(?i:(?:https?|ftp)://|www\.(?=[\w-]{{1,63}}\.\w))[[!-~{_SPACED}]--["<>]]*[{_SPACED}/])
    |(?P<email>{_SPACED}[{_SPACED}_.+%'\-]{{0,63}}+[@＠][{_SPACED}\-]++(?:[.．][{_SPACED}\-]++)+)
    |(?P<number>(?:(?=(?:{_IN_NUMBER}{{0,2}}\d){{9}})(?!{_YEARS})\d++(?:{_IN_NUMBER}{{1,2}}\d++)++
        |\d{{6,}}+(?:[.,]\d++)*+)(?!{_SPACED}))
    |(?P<placeholder><(?:url|email|number|long|unk)>)"""
_TOKEN = regex.compile(rf"{_PRIVATE}|{_WORD}", regex.VERBOSE | regex.V1)
_MAY_BE_PRIVATE = re.compile(r"\d|[@＠]|://|[wW]{3}\.")
# Most chunks are one word of Latin, Greek or Cyrillic letters, and need none of the above.
_ONE_PLAIN_WORD = re.compile(r"[A-Za-zÀ-ÖØ-öø-ɏΑ-ΡΣ-ώЀ-ҁ]+|[0-9]{1,5}")
_SHORT = MAX_WORD_LENGTH // 2  # a ligature may fold into two letters
_PLAIN_WORD = regex.compile(_WORD, regex.V1)
_UNSPACED = regex.compile(f"[{_UNSPACED_SCRIPTS}]")
# ICU's word breaks are found from the script, so the locale makes no difference.
_LOCALE = "en"


class Tokeniser:
    def __init__(self, settings: ReadSettings) -> None:
        self._settings = settings
        self._merged = merged_spellings(settings.merge, settings.keep_case)
        own = {fold(word) for entry in settings.drop_word for word in entry.replace(",", " ").split()}
        self._dropped = own | stop_words(settings.stop_words)
        self._edits = bool(self._merged or self._dropped or settings.drop_numbers)

    def prepared(self, block: bytes) -> bytes:
        """Whole lines, of unchanged length, in which nothing that counts as one word crosses a chunk."""
        return closed_up_block(block) if self._settings.placeholders else block

    def spans(self, text: str) -> Iterator[Span]:
        for chunk in CHUNK.finditer(closed_up(text) if self._settings.placeholders else text):
            if plain := self._plain_word(chunk[0]):
                yield plain, *chunk.span()
                continue
            for word, start, end in self._spans_of_chunk(chunk[0]):
                yield word, chunk.start() + start, chunk.start() + end

    def words(self, text: str) -> list[str]:
        if plain := self._plain_word(text):
            return [plain]
        return [word for chunk in CHUNK.findall(text) for word, _, _ in self._spans_of_chunk(chunk)]

    def _plain_word(self, chunk: str) -> str:
        """Nothing, unless the chunk is one word that needs only folding."""
        if len(chunk) > _SHORT or self._edits:
            return ""
        if chunk.isascii() and chunk.isalpha():
            return chunk if self._settings.keep_case else chunk.lower()
        return fold(chunk, self._settings.keep_case) if _ONE_PLAIN_WORD.fullmatch(chunk) else ""

    def _spans_of_chunk(self, chunk: str) -> Iterator[Span]:
        for written, start, end in self._as_written(chunk):
            word = fold(written, self._settings.keep_case)
            if not word.isascii():
                word = "_".join(word.split())  # a few ligatures stand for several words
            if len(word) > MAX_WORD_LENGTH:
                word = TOO_LONG
            if self._edits:
                word = self._edited(word)
            if word:
                yield word, start, end

    def _as_written(self, chunk: str) -> Iterator[Span]:
        for match in _tokens(chunk):
            written, kind = match[0], match.lastgroup
            if kind and kind != "placeholder" and self._settings.placeholders:
                yield f"<{kind}>", match.start(), match.end()
            elif kind or written.isascii() or not _UNSPACED.search(written):
                yield written, match.start(), match.end()
            else:
                yield from _segmented(written, match.start())

    def _edited(self, word: str) -> str:
        word = self._merged.get(word, word)
        is_number = word == "<number>" or not any(map(str.isalpha, word))
        return "" if fold(word) in self._dropped or (is_number and self._settings.drop_numbers) else word


@cache  # slow to compile, and most texts never need it
def _private_after_letter() -> regex.Pattern[str]:
    """Where no space comes before an address, _WORD would run into it."""
    return regex.compile(rf"(?<={_CLOSE_SET})(?<!\d)(?:{_PRIVATE})", regex.VERBOSE | regex.V1)


def _tokens(chunk: str) -> Iterator[regex.Match[str]]:
    start = 0
    if not chunk.isascii() and _MAY_BE_PRIVATE.search(chunk):
        for private in _private_after_letter().finditer(chunk):
            yield from _TOKEN.finditer(chunk, start, private.start())
            yield private
            start = private.end()
    yield from _TOKEN.finditer(chunk, start)


def _segmented(run: str, start: int) -> Iterator[Span]:
    """The words of a script that is written without spaces."""
    from icu4py.breakers import WordBreaker

    if "_" in run:  # prepared text, already split and joined as its author wants
        yield run, start, start + len(run)
        return
    for piece in WordBreaker(run, _LOCALE):
        if word := _PLAIN_WORD.search(piece):
            yield word[0], start + word.start(), start + word.end()
        start += len(piece)
