"""The ways to give a command a list of words."""

import argparse
from pathlib import Path

from w2vgui.analysis.word_list import note_on, sorted_out, split_words
from w2vgui.api.model import Model
from w2vgui.cli.output import remark
from w2vgui.core.errors import W2VError
from w2vgui.core.files import read_text
from w2vgui.project.sections import LISTS


def add_word_flags(parser: argparse.ArgumentParser, purpose: str) -> None:
    parser.add_argument("words", nargs="*", metavar="WORD", help=purpose)
    parser.add_argument(
        "--words-from",
        type=Path,
        metavar="FILE",
        help="a text file of more such words or phrases, one a line",
    )
    parser.add_argument("--list", metavar="NAME", help="a word list that is saved in the project")


def words_from(args: argparse.Namespace, model: Model) -> list[str]:
    """Those that have vectors. The others get a remark."""
    words = split_words("\n".join(args.words), model.embedding)
    if args.words_from:
        words += split_words(read_text(args.words_from), model.embedding)
        if not words:
            raise W2VError(f"{args.words_from} has no words in it.")
    if args.list is not None:
        lists = LISTS.content(model.project.sections) or {}
        if not lists.get(args.list):
            raise W2VError(
                f"{args.model} has no list “{args.list}”. Its lists: {', '.join(lists) or 'none'}."
            )
        words += lists[args.list]
    found, missing = sorted_out(model.embedding, words) if words else ([], [])
    if missing:
        remark(note_on(missing))
    return found


def inputs_of(args: argparse.Namespace, model: Model) -> list[str | Path]:
    return [*model.inputs, *filter(None, [args.words_from])]
