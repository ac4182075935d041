"""How much of an answer is chance: the defaults beside one plain run that is ranked by cosine.

    python benchmarks/agreement.py CORPUS [--first WORDS] [--only PART ...] [--set NAME=VALUE ...]

Agreement is the share of the top ten that two models have in common, over the words ranked 50 to 550 by
frequency. The halves are alternate runs of ten passages, and are compared among the words that both keep.
The times are of training alone, and gensim's skip-gram has its default settings and a worker for each core.
"""

import argparse
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from common import hardware, timed
from training import BENCHMARKS, with_gensim, write_words

import w2vgui
from w2vgui.analysis.alignment import shared_ids
from w2vgui.analysis.evaluation import evaluate
from w2vgui.core.fields import describe
from w2vgui.core.train_settings import TrainSettings
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.training.compiling import compile_trainer
from w2vgui.training.defaults import available_cores, choose_settings
from w2vgui.training.trainer import train_to_end
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.query import ask

ASKED = slice(50, 550)  # common words, less the function words
PARTS = ("seeds", "halves", "scores", "time")


def lists_of(embedding, rank):
    words = embedding.vocabulary.words[ASKED]
    return [{near for near, _ in embedding.neighbours(word, 10, rank=rank)} for word in words]


def agreement(first, second, rank):
    pairs = zip(lists_of(first, rank), lists_of(second, rank), strict=True)
    return np.mean([len(one & other) / 10 for one, other in pairs])


def among_shared(first, second):
    ids = shared_ids(first.vocabulary, second.vocabulary)
    ids = ids[:, np.argsort(ids[0])]
    words = [first.vocabulary.words[i] for i in ids[0]]
    return [
        Embedding(Vocabulary(words, each.vocabulary.counts[own]), each.vectors[own])
        for each, own in zip((first, second), ids, strict=True)
    ]


def scores(embedding):
    analogies, wordsim, simlex = BENCHMARKS
    semantic = [question for question in analogies.questions if not question[0].startswith("gram")]
    return {
        "Analogies": f"{evaluate(embedding, analogies).score or 0:.1%}",
        "Semantic analogies": f"{evaluate(embedding, replace(analogies, questions=semantic)).score or 0:.1%}",
        "WordSim-353": f"{evaluate(embedding, wordsim).score or 0:.3f}",
        "SimLex-999": f"{evaluate(embedding, simlex).score or 0:.3f}",
    }


def measures(tokens, choices, rank, args):
    @cache
    def trained(text, seed):
        seconds, snapshot = timed(train_to_end, text, choose_settings(text, **choices | {"seed": seed}))
        return seconds, snapshot.embedding

    seconds, model = trained(tokens, args.seed)
    found = {"Different words in the lists": f"{len(set().union(*lists_of(model, rank))):,}"}
    if "seeds" in args.only:
        found["Two seeds agree"] = f"{agreement(model, trained(tokens, args.seed + 1)[1], rank):.3f}"
    if "halves" in args.only:
        passages = np.arange(tokens.passage_count)
        halves = [tokens.take(passages[passages // 10 % 2 == side]).recounted() for side in (0, 1)]
        models = among_shared(*(trained(half, args.seed)[1] for half in halves))
        found["Two halves agree"] = f"{agreement(*models, rank):.3f}"
    if "scores" in args.only:
        found |= scores(model)
    if "time" in args.only:
        found["Seconds"] = f"{seconds:.2f}"
    for query in args.read:
        found[query] = ", ".join(word for word, _ in ask(model, query, 8, rank=rank).hits)
    return found


def gensim_seconds(tokens):
    with tempfile.TemporaryDirectory() as folder:
        write_words(tokens, path := Path(folder, "words.txt"))
        return with_gensim(path, threads=available_cores())[0]


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("corpus", type=Path, help="a file or a folder")
    parser.add_argument("--first", type=int, metavar="WORDS", help="use only the start of the corpus")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--set", nargs="+", default=[], metavar="NAME=VALUE", help="training settings")
    parser.add_argument("--read", nargs="+", default=[], metavar="QUERY", help="print these answers too")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--alone", action="store_true", help="without the plain run and gensim")
    args = parser.parse_args()
    pairs = (each.split("=") for each in args.set)
    choices = {name: describe(TrainSettings)[name].parsed(value) for name, value in pairs}
    tokens = w2vgui.read_corpus(args.corpus).tokens
    if args.first:
        tokens = tokens.take(np.arange(np.searchsorted(tokens.passage_starts, args.first))).recounted()
    compile_trainer()

    columns = {"Default": measures(tokens, choices, "careful", args)}
    if not args.alone:
        columns["One run, by cosine"] = measures(tokens, choices | {"blend": 1}, "cosine", args)
    print(f"{args.corpus.name}, {len(tokens):,} words, on {hardware()}\n")
    print("| | " + " | ".join(columns) + " |\n" + "|---" * (1 + len(columns)) + "|")
    for name in columns["Default"]:
        print(f"| {name} | " + " | ".join(column[name] for column in columns.values()) + " |", flush=True)
    if "time" in args.only and not args.alone:
        print(f"\ngensim's skip-gram: {gensim_seconds(tokens):.2f} s")


if __name__ == "__main__":
    main()
