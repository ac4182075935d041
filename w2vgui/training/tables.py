"""The vectors being trained: inputs, outputs and n-grams, as the rows of one aligned array."""

import numpy as np

from w2vgui.compiled.lanes import LANES
from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.limits import require_memory
from w2vgui.core.train_settings import TrainSettings
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.training.kernel.memory import aligned_zeros
from w2vgui.training.recycling import copy_of
from w2vgui.training.snapshot import Snapshot
from w2vgui.vectors.subwords import Subwords, ngrams


class Tables:
    """With subwords, word w's input is the mean of its own row and the rows in its bag."""

    def __init__(self, vocabulary: Vocabulary, settings: TrainSettings, start: Snapshot | None) -> None:
        size, dim = len(vocabulary), settings.dim
        self._ngrams: dict[str, int] = {}
        self.bag_starts, self.bags = self._find_bags(vocabulary.words if settings.subwords else [])
        self.bag_sizes = 1 + np.diff(self.bag_starts) if settings.subwords else np.ones(size, int)
        count, width = 2 * size + len(self._ngrams), -(-dim // LANES) * LANES
        require_memory(
            4 * (count * width + (count + size) * dim),
            f"Training {size:,} words of {dim} dimensions",
            "Lower the dimension or raise the minimum count.",
        )
        self.rows = aligned_zeros(count, width)
        # A word's two rows lie side by side, since training mostly needs them at the same time.
        words, self._subwords = np.split(self.rows[:, :dim], [2 * size])
        self._own, self._outputs = words[::2], words[1::2]
        random = np.random.default_rng(settings.seed)
        for rows in (self._own, self._subwords) + (() if settings.zero_outputs else (self._outputs,)):
            for first in range(0, len(rows), 4096):
                part = rows[first : first + 4096]
                part[:] = (random.random(part.shape, np.float32) - 0.5) * np.float32(2 / dim)
        if start:
            self._take_over(vocabulary, start)

    def copied(self) -> tuple[Floats, Floats, Subwords | None]:
        """The inputs, the outputs and the n-grams."""
        if not self._ngrams:
            return copy_of(self._own), copy_of(self._outputs), None
        inputs = (self._own + self._bag_sums()) / self.bag_sizes[:, None].astype(np.float32)
        return inputs, copy_of(self._outputs), Subwords(list(self._ngrams), self._subwords.copy())

    def scale(self, factors: Floats) -> None:
        """Multiplies each word's own two rows by its factor."""
        words = self.rows[: 2 * len(factors)].reshape(len(factors), -1)
        words *= factors[:, None]

    def _find_bags(self, words: list[str]) -> tuple[Ints, Ints]:
        index = self._ngrams
        bags = [[index.setdefault(ngram, len(index)) for ngram in ngrams(word)] for word in words]
        rows = np.array([row for bag in bags for row in bag], np.int64)
        return np.cumsum([0, *map(len, bags)], dtype=np.int64), rows + 2 * len(words)

    def _bag_sums(self) -> Floats:
        from scipy.sparse import csr_array

        ones = np.ones(len(self.bags), np.float32)
        members = csr_array((ones, self.bags, self.bag_starts), (len(self._own), len(self.rows)))
        return (members @ self.rows)[:, : self._own.shape[1]]

    def _take_over(self, vocabulary: Vocabulary, start: Snapshot) -> None:
        known = [vocabulary.index[word] for word in start.vocabulary.words]
        self._own[known], self._outputs[known] = start.inputs, start.outputs
        if self._ngrams:
            if start.subwords:
                shared = [self._ngrams[ngram] for ngram in start.subwords.ngrams]
                self._subwords[shared] = start.subwords.vectors
            sizes = self.bag_sizes[known, None].astype(np.float32)
            self._own[known] = start.inputs * sizes - self._bag_sums()[known]
