"""The tokeniser: where the words of a text are, in any script, and what each is counted as."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain

import regex

from w2vgui.core.limits import MAX_WORD_LENGTH
from w2vgui.core.read_settings import AUTO, LEGACY, SPACES, ReadSettings
from w2vgui.core.spelling import fold
from w2vgui.core.word_forms import APOSTROPHE, ELIDED, ELIDING, IN_HEBREW_SCRIPT, WordForms
from w2vgui.corpus.lemmas import with_lemmas
from w2vgui.corpus.spaced_numbers import closed_up, closed_up_block
from w2vgui.corpus.spellings import merged_spellings
from w2vgui.corpus.stop_words import stop_words

Span = tuple[str, int, int]  # a word, and where it starts and ends

TOO_LONG = "<long>"
PAUSE = " "  # no word has a space in it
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
_HIDDEN = ("url", "email", "number")
_CASED = r"(?:\p{LC}\p{M}*+)"
_CAPITAL = r"(?:\p{Lu}\p{M}*+)"
_END = rf"(?:{APOSTROPHE}[sS])?(?!{_SPACED})"
# Before a hyphen and a number, these are no part of a name.
_NO_NAME = "mid|pre|post|sub|top|under|over|early|late|age|aged|to|in|of|by|for|and|or|on|at|the"
# The first line lets any other word pass at once.
_WITH_SIGNS = rf"""(?=[\p{{LC}}\p{{M}}]++[.&+\#\-‐‑])(?:
    (?P<initials>(?i:ph\.d|ed\.d|[bm]\.sc|ll\.[bmd]|[dm]\.phil)(?:\.|{_END})  # Ph.D.
        |(?:{_CASED}\.){{2,}}+(?:{_CASED}(?!{_SPACED}|{APOSTROPHE}))?|{_CAPITAL}\.{_CAPITAL}(?!{_SPACED}|{APOSTROPHE})
    )(?:{APOSTROPHE}[sS](?!{_SPACED}))?  # U.S.
    |(?:{_CASED}{{1,4}}&{_CASED}s?|{_CASED}&(?![gl]t;){_CASED}{{2}}){_END}  # AT&T
    |(?:{_CASED}++\+\+(?:\d\d)?|[a-gjA-GJ]\#)(?![+\#]){_END}  # C++, C#
    |(?!(?i:{_NO_NAME})[\-‐‑])(?i:(?:sars|mers)[\-‐‑](?=cov))?{_CASED}++[\-‐‑]\d{{1,3}}+(?:\.\d)?+
        (?!,\d|{_IN_NUMBER}{{0,2}}\d){_CASED}?{_END}  # COVID-19
)"""
_FEMININE_ENDING = rf"[:*](?i:innen){_CASED}*+"  # Lehrer:innen
_HEBREW = r"[א-ת]"
# A quotation mark before the last letter makes an acronym. Earlier in a word, it opens a quotation.
_HEBREW_WORD = (
    rf"""{_HEBREW}++["“”]{_HEBREW}(?:ים|ית|ות|י)?(?!{_HEBREW})|(?:{_HEBREW}++׳(?={_HEBREW}))++{_RUN}"""
)
_PUNCTUATION = regex.compile(r"[\p{P}\p{S}]")
_HYPHENS = ("-", "‐", "‑", "־")
_BETWEEN_SPACES = re.compile(r"\S+")
# ICU's dictionary often joins the Chinese particle 的 to its neighbour. In these words it is no particle.
_WITH_DE = "目的 真的 似的 标的 標的 是的 有的 别的 別的 的确 的確 的士 的话 的話"
_DE = re.compile("^的|.+?(?=的?$)|的")
_MAY_BE_PRIVATE = re.compile(r"\d|[@＠]|://|[wW]{3}\.")
# Most chunks are one word of Latin, Greek or Cyrillic letters, and need none of the above.
_ONE_PLAIN_WORD = re.compile(r"[A-Za-zÀ-ÖØ-öø-ɏΑ-ΡΣ-ώЀ-ҁ]+|[0-9]{1,5}")
_AROUND_A_WORD = "\"'“”‘’«»()[],.;:!?-—"  # no rule makes these part of a plain word that they surround
_SHORT = MAX_WORD_LENGTH // 2  # a ligature may fold into two letters
_PLAIN_WORD = regex.compile(_WORD, regex.V1)
_UNSPACED = regex.compile(f"[{_UNSPACED_SCRIPTS}]")
# ICU's word breaks are found from the script, so the locale makes no difference.
_LOCALE = "en"


class Tokeniser:
    def __init__(
        self, settings: ReadSettings, language: str = "", annotated: Counter[tuple[str, str]] | None = None
    ) -> None:
        """`annotated` counts the text's own pairs of a form and a lemma."""
        self._settings = settings
        rules = "" if settings.split == LEGACY and not settings.lemmas else language
        self._forms = with_lemmas(rules, annotated or Counter()) if settings.lemmas else WordForms(rules)
        self._lemmas_seen: dict[str, str] = {}
        self._fold = self._forms.folded if self._forms.has_own_spelling else fold
        self._pattern = _pattern(language if settings.split == AUTO else None)
        self._parts_de = language == "zh" and settings.split == AUTO
        self._merged = merged_spellings(settings.merge, settings.keep_case, self._fold)
        own = {self._fold(word) for entry in settings.drop_word for word in entry.replace(",", " ").split()}
        listed = stop_words(settings.stop_words, language)
        self._dropped = own | listed | {f"{word}'" for word in listed if rules in ELIDING}
        self._edits = bool(self._merged or self._dropped or settings.drop_numbers or settings.lemmas)
        self._around = "" if settings.split == SPACES else _AROUND_A_WORD
        self._only_folds = not (self._edits or self._forms.has_own_spelling)

    def forms_seen(self) -> WordForms:
        """The rules, with the lemma of each form that has been met."""
        return replace(self._forms, lemmas=dict(self._lemmas_seen))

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
        if plain := self._plain_word(text.strip(self._around)):
            return [plain]
        return [word for chunk in CHUNK.findall(text) for word, _, _ in self._spans_of_chunk(chunk)]

    def _plain_word(self, chunk: str) -> str:
        """Nothing, unless the chunk is one word that needs only folding."""
        if len(chunk) > _SHORT or not self._only_folds:
            return ""
        if chunk.isascii() and chunk.isalpha():
            return chunk if self._settings.keep_case else chunk.lower()
        return fold(chunk, self._settings.keep_case) if _ONE_PLAIN_WORD.fullmatch(chunk) else ""

    def _spans_of_chunk(self, chunk: str) -> Iterator[Span]:
        for written, start, end in self._as_written(chunk):
            if word := self._counted_as(written):
                yield word, start, end

    def _counted_as(self, written: str) -> str:
        word = self._fold(written, self._settings.keep_case)
        if not word.isascii():
            word = "_".join(word.split())  # a few ligatures stand for several words
        if len(word) > MAX_WORD_LENGTH:
            word = written = TOO_LONG
        return self._edited(word, written) if self._edits else word

    def _as_written(self, chunk: str) -> Iterator[Span]:
        if self._settings.split == SPACES and not self._hides_part_of(chunk):
            yield from ((match[0], *match.span()) for match in _BETWEEN_SPACES.finditer(chunk))
            return
        for match in _tokens(chunk, self._pattern):
            written, kind = match[0], match.lastgroup
            if kind == "initials":  # with or without their last point
                yield match[kind].removesuffix(".") + "." + written[len(match[kind]) :], *match.span()
            elif kind in _HIDDEN and self._settings.placeholders:
                yield f"<{kind}>", match.start(), match.end()
            elif kind or written.isascii() or not _UNSPACED.search(written):
                yield written, match.start(), match.end()
            else:
                yield from _segmented(written, match.start(), self._parts_de)

    def _hides_part_of(self, chunk: str) -> bool:
        kinds = (match.lastgroup for match in _tokens(chunk, self._pattern))
        return self._settings.placeholders and any(kind in _HIDDEN for kind in kinds)

    def _edited(self, word: str, written: str) -> str:
        if word in self._merged:
            word = written = self._merged[word]
        if self._settings.lemmas and word[:1].isalpha():
            if (form := self._fold(word)) in self._dropped:
                return ""
            lemma = self._forms.lemma(written, self._settings.keep_case)
            word = self._merged.get(lemma, lemma)
            self._lemmas_seen.setdefault(form, word)
        is_number = word == "<number>" or not any(map(str.isalpha, word))
        return (
            "" if self._fold(word) in self._dropped or (is_number and self._settings.drop_numbers) else word
        )


class PauseFinder(Tokeniser):
    """Gives the words, with PAUSE for punctuation. A hyphen between two words is no pause."""

    def __init__(self, tokeniser: Tokeniser) -> None:
        vars(self).update(vars(tokeniser))

    def words(self, text: str) -> list[str]:
        if plain := self._plain_word(text.strip(self._around)):
            return [PAUSE] * (text[0] in self._around) + [plain] + [PAUSE] * (text[-1] in self._around)
        found, reached = [], 0
        for chunk in CHUNK.finditer(text):
            for written, start, end in self._as_written(chunk[0]):
                gap = text[reached : chunk.start() + start]
                found += [PAUSE] * bool(_PUNCTUATION.search(gap) and not (reached and gap in _HYPHENS))
                found += filter(None, [self._counted_as(written)])
                reached = chunk.start() + end
        return found + [PAUSE] * bool(_PUNCTUATION.search(text, reached))


@cache
def _pattern(language: str | None) -> regex.Pattern[str]:
    """With None, no word has a sign in it, and no language has a rule of its own."""
    words = [_WORD]
    if language is not None:
        singular = rf"|[:*](?i:in)(?!{_SPACED})" if language == "de" else ""
        words = [_WITH_SIGNS, f"{_WORD}(?:{_FEMININE_ENDING}{singular})?"]
        words = [ELIDED] * (language in ELIDING) + [_HEBREW_WORD] * (language in IN_HEBREW_SCRIPT) + words
    return regex.compile("|".join([_PRIVATE, *words]), regex.VERBOSE | regex.V1)


@cache  # slow to compile, and most texts never need it
def _private_after_letter() -> regex.Pattern[str]:
    """Where no space comes before an address, _WORD would run into it."""
    return regex.compile(rf"(?<={_CLOSE_SET})(?<!\d)(?:{_PRIVATE})", regex.VERBOSE | regex.V1)


def _tokens(chunk: str, pattern: regex.Pattern[str]) -> Iterator[regex.Match[str]]:
    start = 0
    if not chunk.isascii() and _MAY_BE_PRIVATE.search(chunk):
        for private in _private_after_letter().finditer(chunk):
            yield from pattern.finditer(chunk, start, private.start())
            yield private
            start = private.end()
    yield from pattern.finditer(chunk, start)


def _segmented(run: str, start: int, parts_de: bool) -> Iterator[Span]:
    """The words of a script that is written without spaces."""
    from icu4py.breakers import WordBreaker

    if "_" in run:  # prepared text, already split and joined as its author wants
        yield run, start, start + len(run)
        return
    pieces: Iterable[str] = WordBreaker(run, _LOCALE)
    for piece in chain.from_iterable(map(_without_particle, pieces)) if parts_de else pieces:
        if word := _PLAIN_WORD.search(piece):
            yield word[0], start + word.start(), start + word.end()
        start += len(piece)


def _without_particle(piece: str) -> list[str]:
    return _DE.findall(piece) if "的" in piece and piece not in _WITH_DE.split() else [piece]
