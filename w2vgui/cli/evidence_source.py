"""What `passages` and `why` read: a project with its corpus, or a corpus alone."""

import argparse
from pathlib import Path

from w2vgui.api.model import Model, load
from w2vgui.cli.corpus_flags import add_corpus_flags, corpus_from
from w2vgui.core.errors import W2VError
from w2vgui.corpus.corpus import Corpus
from w2vgui.project.opening import kind_of


def add_source(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="a project, or a corpus: a file or a folder")
    add_corpus_flags(parser)


def source_from(args: argparse.Namespace) -> Model | Corpus:
    kind = kind_of(args.source) if Path(args.source).is_file() else "corpus"
    if kind == "vectors":
        raise W2VError(f"{args.source} holds vectors but no text. Give a corpus, or a project trained here.")
    return load(args.source) if kind == "project" else corpus_from(args, [args.source])
