"""w2vgui senses SOURCE WORD"""

import argparse

from w2vgui.api.findings import save_finding
from w2vgui.api.senses import senses
from w2vgui.cli.findings import add_finding_flags, ask_source, remark_on_finding
from w2vgui.cli.flags import add_grouping
from w2vgui.cli.inputs import add_source
from w2vgui.cli.output import print_records


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument("word", metavar="WORD", help="a word, or its forms, such as serve,serves,served")
    parser.add_argument("-k", type=int, metavar="N", help="the number of senses (default: suggested)")
    parser.add_argument(
        "--name",
        action="append",
        default=[],
        metavar="TEXT",
        help="your name for a sense, the largest first; repeatable, and senses with one name are joined",
    )
    add_grouping(parser, "count each sense by its groups or dates", with_unit=False)
    add_finding_flags(parser)


def run(args: argparse.Namespace) -> None:
    finding, model = ask_source(args, senses, args.word, k=args.k, names=args.name, by=args.by, at=args.at)
    print_records(finding.tables[-1].records(), args.json)  # the counts; a .csv gets every use
    remark_on_finding(args, finding, model)
    for path in args.output:
        save_finding(model, finding, path)
