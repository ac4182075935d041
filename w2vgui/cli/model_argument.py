"""The MODEL that several commands take."""

import argparse
from collections.abc import Collection

from w2vgui.api.model import Model
from w2vgui.cli.output import progress_bar, remark
from w2vgui.project.opening import open_model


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


def model_from(path: str, sections: Collection[str] = (), moved_corpus: list[str] | None = None) -> Model:
    """Only the `sections` that a command needs are read, since the timeline can be most of the file."""
    with progress_bar() as progress:
        model = Model(open_model(path, progress, with_sections=sections), path=path)
        if moved_corpus:
            model.find_corpus(*moved_corpus, progress=progress)
    for note in model.project.notes:
        remark(note)
    return model
