"""The automatic settings against gensim's defaults, on ever longer starts of a corpus.

Scores are analogies, WordSim-353 and SimLex-999, on the words that both tools keep. The last column is
ours at gensim's skip-gram settings, uncentred, as a check on the kernel's shortcuts.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from training import RAW, STANDARD, scores, with_gensim, write_words

import w2vgui
from w2vgui.training.defaults import choose_settings
from w2vgui.training.trainer import train_to_end
from w2vgui.vectors.embedding import Embedding

SIZES = (50_000, 200_000, 1_000_000, 4_000_000)


def ours(tokens, **choices):
    size = tokens.vocabulary.size_at(STANDARD["min_count"])
    for seed in (1, 2, 3):
        embedding = train_to_end(tokens, choose_settings(tokens, seed=seed, **choices)).embedding
        yield Embedding(embedding.vocabulary.part(0, size), embedding.vectors[:size])


if __name__ == "__main__":
    whole = w2vgui.read_corpus(sys.argv[1]).tokens
    print("| Words | No flags | gensim skip-gram | gensim CBOW | Same settings |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for size in (size for size in SIZES if size <= len(whole)):
            tokens = whole.take(np.arange(np.searchsorted(whole.passage_starts, size))).recounted()
            write_words(tokens, path := Path(folder, "words.txt"))
            peers = [scores(with_gensim(path, model, threads=2)[2]) for model in ("skipgram", "cbow")]
            same = scores(*ours(tokens, epochs=5, **STANDARD | RAW))
            print(f"| {size:,} |", " | ".join([scores(*ours(tokens)), *peers, same]), "|", flush=True)
