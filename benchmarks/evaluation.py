"""Benchmark scores and the time to get them, beside gensim's on the same vectors.

python benchmarks/evaluation.py CORPUS
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace

from common import Row, main, timed
from gensim.models import KeyedVectors
from gensim.test.utils import datapath

import w2vgui
from w2vgui.analysis.evaluation import evaluate, read_benchmark
from w2vgui.analysis.evaluation.scoring import ANALOGY_WORDS
from w2vgui.vectors.embedding import Embedding

FILES = {
    "questions-words.txt": "Google analogies",
    "wordsim353.tsv": "WordSim-353",
    "simlex999.txt": "SimLex-999",
}


def rows(args: argparse.Namespace) -> Iterator[Row]:
    trained = w2vgui.train(w2vgui.read_corpus(args.corpus)).embedding
    read_benchmark(datapath("wordsim353.tsv"))  # both sides have their imports behind them
    for file, name in FILES.items():
        # Each side starts from a model with the word indexes that loading builds, and reads the file itself.
        fresh = Embedding(replace(trained.vocabulary), trained.vectors)
        fresh.prepare()
        keyed = KeyedVectors(trained.dim)
        keyed.add_vectors(trained.vocabulary.words, trained.vectors)
        seconds, score = timed(ours, fresh, datapath(file))
        peer_seconds, peer_score = timed(gensims, keyed, datapath(file))
        note = f"score {score.score:.4f}, gensim {peer_score:.4f}; {score.share_answered:.0%} answered"
        yield Row(f"Evaluate: {name}", 1000 * seconds, "ms", 1000 * peer_seconds, "gensim", note)


def ours(embedding: Embedding, path: str):
    return evaluate(embedding, read_benchmark(path))


def gensims(keyed: KeyedVectors, path: str) -> float:
    if "questions" in path:
        return keyed.evaluate_word_analogies(path, restrict_vocab=ANALOGY_WORDS)[0]
    return keyed.evaluate_word_pairs(path)[1][0]


if __name__ == "__main__":
    main(rows)
