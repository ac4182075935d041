"""`w2vgui quiz`: a set of problems with their answers."""

import argparse
from pathlib import Path

from w2vgui.cli.flags import add_settings, chosen_settings
from w2vgui.lesson.quiz.sets import QuizSettings, quiz


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--chapter", type=int, action="append", default=[], metavar="N", help="1 to 10; repeat it for several"
    )
    parser.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help="a text file, or a table if it ends in .csv"
    )
    add_settings(parser, QuizSettings, "the set")


def run(args: argparse.Namespace) -> None:
    problems = quiz(args.chapter, **chosen_settings(args, QuizSettings))
    if args.output:
        problems.save(args.output)
    else:
        print(problems)
