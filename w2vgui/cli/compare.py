"""w2vgui compare A B [-n 20], or w2vgui compare SOURCE --by COLUMN"""

import argparse
from collections.abc import Iterator, Sequence
from typing import Any

from w2vgui.api.findings import check_ending, save_finding
from w2vgui.api.groups import CONTROLS, Asked, answer
from w2vgui.cli.findings import add_finding_flags, protect_inputs, remark_on_finding
from w2vgui.cli.flags import add_experiment_flags, chosen_settings, print_records
from w2vgui.cli.inputs import add_moved_corpus, model_or_corpus
from w2vgui.cli.output import progress_bar, remark
from w2vgui.core.errors import W2VError
from w2vgui.core.picture_paths import FIGURES, check_picture_path
from w2vgui.core.train_settings import TrainSettings
from w2vgui.corpus.corpus import Corpus
from w2vgui.findings.comparison import DRAWN, NEIGHBOURS, Comparison
from w2vgui.findings.groups import GroupComparison
from w2vgui.project.opening import kind_of

_MOST_DRAWN = 60


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "paths", nargs="+", metavar="PATH", help="two corpora or two models; with --by, a project or a corpus"
    )
    add("-n", type=int, help="words to rank, 0 for all (default: 20), or nearest words to show (default: 10)")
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
        default=[],
        metavar="W",
        help="test it, and show its frequency, nearest words and passages on each side; repeatable",
    )
    add(
        "--unit", metavar="COLUMN", help="shuffle the documents that share its value together, as a speaker's"
    )
    add("--controls", type=int, default=CONTROLS, metavar="N", help=f"placebos to run (default: {CONTROLS})")
    add("--plot", metavar="OUT", help="draw the ranking, or each --word, as .png or .svg")
    add_experiment_flags(parser)
    add_finding_flags(parser)
    add_moved_corpus(parser)


def run(args: argparse.Namespace) -> None:
    if (args.n or 0) < 0:
        raise W2VError(f"-n must be 0, for all words, or more, not {args.n}.")
    if not args.by and (args.at or args.only or len(args.paths) < 2):
        raise W2VError("Give two models or two corpora, or split one corpus with --by.")
    for path in args.output:
        check_ending(path)
    where: list[str] = []
    if args.by and kind_of(args.paths[0]) == "project":  # its text is read already, so this chooses among it
        where, args.where = args.where or [], None
    parts = [model_or_corpus(args, paths) for paths in ([args.paths] if args.by else zip(args.paths))]
    inputs = [path for part in parts for path in (part.files if isinstance(part, Corpus) else part.inputs)]
    protect_inputs(args, inputs)
    if args.plot:
        check_picture_path(args.plot, inputs, FIGURES)
    if args.scheduler:
        remark("A comparison trains one model at most, here, so --scheduler is not used.")
    n = DRAWN if args.n is None else args.n
    neighbours = (args.n or NEIGHBOURS) if args.word else NEIGHBOURS
    asked = Asked(args.by, args.at, args.only, where, args.word, args.unit, args.controls, neighbours)
    with progress_bar() as progress:
        drawn, choices = min(n or DRAWN, _MOST_DRAWN), chosen_settings(args, TrainSettings)
        comparison, model = answer(parts, asked, progress, drawn, **choices)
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
