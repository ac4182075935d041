"""Scores and search by meaning: their speed at one and ten times the size, and agreement with ratings.

python benchmarks/scores.py PROJECT.w2v [--by COLUMN] [--query QUERY] [--copies 1 10]
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import numpy as np
from common import Row, hardware, print_table, timed

import w2vgui

SENTENCE = "Doctors and hospitals cost too much for a working family."


def rows(args: argparse.Namespace) -> Iterator[Row]:
    loaded = w2vgui.load(args.project, with_sections=False)
    corpus = loaded.corpus
    summary = w2vgui.score(loaded, args.query, by=args.by).summary  # also loads the compiled code
    if "auc" in summary:
        yield Row("AUC", summary["auc"], "", summary["auc_of_counts"], "counting")
    for copies in args.copies:
        text = corpus.select(np.tile(np.arange(corpus.document_count), copies))
        model = w2vgui.Model(loaded.project, text)
        size = f"{len(text.tokens) / 1e6:.1f} million words"
        yield Row(f"First scoring, {size}", timed(w2vgui.score, model, args.query, by=args.by)[0])
        yield Row(f"First search, {size}", 1000 * timed(searched, model)[0], "ms")
        jobs = {
            "Scoring": lambda model: w2vgui.score(model, args.query, by=args.by),
            "Search by meaning": searched,
            "Phrase and wildcard": lambda model: w2vgui.matches(
                model, ["of the people", "tax*"]
            ).concordance(),
            "20 suggestions with passages": lambda model: w2vgui.suggest(model, "good bad").rows,
        }
        for name, job in jobs.items():
            yield Row(f"{name}, {size}", 1000 * median(timed(job, model)[0] for _ in range(3)), "ms")


def searched(model: w2vgui.Model) -> object:
    return w2vgui.search(model, SENTENCE).rows


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("project", type=Path)
    parser.add_argument("--query", default="good + excellent + wonderful - bad - awful - terrible")
    parser.add_argument("--by", default="", help="a column of groups, dates or ratings")
    parser.add_argument("--copies", type=int, nargs="*", default=[1, 10], help="sizes, in copies of the text")
    print(f"On {hardware()}\n")
    print_table(rows(parser.parse_args()))
