"""Short spans of text that training never sees, so that overfitting shows."""

import numpy as np

from w2vgui.core.arrays import concatenated_ranges
from w2vgui.corpus.tokens import Tokens
from w2vgui.training.kernel.state import Text

SPAN = 40
MOST_WORDS = 50_000
SMALLEST_CORPUS = 20_000


def split(tokens: Tokens, share: float) -> tuple[Text, Text]:
    """The text with its held-out spans marked, and those spans alone. The seed doesn't move them."""
    ids = np.ascontiguousarray(tokens.ids, np.int32)
    count = int(min(share * len(ids), MOST_WORDS) // SPAN) if len(ids) >= SMALLEST_CORPUS else 0
    spans = SPAN * np.sort(np.random.default_rng(0).choice(len(ids) // SPAN, count, replace=False))
    cuts = np.union1d(spans, spans + SPAN)
    starts = np.asarray(tokens.passage_starts, np.int64)
    starts = np.insert(starts, np.searchsorted(starts, cuts), cuts)
    held = concatenated_ranges(np.searchsorted(starts, spans), np.searchsorted(starts, spans + SPAN))
    skipped = np.zeros(len(starts) - 1, bool)
    skipped[held] = True
    held_starts = np.concatenate([[0], np.cumsum(starts[held + 1] - starts[held])])
    held_ids = ids[concatenated_ranges(spans, spans + SPAN)]
    return _text(ids, starts, skipped), _text(held_ids, held_starts, np.zeros(len(held), bool))


def _text(ids: np.ndarray, starts: np.ndarray, skipped: np.ndarray) -> Text:
    # Numba compiles afresh for a read-only array, so all are given to it as one kind.
    ids = ids.view()
    ids.flags.writeable = False
    return Text(ids, starts, skipped)
