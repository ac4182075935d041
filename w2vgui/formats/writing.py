"""Writes vectors for other tools."""

import bz2
import csv
import gzip
import io
import lzma
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np

from w2vgui.core.errors import W2VError
from w2vgui.core.files import Paths, atomic_write, check_output, check_promise
from w2vgui.core.limits import require_memory
from w2vgui.core.progress import Progress, silent
from w2vgui.formats.arrays import write_array
from w2vgui.formats.rows import binary_rows, number_rows, text_rows
from w2vgui.formats.tables import is_marked_as_text, own_labels_path
from w2vgui.vectors.embedding import Embedding


class Format(NamedTuple):
    label: str
    suffix: str


FORMATS = {
    "word2vec-text": Format("word2vec text, fastText .vec", ".txt"),
    "word2vec-binary": Format("word2vec binary", ".bin"),
    "glove": Format("GloVe text", ".txt"),
    "projector": Format("TensorBoard projector", ".tsv"),
    "npz": Format("NumPy arrays", ".npz"),
    "csv": Format("Spreadsheet", ".csv"),
}
_PACKERS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": lambda file: gzip.GzipFile("", "wb", compresslevel=1, fileobj=file, mtime=0),
    ".bz2": lambda file: bz2.open(file, "wb"),  # noqa: SIM115
    ".xz": lambda file: lzma.open(file, "wb", preset=1),  # noqa: SIM115
}
_ALSO_TRUE = {".txt": [".vec"], ".csv": [".txt"], ".tsv": [".txt"]}
_BLOCK_VALUES = 100_000
_SEPARATORS = re.compile(r"[ \t\n\r\v\f]")


def format_for(path: str | Path) -> str:
    """The format that the file's name suggests."""
    unpacked = _unpacked(Path(path))
    check_promise(unpacked, *dict.fromkeys(known.suffix for known in FORMATS.values()), ".vec")
    suffix = unpacked.suffix.lower()
    return next((name for name, known in FORMATS.items() if known.suffix == suffix), "word2vec-text")


def _unpacked(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in _PACKERS else path


def write_vectors(
    embedding: Embedding,
    path: str | Path,
    format: str | None = None,
    progress: Progress = silent,
    inputs: Paths = (),
) -> list[Path]:
    """Returns the files written: the projector has two. A name that ends .gz, .bz2 or .xz is compressed."""
    path, format, inputs = Path(path), format or format_for(path), list(inputs)
    check_output(path, inputs)
    if format not in FORMATS:
        raise W2VError(f"The format must be one of {', '.join(FORMATS)}, not {format!r}.")
    own = FORMATS[format].suffix
    check_promise(_unpacked(path), own, *_ALSO_TRUE.get(own, ()))
    pack = _PACKERS.get(path.suffix.lower(), nullcontext)
    with atomic_write(path, inputs=inputs) as packed, pack(packed) as file:
        if format == "npz":
            _write_npz(embedding, file)
        elif format == "csv":
            _write_csv(embedding, file, progress)
        elif format == "projector":
            return [path, _write_projector(embedding, file, path, progress, inputs)]
        else:
            _write_word2vec(embedding, file, format, progress)
    return [path]


def _blocks(embedding: Embedding, progress: Progress) -> Iterator[slice]:
    step = max(1, _BLOCK_VALUES // embedding.dim)
    for start in range(0, len(embedding), step):
        progress("Writing the vectors", start / len(embedding))
        yield slice(start, start + step)


def _single_fields(embedding: Embedding) -> list[bytes]:
    """The words with underscores for their spaces, which would split a row, and still all different."""
    words, taken = list(embedding.vocabulary.words), set()
    for i in [i for i, word in enumerate(words) if not word or _SEPARATORS.search(word)]:
        word = _SEPARATORS.sub("_", words[i])
        while not word or word in taken or word in embedding.vocabulary:
            word += "_"
        taken.add(word)
        words[i] = word
    return [word.encode(errors="backslashreplace") for word in words]


def _write_word2vec(embedding: Embedding, file: IO[bytes], format: str, progress: Progress) -> None:
    if format != "glove":
        file.write(b"%d %d\n" % (len(embedding), embedding.dim))
    words, rows = _single_fields(embedding), binary_rows if format == "word2vec-binary" else text_rows
    for block in _blocks(embedding, progress):
        file.write(rows(words[block], embedding.vectors[block]))


def _write_projector(
    embedding: Embedding, file: IO[bytes], path: Path, progress: Progress, inputs: Paths
) -> Path:
    labels, vocabulary = _single_fields(embedding), embedding.vocabulary
    if vocabulary.has_counts:  # the projector takes a first line for a header only if it has several columns
        labels = [b"word\tcount", *(b"%b\t%d" % row for row in zip(labels, vocabulary.counts, strict=True))]
    labels_path = own_labels_path(path)
    with atomic_write(labels_path, inputs=inputs) as labels_file:
        labels_file.write(b"\n".join(labels) + b"\n")
        for block in _blocks(embedding, progress):
            file.write(b"\n".join(number_rows(embedding.vectors[block], b"\t")) + b"\n")
    return labels_path


def _write_csv(embedding: Embedding, file: IO[bytes], progress: Progress) -> None:
    """As core.files.write_csv would, but with the numbers formatted a block at a time."""
    words = embedding.vocabulary.words
    header = ",".join(["word", *(f"d{i + 1}" for i in range(embedding.dim))])
    file.write(f"{header}\n".encode("utf-8" if all(map(str.isascii, words)) else "utf-8-sig"))
    for block in _blocks(embedding, progress):
        file.write(text_rows([_csv_field(word) for word in words[block]], embedding.vectors[block], b","))


def _csv_field(word: str) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow([f"'{word}" if is_marked_as_text(word) else word])
    return line.getvalue().removesuffix("\r\n").encode(errors="backslashreplace")


def _write_npz(embedding: Embedding, file: IO[bytes]) -> None:
    padded_size = 4 * len(embedding) * max(map(len, embedding.vocabulary.words))
    require_memory(padded_size, "An array of these words", "Choose another format.")
    with zipfile.ZipFile(file, "w") as archive:
        write_array(archive, "words", np.array(embedding.vocabulary.words))
        write_array(archive, "vectors", embedding.vectors)
        if embedding.vocabulary.has_counts:
            write_array(archive, "counts", embedding.vocabulary.counts)
