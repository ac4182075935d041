"""w2vgui score SOURCE QUERY"""

import argparse

from w2vgui.api.concepts import score
from w2vgui.api.model import load
from w2vgui.cli.findings import add_finding_flags, ask_source, show_finding
from w2vgui.cli.flags import add_count, add_grouping
from w2vgui.cli.inputs import add_source, saved_list
from w2vgui.core.errors import W2VError
from w2vgui.project.opening import kind_of
from w2vgui.project.sections import LISTS


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument(
        "query", nargs="?", metavar="QUERY", help="such as 'war, army, fight*' or 'good - bad'"
    )
    parser.add_argument("--list", metavar="NAME", help="in its place, a word list that the project keeps")
    other = parser.add_mutually_exclusive_group()
    other.add_argument("--against", metavar="QUERY", default="", help="the opposite pole")
    other.add_argument("--against-list", metavar="NAME", help="the same, from a word list")
    add_grouping(parser, "groups, dates or ratings to set it against")
    parser.add_argument("--passages", action="store_true", help="a row for each passage, not each document")
    add_count(parser, "rows to print; 0 is all (default: all, or 20 with -o)", None, least=0)
    add_finding_flags(parser)


def run(args: argparse.Namespace) -> None:
    if (args.query is None) == (args.list is None):
        raise W2VError("Give either a query, such as 'good - bad', or the name of a word list with --list.")
    query, against = args.query, args.against
    if args.list or args.against_list:
        if kind_of(args.source) != "project":
            raise W2VError(f"Only a project keeps word lists, and {args.source} is not one.")
        owner = load(args.source, with_sections=[LISTS.name])
        query = saved_list(owner, args.list) if args.list else query
        against = saved_list(owner, args.against_list) if args.against_list else against
    finding, model = ask_source(
        args, score, query, against=against, by=args.by, at=args.at, unit=args.unit, passages=args.passages
    )
    show_finding(args, finding, model, 20 if args.n is None and args.output and not args.json else args.n)
