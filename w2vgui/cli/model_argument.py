"""The MODEL that several commands take."""

import argparse

from w2vgui.api.model import Model, load
from w2vgui.cli.output import progress_bar, remark


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a project, or a vector file from another tool")


def model_from(path: str, with_sections: bool = False) -> Model:
    """Most commands have no use for the map and the timeline, which can be most of the file."""
    with progress_bar() as progress:
        model = load(path, progress, with_sections=with_sections)
    for note in model.project.notes:
        remark(note)
    return model
