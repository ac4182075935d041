"""From the stored text to word ids. The tokeniser runs once for each distinct chunk between spaces."""

from array import array
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from w2vgui.core import limits
from w2vgui.core.arrays import Ints
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress
from w2vgui.corpus.store import TextStore
from w2vgui.corpus.tokens import Lexicon, ScannedBlock, Tokens, counted
from w2vgui.corpus.words import PAUSE, Tokeniser

# Plain Python has finished less text than this before Numba has even loaded.
COMPILED_FROM_BYTES = 4_000_000


class PlainScanner(dict[bytes, bytes]):
    """The readable twin of CompiledScanner. It maps each chunk that it has seen to its packed word ids."""

    def __init__(self, tokeniser: Tokeniser, lexicon: Lexicon) -> None:
        self._tokeniser, self._lexicon = tokeniser, lexicon

    def __missing__(self, chunk: bytes) -> bytes:
        words = self._tokeniser.words(chunk.decode())
        self[chunk] = packed = array("i", map(self._lexicon.__getitem__, words)).tobytes()
        return packed

    def scan(self, block: bytes) -> ScannedBlock:
        lines = block.split(b"\n")[:-1]
        packed = [b"".join(map(self.__getitem__, line.split())) for line in lines]
        return ScannedBlock(
            np.frombuffer(b"".join(packed), np.int32),
            np.cumsum([len(ids) // 4 for ids in packed]),
            np.cumsum([len(line) + 1 for line in lines]) - 1,
        )


class Layout(NamedTuple):
    """Of all the text that was scanned."""

    places: Ints  # where each passage starts and ends in the store
    passage_starts: Ints
    pauses: Ints  # the positions of the words that follow punctuation, if the tokeniser marks it


def scan(store: TextStore, tokeniser: Tokeniser, name: str, progress: Progress) -> tuple[Tokens, Layout]:
    """A line with no word is no passage."""
    lexicon = Lexicon()
    scan_block = _scanner(store, tokeniser, lexicon)
    # These grow in place, where joining arrays would need twice the memory.
    ids, starts, places, pauses = bytearray(), bytearray(8), bytearray(), bytearray()
    for offset, block in store.blocks():
        progress("Finding words", offset / store.size)
        found = scan_block(tokeniser.prepared(block))
        if PAUSE in lexicon:
            is_pause = found.ids == lexicon[PAUSE]
            marks = np.flatnonzero(is_pause)
            pauses += (marks - np.arange(len(marks)) + len(ids) // 4).tobytes()
            words_so_far = found.words_so_far - np.searchsorted(marks, found.words_so_far)
            found = ScannedBlock(found.ids[~is_pause], words_so_far, found.line_ends)
        has_words = np.diff(found.words_so_far, prepend=0) > 0
        line_starts = np.concatenate([[0], found.line_ends[:-1] + 1])
        places += np.add(
            np.column_stack([line_starts, found.line_ends])[has_words], offset, dtype=np.int64
        ).tobytes()
        starts += np.add(found.words_so_far[has_words], len(ids) // 4, dtype=np.int64).tobytes()
        ids += found.ids.data
        expected = len(ids) // 4 * store.size // (offset + len(block))
        _check_size(name, expected, len(lexicon), check_memory=offset == 0 and len(block) < store.size)
    tokens = counted(
        list(lexicon), np.frombuffer(ids, np.int32), np.frombuffer(starts, np.int64), tokeniser.forms_seen()
    )
    spans = np.frombuffer(places, np.int64).reshape(-1, 2)
    return tokens, Layout(spans, tokens.passage_starts, np.frombuffer(pauses, np.int64))


def _scanner(store: TextStore, tokeniser: Tokeniser, lexicon: Lexicon) -> Callable[[bytes], ScannedBlock]:
    if store.size < COMPILED_FROM_BYTES:
        return PlainScanner(tokeniser, lexicon).scan
    from w2vgui.corpus.compiled_scanner import CompiledScanner

    return CompiledScanner(tokeniser, lexicon).scan


def _check_size(name: str, expected_words: int, distinct_words: int, check_memory: bool) -> None:
    """The number of words is foreseen from the first block, so a refusal comes at once."""
    advice = "Use a part of it."
    if expected_words > limits.MAX_WORDS:
        raise W2VError(
            f"{name} has about {expected_words:,} words; the limit is {limits.MAX_WORDS:,}. {advice}"
        )
    if distinct_words > limits.MAX_VOCABULARY:
        raise W2VError(f"{name} has more than {limits.MAX_VOCABULARY:,} different words, the limit. {advice}")
    if check_memory:
        limits.require_memory(4 * expected_words, f"Reading {name}", advice)
