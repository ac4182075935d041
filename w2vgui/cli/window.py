"""`w2vgui [PATH...]`: the window."""

import argparse

from w2vgui.core.errors import W2VError
from w2vgui.qt.display import display_problem


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="a corpus, a project or a vector file")


def run(args: argparse.Namespace) -> None:
    if problem := display_problem():
        raise W2VError(f"Can't open the window: {problem}. The commands work without one; see w2vgui --help.")
    from w2vgui.qt import app

    app.run(args.paths)
