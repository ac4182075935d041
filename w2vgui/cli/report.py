"""w2vgui report MODEL -o OUT.html"""

import argparse

from w2vgui.api.maps import DRAWN_SECTIONS
from w2vgui.api.report import save_report
from w2vgui.cli.flags import add_count, add_scheduler
from w2vgui.cli.inputs import add_model, add_moved_corpus, add_rank, model_from
from w2vgui.cli.output import progress_bar, remark
from w2vgui.project.sections import FINDINGS, STABILITY
from w2vgui.report.curves import SECTIONS_WITH_TRACKS


def configure(parser: argparse.ArgumentParser) -> None:
    add_model(parser)
    add = parser.add_argument
    add("-o", "--output", required=True, metavar="OUT.html", help="the page to write")
    add("-q", "--query", action="append", metavar="TEXT", help="a query; repeatable (default: examples)")
    add_count(parser, "answers for each query", 10)
    add(
        "--runs",
        type=int,
        metavar="N",
        help="trainings in the stability check (default: the saved check, or 20 for a small corpus)",
    )
    add(
        "--benchmark",
        action="append",
        default=[],
        metavar="FILE",
        help="score this file too; repeatable",
    )
    add("--passages", action="store_true", help="quote the corpus for each word of the queries")
    add_rank(parser)
    add_moved_corpus(parser)
    add_scheduler(parser)


def run(args: argparse.Namespace) -> None:
    model = model_from(
        args.model, (*DRAWN_SECTIONS, *SECTIONS_WITH_TRACKS, FINDINGS.name, STABILITY.name), args.moved_corpus
    )
    with progress_bar() as progress:
        notes = save_report(
            model,
            args.output,
            args.query,
            n=args.n,
            rank=args.rank,
            runs=args.runs,
            benchmarks=args.benchmark,
            passages=args.passages,
            scheduler=args.scheduler,
            progress=progress,
        )
    for note in notes:
        remark(note)
