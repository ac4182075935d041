"""The rows of word2vec's two formats, a block at a time, to and from bytes."""

import struct
from collections.abc import Iterable, Iterator

import numpy as np

from w2vgui.core.arrays import Floats

Block = tuple[list[bytes], Floats]
MAX_ROW_BYTES = 1 << 20
# Commas between the numbers, and nothing else that JSON would take.
_AS_JSON = bytes(ord(",") if byte == 32 else byte if byte in b"0123456789.eE+-" else 0 for byte in range(256))


class BadRow(Exception):
    """Raised once the rows before it have been given. The message finishes "Row 12 ..."."""


class CutRow(BadRow):
    """The file ends inside a row."""


def text_blocks(chunks: Iterable[bytes], dim: int) -> Iterator[Block]:
    rest = b""
    for chunk in chunks:
        *lines, rest = (rest + chunk).split(b"\n")
        yield from _text_block(lines, dim)
        if len(rest) > MAX_ROW_BYTES:
            raise BadRow(f"is longer than {MAX_ROW_BYTES:,} bytes")
    try:
        yield from _text_block([rest], dim)
    except BadRow as error:
        raise CutRow from error


def _text_block(lines: list[bytes], dim: int) -> Iterator[Block]:
    rows = [row for row in map(bytes.rstrip, lines) if row]
    if not rows:
        return
    try:
        words, _, numbers = zip(*(row.partition(b" ") for row in rows), strict=True)
        yield list(words), _parsed(numbers, dim)
        return
    except ValueError:
        pass  # a word with spaces in it, or a bad row: look closer
    good: list[list[bytes]] = []
    for row in rows:
        fields = row.rsplit(b" ", dim)
        if len(fields) <= dim:
            break
        good.append(fields)
    yield from checked_rows(good, dim)
    if len(good) < len(rows):
        raise BadRow(f"has {rows[len(good)].count(b' '):,} numbers where {dim:,} are expected")


def checked_rows(rows: list[list[bytes]], dim: int) -> Iterator[Block]:
    """Halves the rows until the one that doesn't parse stands alone."""
    if not rows:
        return
    try:
        table = _parsed([b" ".join(row[1:]) for row in rows], dim)
    except ValueError as error:
        if len(rows) == 1:
            raise BadRow(f"does not end in {dim:,} numbers") from error
        yield from checked_rows(rows[: len(rows) // 2], dim)
        yield from checked_rows(rows[len(rows) // 2 :], dim)
    else:
        yield [row[0] for row in rows], table


def _parsed(rows: Iterable[bytes], dim: int) -> Floats:
    """Rows of `dim` numbers between spaces. orjson converts them faster than NumPy, but takes fewer forms."""
    import orjson

    pack, packed = struct.Struct(f"{dim}d").pack, []
    for row in rows:
        try:
            numbers = orjson.loads(b"[%b]" % row.translate(_AS_JSON))
        except ValueError:
            numbers = list(map(float, row.split(b" ")))
        if len(numbers) != dim:
            raise ValueError("the rows differ in length")
        packed.append(pack(*numbers))
    with np.errstate(over="ignore"):
        return np.frombuffer(b"".join(packed)).astype(np.float32).reshape(-1, dim)


def binary_blocks(chunks: Iterable[bytes], dim: int) -> Iterator[Block]:
    rest, size = b"", 4 * dim
    for chunk in chunks:
        data, start = rest + chunk, 0
        words, numbers, last = [], [], len(data) - size
        while 0 <= (space := data.find(b" ", start)) < last:
            words.append(data[start:space].lstrip(b"\n"))  # the C tool ends a row with one; gensim doesn't
            start = space + 1 + size
            numbers.append(data[space + 1 : start])
        rest = data[start:]
        yield words, np.frombuffer(b"".join(numbers), "<f4").reshape(-1, dim)
        if len(rest) > MAX_ROW_BYTES:
            raise BadRow(f"is longer than {MAX_ROW_BYTES:,} bytes")
    if rest.strip():
        raise CutRow


def number_rows(vectors: Floats, separator: bytes) -> list[bytes]:
    """Each number in the fewest digits that read back as the same float32."""
    import orjson

    text = orjson.dumps(np.ascontiguousarray(vectors, np.float32), option=orjson.OPT_SERIALIZE_NUMPY)
    return text[2:-2].translate(bytes.maketrans(b",", separator)).split(b"]" + separator + b"[")


def text_rows(words: list[bytes], vectors: Floats, separator: bytes = b" ") -> bytes:
    rows = zip(words, number_rows(vectors, separator), strict=True)
    return b"".join([b"%b%b%b\n" % (word, separator, numbers) for word, numbers in rows])


def binary_rows(words: list[bytes], vectors: Floats) -> bytes:
    data, size = vectors.astype("<f4", copy=False).tobytes(), 4 * vectors.shape[1]
    return b"".join([b"%b %b\n" % (word, data[i * size : (i + 1) * size]) for i, word in enumerate(words)])
