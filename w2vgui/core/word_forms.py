"""What a written word is counted as in one language. The tokeniser and the queries share these rules."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial

from w2vgui.core.spelling import fold

APOSTROPHE = "['’‘ʼ´`′＇]"
ELIDING = ("fr", "it", "ca", "oc", "co")
# Only these come off, so that aujourd'hui, quelqu'un and N'Djamena stay whole.
ELIDED = (
    r"(?i:[cdjlmnstv]|(?:jus|lors|puis|quoi)?qu|(?:a|co|da|de|ne|su|que|be)ll|(?:ness|ciasc|alc)?un"
    rf"|quest|quant|tutt|anch|senz|mezz|sant|com|cos|dov|ch|gl){APOSTROPHE}(?=(?i:[aeiouyhà-æè-ïò-öù-üœ]))"
)
IN_HEBREW_SCRIPT = ("he", "yi")
_WITH_DOTLESS_I = ("tr", "az")
_HEBREW_MARKS = str.maketrans('"“”׳', "״״״'")
_ROMAN_NUMERAL = re.compile("[IVX]+")
_SIMPLEMMA_CODES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs"}


@dataclass(frozen=True, eq=False)
class WordForms:
    language: str = ""  # a code; none if no language's rules apply
    has_lemmas: bool = False
    lemmas: dict[str, str] = field(default_factory=dict)  # of folded forms; the library is asked for others

    @property
    def has_own_spelling(self) -> bool:
        return self.language in _WITH_DOTLESS_I + IN_HEBREW_SCRIPT

    def folded(self, word: str, keep_case: bool = False) -> str:
        """As `fold`, with the language's own capitals and marks."""
        if self.language in IN_HEBREW_SCRIPT:
            word = word.translate(_HEBREW_MARKS)
        elif self.language in _WITH_DOTLESS_I and not keep_case and not _ROMAN_NUMERAL.fullmatch(word):
            word = fold(word, keep_case=True).replace("I", "ı")
        return fold(word, keep_case)

    def lemma(self, written: str, keep_case: bool = False) -> str:
        form = self.folded(written)
        lemma = self.lemmas.get(form)
        # The library would make "do" of "don't".
        if lemma is None and (library := lemmatiser(self.language)) and not form.endswith("n't"):
            # Capitals tell Paris from paris, but the library lowers I to i in every language.
            lemma = library(form if self.has_own_spelling else fold(written, keep_case=True))
        return self.folded(lemma if lemma and " " not in lemma else written, keep_case)

    def meant_by(self, typed: str) -> Iterator[str]:
        """The words that a typed word or phrase may be counted as, likeliest first."""
        typed = re.sub(f"^{ELIDED}", "", typed) if self.language in ELIDING else typed
        parts = typed.replace("_", " ").split() if self.has_lemmas else []
        yield self.folded("_".join(typed.split()))
        if "." in typed:
            yield self.folded(f"{typed}.")
        if parts:
            yield "_".join(map(self.lemma, parts))

    def followed_by(self, later: "WordForms") -> "WordForms":
        """For the words of two texts together."""
        has_lemmas = self.has_lemmas or later.has_lemmas
        return WordForms(self.language or later.language, has_lemmas, later.lemmas | self.lemmas)


@cache
def lemmatiser(language: str) -> Callable[[str], str] | None:
    """None if the library has no dictionary of the language."""
    from simplemma import lemmatize
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = _SIMPLEMMA_CODES.get(language, language)
    if code not in SUPPORTED_LANGUAGES:
        return None
    of_language = partial(lemmatize, lang=code)
    return lambda word: of_language(word) if word else word
