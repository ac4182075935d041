"""One use of a word has a vector: the sum of the words around it, from one model of the whole text.

A position is an index into `corpus.tokens.ids`. Vectors are computed when asked for, and never kept.
"""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from w2vgui.analysis.evidence.concordance import REACH, Passage, lines_at
from w2vgui.analysis.evidence.uses import containing, document_edges, spread, word_id
from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.errors import W2VError
from w2vgui.corpus.corpus import Corpus
from w2vgui.corpus.stop_words import function_words
from w2vgui.vectors.embedding import Embedding, Scored, unit_rows
from w2vgui.vectors.lookup import look_up
from w2vgui.vectors.ranking import discounted
from w2vgui.vectors.search import best

WINDOW = 6
# A word that is this share of the text counts half, and commoner words less (Arora, Liang and Ma 2017).
_HALVED_AT = 3e-3
_SAMPLE = 20_000  # uses that stand for a larger set

METHOD = (
    "Each use of a word was given a unit vector, after Khodak et al. (2018) and Rodriguez, Spirling and "
    f"Stewart (2023) but with no learnt transformation: the sum of the unit vectors of the {WINDOW} words "
    "on each side, from one model of the whole text. A word was weighted by one over its distance, and by "
    f"{_HALVED_AT} / ({_HALVED_AT} + its share of the text) (Arora, Liang and Ma 2017)."
)
REFERENCES = (
    "Arora, S., Liang, Y. and Ma, T. (2017). A simple but tough-to-beat baseline for sentence embeddings. "
    "Proceedings of ICLR.",
    "Khodak, M., Saunshi, N., Liang, Y., Ma, T., Stewart, B. and Arora, S. (2018). A la carte embedding: "
    "cheap but effective induction of semantic feature vectors. Proceedings of ACL.",
    "Rodriguez, P. L., Spirling, A. and Stewart, B. M. (2023). Embedding regression: models for "
    "context-specific description and inference. American Political Science Review 117(4).",
)


class UseSpace:
    """A corpus, seen through the vectors of a model. Their words are matched by spelling."""

    def __init__(self, corpus: Corpus, embedding: Embedding) -> None:
        self.corpus, self.embedding = corpus, embedding
        model_ids = _model_ids(corpus, embedding)
        self.word_ids = np.flatnonzero(model_ids >= 0)  # the corpus's words that have a vector
        if not len(self.word_ids):
            raise W2VError(f"The model has no vector for any word of {corpus.name}.")
        shares = corpus.vocabulary.counts[self.word_ids] / len(corpus.tokens)
        self.weights = (_HALVED_AT / (_HALVED_AT + shares)).astype(np.float32)
        # A row for each of `word_ids`, and a last row of zeros for all other words.
        self.table = np.zeros((len(self.word_ids) + 1, embedding.dim), np.float32)
        self.table[:-1] = embedding.vectors[model_ids[self.word_ids]]
        self.table[:-1] *= (self.weights * embedding.inverse_lengths[model_ids[self.word_ids]])[:, None]
        self.rows = np.full(len(corpus.vocabulary), len(self.word_ids), np.int32)
        self.rows[self.word_ids] = np.arange(len(self.word_ids))

    def positions(self, word: str) -> Ints:
        """Every use of a word of the text, even of one that has no vector of its own."""
        return np.flatnonzero(self.corpus.tokens.ids == word_id(self.corpus, word))

    def vectors(self, positions: Ints, window: int = WINDOW, taper: float = 1) -> Floats:
        """A unit vector for each use, or zeros for one that is alone in its passage."""
        return self.sums(positions, np.arange(len(positions)), len(positions), window, taper)

    def sums(
        self, positions: Ints, targets: Ints, count: int, window: int = WINDOW, taper: float = 1
    ) -> Floats:
        """`count` rows, with the vector of the use at positions[i] added to row targets[i].

        A word d places away counts 1 / d**taper.
        """
        from w2vgui.findings.sums import add_uses

        if len(targets) != len(positions) or (
            len(targets) and not 0 <= targets.min() <= targets.max() < count
        ):
            raise IndexError("Each use needs a row to be added to.")
        tokens, sums = self.corpus.tokens, np.zeros((count, self.embedding.dim), np.float32)
        text = _plain(tokens.ids, np.int32), self.rows, self.table, _plain(tokens.passage_starts)
        nearness = np.arange(1, window + 1, dtype=np.float32) ** np.float32(-taper)
        add_uses(*text, _plain(positions), nearness, _plain(targets), sums)
        return sums

    def mean(self, positions: Ints, window: int = WINDOW) -> Floats:
        """Of an even sample, if there are very many."""
        positions = spread(positions, _SAMPLE)
        return self.sums(positions, np.zeros_like(positions), 1, window)[0] / max(len(positions), 1)

    @cached_property
    def centre(self) -> Floats:
        """The mean use of any word. All uses lean this way, so subtract it before taking a cosine."""
        length = len(self.corpus.tokens)
        return self.mean(np.random.default_rng(0).integers(length, size=min(length, _SAMPLE)))

    @cached_property
    def mean_word(self) -> Floats:
        """The weighted mean of the text's unit vectors: what every passage has in common."""
        counts = self.corpus.vocabulary.counts[self.word_ids]
        return (counts @ self.table[:-1] / (counts @ self.weights)).astype(np.float32)

    def totals(self, table: Floats, starts: Ints, ends: Ints) -> Floats:
        """The sums from each start up to its end, from any float32 table whose rows are like `table`'s."""
        from w2vgui.findings.sums import add_stretches

        ids, sums = self.corpus.tokens.ids, np.zeros((len(starts), table.shape[1]), np.float32)
        add_stretches(_plain(ids, np.int32), self.rows, table, _plain(starts), _plain(ends), sums)
        return sums

    def nearest_words(
        self, positions: Ints, n: int = 10, *, against: Floats | None = None, min_count: int = 0
    ) -> Scored:
        """The words that these uses point to, with their cosines. Function words are left out.

        `against` is the mean of other uses, to find what sets these apart. By default it is `centre`.
        """
        if not len(positions):
            return []
        direction = unit_rows(self.mean(positions) - self._or_centre(against))
        cosines = np.vecdot(self.table[:-1], direction) / self.weights
        counts = self.corpus.vocabulary.counts[self.word_ids]
        scores = discounted(cosines, counts)
        hidden = np.union1d(self.corpus.tokens.ids[positions], self._function_words)
        scores[np.isin(self.word_ids, hidden) | (counts < min_count)] = -np.inf
        words = self.corpus.vocabulary.words
        return [(words[self.word_ids[row]], float(cosines[row])) for row in best(scores, n).tolist()]

    @cached_property
    def _function_words(self) -> Ints:
        """Those of the text's language, or else of English."""
        index = self.corpus.vocabulary.index
        return np.array([index.get(word, -1) for word in function_words(self.corpus.language or "en")], int)

    def typical_uses(self, positions: Ints, n: int = 3, *, against: Floats | None = None) -> list[int]:
        """The uses that lie farthest toward their own mean, from different documents where there are any."""
        positions = spread(positions, _SAMPLE)
        if not len(positions):
            return []
        vectors, starts = self.vectors(positions), self.corpus.tokens.passage_starts
        passages = containing(starts, positions)
        # One or two words of company easily point the right way, but a heading tells a reader nothing.
        fullness = np.minimum((starts[passages + 1] - starts[passages]) / (2 * WINDOW), 1)
        order = positions[np.argsort(-vectors @ (vectors.mean(axis=0) - self._or_centre(against)) * fullness)]
        firsts = (_first_of_each(containing(edges, order)) for edges in (document_edges(self.corpus), starts))
        return list(dict.fromkeys(position for first in firsts for position in order[first[:n]].tolist()))[:n]

    def passages_at(self, positions: Iterable[int]) -> list[Passage]:
        return lines_at(self.corpus, ((position, 0) for position in positions), REACH)

    def _or_centre(self, vector: Floats | None) -> Floats:
        return self.centre if vector is None else vector


def _model_ids(corpus: Corpus, embedding: Embedding) -> Ints:
    """The model's id for each word of the corpus, or -1."""
    words, known = corpus.vocabulary.words, embedding.vocabulary
    found: Iterable[int | None]
    if words[: len(known)] == known.words:
        found = range(len(known))
    elif known.has_counts:
        found = map(known.index.get, words)
    else:  # another tool's words may be in any case
        found = (look_up(known, word) for word in words)
    ids = np.array([-1 if i is None else i for i in found], np.int64)
    return np.pad(ids, (0, len(words) - len(ids)), constant_values=-1)


def _first_of_each(labels: Ints) -> Ints:
    return np.sort(np.unique(labels, return_index=True)[1])


def _plain(numbers: Ints, dtype: type = np.int64) -> Ints:
    """One type of array for the kernels, so that each is compiled once."""
    view: Ints = np.ascontiguousarray(numbers, dtype).view()
    view.flags.writeable = False
    return view
