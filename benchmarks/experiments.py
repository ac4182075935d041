"""Twenty stability runs beside two of gensim's, and a sweep.

These are jobs for one novel, so a longer corpus is cut to that length.
"""

import argparse
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from common import Row, main, timed
from gensim.models import Word2Vec

import w2vgui
from w2vgui.training.defaults import available_cores, choose_settings

NOVEL_WORDS = 250_000


def rows(args: argparse.Namespace) -> Iterator[Row]:
    whole = w2vgui.read_corpus(args.corpus)
    novel = _passages(whole, np.flatnonzero(whole.tokens.passage_starts[1:] <= NOVEL_WORDS))
    w2vgui.stability(novel, 2, epochs=1)  # loads the compiled trainer
    yield from _stability(novel)
    seconds, _ = timed(w2vgui.sweep, novel, {"dim": [50, 100], "window": [2, 5]})
    yield Row("Sweep: 4 runs, scored", seconds)


def _stability(novel) -> Iterator[Row]:
    seconds, result = timed(w2vgui.stability, novel, 20)
    note = f"{len(novel.tokens):,} words; the same settings and cores"
    yield Row("Stability: 20 runs", seconds, "s", _two_gensim_runs(novel), "2 gensim runs", note)
    ids = np.random.default_rng(0).permutation(novel.tokens.ids)
    shuffled = replace(novel, tokens=replace(novel.tokens, ids=ids))
    yield Row("Stable neighbours of the 500 commonest words", _stable_share(novel, result), "%")
    yield Row(
        "The same with the words shuffled", _stable_share(shuffled, w2vgui.stability(shuffled, 20)), "%"
    )


def _stable_share(corpus, result) -> float:
    model = w2vgui.train(corpus)
    hits = [hit for word in model.words[:500] for hit in result.of_query(word, model.neighbours(word))]
    return 100 * np.mean([not hit.shaky for hit in hits])


def _two_gensim_runs(novel) -> float:
    """By `corpus_file`, its fastest path, and not counting the building of its vocabulary."""
    ours = choose_settings(novel.tokens)
    same = {name: getattr(ours, name) for name in ("window", "negative", "sample", "min_count", "epochs")}
    seconds = 0.0
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "novel.txt"))
        lines = (" ".join(novel.passage_words(p)) for p in range(novel.tokens.passage_count))
        Path(path).write_text("\n".join(lines), "utf-8")
        for seed in (1, 2):
            model = Word2Vec(
                vector_size=ours.dim, alpha=ours.lr, sg=1, seed=seed, workers=available_cores(), **same
            )
            model.build_vocab(corpus_file=path)
            seconds += timed(
                model.train, corpus_file=path, total_words=len(novel.tokens), epochs=ours.epochs
            )[0]
    return seconds


def _passages(corpus, passages):
    return corpus.with_passages(passages, np.array([len(passages)]))


if __name__ == "__main__":
    main(rows)
