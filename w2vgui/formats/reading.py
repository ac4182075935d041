"""Reads other tools' vectors into an Embedding, mending what a search can't use."""

import zipfile
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.errors import W2VError
from w2vgui.core.limits import MAX_DIM, MAX_VOCABULARY, require_memory
from w2vgui.core.progress import Progress, silent
from w2vgui.core.spelling import guess_encoding
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.formats.arrays import check_size, read_array
from w2vgui.formats.rows import BadRow, Block, CutRow, binary_blocks, text_blocks
from w2vgui.formats.sniffing import Layout, layout_of, other_model, why_not_vectors
from w2vgui.formats.streams import Stream, open_stream, zip_members
from w2vgui.formats.tables import TableLayout, projector_labels, table_blocks, table_of
from w2vgui.vectors.embedding import Embedding

_SAMPLE_WORDS = 50
_SMALL = 64 << 20

_NPZ_MEMBERS = {"words.npy", "vectors.npy"}
_LARGEST_MEMBERS = 8  # vectors are never among the small files of an archive
_NPZ_BLOCK_ROWS = 10_000


class _Table:
    """The rows read so far, each word once."""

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


def read_vectors(path: str | Path, progress: Progress = silent) -> Embedding:
    """The file's kind and compression are told by its content. See the result's `notes`."""
    path = Path(path)
    members = zip_members(path)
    if members and _NPZ_MEMBERS.issubset(members):
        return _read_npz(path, progress)
    with open_stream(path, progress, None if members is None else _only_vectors(path, members)) as stream:
        if table := table_of(stream.head):
            return _read_table(stream, table)
        if layout := layout_of(stream.head):
            return _read_rows(stream, layout)
        if stream.damage:
            raise W2VError(f"{path} is damaged or cut short ({stream.damage}).")
        raise W2VError(f"{path} is {why_not_vectors(stream.head)}")


def holds_vectors(path: str | Path) -> bool:
    """True as well for another tool's own model, so that `read_vectors` gets to say how to export it."""
    path = Path(path)
    try:
        if members := zip_members(path):
            return _NPZ_MEMBERS.issubset(members) or _looks_right(path, members[0])
        return _looks_right(path, None)
    except W2VError:
        return False


def _looks_right(path: Path, member: str | None) -> bool:
    with open_stream(path, silent, member) as stream:
        return bool(table_of(stream.head) or layout_of(stream.head) or other_model(stream.head))


def _only_vectors(path: Path, members: list[str]) -> str:
    found = [member for member in members[:_LARGEST_MEMBERS] if _looks_right(path, member)]
    if len(found) > 1:
        raise W2VError(f"{path} holds several models ({', '.join(found)}). Unpack the one that you want.")
    if not found:
        raise W2VError(
            f"{path} is a zip archive with no vectors in it. If it is a corpus, train on it first."
        )
    return found[0]


def _read_rows(stream: Stream, layout: Layout) -> Embedding:
    path = stream.path
    promised, dim = layout.header or (None, layout.dim)
    if dim != layout.dim:
        raise W2VError(f"The header of {path} says {dim:,} dimensions, but its rows have {layout.dim:,}.")
    return _filled(stream, _blocks(stream, layout), dim, promised, f"The header of {path} says").embedding()


def _read_table(stream: Stream, layout: TableLayout) -> Embedding:
    if layout.labels:
        return _filled(stream, table_blocks(stream.chunks(0), layout, []), layout.dim).embedding()
    labels, words, counts = projector_labels(stream.path)
    blocks = table_blocks(stream.chunks(0), layout, [word.encode() for word in words])
    return _filled(
        stream, blocks, layout.dim, len(words), f"For {stream.path}, {labels.name} lists"
    ).embedding(counts)


def _filled(
    stream: Stream, blocks: Iterator[Block], dim: int, promised: int | None = None, who_says: str = ""
) -> _Table:
    path = stream.path
    table, cut = _Table(path, dim, promised or 0), stream.damage
    try:
        for words, vectors in blocks:
            table.add(words, vectors)
    except CutRow:
        cut = "it ends inside a row"
    except BadRow as error:
        raise W2VError(f"Row {table.rows_read + 1:,} of {path} {error}.") from error
    cut = stream.damage or cut
    if promised not in (None, table.rows_read):
        cause = f" It is damaged or cut short ({cut})." if cut else ""
        raise W2VError(f"{who_says} {promised:,} words, but it holds {table.rows_read:,}.{cause}")
    if cut:
        raise W2VError(f"{path} is damaged or cut short after {table.rows_read:,} words ({cut}).")
    return table


def _blocks(stream: Stream, layout: Layout) -> Iterator[Block]:
    chunks = stream.chunks(layout.start)
    if layout.has_tabs:
        chunks = (chunk.replace(b"\t", b" ") for chunk in chunks)
    return (binary_blocks if layout.is_binary else text_blocks)(chunks, layout.dim)


def _read_npz(path: Path, progress: Progress) -> Embedding:
    try:
        with zipfile.ZipFile(path) as archive:
            check_size(archive)
            words, vectors = read_array(archive, "words"), read_array(archive, "vectors")
            counts = read_array(archive, "counts") if "counts.npy" in archive.namelist() else None
    except W2VError:
        raise
    except Exception as error:  # zipfile and NumPy each have many ways to object
        raise W2VError(f"{path} is damaged, or holds a pickle, which is never opened ({error}).") from error
    is_table = vectors.ndim == 2 and vectors.dtype.kind in "fi"
    if not (is_table and words.dtype.kind in "US" and words.shape == vectors.shape[:1]):
        raise W2VError(f"{path} must hold “words”, as text, and “vectors”, with a row of numbers for each.")
    if counts is not None and (counts.shape != words.shape or counts.dtype.kind not in "iu"):
        raise W2VError(f"“counts” in {path} must have a whole number for each word.")
    table = _Table(path, vectors.shape[1], len(words))
    for start in range(0, len(words), _NPZ_BLOCK_ROWS):
        progress("Reading the vectors", start / len(words))
        table.add(words[start : start + _NPZ_BLOCK_ROWS].tolist(), vectors[start : start + _NPZ_BLOCK_ROWS])
    return table.embedding(counts)
