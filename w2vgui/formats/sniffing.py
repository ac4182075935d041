"""What the first bytes of a file say about the vectors in it."""

import re
from dataclasses import dataclass
from itertools import takewhile
from statistics import multimode

_HEADER = re.compile(rb"[ \t]*(\d{1,18})[ \t]+(\d{1,9})[ \t]*\r*\n")
_NUMBER = re.compile(rb"[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|nan|inf(?:inity)?)", re.IGNORECASE)
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_SAMPLE_ROWS = 20
_TINY_FILE = 1000

_FROM_GENSIM = "In gensim, load it and call save_word2vec_format('vectors.txt') on it, or on its .wv."
_OTHER_MODELS = {
    # Its magic number, or the eight settings with which older versions start.
    rb"(?s)\xba\x16\x4f\x2f|(?:..\x00\x00){6}(?:[\x01-\x04]\x00\x00\x00){2}": (
        "a fastText model. Open the .vec file that fastText wrote beside it, or in gensim call "
        "load_facebook_vectors(path).save_word2vec_format('vectors.txt')."
    ),
    rb"\x80[\x02-\x05]|\(?c(?:copy_reg|gensim)[\w.]*\n": (
        f"a Python pickle, such as a model saved by gensim. Pickles can run code, so they are never opened. "
        f"{_FROM_GENSIM}"
    ),
    rb"\x93NUMPY": f"a NumPy array, which has no words. If it is part of a gensim model: {_FROM_GENSIM}",
    rb'(?s)...\x00{5}\{\s*"': (
        "a safetensors file, which has a model's numbers but not its words. "
        "Save the words and their vectors as word2vec text, or as CSV with the words in the first column."
    ),
}
_OTHER_FILES = {
    rb"(?i)\s*<(?:!doctype|html|head|body|\?xml)": (
        "a web page (HTML), not vectors. The download probably failed: fetch the file again."
    ),
    rb"version https://git-lfs": "a Git LFS pointer, not the vectors. Fetch them with git lfs pull.",
    rb"(?s).{257}ustar": "a tar archive. Unpack it, and open the vector file inside.",
}


@dataclass(frozen=True)
class Layout:
    dim: int  # as the rows have it
    start: int = 0  # where the first row is
    header: tuple[int, int] | None = None  # the words and the dimension that it promises
    is_binary: bool = False
    has_tabs: bool = False  # where the format has spaces


def layout_of(head: bytes) -> Layout | None:
    """None if these are not vectors."""
    header = _HEADER.match(head)
    start = header.end() if header else 0
    rows = [row for row in map(bytes.rstrip, head[start:].split(b"\n", _SAMPLE_ROWS)[:_SAMPLE_ROWS]) if row]
    has_tabs = bool(rows) and all(b"\t" in row for row in rows[:2])
    rows = [row.replace(b"\t", b" ") for row in rows] if has_tabs else rows
    widths = list(map(_numbers_ending, rows))
    dim = max(multimode(widths), default=0)
    if not header:
        return Layout(dim, has_tabs=has_tabs) if dim > 1 and widths[0] and _is_glove(rows, dim) else None
    promised = int(header[1]), int(header[2])
    if not rows:
        return Layout(promised[1], start, promised)
    if dim and widths[0] and (dim > 1 or promised[1] == 1):
        return Layout(promised[1] if promised[1] in widths else dim, start, promised, has_tabs=has_tabs)
    if _is_binary(head[start:], *promised):
        return Layout(promised[1], start, promised, is_binary=True)
    return Layout(dim, start, promised, has_tabs=has_tabs) if dim else None


def _is_glove(rows: list[bytes], dim: int) -> bool:
    """Rather than verses with their numbers, or sentences with their scores."""
    single_words = sum(row.count(b" ") == dim for row in rows)
    return 2 * single_words >= len(rows) and any(b"." in row.split(b" ", 1)[-1] for row in rows)


def _is_binary(body: bytes, words: int, dim: int) -> bool:
    """Binary numbers soon hold a control character, unless there are very few of them."""
    return bool(_CONTROL.search(body)) or words * 4 * dim < len(body) < _TINY_FILE


def _numbers_ending(row: bytes) -> int:
    return sum(1 for _ in takewhile(_NUMBER.fullmatch, reversed(row.split(b" ")[1:])))


def other_model(head: bytes) -> str | None:
    """What this is and what to do with it, if it is another tool's own kind of model."""
    return _described(head, _OTHER_MODELS)


def why_not_vectors(head: bytes) -> str:
    if not head.strip():
        return "empty."
    return _described(head, _OTHER_MODELS | _OTHER_FILES) or (
        "neither a project nor vectors in the word2vec, GloVe, fastText .vec, npz or CSV format. "
        "If it is a corpus, train on it first."
    )


def _described(head: bytes, kinds: dict[bytes, str]) -> str | None:
    return next((text for pattern, text in kinds.items() if re.match(pattern, head)), None)
