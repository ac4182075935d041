"""Finds the command, runs it, and turns a failure into one message."""

import argparse
import glob
import io
import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from w2vgui import __version__
from w2vgui.cli.guard import check_outputs
from w2vgui.cli.output import StandardStream, remark
from w2vgui.core.errors import W2VError

# Each is a module of this package with `configure(parser)` and `run(args)`. Only the one in use is loaded.
COMMANDS = {
    "demo": "open the window, already training on the built-in sample",
    "vocab": "list a corpus's words and their counts",
    "train": "learn vectors from a corpus",
    "query": "find neighbours, analogies and similarities",
    "export": "write vectors for other tools",
    "map": "draw the words, or write their coordinates",
    "curves": "draw the loss and probe curves, or write their values",
    "axes": "place words along axes such as 'she - he'",
    "passages": "show or export the passages in which words occur",
    "why": "show the contexts that two words share",
    "step": "work out one update by hand",
    "quiz": "make a set of problems with their answers",
    "evaluate": "score vectors on analogy and similarity files",
    "stability": "check which neighbours survive retraining",
    "compare": "rank the words whose use differs between models or corpora",
    "trend": "follow the meaning of words through time",
    "senses": "group the uses of a word into senses, and count them",
    "association": "test whether two lists of words lean toward two others",
    "suggest": "find more words for a concept",
    "score": "score each document for a concept",
    "search": "find passages by their meaning",
    "findings": "list, show, export, rename or remove a project's findings",
    "sweep": "train a grid of settings",
    "report": "write one HTML page about a model",
}


def main(arguments: Sequence[str] | None = None) -> int:
    tell = remark
    if sys.stderr is None:  # as under pythonw
        from w2vgui.cli.windowless import alert, do_without_terminal

        do_without_terminal()
        tell = alert
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    with redirect_stdout(StandardStream(sys.stdout)), redirect_stderr(StandardStream(sys.stderr)):
        return _exit_code(list(sys.argv[1:] if arguments is None else arguments), tell)


def _exit_code(arguments: list[str], tell: Callable[[str], None]) -> int:
    try:
        _run(arguments)
    except (W2VError, OSError, MemoryError) as error:
        tell(f"w2vgui: {str(error) or 'out of memory'}")
        return 1
    except KeyboardInterrupt:
        remark("w2vgui: interrupted")
        return 130
    return 0


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Without the usage, which would bury it under twenty lines of flags."""
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def _run(arguments: list[str]) -> None:
    if arguments and arguments[0] in COMMANDS:
        name = arguments.pop(0)
        parser: argparse.ArgumentParser = _Parser(prog=f"w2vgui {name}", description=COMMANDS[name])
    else:
        if arguments and not Path(arguments[0]).exists():
            _refuse_misspelt_command(arguments[0])
        name, parser = "window", _top_parser()
    command = import_module(f"w2vgui.cli.{name}")
    command.configure(parser)
    args = parser.parse_intermixed_args(_expanded(arguments) if os.name == "nt" else arguments)
    check_outputs(parser, args)
    command.run(args)
    sys.stdout.flush()


def _expanded(arguments: list[str]) -> list[str]:
    """Windows shells leave `*.txt` to the program. A query such as `2 * king` matches no file, and stays."""
    patterns = [re.search(r"\*.*\.\w+$|[\\/]\*$", word) and word.replace("[", "[[]") for word in arguments]
    return [
        name
        for word, pattern in zip(arguments, patterns, strict=True)
        for name in (pattern and sorted(glob.glob(pattern))) or [word]  # noqa: PTH207
    ]


def _refuse_misspelt_command(word: str) -> None:
    from difflib import get_close_matches

    if word.isalpha() and (close := get_close_matches(word.lower(), COMMANDS, 1)):
        raise W2VError(
            f"There is no command, file or folder called {word}. Did you mean the command {close[0]}?"
        )


def _top_parser() -> argparse.ArgumentParser:
    listing = "\n".join(f"  {name:<11}{purpose}" for name, purpose in COMMANDS.items())
    parser = _Parser(
        prog="w2vgui",
        description="A desktop explorer for word2vec. With no command, it opens the window.",
        epilog=f"commands (each has --help):\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"w2vgui {__version__}")
    return parser
