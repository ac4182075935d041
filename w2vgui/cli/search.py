"""w2vgui search SOURCE TEXT"""

import argparse

from w2vgui.api.concepts import search
from w2vgui.cli.findings import add_finding_flags, ask_source, show_finding
from w2vgui.cli.flags import add_count
from w2vgui.cli.inputs import add_source


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument(
        "text", nargs="+", metavar="TEXT", help="a sentence, or a query such as 'war - peace'"
    )
    add_count(parser, "how many passages to find", 10)
    add_finding_flags(parser)


def run(args: argparse.Namespace) -> None:
    found, model = ask_source(args, search, " ".join(args.text), args.n)
    show_finding(args, found.finding, model)
