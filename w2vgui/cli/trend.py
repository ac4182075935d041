"""w2vgui trend SOURCE WORD..."""

import argparse

from w2vgui.api.trend import trend
from w2vgui.cli.findings import add_finding_flags, finding_source, show_finding
from w2vgui.cli.inputs import add_source, later_filter
from w2vgui.cli.output import progress_bar


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument("words", nargs="+", metavar="WORD", help="the words to follow")
    parser.add_argument("--by", metavar="COLUMN", default="", help="its dates or numbers (default: found)")
    parser.add_argument(
        "--at",
        action="append",
        default=[],
        metavar="X",
        help="a date or number at which a period starts; repeatable (default: round periods)",
    )
    parser.add_argument(
        "--toward",
        metavar="QUERY",
        default="",
        help="a direction, such as 'welfare - army' (default: the distance from the first period)",
    )
    parser.add_argument("--unit", metavar="COLUMN", help="documents that share its value count as one")
    add_finding_flags(parser)


def run(args: argparse.Namespace) -> None:
    where = later_filter(args)
    model = finding_source(args)
    with progress_bar() as progress:
        finding = trend(
            model,
            args.words,
            by=args.by,
            at=args.at,
            toward=args.toward,
            unit=args.unit,
            where=where,
            progress=progress,
        )
    show_finding(args, finding, model)
