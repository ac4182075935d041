"""w2vgui search SOURCE TEXT"""

import argparse

from w2vgui.api.concepts import search
from w2vgui.cli.findings import add_finding_flags, finding_source, show_finding
from w2vgui.cli.inputs import add_source, later_filter
from w2vgui.cli.output import progress_bar


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument(
        "text", nargs="+", metavar="TEXT", help="a sentence, or a query such as 'war - peace'"
    )
    parser.add_argument("-n", type=int, default=10, help="how many passages to find (default: 10)")
    add_finding_flags(parser)


def run(args: argparse.Namespace) -> None:
    where = later_filter(args)
    model = finding_source(args)
    with progress_bar() as progress:
        found = search(model, " ".join(args.text), args.n, where=where, progress=progress)
    show_finding(args, found.finding, model)
