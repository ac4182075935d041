"""`w2vgui step`: one update, worked out."""

import argparse
import re
from dataclasses import asdict

from w2vgui.cli.flags import add_json, add_settings
from w2vgui.cli.output import print_json
from w2vgui.lesson.worked import OwnStep, step


def configure(parser: argparse.ArgumentParser) -> None:
    # Before Python 3.14, argparse takes "-1,0" for a flag, and has no public way to say otherwise.
    parser._negative_number_matcher = re.compile(r"-\.?\d")
    parser.add_argument("--v", required=True, metavar="X,Y", help="the centre word's vector, of any length")
    parser.add_argument("--u", required=True, metavar="X,Y", help="the context word's vector")
    parser.add_argument(
        "--noise", action="append", default=[], metavar="X,Y", help="a noise vector; repeat it for each"
    )
    parser.add_argument("--lr", default=OwnStep.lr, metavar="X", help="the rate η (default: %(default)s)")
    add_json(parser, "print the values as JSON")
    add_settings(parser, OwnStep, "the rule, and your own answer", only=["rule", "answer", "of"])


def run(args: argparse.Namespace) -> None:
    worked = step(args.v, args.u, args.noise, args.lr, args.rule or OwnStep.rule)
    mark = None if args.answer is None else worked.mark(args.answer, args.of or OwnStep.of)
    if args.json:
        print_json(worked.as_json() | (asdict(mark) if mark else {}))
    else:
        print(f"{worked}\n\n{mark.comment}" if mark else worked)
