"""Whether the stability check's marks and intervals hold in text that it never saw.

    python benchmarks/stability_marks.py TEXT [--seed N]

A model of one half of the text is checked. Its answers are then looked for in a model of the other half.
"""

import argparse
import time
from pathlib import Path

import numpy as np

import w2vgui

ASKED = slice(50, 550, 2)  # by rank in frequency: common words, less the function words


def halves(path):
    """Alternate runs of ten paragraphs, so that the halves share no text."""
    text = Path(path).read_text(encoding="utf-8")
    parts = text.split("\n\n") if "\n\n" in text else text.splitlines()
    runs = ["\n\n".join(parts[i : i + 10]) for i in range(0, len(parts), 10)]
    return [w2vgui.read_texts(["\n\n".join(runs[k::2])]) for k in (0, 1)]


def print_marks(check, model, other, words, n):
    found = {"stable": [], "shaky": []}
    for word in words:
        there = dict(other.neighbours(word, n))
        for row in check.of_query(word, model.neighbours(word, n)):
            found["shaky" if row.shaky else "stable"].append(row.word in there)
    rates = (f"{np.mean(hits):.0%} of {len(hits):,} {mark}" for mark, hits in found.items() if hits)
    print(f"Top {n}, found again in the other half: {', '.join(rates)}")


def print_coverage(check, model, other, words):
    """The difference of two estimates varies √2 times as much as one. The pairs are chosen blind."""
    covered = []
    for word, second in zip(words, np.random.default_rng(0).permutation(words).tolist(), strict=True):
        if word != second:
            (row,), own = check.of_query(word, [second]), model.similarity(word, second)
            covered.append(row.low <= own + (other.similarity(word, second) - own) / 2**0.5 <= row.high)
    print(f"Random pairs' intervals, times √2, that hold the other half's cosine: {np.mean(covered):.0%}")


def print_seed_effect(checks, model, words):
    first, second = (
        np.array([row.shaky for word in words for row in check.of_query(word, model.neighbours(word))])
        for check in checks
    )
    print(f"Marks that a check with other seeds repeats: {np.mean(first == second):.0%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    first, second = halves(args.text)
    model, other = w2vgui.train(first, seed=args.seed), w2vgui.train(second, seed=args.seed + 1000)
    start = time.perf_counter()
    check = w2vgui.stability(model)
    print(f"{check.summary}, of {len(first.tokens):,} words: {time.perf_counter() - start:.1f} s")
    words = [word for word in model.words[ASKED] if word in other]
    for n in (10, 30):
        print_marks(check, model, other, words, n)
    print_coverage(check, model, other, words)
    print_seed_effect([check, w2vgui.stability(model, seed=args.seed + 2000)], model, words)


if __name__ == "__main__":
    main()
