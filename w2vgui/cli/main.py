"""Finds the command, runs it, and turns a failure into one message."""

import argparse
import atexit
import gc
import glob
import io
import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import NoReturn

from w2vgui import __version__
from w2vgui.cli.guard import check_arguments
from w2vgui.cli.output import StandardStream, remark
from w2vgui.core.errors import W2VError

# Each is a module of this package with `configure(parser)` and `run(args)`. Only the one in use is loaded.
_GROUPS = {
    "make a model": {
        "demo": "open the window, already training on the built-in sample",
        "vocab": "list the words of a corpus or a model, with their counts",
        "train": "learn vectors from a corpus",
    },
    "explore its words": {
        "query": "find neighbours, analogies and similarities",
        "map": "draw the words, or write their coordinates",
        "axes": "place words along axes such as 'she - he'",
        "suggest": "find more words for a concept",
    },
    "read the text behind them": {
        "passages": "show or export the passages in which words occur",
        "search": "find passages by their meaning",
        "why": "show the contexts that two words share",
    },
    "make findings": {
        "compare": "rank the words that two groups or corpora use differently",
        "trend": "follow the meaning of words through time",
        "senses": "group the uses of a word into senses, and count them",
        "score": "score each document for a concept",
        "association": "test whether two lists of words lean toward two others",
        "findings": "list, show, export, rename or remove a project's findings",
    },
    "check a model": {
        "evaluate": "score vectors on analogy and similarity files",
        "stability": "check which neighbours survive retraining",
        "curves": "draw the loss and probe curves, or write their values",
        "sweep": "train a grid of settings",
    },
    "share it": {
        "export": "write vectors for other tools",
        "report": "write one HTML page about a model",
    },
    "learn the algorithm": {
        "step": "work out one update by hand",
        "quiz": "make a set of problems with their answers",
    },
}
COMMANDS = {name: purpose for group in _GROUPS.values() for name, purpose in group.items()}
# With Python's 700, a tenth of a short command goes to finding no garbage.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:  # the process is ours
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)  # or Python looks through all that was imported, only to leave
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
    except (W2VError, MemoryError) as error:
        tell(f"w2vgui: {str(error) or 'out of memory'}")
        return 1
    except OSError as error:
        tell(f"w2vgui: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}.")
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
    if arguments[:1] == ["help"] and not Path("help").exists():
        arguments = [*arguments[1:2], "--help"]
    if arguments and arguments[0] in COMMANDS:
        name = arguments.pop(0)
        parser: argparse.ArgumentParser = _Parser(prog=f"w2vgui {name}", description=COMMANDS[name])
    else:
        if arguments and not Path(arguments[0]).exists():
            _refuse_misspelt_command(arguments[0])
        name, parser = "window", _top_parser()
    command = import_module(f"w2vgui.cli.{name}")
    command.configure(parser)
    parser.usage = parser.usage or _short_usage(parser)
    args, unknown = parser.parse_known_intermixed_args(_expanded(arguments) if os.name == "nt" else arguments)
    if unknown:
        parser.error(_about_unknown(parser, unknown))
    check_arguments(parser, args)
    command.run(args)
    sys.stdout.flush()


def _short_usage(parser: argparse.ArgumentParser) -> str:
    """Only what must be given. With every flag, it would fill the screen."""
    shapes = {"?": "[{}]", "*": "[{}...]", "+": "{}...", 2: "{0} {0}"}
    parts = [
        [*action.option_strings[:1], shapes.get(action.nargs, "{}").format(action.metavar)]
        for action in sorted(parser._actions, key=lambda action: bool(action.option_strings))
        if action.required or not action.option_strings
    ]
    return " ".join(["%(prog)s", *chain.from_iterable(parts), "[options]"])


def _about_unknown(parser: argparse.ArgumentParser, words: list[str]) -> str:
    from difflib import get_close_matches

    if not (flag := next((word.partition("=")[0] for word in words if word.startswith("--")), None)):
        return f"unrecognized arguments: {' '.join(words)}"
    flags = [name for action in parser._actions for name in action.option_strings]
    close = get_close_matches(flag, flags, 1, cutoff=0.75)
    return f"there is no flag {flag}" + (f", but there is {close[0]}" if close else "")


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
    width = max(map(len, COMMANDS)) + 2
    listing = "\n\n".join(
        "\n".join([f"{title}:", *(f"  {name:<{width}}{purpose}" for name, purpose in group.items())])
        for title, group in _GROUPS.items()
    )
    parser = _Parser(
        prog="w2vgui",
        usage="w2vgui [PATH...]\n       w2vgui COMMAND ...",
        description="A desktop explorer for word2vec. With no command, it opens the window.",
        epilog=f"{listing}\n\nEach command has its own --help.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"w2vgui {__version__}")
    return parser
