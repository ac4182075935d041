"""w2vgui compare A B [-n 20], or w2vgui compare SOURCE --by COLUMN"""

import argparse
from collections.abc import Iterator, Sequence
from typing import Any

from w2vgui.api.findings import save_finding
from w2vgui.api.groups import CONTROLS, Asked, answer
from w2vgui.cli.findings import add_finding_flags, protect_inputs, remark_on_finding
from w2vgui.cli.flags import add_count, add_grouping, add_training_flags, chosen_settings
from w2vgui.cli.inputs import add_moved_corpus, later_filter, model_or_corpus
from w2vgui.cli.output import print_records, progress_bar, remark
from w2vgui.core.errors import W2VError
from w2vgui.core.picture_paths import FIGURES, check_picture_path
from w2vgui.core.train_settings import TrainSettings
from w2vgui.corpus.corpus import Corpus
from w2vgui.findings.comparison import DRAWN, NEIGHBOURS, Comparison
from w2vgui.findings.groups import GroupComparison

_MOST_DRAWN = 60


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "paths", nargs="+", metavar="PATH", help="two corpora or two models; with --by, a project or a corpus"
    )
    add_count(
        parser, "words to rank, 0 for all (default: 20), or nearest words to show (default: 10)", None, 0
    )
    add_grouping(parser, "split the corpus by a column, or by file, folder or date (in the file names)")
    add("--only", action="append", default=[], metavar="PART", help="keep this part of the split; repeatable")
    add(
        "--word",
        action="append",
        default=[],
        metavar="W",
        help="test it, and show its frequency, nearest words and passages on each side; repeatable",
    )
    add("--controls", type=int, default=CONTROLS, metavar="N", help=f"placebos to run (default: {CONTROLS})")
    add("--plot", metavar="OUT", help="draw the ranking, or each --word, as .png or .svg")
    add("--scheduler", dest="unused_scheduler", help=argparse.SUPPRESS)  # version 0.1.0 took it
    add_finding_flags(parser)
    add_moved_corpus(parser)
    add_training_flags(parser)


def run(args: argparse.Namespace) -> None:
    if not args.by and (args.at or args.only or len(args.paths) < 2):
        raise W2VError("Give two models or two corpora, or split one corpus with --by.")
    if args.plot:
        check_picture_path(args.plot, (), FIGURES)
    choices = chosen_settings(args, TrainSettings)
    where = later_filter(args, args.paths[0]) if args.by else []
    neighbours = (args.n or NEIGHBOURS) if args.word else NEIGHBOURS
    asked = Asked(args.by or None, args.at, args.only, where, args.word, args.unit, args.controls, neighbours)
    parts = [model_or_corpus(args, paths) for paths in ([args.paths] if args.by else zip(args.paths))]
    inputs = [path for part in parts for path in (part.files if isinstance(part, Corpus) else part.inputs)]
    protect_inputs(args, inputs)
    if args.plot:
        check_picture_path(args.plot, inputs, FIGURES)
    if args.unused_scheduler:
        remark("A comparison trains one model at most, here, so --scheduler is not used.")
    n = DRAWN if args.n is None else args.n
    with progress_bar() as progress:
        comparison, model = answer(parts, asked, progress, min(n or DRAWN, _MOST_DRAWN), **choices)
    if args.word:
        print_records(_uses(comparison, args.word, neighbours, args.json), args.json)
    else:
        print_records((change._asdict() for change in comparison.changes(n)), args.json)
    remark(f"{comparison.summary}.")
    remark_on_finding(args, comparison.finding, model)
    for path in filter(None, [args.plot, *args.output]):
        save_finding(model, comparison, path, inputs=inputs)


def _uses(comparison: Comparison, words: Sequence[str], n: int, as_json: bool) -> Iterator[dict[str, Any]]:
    """A row for each word and side. What is said of the two sides together is in both rows."""
    tested = comparison if isinstance(comparison, GroupComparison) and len(comparison.sides) == 2 else None
    for word in words:
        difference = tested.difference(word)._asdict() if tested else {}
        for use in comparison.follow(word, n):
            record = {"word": word, **use._asdict(), **difference}
            passages = [{"source": line.source, "text": line.text} for line in record.pop("passages")]
            if as_json:
                scored = [{"word": near, "score": score} for near, score in use.neighbours]
                yield record | {"neighbours": scored, "passages": passages}
            else:
                yield record | {"neighbours": " ".join(near for near, _ in use.neighbours)}
