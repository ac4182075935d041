"""`w2vgui quiz`: a set of problems, with their answers or with a key apart."""

import argparse
from pathlib import Path

from w2vgui.cli.flags import add_settings, chosen_settings
from w2vgui.core.files import check_promise
from w2vgui.lesson.quiz.sets import KINDS, QuizSettings, quiz


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--chapter", type=int, action="append", default=[], metavar="N", help="1 to 10; repeat it for several"
    )
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help="a .pdf, .txt or .csv file")
    parser.add_argument(
        "--no-answers", action="store_true", help="only the questions, as a sheet to hand out"
    )
    parser.add_argument(
        "--key", type=Path, metavar="OUT", help="write the answers here, and not on the sheet"
    )
    add_settings(parser, QuizSettings, "the set")


def run(args: argparse.Namespace) -> None:
    answers = not (args.no_answers or args.key)
    for path in filter(None, (args.output, args.key)):
        check_promise(path, *KINDS.values())
    problems = quiz(args.chapter, answers=answers, **chosen_settings(args, QuizSettings))
    if args.key:
        problems.save_key(args.key)
    if args.output:
        problems.save(args.output)
    else:
        print(problems)
