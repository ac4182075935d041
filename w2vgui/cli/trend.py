"""w2vgui trend SOURCE WORD..."""

import argparse

from w2vgui.api.trend import trend
from w2vgui.cli.findings import add_finding_flags, ask_source, show_finding
from w2vgui.cli.flags import add_grouping
from w2vgui.cli.inputs import add_source


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument("words", nargs="+", metavar="WORD", help="the words to follow")
    add_grouping(parser, "its dates or numbers (default: found, and cut into round periods)")
    parser.add_argument(
        "--toward",
        metavar="QUERY",
        default="",
        help="a direction, such as 'welfare - army' (default: the distance from the first period)",
    )
    add_finding_flags(parser)


def run(args: argparse.Namespace) -> None:
    finding, model = ask_source(
        args, trend, args.words, by=args.by, at=args.at, toward=args.toward, unit=args.unit
    )
    show_finding(args, finding, model)
