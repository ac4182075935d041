"""Reads other tools' vectors: word2vec text and binary, GloVe, fastText .vec and npz."""

import zipfile
from collections.abc import Iterator
from pathlib import Path

from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, silent
from w2vgui.formats.arrays import check_size, read_array
from w2vgui.formats.rows import BadRow, Block, CutRow, binary_blocks, text_blocks
from w2vgui.formats.sniffing import Layout, layout_of, other_model, why_not_vectors
from w2vgui.formats.streams import Stream, open_stream, zip_members
from w2vgui.formats.table import Table
from w2vgui.vectors.embedding import Embedding

_NPZ_MEMBERS = {"words.npy", "vectors.npy"}
_LARGEST_MEMBERS = 8  # vectors are never among the small files of an archive
_NPZ_BLOCK_ROWS = 10_000


def read_vectors(path: str | Path, progress: Progress = silent) -> Embedding:
    """The file's kind and compression are told by its content. See the result's `notes`."""
    path = Path(path)
    members = zip_members(path)
    if members and _NPZ_MEMBERS.issubset(members):
        return _read_npz(path, progress)
    with open_stream(path, progress, None if members is None else _only_vectors(path, members)) as stream:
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
        return bool(layout_of(stream.head) or other_model(stream.head))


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
    table, cut = Table(path, dim, promised or 0), stream.damage
    try:
        for words, vectors in _blocks(stream, layout):
            table.add(words, vectors)
    except CutRow:
        cut = "it ends inside a row"
    except BadRow as error:
        raise W2VError(f"Row {table.rows_read + 1:,} of {path} {error}.") from error
    cut = stream.damage or cut
    if promised not in (None, table.rows_read):
        cause = f" It is damaged or cut short ({cut})." if cut else ""
        raise W2VError(
            f"The header of {path} says {promised:,} words, but it holds {table.rows_read:,}.{cause}"
        )
    if cut:
        raise W2VError(f"{path} is damaged or cut short after {table.rows_read:,} words ({cut}).")
    return table.embedding()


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
    table = Table(path, vectors.shape[1], len(words))
    for start in range(0, len(words), _NPZ_BLOCK_ROWS):
        progress("Reading the vectors", start / len(words))
        table.add(words[start : start + _NPZ_BLOCK_ROWS].tolist(), vectors[start : start + _NPZ_BLOCK_ROWS])
    return table.embedding(counts)
