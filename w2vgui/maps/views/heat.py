"""The cosine of every pair in a list of words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from w2vgui.analysis.word_list import found_and_missing
from w2vgui.core.arrays import Floats
from w2vgui.core.colours import Colours
from w2vgui.core.errors import W2VError
from w2vgui.vectors.embedding import Embedding

MOST_WORDS = 100  # that are drawn
_MOST_SAVED = 2000  # a table grows with the square of this


@dataclass(frozen=True, eq=False)
class HeatMap:
    words: list[str]
    cosines: Floats
    missing: list[str]
    caption: str
    every_word: list[str]  # `words`, then those that the picture has no room for
    units: Floats  # of `every_word`

    @property
    def header(self) -> list[str]:
        return ["word", *self.every_word]

    @property
    def rows(self) -> list[tuple[str | float, ...]]:
        if (count := len(self.every_word)) > _MOST_SAVED:
            raise W2VError(f"A table of every pair takes at most {_MOST_SAVED:,} words, not {count:,}.")
        numbers = (self.units @ self.units.T).clip(-1, 1).astype(np.float64).round(6).tolist()
        return [(word, *row) for word, row in zip(self.every_word, numbers, strict=True)]

    def numbers(self, colours: Colours) -> Iterator[tuple[int, int, str, str]]:
        """The column and row of each cell, its text, and a colour that shows against the cell's."""
        for (row, column), cosine in np.ndenumerate(self.cosines):
            yield (
                column,
                row,
                cell_text(float(cosine)),
                colours.surface if abs(cosine) > 0.7 else colours.text,
            )


def cell_colours(colours: Colours) -> list[str]:
    """At cosines of -1, 0 and 1: orange, the background and blue."""
    return [colours.category(1), colours.surface, colours.category(0)]


def heat_map(embedding: Embedding, words: Sequence[str], grouped: bool = True) -> HeatMap:
    """If `grouped`, similar words are put side by side."""
    found, missing = found_and_missing(embedding, words)
    shown = found[:MOST_WORDS]
    if grouped and len(shown) > 2:
        from scipy.cluster.hierarchy import leaves_list, linkage

        tree = linkage(embedding.units_of(shown), "average", optimal_ordering=True)
        order = leaves_list(tree).tolist()
        shown = [shown[i] for i in min(order, order[::-1])]
    unit = embedding.units_of(shown)
    which = f"the first {MOST_WORDS} of {len(found):,}" if len(found) > MOST_WORDS else str(len(found))
    every_word, caption = shown + found[MOST_WORDS:], f"The cosine of each pair among {which} words."
    units = embedding.units_of(every_word[:_MOST_SAVED])
    return HeatMap(shown, (unit @ unit.T).clip(-1, 1), missing, caption, every_word, units)


def cell_text(cosine: float) -> str:
    """Two decimals, as short as they can be written."""
    return f"{cosine:z.2f}".replace("0.", ".").replace("-", "−").replace("1.00", "1")
