"""Whether a comparison of groups passes its placebos, repeats, finds planted changes, and how fast it is.

python benchmarks/findings.py placebos|intervals|speed PROJECT --by party --where "year>=1945"
python benchmarks/findings.py seeds PROJECT OTHER_SEED --by party --where "year>=1945"
python benchmarks/findings.py swaps NOVEL...
python benchmarks/findings.py halves PROJECT
"""

import argparse
import tracemalloc
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from common import Row, hardware, print_table, timed

import w2vgui
from w2vgui.api.uses import use_space
from w2vgui.corpus.splitting import split_documents
from w2vgui.findings.contrast import Contrast
from w2vgui.findings.differences import UnitMeans
from w2vgui.findings.units import units_of

PLACEBOS = 40
SWAPPED_RANKS = slice(50, 250, 10)
TRIED_RANKS = range(50, 1250, 20)


def placebos(args: argparse.Namespace) -> Iterator[Row]:
    """Each is a whole ranking of its own, between groups of the real sizes that are drawn at random."""
    space, groups = _space_and_groups(args)
    for column in (None, args.unit) if args.unit else (None,):
        units, rng = units_of(space.corpus, groups, column), np.random.default_rng(1)
        trials = [
            Contrast(space, replace(units, groups=rng.permutation(units.groups))).ranking()
            for _ in range(PLACEBOS)
        ]
        small = np.mean([(trial.p <= 0.05).mean() for trial in trials])
        yield Row(f"Placebos of {len(units)} {units.kind}: p-values of at most 0.05", 100 * small, "%")
        yield from _zero_covered(space, units, rng)
        yield Row(
            "Placebos that report any word",
            sum(trial.found > 0 for trial in trials),
            "",
            note=f"of {PLACEBOS}",
        )


def _zero_covered(space, units, rng) -> Iterator[Row]:
    words = _tried_words(space, units)
    for size in (len(units) // 2, max(len(units) // 8, 4)):
        deals = (rng.permutation(len(units)) < size for _ in range(10))
        effects = [
            word.effect(deal)
            for deal in deals
            for word in words
            if np.bincount(deal[word.units], minlength=2).min() >= 3
        ]
        covered = np.mean([low <= 0 <= high for _, low, high in effects])
        yield Row(
            f"Intervals that cover zero: {size} and {len(units) - size}",
            100 * covered,
            "%",
            note=f"of {len(effects)}",
        )


def _tried_words(space, units) -> list[UnitMeans]:
    positions = np.flatnonzero(np.isin(space.corpus.tokens.ids, TRIED_RANKS))
    return [means for _, means in Contrast(space, units).unit_means(positions[units.at(positions) >= 0])]


def intervals(args: argparse.Namespace) -> Iterator[Row]:
    """The documents are the population, so the true effect is known, and groups are drawn from it.

    An effect is planted by giving the second group another word's uses, in a share of its documents.
    """
    space, groups = _space_and_groups(args)
    units = units_of(space.corpus, np.where(groups < 0, -1, np.arange(len(groups)) % 2))
    words, rng = _tried_words(space, units), np.random.default_rng(1)
    for sizes in ((40, 40), (12, 68), (7, 7)):
        in_second = np.repeat([False, True], sizes)
        for share in (0, 0.3, 1):
            covered = []
            for own, other in zip(words, words[::-1], strict=True):
                counts, means = np.append(own.counts, other.counts), np.vstack([own.means, other.means])
                is_own = np.arange(len(counts)) < len(own.counts)
                chances = [np.where(is_own, (1 - s) / is_own.sum(), s / (~is_own).sum()) for s in (0, share)]
                first, second = (
                    np.average(means, 0, each * counts / (0.9 + 0.1 * counts)) for each in chances
                )
                for _ in range(10):
                    drawn = np.concatenate(
                        [rng.choice(len(counts), n, p=p) for n, p in zip(sizes, chances, strict=True)]
                    )
                    _, low, high = UnitMeans(np.arange(len(drawn)), counts[drawn], means[drawn]).effect(
                        in_second
                    )
                    covered.append(low <= np.square(first - second).sum() <= high)
            job = f"Intervals that cover the effect: {sizes[0]} and {sizes[1]} documents, {share:.0%} planted"
            yield Row(job, 100 * np.mean(covered), "%", note=f"of {len(covered)}")


def seeds(args: argparse.Namespace) -> Iterator[Row]:
    first, second = (w2vgui.compare(w2vgui.load(path), by=args.by, where=args.where) for path in args.paths)
    shared = {each.word for each in first.changes(20)} & {each.word for each in second.changes(20)}
    yield Row("Top words that two seeds share", len(shared), "", note="of 20")


def swaps(args: argparse.Namespace) -> Iterator[Row]:
    """In a random half of the passages, 20 words change places in pairs."""
    for path in args.paths:
        novel = w2vgui.read_corpus(path)
        order = np.random.default_rng(args.seed).permutation(novel.tokens.passage_count)
        first, second = (list(map(novel.passage_words, np.sort(half))) for half in np.array_split(order, 2))
        planted = [
            word
            for word, _ in Counter(word for words in second for word in words).most_common()[SWAPPED_RANKS]
        ]
        partners = dict(zip(planted, reversed(planted), strict=True))
        second = [[partners.get(word, word) for word in words] for words in second]
        halves = (w2vgui.read_texts("\n\n".join(map(" ".join, half))) for half in (first, second))
        top = w2vgui.compare(*halves).changes(len(planted))
        yield Row(
            f"Swapped words among the top 20: {novel.name}", sum(each.word in planted for each in top), ""
        )


def speed(args: argparse.Namespace) -> Iterator[Row]:
    model = w2vgui.load(args.paths[0])
    question = {"by": args.by, "where": args.where, "at": args.at}
    w2vgui.compare(model, words=model.words[100], **question)  # reads the text and loads the kernels
    for word in (args.word, model.words[0]):
        yield Row(f"One word: {word}", 1000 * timed(w2vgui.compare, model, words=word, **question)[0], "ms")
    seconds, comparison = timed(w2vgui.compare, model, **question)
    yield Row(
        "The whole ranking", seconds, note=f"{comparison.summary}; {len(comparison.contrasts)} kinds of unit"
    )


def halves(args: argparse.Namespace) -> Iterator[Row]:
    """The two halves of a large text that is one document."""
    space = use_space(w2vgui.load(args.paths[0]))
    passages = space.corpus.tokens.passage_count
    corpus = replace(space.corpus, document_starts=np.array([0, passages // 2, passages]))
    contrast = Contrast(space, units_of(corpus, np.arange(2)))
    seconds, ranking = timed(contrast.ranking, 10)
    yield Row("Ranking two halves", seconds, note=f"{len(ranking.ids):,} words tested")
    if args.memory:
        tracemalloc.start()
        contrast.ranking(10)
        note = f"words × dimension would be {len(corpus.tokens) * space.table[0].nbytes / 1e6:,.0f} MB"
        yield Row("Its peak memory", tracemalloc.get_traced_memory()[1] / 1e6, "MB", note=note)


def _space_and_groups(args: argparse.Namespace):
    space = use_space(w2vgui.load(args.paths[0]))
    return space, split_documents(space.corpus, args.by, args.at, where=args.where).groups


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (placebos, intervals, seeds, swaps, speed, halves)}
    parser = argparse.ArgumentParser()
    parser.add_argument("job", choices=jobs)
    parser.add_argument("paths", nargs="+")
    for flag in ("--where", "--at"):
        parser.add_argument(flag, action="append", default=[])
    parser.add_argument("--by")
    parser.add_argument("--unit", help="a column whose values get placebos too")
    parser.add_argument("--word", default="tax")
    parser.add_argument("--seed", type=int, default=0, help="of the halves in which words are swapped")
    parser.add_argument("--memory", action="store_true", help="rank again, tracing the memory")
    arguments = parser.parse_args()
    print(f"{hardware()}\n")
    print_table(jobs[arguments.job](arguments))
