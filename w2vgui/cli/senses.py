"""w2vgui senses SOURCE WORD"""

import argparse

from w2vgui.api.findings import save_finding
from w2vgui.api.senses import senses
from w2vgui.cli.findings import add_finding_flags, finding_source, remark_on_finding
from w2vgui.cli.flags import print_records
from w2vgui.cli.inputs import add_source, later_filter
from w2vgui.cli.output import progress_bar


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
    parser.add_argument("--by", metavar="COLUMN", default="", help="count each sense by its groups or dates")
    parser.add_argument(
        "--at", action="append", default=[], metavar="X", help="where a period starts; repeatable"
    )
    add_finding_flags(parser)


def run(args: argparse.Namespace) -> None:
    where = later_filter(args)
    model = finding_source(args)
    with progress_bar() as progress:
        finding = senses(
            model,
            args.word,
            k=args.k,
            names=args.name,
            by=args.by,
            at=args.at,
            where=where,
            progress=progress,
        )
    print_records(finding.tables[-1].records(), args.json)  # the counts; a .csv gets every use
    remark_on_finding(args, finding, model)
    for path in args.output:
        save_finding(model, finding, path)
