"""`w2vgui demo`: the window, training on the sample. With no display, the same in the terminal."""

import argparse
from itertools import count
from pathlib import Path

from w2vgui.cli.output import progress_bar, remark
from w2vgui.core.picture_paths import check_picture_path
from w2vgui.qt.display import display_problem

_SAMPLE = "sample:grammar"
_QUERIES = ("king - man + woman", "paris - france + italy", "puppy - dog + cat", "queen")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-window", action="store_true", help="train in the terminal even with a display")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help="where the terminal demo saves its map"
    )


def run(args: argparse.Namespace) -> None:
    if not args.no_window:
        if not (problem := display_problem()):
            from w2vgui.qt import app

            app.run([_SAMPLE], train=True)
            return
        remark(f"Training in the terminal, since {problem}.")
    _in_terminal(args.output or _unused_name())


def _in_terminal(picture: Path) -> None:
    from w2vgui.api.maps import save_map
    from w2vgui.api.training import train

    check_picture_path(picture)
    with progress_bar() as progress:
        model = train(_SAMPLE, progress=progress)
    assert model.snapshot
    print(
        f"{model.corpus.name}: {len(model.corpus.tokens):,} words. Learned {len(model.embedding):,} vectors "
        f"in {model.snapshot.status.seconds:.2f} s.\n"
    )
    for query in _QUERIES:
        hits = model.query(query, 3).hits
        print(f"  {query:<24}", ", ".join(f"{word} {score:.2f}" for word, score in hits), flush=True)
    save_map(model, picture)
    print(f"\nThe map is in {picture.absolute()}")


def _unused_name() -> Path:
    """The user didn't name the file, so none of theirs may be replaced."""
    names = (Path(f"w2vgui-demo{f'-{number}' if number > 1 else ''}.png") for number in count(1))
    return next(name for name in names if not name.exists())
