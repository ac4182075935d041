"""For commands that take either a corpus or a project, which knows its corpus."""

import argparse
from collections.abc import Sequence

from w2vgui.api.model import Model
from w2vgui.cli.corpus_flags import add_corpus_flags, corpus_from, read_choices
from w2vgui.cli.model_argument import add_moved_corpus, model_from
from w2vgui.core.errors import W2VError
from w2vgui.core.fields import describe
from w2vgui.core.read_settings import ReadSettings
from w2vgui.corpus.corpus import Corpus
from w2vgui.project.opening import kind_of


def model_or_corpus(args: argparse.Namespace, paths: Sequence[str]) -> Model | Corpus:
    if len(paths) > 1 or kind_of(paths[0]) == "corpus":
        return corpus_from(args, paths)
    if given := [describe(ReadSettings)[name].flag for name in read_choices(args)]:
        raise W2VError(f"{paths[0]} is a model, and {given[0]} applies only to reading a corpus.")
    return model_from(paths[0], moved_corpus=getattr(args, "moved_corpus", None))


def add_source(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="a project, or a corpus: a file or a folder")
    add_moved_corpus(parser)
    add_corpus_flags(parser)


def source_from(args: argparse.Namespace) -> Model | Corpus:
    if kind_of(args.source) == "vectors":
        raise W2VError(f"{args.source} holds vectors but no text. Give a corpus, or a project trained here.")
    return model_or_corpus(args, [args.source])
