"""Reading text and finding phrases, beside gensim, and the memory that reading a large file takes."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from common import Row, main, timed
from gensim.models import Word2Vec
from gensim.models.phrases import Phrases
from gensim.utils import simple_preprocess

from w2vgui.corpus.reading import read_corpus

# Linux's own record, since getrusage would include the memory of the process that started this one.
_READ_AND_MEASURE = """
import re, sys, time, pathlib, w2vgui
start = time.perf_counter()
w2vgui.read_corpus(sys.argv[1])
seconds, status = time.perf_counter() - start, pathlib.Path("/proc/self/status")
print(seconds, re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1] if status.exists() else "nan")
"""


def rows(args) -> Iterator[Row]:
    size = f"{args.corpus.stat().st_size / 1e6:,.0f} MB"
    read_corpus(args.corpus)  # compiles, and fills the disk cache for both
    ours, _ = timed(read_corpus, args.corpus)
    fresh, _ = in_fresh_process(args.corpus)
    peer, sentences = timed(gensim_reading, args.corpus)
    yield Row(f"Read {size} of text", ours, "s", peer, "gensim", "simple_preprocess and build_vocab")
    yield Row("The same, with imports", fresh, "s", peer, "gensim", "gensim's imports not counted")

    with_phrases, corpus = timed(read_corpus, args.corpus, phrases=True)
    ours, phrases = with_phrases - ours, corpus.phrases
    peer, _ = timed(Phrases, sentences)
    yield Row("Find and join phrases", ours, "s", peer, "gensim", f"{len(phrases):,}; gensim only counts")
    del sentences
    with tempfile.TemporaryDirectory() as folder:
        large = Path(folder, "large.txt")
        with large.open("wb") as file:
            for _ in range(args.copies):
                with args.corpus.open("rb") as original:
                    shutil.copyfileobj(original, file)
        seconds, peak = in_fresh_process(large)
        yield Row(
            f"Peak memory reading {large.stat().st_size / 1e6:,.0f} MB", peak, "MB", note=f"{seconds:.1f} s"
        )


def gensim_reading(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8") as file:
        sentences = [simple_preprocess(line) for line in file]
    Word2Vec().build_vocab(sentences)
    return sentences


def in_fresh_process(path: Path) -> tuple[float, float]:
    """Seconds, and peak megabytes."""
    seconds, kilobytes = subprocess.check_output([sys.executable, "-c", _READ_AND_MEASURE, path]).split()
    return float(seconds), float(kilobytes) * 1024 / 1e6


def configure(parser) -> None:
    parser.add_argument(
        "--copies", type=int, default=10, help="of the corpus, in the file for the memory test"
    )


if __name__ == "__main__":
    main(rows, configure)
