"""Vector files, projects and queries, beside gensim."""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median

import numpy as np
from common import Row, main, timed
from gensim.models import KeyedVectors

import w2vgui
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.formats.writing import write_vectors
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.query import ask


def rows(args: argparse.Namespace) -> Iterator[Row]:
    model = w2vgui.train(w2vgui.read_corpus(args.corpus), blend=1, dim=100, epochs=1, min_count=5)
    with tempfile.TemporaryDirectory() as folder:
        yield from files(model, Path(folder))
        yield from project(model, Path(folder))
        yield from queries(made_up(args.words, 300))
        yield from large_file(args.large, Path(folder) / "large.bin")


def made_up(words: int, dim: int) -> Embedding:
    """A search takes as long on random vectors as on trained ones."""
    vectors = np.random.default_rng(1).random((words, dim), np.float32)
    vectors -= 0.5
    return Embedding(Vocabulary([f"w{i}" for i in range(words)], np.arange(words, 0, -1)), vectors)


def for_gensim(embedding: Embedding) -> KeyedVectors:
    theirs = KeyedVectors(embedding.dim)
    theirs.index_to_key, theirs.key_to_index = embedding.vocabulary.words, embedding.vocabulary.index
    theirs.vectors, theirs.expandos = embedding.vectors, {"count": embedding.vocabulary.counts}
    return theirs


def milliseconds(work: Callable, *args, **options) -> float:
    return 1000 * median(timed(work, *args, **options)[0] for _ in range(9))


def files(model: w2vgui.Model, folder: Path) -> Iterator[Row]:
    theirs, size = for_gensim(model.embedding), f"{len(model):,} × {model.embedding.dim}"
    for kind, suffix in (("text", "txt"), ("binary", "bin")):
        path, binary = str(folder / f"gensim.{suffix}"), kind == "binary"
        peer, _ = timed(theirs.save_word2vec_format, path, binary=binary)
        yield Row(
            f"Write word2vec {kind}",
            timed(model.export, folder / f"ours.{suffix}")[0],
            "s",
            peer,
            "gensim",
            size,
        )
        peer, _ = timed(KeyedVectors.load_word2vec_format, path, binary=binary)
        yield Row(f"Read word2vec {kind}", timed(w2vgui.load, path)[0], "s", peer, "gensim", size)


def project(model: w2vgui.Model, folder: Path) -> Iterator[Row]:
    path, peer_path, word = folder / "model.w2v", str(folder / "model.kv"), model.words[0]
    yield Row("Save a project", timed(model.save, path)[0], note=f"{path.stat().st_size / 1e6:.0f} MB")
    yield Row("Open a project", timed(w2vgui.load, path)[0])
    for_gensim(model.embedding).save(peer_path)
    script = (
        "import sys, gensim; print(gensim.models.KeyedVectors.load(sys.argv[1]).most_similar(sys.argv[2]))"
    )
    ours, peer = (
        min(
            timed(subprocess.run, [sys.executable, *command], capture_output=True, check=True)[0]
            for _ in range(3)
        )
        for command in (["-m", "w2vgui", "query", path, word], ["-c", script, peer_path, word])
    )
    yield Row("`w2vgui query`, start to end", ours, "s", peer, "gensim")


def queries(embedding: Embedding) -> Iterator[Row]:
    theirs, size = for_gensim(embedding), f"{len(embedding):,} × {embedding.dim}"
    for job, text, method, peer, terms in (
        ("Neighbours", "w1", "add", theirs.most_similar, (["w1"], [])),
        ("Analogy, 3CosAdd", "w1 - w2 + w3", "add", theirs.most_similar, (["w1", "w3"], ["w2"])),
        ("Analogy, 3CosMul", "w1 - w2 + w3", "mul", theirs.most_similar_cosmul, (["w1", "w3"], ["w2"])),
    ):
        ours = milliseconds(ask, embedding, text, method=method)
        yield Row(job, ours, "ms", milliseconds(peer, *terms), "gensim", size)

    def misspelt() -> None:
        with suppress(w2vgui.W2VError):
            ask(embedding, "w1234x")

    yield Row("Unknown word, with close spellings", milliseconds(misspelt), "ms", note=size)


def large_file(words: int, path: Path) -> Iterator[Row]:
    size = f"{words:,} × 300"
    write_vectors(made_up(words, 300), path)
    peer = timed(KeyedVectors.load_word2vec_format, str(path), binary=True)[0]
    seconds, model = timed(w2vgui.load, path)
    yield Row("Read word2vec binary", seconds, "s", peer, "gensim", size)
    yield Row("Analogy, 3CosAdd", milliseconds(model.query, "w1 - w2 + w3"), "ms", note=size)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--words", type=int, default=400_000, help="how many vectors the queries search")
    parser.add_argument("--large", type=int, default=1_000_000, help="how many vectors the large file holds")


if __name__ == "__main__":
    main(rows, configure)
