"""Scans a large text with the compiled loops. Python sees only the chunks that are new."""

from array import array

import numpy as np

from w2vgui.corpus.scan_kernels import number_chunks, spell_out
from w2vgui.corpus.scanning import Lexicon, ScannedBlock
from w2vgui.corpus.words import Tokeniser

SLOTS = 1 << 22
_MOST_SPELLED_WORDS = 1 << 24


class CompiledScanner:
    def __init__(self, tokeniser: Tokeniser, lexicon: Lexicon) -> None:
        self._tokeniser, self._lexicon = tokeniser, lexicon
        self._room = 0
        self._forget_chunks()

    def scan(self, block: bytes) -> ScannedBlock:
        """The result is overwritten by the next call."""
        size = len(block)
        if size > self._room:
            self._make_room(2 * size)
        # In an unspaced script nearly every chunk is new, and the table would grow as large as the text.
        if len(self._spellings) + size // 2 > 0.75 * SLOTS or len(self._more) > _MOST_SPELLED_WORDS:
            self._forget_chunks()
        padded = block + bytes(8)
        data = np.frombuffer(padded, np.uint8, size)
        eights = np.ndarray(size + 1, "<u8", padded, strides=(1,))
        used, unseen = number_chunks(
            data,
            eights,
            self._table,
            len(self._spellings),
            self._gaps,
            self._keys,
            self._chunks,
            self._unseen,
        )
        self._spell(self._unseen[:unseen].tobytes().decode().split("\n")[:-1])
        spellings, more = np.frombuffer(self._spellings, np.int32), np.frombuffer(self._more, np.int32)
        words, lines = spell_out(self._chunks[:used], spellings, more, self._ids, self._words_so_far)
        del spellings, more  # a debugger may keep this frame, and an array in view can't grow
        return ScannedBlock(self._ids[:words], self._words_so_far[:lines], np.flatnonzero(data == ord("\n")))

    def _spell(self, chunks: list[str]) -> None:
        lexicon, spellings, more = self._lexicon, self._spellings, self._more
        for words in map(self._tokeniser.words, chunks):
            if len(words) == 1:
                spellings.append(lexicon.setdefault(words[0], len(lexicon)))
            else:
                spellings.append(~len(more))
                more.append(len(words))
                more.extend(map(lexicon.__getitem__, words))

    def _forget_chunks(self) -> None:
        self._table = np.zeros((SLOTS, 2), np.uint64)
        self._spellings, self._more = array("i"), array("i")

    def _make_room(self, size: int) -> None:
        """A block has no more chunks, words or lines than it has bytes."""
        self._room = size
        self._gaps, self._chunks, self._ids = np.empty((3, size + 1), np.int32)
        self._keys = np.empty(size, np.uint64)
        self._unseen = np.empty(size, np.uint8)
        self._words_so_far = np.empty(size, np.int64)
