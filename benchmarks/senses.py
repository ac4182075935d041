"""Whether `senses` and `association` can be trusted, and how quick `senses` is.

python benchmarks/senses.py senses.csv --labelled     a table with the columns word, sense and text
python benchmarks/senses.py FOLDER                    pseudo-words and placebos
python benchmarks/senses.py FOLDER --speed

A project may stand for the text, to save the training.
"""

import numpy as np
from common import Row, main, timed
from sklearn.metrics import adjusted_rand_score

import w2vgui
from w2vgui.api.uses import use_space
from w2vgui.findings.senses import SenseGraph

FORMS = {"interest": "interest,interests", "serve": "serve,serves,served,serving"}
# Words of the State of the Union that have one sense there. The method was chosen on others.
PLAIN = "mexico slavery railroads veterans wages teachers taxes soldiers currency drugs canal china"
USES = 300


def configure(parser):
    parser.add_argument("--labelled", action="store_true")
    parser.add_argument("--speed", action="store_true")
    parser.add_argument("--words", default=PLAIN, help="words with one sense each")
    parser.add_argument("--seed", type=int, default=1)


def labelled(model):
    for word, forms in FORMS.items():
        for asked in (word, forms):
            finding = w2vgui.senses(model, asked, k=4)
            rows = [row for row in finding.rows if row["source_word"] == word]
            score = adjusted_rand_score(*([row[key] for row in rows] for key in ("sense", "source_sense")))
            note = f"{len(rows):,} uses; {finding.summary['suggested']} suggested"
            yield Row(f"Adjusted Rand of {asked}, in four groups", score, "", note=note)


def placebos(model, words):
    space, rng = use_space(model), np.random.default_rng(0)
    for size in (1, 2, 4):
        merged = [[word] for word in words] if size == 1 else [rng.choice(words, size, False) for _ in words]
        counts, scores = [], []
        for own in merged:
            uses = [rng.permutation(space.positions(word))[:USES] for word in own]
            graph = SenseGraph(space, np.concatenate(uses))
            counts.append(graph.suggested)
            scores.append(adjusted_rand_score(np.repeat(own, list(map(len, uses))), graph.groups(size)))
        note = f"suggested: {counts}" + f"; mean adjusted Rand {np.mean(scores):.2f}" * (size > 1)
        yield Row(f"{size} merged: the right number", counts.count(size), f"of {len(counts)}", note=note)
    anywhere = (rng.integers(len(space.corpus.tokens), size=size) for size in (30, 100, 300, 1000) * 5)
    ones = sum(SenseGraph(space, positions).suggested == 1 for positions in anywhere)
    yield Row("Places at random: one sense", ones, "of 20")
    dealt = (rng.choice(model.words[100:3000], (4, 5), False).tolist() for _ in range(1000))
    p = [w2vgui.association(w2vgui.Model(model.project), own[:2], own[2:]).summary["p"] for own in dealt]
    yield Row("Association of random lists: p ≤ 0.05", 100 * np.mean(np.array(p) <= 0.05), "% of 1,000")


def speed(model):
    vocabulary = model.corpus.vocabulary
    w2vgui.senses(model, model.words[500])
    for uses in (5000, 50_000):
        number = np.abs(vocabulary.counts - uses).argmin()
        seconds = min(timed(w2vgui.senses, model, vocabulary.words[number])[0] for _ in range(2))
        yield Row(f"Senses of {vocabulary.words[number]}, {vocabulary.counts[number]:,} uses", seconds)


def rows(args):
    is_project = args.corpus.suffix == ".w2v"
    model = w2vgui.load(args.corpus) if is_project else w2vgui.train(args.corpus, seed=args.seed)
    if args.labelled:
        return labelled(model)
    return speed(model) if args.speed else placebos(model, args.words.split())


if __name__ == "__main__":
    main(rows, configure)
