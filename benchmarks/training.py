"""Training speed and quality beside gensim, alternating, with nothing held out.

    python benchmarks/training.py CORPUS [--only TEXT] [--epochs 5] [--seeds 1]

Times are of the whole training call. Ours includes setting up the tables, which gensim does beforehand.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from common import Row, flags_for, main, timed
from gensim.models import FastText, Word2Vec
from gensim.test.utils import datapath

import w2vgui
from w2vgui.analysis.evaluation import evaluate, read_benchmark
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.training.compiling import compile_trainer
from w2vgui.vectors.embedding import Embedding

STANDARD = {
    "blend": 1,
    "dim": 100,
    "window": 5,
    "negative": 5,
    "sample": 1e-3,
    "min_count": 5,
    "lr": 0.025,
    "threads": 2,
}
RAW = {"held_out": 0, "centre": False}
GENSIM_NAMES = {"dim": "vector_size", "lr": "alpha", "threads": "workers"}
CASES = {
    "skip-gram, 2 threads": {},
    "skip-gram, 1 thread": {"threads": 1},
    "dim 50": {"dim": 50},
    "dim 300": {"dim": 300},
    "window 2": {"window": 2},
    "window 10": {"window": 10},
    "2 noise words": {"negative": 2},
    "15 noise words": {"negative": 15},
    "CBOW": {"model": "cbow"},
    "lecture rule, same pairs": {"rule": "lecture", "window": 3},
    "subwords": {"subwords": True},
}
AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+fma,+avx"}
BENCHMARKS = [
    read_benchmark(datapath(name)) for name in ("questions-words.txt", "wordsim353.tsv", "simlex999.txt")
]


def scores(*embeddings):
    """Analogies, WordSim-353 and SimLex-999, as the mean over the embeddings."""
    each = [
        [evaluate(embedding, benchmark).score or 0 for benchmark in BENCHMARKS] for embedding in embeddings
    ]
    return "{:.1%}, {:.3f}, {:.3f}".format(*np.mean(each, axis=0))


def with_gensim(path, model="skipgram", rule="word2vec", subwords=False, blend=1, **settings):
    """The seconds spent training, the seconds for the whole job, and the vectors."""
    options = {GENSIM_NAMES.get(name, name): value for name, value in settings.items()}
    trainer = (FastText if subwords else Word2Vec)(
        sg=model == "skipgram", shrink_windows=rule != "lecture", **options
    )
    reading, _ = timed(trainer.build_vocab, corpus_file=str(path))
    seconds, _ = timed(
        trainer.train, corpus_file=str(path), total_words=trainer.corpus_total_words, epochs=trainer.epochs
    )
    with tempfile.TemporaryDirectory() as folder:
        saving = 0 if subwords else timed(trainer.save, str(Path(folder, "model")))[0]
    words = trainer.wv.index_to_key
    return (
        seconds,
        reading + seconds + saving,
        Embedding(Vocabulary(words, np.zeros(len(words), int)), trainer.wv.vectors),
    )


def with_command(path, settings, environment=None):
    """The same three, from `w2vgui train` in a new process."""
    flags = flags_for(settings)
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "model.w2v")
        command = [
            sys.executable,
            "-m",
            "w2vgui",
            "train",
            path,
            "-o",
            output,
            "--json",
            "--held-out=0",
            "--no-centre",
            *flags,
        ]
        whole, printed = timed(
            subprocess.check_output, command, env=os.environ | (environment or {}), stderr=subprocess.DEVNULL
        )
        return json.loads(printed)["train_seconds"], whole, w2vgui.load(output).embedding


def rows(args):
    only, epochs, seeds = (
        getattr(args, "only", [""]),
        getattr(args, "epochs", 5),
        range(1, getattr(args, "seeds", 1) + 1),
    )
    compile_trainer()
    with tempfile.TemporaryDirectory() as folder:
        corpus, path = w2vgui.read_corpus(args.corpus), Path(folder, "words.txt")
        write_words(corpus.tokens, path)
        for name, changes in CASES.items():
            if any(text in name for text in only):
                settings = STANDARD | {"epochs": epochs} | changes
                peers, wholes, theirs = zip(
                    *(with_gensim(path, seed=seed, **settings) for seed in seeds), strict=True
                )
                peer, whole = float(np.median(peers)), float(np.median(wholes))
                times, models = zip(
                    *(timed(w2vgui.train, corpus, seed=seed, **settings | RAW) for seed in seeds), strict=True
                )
                note = f"{scores(*(model.embedding for model in models))} against {scores(*theirs)}"
                yield Row(name, float(np.median(times)), "s", peer, "gensim", note)
                if not changes and not getattr(args, "brief", False):
                    yield from standard_rows(args.corpus, corpus, settings, peer, whole)
                if not changes:
                    seconds, model = timed(w2vgui.train, corpus)
                    answers = ", ".join(word for word, _ in model.analogy("man", "king", "woman", 3))
                    note = f"{scores(model.embedding)}; king - man + woman gives {answers}"
                    yield Row("no flags", seconds, "s", peer, "gensim", note)


def standard_rows(path, corpus, settings, peer, whole):
    """The rows that share gensim's standard run."""
    with_command(path, settings | {"epochs": 1}, AVX2)  # compiles
    seconds, _, embedding = with_command(path, settings, AVX2)
    yield Row("AVX2 only", seconds, "s", peer, "gensim", scores(embedding))
    with_command(path, settings | {"epochs": 1})
    yield Row("whole command", with_command(path, settings)[1], "s", whole, "gensim")
    for threads in (8, 32):
        seconds, model = timed(w2vgui.train, corpus, **settings | RAW | {"threads": threads})
        yield Row(f"{threads} threads", seconds, "s", peer, "gensim", scores(model.embedding))


def write_words(tokens, path):
    """So that gensim trains on just the same words and passages."""
    words = np.array(tokens.vocabulary.words, object)
    with path.open("w", encoding="utf-8") as file:
        for passage in np.split(tokens.ids, tokens.passage_starts[1:-1]):
            file.write(" ".join(words[passage]) + "\n")


def configure(parser):
    parser.add_argument("--only", nargs="+", default=[""], help="run the cases whose names hold these texts")
    parser.add_argument("--brief", action="store_true", help="without the variants of the standard run")
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--seeds", type=int, default=1, help="how many runs to average, on each side")


if __name__ == "__main__":
    main(rows, configure)
