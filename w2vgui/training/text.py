"""The text as a training sees it: the words that get a vector, and the spans that are held out."""

from dataclasses import dataclass

import numpy as np

from w2vgui.core.arrays import Ints, concatenated_ranges
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.corpus.summary import frequent_words
from w2vgui.corpus.tokens import Tokens
from w2vgui.training.kernel.memory import Text
from w2vgui.training.overlap import counts_of_overlap
from w2vgui.training.snapshot import Snapshot

# Of a model's words, the share whose counts a text must reach to be taken to hold the model's old text.
# It is not all of them, since a newer version may read that text a little differently.
_NEARLY_ALL = 0.9
# Training never sees some short spans, so that overfitting shows. All three are counts of words.
_SPAN, _MOST_HELD_OUT, _SMALLEST_CORPUS = 40, 50_000, 20_000


@dataclass(frozen=True, eq=False)
class TrainingText:
    tokens: Tokens  # an id past the end of `vocabulary` is a word too rare to train
    vocabulary: Vocabulary
    counts: Ints  # in this text alone
    left_out: Vocabulary


def prepare_text(tokens: Tokens, min_count: int, start: Snapshot | None = None) -> TrainingText:
    """All the words of the model to `start` from are kept, and no text is counted twice."""
    counts = tokens.vocabulary.counts
    size = len(frequent_words(tokens.vocabulary, min_count, "the text"))
    if start is not None:
        tokens, counts, size = _merged(tokens, size, start)
    return TrainingText(tokens, tokens.vocabulary.part(0, size), counts[:size], tokens.vocabulary.part(size))


def _is_counted(tokens: Tokens, start: Snapshot) -> bool:
    """Whether the model has met this text, alone or within its last. Only rare words can show the latter."""
    if tokens.fingerprint in start.origin.texts:
        return True
    own, known, rare = tokens.vocabulary, start.vocabulary, start.left_out
    if not rare or all(word in known for word in own.words):
        return False
    counts = zip(own.words, own.counts.tolist(), strict=True)
    return all(count <= (known.count(word) or rare.count(word)) for word, count in counts)


def _merged(tokens: Tokens, frequent: int, start: Snapshot) -> tuple[Tokens, Ints, int]:
    own, known = tokens.vocabulary, start.vocabulary
    words = own.words + [word for word in known.words if word not in own]
    here = np.pad(own.counts, (0, len(words) - len(own)))
    before = np.array([known.count(word) for word in words])
    is_known = np.array([word in known for word in words])
    again = np.pad(counts_of_overlap(tokens, start.origin.checksums), (0, len(words) - len(own)))
    # Checksums can't find the old text if it is now read otherwise, or if version 0.1.0 trained on it.
    is_found = 2 * again.sum() > before.sum()
    holds_old_text = not is_found and np.mean(here[is_known] >= before[is_known]) >= _NEARLY_ALL
    totals = np.maximum(
        here, before if _is_counted(tokens, start) or holds_old_text else before + here - again
    )
    is_trained = is_known | (np.arange(len(words)) < frequent)
    order = np.lexsort((-totals, ~is_trained))
    new_ids = np.argsort(order).astype(np.int32)
    vocabulary = Vocabulary(
        [words[i] for i in order.tolist()], totals[order], own.forms.followed_by(known.forms)
    )
    return Tokens(vocabulary, new_ids[tokens.ids], tokens.passage_starts), here[order], int(is_trained.sum())


def hold_out(tokens: Tokens, share: float) -> tuple[Text, Text]:
    """The text with its held-out spans marked, and those spans alone. The seed doesn't move them."""
    ids = np.ascontiguousarray(tokens.ids, np.int32).view()
    count = int(min(share * len(ids), _MOST_HELD_OUT) // _SPAN) if len(ids) >= _SMALLEST_CORPUS else 0
    spans = _SPAN * np.sort(np.random.default_rng(0).choice(len(ids) // _SPAN, count, replace=False))
    cuts = np.union1d(spans, spans + _SPAN)
    starts = np.asarray(tokens.passage_starts, np.int64)
    starts = np.insert(starts, np.searchsorted(starts, cuts), cuts)
    held = concatenated_ranges(np.searchsorted(starts, spans), np.searchsorted(starts, spans + _SPAN))
    skipped = np.zeros(len(starts) - 1, bool)
    skipped[held] = True
    held_starts = np.concatenate([[0], np.cumsum(starts[held + 1] - starts[held])])
    held_ids = ids[concatenated_ranges(spans, spans + _SPAN)]
    # Numba compiles afresh for a read-only array, so all are given to it as one kind.
    ids.flags.writeable = held_ids.flags.writeable = False
    return Text(ids, starts, skipped), Text(held_ids, held_starts, np.zeros(len(held), bool))
