"""The lemmas that an annotated corpus gives for its own words."""

import re
from collections import Counter

from w2vgui.core.errors import W2VError
from w2vgui.core.word_forms import WordForms, lemmatiser
from w2vgui.corpus.languages import language_names

_NO_LEMMA = re.compile(r"[_\-*]?|<.*>|@.*@")  # as taggers write for an unknown word or a number


def with_lemmas(language: str, annotated: Counter[tuple[str, str]]) -> WordForms:
    """Each form gets its commonest lemma. `annotated` counts the pairs of a form and a lemma."""
    forms, votes = WordForms(language), Counter[tuple[str, str]]()
    for (form, lemma), count in annotated.items():
        if not _NO_LEMMA.fullmatch(lemma):
            votes[forms.folded(form), lemma] += count
    if votes or lemmatiser(language):
        return WordForms(language, True, dict(pair for pair, _ in reversed(votes.most_common())))
    cause = (
        f"there is no dictionary of {language_names()[language]}"
        if language
        else "the language of the text is not known"
    )
    raise W2VError(
        f"Can't count lemmas (--lemmas): {cause}. Choose the language (--language), "
        "or read an annotated corpus that has lemmas of its own."
    )
