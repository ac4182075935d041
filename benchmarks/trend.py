"""Whether `trend` can be trusted: on dates dealt at random, and on drifts that were planted.

python benchmarks/trend.py FOLDER --by year
"""

from dataclasses import replace

import numpy as np
from common import Row, main

import w2vgui
from w2vgui.analysis.evidence.uses import document_edges
from w2vgui.corpus.documents import Catalogue
from w2vgui.corpus.filters import scale_of
from w2vgui.corpus.stop_words import ENGLISH
from w2vgui.corpus.tokens import counted

RANKS = (200, 1500)  # of the words that are tried
WORDS_IN_A_PLACEBO, PLANTED = 4, 20


def configure(parser):
    parser.add_argument("--by", default="year", help="the column of dates")
    parser.add_argument("--where", action="append", help="a filter, such as year>=1945")
    parser.add_argument("--toward", default="welfare - army", help="the query of the placebos")
    parser.add_argument("--placebos", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)


def followed(model, corpus, words, **question):
    """The rows of each word that were judged against the band."""
    rows = w2vgui.trend(w2vgui.Model(model.project, corpus), words, **question).rows
    return [
        own for word in words if (own := [row for row in rows if row["word"] == word and row["standing"]])
    ]


def share_clear(words, ways=("above", "below")):
    return 100 * np.mean([any(row["standing"] in ways for row in rows) for rows in words])


def placebos(corpus, args, rng):
    model = w2vgui.train(corpus, blend=1, seed=args.seed)
    distances, leanings = [], []
    for _ in range(args.placebos):
        columns = corpus.catalogue.columns | {args.by: rng.permutation(corpus.column(args.by)).tolist()}
        dealt = replace(corpus, catalogue=Catalogue(corpus.catalogue.names, columns))
        words = rng.choice(model.words[slice(*RANKS)], WORDS_IN_A_PLACEBO, replace=False).tolist()
        distances += followed(model, dealt, words, by=args.by)
        leanings += followed(model, dealt, words, by=args.by, toward=args.toward)
    rows = [row for own in distances for row in own]
    for name, words in (("distance", distances), ("toward a query", leanings)):
        yield Row(
            f"Placebo words ever clear of the band, {name}", share_clear(words), "%", note=f"of {len(words)}"
        )
    covered = np.mean([row["low"] <= 0 <= row["high"] for row in rows])
    yield Row("Placebo intervals that cover a distance of 0", 100 * covered, "%", note=f"of {len(rows)}")
    yield Row("Mean placebo distance", np.mean([row["position"] for row in rows]), "")
    means = [
        np.average([row["position"] for row in own], weights=[row["uses"] for row in own]) for own in leanings
    ]
    covered = [
        row["low"] <= mean <= row["high"] for own, mean in zip(leanings, means, strict=True) for row in own
    ]
    yield Row("Placebo intervals that cover the word's mean, toward a query", 100 * np.mean(covered), "%")


def planted(corpus, args, rng):
    """A donor's uses replace each host's by degrees, and the host's own go to a new word."""
    edges, times = document_edges(corpus), scale_of(corpus, args.by).earliest
    share = np.repeat(np.interp((times - times.min()) / np.ptp(times), [0.15, 0.85], [0, 1]), np.diff(edges))
    ids, words = corpus.tokens.ids.copy(), list(corpus.vocabulary.words)
    early, late = (np.bincount(ids[part], minlength=len(words)) for part in (share == 0, share == 1))
    lasting = np.flatnonzero(np.minimum(early, late) >= 20)
    pairs = rng.choice([i for i in lasting if words[i] not in ENGLISH], (PLANTED, 2), replace=False)
    has_turned = rng.random(len(ids)) < share
    for host, donor in pairs:
        ids[has_turned & (ids == host)] = len(words)
        ids[has_turned & (ids == donor)] = host
        words.append(f"{words[host]}_later")
    names = [(words[host], words[donor], f"{words[host]}_later") for host, donor in pairs]
    corpus = replace(corpus, tokens=counted(words, ids, corpus.tokens.passage_starts), sources=())
    model = w2vgui.train(corpus, blend=1, seed=args.seed)
    distances = followed(model, corpus, [host for host, *_ in names], by=args.by)
    leanings = [
        own
        for host, donor, former in names
        for own in followed(model, corpus, [host], by=args.by, toward=f"{donor} - {former}")
    ]
    for name, own in (("distance", distances), ("toward the new sense", leanings)):
        yield Row(
            f"Planted drifts clear of the band, {name}",
            share_clear(own, ["above"]),
            "%",
            note=f"of {len(own)}",
        )
        ends = [rows[-1]["position"] > rows[-1]["band_high"] for rows in own]
        yield Row("The same, by the last position alone", 100 * np.mean(ends), "%")


def rows(args):
    corpus, rng = w2vgui.read_corpus(args.corpus, where=args.where), np.random.default_rng(args.seed)
    if args.placebos:
        yield from placebos(corpus, args, rng)
    yield from planted(corpus, args, rng)


if __name__ == "__main__":
    main(rows, configure)
