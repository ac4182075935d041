"""The model, the corpus and the words that a command is given."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from w2vgui.analysis.word_list import found_and_missing, note_on_missing, read_words, split_words
from w2vgui.api.model import Model
from w2vgui.cli.flags import add_corpus_flags, corpus_from, read_choices
from w2vgui.cli.output import progress_bar, remark
from w2vgui.core.errors import W2VError
from w2vgui.core.fields import describe
from w2vgui.core.read_settings import ReadSettings
from w2vgui.project.loading import Sections
from w2vgui.project.opening import kind_of, open_model
from w2vgui.vectors.ranking import RANKS

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus


def add_rank(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rank",
        choices=RANKS,
        default="careful",
        help="careful (the default) asks a higher cosine of a rarer word; cosine ranks by cosine alone",
    )


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a project, or a vector file from another tool")


def add_moved_corpus(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--corpus",
        dest="moved_corpus",
        action="append",
        metavar="PATH",
        help="where a project's corpus is now, if it has moved",
    )


def model_from(path: str, sections: Sections = (), moved_corpus: list[str] | None = None) -> Model:
    """Only the `sections` that a command needs are read, since the timeline can be most of the file."""
    with progress_bar() as progress:
        model = Model(open_model(path, progress, with_sections=sections), path=path, tell=remark)
        if moved_corpus:
            model.find_corpus(*moved_corpus, progress=progress)
    for note in model.project.notes:
        remark(note)
    return model


def model_or_corpus(
    args: argparse.Namespace, paths: Sequence[str], sections: Sections = ()
) -> "Model | Corpus":
    if len(paths) > 1 or kind_of(paths[0]) == "corpus":
        return corpus_from(args, paths)
    if given := [describe(ReadSettings)[name].flag for name in read_choices(args)]:
        raise W2VError(f"{paths[0]} is a model, and {given[0]} applies only to reading a corpus.")
    return model_from(paths[0], sections, moved_corpus=getattr(args, "moved_corpus", None))


def add_source(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="a project, or a corpus: a file or a folder")
    add_moved_corpus(parser)
    add_corpus_flags(parser)


def later_filter(args: argparse.Namespace, source: str) -> list[str]:
    """Takes --where away from the reading if SOURCE is a project, whose text is read already."""
    if kind_of(source) == "corpus":
        return []
    where, args.where = args.where or [], None
    return where


def source_from(args: argparse.Namespace) -> "Model | Corpus":
    if kind_of(args.source) == "vectors":
        raise W2VError(f"{args.source} holds vectors but no text. Give a corpus, or a project trained here.")
    return model_or_corpus(args, [args.source])


def add_word_flags(parser: argparse.ArgumentParser, purpose: str) -> None:
    parser.add_argument("words", nargs="*", metavar="WORD", help=purpose)
    parser.add_argument(
        "--words-from",
        type=Path,
        metavar="FILE",
        help="a file of more such words: one a line, or a table's column headed word",
    )
    parser.add_argument("--list", metavar="NAME", help="a word list that is saved in the project")


def words_from(args: argparse.Namespace, model: Model) -> list[str]:
    """Those that have vectors. The others get a remark."""
    words = entries_from(args, model)
    found, missing = found_and_missing(model.embedding, words) if words else ([], [])
    if missing:
        remark(note_on_missing(missing))
    return found


def entries_from(args: argparse.Namespace, model: Model) -> list[str]:
    words = split_words("\n".join(args.words), model.embedding)
    if args.words_from:
        words += read_words(args.words_from, model.embedding)
    return words if args.list is None else words + saved_list(model, args.list)


def saved_list(model: Model, name: str) -> list[str]:
    from w2vgui.project.sections import LISTS  # late, since a query needs no section

    lists = LISTS.content(model.project.sections) or {}
    if not lists.get(name):
        raise W2VError(f"{model.name} has no list “{name}”. Its lists: {', '.join(lists) or 'none'}.")
    return lists[name]


def inputs_of(args: argparse.Namespace, model: Model) -> list[str | Path]:
    return [*model.inputs, *filter(None, [args.words_from])]
