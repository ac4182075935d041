"""w2vgui compare A B [-n 20], or w2vgui compare CORPUS --by COLUMN"""

import argparse
from collections.abc import Sequence
from typing import Any

from w2vgui.api.experiments import compare, periods
from w2vgui.api.model import Model
from w2vgui.cli.flags import add_experiment_flags, chosen_settings, corpus_from, print_records
from w2vgui.cli.inputs import model_or_corpus
from w2vgui.cli.output import progress_bar, remark
from w2vgui.core.errors import W2VError
from w2vgui.core.picture_paths import FIGURES, check_picture_path
from w2vgui.core.train_settings import TrainSettings
from w2vgui.core.wording import listed
from w2vgui.corpus.corpus import Corpus
from w2vgui.experiments.controls import CONTROLS
from w2vgui.experiments.sides import Sides
from w2vgui.experiments.splitting import split


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="two models or two corpora; with --by, one corpus")
    add("-n", type=int, help="how many words to rank (default: 20), or neighbours to show (default: 10)")
    add(
        "--by",
        metavar="COLUMN",
        help="split the corpus by a column, or by file, folder or date (in the file names)",
    )
    add(
        "--at",
        action="append",
        default=[],
        metavar="DATE",
        help="start a period at this date or number; repeatable",
    )
    add("--only", action="append", default=[], metavar="PART", help="keep this part of the split; repeatable")
    add(
        "--word",
        action="append",
        metavar="W",
        help="show its frequency and neighbours on each side; repeatable",
    )
    add(
        "--controls", type=int, default=CONTROLS, metavar="N", help=f"shuffled controls (default: {CONTROLS})"
    )
    add("--plot", metavar="OUT", help="draw the ranking, or the frequency of each --word, as .png or .svg")
    add_experiment_flags(parser)


def run(args: argparse.Namespace) -> None:
    choices = chosen_settings(args, TrainSettings)
    parts, inputs = _parts(args)
    if args.plot:
        check_picture_path(args.plot, inputs, FIGURES)
    if args.word:
        with progress_bar() as progress:
            sides = periods(parts, scheduler=args.scheduler, progress=progress, **choices)
        print_records(_uses(sides, args.word, 10 if args.n is None else args.n, args.json), args.json)
    elif len(parts) == 2:
        with progress_bar() as progress:
            options = {"controls": args.controls, "scheduler": args.scheduler, "progress": progress}
            sides = comparison = compare(parts[0], parts[1], **options, **choices)
        changes = comparison.changes(20 if args.n is None else args.n)
        print_records((change._asdict() for change in changes), args.json)
        remark(f"{comparison.summary}.\n{comparison.verdict}")
    else:
        names = f" ({listed([part.name for part in parts if isinstance(part, Corpus)])})" if args.by else ""
        raise W2VError(
            f"A ranking needs two sides, not {len(parts)}{names}. "
            "Choose two with --only or --at, or follow a word through all of them with --word."
        )
    for note in sides.notes:
        remark(note)
    if args.plot:
        from w2vgui.core.figures import save_figure
        from w2vgui.report.experiment_figures import changes_figure, frequency_figure

        figure = frequency_figure(sides, args.word) if args.word else changes_figure(comparison, len(changes))
        save_figure(figure, args.plot, inputs)


def _parts(args: argparse.Namespace) -> tuple[Sequence[Model | Corpus], list[Any]]:
    """What is compared, and the files that it came from."""
    if args.by:
        corpus = corpus_from(args, args.paths)
        parts, notes = split(corpus, args.by, args.at, args.only)
        for note in notes:
            remark(note)
        return parts, list(corpus.files)
    if args.at or args.only or len(args.paths) < 2:
        raise W2VError("Give two models or two corpora, or split one corpus with --by.")
    sources = [model_or_corpus(args, [path]) for path in args.paths]
    return sources, [
        path for each in sources for path in (each.inputs if isinstance(each, Model) else each.files)
    ]


def _uses(sides: Sides, words: list[str], n: int, as_json: bool) -> list[dict[str, Any]]:
    records = []
    for word in words:
        for use in sides.follow(word, n):
            scored = [{"word": near, "score": score} for near, score in use.neighbours]
            neighbours = scored if as_json else " ".join(near for near, _ in use.neighbours)
            records.append({"word": word, **use._asdict(), "neighbours": neighbours})
    return records
