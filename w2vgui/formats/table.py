"""Gathers rows from a file into an Embedding, mending what a search can't live with."""

from collections import Counter
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.errors import W2VError
from w2vgui.core.limits import MAX_DIM, MAX_VOCABULARY, require_memory
from w2vgui.core.spelling import guess_encoding
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.vectors.embedding import Embedding

_SAMPLE_WORDS = 50
_SMALL = 64 << 20


class Table:
    def __init__(self, path: Path, dim: int, expected: int) -> None:
        if not 1 <= dim <= MAX_DIM:
            raise W2VError(f"{path} has vectors of {dim:,} dimensions; the limit is 1 to {MAX_DIM:,}.")
        self.path, self.rows_read = path, 0
        self._first_rows: dict[Any, int] = {}  # each word, and the row of the file that first has it
        self._vectors = np.empty((0, dim), np.float32)
        self._zeros = self._unusable = 0
        self._reserve(expected)

    def add(self, words: list[bytes] | list[str], vectors: Floats) -> None:
        start, first_row = len(self._first_rows), self._first_rows.setdefault
        new = [i for i, word in enumerate(words) if first_row(word, self.rows_read + i) == self.rows_read + i]
        self.rows_read += len(words)
        end = start + len(new)
        if end > len(self._vectors):
            self._reserve(max(end, min(start * 3 // 2, MAX_VOCABULARY)))
        block = self._vectors[start:end]
        with np.errstate(all="ignore"):
            block[:] = vectors if len(new) == len(words) else vectors[new]
            squares = np.einsum("nd,nd->n", block, block)
        unusable = ~np.isfinite(squares)
        block[unusable] = 0
        self._unusable += int(unusable.sum())
        self._zeros += int((squares == 0).sum())

    def _reserve(self, rows: int) -> None:
        if rows > MAX_VOCABULARY:
            raise W2VError(f"{self.path} has {rows:,} words or more; the limit is {MAX_VOCABULARY:,}.")
        old = self._vectors
        if (size := 4 * rows * old.shape[1]) > _SMALL:
            require_memory(size, f"The {rows:,} vectors of {self.path}", "Use a file with fewer words.")
        self._vectors = np.empty((rows, old.shape[1]), np.float32)
        self._vectors[: len(old)] = old

    def embedding(self, counts: Ints | None = None) -> Embedding:
        """`counts` has a number for each row of the file."""
        words = list(self._first_rows)
        if not words:
            raise W2VError(f"{self.path} holds no vectors.")
        if isinstance(words[0], bytes):
            encoding = _encoding_of(words)
            words = [word.decode(encoding, "backslashreplace") for word in words]
        counts = np.zeros(len(words), np.int64) if counts is None else counts[list(self._first_rows.values())]
        return Embedding(Vocabulary(words, counts), self._vectors[: len(words)], notes=self._notes())

    def _notes(self) -> tuple[str, ...]:
        findings = {
            "Rows that repeat a word (the first stands)": self.rows_read - len(self._first_rows),
            "Zero vectors, which are near nothing": self._zeros,
            "Vectors with NaN or infinite numbers, set to zero": self._unusable,
        }
        return tuple(f"{finding}: {count:,}." for finding, count in findings.items() if count)


def _encoding_of(words: list[bytes]) -> str:
    """Each word is judged alone, so that a damaged one, or one that the C tool cut short, spoils no other."""
    sample = islice((word for word in words if not word.isascii()), _SAMPLE_WORDS)
    votes = Counter(guess_encoding(word, ["utf-8", "cp1252"]) for word in sample)
    return "cp1252" if votes.total() > 4 * votes["utf-8"] else "utf-8"
