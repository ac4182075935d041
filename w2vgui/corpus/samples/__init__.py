"""Corpora that need no download."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from w2vgui.corpus.documents import Document
from w2vgui.corpus.samples import docstrings, grammar, speeches


@dataclass(frozen=True)
class Sample:
    title: str
    description: str
    documents: Callable[[], Iterator[tuple[str, str] | Document]]  # a pair is a name and a text
    credit: str = ""


SAMPLES = {
    "speeches": Sample(
        "State of the Union",
        "Two million words by American presidents since 1790, with years and parties to compare. "
        "From the American Presidency Project.",
        speeches.documents,
        speeches.CREDIT,
    ),
    "grammar": Sample(
        "Generated sample",
        "Made-up sentences about royalty, kin, countries and animals, "
        "written so that king − man + woman finds queen.",
        grammar.documents,
    ),
    "docstrings": Sample(
        "Scientific Python docstrings",
        "Real English, drawn from the documentation inside the installed NumPy, SciPy and scikit-learn.",
        docstrings.documents,
    ),
}
# Offered to no one, but projects that were trained on a sample's first edition find their text here.
FIRST_EDITIONS = {"grammar-1": replace(SAMPLES["grammar"], documents=partial(grammar.documents, True))}
