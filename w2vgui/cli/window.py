"""`w2vgui [PATH...]`: the window."""

import argparse
from difflib import get_close_matches
from pathlib import Path

from w2vgui.cli.main import COMMANDS
from w2vgui.core.errors import W2VError
from w2vgui.qt.display import display_problem


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="a corpus, a project or a vector file")


def run(args: argparse.Namespace) -> None:
    for path in args.paths:
        if path != "-" and not path.startswith("sample:") and not Path(path).exists():
            hint = "".join(
                f" Did you mean the command {name}?" for name in get_close_matches(path, COMMANDS, 1)
            )
            raise W2VError(f"Can't open {path}: there is no such file or folder.{hint}")
    if problem := display_problem():
        raise W2VError(f"Can't open the window: {problem}. The commands work without one; see w2vgui --help.")
    from w2vgui.qt import app

    app.run(args.paths)
