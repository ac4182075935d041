"""w2vgui suggest MODEL WORD..."""

import argparse

from w2vgui.api.concepts import check_axis, suggest
from w2vgui.cli.findings import add_finding_flags, protect_inputs, remark_on_finding, show_finding
from w2vgui.cli.flags import add_count
from w2vgui.cli.inputs import add_model, add_moved_corpus, add_word_flags, entries_from, model_from
from w2vgui.cli.output import progress_bar
from w2vgui.project.sections import LISTS


def configure(parser: argparse.ArgumentParser) -> None:
    add_model(parser)
    add_word_flags(parser, "the words that the concept has so far")
    for flag, purpose in (
        ("--reject", "a word that does not belong"),
        ("--against", "a word of the opposite pole, with which the axis is checked too"),
    ):
        parser.add_argument(flag, action="append", default=[], metavar="WORD", help=f"{purpose}; repeatable")
    add_count(parser, "how many words to suggest", 20)
    add_finding_flags(parser)
    add_moved_corpus(parser)


def run(args: argparse.Namespace) -> None:
    model = model_from(args.model, [LISTS.name] if args.list else (), args.moved_corpus)
    protect_inputs(args, model.inputs)
    words = entries_from(args, model)
    with progress_bar() as progress:
        found = suggest(model, words, reject=[*args.reject, *args.against], n=args.n, progress=progress)
        axis = check_axis(model, words, args.against) if args.against else None
    show_finding(args, found.finding, model)
    if axis:
        remark_on_finding(args, axis, model)
